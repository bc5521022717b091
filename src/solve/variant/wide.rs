//! The rest of a long search, in rounds of many nodes on the kernel's lanes.

use std::ops::ControlFlow::{self, Break, Continue};

use super::board::VariantBoard;
use super::meshing::{self, Meshed};
use super::narrow::{Branch, Narrow};
use super::network::Network;
use super::progress::SearchProgress;
use super::sets::Sets;
use super::weights::ConflictWeights;
use crate::grid::Digits;
use crate::solve::lanes::Kernel;
use crate::solve::lanes::ruled::{Blame, DIGITS, Finding, Ranking, Rivals, RuledNode, RuledRounds};

/// This does not depend on the back end, so that the search does not either.
const NODES_PER_ROUND: usize = 256;

/// What each conflict takes from the weight of those before it.
const FADING: f32 = 0.0003;

/// Sums hold sway once they find this share of the conflicts.
const MANY_IN_SUMS: f32 = 0.2;

pub struct WideSearch {
    weights: ConflictWeights,
    /// By cell, its candidates at the root.
    allowed: Vec<Digits>,
    waiting: Vec<RuledNode>,
    meshed: Meshed,
    rounds: Box<dyn RuledRounds>,
    room: Vec<Digits>,
}

/// What a candidate with so few rivals is worth without sums, and under their sway: they prune by whole cells.
fn worths(rivals: Rivals) -> (f32, f32) {
    match rivals {
        Rivals::OneInCell => (1.0, 1.0),
        Rivals::TwoInCell => (0.2, 0.36),
        Rivals::ThreeInCell => (0.06, 0.18),
        Rivals::MoreInCell => (0.025, 0.1),
        Rivals::OneInHouse => (2.0, 0.35),
        Rivals::TwoInHouse => (0.3, 0.01),
    }
}

fn narrowed(mut node: RuledNode, cell: usize, kept: Digits) -> RuledNode {
    node.restrict(cell, kept);
    node.guess = (cell as u8, kept);
    node
}

impl WideSearch {
    pub fn take_over<S: Sets, const WORDS: usize>(
        narrow: Narrow<'_, S, WORDS>,
        kernel: Kernel,
    ) -> (Self, &mut VariantBoard<S, WORDS>) {
        let node = |branch: &Branch| {
            let node = RuledNode::new(narrow.digits(Some(branch)), branch.depth);
            narrowed(node, branch.cell, node.digits(branch.cell) & branch.kept)
        };
        let (waiting, allowed) = (narrow.waiting.iter().map(node).collect(), Vec::from_iter(narrow.digits(None)));
        let Narrow { board, weights, .. } = narrow;
        let meshed = meshing::of(&board.net, &allowed);
        let rounds = kernel.ruled_rounds(&meshed.mesh);
        (Self { weights, allowed, waiting, meshed, rounds, room: Vec::new() }, board)
    }

    /// Goes on with another network of the same rules.
    pub fn rewire<const WORDS: usize>(&mut self, net: &Network<WORDS>, kernel: Kernel) {
        self.meshed = meshing::of(net, &self.allowed);
        self.rounds = kernel.ruled_rounds(&self.meshed.mesh);
    }

    /// Keeps only the weights, unless that would find a solution twice.
    pub fn start_over(&mut self, progress: &SearchProgress<'_>) {
        if progress.tally.solutions == 0 {
            self.waiting = vec![RuledNode::new(self.allowed.iter().copied(), 1)];
        }
    }

