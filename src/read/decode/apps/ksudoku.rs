//! KSudoku's saved games. Cells are numbered down the columns, and values are `_` for a blank and `b` for 1.

use crate::grid::rules::error::MOST_RULES;
use crate::grid::{Grid, Place, Rule, RuleError, Shape};
use crate::read::decode::context::Context;
use crate::read::error::Fault;
use crate::read::names::is_one_of;
use crate::read::record::Record;
use crate::read::syntax::xml::Element;

/// The others are not one square grid, or have other arithmetic.
const KINDS: &[&str] = &["Plain", "XSudoku", "Jigsaw", "Aztec", "KillerSudoku"];

/// A cage's `operator`, for a single cell and for a sum.
const ADDING: &[&str] = &["0", "4"];

/// The cells of a clique, in our reading order, and where it stands.
type Clique<'a> = (Vec<usize>, &'a [u8]);

pub fn read(cx: &Context<'_>, root: &Element<'_>) -> Record {
    let elements = root.descendants();
    let mut record = record(cx, &elements, root.at).unwrap_or_else(|(at, cause)| cx.refusal(at, cause));
    if let Some(size) = record.puzzle().map(|puzzle| puzzle.shape().size()) {
        // A move of the game's history gives a cell a value, or else markers, which empty it.
        let mut played = vec![0; size * size];
        for event in elements.iter().filter(|element| element.name == "simple-event") {
            if let Some(cell) = number(event, "index").filter(|&cell| cell < size * size) {
                played[transposed(cell, size)] =
                    number(event, "value").and_then(|value| value.try_into().ok()).unwrap_or(0);
            }
        }
        record.set_progress(&played);
    }
    record
}

fn record<'a>(cx: &Context<'_>, elements: &[&Element<'a>], start: &'a [u8]) -> Result<Record, Fault<'a>> {
    let named = |name: &'static str| elements.iter().copied().filter(move |element| element.name == name);
    if named("clique").chain(named("cage")).count() > MOST_RULES {
        return Err((start, RuleError::TooMany.to_string()));
    }
    let graph = named("graph").next().ok_or((start, "this KSudoku game has no `graph`".to_owned()))?;
    let (text, at) =
        named("values").next().map_or((&[][..], start), |values| (values.text.trim().as_bytes(), values.at));
    let kind = graph.attribute("specific-type").unwrap_or("unknown").as_bytes();
    let size = number(graph, "order").unwrap_or(text.len().isqrt());
    let is_square = [("sizex", size), ("sizey", size), ("sizez", 1)]
        .iter()
        .all(|&(side, needed)| number(graph, side).is_none_or(|length| length == needed));
    if !is_one_of(kind, KINDS) || !is_square || graph.attribute("type") == Some("roxdoku") {
        let name = if is_one_of(kind, KINDS) { graph.attribute("name").unwrap_or("Roxdoku").as_bytes() } else { kind };
        let name: String = String::from_utf8_lossy(name).chars().take(40).collect();
        return Err((graph.at, format!("this KSudoku game is of type {name}; only Sudoku on one square grid is read")));
    }
    let usual = Shape::for_regions(size).ok_or((at, format!("{} cells fit no grid from 4x4 to 25x25", text.len())))?;
    let values = values(text, size).map_err(|cause| (at, cause))?;

    let cliques: Vec<Clique<'a>> =
        named("clique").map(|clique| Ok((cells(clique, size)?, clique.at))).collect::<Result<_, _>>()?;
    let is_built_in =
        cliques.is_empty() && !is_one_of(kind, &["Jigsaw", "Aztec"]) && named("sudokugroups").next().is_none();
    let has_lines = is_built_in || named("sudokugroups").next().is_some();
    let has_boxes = is_built_in || named("sudokugroups").any(|groups| number(groups, "withblocks") != Some(0));
    let mut rules = houses(cliques, usual, [has_lines, has_boxes], graph.at)?;
    if is_one_of(kind, &["XSudoku"]) && is_built_in {
        rules.push(rule("diagonal", &[], Place::Grid, graph.at)?);
    }
    for cage in named("cage") {
        let sum =
            number(cage, "value").filter(|_| is_one_of(cage.attribute("operator").unwrap_or("0").as_bytes(), ADDING));
        let sum = sum.and_then(|sum| sum.try_into().ok()).ok_or((cage.at, "this cage has no sum".to_owned()))?;
        rules.push(rule("cage", &[sum], place(&cells(cage, size)?, usual), cage.at)?);
    }
    let boxes = rules.iter().find_map(|(rule, _)| Shape::drawn_by(rule));
    rules.retain(|(rule, _)| Shape::drawn_by(rule).is_none());
    let mut record = cx.record(at, Ok(Grid::from_checked(boxes.unwrap_or(usual), &values)));
    record.add_rules(rules.into_iter().map(|(rule, at)| (rule, Some(cx.line_of(at)))));
    Ok(record)
}

