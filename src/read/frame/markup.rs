//! Where the elements of XML end. A long one is framed child by child, so that it streams.

use quick_xml::errors::Error;
use quick_xml::events::{BytesStart, Event};

use super::frames::Form;
use super::scanner::{Halt, InputState, Scanner, TextPosition};
use crate::read::limits;
use crate::read::names::Role;
use crate::read::syntax::xml;

/// An element that is longer is taken for a list of records, unless it is one saved game.
const LONGEST_WHOLE_ELEMENT: usize = 1 << 20;

/// The names of the long elements that are open.
#[derive(Default)]
pub struct OpenElements {
    open: Vec<String>,
}

impl OpenElements {
    /// Adds the next element or text as a frame, or passes a tag of a long element.
    pub fn next(&mut self, scanner: &mut Scanner<'_>) -> Result<(), Halt> {
        let (TextPosition { offset: start, line }, text) = (scanner.place, scanner.rest());
        let mut reader = xml::reader(text);
        reader.config_mut().allow_unmatched_ends = true;
        let event = reader.read_event();
        let (mut length, is_ended) = (reader.buffer_position() as usize, scanner.end == InputState::Ended);
        let is_frame = match event {
            Ok(Event::Eof | Event::Text(_)) | Err(_) if reader.get_ref().len() < 4 && !is_ended => {
                return Err(Halt::Wait);
            }
            Err(Error::Syntax(_)) if !is_ended => return Err(Halt::Wait),
            Err(error) => return scanner.fail(xml::syntax_error(&error)),
            Ok(Event::Eof) => {
                let name = self.open.pop().ok_or(Halt::Ended)?;
                return scanner.fail(format!("the element `{name}` is never closed"));
            }
            Ok(Event::End(tag)) => {
                let name = tag.name().into_inner();
                if self.open.pop().is_none_or(|open| open != name) {
                    return scanner.fail(format!("this is not valid XML: `</{name}>` closes nothing"));
                }
                false
            }
            Ok(Event::Start(tag)) => {
                let whole = whole_length(scanner, &tag)?;
                if whole.is_none() {
                    self.open_long(scanner, &tag)?;
                }
                length = whole.unwrap_or(length);
                whole.is_some()
            }
            Ok(Event::Empty(_)) => true,
            // Text between the elements may be a list of puzzles itself.
            Ok(Event::Text(_) | Event::CData(_)) => text[..length].trim_ascii().len() > 80,
            Ok(_) => false,
        };
        if is_frame {
            scanner.frames.push(Form::Xml, start..start + length, line);
        }
        scanner.move_to(start + length);
        Ok(())
    }

    fn open_long(&mut self, scanner: &Scanner<'_>, tag: &BytesStart<'_>) -> Result<(), Halt> {
        let mut keys = tag.attributes().flatten().map(|attribute| attribute.key.into_inner());
        if let Some(key) = keys.find(|&key| Role::of(key.as_bytes()).is_context() && key != "size") {
            return scanner.fail(format!(
                "`{key}` is not read from so long an element; give it to each puzzle, or use `rules=…`"
            ));
        } else if self.open.len() == limits::NESTING {
            return scanner.fail(limits::too_deep("elements"));
        }
        self.open.push(tag.name().into_inner().to_owned());
        Ok(())
    }
}

/// The length of the element that starts with `tag`, unless it is too long to be one frame.
///
/// One with a syntax error is the last frame, and its decoder names the error.
fn whole_length(scanner: &mut Scanner<'_>, tag: &BytesStart<'_>) -> Result<Option<usize>, Halt> {
    let (TextPosition { offset, line }, text) = (scanner.place, scanner.rest());
    let is_game = tag.name().into_inner() == "ksudoku";
    let window = if is_game { text } else { &text[..text.len().min(LONGEST_WHOLE_ELEMENT)] };
    match element_length(window) {
        Ok(length) if length.is_some() || window.len() < text.len() => Ok(length),
        Ok(_) if scanner.end < InputState::Ended => Err(Halt::Wait),
        _ => {
            scanner.frames.push(Form::Xml, offset..offset + window.len(), line);
            Err(Halt::Ended)
        }
    }
}

/// A page of HTML is one frame.
pub fn whole_page(scanner: &mut Scanner<'_>) -> Result<(), Halt> {
    if scanner.text.len() > limits::DOCUMENT {
        return scanner.fail(limits::too_large("a page of HTML", limits::DOCUMENT));
    }
    scanner.wait_unless(InputState::Ended)?;
    scanner.place.offset = scanner.text.len();
    scanner.frames.push(Form::Html, 0..scanner.text.len(), 1);
    Err(Halt::Ended)
}

/// Nothing if the text ends before the element does.
fn element_length(text: &[u8]) -> Result<Option<usize>, Error> {
    let (mut reader, mut depth) = (xml::reader(text), 0_usize);
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) if depth == 1 => return Ok(Some(reader.buffer_position() as usize)),
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(Error::Syntax(_)) => return Ok(None),
            Err(_) if reader.get_ref().is_empty() => return Ok(None),
            Err(error) => return Err(error),
            Ok(_) => {}
        }
    }
}
