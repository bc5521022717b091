//! A whole puzzle of f-puzzles: its cells, its keys, and the signs of rules that no key holds.

use std::borrow::Cow;

use super::clues;
use super::json::{Cell, Json};
use crate::grid::fpuzzles::{Fields, KEYS, Key, NEGATIVES};
use crate::grid::rules::error::MOST_RULES;
use crate::grid::{Grid, Place, Rule, RuleError, Shape};
use crate::read::cells;
use crate::read::error::Fault;
use crate::read::names::{FIXED_KEYS, VALUE_KEYS, is_one_of};
use crate::read::record::{Doubt, Record};
use crate::read::syntax::brackets::{Kind, Node};

/// What a classic puzzle may have.
const PLAIN_KEYS: &[&str] =
    &["size", "grid", "title", "author", "solution", "highlightConflicts", "id", "name", "difficulty", "rules"];
const SETTINGS: &[&str] =
    &["ruleset", "truecandidatesoptions", "disabledlogic", "fogofwar", "foglight", "triggereffect"];
/// What the editor keeps in a cell besides its digit and region.
const CELL_NOTES: &[&str] = &["centerPencilMarks", "cornerPencilMarks", "givenPencilMarks", "highlight", "cArray"];
const DRAWINGS: &[&str] = &["line", "rectangle", "circle", "text", "cage"];

/// With these a script marks the drawing of a rule that it has a key for.
const SCRIPT_TAGS: &[&str] = &["fromConstraint", "isNewConstraint", "fromRangskSolver"];

const DRAWN: &str = "it has drawings that stand for no rule that is read; write what they mean as rules";
const LABELLED: &str = "a cage has a label in place of a sum, and is only read as having no repeats";
const ENTERED: &str = "no digit is marked `given`, so all are taken as a player's entries and left out";
const IN_PROSE: &str = "its `ruleset` text is not read, and may state rules that its keys do not";

/// Each with where it stands in the text.
type Rules = Vec<(Rule, usize)>;

pub struct Document<'a> {
    root: Json<'a>,
    size: usize,
    grid: Json<'a>,
}

/// Whether this member of a document is part of its puzzle, and no fact about it.
pub fn is_rule_key(name: &[u8]) -> bool {
    key_named(name).is_some() || is_one_of(name, &["negative"])
}

pub fn has_rule(text: &[u8], object: &Node) -> bool {
    let is_rule = |member: Json<'_>| {
        is_rule_key(member.node.name(text)) && (!member.node.is_scalar() || member.written() == b"true")
    };
    Json { text, node: object }.items().any(is_rule)
}

fn key_named(name: &[u8]) -> Option<&'static Key> {
    KEYS.iter().find(|key| is_one_of(name, &[key.name]))
}

impl<'a> Document<'a> {
    /// Nothing unless it has a `grid` whose cells are objects, and a `size` or a rule.
    pub fn of(text: &'a [u8], node: &'a Node) -> Option<Self> {
        let root = Json { text, node };
        let grid = root.member("grid")?;
        let size = root.member("size").and_then(|size| size.number().ok()).map(|size| size as usize);
        let size = size.or_else(|| has_rule(text, node).then_some(grid.node.items.len()))?;
        let has_objects = grid.items().flat_map(Json::items).any(is_object);
        has_objects.then_some(Self { root, size, grid })
    }

    /// Whether it says more than its givens do. If not, it may as well be another program's.
    pub fn is_variant(&self) -> bool {
        let is_more = |member: Json<'_>| member.is_set() && !is_one_of(member.node.name(member.text), PLAIN_KEYS);
        let is_marked = |cell: Json<'_>| cell.any_member(&["region"]).or(cell.member("givenPencilMarks")).is_some();
        // Other programs give every cell a value, even if it is 0.
        let is_only_noted =
            |cell: Json<'_>| cell.any_member(CELL_NOTES).is_some() && cell.any_member(VALUE_KEYS).is_none();
        self.root.items().any(is_more)
            || self.grid.items().flat_map(Json::items).any(|cell| is_marked(cell) || is_only_noted(cell))
            || Shape::for_regions(self.size) != Shape::of_size(self.size)
    }

