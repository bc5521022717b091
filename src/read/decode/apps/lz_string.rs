//! Unpacks lz-string's base 64. The crate that packs it cannot stop at a limit, and a few
//! kilobytes may unpack to gigabytes.

use std::ops::Range;

use crate::grid::fpuzzles::MOST_UNPACKED;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Damaged,
    TooLarge,
}

/// The codes below the first phrase's.
const BYTE: usize = 0;
const UNIT: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;

/// The value of a letter of base 64. URLs have `-` for `/`, and may have turned a `+` into a space.
pub fn value_of(letter: u8) -> Option<u8> {
    match letter {
        b'A'..=b'Z' => Some(letter - b'A'),
        b'a'..=b'z' => Some(letter - b'a' + 26),
        b'0'..=b'9' => Some(letter - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}

pub fn unpack(data: &[u8]) -> Result<String, Failure> {
    let letters = data.iter().map_while(|&letter| value_of(letter));
    let mut bits = letters.flat_map(|value| (0..6).rev().map(move |place| usize::from(value >> place & 1)));
    let mut number = |width: u32| {
        (0..width).try_fold(0, |number, place| Some(number | bits.next()? << place)).ok_or(Failure::Damaged)
    };
    // Every phrase has been written before, so it is kept as its place in the text.
    let (mut text, mut phrases): (Vec<u16>, Vec<Range<usize>>) = (Vec::new(), Vec::new());
    let mut last: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        // A code is wide enough for the phrase that it will itself complete.
        match number((FIRST_PHRASE + phrases.len()).ilog2() + 1)? {
            END => return Ok(String::from_utf16_lossy(&text)),
            code @ (BYTE | UNIT) => {
                text.push(number(if code == BYTE { 8 } else { 16 })? as u16);
                phrases.push(start..start + 1);
            }
            code => match (phrases.get(code - FIRST_PHRASE), &last) {
                (Some(phrase), _) => text.extend_from_within(phrase.clone()),
                (None, Some(last)) if code - FIRST_PHRASE == phrases.len() => {
                    text.extend_from_within(last.clone());
                    text.push(text[last.start]);
                }
                _ => return Err(Failure::Damaged),
            },
        }
        if text.len() > MOST_UNPACKED {
            return Err(Failure::TooLarge);
        }
        phrases.extend(last.replace(start..text.len()).map(|last| last.start..last.end + 1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Dice;

    #[test]
    fn whatever_is_packed_unpacks() {
        let mut dice = Dice::new(1);
        for length in 0..600 {
            let letters = dice.pick(&["a", "ab", "{}\",:R1C2", "é€😀 x"]).chars().collect::<Vec<char>>();
            let text: String = (0..length).map(|_| dice.pick(&letters)).collect();
            assert_eq!(unpack(lz_str::compress_to_base64(&text).as_bytes()), Ok(text));
        }
    }
}
