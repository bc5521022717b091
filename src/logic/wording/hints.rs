//! Less than a whole step: a nudge, and the outline of its pattern.

use super::rules;
use crate::logic::bits::Bits;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::demand::DemandSource;
use crate::logic::grounds::{pattern_candidates, pattern_cells};
use crate::logic::scene::Scene;
use crate::logic::technique::Technique::{self, *};

pub fn nudge(scene: &Scene, step: &Deduction) -> String {
    let pattern = pattern_candidates(scene, step);
    let digits = pattern.iter().fold(0, |digits: Bits, candidate| digits | 1 << candidate.digit());
    let home = |cell: usize| scene.house(scene.terrain.homes[cell][0].0);
    let near = pattern.first().map_or("the grid", |candidate| home(candidate.cell()));
    let place = match &step.pattern {
        &Pattern::Single { house: Some(house) }
        | &Pattern::Locked { base: house, .. }
        | &Pattern::Seen { house, .. } => {
            format!("in {}", scene.house(house))
        }
        Pattern::NakedSet(set) | Pattern::LockedSet(set, _) | Pattern::HiddenSet(set) => {
            format!("in {}", scene.house(set.house))
        }
        Pattern::Single { .. } => format!("in {near}"),
        Pattern::Revealed => return format!("No technique applies here. Try a guess in {near}."),
        &Pattern::Wing { pivot, .. } => format!("with its pivot in {}", home(pivot)),
        &Pattern::Loop { digits, .. } => format!("on the digits {}", scene.digits(digits, "and")),
        &Pattern::Demand { index, .. } => match &scene.terrain.demands[index].source {
            DemandSource::InniesOuties { name, .. } => format!("of {name}"),
            &DemandSource::Rule(rule) if step.technique == Rule => {
                return format!("Look at what the {} rule allows in {near}.", scene.puzzle.rules()[rule].name());
            }
            _ => format!("that touches {near}"),
        },
        Pattern::Chain(chain) => format!("that starts in {}", home(chain.branches[0][0].candidate.cell())),
        _ if digits.is_power_of_two() && step.technique != BugPlusOne => {
            format!("on the digit {}", scene.digits(digits, "and"))
        }
        _ => format!("that touches {near}"),
    };
    format!("Look for {} {place}.", with_article(step.technique))
}

fn with_article(technique: Technique) -> String {
    let title = technique.title();
    // Capitals that stand for something stay.
    let is_name = technique == SueDeCoq || !title.as_bytes()[1].is_ascii_lowercase();
    let name = if is_name { title } else { title[..1].to_lowercase() + &title[1..] };
    match technique {
        LastCell => "the last empty cell".to_owned(),
        Pointing | Claiming | DirectPointing | DirectClaiming => format!("a {name} pair or triple"),
        InniesOuties => format!("the {name}"),
        SimpleColouring | MultiColouring => name,
        _ => format!("{} {name}", if name.starts_with(['a', 'e', 'A', 'X']) { "an" } else { "a" }),
    }
}

pub fn outline(scene: &Scene, step: &Deduction) -> String {
    let cells = pattern_cells(scene, step);
    let within = match step.pattern {
        Pattern::Single { house: Some(house) } | Pattern::Locked { base: house, .. } | Pattern::Seen { house, .. } => {
            format!(", in {}", scene.house(house))
        }
        Pattern::NakedSet(set) | Pattern::HiddenSet(set) => format!(", in {}", scene.house(set.house)),
        Pattern::Demand { index, .. } => format!(", with {}", rules::name(scene, index)),
        _ => String::new(),
    };
    format!("{}: look at {}{within}. {}", step.technique.title(), scene.cells(&cells, "and"), idea(step.technique))
}

