//! The names that players know some forcing chains by.

use super::graph::AllowedLinks;
use crate::logic::classic_sets::{COLUMNS, ROWS, places_of};
use crate::logic::deduction::{Link, Reason};
use crate::logic::technique::Technique;

pub fn of_forcing_chain(links: &[Link], used: AllowedLinks) -> Technique {
    let removes = links[0].holds;
    let strong = || links.iter().skip(1).filter(|link| link.holds);
    let in_cell = |link: &Link| matches!(link.reason, Reason::Cell);
    // Links 1 and 2 are the ends of the first strong link, 3 and 4 those of the second.
    let shares = |link: usize, kind: usize| {
        let house = |link: usize| places_of(links[link].candidate.cell())[kind / 9].0;
        house(link) == house(link + 1)
    };
    if used == AllowedLinks::OneDigit {
        let is_pair_of_links = removes && links.len() == 6;
        let runs = |first: usize, between: usize, second: usize| {
            is_pair_of_links && shares(1, first) && shares(2, between) && shares(3, second)
        };
        if runs(ROWS, COLUMNS, ROWS) || runs(COLUMNS, ROWS, COLUMNS) {
            Technique::Skyscraper
        } else if runs(ROWS, 0, COLUMNS) || runs(COLUMNS, 0, ROWS) {
            Technique::TwoStringKite
        } else {
            Technique::XChain
        }
    } else if !removes || links.iter().any(|link| !link.holds && in_cell(link)) {
        Technique::ForcingChain
    } else if strong().all(in_cell) {
        Technique::XyChain
    } else if strong().map(in_cell).eq([true, false, true]) {
        Technique::WWing
    } else {
        Technique::ForcingChain
    }
}
