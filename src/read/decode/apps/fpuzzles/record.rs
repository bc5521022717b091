//! A whole puzzle of f-puzzles: its cells, its keys, and the signs of rules that no key holds.

use super::clues;
use crate::grid::fpuzzles::{ClueForm, KEYS, NEGATIVES, OTHER_RULES, RuleKey};
use crate::grid::rules::error::MOST_RULES;
use crate::grid::{Grid, Place, Rule, RuleError, Shape};
use crate::read::decode::apps::draft::{Rules, join_diagonals};
use crate::read::decode::apps::values::{JsonValues, RowAndColumn};
use crate::read::decode::cells;
use crate::read::error::Fault;
use crate::read::names::{FIXED_KEYS, VALUE_KEYS, is_one_of};
use crate::read::record::{Doubt, Record};
use crate::read::rules::titles;
use crate::read::syntax::json::{Entry, Json};
use crate::read::syntax::tokens;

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

const DRAWN: &str = "it has drawings that stand for no rule that is read";
const LABELLED: &str = "a cage has a label in place of a sum, and is only read as having no repeats";
const ENTERED: &str = "no digit is marked `given`, so all are taken as a player's entries and left out";
const IN_PROSE: &str = "its `ruleset` text is not read, and may state rules that its keys do not";

pub struct FpuzzlesDocument<'a> {
    root: Json<'a>,
    size: usize,
    grid: Json<'a>,
}

/// Whether this member of a document is part of its puzzle, and no fact about it.
pub fn is_rule_key(name: &[u8]) -> bool {
    key_named(name).is_some() || is_one_of(name, &["negative", OTHER_RULES])
}

fn key_named(name: &[u8]) -> Option<&'static RuleKey> {
    KEYS.iter().find(|key| is_one_of(name, &[key.name]))
}

impl<'a> FpuzzlesDocument<'a> {
    /// Nothing unless it has a `grid` whose cells are objects, and a `size` or a rule.
    pub fn of(root: Json<'a>) -> Option<Self> {
        let grid = root.set_member("grid").filter(|grid| grid.raw.contains(&b'{'))?;
        let is_rule = |Entry { key, value }| is_rule_key(&key.text()) && (!value.is_scalar() || value.raw == b"true");
        let size = root.set_member("size").and_then(Json::number);
        let size = size.or_else(|| root.entries().any(is_rule).then(|| grid.items().count()))?;
        grid.items().flat_map(Json::items).any(Json::is_object).then_some(Self { root, size, grid })
    }

    /// Whether it says more than its givens do. If not, it may as well be another program's.
    pub fn is_variant(&self) -> bool {
        let is_more = |Entry { key, value }| value.is_set() && !is_one_of(&key.text(), PLAIN_KEYS);
        let is_marked = |cell: Json<'_>| cell.member(&["region"]).or(cell.set_member("givenPencilMarks")).is_some();
        // Other programs give every cell a value, even if it is 0.
        let is_only_noted = |cell: Json<'_>| cell.member(CELL_NOTES).is_some() && cell.member(VALUE_KEYS).is_none();
        self.root.entries().any(is_more)
            || self.grid.items().flat_map(Json::items).any(|cell| is_marked(cell) || is_only_noted(cell))
            || Shape::for_regions(self.size) != Shape::of_size(self.size)
    }

    /// `line_of` gives the line of a part of the text.
    pub fn read(&self, line_of: &dyn Fn(&[u8]) -> u64) -> Result<Record, Fault<'a>> {
        let line = line_of(self.root.raw);
        let size = self.size;
        let usual = Shape::for_regions(size)
            .ok_or_else(|| self.root.fault(format!("a {size}x{size} grid is not from 4x4 to 25x25")))?;
        let cells = self.cells()?;
        let regions = regions(&cells, usual)?;
        let boxes = Shape::drawn_by(&regions.0);
        let mut rules: Rules<'a> = Vec::from_iter(boxes.is_none().then_some(regions));
        rules.extend(candidates(&cells, size)?);
        let members: Vec<Entry<'a>> = self.root.entries().take(MOST_RULES).collect();
        for (index, &member) in members.iter().enumerate() {
            // Of two keys of one name, the site reads the last.
            if member.value.is_set() && members[index + 1..].iter().all(|later| later.key.text() != member.key.text()) {
                self.add_rules(member, &mut rules)?;
            }
        }
        join_diagonals(&mut rules);

