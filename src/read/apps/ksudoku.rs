//! KSudoku's saved games. Cells are numbered down the columns, and values are `_` for a blank and `b` for 1.

use crate::grid::rules::error::MOST_RULES;
use crate::grid::{Grid, Place, Rule, RuleError, Shape};
use crate::read::context::{Context, End, Taken};
use crate::read::error::Fault;
use crate::read::limits;
use crate::read::line;
use crate::read::names::is_one_of;
use crate::read::record::Record;
use crate::read::state::{Form, Mode};
use crate::read::tags::{Event, Tag, events};

/// The others are not one square grid, or have other arithmetic.
const KINDS: &[&str] = &["Plain", "XSudoku", "Jigsaw", "Aztec", "KillerSudoku"];

/// A cage's `operator`, for a single cell and for a sum.
const ADDING: &[&str] = &["0", "4"];

struct Element {
    tag: Tag,
    text: Vec<u8>,
    offset: usize,
}

/// The cells of a clique, in our reading order, and where it stands.
type Clique = (Vec<usize>, usize);

/// Reads the document whose root tag ends at `start`.
pub fn read(cx: &mut Context<'_>, start: usize) -> Taken {
    let rest = &cx.text[start..cx.text.len().min(start + limits::DOCUMENT)];
    let end = memchr::memmem::find(rest, b"</ksudoku>").map(|length| length + b"</ksudoku>".len());
    if end.is_none() && rest.len() < limits::DOCUMENT {
        cx.wait_unless(End::Ended)?;
    }
    let (mut elements, mut is_open): (Vec<Element>, bool) = (Vec::new(), false);
    let mut played = [0; Shape::MAX_SIZE * Shape::MAX_SIZE];
    for (event, span) in events(&rest[..end.unwrap_or(rest.len())]) {
        match (event, elements.last_mut()) {
            (Event::Text(text), Some(last)) if is_open => last.text.extend(text),
            (Event::Start(tag), _) if is_one_of(&tag.name, &["graph", "sudokugroups", "clique", "cage", "values"]) => {
                elements.push(Element { tag, text: Vec::new(), offset: start + span.start });
                is_open = true;
            }
            (Event::Start(tag), _) if tag.name == b"simple-event" => {
                play(&tag, &mut played);
                is_open = false;
            }
            _ => is_open = false,
        }
        if elements.len() > MOST_RULES {
            break;
        }
    }
    let mut record =
        record(cx, &elements, start).unwrap_or_else(|(offset, cause)| Record::unreadable(cx.error(offset, cause)));
    if let Some(size) = record.puzzle().map(|puzzle| puzzle.shape().size()) {
        record.set_progress(&(0..size * size).map(|cell| played[transposed(cell, size)]).collect::<Vec<_>>());
    }
    cx.emit(record, Form::Other);
    cx.state.mode = Mode::Lines;
    Ok(Some(start + end.unwrap_or(rest.len())))
}

/// A move of the game's history gives a cell a value, or else markers, which empty it.
fn play(event: &Tag, played: &mut [u8]) {
    let number = |name: &str| line::number(event.attribute(name)?);
    if let Some(cell) = number("index").and_then(|index| played.get_mut(index)) {
        *cell = number("value").and_then(|value| value.try_into().ok()).unwrap_or(0);
    }
}

