//! The player's order of techniques, which is HoDoKu's where that has them.

use super::board::PlayerBoard;
use super::finds::{Finds, FruitlessSearches};
use super::graph::ChainLinks;
use super::study::Study;
use super::{
    almost_locked, alternating, basics, blossom, colouring, finned, forcing, pairs, rectangles, ruled, sue_de_coq,
    turbots,
};
use crate::grid::Deadline;
use crate::logic::bits::{Flow, GO_ON};
use crate::logic::board::RatingBoard;
use crate::logic::chains;
use crate::logic::deduction::Deduction;
use crate::logic::level::Level::{self, Easy, Expert, Extreme, Hard, Medium};
use crate::logic::technique::Technique::{self, *};

/// How hard a step is: its level, and then its place in the order.
pub type Rank = (Level, usize);

/// The rank of a digit taken from the solution.
pub const HIGHEST_RANK: Rank = (Extreme, usize::MAX);

/// The techniques that a search may give, and the search, which is told the first of them.
type Rung<const W: usize> = (Level, &'static [Technique], fn(&Study<'_, W>, Technique, &mut Finds) -> Flow);

const ANY: usize = usize::MAX;

/// The first techniques of the searches that find only alternating chains.
const CHAINS: [Technique; 7] = [XChain, XyChain, ContinuousLoop, GroupedContinuousLoop, AlsXz, AlsXyWing, AlsChain];

