//! The scripts that cannot be set a glyph at a time from left to right.

/// Whether a character runs from right to left, or takes its shape or place from those around it.
pub fn needs_shaping(character: char) -> bool {
    matches!(
        character,
        // Hebrew, Arabic and their neighbours, and the scripts of India and Sri Lanka.
        '\u{0590}'..='\u{0dff}'
            // Tibetan and Myanmar; Khmer and Mongolian.
            | '\u{0f00}'..='\u{109f}'
            | '\u{1780}'..='\u{18af}'
            // The marks that turn text from right to left.
            | '\u{200f}' | '\u{202b}' | '\u{202e}' | '\u{2067}'
            // Other forms of Hebrew and Arabic letters.
            | '\u{fb1d}'..='\u{fdff}'
            | '\u{fe70}'..='\u{fefc}'
            // The ranges that Unicode keeps for further scripts that run from right to left.
            | '\u{10800}'..='\u{10fff}'
            | '\u{1e800}'..='\u{1efff}'
    )
}
