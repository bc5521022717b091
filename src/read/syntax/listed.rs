//! A 9x9 grid in JSON on one line, as programs write it: nine lists of nine, or one of 81.

use std::sync::LazyLock;

use super::window::{self, Window, first_bits};

/// The length of such a grid at the start of some text. Fills in the codes of its cells.
pub fn classic_grid(text: &[u8], codes: &mut [u8; 81]) -> Option<usize> {
    let is_nested = text.starts_with(b"[[");
    let cells = text.strip_prefix(if is_nested { &b"[["[..] } else { b"[" })?;
    let (is_spaced, is_quoted) = (cells.get(window::find(cells, *b",")? + 1) == Some(&b' '), cells.starts_with(b"\""));
    let pattern = &PATTERNS[usize::from(is_nested)][usize::from(is_spaced)][usize::from(is_quoted)];
    pattern.read(text, codes).or_else(|| {
        let rest = with_long_blanks(cells, is_nested, 1 + usize::from(is_spaced), codes)?;
        Some(text.len() - rest.len())
    })
}

/// The text of a grid whose cells are all as long.
struct ListTemplate {
    /// For each byte, the lowest that it may be and how much higher.
    lowest: Vec<u8>,
    leeway: Vec<u8>,
    places: Vec<usize>,
}

/// By whether it is nested, spaced and quoted.
static PATTERNS: LazyLock<[[[ListTemplate; 2]; 2]; 2]> = LazyLock::new(|| {
    [false, true]
        .map(|is_nested| [",", ", "].map(|gap| ["0", "\".\""].map(|cell| ListTemplate::new(is_nested, gap, cell))))
});

impl ListTemplate {
    fn new(is_nested: bool, gap: &str, cell: &str) -> Self {
        let list = |item: &str, count: usize| format!("[{}]", vec![item; count].join(gap));
        let lowest = if is_nested { list(&list(cell, 9), 9) } else { list(cell, 81) }.into_bytes();
        let leeway: Vec<u8> = lowest.iter().map(|&byte| if b"0.".contains(&byte) { b'9' - byte } else { 0 }).collect();
        Self { places: (0..lowest.len()).filter(|&place| leeway[place] > 0).collect(), lowest, leeway }
    }

    fn read(&self, text: &[u8], codes: &mut [u8; 81]) -> Option<usize> {
        let text = text.get(..self.lowest.len()).filter(|text| text.ends_with(b"]"))?;
        let limits = self.lowest.iter().zip(&self.leeway);
        let excess = text
            .iter()
            .zip(limits)
            .fold(0, |any, (byte, (&lowest, &leeway))| any | byte.wrapping_sub(lowest).saturating_sub(leeway));
        if excess != 0 {
            return None;
        }
        codes.iter_mut().zip(&self.places).for_each(|(code, &place)| *code = text[place]);
        Some(text.len())
    }
}

/// For blanks that are `null`, `-1` or `""`. `text` starts at the first cell. Returns what follows the grid.
fn with_long_blanks<'a>(mut text: &'a [u8], is_nested: bool, gap: usize, codes: &mut [u8; 81]) -> Option<&'a [u8]> {
    let blank: &[u8] = match text[window::find(&text[..text.len().min(300)], *b"n-\"")?] {
        b'n' => b"null",
        b'-' => b"-1",
        _ => b"\"\"",
    };
    let mut room = [0; 80];
    for (index, row) in codes.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        text = text.get(nine_cells(text, blank, gap, row, &mut room)?..)?;
        text = match (is_nested, index) {
            (true, 8) => text.strip_prefix(b"]]"),
            (false, 8) => text.strip_prefix(b"]"),
            (true, _) => text.strip_prefix(b"], [").or_else(|| text.strip_prefix(b"],[")),
            (false, _) => text.strip_prefix(&b", "[..gap]),
        }?;
    }
    Some(text)
}

/// The length of nine cells with `gap` bytes between them: a comma, and perhaps a space.
///
/// Which cells are blank is a matter of chance, so their ends are found first, and there is no branch on a cell.
#[inline(always)]
fn nine_cells(text: &[u8], blank: &[u8], gap: usize, codes: &mut [u8; 9], room: &mut [u8; 80]) -> Option<usize> {
    let text = window::first_padded(text, room);
    let blank_bits = u32::MAX >> (32 - 8 * blank.len());
    let blank_word = blank.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    let window = Window::<4>::of(text)?;
    let commas = window.any_of(*b",");
    let (mut later, mut start, mut end, mut ends, mut are_cells) = (commas, 0, 0, 0_u64, 1);
    for code in codes {
        let word = u32::from_le_bytes(*text[start % 64..].first_chunk()?);
        let is_blank = u32::from(word & blank_bits == blank_word);
        let cell = word & is_blank.wrapping_sub(1) & 0xff;
        *code = (cell | (is_blank * u32::from(b'.'))) as u8;
        are_cells &= is_blank | u32::from(cell.wrapping_sub(b'0'.into()) < 10);
        end = start + 1 + is_blank as usize * (blank.len() - 1);
        (ends, start, later) =
            (ends | 1 << (end % 64), later.trailing_zeros() as usize + gap, later & later.wrapping_sub(1));
    }
    let between = commas & first_bits(Some(end).filter(|&end| end < 64)?);
    let are_spaced = gap == 1 || (between << 1) & !window.any_of(*b" ") == 0;
    (are_cells == 1 && are_spaced && ends == between | 1 << end).then_some(end)
}
