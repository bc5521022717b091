//! What the lines above a frame say of its puzzle: its rules, its label, and signs of rules that are not given.

use super::context::Context;
use crate::grid::Rule;
use crate::read::error::ReadError;
use crate::read::frame::frames::{Line, LineKind, Surroundings};
use crate::read::layout::Hints;
use crate::read::record::{Doubt, Record};
use crate::read::rules::statement::{self, Head};
use crate::read::rules::{Stated, StatedLayout, labels, titles};
use crate::read::syntax::characters::{self, Folded};

const UNDER_EARLIER_RULES: &str = "the rules or variant above an earlier puzzle of this list may be meant for it too";

const STRAY_RULES: &str = "these rules touch the grid above them and not the one below, so it is unclear which \
    they are for; rules go directly above their grid, or in `rules=…`";

const PROSE_BELOW: &str = "these rules are written for people, and were not applied to the grid above; give them \
    with `rules=…`, or say `rules=none`";

const NO_GRID: &str =
    "these rules have no grid under them; rules go above their grid, which may be all blanks, or in `rules=…`";

#[derive(Default)]
pub struct Lead<'a> {
    pub stated: Stated,
    layout: Option<StatedLayout>,
    /// The rules that a title names for certain.
    named: Vec<(Rule, u64)>,
    label: &'a [u8],
    has_stray_rules: bool,
    /// The line of any prose that states more than the classic rules.
    prose_line: Option<u64>,
}

impl<'a> Lead<'a> {
    /// Whether these lines neither give a rule, a doubt nor a label that is wanted.
    #[inline(always)]
    pub fn is_idle(cx: &Context<'_>, lines: &[Line]) -> bool {
        let is_idle = |line: &Line| {
            matches!(line.kind, LineKind::Title | LineKind::Comment)
                && !cx.keeps_fields()
                && (cx.is_in_code || statement::doubt(cx.text(line)).is_none())
                && StatedLayout::find(cx.text(line)).is_none()
        };
        lines.iter().all(is_idle)
    }

    /// Nothing if there is nothing to say.
    pub fn of(cx: &Context<'a>, lines: &[Line], surroundings: Surroundings) -> Option<Box<Self>> {
        if !surroundings.is_under_earlier_rules && Self::is_idle(cx, lines) {
            return None;
        }
        let mut lead = Box::new(Self { has_stray_rules: surroundings.has_stray_rules, ..Self::default() });
        lead.stated.doubt = surroundings.is_under_earlier_rules.then_some(Doubt::UnlessRuled(UNDER_EARLIER_RULES));
        for group in lines.chunk_by(|_, next| matches!(next.kind, LineKind::Continuation | LineKind::MapRow)) {
            match group[0].kind {
                LineKind::Statement => lead
                    .add_statement(group.iter().map(|line| (cx.raw(line), line.number, line.kind == LineKind::MapRow))),
                _ => lead.add_title(cx, cx.raw(&group[0]), group[0].number),
            }
        }
        Some(lead)
    }

    /// From the text of a sheet's rows above a grid, each with its line.
    pub fn of_rows(cx: &Context<'_>, rows: &'a [(Vec<u8>, u64)]) -> Self {
        let mut lead = Self::default();
        for (text, line) in rows {
            let written = String::from_utf8_lossy(text);
            let own = statement::tidy(&written);
            match statement::head(own).is_some() || statement::is_rule_line(own, lead.stated.has_rules()) {
                true => lead.add_statement([(&text[..], *line, false)].into_iter()),
                false => lead.add_title(cx, text, *line),
            }
        }
        lead
    }