        let progress: Vec<u8> = cells.iter().map(|&cell| value(cell, size)).collect::<Result<_, _>>()?;
        let is_marked = |cell: &Json<'_>| cell.member(FIXED_KEYS).is_some_and(Json::is_true);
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
        let mut record = Record::new(line, Ok(puzzle));
        record.spans_lines = memchr::memchr2(b'\n', b'\r', self.root.raw).is_some();
        record.set_progress(&progress);
        record.extras().rule_lines = rules.iter().map(|&(_, at)| Some(line_of(at))).collect();
        record.add_doubt(doubt.map(Doubt::Always));
        Ok(record)
    }

    fn cells(&self) -> Result<Vec<Json<'a>>, Fault<'a>> {
        let (rows, size) = (self.grid.items(), self.size);
        if let Some(row) = rows.clone().find(|row| row.items().count() != size) {
            return Err(row.fault(cells::uneven_row(row.items().count(), size)));
        }
        if rows.clone().count() != size {
            return Err(self.grid.fault(cells::wrong_height(rows.count(), size)));
        }
        let checked = |cell: Json<'a>| match cell.is_object() || !cell.is_set() {
            true => Ok(cell),
            false => Err(cell.fault(format!("`{}` stands in place of a cell's object", cell.excerpt()))),
        };
        rows.flat_map(Json::items).map(checked).collect()
    }

    fn add_rules(&self, Entry { key, value: member }: Entry<'a>, rules: &mut Rules<'a>) -> Result<(), Fault<'a>> {
        let name = &*key.text();
        let unknown = |what: Json<'a>, name: String| {
            what.fault(format!("unknown f-puzzles {name}, which may be a rule; remove it to solve without it"))
        };
        match key_named(name) {
            Some(key) if key.fields == ClueForm::Flag && member.is_true() => {
                rules.push((whole_grid(key.rule), member.raw))
            }
            Some(key) if key.fields == ClueForm::Flag && member.raw == b"0" => {}
            Some(key) if key.fields == ClueForm::Flag => {
                return Err(member.fault(format!("`{}` is true or false", key.name)));
            }
            Some(key) => {
                for clue in member.list()? {
                    rules.extend(clues::rules(key, clue, self.size)?.into_iter().map(|rule| (rule, clue.raw)));
                    if rules.len() > MOST_RULES {
                        return Err(clue.fault(RuleError::TooMany));
                    }
                }
            }
            None if is_one_of(name, &[OTHER_RULES]) => {
                for item in member.list()?.take(MOST_RULES) {
                    let rule = String::from_utf8_lossy(&item.text()).parse::<Rule>();
                    rules.push((rule.map_err(|error| item.fault(error))?, item.raw));
                }
            }
            None if is_rule_key(name) => {
                for item in member.list()?.filter(|item| *item.text() != *b"foglight") {
                    let known = NEGATIVES.iter().find(|(name, _)| is_one_of(&item.text(), &[name]));
                    let (_, rule) =
                        known.ok_or_else(|| unknown(item, format!("`negative` of `{}`", item.excerpt())))?;
                    rules.push((whole_grid(rule), item.raw));
                }
            }
            None if name == b"cage" => {
                let is_digital_root = |value: &Json<'_>| matches!(*value.text(), [b'D', b'R', b'1'..=b'9']);
                if let Some(value) = member.items().filter_map(|cage| cage.set_member("value")).find(is_digital_root) {
                    return Err(unknown(value, format!("cage `{}` (a digital root)", value.excerpt())));
                }
            }
            None if [PLAIN_KEYS, SETTINGS, DRAWINGS].iter().any(|names| is_one_of(name, names)) => {}
            None => return Err(unknown(key, format!("key `{}`", key.excerpt().escape_debug()))),
        }
        Ok(())
    }

    fn doubt(&self, puzzle: &Grid) -> Option<&'static str> {
        let under = |name: &str| self.root.set_member(name).into_iter().flat_map(Json::items);
        if DRAWINGS.iter().flat_map(|name| under(name)).any(|drawing| !is_explained(drawing, puzzle)) {
            Some(DRAWN)
        } else if KEYS.iter().any(|key| under(key.name).any(|clue| clues::has_label(key, clue))) {
            Some(LABELLED)
        } else {
            let ruleset = String::from_utf8_lossy(&self.root.set_member("ruleset")?.text()).to_lowercase();
            ruleset.lines().any(|line| !says_nothing_new(line.trim(), puzzle)).then_some(IN_PROSE)
        }
    }
}

