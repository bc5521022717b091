//! A grid in brackets: as rows, as one list of cells, or as givens with their places.

use super::brackets::{Kind, Node};
use crate::grid::{Grid, Shape};
use crate::read::candidate::Candidate;
use crate::read::cells::{self, EMPTY, TEXT};
use crate::read::context::Context;
use crate::read::error::Fault;
use crate::read::hints::Hints;
use crate::read::line::{self, Line};
use crate::read::names::{FIXED_KEYS, VALUE_KEYS, is_one_of};
use crate::read::record::Record;
use crate::read::stretch;
use crate::read::table::triples::{self, Triple};

const EDITABLE_KEYS: &[&str] = &["editable", "isEditable", "mutable"];
const ROW_KEYS: &[&str] = &["row", "r", "y"];
const COLUMN_KEYS: &[&str] = &["col", "column", "c", "x"];

/// With this many rows of this many cells, a list was surely meant as a grid.
const NEAR_MISS: usize = 5;

pub struct Lists<'a, 'b> {
    pub cx: &'a Context<'b>,
    pub hints: &'a Hints,
}

/// Whether an object with this key is a cell.
pub fn is_key_of_cell(name: &[u8]) -> bool {
    is_one_of(name, &["value", "position", "fixed"])
}

impl Lists<'_, '_> {
    fn member<'n>(&self, node: &'n Node, keys: &[&str]) -> Option<&'n Node> {
        node.items.iter().find(|item| node.kind == Kind::Object && is_one_of(item.name(self.cx.text), keys))
    }

    fn number(&self, node: &Node) -> Option<usize> {
        line::number(&self.cx.text[node.span.clone()]).filter(|_| node.is_scalar())
    }

    /// The code of a scalar, of `[]` or `Some(5)`, or of an object with a value.
    fn code(&self, node: &Node) -> u8 {
        match (node.kind, &node.items[..]) {
            (Kind::Word | Kind::String, _) => match node.text(self.cx.text) {
                // NumPy's `16.` and R's `4L`.
                text if node.kind == Kind::Word && matches!(*text, [.., b'0'..=b'9', b'.' | b'L']) => {
                    cells::code(&text[..text.len() - 1])
                }
                text if text.is_ascii() => cells::code(&text),
                text => cells::code(&Line::new(&text, 0, 0).text),
            },
            (_, []) => EMPTY,
            (Kind::List, [only]) if only.is_scalar() => self.code(only),
            (Kind::List, _) => TEXT,
            (Kind::Object, items) => match self.member(node, VALUE_KEYS) {
                Some(value) if value.is_scalar() => match self.code(value) {
                    code if cells::usual_value(code) == Some(0) => {
                        self.given_digit(node).map_or(code, |given| self.code(given))
                    }
                    code => code,
                },
                None if items.iter().all(|item| item.span.len() < cells::FEWEST_CELLS)
                    && self.member(node, &["region", "given", "fixed", "c"]).is_some() =>
                {
                    EMPTY
                }
                _ => TEXT,
            },
        }
    }

    /// Under these keys some programs have a given's digit, where others have a flag.
    fn given_digit<'n>(&self, node: &'n Node) -> Option<&'n Node> {
        self.member(node, &["initial", "given", "clue"]).filter(|digit| self.number(digit) > Some(0))
    }

    /// Whether a cell's object says that it is a given, or that it is not.
    fn is_fixed(&self, node: &Node) -> Option<bool> {
        let is_set = |flag: &Node| is_one_of(&self.cx.text[flag.span.clone()], &["true", "1"]);
        let is_given = self.member(node, FIXED_KEYS).map(|flag| is_set(flag) || self.given_digit(node).is_some());
        is_given.or_else(|| self.member(node, EDITABLE_KEYS).map(|flag| !is_set(flag)))
    }

    pub fn grid(&self, node: &Node, size: Option<usize>) -> Option<Candidate> {
        let items = &node.items[..];
        if items.len() < 3 {
            return None;
        }
        let mut candidate = self.placed(node, size).or_else(|| {
            if node.kind == Kind::List {
                self.of_rows(node)
                    .or_else(|| self.of_triples(node, size))
                    .or_else(|| self.of_cells(node))
                    .or_else(|| self.of_strings(node))
            } else {
                None
            }
        })?;
        candidate.record.spans_lines = memchr::memchr2(b'\n', b'\r', &self.cx.text[node.span.clone()]).is_some();
        Some(candidate)
    }

    fn candidate(&self, node: &Node, read: Result<Grid, Fault>, is_doubtful: bool) -> Candidate {
        Candidate {
            record: self.cx.record(node.span.start, read.map_err(|(offset, cause)| self.cx.error(offset, cause))),
            is_doubtful,
        }
    }

    /// `cells` are a grid's worth, in reading order.
    fn read(&self, node: &Node, cells: &[&Node], codes: &[u8], is_doubtful: bool) -> Candidate {
        let size = codes.len().isqrt();
        let has_flags = cells.iter().any(|cell| cell.kind == Kind::Object && self.is_fixed(cell) == Some(true));
        let read = cells::read(codes, None, self.hints).map_err(|flaw| {
            let cell = cells[flaw.cell()];
            (cell.span.start, flaw.cause(&self.cx.text[cell.span.clone()], flaw.cell() % size))
        });
        match read {
            Ok(grid) if has_flags => self.with_entries(node, &grid, |cell| self.is_fixed(cells[cell]) == Some(true)),
            read => self.candidate(node, read, is_doubtful),
        }
    }

    fn with_entries(&self, node: &Node, progress: &Grid, is_given: impl Fn(usize) -> bool) -> Candidate {
        let mut givens = progress.clone();
        progress.givens().filter(|&cell| !is_given(cell)).for_each(|cell| givens.set(cell, 0));
        let mut candidate = self.candidate(node, Ok(givens), false);
        candidate.record.set_progress(progress.values());
        candidate
    }

    fn of_rows(&self, node: &Node) -> Option<Candidate> {
        let (rows, count) = (&node.items, node.items.len());
        let is_row = |row: &&Node| {
            row.kind == Kind::List && (3..=128).contains(&row.items.len()) && row.items[0].items.len() < 9
        };
        let lengths = || rows.iter().filter(is_row).map(|row| row.items.len());
        if lengths().take(128).count() * 3 < count.min(128) * 2 || count > 128 {
            return None;
        }
        let cells: Vec<&Node> = rows.iter().flat_map(|row| &row.items).collect::<Vec<_>>();
        let codes: Vec<u8> = cells.iter().map(|cell| self.code(cell)).collect::<Vec<_>>();
        let width = lengths()
            .take(5)
            .max_by_key(|&width| (lengths().filter(|&other| other == width).count(), width == count))?;
        let highest =
            || codes.iter().filter(|&&code| code != TEXT).map(|&code| cells::least_size(code)).max().unwrap_or(0);
        let are_puzzles =
            cells::size_of(width).is_some_and(|size| (1..=size).contains(&highest()) || width > 64 && width != count);
        if codes.iter().filter(|&&code| code == TEXT).count() * 4 > codes.len()
            || are_puzzles
            || (width > Shape::MAX_SIZE && width != count)
            || width < 4
        {
            return None;
        }
        let size = if count == 9 || self.hints.shape_of(width).is_none() { 9 } else { width };
        let fault = match rows.iter().find(|row| row.items.len() != size) {
            _ if width > Shape::MAX_SIZE => (node.span.start, stretch::too_large(width)),
            _ if count == width && self.hints.lacks_regions(width) => (node.span.start, cells::no_boxes(width)),
            Some(row) if row.kind == Kind::List => (row.span.end - 1, cells::uneven_row(row.items.len(), size)),
            Some(other) => (other.span.start, "this is not a row of the grid".to_owned()),
            None if count != size => {
                (node.span.start, format!("the grid starting here has {count} rows, {size} needed"))
            }
            None => {
                return Some(self.read(node, &cells, &codes, false)).map(|mut found| {
                    found.is_doubtful = found.record.is_unreadable() && size < NEAR_MISS;
                    found
                });
            }
        };
        Some(self.candidate(node, Err(fault), count < NEAR_MISS || width < NEAR_MISS))
    }

    /// A matrix with a row, a column and a value in each of its rows.
    fn of_triples(&self, node: &Node, size: Option<usize>) -> Option<Candidate> {
        let triple = |items: &[Node]| {
            let [row, column, value] = <&[Node; 3]>::try_from(items).ok()?.each_ref().map(|item| self.number(item));
            Some(Triple { row: row?, column: column?, value: value?, offset: items[0].span.start })
        };
        let triples: Vec<Triple> =
            node.items.chunk_by(|_, next| !next.starts_row).map(triple).collect::<Option<_>>()?;
        (triples.len() >= triples::FEWEST)
            .then(|| self.candidate(node, triples::read(&triples, size, self.hints), true))
    }

    fn of_cells(&self, node: &Node) -> Option<Candidate> {
        let count = node.items.len();
        if !(cells::FEWEST_CELLS..=1024).contains(&count) {
            return None;
        }
        let mut cells: Vec<&Node> = node.items.iter().collect::<Vec<_>>();
        let size = self.hints.size_of(count);
        if let Some(size) = size.filter(|_| self.is_by_columns(node)) {
            cells = (0..count).map(|cell| &node.items[cell % size * size + cell / size]).collect::<Vec<_>>();
        }
        let codes: Vec<u8> = cells.iter().map(|cell| self.code(cell)).collect::<Vec<_>>();
        let misfits =
            codes.iter().filter(|&&code| code == TEXT || cells::least_size(code) > count.isqrt().max(9)).count();
        if misfits * 5 > count || (size.is_none() && count <= 40) {
            return None;
        }
        let needed = size.or(self.hints.expected_size()).unwrap_or(9);
        let rows = || node.items.chunk_by(|_, next| !next.starts_row);
        let is_in_rows = rows().filter(|row| row.len() == needed).count() * 2 > needed && rows().count() == needed;
        let fault = match rows().find(|row| row.len() != needed).filter(|_| is_in_rows) {
            Some(row) => (row[0].span.start, cells::uneven_row(row.len(), needed)),
            None if size.is_none() => (node.span.start, format!("{count} cells, {} needed", needed * needed)),
            None => {
                let mut found = self.read(node, &cells, &codes, count < stretch::SURELY_MEANT);
                let is_other =
                    |grid: &Grid| needed == 9 || self.hints.expects(needed) || cells::is_unlike_classic(grid);
                found.is_doubtful |= found.record.is_unreadable();
                if found.record.puzzle().is_none_or(is_other) {
                    return Some(found)
                        .filter(|found| count > 40 || found.record.puzzle().is_some() || self.hints.expects(needed));
                }
                (node.span.start, format!("{count} cells, 81 needed{}", cells::advice(count)))
            }
        };
        Some(self.candidate(node, Err(fault), !is_in_rows))
    }

    /// R fills a matrix column by column, unless it is told otherwise.
    fn is_by_columns(&self, node: &Node) -> bool {
        let squeezed =
            |text: &[u8]| text.iter().copied().filter(|character| !character.is_ascii_whitespace()).collect::<Vec<_>>();
        let before =
            squeezed(&self.cx.text[node.span.start.saturating_sub(64).max(self.cx.place.offset)..node.span.start]);
        let rest = &self.cx.text[node.span.end..self.cx.text.len().min(node.span.end + 256)];
        let lines = rest.split(|end| b"\r\n".contains(end)).filter_map(|line| line.split(|&sign| sign == b'#').next());
        let (mut arguments, mut depth) = (Vec::new(), 0);
        for character in lines.flat_map(squeezed) {
            depth += i32::from(character == b'(') - i32::from(character == b')');
            match depth {
                ..0 => break,
                0 => arguments.push(character),
                _ => {}
            }
        }
        let is_by_rows = arguments
            .split(|&comma| comma == b',')
            .any(|argument| matches!(argument.strip_prefix(b"byrow=").unwrap_or(argument), b"T" | b"TRUE"));
        (before.ends_with(b"matrix(c") || before.ends_with(b"matrix(data=c") || before.ends_with(b"structure(c"))
            && !before.windows(9).any(|part| part == b"t(matrix(")
            && !is_by_rows
    }

    /// A string for each row.
    fn of_strings(&self, node: &Node) -> Option<Candidate> {
        let is_row = |item: &Node| item.is_scalar() && (4..81).contains(&item.span.len());
        let has_cells = |item: &&Node| {
            self.cx.text[item.span.clone()]
                .iter()
                .any(|&character| line::is_cell(character) || character == b' ' || character.is_ascii_uppercase())
        };
        if node.items.len() > 40
            || node.items.iter().filter(|item| !is_row(item)).count() > 1
            || node.items.iter().filter(has_cells).count() < 3
        {
            return None;
        }
        let lines: Vec<Vec<u8>> = node
            .items
            .iter()
            .map(|item| item.text(self.cx.text).trim_ascii_end().len().max(item.text(self.cx.text).len().min(9)))
            .zip(&node.items)
            .map(|(length, item)| item.text(self.cx.text)[..length].to_vec())
            .collect::<Vec<_>>();
        let [record] = <[Record; 1]>::try_from(self.cx.read_within(&lines.join(&b'\n'), self.hints, None))
            .ok()
            .filter(|[record]| record.spans_lines)?;
        let line_of = |line: u64| self.cx.place_of(node.items.get(line as usize - 1).unwrap_or(node).span.start).line;
        let mut record = record.relocated(|line| line_of(line.max(1)), "");
        record.line = self.cx.place_of(node.span.start).line;
        Some(Candidate { is_doubtful: record.is_unreadable() && !(8..=10).contains(&lines.len()), record })
    }

    /// The row and column of `[3, 4, 7]`, `{"row": 3, "col": 4}`, `{"position": [3, 4]}` or `"r3c4": 7`.
    fn triple(&self, parent: &Node, node: &Node) -> Option<Triple> {
        let pair = |row: &Node, column: &Node| self.number(row).zip(self.number(column));
        let ((row, column), code) = match (parent.kind, node.kind, &node.items[..]) {
            (Kind::Object, ..) => {
                let name = node.name(self.cx.text);
                let mut numbers = line::words(name, |character| !character.is_ascii_digit())
                    .map(|digits| line::number(&name[digits]));
                let place = match *name {
                    [row @ b'A'..=b'I', column @ b'1'..=b'9'] => {
                        (usize::from(row - b'A') + 1, usize::from(column - b'0'))
                    }
                    _ if name.iter().all(|character| b"0123456789rcRC,-_ ()[]:".contains(character)) => {
                        (numbers.next()??, numbers.next()??)
                    }
                    _ => return None,
                };
                (
                    Some(place)
                        .filter(|_| name[0].is_ascii_alphabetic() && name.len() == 2 || numbers.next().is_none())?,
                    self.code(node),
                )
            }
            (_, Kind::List, [row, column, value]) => (pair(row, column)?, self.code(value)),
            (_, Kind::Object, _) => match self.member(node, &["position", "pos"]).map(|position| &position.items[..]) {
                Some([row, column]) => (pair(row, column)?, self.code(node)),
                _ => (pair(self.member(node, ROW_KEYS)?, self.member(node, COLUMN_KEYS)?)?, self.code(node)),
            },
            _ => return None,
        };
        Some(Triple { row, column, value: cells::usual_value(code)?, offset: node.span.start })
    }

    fn placed(&self, node: &Node, size: Option<usize>) -> Option<Candidate> {
        self.triple(node, &node.items[0]).or_else(|| self.triple(node, &node.items[1]))?;
        let listed: Vec<Option<Triple>> =
            node.items.iter().take(1024).map(|item| self.triple(node, item)).collect::<Vec<_>>();
        let triples: Vec<Triple> = listed.iter().flatten().copied().collect::<Vec<_>>();
        if triples.len() < triples::FEWEST || triples.len() + 2 < node.items.len() {
            return None;
        }
        let read = match listed.iter().position(Option::is_none) {
            Some(stray) => Err((node.items[stray].span.start, "this is not a row, a column and a value".to_owned())),
            None => triples::read(&triples, size, self.hints),
        };
        let fixed: Vec<Triple> = triples
            .iter()
            .zip(&node.items)
            .map(|(triple, item)| Triple {
                value: if self.is_fixed(item) == Some(true) { triple.value } else { 0 },
                ..*triple
            })
            .collect::<Vec<_>>();
        match read {
            Ok(all) if fixed.iter().any(|triple| triple.value > 0) => {
                let givens = triples::read(&fixed, Some(all.shape().size()), self.hints).ok()?;
                Some(self.with_entries(node, &all, |cell| givens.values()[cell] != 0))
            }
            // Moves and steps are listed just so, too.
            read => Some(self.candidate(node, read, true)),
        }
    }
}