/// The rules that the cliques make beyond rows and columns. The first that do not overlap are the regions.
fn houses<'a>(
    mut cliques: Vec<Clique<'a>>,
    shape: Shape,
    [has_lines, has_boxes]: [bool; 2],
    graph: &'a [u8],
) -> Result<Vec<(Rule, &'a [u8])>, Fault<'a>> {
    let size = shape.size();
    let mut take = |first: usize, step: usize| {
        let line: Vec<usize> = (0..size).map(|place| first + place * step).collect::<Vec<_>>();
        cliques.iter().position(|(cells, _)| *cells == line).map(|index| cliques.remove(index).1)
    };
    let lines = (0..size).flat_map(|line| [take(line * size, 1), take(line, size)]).flatten().count();
    if !has_lines && lines < 2 * size {
        return Err((graph, "not every row and column of this KSudoku game is a group, so it is no Sudoku".to_owned()));
    }
    let diagonals = match [take(0, size + 1), take(size - 1, size - 1)] {
        [Some(at), Some(_)] => Some(("diagonal", Place::Grid, at)),
        [Some(at), None] => Some(("diagonal-down", Place::Grid, at)),
        [None, up] => up.map(|at| ("diagonal-up", Place::Grid, at)),
    };
    let (mut map, first) = (vec!['.'; size * size], cliques.first().map_or(graph, |&(_, at)| at));
    let (mut names, mut others) = ('a'..='z', Vec::new());
    for (cells, at) in cliques {
        if has_boxes || cells.len() != size || cells.iter().any(|&cell| map[cell] != '.') {
            others.push(("house", place(&cells, shape), at));
        } else if let Some(name) = names.next() {
            cells.iter().for_each(|&cell| map[cell] = name);
        }
    }
    if has_boxes && shape.box_height() == 1 || !has_boxes && map.contains(&'.') {
        return Err((first, format!("the cliques do not part the grid into {size} regions of {size} cells")));
    }
    diagonals
        .into_iter()
        .chain((!has_boxes).then_some(("regions", Place::Map(map), first)))
        .chain(others)
        .map(|(name, place, at)| rule(name, &[], place, at))
        .collect()
}

fn place(cells: &[usize], shape: Shape) -> Place {
    Place::Cells(cells.iter().map(|&cell| shape.position(cell)).collect::<Vec<_>>())
}

/// Our number for a cell from KSudoku's, or the other way round.
fn transposed(cell: usize, size: usize) -> usize {
    cell % size * size + cell / size
}

fn values(text: &[u8], size: usize) -> Result<Vec<u8>, String> {
    if text.len() != size * size {
        return Err(format!("{} cells, {} needed", text.len(), size * size));
    }
    let value = |cell: usize| match text[transposed(cell, size)] {
        b'_' => Ok(0),
        letter @ b'b'..=b'z' if usize::from(letter - b'a') <= size => Ok(letter - b'a'),
        other => Err(format!("'{}' is not a KSudoku value of a {size}x{size} grid", char::from(other))),
    };
    (0..text.len()).map(value).collect()
}

fn number(element: &Element<'_>, attribute: &str) -> Option<usize> {
    element.attribute(attribute)?.parse().ok()
}

fn rule<'a>(name: &str, numbers: &[u32], place: Place, at: &'a [u8]) -> Result<(Rule, &'a [u8]), Fault<'a>> {
    Rule::new(name, numbers, place).map(|rule| (rule, at)).map_err(|error| (at, error.to_string()))
}

fn cells<'a>(element: &Element<'a>, size: usize) -> Result<Vec<usize>, Fault<'a>> {
    let cell = |word: &str| word.parse().ok().filter(|&cell| cell < size * size).map(|cell| transposed(cell, size));
    let cells: Option<Vec<usize>> = element.text.split_whitespace().map(cell).collect();
    let mut cells = (cells.filter(|cells| number(element, "size").is_none_or(|count| count == cells.len())))
        .ok_or_else(|| (element.at, format!("this must list `size` cells, each from 0 to {}", size * size - 1)))?;
    cells.sort_unstable();
    Ok(cells)
}
