//! Names that are one slip away from a rule's.

use std::sync::LazyLock;

use crate::grid::Rule;
use crate::grid::fpuzzles::KEYS;

/// A letter more or another letter turns a shorter name into a common word: `seven`, `page`, `block`.
const SHORTEST_DISTINCT_NAME: usize = 6;

pub fn letters(name: &str) -> Vec<u8> {
    name.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase()).collect::<Vec<_>>()
}

/// Whether some text starts with the first three letters of a rule's name, or of a word such as `rules`.
/// Few titles and keys do, so it spares them all other questions.
pub fn may_start_name(text: &[u8]) -> bool {
    static STARTS: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
        let others = ["rules", "sums", "constraints", "killer", "kropki", "jigsaw"];
        let names = Rule::names().chain(Rule::other_names()).chain(KEYS.iter().map(|key| key.name)).chain(others);
        let mut starts: Vec<[u8; 3]> =
            names.filter_map(|name| name.to_lowercase().as_bytes().first_chunk().copied()).collect();
        starts.sort_unstable();
        starts.dedup();
        starts
    });
    text.first_chunk::<3>()
        .is_some_and(|start| STARTS.binary_search(&start.map(|letter| letter.to_ascii_lowercase())).is_ok())
}

/// The rule that was meant by a name that no rule has.
pub fn mistyped(name: &str) -> Option<&'static str> {
    static NAMES: LazyLock<Vec<(&str, Vec<u8>)>> =
        LazyLock::new(|| Rule::names().map(|name| (name, letters(name))).collect::<Vec<_>>());
    let typed = Some(letters(name)).filter(|typed| typed.len() >= 3)?;
    NAMES
        .iter()
        .find(|(_, known)| typed.len().abs_diff(known.len()) <= 1 && is_slip(&typed, known))
        .map(|&(meant, _)| meant)
        .filter(|_| !Rule::is_name(name))
}

/// The rules that make a variant, where it goes by another name.
pub fn rules_of_variant(name: &str) -> Option<&'static [&'static str]> {
    const VARIANTS: [(&str, &[&str]); 5] = [
        ("killer", &["cage"]),
        ("jigsaw", &["regions"]),
        ("kropki", &["white", "black"]),
        ("xv", &["sum"]),
        ("x", &["diagonal"]),
    ];
    VARIANTS.into_iter().find(|(variant, _)| name.eq_ignore_ascii_case(variant)).map(|(_, rules)| rules)
}

/// The rule that says what a clue of another name does.
pub fn rule_for(clue: &str, has_cells: bool) -> Option<&'static str> {
    match clue.to_ascii_lowercase().as_str() {
        "greater" | "greater-than" | "less" | "less-than" | "inequality" => Some("thermo"),
        "v" => Some("sum 5"),
        "x" if has_cells => Some("sum 10"),
        _ => None,
    }
}

fn is_slip(typed: &[u8], known: &[u8]) -> bool {
    let is_distinct = known.len() >= SHORTEST_DISTINCT_NAME;
    let same = typed.iter().zip(known).take_while(|(typed, known)| typed == known).count();
    match (&typed[same..], &known[same..]) {
        (typed, [_, known @ ..]) if typed == known => true,
        ([a, b, typed @ ..], [c, d, known @ ..]) if (a, b, typed) == (d, c, known) => true,
        ([_, typed @ ..], known) => is_distinct && (typed == known || Some(typed) == known.get(1..)),
        _ => false,
    }
}
