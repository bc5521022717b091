//! Rules that stood on lines of their own: which record takes them, and what becomes of them if none does.

use std::sync::Arc;

use super::context::Context;
use super::error::ReadError;
use super::record::Record;
use super::state::State;

/// After a step that started in state `before`, and made the records from `known` on.
pub fn hand_over(cx: &mut Context<'_>, before: &State, known: usize) {
    let (Some(stated), Some(record)) = (&before.pending, cx.records.get_mut(known)) else { return };
    stated.lay_on(record);
    record.spans_lines |= stated.has_rules();
    record.set_label(&stated.label);
    cx.state.hush_repeated_prose(record);
    cx.state.pending.take_if(|pending| Arc::ptr_eq(pending, stated));
    if stated.has_rules() && cx.records.len() == known + 1 {
        cx.state.last = before.last;
    }
}

/// At the end of the input.
pub fn finish(cx: &mut Context<'_>) {
    let Some(stated) = cx.state.pending.take() else { return };
    // Within a page or a field, a lone name is a heading.
    let Some(line) = stated.line.filter(|_| !cx.is_within_text() || stated.has_places()) else { return };
    let mut record = if cx.state.last_form.is_none() && !cx.is_within_text() {
        stated.without_grid(cx.hints())
    } else {
        let cause = "these rules have no grid under them; rules go above their grid, which may be all blanks";
        Record::unreadable(ReadError::on_line(line, cause))
    };
    record.spans_lines = true;
    record.set_label(&stated.label);
    cx.records.push(record);
}
