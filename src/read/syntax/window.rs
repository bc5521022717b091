//! Questions about up to 64 bytes at once. Each answer has a bit for each byte, the first lowest.
//!
//! Most lines and fields are so short that a call to `memchr` takes longer to start than to search.

use wide::u8x16;

/// The first 16 × `N` bytes of some text.
#[derive(Clone, Copy)]
pub struct Window<const N: usize>([u8x16; N]);

impl<const N: usize> Window<N> {
    /// Nothing if the text is shorter.
    pub fn of(text: &[u8]) -> Option<Self> {
        let blocks: &[[u8; 16]; N] = text.as_chunks().0.first_chunk()?;
        Some(Self(std::array::from_fn(|index| u8x16::from_array(blocks[index]))))
    }

    /// With NUL after the end of a shorter text.
    #[inline(always)]
    pub fn padded(text: &[u8]) -> Self {
        Self::of(text).or_else(|| Self::of(&first_padded::<64>(text))).expect("a window has at most 64 bytes")
    }

    fn bits(self, test: impl Fn(u8x16) -> u8x16) -> u64 {
        (0..N).fold(0, |bits, index| bits | u64::from(test(self.0[index]).to_bitmask()) << (16 * index))
    }

    pub fn any_of<const M: usize>(self, marks: [u8; M]) -> u64 {
        self.bits(|block| marks.iter().fold(u8x16::splat(0), |found, &mark| found | block.simd_eq(u8x16::splat(mark))))
    }

    pub fn between(self, lowest: u8, highest: u8) -> u64 {
        let above = |block: u8x16| (block - u8x16::splat(lowest)).saturating_sub(u8x16::splat(highest - lowest));
        self.bits(|block| above(block).simd_eq(u8x16::splat(0)))
    }
}

/// The first bytes, with NUL after the end of a shorter text.
#[inline(always)]
pub fn first_padded<const BYTES: usize>(text: &[u8]) -> [u8; BYTES] {
    text.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; BYTES];
        padded[..text.len()].copy_from_slice(text);
        padded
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

/// The bits of the first bytes, fewer than 64.
pub fn first_bits(count: usize) -> u64 {
    (1 << count) - 1
}

/// Where the first byte stands for which `test` has a bit.
#[inline(always)]
pub fn find_by(text: &[u8], test: impl Fn(Window<1>) -> u64) -> Option<usize> {
    let mut start = 0;
    while let Some(window) = Window::of(&text[start..]) {
        match test(window) {
            0 => start += 16,
            found => return Some(start + found.trailing_zeros() as usize),
        }
    }
    // The last window overlaps those before it, in which nothing was found.
    let last = text.len().saturating_sub(16);
    let found = last + test(Window::padded(&text[last..])).trailing_zeros() as usize;
    (found < text.len()).then_some(found)
}

/// Where the first of these bytes stands.
#[inline(always)]
pub fn find<const M: usize>(text: &[u8], marks: [u8; M]) -> Option<usize> {
    find_by(text, |window| window.any_of(marks))
}
