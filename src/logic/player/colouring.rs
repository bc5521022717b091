//! Simple and multi-colouring.

use super::board::PlayerBoard;
use super::finds::Finds;
use crate::grid::CellSet;
use crate::logic::bits::{Flow, GO_ON};
use crate::logic::deduction::{Colours, Deduction, Pattern};
use crate::logic::technique::Technique;

/// The digit is in all the cells of one colour, and none of the other.
#[derive(Clone)]
struct Cluster<const W: usize> {
    colours: [CellSet<W>; 2],
    /// The cells that see one of each colour.
    seen: [CellSet<W>; 2],
    houses: Vec<usize>,
}

impl<const W: usize> Cluster<W> {
    fn both_ways(&self) -> [Self; 2] {
        let ([one, other], [sees_one, sees_other]) = (self.colours, self.seen);
        [self.clone(), Self { colours: [other, one], seen: [sees_other, sees_one], houses: self.houses.clone() }]
    }
}

fn clusters<const W: usize>(board: &PlayerBoard<W>, digit: usize) -> Vec<Cluster<W>> {
    let (mut links, mut clusters) = (board.conjugates(digit), Vec::new());
    while let Some((house, ends)) = links.pop() {
        let (mut colours, mut houses) = (ends.map(CellSet::just), vec![house]);
        while let Some(index) = links.iter().position(|(_, ends)| CellSet::of(ends).meets(colours[0] | colours[1])) {
            let (house, [one, other]) = links.swap_remove(index);
            let side = usize::from(colours[1].has(one) || colours[0].has(other));
            colours[side].insert(one);
            colours[1 - side].insert(other);
            houses.push(house);
        }
        let seen = colours.map(|cells| cells.fold(CellSet::NONE, |seen, cell| seen | board.peers(cell)));
        clusters.push(Cluster { colours, seen, houses });
    }
    clusters
}

fn step<const W: usize>(
    board: &PlayerBoard<W>,
    digit: usize,
    clusters: &[&Cluster<W>],
    victims: CellSet<W>,
) -> Option<Deduction> {
    if !victims.meets(board.holders[digit]) {
        return None;
    }
    let colours = Colours {
        digit,
        clusters: clusters.iter().map(|cluster| cluster.colours.map(Iterator::collect)).collect(),
        houses: clusters.iter().flat_map(|cluster| &cluster.houses).copied().collect(),
        is_wrap: victims == clusters[0].colours[0],
    };
    let technique = if clusters.len() == 1 { Technique::SimpleColouring } else { Technique::MultiColouring };
    Deduction::eliminating(technique, board.candidates(victims, 1 << digit), Pattern::Colours(colours))
}

pub fn simple<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    for digit in 0..board.size {
        for cluster in clusters(board, digit) {
            let wrapped = cluster.both_ways().into_iter().filter(|way| way.seen[0].meets(way.colours[0]));
            finds.offer(wrapped.filter_map(|way| step(board, digit, &[&way], way.colours[0])))?;
            let trapped = (cluster.seen[0] & cluster.seen[1]) - cluster.colours[0] - cluster.colours[1];
            finds.offer(step(board, digit, &[&cluster], trapped))?;
        }
    }
    GO_ON
}

pub fn multi<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    for digit in 0..board.size {
        let ways: Vec<Cluster<W>> = clusters(board, digit).iter().flat_map(Cluster::both_ways).collect();
        for (index, one) in ways.iter().enumerate() {
            for (place, other) in ways.iter().enumerate().filter(|&(place, _)| place / 2 != index / 2) {
                let [sees_first, sees_second] = other.colours.map(|colour| one.seen[0].meets(colour));
                if sees_first && sees_second && place.is_multiple_of(2) {
                    finds.offer(step(board, digit, &[one, other], one.colours[0]))?;
                }
                if sees_first && index < place {
                    let own = one.colours[0] | other.colours[0];
                    finds.offer(step(board, digit, &[one, other], (one.seen[1] & other.seen[1]) - own))?;
                }
            }
        }
    }
    GO_ON
}
