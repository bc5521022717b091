//! What in a bracketed record may differ in the next, for the shortcut to take that too.

use std::ops::Range;

use super::brackets::{Kind, Node};
use super::objects::attempt_member;
use crate::read::cells;
use crate::read::context::Context;
use crate::read::line;
use crate::read::names::{Name, is_one_of};
use crate::read::rules::keys;
use crate::read::trace::{Free, Trace};

/// If its name chose the puzzle, the other values may be anything. Else none may grow into a grid.
pub fn trace(cx: &Context<'_>, root: &Node, puzzle: &Node) -> Option<Trace> {
    let text = cx.text;
    let mut trace = Trace::default();
    let each = |span: Range<usize>| span.map(|offset| offset..offset + 1);
    let leaves =
        puzzle.items.iter().flat_map(|row| if row.is_scalar() { std::slice::from_ref(row) } else { &row.items });
    trace.cells = if puzzle.is_scalar() {
        each(puzzle.span.clone()).collect::<Vec<_>>()
    } else {
        leaves.map(|cell| cell.span.clone()).collect::<Vec<_>>()
    };
    let is_list = |node: &Node| node.kind == Kind::List && text[node.span.start] == b'[';
    if !(puzzle.is_scalar() || is_list(puzzle) && puzzle.items.iter().all(|row| row.is_scalar() || is_list(row))) {
        return None;
    }
    let is_named = |item: &Node| Name::of(item.name(text), cx.field_name()) == Name::Puzzle;
    let is_by_name = root.items.iter().any(|item| std::ptr::eq(item, puzzle) && is_named(item))
        && root.items.iter().filter(|item| is_named(item)).count() == 1;
    let attempt = attempt_member(cx, root);
    if attempt.is_some_and(|attempt| attempt.kind != Kind::String) {
        return None;
    }
    trace.attempt = attempt.map(|attempt| attempt.span.clone());
    let mut pending: Vec<&Node> = root.items.iter().filter(|_| !std::ptr::eq(root, puzzle)).collect::<Vec<_>>();
    while let Some(node) = pending.pop() {
        let written = &text[node.span.clone()];
        if std::ptr::eq(node, puzzle)
            || trace.attempt.as_ref() == Some(&node.span)
            || matches!(Name::of(node.name(text), cx.field_name()), Name::Box | Name::Symbols | Name::Rules)
            || is_one_of(node.name(text), &["size"])
            || keys::may_state_rules(node.name(text))
        {
            continue;
        }
        let free = match node.kind {
            Kind::List | Kind::Object
                if is_by_name || node.kind == Kind::Object || Name::of(node.name(text), None) == Name::Solution =>
            {
                pending.extend(&node.items);
                continue;
            }
            Kind::List | Kind::Object => continue,
            Kind::Word if node.key.is_none() && written.len() == 1 && line::is_number(written) => Free::Digits,
            Kind::Word if Free::Word.length(written) == Some(written.len()) => Free::Word,
            Kind::String if text[node.span.end] != b'"' => continue,
            Kind::String if written.len() == 81 && line::is_number(written) && !written.contains(&b'0') => {
                Free::Solution
            }
            Kind::String if is_by_name => Free::String(usize::MAX),
            Kind::String if written.len() < cells::FEWEST_CELLS => Free::String(cells::FEWEST_CELLS - 1),
            _ => continue,
        };
        trace.free.push((node.span.clone(), free));
    }
    Some(trace)
}
