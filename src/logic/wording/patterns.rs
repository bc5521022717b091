//! Singles, sets, fish, wings, colours and exclusions in plain words.

use super::notation::Paragraph;
use crate::logic::bits::{Bits, each, first};
use crate::logic::classic_sets::{ClassicCells, each_cell};
use crate::logic::deduction::{Candidate, Colours, Deduction, Fish, Pattern, Subset};
use crate::logic::scene::Scene;
use crate::logic::technique::Technique;

/// For the patterns that need no look at the candidates, which are those that chains use too.
pub fn simple_reason(scene: &Scene, step: &Deduction) -> String {
    let placed = step.placement.unwrap_or(Candidate::new(0, 0));
    let (cell, digit) = (scene.cell(placed.cell()), scene.digit(placed.digit()));
    match step.pattern {
        Pattern::Single { house: Some(house) } if step.technique == Technique::LastCell => {
            format!("The last empty cell of {} is {cell}.", scene.house(house))
        }
        Pattern::Single { house: Some(house) } => {
            format!("In {}, {digit} has only one place left.", scene.house(house))
        }
        Pattern::Single { house: None } => format!("Only one candidate is left in {cell}."),
        Pattern::Revealed => format!("No technique applies here, so the digit of {cell} is taken from the solution."),
        Pattern::Locked { digit, base, cover, then } => {
            let rest =
                then.map(|other| format!(" That leaves it one place in {}.", scene.house(other))).unwrap_or_default();
            let (base, cover, digit) = (scene.house(base), scene.house(cover), scene.digit(digit));
            format!("In {base}, every place for {digit} lies in {cover}, so the rest of {cover} cannot have it.{rest}")
        }
        Pattern::Seen { digit, house } => {
            let places = scene.candidates(&scene.terrain.houses[house].cells, 1 << digit);
            let places: Vec<usize> = places.iter().map(|place| place.cell()).collect();
            let (house, digit, places) = (scene.house(house), scene.digit(digit), scene.cells(&places, "or"));
            format!(
                "In {house}, {digit} is at {places}. Under this puzzle's rules, a cell that sees them all cannot have it."
            )
        }
        Pattern::NakedSet(set) => naked(scene, set, scene.house(set.house)),
        Pattern::LockedSet(set, other) => {
            naked(scene, set, &format!("both {} and {}", scene.house(set.house), scene.house(other)))
        }
        Pattern::HiddenSet(set) => format!(
            "In {}, {} fit only in {}, so those cells hold nothing else.{}",
            scene.house(set.house),
            scene.digits(set.digits, "and"),
            scene.cells(&scene.cells_of(set), "and"),
            step.placement.map(|_| format!(" That leaves one place there for {digit}.")).unwrap_or_default()
        ),
        Pattern::Fish(ref own) => fish(scene, own),
        _ => String::new(),
    }
}

fn naked(scene: &Scene, set: Subset, houses: &str) -> String {
    let (cells, digits) = (scene.cells(&scene.cells_of(set), "and"), scene.digits(set.digits, "and"));
    format!("Between them, {cells} have only the candidates {digits}, and so use them up in {houses}.")
}

fn fish(scene: &Scene, fish: &Fish) -> String {
    let (base, cover, digit) = (scene.lines(fish.base), scene.lines(fish.cover), scene.digit(fish.digit));
    let start = format!("The base is {base}, and the cover is {cover}. In the base, {digit} fits only in the cover");
    let (fins, a_fin, all) = match fish.fins.len() {
        0 => return format!("{start}, so each line of the cover gets its {digit} there."),
        1 => ("fin", "the fin", "the fin"),
        _ => ("fins", "a fin", "every fin"),
    };
    format!(
        "{start} or in the {fins} {}. Either {a_fin} is {digit}, or each line of the cover gets its {digit} in the \
         base. Both rule out any other cell of the cover that sees {all}.",
        scene.cells(&fish.fins, "and")
    )
}