fn record(cx: &Context<'_>, elements: &[Element], start: usize) -> Result<Record, Fault> {
    if elements.len() > MOST_RULES {
        return Err((start, RuleError::TooMany.to_string()));
    }
    let named = |name: &'static str| elements.iter().filter(move |element| element.tag.name == name.as_bytes());
    let graph = named("graph").next().ok_or((start, "this KSudoku game has no `graph`".to_owned()))?;
    let (text, offset) =
        named("values").next().map_or((&[][..], start), |values| (values.text.trim_ascii(), values.offset));
    let kind = graph.tag.attribute("specific-type").unwrap_or(b"unknown");
    let size = graph.number("order").unwrap_or(text.len().isqrt());
    let is_square = [("sizex", size), ("sizey", size), ("sizez", 1)]
        .iter()
        .all(|&(side, needed)| graph.number(side).is_none_or(|length| length == needed));
    if !is_one_of(kind, KINDS) || !is_square || graph.tag.attribute("type") == Some(b"roxdoku") {
        let name = if is_one_of(kind, KINDS) { graph.tag.attribute("name").unwrap_or(b"Roxdoku") } else { kind };
        let name: String = String::from_utf8_lossy(name).chars().take(40).collect();
        return Err((
            graph.offset,
            format!("this KSudoku game is of type {name}; only Sudoku on one square grid is read"),
        ));
    }
    let usual =
        Shape::for_regions(size).ok_or((offset, format!("{} cells fit no grid from 4x4 to 25x25", text.len())))?;
    let values = values(text, size).map_err(|cause| (offset, cause))?;

    let cliques: Vec<Clique> =
        named("clique").map(|clique| Ok((clique.cells(size)?, clique.offset))).collect::<Result<_, _>>()?;
    let is_built_in =
        cliques.is_empty() && !is_one_of(kind, &["Jigsaw", "Aztec"]) && named("sudokugroups").next().is_none();
    let has_lines = is_built_in || named("sudokugroups").next().is_some();
    let has_boxes = is_built_in || named("sudokugroups").any(|groups| groups.number("withblocks") != Some(0));
    let mut rules = houses(cliques, usual, [has_lines, has_boxes], graph.offset)?;
    if is_one_of(kind, &["XSudoku"]) && is_built_in {
        rules.push(graph.rule("diagonal", &[], Place::Grid)?);
    }
    for cage in named("cage") {
        let sum = cage.number("value").filter(|_| is_one_of(cage.tag.attribute("operator").unwrap_or(b"0"), ADDING));
        let sum = sum.and_then(|sum| sum.try_into().ok()).ok_or((cage.offset, "this cage has no sum".to_owned()))?;
        rules.push(cage.rule("cage", &[sum], place(&cage.cells(size)?, usual))?);
    }
    let boxes = rules.iter().find_map(|(rule, _)| Shape::drawn_by(rule));
    rules.retain(|(rule, _)| Shape::drawn_by(rule).is_none());
    let mut record = cx.record(offset, Ok(Grid::from_checked(boxes.unwrap_or(usual), &values)));
    record.add_rules(rules.into_iter().map(|(rule, offset)| (rule, Some(cx.place_of(offset).line))));
    Ok(record)
}

/// The rules that the cliques make beyond rows and columns. The first that do not overlap are the regions.
fn houses(
    mut cliques: Vec<Clique>,
    shape: Shape,
    [has_lines, has_boxes]: [bool; 2],
    graph: usize,
) -> Result<Vec<(Rule, usize)>, Fault> {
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
        [Some(offset), Some(_)] => Some(("diagonal", Place::Grid, offset)),
        [Some(offset), None] => Some(("diagonal-down", Place::Grid, offset)),
        [None, up] => up.map(|offset| ("diagonal-up", Place::Grid, offset)),
    };
    let (mut map, first) = (vec!['.'; size * size], cliques.first().map_or(graph, |&(_, offset)| offset));
    let (mut names, mut others) = ('a'..='z', Vec::new());
    for (cells, offset) in cliques {
        if has_boxes || cells.len() != size || cells.iter().any(|&cell| map[cell] != '.') {
            others.push(("house", place(&cells, shape), offset));
        } else if let Some(name) = names.next() {
            cells.iter().for_each(|&cell| map[cell] = name);
        }
    }
    if has_boxes && shape.box_height() == 1 || !has_boxes && map.contains(&'.') {
        return Err((first, format!("the cliques do not part the grid into {size} regions of {size} cells")));
    }
    let rule = |(name, place, offset): (&str, Place, usize)| {
        Rule::new(name, &[], place).map(|rule| (rule, offset)).map_err(|error| (offset, error.to_string()))
    };
    diagonals
        .into_iter()
        .chain((!has_boxes).then_some(("regions", Place::Map(map), first)))
        .chain(others)
        .map(rule)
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

impl Element {
    fn number(&self, attribute: &str) -> Option<usize> {
        line::number(self.tag.attribute(attribute)?)
    }

    fn rule(&self, name: &str, numbers: &[u32], place: Place) -> Result<(Rule, usize), Fault> {
        Rule::new(name, numbers, place)
            .map(|rule| (rule, self.offset))
            .map_err(|error| (self.offset, error.to_string()))
    }

    fn cells(&self, size: usize) -> Result<Vec<usize>, Fault> {
        let cell = |word: std::ops::Range<usize>| line::number(&self.text[word]).filter(|&cell| cell < size * size);
        let cells = line::words(&self.text, |space| space.is_ascii_whitespace())
            .map(|word| Some(transposed(cell(word)?, size)));
        let cells = cells
            .collect::<Option<Vec<usize>>>()
            .filter(|cells| self.number("size").is_none_or(|count| count == cells.len()));
        let mut cells = cells
            .ok_or_else(|| (self.offset, format!("this must list `size` cells, each from 0 to {}", size * size - 1)))?;
        cells.sort_unstable();
        Ok(cells)
    }
}
