//! The search: keeps the lanes full with nodes from the trees of many puzzles.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::back_end::BackEnd;
use super::cells::{self, MarkBits};
use super::node::Flag;
use super::pool::{NodePool, SCRATCH};
use super::rounds::{RoundGoal, WideRounds};
use super::transpose::{LaneRow, PoolSlot};
use super::tree::Tree;
use super::vector::{MAX_LANES, PIECE};
use crate::solve::tally::{Goal, SearchEnd, Tally};

/// The most nodes a tree splits in one round if its order matters: the narrowest back end's lanes.
const REPEATABLE_WIDTH: usize = 128;

pub struct LaneRequest<'a> {
    pub puzzles: &'a [&'a [u8; 81]],
    /// One for each puzzle, or none at all.
    pub marks: &'a [MarkBits],
    pub goal: Goal,
    /// Whether a search that is getting nowhere may end as [`SearchEnd::Lost`].
    pub may_give_up: bool,
}

/// Kept from one search to the next, since asking the system for it costs more than easy puzzles.
struct SearchBuffers {
    back_end: &'static BackEnd,
    /// Made when there is first enough for a block.
    wide: Option<Box<dyn WideRounds>>,
    pool: NodePool,
    /// The slots of a round's nodes, and those for their second children.
    lanes: [[PoolSlot; MAX_LANES + PIECE]; 2],
    trees: Vec<Tree>,
    /// Roots that are still alive wait here, so that only as many trees exist as fill the lanes.
    waiting: Vec<(usize, PoolSlot)>,
    /// The last round's solutions to hand over. Their slots are vacant, but not yet used again.
    found: Vec<(usize, PoolSlot)>,
}

thread_local! {
    static MEMORY: Cell<Option<Box<SearchBuffers>>> = const { Cell::new(None) };
}

struct LaneSearch<'a> {
    request: LaneRequest<'a>,
    memory: Box<SearchBuffers>,
    /// One for each puzzle started so far.
    tallies: Vec<Tally>,
    aim: RoundGoal,
    /// The sum of the unfinished trees' widths.
    demand: usize,
}

/// `on_solution` gets a puzzle's index and a solution.
#[inline]
pub fn search(
    back_end: &'static BackEnd,
    request: LaneRequest<'_>,
    mut on_solution: impl FnMut(usize, &[u8; 81]),
) -> Vec<Tally> {
    let mut search = LaneSearch::new(back_end, request);
    while search.run_round() {
        let rows = &search.memory.pool.rows[..];
        search
            .memory
            .found
            .iter()
            .for_each(|&(puzzle, slot)| on_solution(puzzle, &cells::solution(&rows[slot as usize])));
    }
    search.finish()
}

impl<'a> LaneSearch<'a> {
    fn new(back_end: &'static BackEnd, request: LaneRequest<'a>) -> Self {
        let memory = MEMORY.take().filter(|memory| memory.back_end.name == back_end.name).unwrap_or_else(|| {
            let (pool, lanes, trees) = (NodePool::default(), [[SCRATCH; _]; 2], Vec::new());
            Box::new(SearchBuffers { back_end, wide: None, pool, lanes, trees, waiting: Vec::new(), found: Vec::new() })
        });
        let aim = if request.goal.keep > 0 { RoundGoal::Solutions } else { RoundGoal::Verdicts };
        Self { tallies: Vec::with_capacity(request.puzzles.len()), request, memory, aim, demand: 0 }
    }

    /// False once there is nothing left to do.
    fn run_round(&mut self) -> bool {
        self.memory.found.clear();
        self.plant_trees();
        if self.demand < self.memory.back_end.lanes && self.tallies.len() < self.request.puzzles.len() {
            self.start_puzzles();
        } else if self.memory.trees.is_empty() {
            return false;
        } else {
            self.grow_trees();
        }
        true
    }

    fn finish(self) -> Vec<Tally> {
        MEMORY.set(Some(self.memory));
        self.tallies
    }

    fn is_block(&self, nodes: usize) -> bool {
        nodes >= self.memory.back_end.fewest_in_block || !self.request.marks.is_empty()
    }

