//! Every kind of rule, one to a file.

mod anti_king;
mod anti_knight;
mod anti_taxicab;
mod arrow;
mod barred;
mod between;
mod black;
mod cage;
pub mod candidates;
mod clone;
mod count_distinct;
mod counting_circles;
mod diagonal;
mod disjoint;
mod double_arrow;
mod entropic;
mod equal_sum;
mod equality_cage;
mod even;
mod flatmates;
mod full_rank;
mod global_groups;
mod group_line;
mod hidden_skyscraper;
mod house;
mod indexer;
mod lockout;
mod look_and_say;
mod lunchbox;
mod maximum;
mod minimum;
mod modular;
mod nabner;
mod negative_ratio;
mod negative_xv;
pub mod no_boxes;
mod no_rank_ties;
mod non_consecutive;
mod numbered_room;
mod odd;
mod palindrome;
mod quadruple;
mod region_sum;
mod regions;
mod rellik;
mod renban;
mod same_values;
mod sandwich;
mod sequence;
mod skyscraper;
mod slow_thermo;
mod sum;
mod sum_line;
mod thermo;
mod value_indexing;
mod weighted_sum;
mod whisper;
mod white;
pub mod windows;
mod x_sum;
mod zipper;

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::kind::Kind;

/// Seeds depend on this order, so a new kind goes last.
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
    no_boxes::KIND,
    anti_taxicab::KIND,
    flatmates::KIND,
    global_groups::ENTROPY,
    global_groups::MODULAR,
    global_groups::LISTED,
    no_rank_ties::KIND,
    barred::WHITE,
    barred::BLACK,
    barred::SUM,
    weighted_sum::KIND,
    equal_sum::KIND,
    same_values::KIND,
    look_and_say::KIND,
    counting_circles::KIND,
    count_distinct::KIND,
    rellik::KIND,
    equality_cage::KIND,
    lunchbox::KIND,
    group_line::KIND,
    sum_line::LINE,
    sum_line::LOOP,
    sequence::KIND,
    lockout::KIND,
    value_indexing::KIND,
    numbered_room::KIND,
    hidden_skyscraper::KIND,
    full_rank::KIND,
    full_rank::TIED,
];

/// What else people call them.
pub const OTHER_NAMES: [(&str, &str); 17] = [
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
    ("latin-square", "no-boxes"),
    ("lockout-line", "lockout"),
    ("rellik-cage", "rellik"),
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
