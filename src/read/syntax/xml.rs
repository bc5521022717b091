//! An element of XML as a tree, parsed by `quick-xml`.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::read::error::Fault;
use crate::read::limits;
use crate::read::names::is_one_of;

/// Names are without their namespace.
#[derive(Debug, Default)]
pub struct Element<'a> {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    /// Its own text, without that of its children.
    pub text: String,
    pub children: Vec<Element<'a>>,
    /// The input from its start tag on.
    pub at: &'a [u8],
}

impl<'a> Element<'a> {
    fn new(tag: &BytesStart<'_>, at: &'a [u8]) -> Result<Self, quick_xml::Error> {
        let mut element = Self { name: tag.local_name().into_inner().to_owned(), at, ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned();
            element.attributes.push((attribute.key.local_name().into_inner().to_owned(), value));
        }
        Ok(element)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| is_one_of(own.as_bytes(), &[name])).map(|(_, value)| value.as_str())
    }

    /// It and all the elements within it, in the order of the text.
    pub fn descendants(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.children.iter().flat_map(Self::descendants)).collect()
    }
}

pub fn reader(text: &[u8]) -> Reader<&[u8]> {
    let mut reader = Reader::from_reader(text);
    reader.config_mut().allow_dangling_amp = true;
    reader
}

pub fn syntax_error(error: &quick_xml::Error) -> String {
    format!("this is not valid XML: {error}")
}

/// The first element of some text. With an error comes as much of it as stood before the error.
pub fn parse(text: &[u8]) -> (Option<Element<'_>>, Option<Fault<'_>>) {
    let (mut reader, mut open) = (reader(text), vec![Element::default()]);
    let fault = loop {
        let at = &text[(reader.buffer_position() as usize).min(text.len())..];
        match reader.read_event().and_then(|event| add(event, at, &mut open)) {
            Err(error) => break Some((at, syntax_error(&error))),
            Ok(false) => {
                break (open.len() > 1).then(|| (open[open.len() - 1].at, "this element is never closed".to_owned()));
            }
            Ok(true) if open.len() > limits::NESTING => break Some((at, limits::too_deep("elements"))),
            Ok(true) if open.len() == 1 && !open[0].children.is_empty() => break None,
            Ok(true) => {}
        }
    };
    // The text of an element that is cut off may be cut off too.
    open.iter_mut().for_each(|element| element.text.clear());
    while open.len() > 1 {
        close(&mut open);
    }
    (open.pop().and_then(|document| document.children.into_iter().next()), fault)
}

/// False at the end of the text.
fn add<'a>(event: Event<'_>, at: &'a [u8], open: &mut Vec<Element<'a>>) -> Result<bool, quick_xml::Error> {
    let last = open.len() - 1;
    match event {
        Event::Start(tag) => open.push(Element::new(&tag, at)?),
        Event::Empty(tag) => open[last].children.push(Element::new(&tag, at)?),
        Event::End(_) => close(open),
        Event::Text(text) => open[last].text += &text.xml10_content(),
        Event::CData(text) => open[last].text += &text.xml10_content(),
        Event::GeneralRef(name) => match name.resolve_char_ref()? {
            Some(character) => open[last].text.push(character),
            None => open[last].text += escape::resolve_xml_entity(&name).unwrap_or("\u{fffd}"),
        },
        Event::Eof => return Ok(false),
        _ => {}
    }
    Ok(true)
}

fn close(open: &mut Vec<Element<'_>>) {
    if let [.., parent, child] = &mut open[..] {
        parent.children.push(std::mem::take(child));
        open.pop();
    }
}
