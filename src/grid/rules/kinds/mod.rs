//! Every kind of rule, one to a file.

mod anti_king;
mod anti_knight;
mod arrow;
mod between;
mod black;
mod cage;
pub mod candidates;
mod clone;
mod diagonal;
mod disjoint;
mod double_arrow;
mod entropic;
mod even;
mod house;
mod indexer;
mod maximum;
mod minimum;
mod modular;
mod nabner;
mod negative_ratio;
mod negative_xv;
mod non_consecutive;
mod odd;
mod palindrome;
mod quadruple;
mod region_sum;
mod regions;
mod renban;
mod sandwich;
mod skyscraper;
mod slow_thermo;
mod sum;
mod thermo;
mod whisper;
mod white;
pub mod windows;
mod x_sum;
mod zipper;

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::kind::Kind;

pub static ALL: &[Kind] = &[
    diagonal::KIND,
    diagonal::DOWN,
    diagonal::UP,
    windows::KIND,
    disjoint::KIND,
    anti_knight::KIND,
    anti_king::KIND,
    non_consecutive::KIND,
    negative_ratio::KIND,
    negative_xv::KIND,
    regions::KIND,
    house::KIND,
    cage::KIND,
    sum::KIND,
    thermo::KIND,
    slow_thermo::KIND,
    arrow::KIND,
    double_arrow::KIND,
    white::KIND,
    black::KIND,
    odd::KIND,
    even::KIND,
    candidates::KIND,
    minimum::KIND,
    maximum::KIND,
    quadruple::KIND,
    clone::KIND,
    renban::KIND,
    whisper::KIND,
    palindrome::KIND,
    between::KIND,
    region_sum::KIND,
    entropic::KIND,
    modular::KIND,
    nabner::KIND,
    zipper::KIND,
    sandwich::KIND,
    x_sum::KIND,
    skyscraper::KIND,
    indexer::ROW,
    indexer::COLUMN,
    indexer::BOX,
];

/// What else people call them.
pub const OTHER_NAMES: [(&str, &str); 14] = [
    ("diagonals", "diagonal"),
    ("sudoku-x", "diagonal"),
    ("windoku", "windows"),
    ("hyper", "windows"),
    ("disjoint-groups", "disjoint"),
    ("anti-consecutive", "non-consecutive"),
    ("extra-region", "house"),
    ("killer-cage", "cage"),
    ("little-killer", "sum"),
    ("thermometer", "thermo"),
    ("slow-thermometer", "slow-thermo"),
    ("whispers", "whisper"),
    ("german-whisper", "whisper"),
    ("quad", "quadruple"),
];

/// Letter case, hyphens, underscores and spaces make no difference.
pub fn named(name: &str) -> Option<&'static Kind> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    static BY_LETTERS: LazyLock<Vec<(Vec<u8>, &Kind)>> = LazyLock::new(|| {
        let own = ALL.iter().map(|kind| (kind.name, kind));
        let others =
            OTHER_NAMES.iter().filter_map(|&(other, name)| Some((other, ALL.iter().find(|kind| kind.name == name)?)));
        own.chain(others).map(|(name, kind)| (letters(name).collect(), kind)).collect()
    });
    let wanted: SmallVec<[u8; 32]> = letters(name).take(32).collect();
    BY_LETTERS.iter().find(|(known, _)| known[..] == wanted[..]).map(|&(_, kind)| kind)
}

/// For the kinds whose words depend on their number and the grid's size.
pub fn exact_demand(kind: &Kind, number: Option<u32>, size: usize) -> Option<String> {
    type Words = fn(Option<u32>, usize) -> String;
    let kinds: [(&Kind, Words); 5] = [
        (&white::KIND, white::demand),
        (&black::KIND, black::demand),
        (&whisper::KIND, whisper::demand),
        (&sandwich::KIND, sandwich::demand),
        (&entropic::KIND, entropic::demand),
    ];
    kinds.into_iter().find(|(own, _)| own.name == kind.name).map(|(_, demand)| demand(number, size))
}
