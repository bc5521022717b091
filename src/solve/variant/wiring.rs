//! Building the circuit of a sum, of a choice of sets, or of an automaton.

use crate::grid::Digits;
use crate::grid::rules::automaton::Automaton;
use crate::grid::rules::balance::{Balance, Reach};
use crate::grid::rules::sums::Sums;
use crate::solve::lanes::ruled::{Circuit, DIGITS, MOST_WIRES, TRUE, Wire, input};

/// What some cells may make, such as a total or a set of digits, each with the wire that says where they can.
type WiresByTotal = Vec<(i32, Wire)>;

/// A circuit, and if its cells all differ, the wire of each set of digits that they may hold.
type Built = (Circuit, Vec<(Digits, Wire)>);

struct Wiring<'a> {
    circuit: Circuit,
    sets: Vec<(Digits, Wire)>,
    allowed: &'a [Digits],
}

/// Nothing if it would be too large.
pub fn of_balance(balance: &Balance, allowed: &[Digits]) -> Option<Built> {
    let mut wiring = Wiring::new(&balance.cells, allowed);
    let mut reaches = Vec::new();
    balance.reach(&balance.cells.iter().map(|&cell| allowed[cell]).collect::<Vec<_>>(), &mut reaches)?;
    let mut shared: Option<WiresByTotal> = None;
    for (number, parts) in &balance.sides {
        let mut totals = vec![(*number, TRUE)];
        for index in parts.clone() {
            let (part, Reach { own, through, .. }) = (&balance.parts[index], reaches[index]);
            let made = if part.cells.len() == 1 {
                wiring.digits(part.cells.start).into_iter().map(|(digit, wire)| (digit * part.weight, wire)).collect()
            } else {
                let wanted: Vec<Digits> = sets_making(part.cells.len(), own);
                let sets = wiring.sets(part.cells.clone().collect(), &wanted)?;
                wiring.join(&sets, &[(0, TRUE)], |set, _| Some(Digits(set as u32).total() as i32))?
            };
            totals = match totals[..] {
                [(number, TRUE)] => made.into_iter().map(|(total, wire)| (number + total, wire)).collect(),
                _ => {
                    wiring.join(&totals, &made, |before, own| Some(before + own).filter(|&total| through.has(total)))?
                }
            };
        }
        shared = Some(match shared {
            Some(shared) => wiring.join(&shared, &totals, |one, other| (one == other).then_some(one))?,
            None => totals,
        });
    }
    wiring.finish(&shared?)
}

pub fn of_sets(cells: &[usize], wanted: &[Digits], allowed: &[Digits]) -> Option<Built> {
    let mut wiring = Wiring::new(cells, allowed);
    let sets = wiring.sets((0..cells.len()).collect(), wanted)?;
    wiring.finish(&sets)
}

pub fn of_automaton(cells: &[usize], automaton: &Automaton, allowed: &[Digits]) -> Option<Built> {
    let (mut wiring, mut wires) = (Wiring::new(cells, allowed), vec![None; automaton.states]);
    let mut layer: WiresByTotal = automaton.starts.iter().map(|&start| (start as i32, TRUE)).collect();
    for (index, moves) in automaton.moves.iter().enumerate() {
        layer.iter().for_each(|&(state, wire)| wires[state as usize] = Some(wire));
        let reached = moves.iter().filter_map(|own| Some((own, wires[own.from as usize]?)));
        let ways = reached.flat_map(|(own, wire)| {
            (own.digits & allowed[cells[index]]).map(move |digit| (own.to as i32, [input(index, digit), wire]))
        });
        layer = wiring.gates(ways.collect())?;
    }
    wiring.finish(&layer)
}

fn sets_making(length: usize, totals: Sums) -> Vec<Digits> {
    (0..512).map(Digits).filter(|set| set.len() == length && totals.has(set.total() as i32)).collect()
}

impl<'a> Wiring<'a> {
    fn new(cells: &[usize], allowed: &'a [Digits]) -> Self {
        Self { circuit: Circuit { cells: cells.to_vec(), ..Circuit::default() }, sets: Vec::new(), allowed }
    }

    fn digits(&self, index: usize) -> WiresByTotal {
        self.allowed[self.circuit.cells[index]].map(|digit| (digit.into(), input(index, digit))).collect()
    }

    /// The sets among `wanted` that the cells at `indices` may hold.
    fn sets(&mut self, indices: Vec<usize>, wanted: &[Digits]) -> Option<WiresByTotal> {
        let mut is_part = [false; 512];
        wanted.iter().for_each(|set| is_part[set.0 as usize] = true);
        for set in (1..512).rev() {
            if is_part[set] {
                Digits(set as u32).for_each(|digit| is_part[set - Digits::of(digit).0 as usize] = true);
            }
        }
        let single = |(digit, wire): (i32, Wire)| (Digits::of(digit as u8).0 as i32, wire);
        let singles =
            |wiring: &Self, index: usize| wiring.digits(index).into_iter().map(single).collect::<WiresByTotal>();
        let mut sets = singles(self, indices[0]);
        for &index in &indices[1..] {
            let union =
                |set: i32, digit: i32| (set & digit == 0 && is_part[(set | digit) as usize]).then_some(set | digit);
            sets = self.join(&sets, &singles(self, index), union)?;
        }
        if indices.len() == self.circuit.cells.len() {
            self.sets = sets.iter().map(|&(set, wire)| (Digits(set as u32), wire)).collect();
        }
        Some(sets)
    }

    /// What `make` makes of one from each layer.
    fn join(
        &mut self,
        left: &[(i32, Wire)],
        right: &[(i32, Wire)],
        make: impl Fn(i32, i32) -> Option<i32>,
    ) -> Option<WiresByTotal> {
        let mut ways: Vec<(i32, [Wire; 2])> = Vec::new();
        for &(one, left) in left {
            ways.extend(right.iter().filter_map(|&(other, right)| Some((make(one, other)?, [left, right]))));
        }
        self.gates(ways)
    }

    /// A gate for each thing that is made, open to any of the ways to make it.
    fn gates(&mut self, mut ways: Vec<(i32, [Wire; 2])>) -> Option<WiresByTotal> {
        ways.sort_unstable_by_key(|&(made, [left, right])| {
            i64::from(made) << 32 | i64::from(left) << 16 | i64::from(right)
        });
        let mut layer = Vec::new();
        for ways in ways.chunk_by(|(one, _), (other, _)| one == other) {
            if let [(made, [wire, TRUE])] = *ways {
                layer.push((made, wire));
                continue;
            }
            self.circuit.widths.push(ways.len() as u16);
            self.circuit.pairs.extend(ways.iter().map(|&(_, pair)| pair));
            layer.push((ways[0].0, self.last_wire()?));
        }
        Some(layer)
    }

    fn last_wire(&self) -> Option<Wire> {
        let wire = self.circuit.cells.len() * DIGITS + self.circuit.widths.len();
        (wire < MOST_WIRES).then_some(wire as Wire)
    }

    /// Any of `last` will do.
    fn finish(mut self, last: &[(i32, Wire)]) -> Option<Built> {
        self.circuit.widths.push(last.len() as u16);
        self.circuit.pairs.extend(last.iter().map(|&(_, wire)| [wire, TRUE]));
        self.last_wire().map(|_| (self.circuit, self.sets))
    }
}
