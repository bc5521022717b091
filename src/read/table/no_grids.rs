//! A block that is no grids of any size: titles, triples, stray lines or too large a grid.

use super::block::Item;
use super::columns;
use super::located::Located;
use super::margins;
use super::ruling::{Ruling, Table};
use super::triples::{self, Triple};
use crate::grid::Shape;
use crate::read::cells;
use crate::read::context::Context;
use crate::read::line;
use crate::read::record::Record;
use crate::read::stretch;
use crate::read::titles::Kind;

/// Nothing if it may be grids.
pub fn no_grids(cx: &Context<'_>, table: &Table, items: &[Item<'_>]) -> Option<Located> {
    let rows = || (0..items.len()).filter(|&item| items[item].is_written() && !table.row(item).is_empty());
    let (width, count) = (table.width, rows().count());
    let usual = rows().filter(|&item| table.row(item).len() == width).count();
    let all = |records: Vec<Record>| {
        let end = items.iter().rposition(Item::may_be_row).map_or(items.len(), |last| last + 1);
        Some(Located { records, items: rows().next().unwrap_or(0)..end, ..Located::default() })
    };
    let refusal = |item: usize, column: usize, cause: String| {
        Record::unreadable(cx.error(items[item].line.offset(column), cause))
    };
    if width == 3 && usual >= triples::FEWEST && !table.is_trimmed() {
        return from_triples(cx, table, items);
    }
    let fits = |&item: &usize| {
        table.row(item).len() == width && table.row(item).iter().all(|token| cells::least_size(token.code) <= width)
    };
    let is_firm =
        |item: usize| items[item].kind == Kind::Row && table.row(item).iter().any(|token| token.code != cells::EMPTY);
    let is_blank_grid = count == width || (count == 0 && width > 0);
    let has_grid = rows().any(is_firm)
        || is_blank_grid && rows().all(|item| fits(&item))
        || (width >= 4 && rows().filter(fits).count() >= 2)
        || (table.is_trimmed() && count >= 5);
    if !has_grid {
        return all(Vec::new());
    }
    let longest = rows().map(|item| table.row(item).len()).max().unwrap_or(0);
    if count == 21 && (18..=21).contains(&longest) && usual < count {
        return all(vec![refusal(rows().next()?, 0, cells::SAMURAI.to_owned())]);
    }
    if width > Shape::MAX_SIZE
        && usual > Shape::MAX_SIZE
        && columns::layouts(table, items).is_empty()
        && (width > Shape::MAX_SIZE + 1 + 2 * columns::WIDEST_MARGIN || margins::without_labels(items).is_none())
    {
        return all(vec![refusal(rows().next()?, 0, stretch::too_large(width))]);
    }
    // A line's cells stand in one word, with an id or a rating at most beside it.
    let is_long = |item: usize| {
        table.row(item).len() >= stretch::SURELY_OTHER
            && line::words(&items[item].line.text, line::is_spacing).count() <= 3
    };
    let are_remnants = table.ruling == Ruling::Characters
        && (usual * 2 <= count || width > Shape::MAX_SIZE && columns::layouts(table, items).is_empty())
        && rows().all(is_long);
    if count > 0 && (items.iter().filter(|item| item.may_be_row()).count() == 1 || are_remnants) {
        let size = cx.hints().expected_size().unwrap_or(9);
        let remnant = |item: usize| {
            let found = table.row(item).len();
            let cause =
                format!("a line needs {} cells and a grid {size} rows of {size}, but this has {found}", size * size);
            refusal(item, items[item].line.text.len(), cause + &cells::advice(found))
        };
        return all(rows().map(remnant).collect::<Vec<_>>());
    }
    None
}

/// One puzzle's triples, which a gap or a title ends.
fn from_triples(cx: &Context<'_>, table: &Table, items: &[Item<'_>]) -> Option<Located> {
    let start =
        (0..items.len()).find(|&item| table.row(item).len() == 3 && table.row(item).iter().all(columns::is_cell))?;
    let place = |item: usize| table.row(item).iter().take(2).map(|token| token.code);
    let ends_list = |&item: &usize| match items[item].kind {
        // People leave a gap after each row's givens, too.
        Kind::Empty => (item..items.len())
            .take_while(|&next| items[next].kind != Kind::Title)
            .filter(|&next| items[next].is_written())
            .take(17)
            .any(|next| (start..item).any(|earlier| place(earlier).eq(place(next)))),
        kind => kind == Kind::Title,
    };
    let end = (start..items.len()).find(ends_list).unwrap_or(items.len());
    let rows = (start..end).filter(|&item| items[item].is_written());
    let triple = |item: usize| {
        let offset = items[item].line.offset(items[item].line.indent());
        match table.row(item).iter().map(|token| cells::usual_value(token.code)).collect::<Vec<_>>()[..] {
            [Some(row), Some(column), Some(value)] => Ok(Triple { row, column, value, offset }),
            _ => Err((offset, "a row, a column and a value are needed on each line of this list".to_owned())),
        }
    };
    let read = rows
        .map(triple)
        .collect::<Result<Vec<Triple>, _>>()
        .and_then(|triples| triples::read(&triples, None, &cx.hints()));
    let mut record = cx.record(items[start].line.span.start, read.map_err(|(offset, cause)| cx.error(offset, cause)));
    record.spans_lines = true;
    Some(Located { records: vec![record], items: start..end, ..Located::default() })
}
