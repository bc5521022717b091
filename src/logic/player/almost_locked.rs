//! Almost locked sets, which are cells of a house with one digit to spare, and short chains of them.

use std::cell::OnceCell;
use std::ops::Deref;

use super::board::{Board, sorted};
use super::finds::Finds;
use super::seers::{Seers, list_claims};
use crate::grid::CellSet;
use crate::lean::LeanIterator;
use crate::logic::bits::{Bits, Choices, Flow, GO_ON, count, each, first, those};
use crate::logic::deduction::{Candidate, Deduction, Pattern};
use crate::logic::technique::Technique;
use crate::logic::view::View;

/// Above 9x9 there would be millions of larger ones.
const MOST_CELLS_IN_LARGE_GRIDS: usize = 4;

pub struct Als<const W: usize> {
    pub cells: CellSet<W>,
    pub size: usize,
    pub digits: Bits,
    /// By digit, the candidates that see all of its places in the set.
    pub rivals: Vec<CellSet<W>>,
    /// The digits that have any.
    pub exposed: Bits,
}

/// A board while one step is sought, with the sets that several techniques ask for.
pub struct Study<'a, const W: usize> {
    board: &'a Board<W>,
    sets: OnceCell<Vec<Als<W>>>,
    seers: OnceCell<Seers>,
}

impl<'a, const W: usize> Study<'a, W> {
    pub fn new(board: &'a Board<W>) -> Self {
        Self { board, sets: OnceCell::new(), seers: OnceCell::new() }
    }

    /// The smaller first.
    pub fn almost_locked_sets(&self) -> &[Als<W>] {
        self.sets.get_or_init(|| all(self.board))
    }

    /// By candidate, the sets that it would lock.
    pub fn seers(&self) -> &Seers {
        self.seers.get_or_init(|| {
            let mut seers = Seers::new(self.marks.len(), self.size, self.almost_locked_sets().len());
            for (index, set) in self.almost_locked_sets().iter().enumerate() {
                each(set.exposed).for_each(|digit| seers.add(index, digit, set.rivals[digit]));
            }
            seers
        })
    }
}

impl<const W: usize> Deref for Study<'_, W> {
    type Target = Board<W>;

    fn deref(&self) -> &Board<W> {
        self.board
    }
}

fn all<const W: usize>(board: &Board<W>) -> Vec<Als<W>> {
    let most = if board.size > 9 { MOST_CELLS_IN_LARGE_GRIDS } else { board.size - 1 };
    let mut sets = Vec::new();
    for house in board.houses() {
        let set = |position: usize| board.marks[board.cell_at(house, position)];
        let among = those(board.size, |position| set(position) != 0);
        let _ = Choices { set, most_sets: most, most_members: most + 1 }.each(among, |positions, digits| {
            let is_new = |cells: CellSet<W>| {
                let homes = &board.terrain.homes[board.cell_at(house, first(positions))];
                homes.iter().all(|&(other, _)| other >= house || !cells.lies_in(board.house(other)))
            };
            if count(digits) == count(positions) + 1 && is_new(board.cells_at(house, positions)) {
                let (cells, mut rivals) = (board.cells_at(house, positions), vec![CellSet::NONE; board.size]);
                each(digits).for_each(|digit| {
                    rivals[digit] = board.seen_by(cells & board.holders[digit]) & board.holders[digit]
                });
                let exposed = those(board.size, |digit| !rivals[digit].is_none());
                sets.push(Als { cells, size: count(positions), digits, rivals, exposed });
            }
            GO_ON
        });
    }
    sets.sort_by_cached_key(|set| set.size);
    sets
}

/// The restricted common digits: those that only one of the two sets can hold.
fn restricted<const W: usize>(board: &Board<W>, one: &Als<W>, other: &Als<W>) -> Bits {
    let is_restricted = |&digit: &usize| (other.cells & board.holders[digit]).lies_in(one.rivals[digit]);
    each(one.exposed & other.exposed).filter(is_restricted).fold(0, |digits, digit| digits | 1 << digit)
}

/// How all the sets stand to one of them, with a bit for each.
struct Neighbours {
    /// They have a restricted common with it.
    linked: Vec<u64>,
    /// They have a second, or share a rival with it on another digit.
    paired: Vec<u64>,
    /// They share a rival with it on some digit so far.
    sharing: Vec<u64>,
    /// As `linked` and `sharing`, for one digit.
    links: Vec<u64>,
    shares: Vec<u64>,
}

