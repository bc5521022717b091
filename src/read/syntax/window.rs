//! Questions about up to 64 bytes at once. Each answer has a bit for each byte, the first lowest.
//!
//! Most lines and fields are so short that a call to `memchr` takes longer to start than to search.

use wide::u8x16;

/// The first 16 × `N` bytes of some text.
#[derive(Clone, Copy)]
pub struct Window<'a, const N: usize>(&'a [[u8; 16]; N]);

impl<'a, const N: usize> Window<'a, N> {
    /// Nothing if the text is shorter.
    pub fn of(text: &'a [u8]) -> Option<Self> {
        text.get(..16 * N)?.as_chunks().0.first_chunk().map(Self)
    }

    #[inline(always)]
    fn bits(self, test: impl Fn(u8x16) -> u8x16) -> u64 {
        let bits = |index: usize| u64::from(test(u8x16::from_array(self.0[index])).to_bitmask());
        (0..N).fold(0, |all, index| all | bits(index) << (16 * index))
    }

    #[inline(always)]
    pub fn any_of<const M: usize>(self, marks: [u8; M]) -> u64 {
        self.bits(|block| marks.iter().fold(u8x16::splat(0), |found, &mark| found | block.simd_eq(u8x16::splat(mark))))
    }

    /// The places where another window has the same byte.
    pub fn same_as(self, other: Self) -> u64 {
        let same = |index: usize| u8x16::from_array(self.0[index]).simd_eq(u8x16::from_array(other.0[index]));
        (0..N).fold(0, |all, index| all | u64::from(same(index).to_bitmask()) << (16 * index))
    }

    #[inline(always)]
    pub fn between(self, lowest: u8, highest: u8) -> u64 {
        let above = |block: u8x16| (block - u8x16::splat(lowest)).saturating_sub(u8x16::splat(highest - lowest));
        self.bits(|block| above(block).simd_eq(u8x16::splat(0)))
    }
}

/// The first bytes of some text. A shorter one is copied into `room`.
#[inline(always)]
pub fn first_padded<'a, const BYTES: usize>(text: &'a [u8], room: &'a mut [u8; BYTES]) -> &'a [u8; BYTES] {
    text.first_chunk().unwrap_or_else(|| {
        room[..text.len()].copy_from_slice(text);
        room[text.len()..].fill(0);
        room
    })
}

/// The length of the first line, if it ends within the text. Most have a puzzle, so the search starts with long steps.
#[inline(always)]
pub fn line_length(text: &[u8]) -> Option<usize> {
    let mut start = 0;
    while let Some(window) = Window::<3>::of(&text[start..]) {
        match window.any_of(*b"\n\r") {
            0 => start += 48,
            found => return Some(start + found.trailing_zeros() as usize),
        }
    }
    Some(start + find(&text[start..], *b"\n\r")?)
}

#[inline(always)]
pub fn are_digits_and_dots(cells: &[u8; 81]) -> bool {
    // With its lowest bit flipped, a dot comes right before the digits, and a slash before that.
    let rank = |start: usize| {
        let block = u8x16::from_array(std::array::from_fn(|lane| cells[start + lane]));
        (block ^ u8x16::splat(1)) - u8x16::splat(b'.' ^ 1)
    };
    // A loop would not be unrolled, and would take three times as long.
    let highest = rank(0).max(rank(16)).max(rank(32).max(rank(48))).max(rank(64).max(rank(65)));
    highest.saturating_sub(u8x16::splat(10)) == u8x16::splat(0)
}

/// The bits of the first bytes, fewer than 64.
pub fn first_bits(count: usize) -> u64 {
    (1 << count) - 1
}

/// Where the first byte stands for which `test` has a bit.
#[inline(always)]
pub fn find_by(text: &[u8], test: impl Fn(Window<'_, 1>) -> u64) -> Option<usize> {
    let mut start = 0;
    while let Some(window) = Window::of(&text[start..]) {
        match test(window) {
            0 => start += 16,
            found => return Some(start + found.trailing_zeros() as usize),
        }
    }
    // The last window overlaps those before it, in which nothing was found.
    let last = text.len().saturating_sub(16);
    let found = last + test(Window::of(first_padded(&text[last..], &mut [0; 16]))?).trailing_zeros() as usize;
    (found < text.len()).then_some(found)
}

/// Where the first of these bytes stands.
#[inline(always)]
pub fn find<const M: usize>(text: &[u8], marks: [u8; M]) -> Option<usize> {
    find_by(text, |window| window.any_of(marks))
}