/// How a technique works, with no word of any one instance.
fn idea(technique: Technique) -> &'static str {
    match technique {
        LastCell => "The last empty cell of a house takes the digit that the house lacks.",
        NakedSingle => "A cell that has one candidate left must take it.",
        HiddenSingle => "A digit that has one place left in a house must go there.",
        Pointing | Claiming | DirectPointing | DirectClaiming => {
            "A cell that sees all of a digit's places in a house, as when those lie in one line or box, cannot have it."
        }
        NakedPair | NakedTriple | NakedQuad | LockedPair | LockedTriple => {
            "Cells that have only as many candidates as there are cells use those digits up, in every house they share."
        }
        HiddenPair | HiddenTriple | HiddenQuad | DirectHiddenPair | DirectHiddenTriple => {
            "Digits that have only as many places in a house as there are digits leave no room there for others."
        }
        XWing | Swordfish | Jellyfish => {
            "If a digit's places in some lines, the base, lie in as many crossing lines, the cover, then the rest of the cover cannot have it."
        }
        FinnedXWing | FinnedSwordfish | FinnedJellyfish | SashimiXWing | SashimiSwordfish | SashimiJellyfish => {
            "A digit would make a fish but for a few places, the fins. What the fish would remove can go if it also sees every fin."
        }
        Skyscraper | TwoStringKite | TurbotFish => {
            "A digit has two places in each of two houses, and one of each see each other. Then one of the other two has it."
        }
        EmptyRectangle => {
            "In a box a digit lies on one row and one column. Another house has two places for it, and one of them rules out an arm of that cross."
        }
        RemotePair => "Along cells that have the same two candidates, each seeing the next, the two digits take turns.",
        WWing => {
            "Two cells have the same two candidates, and a house keeps them from both taking one. So one of them takes the other."
        }
        XyWing | XyzWing => {
            "Whichever digit the pivot takes, one same digit is forced into a pincer, or into the pivot itself."
        }
        UniqueRectangle | UniqueLoop | UniqueRectangle1 | UniqueRectangle2 | UniqueRectangle3 | UniqueRectangle4
        | UniqueRectangle5 | UniqueRectangle6 | HiddenRectangle | AvoidableRectangle1 | AvoidableRectangle2 => {
            "If these corners held only two digits, the two could swap. The puzzle has one solution, so something must prevent that."
        }
        Bug | BugPlusOne => {
            "With two candidates in every cell and two places for every digit, there would not be just one solution. Something must prevent that."
        }
        SimpleColouring | MultiColouring => {
            "Give opposite colours to a digit's two places in each house that has only two. One colour is true throughout, and the other false."
        }
        SueDeCoq => {
            "Cells where two houses cross, with some more from each, have only as many digits as cells, and so use them all up."
        }
        AlsXz | AlsXyWing | AlsChain => {
            "An almost locked set has one digit more than cells, so if it loses one it holds all the others. That may take a digit from the next set."
        }
        DeathBlossom => {
            "Each candidate of one cell, the stem, locks an almost locked set, and all those sets then hold one same digit."
        }
        AlignedPairExclusion | AlignedTripletExclusion => {
            "Some ways to fill these cells together would leave another cell with no candidate."
        }
        XChain | XyChain | Aic | GroupedAic | DiscontinuousLoop | GroupedDiscontinuousLoop => {
            "Links take turns: if this is false, that is true; if that is true, the next is false. So one end of the chain is true."
        }
        XCycle | YCycle | MixedCycle | ContinuousLoop | GroupedContinuousLoop => {
            "Strong and weak links take turns round a closed loop, so one end of each weak link is true."
        }
        ForcingChain | ForcingNet | Nishio | MultipleChain | DynamicChain | DynamicChainPlus | NestedChain => {
            "Suppose a candidate and follow what it forces, until something breaks or every case agrees."
        }
        CageCombination => {
            "Only a few sets of different digits make a cage's sum. A candidate that is in no such filling can go."
        }
        InniesOuties => {
            "Whole houses have a known sum. Take away the cages in them, and a few cells are left with a known sum too."
        }
        RequiredDigit => {
            "If every way to keep a rule uses one digit, a cell that sees all its places there cannot have it."
        }
        Rule => "A candidate that fits no way to keep the rule can go.",
        BruteForce => "No technique applies here, so try each candidate in turn.",
    }
}