fn whole_grid(name: &str) -> Rule {
    Rule::new(name, &[], Place::Grid).expect("the table of keys names our own rules")
}

fn value(cell: Json<'_>, size: usize) -> Result<u8, Fault<'_>> {
    let Some(value) = cell.member(VALUE_KEYS).filter(|value| value.is_set()) else { return Ok(0) };
    let known = tokens::usual_value(tokens::code(&value.text())).filter(|&value| value <= size);
    known
        .map(|value| value as u8)
        .ok_or_else(|| value.fault(format!("`{}` is not a value from 1 to {size}", value.excerpt())))
}

/// A cell that names no region is in its usual box, and one whose region is `null` is in none.
fn regions<'a>(cells: &[Json<'a>], usual: Shape) -> Result<(Rule, &'a [u8]), Fault<'a>> {
    let character = |(index, cell): (usize, &Json<'a>)| {
        let number = match cell.member(&["region"]) {
            None => usual.houses_of(index)[2].index as u32,
            Some(region) if region.is_set() => region.count()?,
            Some(_) => return Ok('.'),
        };
        char::from_digit(number, 36).ok_or_else(|| cell.fault(format!("region {number} is past the limit of 35")))
    };
    let map: Vec<char> = cells.iter().enumerate().map(character).collect::<Result<_, _>>()?;
    let first = cells.iter().find_map(|cell| cell.member(&["region"])).unwrap_or(cells[0]);
    if map.iter().all(|&region| region == '.') {
        return Ok((whole_grid("no-boxes"), first.raw));
    }
    Ok((Rule::new("regions", &[], Place::Map(map)).map_err(|error| first.fault(error))?, first.raw))
}

fn candidates<'a>(cells: &[Json<'a>], size: usize) -> Result<Rules<'a>, Fault<'a>> {
    let rule = |(index, marks): (usize, Json<'a>)| {
        let digits: Vec<u32> = marks.list()?.map(Json::count).collect::<Result<_, _>>()?;
        let rule = Rule::new("candidates", &digits, Place::Cells(vec![(index / size + 1, index % size + 1)]));
        Ok((rule.map_err(|error| marks.fault(error))?, marks.raw))
    };
    cells
        .iter()
        .enumerate()
        .filter_map(|(index, cell)| Some((index, cell.set_member("givenPencilMarks")?)))
        .map(rule)
        .collect()
}

/// Whether a drawing only shows a rule, or holds a fact such as `solution: 123`.
fn is_explained(drawing: Json<'_>, puzzle: &Grid) -> bool {
    let is_rule = |cells: Json<'_>| {
        let cells: Vec<RowAndColumn> = cells.cells().unwrap_or_default();
        puzzle.rules().iter().any(|rule| matches!(rule.place(), Place::Cells(own) if *own == cells))
    };
    drawing.member(SCRIPT_TAGS).is_some()
        || drawing.set_member("value").is_some_and(|value| value.text().windows(2).any(|part| part == b": "))
        || drawing.set_member("lines").is_some_and(|lines| lines.items().all(is_rule))
}

/// A line of `ruleset`, in lower case: the customary opening, or our own words for one of the puzzle's rules.
fn says_nothing_new(line: &str, puzzle: &Grid) -> bool {
    let line = line.trim_end_matches('.');
    let demand = line.split_once(": ").map_or("", |(_, demand)| demand);
    let states = |rule: &Rule| {
        [rule.demand(), &rule.demand_at(puzzle.shape())].iter().any(|own| own.eq_ignore_ascii_case(demand))
            || rule.name() == "diagonal" && line.starts_with("diagonal-")
            || rule.name() == "regions" && line.starts_with("no-boxes")
    };
    titles::is_classic_prose(line) || puzzle.rules().iter().any(states)
}
