//! The steps to a player's next digit, in words that fit a screen.

use ninefold::logic::Step;

use super::text::{self, push_wrapped};

const SCREEN_LINES: usize = 40;

/// Of more steps than fit even in brief, so many are given from each end.
const STEPS_AT_EACH_END: usize = 4;

const SHORTENED: &str = "The proof is longer than this; --full shows the whole of it.";

/// A line for each paragraph. Unless `is_full`, the longest steps give only what they show, until all fit.
pub fn way_to_digit(steps: &[Step], is_full: bool) -> String {
    let mut texts: Vec<String> = steps.iter().map(in_full).collect();
    let fits = |texts: &[String]| texts.iter().map(|text| lines(text)).sum::<usize>() < SCREEN_LINES;
    if is_full || fits(&texts) {
        return texts.join("\n");
    }
    let mut longest_first: Vec<usize> = (0..steps.len()).collect();
    longest_first.sort_by_key(|&index| std::cmp::Reverse(texts[index].len()));
    for index in longest_first {
        if !fits(&texts) {
            texts[index] = format!("{}:\n  {}", steps[index].technique().title(), steps[index].conclusion());
        }
    }
    if !fits(&texts) && steps.len() > 2 * STEPS_AT_EACH_END {
        let middle = STEPS_AT_EACH_END..steps.len() - STEPS_AT_EACH_END;
        let gap = format!("Then come {}.", text::counted(middle.len() as u64, "more step"));
        texts.splice(middle, [gap]);
    }
    texts.push(SHORTENED.to_owned());
    texts.join("\n")
}

fn in_full(step: &Step) -> String {
    let parts = step.reasoning().into_iter().map(|part| "  ".repeat(part.depth + 1) + &part.text);
    [step.technique().title() + ":"].into_iter().chain(parts).collect::<Vec<String>>().join("\n")
}

/// Each paragraph is wrapped under its own indent.
pub(super) fn wrapped(text: &str) -> String {
    let mut wrapped = String::new();
    for paragraph in text.lines() {
        let (indent, words) = paragraph.split_at(paragraph.len() - paragraph.trim_start().len());
        push_wrapped(&mut wrapped, indent, words);
    }
    wrapped
}

fn lines(text: &str) -> usize {
    wrapped(text).lines().count()
}