    pub fn text_of(&self, name: &str) -> Option<Cow<'a, [u8]>> {
        self.root.member(name).map(|member| member.node.text(member.text))
    }

    /// `line_of` gives the line of an offset in the text.
    pub fn read(&self, line_of: &dyn Fn(usize) -> u64) -> Result<Record, Fault> {
        let line = line_of(self.root.node.span.start);
        let size = self.size;
        let usual = Shape::for_regions(size)
            .ok_or_else(|| self.root.fault(format!("a {size}x{size} grid is not from 4x4 to 25x25")))?;
        let cells = self.cells()?;
        let regions = regions(&cells, usual)?;
        let boxes = Shape::drawn_by(&regions.0);
        let mut rules: Rules = Vec::from_iter(boxes.is_none().then_some(regions));
        rules.extend(candidates(&cells, size)?);
        self.root.items().filter(|member| member.is_set()).try_for_each(|member| self.add_rules(member, &mut rules))?;
        join_diagonals(&mut rules);

        let progress: Vec<u8> = cells.iter().map(|&cell| value(cell, size)).collect::<Result<_, _>>()?;
        let is_marked = |cell: &Json<'_>| cell.any_member(FIXED_KEYS).is_some_and(Json::is_true);
        let has_marks = cells.iter().any(is_marked);
        // With neither rules nor marked givens, the digits are all the puzzle that there is.
        let given = |(cell, &value): (&Json<'_>, &u8)| {
            if is_marked(cell) || !has_marks && rules.is_empty() { value } else { 0 }
        };
        let givens: Vec<u8> = cells.iter().zip(&progress).map(given).collect::<Vec<_>>();
        let puzzle = Grid::from_checked(boxes.unwrap_or(usual), &givens)
            .with_rules(rules.iter().map(|(rule, _)| rule.clone()))
            .map_err(|misfit| {
                (rules[misfit.rule].1, format!("in `{}`: {}", rules[misfit.rule].0.name(), misfit.error))
            })?;

        let doubt = self.doubt(&puzzle).or((!has_marks && givens != progress).then_some(ENTERED));
        let mut record = Record::new(line, Ok(puzzle).into());
        record.spans_lines = line_of(self.root.node.span.end) > line;
        record.set_progress(&progress);
        record.set_rule_lines(rules.iter().map(|&(_, offset)| Some(line_of(offset))));
        record.extras().doubt = doubt.map(Doubt::Other);
        Ok(record)
    }

    fn cells(&self) -> Result<Vec<Json<'a>>, Fault> {
        let (rows, size) = (self.grid.items(), self.size);
        if let Some(row) = rows.clone().find(|row| row.node.items.len() != size) {
            return Err(row.fault(cells::uneven_row(row.node.items.len(), size)));
        }
        if self.grid.node.items.len() != size {
            return Err(self.grid.fault(format!("the grid has {} rows, {size} needed", self.grid.node.items.len())));
        }
        let checked = |cell: Json<'a>| match is_object(cell) || !cell.is_set() {
            true => Ok(cell),
            false => Err(cell.fault(format!("`{}` stands in place of a cell's object", cell.excerpt()))),
        };
        rows.flat_map(Json::items).map(checked).collect()
    }

    fn add_rules(&self, member: Json<'_>, rules: &mut Rules) -> Result<(), Fault> {
        let name = member.node.name(member.text);
        let unknown = |what: Json<'_>, name: String| {
            what.fault(format!("unknown f-puzzles {name}, which may be a rule; remove it to solve without it"))
        };
        match key_named(name) {
            Some(key) if key.fields == Fields::Flag && member.is_true() => {
                rules.push((whole_grid(key.rule), member.node.span.start));
            }
            Some(key) if key.fields == Fields::Flag && member.written() == b"0" => {}
            Some(key) if key.fields == Fields::Flag => {
                return Err(member.fault(format!("`{}` is true or false", key.name)));
            }
            Some(key) => {
                for clue in member.list()? {
                    rules.extend(
                        clues::rules(key, clue, self.size)?.into_iter().map(|rule| (rule, clue.node.span.start)),
                    );
                    if rules.len() > MOST_RULES {
                        return Err(clue.fault(RuleError::TooMany));
                    }
                }
            }
            None if is_rule_key(name) => {
                for item in member.list()?.filter(|item| item.written() != b"foglight") {
                    let known = NEGATIVES.iter().find(|(name, _)| is_one_of(item.written(), &[name]));
                    let (_, rule) =
                        known.ok_or_else(|| unknown(item, format!("`negative` of `{}`", item.excerpt())))?;
                    rules.push((whole_grid(rule), item.node.span.start));
                }
            }
            None if name == b"cage" => {
                let is_digital_root = |value: &Json<'_>| matches!(value.written(), [b'D', b'R', b'1'..=b'9']);
                if let Some(value) = member.items().filter_map(|cage| cage.member("value")).find(is_digital_root) {
                    return Err(unknown(value, format!("cage `{}` (a digital root)", value.excerpt())));
                }
            }
            None if [PLAIN_KEYS, SETTINGS, DRAWINGS].iter().any(|names| is_one_of(name, names)) => {}
            None => return Err(unknown(member, format!("key `{}`", member.name().escape_debug()))),
        }
        Ok(())
    }

    fn doubt(&self, puzzle: &Grid) -> Option<&'static str> {
        let under = |name: &str| self.root.member(name).into_iter().flat_map(Json::items);
        if DRAWINGS.iter().flat_map(|name| under(name)).any(|drawing| !is_explained(drawing, puzzle)) {
            Some(DRAWN)
        } else if KEYS.iter().any(|key| under(key.name).any(|clue| clues::has_label(key, clue))) {
            Some(LABELLED)
        } else {
            let ruleset = String::from_utf8_lossy(&self.text_of("ruleset")?).to_lowercase();
            ruleset.lines().any(|line| !says_nothing_new(line.trim(), puzzle)).then_some(IN_PROSE)
        }
    }
}