pub fn wing(scene: &Scene, pivot: usize, pincers: [usize; 2]) -> String {
    let marks = &scene.marks;
    let shared = marks[pincers[0]] & marks[pincers[1]];
    let digit = scene.digit(first(shared));
    let [one, other] = pincers.map(|pincer| {
        format!(
            "If it is {}, the pincer {} is {digit}.",
            scene.digit(first(marks[pincer] & !shared)),
            scene.cell(pincer)
        )
    });
    let mut holders: Vec<usize> =
        [pivot, pincers[0], pincers[1]].into_iter().filter(|&cell| marks[cell] & shared != 0).collect();
    holders.sort_unstable();
    format!(
        "The pivot {} is {}. {one} {other} Either way one of {} is {digit}, and a cell that sees them all is not.",
        scene.cell(pivot),
        scene.digits(marks[pivot], "or"),
        scene.cells(&holders, "and"),
    )
}

pub fn colours(scene: &Scene, colours: &Colours) -> Vec<Paragraph> {
    let digit = scene.digit(colours.digit);
    let opening = format!(
        "Where {digit} has two places in a house, give them opposite colours. Of two such colours, one is all {digit} \
         and the other has none."
    );
    let cluster = |(cells, [one, other]): (&[Vec<usize>; 2], [&str; 2])| {
        Paragraph::item(format!(
            "{one}: {}. {other}: {}.",
            scene.cells(&cells[0], "and"),
            scene.cells(&cells[1], "and")
        ))
    };
    let closing = match (colours.clusters.len(), colours.is_wrap) {
        (1, true) => format!("Two blue cells see each other, so blue has no {digit}: a wrap."),
        (1, false) => format!("A cell that sees both blue and green is not {digit}: a trap."),
        (_, true) => format!("Blue sees both red and yellow, so blue has no {digit}."),
        (_, false) => {
            format!("Blue sees red, so green or yellow is {digit}, and a cell that sees both of those is not.")
        }
    };
    let clusters = colours.clusters.iter().zip([["Blue", "Green"], ["Red", "Yellow"]]).map(cluster);
    [Paragraph::top(opening)].into_iter().chain(clusters).chain([Paragraph::top(closing)]).collect()
}

pub fn exclusion(scene: &Scene, step: &Deduction, aligned: &[usize], excluders: ClassicCells) -> Vec<Paragraph> {
    let mut lines =
        vec![Paragraph::top(format!("Try the ways to fill {}, in that order.", scene.cells(aligned, "and")))];
    let mut fillings: Vec<Vec<Candidate>> = vec![Vec::new()];
    for &next in aligned {
        let extended = |filling: &Vec<Candidate>| {
            each(scene.marks[next])
                .map(|digit| [&filling[..], &[Candidate::new(next, digit)]].concat())
                .collect::<Vec<_>>()
        };
        fillings = fillings.iter().flat_map(extended).collect();
    }
    for filling in fillings.iter().filter(|filling| filling.iter().any(|used| step.eliminations.contains(used))) {
        let used = filling.iter().fold(0, |used: Bits, candidate| used | 1 << candidate.digit());
        let repeated = filling
            .iter()
            .find(|a| filling.iter().any(|b| a.digit() == b.digit() && scene.terrain.sees(a.cell(), b.cell())));
        let emptied = each_cell(excluders).find(|&excluder| scene.marks[excluder] & !used == 0);
        let fault = match (repeated, emptied) {
            (Some(twice), _) => format!("puts two {}s in one house", scene.digit(twice.digit())),
            (None, emptied) => format!("leaves no candidate for {}", scene.cell(emptied.unwrap_or_default())),
        };
        let values: Vec<String> = filling.iter().map(|candidate| scene.digit(candidate.digit()).to_string()).collect();
        lines.push(Paragraph::item(format!("{} {fault}.", values.join(", "))));
    }
    lines
}
