//! SudokuPad's own formats. They hold givens, regions and cages as data, and every other clue only as a drawing.

mod area;
mod cages;
mod facts;
pub mod scf;
pub mod short_form;

use self::area::GridArea;
use self::facts::Facts;
use super::draft::{Added, Draft};
use super::values::JsonValues;
use crate::read::decode::context::Context;
use crate::read::error::Fault;
use crate::read::names::is_one_of;
use crate::read::record::Record;
use crate::read::rules::titles;
use crate::read::syntax::json::Json;
use crate::read::syntax::tokens;

/// The member, and the doubt that it raises.
const DRAWINGS: [(&str, &str); 4] = [
    ("lines", "it has `lines`, which are only drawn and may stand for a rule"),
    ("arrows", "it has `arrows`, which are only drawn and may stand for a rule"),
    ("overlays", "it has `overlays`, which are only drawn and may stand for a rule"),
    ("underlays", "it has `underlays`, which are only drawn and may stand for a rule"),
];

/// The names of whole-grid rules, as keys or in the list `global`.
const WHOLE_GRID: [(&str, &str); 9] = [
    ("antiknight", "anti-knight"),
    ("antiking", "anti-king"),
    ("disjoint", "disjoint"),
    ("diagonal+", "diagonal-up"),
    ("diagonal-", "diagonal-down"),
    ("windoku", "windows"),
    ("nonconsecutive", "non-consecutive"),
    ("antiratio", "negative-ratio"),
    ("antixv", "negative-xv"),
];

/// A drawn dot, X or V lifts these, so beside drawings they would ask too much.
const LIFTED_BY_DRAWINGS: [&str; 3] = ["non-consecutive", "negative-ratio", "negative-xv"];

/// The other members that are read, and those that never hold a rule.
const KNOWN: &[&str] = &[
    "cells",
    "regions",
    "cages",
    "global",
    "metadata",
    "id",
    "cellSize",
    "foglight",
    "triggereffect",
    "videos",
    "title",
    "author",
    "duration",
    "source",
    "settings",
];

const UNKNOWN: &str = "it has a member that is not read, and may hold a rule";
const IN_PROSE: &str = "its `rules` text is not read, and may state rules that its data does not";
const MARKED: &str = "it has pencil marks, and only its text can say whether they bind";
const OUTSIDE: &str = "it has clues outside its regions, which are not read";
const SOLVED: &str = "it names one `solution`, and SudokuPad's formats leave some rules out";

/// Other programs have `cells` too, but give each a value, and do not list the cells of their regions.
pub fn is_document(root: Json<'_>) -> bool {
    let Some(cells) = root.member(&["cells"]) else { return false };
    let first_of = |list: Json<'_>| list.items().flat_map(Json::items).next().is_some_and(Json::is_list);
    let has_bare_cell =
        || cells.items().flat_map(Json::items).any(|cell| cell.is_object() && cell.member(&["value"]).is_none());
    root.member(&["cellSize", "lines", "arrows", "overlays", "underlays"]).is_some()
        || root.member(&["regions"]).is_some_and(first_of) && has_bare_cell()
}

pub fn read<'a>(cx: &Context<'_>, root: Json<'a>) -> Result<Record, Fault<'a>> {
    let (area, facts) = (GridArea::of(root)?, Facts::of(root)?);
    let mut draft = Draft::new(area.width, area.height, root.raw)?;
    DRAWINGS.iter().filter(|(name, _)| root.set_member(name).is_some()).for_each(|(_, doubt)| draft.doubt(doubt));
    if root.entries().any(|entry| entry.value.is_set() && !is_known(&entry.key.text())) {
        draft.doubt(UNKNOWN);
    }
    add_whole_grid_rules(&mut draft, root, &facts)?;
    add_givens(&mut draft, root, &area)?;
    let regions: Vec<Vec<usize>> = area.regions.iter().filter_map(|region| area.cells(region)).collect();
    // A larger region only outlines a part of the picture.
    let regions = regions.into_iter().filter(|region| region.len() <= draft.size()).collect::<Vec<_>>();
    draft.at = root.set_member("regions").unwrap_or(root).raw;
    draft.replace_boxes(&regions)?;

    let solution = area.solution(&facts.last("solution"));
    let houses = cages::add(&mut draft, root, &area, &regions, solution.as_deref())?;
    if facts.is_true("norowcol") && !area.lines().all(|line| houses.contains(&line)) {
        return Err(root.fault("it has `norowcol`, so digits may repeat in its rows and columns, and it is no Sudoku"));
    }
    let prose = facts.all("rules").join("\n");
    if !titles::is_classic_prose(&prose) {
        draft.doubt(IN_PROSE);
    } else if solution.is_some() {
        draft.doubt(SOLVED);
    }
    draft.add_fact("title", facts.last("title"));
    draft.add_fact("author", facts.last("author"));
    draft.add_fact("ruleset", prose);
    draft.finish(cx, root.raw, solution.as_deref())
}

fn is_known(member: &[u8]) -> bool {
    is_one_of(member, KNOWN) || DRAWINGS.iter().chain(&WHOLE_GRID).any(|(name, _)| is_one_of(member, &[name]))
}

fn add_whole_grid_rules<'a>(draft: &mut Draft<'a>, root: Json<'a>, facts: &Facts) -> Added<'a> {
    let listed = root.items_of("global")?;
    let is_named = |item: &Json<'_>, name: &str| is_one_of(&item.text(), &[name]);
    if let Some(other) = listed.iter().find(|item| WHOLE_GRID.iter().all(|(name, _)| !is_named(item, name))) {
        return Err(other.fault(format!("the `global` rule `{}` is not read", other.excerpt().escape_debug())));
    }
    let has_drawings = ["overlays", "underlays"].into_iter().any(|name| root.set_member(name).is_some());
    for (name, rule) in WHOLE_GRID.into_iter().filter(|(_, rule)| !has_drawings || !LIFTED_BY_DRAWINGS.contains(rule)) {
        if root.flag_or(name, false) || facts.is_true(name) || listed.iter().any(|item| is_named(item, name)) {
            draft.add_whole_grid(rule)?;
        }
    }
    Ok(())
}

fn add_givens<'a>(draft: &mut Draft<'a>, root: Json<'a>, area: &GridArea) -> Added<'a> {
    for (row, cells) in root.items_of("cells")?.into_iter().enumerate() {
        for (column, cell) in cells.items().enumerate() {
            cell.set_member("centremarks").or(cell.set_member("pencilMarks")).inspect(|_| draft.doubt(MARKED));
            let Some(value) = cell.set_member("value").filter(|value| !value.text().trim_ascii().is_empty()) else {
                continue;
            };
            let Some(index) = area.cell((row, column)) else {
                draft.doubt(OUTSIDE);
                continue;
            };
            // A 0 is shown to the player, so it is a digit and no blank.
            let digit = tokens::usual_value(tokens::code(value.text().trim_ascii()))
                .filter(|digit| (1..=draft.size()).contains(digit));
            let other = || {
                value.fault(format!("`{}` is not a digit from 1 to {}", value.excerpt().escape_debug(), draft.size()))
            };
            draft.givens[index] = digit.ok_or_else(other)? as u8;
        }
    }
    Ok(())
}
