//! The records of XML: an element's attributes and children are its fields.

use super::apps::ksudoku;
use super::choice::Finding;
use super::context::Context;
use super::members;
use super::value::{Member, Value};
use crate::read::layout::Hints;
use crate::read::names::Role;
use crate::read::syntax::xml::{self, Element};

/// Adds the records of one element, or of the text between the children of a long one.
pub fn read(cx: &Context<'_>, text: &[u8], hints: &Hints, found: &mut Vec<Finding>) {
    let (element, fault) = xml::parse(text);
    match &element {
        Some(game) if game.name == "ksudoku" => {
            found.extend(fault.is_none().then(|| Finding::sure(ksudoku::read(cx, game))))
        }
        Some(rules) if Role::of(rules.name.as_bytes()) == Role::Rules => {
            found.push(Finding::sure(
                cx.refusal(text, "these rules stand apart from any puzzle; give them to each, or use `rules=…`"),
            ));
        }
        Some(solution) if Role::of(solution.name.as_bytes()) == Role::Solution && cx.layout.has_puzzles => {}
        Some(element) => cx.records_in_element(element, hints, found),
        None => add_text(cx, text.strip_prefix(b"<![CDATA[").unwrap_or(text), text, hints, found),
    }
    // The damage may have cut a solution off from its puzzle.
    found.pop_if(|last| fault.is_some() && last.is_solution());
    found.extend(fault.map(|(at, cause)| Finding::sure(cx.refusal(at, cause + "; the rest is not read"))));
}

/// Adds the records of text that may hold any number of them.
fn add_text(cx: &Context<'_>, text: &[u8], at: &[u8], hints: &Hints, found: &mut Vec<Finding>) {
    let line = cx.line_of(at);
    for mut record in cx.records_within(text, hints, false) {
        record.relocate(|own| line + own.max(1) - 1, "");
        found.push(Finding { is_listed: true, ..Finding::sure(record) });
    }
}

fn is_leaf(element: &Element<'_>) -> bool {
    element.children.is_empty() && element.attributes.is_empty()
}

impl Context<'_> {
    /// Adds the records of an element and of those within it.
    pub(super) fn records_in_element(&self, element: &Element<'_>, hints: &Hints, found: &mut Vec<Finding>) {
        let (children, first) = (&element.children, found.len());
        let text = text_of_grid(children).unwrap_or_else(|| element.text.trim().to_owned());
        let attributes =
            element.attributes.iter().map(|(name, value)| Member::new(name.as_bytes(), Value::Text(value.as_bytes())));
        let own = (!text.is_empty()).then(|| Member::new(element.name.as_bytes(), Value::Text(text.as_bytes())));
        let mut members: Vec<Member<'_>> = attributes.chain(own).collect();
        let member = |child| {
            let value = if is_leaf(child) { Value::Text(child.text.trim().as_bytes()) } else { Value::Element(child) };
            Member::new(child.name.as_bytes(), value)
        };
        // Where a name comes again, another record starts. Rules that stand only once are for all of them.
        let is_shared = |child: &&Element<'_>| {
            Role::of(child.name.as_bytes()).is_context()
                && children.iter().filter(|other| other.name == child.name).nth(1).is_none()
        };
        members.extend(children.iter().filter(is_shared).map(member));
        let (mut shared, mut at) = (members.len(), element.at);
        for child in children.iter().filter(|child| !is_shared(child)) {
            if members[shared..].iter().take(64).any(|earlier| *earlier.name == *child.name.as_bytes()) {
                self.read_group(&members, at, hints, found);
                members.truncate(shared);
                members.retain(|member| member.role.is_context() || member.role == Role::Title);
                (shared, at) = (members.len(), child.at);
            }
            members.push(member(child));
        }
        self.read_group(&members, at, hints, found);
        if !element.attributes.is_empty() || found.len() > first + 1 {
            found[first..].iter_mut().for_each(|each| each.is_listed = true);
        }
    }

    fn read_group(&self, members: &[Member<'_>], at: &[u8], hints: &Hints, found: &mut Vec<Finding>) {
        self.anchor_at(at);
        members::read(self, members, at, hints, false, found);
    }
}

/// The text of a grid that has an element for each row, or for each cell.
fn text_of_grid(parts: &[Element<'_>]) -> Option<String> {
    let is_part = |part: &Element<'_>| {
        let length = part.text.trim().len();
        let is_puzzle = matches!(length, 16 | 36 | 64..) && length != parts.len();
        let is_small = |each: &&Element<'_>| {
            let is_row = each.children.is_empty() && std::ptr::eq(*each, part);
            let has_short_attributes = each.attributes.iter().all(|(_, value)| value.len() < 16);
            has_short_attributes && each.children.len() <= 25 && (is_row || each.text.trim().len() <= 2)
        };
        part.name == parts[0].name && !is_puzzle && part.descendants().iter().all(is_small)
    };
    let between = if parts.len() > 25 { "," } else { "\n" };
    (parts.len() >= 4 && parts.iter().all(is_part))
        .then(|| parts.iter().map(text_of_part).collect::<Vec<String>>().join(between))
}

/// The text of a row or a cell. A row may have its cells as elements.
fn text_of_part(part: &Element<'_>) -> String {
    match part.children.is_empty() {
        true => part.attribute("value").unwrap_or(part.text.trim()).to_owned(),
        false => part.children.iter().map(text_of_part).collect::<Vec<String>>().join(","),
    }
}