    #[inline(never)]
    fn start_puzzles(&mut self) {
        // A root has no room to be counted as several solutions.
        let (first, aim) = (self.tallies.len(), if self.aim.is_hasty() { RoundGoal::Verdicts } else { self.aim });
        let used = self.memory.back_end.lanes.min(self.request.puzzles.len() - first);
        let is_block = self.is_block(used);
        let SearchBuffers { back_end, wide, pool, lanes: [lanes, _], waiting, found, .. } = &mut *self.memory;
        pool.occupy(&mut lanes[..used]);
        let puzzles = self.request.puzzles[first..][..used].iter().zip(&*lanes);
        if is_block {
            puzzles.for_each(|(puzzle, &slot)| cells::pack(puzzle, &mut pool.rows[slot as usize]));
            lanes[used..][..PIECE].fill(SCRATCH);
            pool.rows[SCRATCH as usize] = LaneRow::BLANK;
            let wide = wide.get_or_insert_with(back_end.wide);
            wide.set_marks(self.request.marks, &mut (first..first + used));
            wide.start(&mut pool.rows, lanes, used, aim);
        } else {
            puzzles.for_each(|(puzzle, &slot)| back_end.lone.start(puzzle, &mut pool.rows[slot as usize]));
        }
        let (roots, was_waiting, mut vacant) = (&lanes[..used], waiting.len(), pool.vacant);
        waiting.resize(was_waiting + used, (0, SCRATCH));
        found.resize(used, (0, SCRATCH));
        let (rows, slots, alive, solved) =
            (&mut pool.rows[..], &mut pool.slots[..], &mut waiting[was_waiting..], &mut found[..]);
        let (mut alive_count, mut solved_count) = (0, 0);
        // What becomes of a root cannot be predicted, so it is written into every list, and only the counts differ.
        self.tallies.extend((first..first + used).zip(roots).map(|(puzzle, &slot)| {
            let root = &mut rows[slot as usize];
            if root.has(Flag::Unsettled) {
                back_end.lone.settle(root);
            }
            let (is_alive, is_solved, searched) =
                (root.has(Flag::Alive), root.has(Flag::Solved), !root.has(Flag::Clash));
            (alive[alive_count], solved[solved_count], slots[vacant]) = ((puzzle, slot), (puzzle, slot), slot);
            alive_count += usize::from(is_alive);
            solved_count += usize::from(is_solved);
            vacant += usize::from(!is_alive);
            Tally {
                solutions: is_solved.into(),
                calls: searched.into(),
                max_depth: searched.into(),
                ..Tally::default()
            }
        }));
        pool.vacant = vacant;
        waiting.truncate(was_waiting + alive_count);
        found.truncate(if aim == RoundGoal::Solutions { solved_count } else { 0 });
    }

    fn plant_trees(&mut self) {
        let SearchBuffers { back_end, trees, waiting, .. } = &mut *self.memory;
        while self.demand < back_end.lanes
            && let Some((puzzle, root)) = waiting.pop()
        {
            trees.push(Tree::new(puzzle, root));
            self.demand += 1;
        }
    }

    /// Returns how many trees have their nodes in the lanes, and how many lanes that takes.
    fn fill_lanes(&mut self) -> (usize, usize) {
        let SearchBuffers { back_end, pool, lanes: [nodes, siblings], trees, .. } = &mut *self.memory;
        let (mut served, mut used) = (0, 0);
        for tree in trees {
            if used + tree.width > back_end.lanes {
                if self.request.goal.keep > 0 || used == back_end.lanes {
                    break;
                }
                self.demand -= used + tree.width - back_end.lanes;
                tree.width = back_end.lanes - used;
            }
            tree.take(&mut nodes[used..], &pool.below);
            (served, used) = (served + 1, used + tree.width);
        }
        pool.occupy(&mut siblings[..used]);
        nodes[used..][..PIECE].fill(SCRATCH);
        siblings[used..][..PIECE].fill(SCRATCH);
        (served, used)
    }

