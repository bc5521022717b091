//! What the layout needs to know of Helvetica, which every PDF reader has. Sizes are in ems.

use encoding_rs::WINDOWS_1252;

pub const DIGIT_HEIGHT: f32 = 0.70;

pub fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// The character's code in PDF's WinAnsi encoding.
pub fn encode(character: char) -> Option<u8> {
    let mut buffer = [0; 4];
    let (bytes, _, unmappable) = WINDOWS_1252.encode(character.encode_utf8(&mut buffer));
    (!unmappable && is_printable(character)).then(|| bytes[0])
}

/// Exact for digits, near enough to centre a letter in a cell, and generous for a title.
pub fn width(text: &str) -> f32 {
    let of = |character: char| match character {
        '0'..='9' | 'J' => 0.556,
        'I' | 'i' | 'j' | 'l' | ' ' | '.' | ',' => 0.28,
        'M' | 'W' | 'm' | 'w' => 0.9,
        'A'..='Z' => 0.71,
        'a'..='z' | '!'..='?' => 0.6,
        _ => 1.0,
    };
    text.chars().map(of).sum()
}
