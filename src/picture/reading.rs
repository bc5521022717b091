//! From what its cells look like to a puzzle, its entries and what is left in doubt.

use super::cells::{SeenCell, Sighting};
use super::choice::{self, CellOdds, ChosenReading, MOST_CALLS};
use super::cover::Cover;
use super::vision::glance::{BLANK, ROUND, STROKE, UNKNOWN};
use super::{roles, variants};
use crate::grid::{Digits, Grid, Shape, Status, Symbols};
use crate::solve::Solver;

/// With no solution to go by, a cell is in doubt if it is read with less confidence.
const CLEAR: f32 = 0.98;
const CLEAR_BLANK: f32 = 0.9;

/// Ink that is so likely to be handwriting is surely not printed.
const NOTHING_LIKE_PRINT: f32 = 0.95;

/// An entry is held against its player only if it is clear, which asks more of handwriting, and the right digit is ruled out.
const CLEAR_BY_HAND: f32 = 0.998;
const RULED_OUT: f32 = 0.0001;

/// Short of that, it is taken for the right digit if that is at least this likely.
const BENEFIT_OF_DOUBT: f32 = 0.01;

/// The network has seen far more letters and blots than puzzles have.
const RARITY: f32 = 0.1;

/// What the caller has said of grids of one size.
#[derive(Clone, Copy, Debug, Default)]
pub struct KnownLayout {
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
}

#[derive(Debug)]
pub struct Reading {
    pub givens: Grid,
    /// The givens with the player's entries, and any pencil marks that are clear.
    pub progress: Grid,
    pub flaw: Option<ReadingFlaw>,
    /// Why it may be a variant, if its givens have no single solution.
    pub suspicion: Option<&'static str>,
}