    fn split_nodes(&mut self, served: usize, used: usize) {
        let is_block = self.is_block(used);
        let SearchBuffers { back_end, wide, pool, lanes: [nodes, siblings], trees, .. } = &mut *self.memory;
        if is_block {
            let wide = wide.get_or_insert_with(back_end.wide);
            let mut owners = trees[..served].iter().flat_map(|tree| std::iter::repeat_n(tree.puzzle, tree.width));
            wide.set_marks(self.request.marks, &mut owners);
            wide.advance(&mut pool.rows, [nodes, siblings], used, self.aim);
        } else {
            back_end.lone.advance(&mut pool.rows, [&nodes[..used], &siblings[..used]]);
        }
    }

    fn grow_trees(&mut self) {
        let (served, used) = self.fill_lanes();
        let start = self.request.goal.timeout.map(|_| Instant::now());
        self.split_nodes(served, used);
        if let Some(time_per_lane) = start.map(|start| start.elapsed() / used as u32) {
            self.memory.trees[..served].iter_mut().for_each(|tree| tree.spent += time_per_lane * tree.width as u32);
        }
        if self.aim != RoundGoal::Solutions && self.is_block(used) {
            self.aim = match self.request.goal.limit {
                _ if !self.has_few_dead_ends(used) => RoundGoal::Verdicts,
                ..=2 => RoundGoal::Dive,
                _ => RoundGoal::Plenty,
            };
        }
        self.put_back(served, used);
    }

    /// Judges by a sample of the round's children.
    fn has_few_dead_ends(&self, used: usize) -> bool {
        let sample = self.memory.lanes[1][..used].iter().step_by(4).map(|&slot| &self.memory.pool.rows[slot as usize]);
        let size = sample.len();
        sample.filter(|child| !child.has(Flag::Alive) & !child.has(Flag::Solved)).count() * 3 < size
    }

    #[inline(never)]
    fn put_back(&mut self, served: usize, mut used: usize) {
        let LaneRequest { goal, may_give_up, .. } = self.request;
        let SearchBuffers { back_end, pool, lanes: [nodes, siblings], trees, found, .. } = &mut *self.memory;
        // The order of a search shows only in the solutions it hands over, and in their statistics.
        let widest = match self.aim {
            RoundGoal::Solutions => REPEATABLE_WIDTH,
            RoundGoal::Dive if trees.len() >= back_end.fewest_in_block => 1,
            _ => back_end.lanes,
        };
        let time_allowed = if goal.deadline.passed() { Some(Duration::ZERO) } else { goal.timeout };
        let mut demand = self.demand - used;
        pool.with_stacks(|pool| {
            // Backwards, so that the last tree can take the place of a finished one.
            for index in (0..served).rev() {
                let tree = &mut trees[index];
                used -= tree.width;
                let (children, known) =
                    ([&nodes[used..][..tree.width], &siblings[used..][..tree.width]], tree.solutions);
                tree.put_back(children[0], children[1], pool);
                if tree.solutions.min(goal.keep) > known {
                    let slots = (0..2 * tree.width).map(|child| children[child % 2][child / 2]);
                    let solved = slots.filter(|&slot| pool.rows[slot as usize].has(Flag::Solved));
                    (known..tree.solutions.min(goal.keep))
                        .zip(solved)
                        .for_each(|(_, slot)| found.push((tree.puzzle, slot)));
                }
                tree.plan_round(widest);
                let is_late = time_allowed.is_some_and(|allowed| tree.spent >= allowed);
                let is_lost = tree.is_lost(goal.limit) && may_give_up;
                if (tree.width == 0) | (tree.solutions >= goal.limit) || is_late || is_lost {
                    let (puzzle, cut_short) =
                        (tree.puzzle, if is_late { SearchEnd::TimedOut } else { SearchEnd::Lost });
                    self.tallies[puzzle] = trees.swap_remove(index).finish(pool, goal.limit, cut_short);
                } else {
                    demand += tree.width;
                }
            }
        });
        self.demand = demand;
    }
}
