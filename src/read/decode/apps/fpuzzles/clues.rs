//! One clue of f-puzzles as our rules. A clue that its setter left unfinished asks nothing.

use crate::grid::fpuzzles::{ClueForm, DIRECTIONS, RuleKey, XV, diagonal_from};
use crate::grid::{Place, Rule};
use crate::read::decode::apps::values::{JsonValues, RowAndColumn};
use crate::read::error::Fault;
use crate::read::names::is_one_of;
use crate::read::syntax::json::Json;

/// Each rule as its numbers and its place.
type Parts = Vec<(Vec<u32>, Place)>;

/// `clue` is an item of the list under `key`.
pub fn rules<'a>(key: &RuleKey, clue: Json<'a>, size: usize) -> Result<Vec<Rule>, Fault<'a>> {
    let rule =
        |(numbers, place): (Vec<u32>, Place)| Rule::new(key.rule, &numbers, place).map_err(|error| clue.fault(error));
    let rules = parts(key, clue, size).and_then(|parts| parts.into_iter().map(rule).collect());
    rules.map_err(|(at, cause)| (at, format!("in `{}`: {cause}", key.name)))
}

/// A cage's value may be any text, such as `>10`, which only a person can follow.
pub fn has_label(key: &RuleKey, clue: Json<'_>) -> bool {
    let is_text = |value: Json<'_>| value.is_scalar() && !value.text().iter().all(u8::is_ascii_digit);
    key.rule == "cage" && clue.set_member("value").is_some_and(|value| value.count().is_err() && is_text(value))
}

fn parts<'a>(key: &RuleKey, clue: Json<'a>, size: usize) -> Result<Parts, Fault<'a>> {
    let cells = || clue.needed("cells")?.cells();
    let value = || {
        let value = clue.set_member("value").filter(|_| !has_label(key, clue)).map(Json::count).transpose()?;
        Ok(Vec::from_iter(value.filter(|&value| value > 0 || !key.takes_zero_as_none())))
    };
    let unless_empty = |numbers: Vec<u32>, cells: Vec<RowAndColumn>| {
        Vec::from_iter((!cells.is_empty()).then_some((numbers, Place::Cells(cells))))
    };
    Ok(match key.fields {
        ClueForm::Flag => vec![(Vec::new(), Place::Grid)],
        ClueForm::Cell => unless_empty(Vec::new(), vec![clue.needed("cell")?.cell()?]),
        ClueForm::Cells => unless_empty(Vec::new(), cells()?),
        ClueForm::CellsAndValue => unless_empty(value()?, cells()?),
        ClueForm::Lines | ClueForm::LinesAndValue => {
            let numbers = if key.fields == ClueForm::Lines { Vec::new() } else { value()? };
            let shortest = if key.rule == "between" { 3 } else { 2 };
            let lines = lines(clue)?.into_iter().filter(|line| line.len() >= shortest);
            lines.map(|line| (numbers.clone(), Place::Cells(line))).collect::<Vec<_>>()
        }
        ClueForm::Outside | ClueForm::Diagonal if value()?.is_empty() => Vec::new(),
        ClueForm::Outside => vec![(value()?, line_seen_from(clue.needed("cell")?, size)?)],
        ClueForm::Diagonal => vec![(value()?, Place::Cells(diagonal(clue, size)?))],
        ClueForm::Xv => match clue.set_member("value") {
            None => Vec::new(),
            Some(mark) => unless_empty(vec![named(&XV, mark, "X or V")?], cells()?),
        },
        ClueForm::Arrow => {
            let pill = cells()?;
            let numbers = Vec::from_iter((pill.len() != 1).then_some(pill.len() as u32));
            let lines = clue.set_member("lines").map_or(Ok(Vec::new()), |_| lines(clue))?;
            let arrow = |line: &Vec<RowAndColumn>| (numbers.clone(), Place::Cells([&pill, &line[1..]].concat()));
            lines.iter().filter(|line| line.len() > 1).map(arrow).collect::<Vec<_>>()
        }
        ClueForm::Quadruple => match clue.set_member("values") {
            None => Vec::new(),
            Some(values) => unless_empty(values.list()?.map(Json::count).collect::<Result<_, _>>()?, cells()?),
        },
        ClueForm::Clone => {
            let (cells, copies) = (cells()?, clue.needed("cloneCells")?.cells()?);
            if cells.len() != copies.len() {
                return Err(clue.fault(format!("{} cells have {} copies", cells.len(), copies.len())));
            }
            unless_empty(Vec::new(), [cells, copies].concat())
        }
    })
}

fn lines<'a>(clue: Json<'a>) -> Result<Vec<Vec<RowAndColumn>>, Fault<'a>> {
    clue.needed("lines")?.list()?.map(Json::cells).collect()
}

fn named<'a, T: Copy>(table: &[(&str, T)], word: Json<'a>, wanted: &str) -> Result<T, Fault<'a>> {
    let found = table.iter().find(|(name, _)| is_one_of(word.text().trim_ascii(), &[name]));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| word.fault(format!("`{}` is not {wanted}", word.excerpt())))
}

fn line_seen_from<'a>(outside: Json<'a>, size: usize) -> Result<Place, Fault<'a>> {
    let line = Place::seen_from(outside.cell()?, size);
    line.ok_or_else(|| outside.fault(format!("{} is not just outside a {size}x{size} grid", outside.excerpt())))
}

fn diagonal<'a>(clue: Json<'a>, size: usize) -> Result<Vec<RowAndColumn>, Fault<'a>> {
    let outside = clue.needed("cell")?;
    line_seen_from(outside, size)?;
    let step = named(&DIRECTIONS, clue.needed("direction")?, "one of UL, UR, DL and DR")?;
    let cells = diagonal_from(outside.cell()?, step, size);
    if cells.is_empty() {
        Err(outside.fault(format!("from {} it points away from the grid", outside.excerpt())))
    } else {
        Ok(cells)
    }
}