    /// Breaks when the search is over, and pauses at `most_calls`. The board must be the one that was wired.
    pub fn run<S, const WORDS: usize>(
        &mut self,
        board: &mut VariantBoard<S, WORDS>,
        most_calls: u64,
        progress: &mut SearchProgress<'_>,
    ) -> ControlFlow<()> {
        let blame = |candidates: &Vec<u16>| Blame { deaths: 0, suspects: vec![0; candidates.len()] };
        let mut blames: Vec<Blame> = self.meshed.mesh.sites.iter().map(blame).collect();
        let (mut nodes, mut ranking) = (Vec::with_capacity(NODES_PER_ROUND), Ranking::default());
        while !self.waiting.is_empty() {
            if progress.tally.calls >= most_calls {
                return Continue(());
            }
            progress.check_clock()?;
            nodes.extend(self.waiting.drain(self.waiting.len().saturating_sub(NODES_PER_ROUND)..));
            self.rank(&mut ranking);
            self.rounds.run(&self.meshed.mesh, &ranking, &mut nodes, &mut blames);
            self.learn(&mut blames);
            nodes.drain(..).try_for_each(|node| self.follow(node, board, progress))?;
        }
        Break(())
    }

    fn rank(&self, ranking: &mut Ranking) {
        let open = self.allowed.iter().enumerate().filter(|(_, digits)| !digits.is_single());
        let sway = (self.weights.share_of_sums() / MANY_IN_SUMS).min(1.0);
        let weights = open.flat_map(|(cell, &digits)| {
            let own = self.weights.of_cell(cell);
            let mean = own.iter().sum::<f32>() / own.len() as f32 * sway;
            digits.map(usize::from).map(move |digit| ((cell * DIGITS + digit - 1) as u16, own[digit - 1] + mean))
        });
        let blend = |(without, with): (f32, f32)| without + (with - without) * sway;
        ranking.set(weights, |rivals| blend(worths(rivals)));
    }

    fn learn(&mut self, blames: &mut [Blame]) {
        let mut deaths = 0;
        for ((blame, candidates), &site) in blames.iter_mut().zip(&self.meshed.mesh.sites).zip(&self.meshed.kinds) {
            if blame.deaths > 0 {
                let suspect = |(&candidate, &count): (&u16, &u32)| {
                    (usize::from(candidate) / DIGITS, (usize::from(candidate) % DIGITS) as u8 + 1, count)
                };
                self.weights.blame(site, blame.deaths, candidates.iter().zip(&blame.suspects).map(suspect));
                deaths += std::mem::take(&mut blame.deaths);
                blame.suspects.fill(0);
            }
        }
        self.weights.age(1.0 + deaths as f32 * FADING);
    }

    fn follow<S, const WORDS: usize>(
        &mut self,
        mut node: RuledNode,
        board: &mut VariantBoard<S, WORDS>,
        progress: &mut SearchProgress<'_>,
    ) -> ControlFlow<()> {
        progress.count_call(node.depth);
        let finding = match node.finding() {
            Finding::Dead => Finding::Dead,
            finding => self.run_unwired(&mut node, board, finding),
        };
        match finding {
            Finding::Dead => self.weights.blame_guess(node.guess.0.into(), node.guess.1),
            Finding::Solved => progress.record((0..self.allowed.len()).map(|cell| node.digits(cell)))?,
            Finding::Unsettled => self.waiting.push(node),
            Finding::Guess(cell, kept) => {
                self.waiting.push(narrowed(node, cell, node.digits(cell) - kept));
                node.depth += 1;
                self.waiting.push(narrowed(node, cell, kept));
            }
        }
        Continue(())
    }

    /// Prunes by the tasks that the lanes know nothing of, and says what becomes of the finding.
    fn run_unwired<S, const WORDS: usize>(
        &mut self,
        node: &mut RuledNode,
        board: &mut VariantBoard<S, WORDS>,
        mut finding: Finding,
    ) -> Finding {
        for &number in &self.meshed.unwired {
            let task = &board.net.tasks[number];
            self.room.clear();
            self.room.extend(task.cells.iter().map(|&cell| node.digits(cell)));
            if board.memo.run(number, task, &mut self.room).is_none() {
                let suspects = task.cells.iter().flat_map(|&cell| node.digits(cell).map(move |digit| (cell, digit, 1)));
                self.weights.blame(task.site(), 1, suspects);
                return Finding::Dead;
            }
            for (&cell, &kept) in task.cells.iter().zip(&self.room) {
                if kept != node.digits(cell) {
                    node.restrict(cell, kept);
                    finding = Finding::Unsettled;
                }
            }
        }
        finding
    }
}
