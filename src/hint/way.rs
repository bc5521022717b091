//! The steps to a player's next digit, in words that fit a screen.

use crate::logic::Step;
use crate::prose::{counted, wrapped};

/// Of more steps than fit even in brief, so many are given from each end.
const STEPS_AT_EACH_END: usize = 4;

/// A line for each paragraph. The longest steps give only what they show, until all fit in `room` lines. Says too whether
/// anything is left out.
pub fn in_words(steps: &[Step], room: usize) -> (String, bool) {
    let mut texts: Vec<String> = steps.iter().map(in_full).collect();
    let fits = |texts: &[String]| texts.iter().map(|text| wrapped(text).lines().count()).sum::<usize>() <= room;
    let is_shortened = !fits(&texts);
    let mut longest_first: Vec<usize> = (0..steps.len()).collect();
    longest_first.sort_by_key(|&index| std::cmp::Reverse(texts[index].len()));
    for index in longest_first {
        if !fits(&texts) {
            texts[index] = format!("{}:\n  {}", steps[index].technique().title(), in_brief(&steps[index]));
        }
    }
    if !fits(&texts) && steps.len() > 2 * STEPS_AT_EACH_END {
        let middle = STEPS_AT_EACH_END..steps.len() - STEPS_AT_EACH_END;
        let gap = format!("Then come {}.", counted(middle.len() as u64, "more step"));
        texts.splice(middle, [gap]);
    }
    (texts.join("\n"), is_shortened)
}

fn in_brief(step: &Step) -> String {
    step.conclusion().replacen("So remove", "Remove", 1).replacen("So ", "", 1)
}

fn in_full(step: &Step) -> String {
    let parts = step.reasoning().into_iter().map(|part| "  ".repeat(part.depth + 1) + &part.text);
    [step.technique().title() + ":"].into_iter().chain(parts).collect::<Vec<String>>().join("\n")
}
