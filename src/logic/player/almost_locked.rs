//! Short chains of almost locked sets.

use super::board::{PlayerBoard, sorted};
use super::finds::Finds;
use super::seers::{Seers, list_claims};
use super::study::{Als, Study};
use crate::logic::bits::{Bits, Flow, GO_ON, count, each};
use crate::logic::deduction::{Candidate, Deduction, Pattern};
use crate::logic::technique::Technique;

/// The restricted common digits: those that only one of the two sets can hold.
fn restricted<const W: usize>(board: &PlayerBoard<W>, one: &Als<W>, other: &Als<W>) -> Bits {
    let is_restricted = |&digit: &usize| (other.cells & board.holders[digit]).lies_in(one.rivals[digit]);
    each(one.exposed & other.exposed).filter(is_restricted).fold(0, |digits, digit| digits | 1 << digit)
}

/// How all the sets stand to one of them, with a bit for each.
struct Neighbours {
    /// The sets that have a restricted common digit with this one.
    linked: Vec<u64>,
    /// The sets that have a second one, or that share a rival with this one on another digit.
    paired: Vec<u64>,
    /// The sets that share a rival with this one on some digit so far.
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
pub fn weigh_chain<const W: usize>(board: &PlayerBoard<W>, sets: &[&Als<W>], links: &[Bits], finds: &mut Finds) {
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
    let pattern = Pattern::Sets { sets: sets.iter().map(|set| set.cells.collect()).collect(), links: links.to_vec() };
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