    /// Each line comes with its number, and whether it is a row of a map.
    fn add_statement<'b>(&mut self, lines: impl Iterator<Item = (&'b [u8], u64, bool)>) {
        let (mut texts, mut numbers) = (Vec::new(), Vec::new());
        for (raw, number, is_map_row) in lines {
            let written = String::from_utf8_lossy(&Folded::new(raw).text).into_owned();
            let text = statement::tidy(&written);
            texts.push(if is_map_row { labels(text).join(" ") } else { text.to_owned() });
            numbers.push(number);
        }
        // A heading may lack its colon.
        let (first, after) = texts[0].split_once([' ', '\t']).unwrap_or((&texts[0], ""));
        let is_headed = statement::head_named(first)
            .is_some_and(|head| head == Head::List || texts.len() > 1 && !statement::has_cell(texts[1].as_bytes()));
        if statement::head(&texts[0]).is_none() && is_headed {
            texts[0] = format!("{first}:{after}");
        }
        let text = texts.join("\n");
        let line_of = |ends: u64| numbers[(ends as usize).min(numbers.len() - 1)];
        match statement::head(&text) {
            Some((Head::List, rest)) if statement::is_prose(rest) => {
                self.prose_line = (!titles::is_classic_prose(rest)).then_some(numbers[0]);
                self.stated.add_prose(rest);
            }
            Some((Head::List, rest)) => self.stated.add(rest, line_of),
            _ => self.stated.add(&text, line_of),
        }
    }

    fn add_title(&mut self, cx: &Context<'_>, raw: &'a [u8], line: u64) {
        if let Some(layout) = StatedLayout::find(raw).filter(|layout| layout.columns.len() == raw.trim_ascii().len()) {
            self.layout = Some(layout);
            return;
        }
        if !self.stated.has_rules() || self.label.is_empty() {
            self.label = characters::trim(raw, b" \t,;:|\"'#=%/");
        }
        let text = Folded::new(raw).text;
        let Some(doubt) = statement::doubt(&text).filter(|_| !cx.is_in_code && !cx.layout.options.classic) else {
            return;
        };
        // One plain word may as well be the symmetry of the givens.
        let is_name = characters::contains(&text.to_ascii_lowercase(), "doku");
        match titles::certain_rules(&text, true).filter(|rules| is_name && !rules.is_empty()) {
            Some(rules) => self.named.extend(rules.into_iter().map(|rule| (rule, line))),
            None => self.stated.doubt = self.stated.doubt.max(Some(doubt)),
        }
    }

    /// What it shows of its grid, if anything.
    pub fn hints(&self, hints: Hints) -> Option<Hints> {
        let own = self.layout.as_ref().map(|layout| layout.hints(hints));
        if self.stated.has_rules() { Some(self.stated.hints(own.unwrap_or(hints))) } else { own }
    }

    /// Gives its rules and label to the records from `first` on, which are those of its frame.
    pub fn lay_on(&self, cx: &Context<'_>, records: &mut Vec<Record>, first: usize) {
        let rules_line = self.stated.line.filter(|_| self.stated.has_places() || cx.depth == 0);
        let Some((record, others)) = records[first..].split_first_mut() else {
            let cause = "no puzzle stands directly under these rules";
            return records.extend(rules_line.map(|line| Record::unreadable(ReadError::on_line(line, cause))));
        };
        self.layout.iter().for_each(|layout| layout.lay_on(record));
        self.stated.lay_on(record);
        record.add_rules(self.named.iter().map(|(rule, line)| (rule.clone(), Some(*line))));
        record.spans_lines |= self.stated.has_rules();
        if let Some(line) = self.stated.line.filter(|_| self.has_stray_rules) {
            record.content = Err(ReadError::on_line(line, STRAY_RULES)).into();
        }
        if cx.keeps_fields() {
            cx.equip(record);
            record.set_label(self.label);
        }
        let may_be_for_all = !self.named.is_empty() || self.stated.has_rules() && !self.stated.has_places();
        let doubt = self.stated.doubt.or(may_be_for_all.then_some(Doubt::UnlessRuled(UNDER_EARLIER_RULES)));
        others.iter_mut().for_each(|other| other.add_doubt(doubt));
    }

    /// The record of rules at the end of an input: a puzzle with no givens if `is_first`, and else an error.
    pub fn without_grid(&self, cx: &Context<'_>, is_first: bool) -> Option<Record> {
        let options = &cx.layout.options;
        if !self.stated.has_rules() {
            let is_heeded = cx.depth == 0 && !options.classic && options.rules.is_empty();
            return self
                .prose_line
                .filter(|_| is_heeded)
                .map(|line| Record::unreadable(ReadError::on_line(line, PROSE_BELOW)));
        }
        // Within a page or a field, a lone name is a heading.
        let line = self.stated.line.filter(|_| cx.depth == 0 || self.stated.has_places())?;
        let mut record = if is_first && cx.depth == 0 {
            self.stated.without_grid(cx.layout.hints)
        } else {
            let cause = NO_GRID;
            Record::unreadable(ReadError::on_line(line, cause))
        };
        record.spans_lines = true;
        record.set_label(if cx.keeps_fields() { self.label } else { b"" });
        Some(record)
    }
}