impl<const W: usize> PlayerBoard<W> {
    #[rustfmt::skip]
    const ORDER: &'static [Rung<W>] = &[
        (Easy, &[LastCell], |board, _, finds| basics::last_cells(board, finds)),
        (Easy, &[NakedSingle], |board, _, finds| basics::naked_singles(board, finds)),
        (Easy, &[HiddenSingle], |board, _, finds| basics::hidden_singles(board, finds)),
        (Easy, &[CageCombination], |board, name, finds| ruled::narrowings(board, name, ANY, finds)),
        (Easy, &[Rule], |board, name, finds| ruled::narrowings(board, name, ANY, finds)),
        (Easy, &[InniesOuties], |board, name, finds| ruled::narrowings(board, name, 1, finds)),
        (Medium, &[LockedPair], |board, _, finds| basics::locked_sets(board, 2, finds)),
        (Medium, &[LockedTriple], |board, _, finds| basics::locked_sets(board, 3, finds)),
        (Medium, &[Pointing], |board, name, finds| basics::locked_candidates(board, name, finds)),
        (Medium, &[Claiming], |board, name, finds| basics::locked_candidates(board, name, finds)),
        (Medium, &[Pointing], |board, _, finds| basics::seen_places(board, finds)),
        (Medium, &[RequiredDigit], |board, _, finds| ruled::required_by_rules(board, finds)),
        (Medium, &[NakedPair], |board, _, finds| basics::naked_sets(board, 2, finds)),
        (Medium, &[NakedTriple], |board, _, finds| basics::naked_sets(board, 3, finds)),
        (Medium, &[HiddenPair], |board, _, finds| basics::hidden_sets(board, 2, finds)),
        (Medium, &[HiddenTriple], |board, _, finds| basics::hidden_sets(board, 3, finds)),
        (Medium, &[InniesOuties], |board, name, finds| ruled::narrowings(board, name, 2, finds)),
        (Hard, &[InniesOuties], |board, name, finds| ruled::narrowings(board, name, 4, finds)),
        (Hard, &[NakedQuad], |board, _, finds| basics::naked_sets(board, 4, finds)),
        (Hard, &[HiddenQuad], |board, _, finds| basics::hidden_sets(board, 4, finds)),
        (Hard, &[XWing], |board, _, finds| basics::basic_fish(board, 2, finds)),
        (Hard, &[Swordfish], |board, _, finds| basics::basic_fish(board, 3, finds)),
        (Hard, &[Jellyfish], |board, _, finds| basics::basic_fish(board, 4, finds)),
        (Hard, &[RemotePair], |board, _, finds| pairs::remote_pairs(board, finds)),
        (Hard, &[BugPlusOne], |board, _, finds| basics::bug_plus_one(board, finds)),
        (Hard, &[Skyscraper], |board, name, finds| turbots::find(board, name, finds)),
        (Hard, &[TwoStringKite], |board, name, finds| turbots::find(board, name, finds)),
        (Hard, &[TurbotFish], |board, name, finds| turbots::find(board, name, finds)),
        (Hard, &[EmptyRectangle], |board, _, finds| turbots::empty_rectangles(board, finds)),
        (Hard, &[WWing], |board, _, finds| pairs::w_wings(board, finds)),
        (Hard, &[XyWing], |board, _, finds| basics::wings(board, 2, finds)),
        (Hard, &[XyzWing], |board, _, finds| basics::wings(board, 3, finds)),
        (Hard, &[UniqueRectangle1], |board, name, finds| rectangles::unique(board, name, finds)),
        (Hard, &[UniqueRectangle2], |board, name, finds| rectangles::unique(board, name, finds)),
        (Hard, &[UniqueRectangle3], |board, name, finds| rectangles::unique(board, name, finds)),
        (Hard, &[UniqueRectangle4], |board, name, finds| rectangles::unique(board, name, finds)),
        (Hard, &[UniqueRectangle5], |board, name, finds| rectangles::unique(board, name, finds)),
        (Hard, &[UniqueRectangle6], |board, name, finds| rectangles::unique(board, name, finds)),
        (Hard, &[HiddenRectangle], |board, name, finds| rectangles::unique(board, name, finds)),
        (Hard, &[AvoidableRectangle1], |board, name, finds| rectangles::avoidable(board, name, finds)),
        (Hard, &[AvoidableRectangle2], |board, name, finds| rectangles::avoidable(board, name, finds)),
        (Hard, &[FinnedXWing, SashimiXWing], |board, _, finds| finned::find(board, 2, finds)),
        (Expert, &[InniesOuties], |board, name, finds| ruled::narrowings(board, name, ANY, finds)),
        (Expert, &[RequiredDigit], |board, _, finds| ruled::required_by_innies_outies(board, finds)),
        (Expert, &[FinnedSwordfish, SashimiSwordfish], |board, _, finds| finned::find(board, 3, finds)),
        (Expert, &[FinnedJellyfish, SashimiJellyfish], |board, _, finds| finned::find(board, 4, finds)),
        (Expert, &[SueDeCoq], |board, _, finds| sue_de_coq::find(board, finds)),
        (Hard, &[SimpleColouring], |board, _, finds| colouring::simple(board, finds)),
        (Hard, &[MultiColouring], |board, _, finds| colouring::multi(board, finds)),
        (Expert, &[XChain], |board, _, finds| alternating::find(board, ChainLinks::OneDigit, finds)),
        (Expert, &[XyChain], |board, _, finds| alternating::find(board, ChainLinks::Pairs, finds)),
        (Expert, &alternating::PLAIN, |board, _, finds| alternating::find(board, ChainLinks::Mixed, finds)),
        (Expert, &alternating::GROUPED, |board, _, finds| alternating::find(board, ChainLinks::Grouped, finds)),
        (Expert, &[AlsXz], |board, _, finds| almost_locked::xz(board, finds)),
        (Expert, &[AlsXyWing], |board, _, finds| almost_locked::xy_wings(board, finds)),
        (Expert, &[AlsChain], |board, _, finds| alternating::find(board, ChainLinks::Sets, finds)),
        (Expert, &[DeathBlossom], |board, _, finds| blossom::find(board, finds)),
        (Expert, &alternating::GROUPED, |board, _, finds| alternating::find(board, ChainLinks::All, finds)),
        (Extreme, &[ForcingChain], |board, name, finds| forcing::find(board, name, finds)),
        (Extreme, &[ForcingNet], |board, name, finds| forcing::find(board, name, finds)),
        (Extreme, &[DynamicChain], |board, _, finds| board.chain_of_the_scale(0..=0, finds)),
        (Extreme, &[DynamicChainPlus], |board, _, finds| board.chain_of_the_scale(1..=1, finds)),
        (Extreme, &[NestedChain], |board, _, finds| board.chain_of_the_scale(2..=5, finds)),
    ];

    /// The first step in the order. Nothing if it is harder than `ceiling`, or out of time.
    pub fn next_step(
        &self,
        ceiling: Rank,
        deadline: Deadline,
        memory: &mut FruitlessSearches,
    ) -> Option<(Deduction, Rank)> {
        let mut finds = Finds::one(deadline);
        std::mem::swap(&mut finds.memory, memory);
        let found = self.first_step(ceiling, &mut finds);
        *memory = finds.memory;
        found
            .iter()
            .filter(|(_, (level, _))| *level >= Expert)
            .for_each(|(_, (level, _))| memory.is_after_extreme = *level == Extreme);
        found
    }

    fn first_step(&self, ceiling: Rank, finds: &mut Finds) -> Option<(Deduction, Rank)> {
        let (study, deadline, mut has_chains) = (Study::new(self), finds.deadline, None);
        let last = Self::ORDER.iter().enumerate().rposition(|(place, &(level, ..))| (level, place) <= ceiling)?;
        for (place, &(level, techniques, find)) in Self::ORDER[..=last].iter().enumerate() {
            // Where chains are unlikely, one search of the widest kind spares those of all the kinds.
            let is_in_doubt = finds.memory.is_after_extreme && CHAINS.contains(&techniques[0]);
            if is_in_doubt && !*has_chains.get_or_insert_with(|| alternating::may_exist(&study, deadline)) {
                continue;
            }
            let _ = find(&study, techniques[0], finds);
            // The simplest step may be among those that a search cut short has not seen.
            if deadline.passed() {
                return None;
            }
            if let Some(step) = finds.steps.pop() {
                return Some((step, (level, place))).filter(|&(_, rank)| rank <= ceiling);
            }
        }
        None
    }

    /// Whether the easy techniques, and suppositions of one kind, fill the grid when each is taken wherever it applies.
    ///
    /// None of them stops applying as candidates go. So if they do, no path can get stuck short of that kind.
    pub fn is_filled_by(&self, forcing: Technique, deadline: Deadline) -> bool {
        let (mut board, mut memory) = (self.clone(), FruitlessSearches::default());
        while !board.empty.is_none() {
            let easy = board.next_step((Medium, ANY), deadline, &mut memory).map(|(step, _)| step);
            match easy.or_else(|| forcing::all_at_once(&board, forcing, deadline)) {
                Some(step) => board.apply(&step),
                None => return false,
            }
        }
        true
    }

    pub fn all_steps(&self, technique: Technique) -> Vec<Deduction> {
        let (study, mut finds) = (Study::new(self), Finds::all());
        for &(_, techniques, find) in Self::ORDER.iter().filter(|(_, techniques, _)| techniques.contains(&technique)) {
            let _ = find(&study, techniques[0], &mut finds);
        }
        finds.steps.retain(|step| step.technique == technique);
        finds.steps
    }

    /// For a classic grid only.
    fn chain_of_the_scale(&self, mut depths: std::ops::RangeInclusive<u8>, finds: &mut Finds) -> Flow {
        let Some(board) = RatingBoard::new(&self.scene().to_grid()).filter(|_| !self.puzzle.has_rules()) else {
            return GO_ON;
        };
        let deadline = finds.deadline;
        finds.offer(depths.find_map(|depth| chains::best(&board, chains::Family::Dynamic(depth), deadline)))
    }
}

/// The ranks that a technique's steps may have, the lowest first. None if the order lacks it.
pub fn ranks_of(technique: Technique) -> impl DoubleEndedIterator<Item = Rank> {
    let rungs = PlayerBoard::<2>::ORDER.iter().enumerate();
    rungs
        .filter(move |(_, (_, techniques, _))| techniques.contains(&technique))
        .map(|(place, &(level, ..))| (level, place))
        .chain((technique == BruteForce).then_some(HIGHEST_RANK))
}
