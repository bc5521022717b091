//! Finds the grids in a block, for any size, by taking the likeliest of its readings.

use std::ops::Range;

use super::block::{GAP, Item, parting};
use super::columns::{self, Columns, is_ruler};
use super::located::{Located, finish};
use super::margins;
use super::no_grids::no_grids;
use super::reading::Reading;
use super::rows::{CLASH, Cost, FLAWED, Part, Rows, SKIP_EMPTY};
use super::ruling::Table;
use crate::grid::Shape;
use crate::read::cells;
use crate::read::context::Context;
use crate::read::record::Record;
use crate::read::titles::Kind;

/// What is known of where a block ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Here, if it is whole grids that no further row could change.
    AtPause,
    /// Here, if it is whole grids.
    AtGap,
    Here,
    /// Further on.
    Open,
}

/// Nothing if the extent is not certain and the block is not whole grids.
pub fn locate(cx: &Context<'_>, items: &[Item<'_>], extent: Extent) -> Option<Located> {
    let table = Table::new(items);
    let is_certain = matches!(extent, Extent::Here | Extent::Open);
    if let Some(end) = change_of_form(&table, items).filter(|_| is_certain) {
        return locate(cx, &items[..end], Extent::Here);
    }
    if let Some(located) = no_grids(cx, &table, items) {
        return Some(located).filter(|_| is_certain);
    }
    let unlabelled = margins::without_labels(items).map(|bare| (margins::labelled_table(items, &bare), bare));
    let hints = cx.hints();
    if unlabelled.is_none() && !table.is_trimmed() && hints.shape_of(table.width).is_some() {
        let reading = Reading::new(items, &table, Columns::exactly(table.width), 0..0, hints);
        let is_one_grid =
            reading.rows.len() == table.width && reading.rows[1..].iter().all(|row| row.parted < super::block::TITLE);
        // A variant has so few givens that it would often pass for a smaller grid within margins.
        let is_variant = hints.has_rules && hints.named_size().unwrap_or(8) == table.width;
        if is_one_grid && (table.width == 9 || is_variant || !table.has_margins()) && !may_lack_a_row(cx, &reading, 0) {
            return (extent != Extent::AtPause || is_final(&reading)).then(|| finish(cx, &reading, &[Part::Grid(0)]));
        }
    }
    let mut readings = Vec::new();
    for (table, items) in
        [(&table, items)].into_iter().chain(unlabelled.iter().map(|(table, items)| (table, &items[..])))
    {
        let of_map = hints.named_size().filter(|&size| Shape::of_size(size).is_none()).map(Columns::exactly);
        for columns in columns::layouts(table, items).into_iter().chain(of_map) {
            let empty_rows = [Some(0..0), table.is_trimmed().then(|| empty_rows(cx, items, columns.size, extent))];
            readings.extend(
                empty_rows
                    .into_iter()
                    .flatten()
                    .map(|empty_rows| Reading::new(items, table, columns, empty_rows, hints)),
            );
        }
    }
    readings.retain(|reading| !reading.is_far_fetched());
    // Of readings that are equally likely, the first is taken.
    // A variant has so few givens that an 8x8 one would often pass for a smaller grid within margins.
    let is_unusual =
        |size: usize| !(hints.expects(size) || [4, 6, 9, 16, 25].contains(&size) || hints.has_rules && size == 8);
    let is_square = |reading: &Reading<'_>| {
        reading.columns.is_exactly(reading.table.width) && reading.rows.len() == reading.columns.size
    };
    readings.sort_by_cached_key(|reading| {
        let size = reading.columns.size;
        let drawbacks =
            [hints.named_size() != Some(size), reading.is_too_large(), is_unusual(size), !is_square(reading)];
        let is_afloat = !reading.columns.is_anchored(reading.table.width);
        // In order of weight, as two numbers: each other type of key builds another copy of the sort.
        (drawbacks.into_iter().fold(0, |worse, has| 2 * worse + usize::from(has)), 2 * size + usize::from(is_afloat))
    });
    let is_open = extent == Extent::Open;
    let whole = |readings| best(readings, is_open, |rows| rows.in_step(), cx).filter(|&(_, _, flaws)| flaws < FLAWED);
    let closed_up: Vec<Reading<'_>> =
        readings.iter().filter(|_| extent == Extent::Here).filter_map(Reading::closed_up).collect::<Vec<_>>();
    let as_written = whole(&readings);
    let is_sound = as_written.as_ref().is_some_and(|&(.., flaws)| flaws == 0);
    if let Some(located) = (!is_sound && extent == Extent::Here).then(|| among_notes(cx, &table, items)).flatten() {
        return Some(located);
    }
    if let Some((reading, parts, _)) = whole(&closed_up).filter(|_| !is_sound).or(as_written) {
        return (extent != Extent::AtPause || is_final(reading)).then(|| finish(cx, reading, &parts));
    }
    if !is_certain {
        return None;
    }
    let expected = hints.expected_size().unwrap_or(9);
    readings.sort_by_cached_key(|reading| usize::from(reading.columns.starts().count() > 1));
    readings.push(Reading::new(items, &table, Columns::exactly(expected), 0..0, hints));
    let (reading, parts, _) = best(&readings, is_open, |rows| Some(rows.likeliest()), cx)?;
    // What does not read after a gap may be in another form, and gets a look of its own.
    let is_good = |part: &Part| matches!(*part, Part::Grid(start) if reading.cost_of_cells(start) < Some(FLAWED));
    let good = parts.iter().take_while(|part| is_good(part)).count();
    let is_apart =
        good > 0 && parts.get(good).is_some_and(|next| reading.rows[reading.rows_of(next).start].parted >= GAP);
    Some(finish(cx, reading, if is_apart { &parts[..good] } else { &parts }))
}

