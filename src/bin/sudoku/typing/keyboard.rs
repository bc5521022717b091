//! What comes from the terminal in one go: a line that is typed, or all of a paste.

use std::io::{self, Read};

use crate::inputs::standard_input;

/// No terminal gives a longer line.
const LINE_BYTES: usize = 1 << 16;

/// Nothing at the end of input.
pub fn next_lines() -> io::Result<Option<Vec<u8>>> {
    let (mut terminal, mut lines) = (standard_input()?, vec![0; LINE_BYTES]);
    let count = terminal.read(&mut lines)?;
    lines.truncate(count);
    #[cfg(unix)]
    if count > 0 {
        add_rest_of_paste(&mut terminal, &mut lines)?;
    }
    Ok((count > 0).then_some(lines))
}

/// A terminal holds back a line until it ends, and the last of a paste may not. So for a moment it is told to give what it has.
#[cfg(unix)]
fn add_rest_of_paste(terminal: &mut std::fs::File, lines: &mut Vec<u8>) -> io::Result<()> {
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

    if !crate::inputs::has_input(terminal, std::time::Duration::from_millis(30)) {
        return Ok(());
    }
    let (usual, start) = (tcgetattr(&*terminal)?, lines.len());
    let mut eager = usual.clone();
    eager.local_modes.remove(LocalModes::ICANON);
    // A read then gives nothing once a tenth of a second goes by without input.
    (eager.special_codes[SpecialCodeIndex::VMIN], eager.special_codes[SpecialCodeIndex::VTIME]) = (0, 1);
    tcsetattr(&*terminal, OptionalActions::Now, &eager)?;
    let read = terminal.read_to_end(lines);
    tcsetattr(&*terminal, OptionalActions::Now, &usual)?;
    // The key that ends input arrives as a character in this mode.
    let end_keys = [0, usual.special_codes[SpecialCodeIndex::VEOF]];
    lines.extract_if(start.., |byte| end_keys.contains(byte)).for_each(drop);
    if !lines.ends_with(b"\n") {
        lines.push(b'\n');
        crate::console::say("");
    }
    read.map(drop)
}
