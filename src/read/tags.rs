//! XML and HTML as a stream of tags and text. One tolerant tokeniser serves both.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

pub enum Event {
    /// An element that closes itself is followed by its `End`.
    Start(Tag),
    End(Vec<u8>),
    Text(Vec<u8>),
    /// The text ends within a tag.
    Cut,
}

/// Names are in lower case.
#[derive(Default)]
pub struct Tag {
    pub name: Vec<u8>,
    pub attributes: Vec<(Vec<u8>, Vec<u8>)>,
    pub closes_itself: bool,
}

impl Tag {
    /// Whatever namespace it is in.
    pub fn attribute(&self, name: &str) -> Option<&[u8]> {
        self.attributes.iter().find(|(own, _)| local(own) == name.as_bytes()).map(|(_, value)| &value[..])
    }
}

fn local(name: &[u8]) -> &[u8] {
    name.rsplit(|&character| character == b':').next().unwrap_or(name)
}

/// A stray character after a name does not make it another element.
fn without_junk(name: &[u8]) -> &[u8] {
    &name[..name.iter().rposition(|last| !last.is_ascii_punctuation()).map_or(0, |last| last + 1)]
}

/// Each event, with where it stands in `text`.
pub fn events(text: &[u8]) -> impl Iterator<Item = (Event, Range<usize>)> {
    let (mut tag, mut start) = (Tag::default(), 0);
    let emitter = CallbackEmitter::new(move |event: CallbackEvent<'_>, span: Span<usize>| {
        let event = match event {
            CallbackEvent::OpenStartTag { name } => {
                (tag, start) = (Tag { name: local(without_junk(name)).to_vec(), ..Tag::default() }, span.start);
                return None;
            }
            CallbackEvent::AttributeName { name } => {
                tag.attributes.push((name.to_vec(), Vec::new()));
                return None;
            }
            CallbackEvent::AttributeValue { value } => {
                tag.attributes.last_mut()?.1.extend_from_slice(value);
                return None;
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                return Some((
                    Event::Start(Tag { closes_itself: self_closing, ..std::mem::take(&mut tag) }),
                    start..span.end,
                ));
            }
            CallbackEvent::EndTag { name } => Event::End(local(name).to_vec()),
            CallbackEvent::String { value } => Event::Text(value.to_vec()),
            // To HTML, a CDATA section is a comment.
            CallbackEvent::Comment { value } => {
                Event::Text(value.strip_prefix(b"[CDATA[")?.strip_suffix(b"]]")?.to_vec())
            }
            CallbackEvent::Error(html5gum::Error::EofInTag) => return Some((Event::Cut, start..span.end)),
            _ => return None,
        };
        Some((event, span.start..span.end))
    });
    Tokenizer::new_with_emitter(text, emitter).flatten().flat_map(|(event, span)| {
        let end = match &event {
            Event::Start(tag) if tag.closes_itself => Some((Event::End(tag.name.clone()), span.end..span.end)),
            _ => None,
        };
        [(event, span)].into_iter().chain(end)
    })
}