/// Why a reading cannot stand.
#[derive(Debug, PartialEq, Eq)]
pub enum ReadingFlaw {
    Doubtful(Vec<usize>),
    /// It has these, as only variants do.
    Variant(&'static str),
    /// No thick lines show its boxes, and they could lie either way.
    Boxless,
}

const ODD_REGIONS: &str = "regions that are no boxes";

/// Nothing if it is no Sudoku at all, but a crossword or a table.
pub fn read(sighting: &Sighting, told: KnownLayout) -> Option<Reading> {
    let (frame, size) = (&sighting.frame, sighting.frame.size());
    let symbols =
        told.symbols.filter(|own| own.size() == size).unwrap_or_else(|| likeliest_symbols(&sighting.cells, size));
    let odds: Vec<CellOdds> = sighting.cells.iter().map(|cell| odds(cell, symbols)).collect();
    let inked = odds.iter().filter(|odds| odds.of(0) < 0.5).count();
    let legible = odds.iter().filter(|odds| odds.likeliest() != 0 && odds.confidence() > 0.9).count();
    let is_variant = variants::evident(sighting);
    if !frame.is_sure
        && (legible < size - 1 || 4 * legible < 3 * inked)
        && !(is_variant.is_some() && matches!(size, 6 | 9) && inked < size)
    {
        return None;
    }
    let usual = Shape::for_regions(size)?;
    let drawn = frame.boxes.and_then(|(height, width)| Shape::new(height, width));
    let shapes = match told.shape.filter(|shape| shape.size() == size).or(drawn) {
        Some(shape) => vec![shape],
        None if usual.box_height() == usual.box_width() => vec![usual],
        None => [usual].into_iter().chain(Shape::new(usual.box_width(), usual.box_height())).collect(),
    };
    let mut readings: Vec<(Reading, bool)> =
        shapes.iter().map(|&shape| settle(&sighting.cells, &odds, &Grid::empty(shape).with_symbols(symbols))).collect();
    readings.sort_by_key(|&(_, is_puzzle)| !is_puzzle);
    let has_rival = readings.get(1).is_some_and(|other| other.1 == readings[0].1);
    let (mut reading, is_puzzle) = readings.swap_remove(0);
    let has_regions = usual.box_height() == 1 || frame.has_odd_walls && (size < 9 && drawn.is_none() || !is_puzzle);
    // Lines alone make no Sudoku of a calendar or a table.
    if !frame.is_sure && !is_puzzle && reading.givens.first_clash().is_some() && !frame.has_odd_walls && size != 9 {
        return None;
    } else if let Some(sign) = is_variant.or(has_regions.then_some(ODD_REGIONS)) {
        reading.flaw = Some(ReadingFlaw::Variant(sign));
    } else if has_rival && reading.flaw.is_none() {
        reading.flaw = Some(ReadingFlaw::Boxless);
    } else if !is_puzzle {
        reading.suspicion = variants::suspected(sighting, &reading.givens);
    }
    Some(reading)
}

/// The network's number for a symbol.
fn class_of(symbol: u8) -> usize {
    match symbol.to_ascii_uppercase() {
        b'0' => ROUND,
        symbol => Symbols::USUAL.iter().position(|&own| own == symbol).map_or(UNKNOWN, |index| index + 1),
    }
}

/// The usual ones, or those that start at 0 or at A.
fn likeliest_symbols(cells: &[SeenCell], size: usize) -> Symbols {
    let from_zero = [b"0", &Symbols::USUAL[..size - 1]].concat();
    let others = [Some(&from_zero[..]).filter(|_| size == 16), Symbols::USUAL[9..].get(..size)];
    let sets = others.into_iter().flatten().chain([&Symbols::USUAL[..size]]).map(Symbols::from_checked);
    let misfits = |symbols: &Symbols| cells.iter().filter(|cell| odds(cell, *symbols).is_foreign()).count();
    sets.rev().min_by_key(misfits).expect("there are the usual ones")
}

fn odds(cell: &SeenCell, symbols: Symbols) -> CellOdds {
    let classes = [BLANK].into_iter().chain(symbols.as_bytes().iter().map(|&symbol| class_of(symbol)));
    let has_stroke = classes.clone().any(|class| class == STROKE);
    let share = |class: usize| match class {
        UNKNOWN => 0.0,
        1 if !has_stroke => cell.glance.symbols[1] + cell.glance.symbols[STROKE],
        _ => cell.glance.symbols[class],
    };
    let shares: Vec<f32> = classes.map(share).collect();
    let own: f32 = shares.iter().sum();
    CellOdds(shares.into_iter().map(|share| share / (own + RARITY * (1.0 - own).max(0.0))).collect())
}

/// The reading in one shape, and whether its givens have one solution.
fn settle(cells: &[SeenCell], odds: &[CellOdds], empty: &Grid) -> (Reading, bool) {
    let all = || 0..cells.len();
    let likeliest = |cell: usize| if odds[cell].is_foreign() { 0 } else { odds[cell].likeliest() };
    let seen = empty.with_values(&all().map(likeliest).collect::<Vec<u8>>());
    let without = |entries: &[usize]| entries.iter().fold(seen.clone(), |grid, &cell| grid.with_cell(cell, 0));
    let sets = roles::likely_entries(cells, &seen.givens().collect::<Vec<usize>>(), empty.shape().fewest_clues());
    let is_printed = seen.givens().filter(|&cell| cells[cell].glance.handwritten < 0.5).count() * 2 > seen.clues();
    let choose = |entries: &Vec<usize>| {
        // Faint ink that may be nothing is the player's, if there is handwriting about. Among printed digits, what is
        // nothing like print is no given either: the edge of a shadow looks so.
        let least_like_print = match (entries.is_empty(), is_printed) {
            (false, _) => 0.5,
            (true, true) => NOTHING_LIKE_PRINT,
            (true, false) => f32::INFINITY,
        };
        let may_be_given = |cell: &usize| {
            !entries.contains(cell)
                && !odds[*cell].is_foreign()
                && (likeliest(*cell) != 0 || cells[*cell].glance.handwritten < least_like_print)
        };
        choice::choose(&without(entries), odds, &all().filter(may_be_given).collect::<Vec<usize>>())
    };
    let mut choices = sets.iter().map(|entries| (entries, choose(entries)));
    let (entries, choice) =
        choices.find(|(_, own)| !matches!(own, ChosenReading::NoPuzzle)).unwrap_or((&sets[0], ChosenReading::NoPuzzle));
    let is_puzzle = !matches!(choice, ChosenReading::NoPuzzle);
    let (givens, mut progress, mut doubtful) = match choice {
        ChosenReading::Puzzle(givens) => {
            let solution = Solver::new().within(MOST_CALLS).solve(&givens).solution.unwrap_or_else(|| empty.clone());
            let (mut progress, mut doubtful) = (givens.clone(), Vec::new());
            // Where a player has been writing, what is barely taken for a blank may be a faint entry.
            let is_faint = |cell: usize| !entries.is_empty() && likeliest(cell) == 0 && odds[cell].of(0) < CLEAR_BLANK;
            for cell in all().filter(|&cell| givens.values()[cell] == 0 && (entries.contains(&cell) || is_faint(cell)))
            {
                let value = entry(&odds[cell], solution.values()[cell], cells[cell].glance.handwritten > 0.5);
                progress.set(cell, value.unwrap_or(likeliest(cell)));
                doubtful.extend(value.is_none().then_some(cell));
            }
            (givens, progress, doubtful)
        }
        ChosenReading::Open(cells) => (without(entries), seen.clone(), cells),
        ChosenReading::NoPuzzle => {
            let givens = without(entries);
            let lacks_givens = Solver::new().within(MOST_CALLS).check(&givens) == Status::Multiple;
            let odd = roles::oddly_coloured(cells, entries, empty.shape().fewest_clues());
            let may_be_given = |cell: usize| cells[cell].cover == Cover::Spot || odd.contains(&cell);
            let is_doubtful = |&cell: &usize| odds[cell].confidence() < CLEAR || lacks_givens && may_be_given(cell);
            (givens, seen.clone(), all().filter(is_doubtful).collect())
        }
    };
    doubtful = all().filter(|cell| doubtful.contains(cell) || odds[*cell].is_foreign()).collect();
    let marks: Vec<Option<Digits>> =
        all().map(|cell| marks(&cells[cell]).filter(|_| progress.values()[cell] == 0)).collect();
    if empty.is_plain() && marks.iter().any(Option::is_some) {
        progress = progress.with_marks(marks.into_iter().map(|own| own.unwrap_or(Digits::up_to(9))).collect());
    }
    let flaw = (!doubtful.is_empty()).then_some(ReadingFlaw::Doubtful(doubtful));
    (Reading { givens, progress, flaw, suspicion: None }, is_puzzle)
}

/// The value of an entry, or nothing if it is in doubt. One that may be right is never taken for a mistake.
fn entry(odds: &CellOdds, right: u8, is_by_hand: bool) -> Option<u8> {
    let is_clear = odds.confidence() >= if is_by_hand { CLEAR_BY_HAND } else { CLEAR } && odds.of(right) < RULED_OUT;
    match odds.likeliest() {
        read if read == right || is_clear => Some(read),
        _ => (odds.of(right) >= BENEFIT_OF_DOUBT).then_some(right),
    }
}

/// Pencil marks that each stand in their own ninth of the cell, if all nine places are clear.
fn marks(cell: &SeenCell) -> Option<Digits> {
    let marks = &cell.glance.marks;
    let is_clear = cell.glance.loose_marks < 0.02 && marks.iter().all(|share| !(0.02..0.9).contains(share));
    (1..=9).filter(|&digit| is_clear && marks[usize::from(digit) - 1] > 0.5).collect::<Digits>().some()
}
