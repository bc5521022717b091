//! What a step rests on: the candidates that make its pattern, and those that had to go first.

use super::bits::{Bits, each};
use super::classic_sets::each_cell;
use super::deduction::{Bond, Candidate, Chain, ChainShape, Deduction, Escape, Link, Need, Pattern, Reason};
use super::scene::Scene;
use super::technique::Technique;

/// The cells, and the digits in houses, of which the pattern takes every candidate into account.
pub fn needs(scene: &Scene, step: &Deduction) -> Vec<Need> {
    let cells = |cells: &[usize]| cells.iter().copied().map(Need::Cell).collect();
    let in_houses = |houses: &[usize], digit: usize| houses.iter().map(|&house| Need::Digit { house, digit }).collect();
    let lines = |cell: usize| [scene.terrain.row_of(cell), scene.terrain.column_of(cell)];
    let hidden = |house: usize, digits: Bits| each(digits).map(|digit| Need::Digit { house, digit }).collect();
    let placed = step.placement.into_iter();
    match &step.pattern {
        Pattern::Single { house: Some(house) } if step.technique == Technique::HiddenSingle => {
            placed.map(|placed| Need::Digit { house: *house, digit: placed.digit() }).collect()
        }
        Pattern::Single { .. } | Pattern::Revealed => placed.map(|placed| Need::Cell(placed.cell())).collect(),
        &Pattern::Locked { digit, base, .. } | &Pattern::Seen { digit, house: base } => in_houses(&[base], digit),
        Pattern::NakedSet(set) | Pattern::LockedSet(set, _) => cells(&scene.cells_of(*set)),
        Pattern::HiddenSet(set) => hidden(set.house, set.digits),
        Pattern::Fish(fish) => in_houses(&fish.base.houses().collect::<Vec<_>>(), fish.digit),
        &Pattern::Wing { pivot, pincers: [one, other] } => cells(&[pivot, one, other]),
        Pattern::Loop { cells: ring, escape, .. } => match *escape {
            Escape::OneCell | Escape::OneDigit => cells(ring),
            Escape::Naked(set) => [cells(ring), cells(&scene.cells_of(set))].concat(),
            Escape::Hidden(set) => [cells(ring), hidden(set.house, set.digits)].concat(),
            Escape::Conjugate { house, digit } => [cells(ring), in_houses(&[house], digit)].concat(),
            Escape::Cross { digit } => {
                [cells(ring), in_houses(&[lines(ring[0]), lines(ring[2])].concat(), digit)].concat()
            }
            Escape::Corner { digit } => [cells(ring), in_houses(&lines(ring[2]), digit)].concat(),
        },
        Pattern::Bug { .. } => (0..scene.marks.len()).map(Need::Cell).collect(),
        Pattern::Exclusion { cells: aligned, excluders } => {
            aligned.iter().copied().chain(each_cell(*excluders)).map(Need::Cell).collect()
        }
        Pattern::Chain(chain) => needs_of_chain(scene, chain),
        Pattern::Alternating(chain) => {
            let links = chain.links.iter().flat_map(|link| match &link.bond {
                Bond::Cell => cells(&link.ends[0].cells),
                Bond::House(house) => in_houses(&[*house], link.ends[0].digit),
                Bond::Set(set) => cells(set),
            });
            links.collect()
        }
        Pattern::Colours(colours) => in_houses(&colours.houses, colours.digit),
        Pattern::SueDeCoq { centre, arms, .. } => [cells(centre), cells(&arms.concat())].concat(),
        Pattern::Sets { sets, .. } => cells(&sets.concat()),
        Pattern::Blossom { stem, petals } => {
            petals.iter().flat_map(|(_, petal)| cells(petal)).chain([Need::Cell(*stem)]).collect()
        }
        Pattern::Demand { cells: involved, .. } => cells(involved),
        Pattern::Twins(twins) => twins.iter().flat_map(|twin| needs(scene, twin)).collect(),
    }
}

fn needs_of_chain(scene: &Scene, chain: &Chain) -> Vec<Need> {
    let of_link = |link: &Link| match (&link.reason, chain.shape) {
        (Reason::Deduction(inner), _) => needs(scene, inner),
        (&Reason::Demand(index), _) => vec![Need::Demand(index)],
        (Reason::Assumed, ChainShape::Emptying(need)) => vec![need],
        _ if !link.holds => Vec::new(),
        (Reason::Cell, _) | (Reason::Assumed, ChainShape::Cell) => vec![Need::Cell(link.candidate.cell())],
        (&Reason::House(house), _) | (Reason::Assumed, ChainShape::Region(house)) => {
            vec![Need::Digit { house, digit: link.candidate.digit() }]
        }
        _ => Vec::new(),
    };
    chain.links().flat_map(of_link).collect()
}

/// Whether a step might not hold if a candidate that has gone were still there.
pub fn rests_on_loss(scene: &Scene, step: &Deduction, gone: &[Candidate]) -> bool {
    let terrain = &scene.terrain;
    let is_harmless = |lost: &Candidate| match &step.pattern {
        &Pattern::Locked { cover, .. } => terrain.is_in(lost.cell(), cover),
        Pattern::NakedSet(set) | Pattern::LockedSet(set, _) => set.digits >> lost.digit() & 1 != 0,
        Pattern::HiddenSet(set) => scene.cells_of(*set).contains(&lost.cell()),
        Pattern::Fish(fish) if fish.fins.is_empty() => {
            fish.cover.houses().any(|house| terrain.is_in(lost.cell(), house))
        }
        _ => false,
    };
    let needs = needs(scene, step);
    gone.iter().filter(|lost| !is_harmless(lost)).any(|lost| {
        needs.iter().any(|&need| match need {
            Need::Cell(cell) => lost.cell() == cell,
            Need::Digit { house, digit } => lost.digit() == digit && terrain.is_in(lost.cell(), house),
            Need::Demand(index) => terrain.demands[index].cells.contains(&lost.cell()),
        })
    })
}

/// The candidates that make up a step's pattern, in reading order.
pub fn pattern_candidates(scene: &Scene, step: &Deduction) -> Vec<Candidate> {
    let of_need = |need: Need| match need {
        Need::Cell(cell) => scene.candidates(&[cell], !0),
        Need::Digit { house, digit } => scene.candidates(&scene.terrain.houses[house].cells, 1 << digit),
        Need::Demand(index) => scene.candidates(&scene.terrain.demands[index].cells, !0),
    };
    let mut candidates: Vec<Candidate> = match &step.pattern {
        Pattern::Bug { extras, escape: Escape::Naked(set) } => {
            [extras.clone(), scene.candidates(&scene.cells_of(*set), !0)].concat()
        }
        Pattern::Bug { extras, .. } => extras.clone(),
        Pattern::Chain(chain) => chain.links().map(|link| link.candidate).collect(),
        _ => needs(scene, step).into_iter().flat_map(of_need).collect(),
    };
    candidates.sort_unstable();
    candidates.dedup();
    candidates
}

/// The cells of its pattern, in reading order.
pub fn pattern_cells(scene: &Scene, step: &Deduction) -> Vec<usize> {
    let mut cells: Vec<usize> = match &step.pattern {
        Pattern::Loop { cells, .. } | Pattern::Demand { cells, .. } => cells.clone(),
        _ => Vec::new(),
    };
    cells.extend(pattern_candidates(scene, step).iter().map(|candidate| candidate.cell()));
    cells.sort_unstable();
    cells.dedup();
    cells
}