/// The grids of a sheet that has notes or sums beside them, if without those it has no damage and no clash.
fn among_notes(cx: &Context<'_>, table: &Table, items: &[Item<'_>]) -> Option<Located> {
    let tidied = margins::without_notes(table, items)?;
    let is_changed = tidied.iter().zip(items).any(|(new, old)| new.line.text != old.line.text || new.kind != old.kind);
    let is_sound =
        |record: &Record| record.puzzle().is_some_and(|grid| grid.is_plain() && !grid.shape().has_clash(grid.values()));
    let located = is_changed.then(|| locate(cx, &tidied, Extent::Here))??;
    (!located.records.is_empty() && located.records.iter().all(is_sound)).then_some(Located { trace: None, ..located })
}

/// The cheapest reading, its parts, and what its cells cost. Skipped rows count only among
/// readings of one size, since a larger grid always skips fewer.
fn best<'a>(
    readings: &'a [Reading<'a>],
    is_open: bool,
    find: impl Fn(&Rows<'_>) -> Option<Vec<Part>>,
    cx: &Context<'_>,
) -> Option<(&'a Reading<'a>, Vec<Part>, Cost)> {
    let judge = |reading: &'a Reading<'a>| {
        let cost_of_cells = |start: usize| reading.cost_of_cells(start).filter(|_| !may_lack_a_row(cx, reading, start));
        let parts =
            find(&Rows { rows: &reading.rows, size: reading.columns.size, is_open, cost_of_cells: &cost_of_cells })?;
        let cost =
            |part: &Part| if let Part::Grid(start) = part { cost_of_cells(*start).unwrap_or(0) } else { FLAWED + 1 };
        let cost = parts.iter().map(cost).sum::<Cost>() + if is_open && parts.is_empty() { FLAWED } else { 0 };
        Some((reading, parts, cost))
    };
    let mut judged: Vec<(&Reading<'_>, Vec<Part>, Cost)> = readings.iter().filter_map(judge).collect::<Vec<_>>();
    judged.sort_by_cached_key(|&(.., cost)| cost);
    let is_afloat = |reading: &Reading<'_>| !reading.columns.is_anchored(reading.table.width);
    if let [(first, parts, cost), (second, _, next), ..] = &mut judged[..]
        && cost == next
        && is_afloat(first)
        && first.columns.size == second.columns.size
        && !first.columns.starts().eq(second.columns.starts())
    {
        parts.iter_mut().for_each(|part| {
            if let Part::Grid(start) = *part {
                *part = Part::Unsure(start)
            }
        });
    }
    judged.into_iter().next()
}

/// Whether a grid has its rows only by counting a ruler or spacer, such as the last grid had besides.
fn may_lack_a_row(cx: &Context<'_>, reading: &Reading<'_>, start: usize) -> bool {
    let (earlier, end) = (cx.state.padding, start + reading.columns.size);
    let rows = &reading.rows[start..end];
    let (is_set_off, last) = (rows[1].parted > rows[2].parted, rows[rows.len() - 1]);
    let below = &reading.items[last.item + 1..reading.rows.get(end).map_or(reading.items.len(), |next| next.item)];
    let ends_in_spacer =
        last.skip == Some(SKIP_EMPTY) && below.iter().any(|item| matches!(item.kind, Kind::Title | Kind::Heading));
    ((earlier.has_ruler_above || is_set_off)
        && is_ruler(reading.tokens(start))
        && reading.cost_of_cells(start) == Some(CLASH))
        || reading.starts_with_ruler(start)
        || (earlier.has_spacer_below && ends_in_spacer)
}

/// Whether a reading would stand if more rows came.
fn is_final(reading: &Reading<'_>) -> bool {
    let (columns, table) = (reading.columns, reading.table);
    let has_extra_row = reading.rows.len() == columns.size + 1;
    (reading.rows[0].skip.is_none() || has_extra_row)
        && !table.is_trimmed()
        && (!table.has_margins() || columns.size + 1 >= table.width)
}

/// Where an empty line may be a row: between the others, or anywhere in a block of just a grid's lines.
fn empty_rows(cx: &Context<'_>, items: &[Item<'_>], size: usize, extent: Extent) -> Range<usize> {
    let written = items.iter().position(Item::is_written).unwrap_or(0)
        ..items.iter().rposition(Item::is_written).map_or(0, |last| last + 1);
    let is_empty = |item: &&Item<'_>| item.kind == Kind::Empty;
    let start = written.start - items[..written.start].iter().rev().take_while(is_empty).count();
    let end = written.end + items[written.end..].iter().take_while(is_empty).count();
    let is_all = extent == Extent::Here && end - start == size && (start > 0 || cx.state.last_form.is_none());
    if is_all { start..end } else { written }
}