impl Neighbours {
    fn new(seers: &Seers) -> Self {
        let row = || vec![0; seers.words];
        Self { linked: row(), paired: row(), sharing: row(), links: row(), shares: row() }
    }

    fn find<const W: usize>(&mut self, board: &Study<'_, W>, one: &Als<W>) {
        let Self { linked, paired, sharing, links, shares } = self;
        [&mut *linked, paired, sharing].into_iter().for_each(|row| row.fill(0));
        for digit in each(one.exposed) {
            board.seers().of_all(one.cells & board.holders[digit], digit, links);
            board.seers().of_any(one.rivals[digit], digit, shares);
            for word in 0..linked.len() {
                paired[word] |= links[word] & (linked[word] | sharing[word]) | shares[word] & linked[word];
                linked[word] |= links[word];
                sharing[word] |= shares[word];
            }
        }
    }
}

/// For a chain of sets with a digit between each and the next. Any other digit of both ends is in one of them.
pub fn weigh_chain<const W: usize>(board: &Board<W>, sets: &[&Als<W>], links: &[Bits], finds: &mut Finds) {
    let (first, last) = (sets[0], sets[sets.len() - 1]);
    let digits = first.exposed & last.exposed & !links.first().unwrap_or(&0) & !links.last().unwrap_or(&0);
    if each(digits).any(|digit| first.rivals[digit].meets(last.rivals[digit])) {
        weigh(sets, links, board.gather(digits, |digit| first.rivals[digit] & last.rivals[digit]), finds);
    }
}

fn weigh<const W: usize>(sets: &[&Als<W>], links: &[Bits], eliminations: Vec<Candidate>, finds: &mut Finds) {
    let technique = match sets.len() {
        2 => Technique::AlsXz,
        3 => Technique::AlsXyWing,
        _ => Technique::AlsChain,
    };
    let pattern =
        Pattern::Sets { sets: sets.iter().map(|set| set.cells.collect_vec()).collect_vec(), links: links.to_vec() };
    finds.weigh(sets.iter().map(|set| set.size).sum(), Deduction::eliminating(technique, eliminations, pattern));
}

pub fn xz<const W: usize>(board: &Study<'_, W>, finds: &mut Finds) -> Flow {
    let (sets, mut neighbours, mut others) = (board.almost_locked_sets(), Neighbours::new(board.seers()), Vec::new());
    for (index, one) in sets.iter().enumerate() {
        finds.in_time()?;
        if !finds.would_take(2 * one.size) {
            break;
        }
        neighbours.find(board, one);
        list_claims(&neighbours.paired, &mut others);
        for &other in &others[others.partition_point(|&other| other <= index)..] {
            let (other, links) = (&sets[other], restricted(board, one, &sets[other]));
            if !finds.would_take(one.size + other.size) {
                break;
            }
            if count(links) == 1 {
                weigh_chain(board, &[one, other], &[links], finds);
            } else if count(links) == 2 {
                // Each set lacks one of the two, and so has all its other digits.
                let linked = board.gather(links, |digit| one.rivals[digit] & other.rivals[digit]);
                let [first, second] = [one, other]
                    .map(|set| board.gather(set.digits & !links, |digit| set.rivals[digit] - one.cells - other.cells));
                weigh(&[one, other], &[links], sorted([linked, first, second].concat()), finds);
            }
        }
    }
    GO_ON
}

pub fn xy_wings<const W: usize>(board: &Study<'_, W>, finds: &mut Finds) -> Flow {
    let (sets, mut neighbours) = (board.almost_locked_sets(), Neighbours::new(board.seers()));
    let (mut linked, mut pincers) = (Vec::new(), Vec::new());
    for pivot in sets {
        finds.in_time()?;
        if !finds.would_take(pivot.size + 2) {
            break;
        }
        neighbours.find(board, pivot);
        list_claims(&neighbours.linked, &mut linked);
        pincers.clear();
        for &set in &linked {
            each(restricted(board, pivot, &sets[set])).for_each(|digit| pincers.push((&sets[set], 1 << digit)));
        }
        for (index, &(one, first)) in pincers.iter().enumerate() {
            for &(other, second) in &pincers[index + 1..] {
                if !finds.would_take(one.size + pivot.size + other.size) {
                    break;
                }
                if first != second && one.cells != other.cells {
                    weigh_chain(board, &[one, pivot, other], &[first, second], finds);
                }
            }
        }
    }
    GO_ON
}
