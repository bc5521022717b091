//! Stand-ins for the two iterator methods that take longest to compile.

pub trait LeanIterator: Iterator + Sized {
    /// As `collect`, which instantiates a dozen functions at each use.
    #[inline]
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut items = Vec::with_capacity(self.size_hint().0);
        for item in self {
            items.push(item);
        }
        items
    }

    /// As `flat_map`, which can also run from the back and so holds its inner loop up to three times.
    fn expand<U: IntoIterator, F: FnMut(Self::Item) -> U>(self, expand: F) -> Expanded<Self, F, U::IntoIter> {
        Expanded { outer: self, expand, inner: None }
    }
}

impl<I: Iterator> LeanIterator for I {}

#[derive(Clone)]
pub struct Expanded<I, F, J> {
    outer: I,
    expand: F,
    inner: Option<J>,
}

impl<I: Iterator, U: IntoIterator, F: FnMut(I::Item) -> U> Iterator for Expanded<I, F, U::IntoIter> {
    type Item = U::Item;

    #[inline]
    fn next(&mut self) -> Option<U::Item> {
        loop {
            if let Some(inner) = &mut self.inner
                && let Some(item) = inner.next()
            {
                return Some(item);
            }
            self.inner = Some((self.expand)(self.outer.next()?).into_iter());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::LeanIterator;

    #[test]
    fn they_give_what_the_standard_methods_give() {
        for lengths in [&[][..], &[0], &[2], &[0, 0, 3, 0, 1, 2, 0]] {
            let run = |&length: &u8| length..2 * length;
            assert_eq!(lengths.iter().expand(run).collect_vec(), lengths.iter().flat_map(run).collect::<Vec<u8>>());
        }
    }
}