/// The parser cannot tell an empty object from an empty list.
fn is_object(cell: Json<'_>) -> bool {
    cell.node.kind == Kind::Object || cell.node.kind == Kind::List && !cell.is_set() && cell.written().starts_with(b"{")
}

fn whole_grid(name: &str) -> Rule {
    Rule::new(name, &[], Place::Grid).expect("the table of keys names our own rules")
}

fn join_diagonals(rules: &mut Rules) {
    let [down, up] =
        ["diagonal-down", "diagonal-up"].map(|name| rules.iter().position(|(rule, _)| rule.name() == name));
    if let Some((down, up)) = down.zip(up) {
        rules[down.min(up)].0 = whole_grid("diagonal");
        rules.remove(down.max(up));
    }
}

fn value(cell: Json<'_>, size: usize) -> Result<u8, Fault> {
    let Some(value) = cell.any_member(VALUE_KEYS).filter(|value| value.is_set()) else { return Ok(0) };
    let known = cells::usual_value(cells::code(value.written())).filter(|&value| value <= size);
    known
        .map(|value| value as u8)
        .ok_or_else(|| value.fault(format!("`{}` is not a value from 1 to {size}", value.excerpt())))
}

/// A cell that names no region is in its usual box, and one whose region is `null` is in none.
fn regions(cells: &[Json<'_>], usual: Shape) -> Result<(Rule, usize), Fault> {
    let character = |(index, cell): (usize, &Json<'_>)| {
        let number = match cell.any_member(&["region"]) {
            None => usual.houses_of(index)[2].index as u32,
            Some(region) if region.is_set() => region.number()?,
            Some(_) => return Ok('.'),
        };
        char::from_digit(number, 36).ok_or_else(|| cell.fault(format!("region {number} is past the limit of 35")))
    };
    let map = Place::Map(cells.iter().enumerate().map(character).collect::<Result<_, _>>()?);
    let first = cells.iter().find_map(|cell| cell.any_member(&["region"])).unwrap_or(cells[0]);
    Ok((Rule::new("regions", &[], map).map_err(|error| first.fault(error))?, first.node.span.start))
}

fn candidates(cells: &[Json<'_>], size: usize) -> Result<Rules, Fault> {
    let rule = |(index, marks): (usize, Json<'_>)| {
        let digits: Vec<u32> = marks.list()?.map(Json::number).collect::<Result<_, _>>()?;
        let rule = Rule::new("candidates", &digits, Place::Cells(vec![(index / size + 1, index % size + 1)]));
        Ok((rule.map_err(|error| marks.fault(error))?, marks.node.span.start))
    };
    cells
        .iter()
        .enumerate()
        .filter_map(|(index, cell)| Some((index, cell.member("givenPencilMarks")?)))
        .map(rule)
        .collect()
}

/// Whether a drawing only shows a rule, or holds a fact such as `solution: 123`.
fn is_explained(drawing: Json<'_>, puzzle: &Grid) -> bool {
    let is_rule = |cells: Json<'_>| {
        let cells: Vec<Cell> = cells.cells().unwrap_or_default();
        puzzle.rules().iter().any(|rule| matches!(rule.place(), Place::Cells(own) if *own == cells))
    };
    drawing.any_member(SCRIPT_TAGS).is_some()
        || drawing.member("value").is_some_and(|value| value.written().windows(2).any(|part| part == b": "))
        || drawing.member("lines").is_some_and(|lines| lines.items().all(is_rule))
}

/// A line of `ruleset`, in lower case: the customary opening, or our own words for one of the puzzle's rules.
fn says_nothing_new(line: &str, puzzle: &Grid) -> bool {
    let line = line.trim_end_matches('.');
    let is_opening = line
        .split_whitespace()
        .all(|word| ["normal", "standard", "classic", "sudoku", "rules", "apply"].contains(&word));
    let demand = line.split_once(": ").map_or("", |(_, demand)| demand);
    let states = |rule: &Rule| {
        rule.demand().eq_ignore_ascii_case(demand) || rule.name() == "diagonal" && line.starts_with("diagonal-")
    };
    is_opening || puzzle.rules().iter().any(states)
}