/// Where rows of another width begin: three in a row, or fewer with gaps around them.
fn change_of_form(table: &Table, items: &[Item<'_>]) -> Option<usize> {
    let written: Vec<usize> = (0..items.len()).filter(|&item| items[item].is_written()).collect::<Vec<_>>();
    let is_other = |&item: &usize| {
        let row = table.row(item);
        let is_wider = row.len() > table.width.max(9) + columns::WIDEST_MARGIN
            || row.iter().filter(|token| token.code == cells::TEXT).count() * 2 > row.len();
        let is_sheet = items[item].line.counts.delimiter().1 >= 3;
        (is_sheet || !row.is_empty()) && if table.is_trimmed() { is_wider } else { row.len().abs_diff(table.width) > 1 }
    };
    let follows_gap = |place: usize| {
        written.get(place).is_none_or(|&item| {
            items[written[place - 1] + 1..item].iter().fold(0, |so_far, item| parting(so_far, item.kind)) >= GAP
        })
    };
    let first = written.iter().position(|item| !is_other(item))?;
    let starts_run = |&place: &usize| {
        let run = written[place..].iter().take(3).take_while(|item| is_other(item)).count();
        let is_firm = items[written[place]].kind == Kind::Row && !is_ruler(table.row(written[place]));
        run == 3
            || (run > 0
                && is_firm
                && follows_gap(place)
                && follows_gap(place + run)
                && place - first > table.width / 2
                && (place - first).is_multiple_of(table.width.max(1)))
    };
    let place = (first + 1..written.len()).find(starts_run)?;
    // The first rows of the other form may happen to be as wide as these.
    let is_start = |&place: &usize| follows_gap(place) || items[written[place]].kind == Kind::Heading;
    let earliest = place.saturating_sub(columns::WIDEST_MARGIN).max(first + table.width.max(1));
    Some(written[(earliest..=place).rfind(is_start).unwrap_or(place) - 1] + 1)
}
