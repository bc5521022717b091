//! The text of a book's page on how to play, which fits the puzzles in it.

use ninefold::Grid;
use ninefold::legend::{Legend, Sign};

use super::design::{BookPuzzle, Design};
use super::words::has_no_cells;

pub fn paragraphs(design: &Design, entries: &[BookPuzzle]) -> Vec<String> {
    let words = &design.words;
    let (mut aims, mut rules) = (Vec::new(), Vec::new());
    for BookPuzzle { puzzle, .. } in entries {
        add_new(&mut aims, (aim(puzzle), symbols(puzzle)));
        let Some(legend) = puzzle.has_rules().then(|| Legend::of(puzzle)) else { continue };
        for ((sentence, sign), rule) in
            words.sentences(puzzle, &legend).into_iter().zip(&legend.signs).zip(puzzle.rules())
        {
            // The look of a line, and a rule that is written out with its cells, hold for one puzzle only.
            let is_general = !matches!(sign, Sign::Line(_)) && (*sign != Sign::None || has_no_cells(rule));
            if is_general && !["regions", "no-boxes"].contains(&rule.name()) {
                add_new(&mut rules, sentence);
            }
        }
    }
    // A box is a region too, so one sentence serves a book that has both.
    let is_covered =
        |(aim, symbols): &&(&str, String)| *aim == "play-boxes" && aims.contains(&("play-regions", symbols.clone()));
    let mut paragraphs: Vec<String> = aims
        .iter()
        .filter(|aim| !is_covered(aim))
        .map(|(aim, symbols)| words.filled(aim, "symbols", symbols))
        .collect();
    paragraphs.extend((!rules.is_empty()).then(|| words.get("play-rules").to_owned()));
    paragraphs.extend(rules.into_iter().map(|rule| format!("\u{2022} {rule}")));
    let has_levels = entries.iter().any(|entry| entry.level != entries[0].level);
    let has_givens = entries.iter().any(|entry| entry.puzzle.clues() > 0);
    let has_cages = entries.iter().flat_map(|entry| entry.puzzle.rules()).any(|rule| rule.name() == "cage");
    let advice = [
        ("play-logic", true),
        ("play-start", has_givens),
        ("play-cages", has_cages),
        ("play-notes", true),
        ("play-levels", has_levels),
        ("play-solutions", design.solutions),
    ];
    paragraphs.extend(advice.into_iter().filter(|&(_, fits)| fits).map(|(name, _)| words.get(name).to_owned()));
    paragraphs
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// The name of the text that says what to fill in.
fn aim(puzzle: &Grid) -> &'static str {
    match (0..puzzle.values().len()).any(|cell| puzzle.region(cell).is_some()) {
        true if puzzle.has_boxes() => "play-boxes",
        true => "play-regions",
        false => "play-no-boxes",
    }
}

/// Such as `1–9`, or `1–9, A–G`.
fn symbols(puzzle: &Grid) -> String {
    let all: Vec<char> = (1..=puzzle.shape().size() as u8).map(|value| puzzle.symbol(value)).collect();
    let run = |run: &[char]| match run {
        [first, _, .., last] => vec![format!("{first}\u{2013}{last}")],
        few => few.iter().map(char::to_string).collect(),
    };
    all.chunk_by(|&one, &next| one as u32 + 1 == next as u32).flat_map(run).collect::<Vec<String>>().join(", ")
}
