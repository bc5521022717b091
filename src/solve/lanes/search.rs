//! The search: keeps the lanes full with nodes from the trees of many puzzles.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::cells::{self, MarkBits};
use super::node::Report;
use super::pool::{Pool, SCRATCH};
use super::round::Rounds;
use super::transpose::{Row, Slot};
use super::tree::{RUN, Tree};
use super::vector::{MAX_LANES, PIECE, Vector};
use crate::solve::tally::{Goal, Tally};

/// The most nodes a tree runs in one round if its order matters: the narrowest back end's lanes.
const REPEATABLE_WIDTH: usize = 128;

pub struct Request<'a> {
    pub puzzles: &'a [&'a [u8; 81]],
    /// One for each puzzle, or none at all.
    pub marks: &'a [MarkBits],
    pub goal: Goal,
    /// Gets a puzzle's index and a solution.
    pub on_solution: &'a mut dyn FnMut(usize, &[u8; 81]),
}

/// Kept from one search to the next, since asking the system for it costs more than easy puzzles.
#[derive(Default)]
struct Memory {
    pool: Pool,
    /// The first `Search::growing` are unfinished.
    trees: Vec<Tree>,
    /// Roots that are still alive wait here, so that only as many trees exist as fill the lanes.
    waiting: Vec<(usize, Slot)>,
    /// Solved nodes wait until they fill a block, and `solved_puzzles` says whose they are.
    solved: Vec<Row>,
    solved_puzzles: Vec<usize>,
}

thread_local! {
    static MEMORY: Cell<Option<Memory>> = const { Cell::new(None) };
}

struct Search<'a, 'b, V> {
    request: Request<'a>,
    rounds: &'b mut Rounds<V>,
    memory: Memory,
    lanes: [Slot; MAX_LANES + RUN],
    /// One for each puzzle started so far.
    tallies: Vec<Tally>,
    growing: usize,
    /// The sum of the unfinished trees' widths.
    demand: usize,
}

/// Inlined, with all it calls but the stages that stand apart, into each back end's entry, which enables that CPU's features.
#[inline(always)]
pub fn search<V: Vector>(request: Request<'_>) -> Vec<Tally> {
    let mut search = Search::<V> {
        tallies: Vec::with_capacity(request.puzzles.len()),
        request,
        rounds: &mut Rounds::new(),
        memory: MEMORY.take().unwrap_or_default(),
        lanes: [SCRATCH; _],
        growing: 0,
        demand: 0,
    };
    loop {
        search.plant_trees();
        let all_started = search.tallies.len() == search.request.puzzles.len();
        let (finished, solved) = (all_started && search.growing == 0, search.memory.solved.len());
        if solved >= V::LANES || (finished && solved > 0) {
            search.deliver_solutions();
        } else if finished {
            MEMORY.set(Some(search.memory));
            return search.tallies;
        } else if search.demand < V::LANES && !all_started {
            search.start_puzzles();
        } else {
            search.grow_trees();
        }
    }
}

impl<V: Vector> Search<'_, '_, V> {
    #[inline(always)]
    fn start_puzzles(&mut self) {
        let Memory { pool, waiting, solved, solved_puzzles, .. } = &mut self.memory;
        let first = self.tallies.len();
        let used = V::LANES.min(self.request.puzzles.len() - first);
        pool.occupy(&mut self.lanes[..used]);
        self.lanes[used..][..RUN].fill(SCRATCH);
        pool.rows[SCRATCH as usize] = Row::BLANK;
        for (puzzle, &slot) in self.request.puzzles[first..][..used].iter().zip(&self.lanes) {
            cells::pack(puzzle, &mut pool.rows[slot as usize]);
        }
        if !self.request.marks.is_empty() {
            self.rounds.set_marks(self.request.marks, &(first..first + used).collect::<Vec<usize>>());
        }
        self.rounds.start(&mut pool.rows, &self.lanes, used);
        for (puzzle, &slot) in (first..).zip(&self.lanes[..used]) {
            let report = Report::of(&pool.rows[slot as usize]);
            let searched = !report.clash();
            self.tallies.push(Tally {
                solutions: report.solved().into(),
                calls: searched.into(),
                max_depth: searched.into(),
                timed_out: false,
            });
            if report.alive() {
                waiting.push((puzzle, slot));
            } else if report.solved() && self.request.goal.keep > 0 {
                solved.push(pool.rows[slot as usize]);
                solved_puzzles.push(puzzle);
            }
            pool.release_if(!report.alive(), slot);
        }
    }

    #[inline(always)]
    fn plant_trees(&mut self) {
        let Memory { pool, trees, waiting, .. } = &mut self.memory;
        while self.demand < V::LANES
            && let Some((puzzle, root)) = waiting.pop()
        {
            if self.growing == trees.len() {
                trees.push(Tree::default());
            }
            trees[self.growing].plant(puzzle, root, pool);
            self.growing += 1;
            self.demand += 1;
        }
    }

    /// Returns how many trees have their nodes in the lanes, and how many lanes that takes.
    #[inline(always)]
    fn fill_lanes(&mut self) -> (usize, usize) {
        let (mut served, mut used) = (0, 0);
        for tree in &mut self.memory.trees[..self.growing] {
            if used + tree.width > V::LANES {
                if self.request.goal.keep > 0 || used == V::LANES {
                    break;
                }
                self.demand -= used + tree.width - V::LANES;
                tree.width = V::LANES - used;
            }
            tree.take(&mut self.lanes[used..]);
            (served, used) = (served + 1, used + tree.width);
        }
        self.lanes[used..][..RUN].fill(SCRATCH);
        if !self.request.marks.is_empty() {
            let owners =
                self.memory.trees[..served].iter().flat_map(|tree| std::iter::repeat_n(tree.puzzle, tree.width));
            self.rounds.set_marks(self.request.marks, &owners.collect::<Vec<usize>>());
        }
        (served, used)
    }

    #[inline(always)]
    fn grow_trees(&mut self) {
        let (goal, (served, mut used)) = (self.request.goal, self.fill_lanes());
        // The order of a search shows only in the solutions it hands over, and in their statistics.
        let widest = if goal.keep > 0 { REPEATABLE_WIDTH } else { V::LANES };
        let Memory { pool, trees, solved, solved_puzzles, .. } = &mut self.memory;
        let start = goal.timeout.map(|_| Instant::now());
        self.rounds.advance(&mut pool.rows, &self.lanes, used, goal.keep == 0 && trees[0].has_many_solutions());
        let time_per_lane = start.map_or(Duration::ZERO, |start| start.elapsed() / used as u32);
        self.demand -= used;
        // Backwards, so that a finished tree can trade places with the last one.
        for index in (0..served).rev() {
            let tree = &mut trees[index];
            used -= tree.width;
            let (puzzle, mut wanted) = (tree.puzzle, goal.keep.saturating_sub(tree.solutions));
            tree.put_back(&self.lanes[used..][..tree.width], pool, |node| {
                if u64::from(Report::of(node).solved()) & wanted.min(1) != 0 {
                    solved.push(*node);
                    solved_puzzles.push(puzzle);
                    wanted -= 1;
                }
            });
            let is_late = goal.timeout.is_some_and(|timeout| {
                tree.spent += time_per_lane * tree.width as u32;
                tree.spent > timeout
            });
            tree.plan_round(widest);
            if (tree.width == 0) | (tree.solutions >= goal.limit) | is_late {
                self.tallies[puzzle] = tree.finish(pool, goal.limit);
                self.growing -= 1;
                trees.swap(index, self.growing);
            } else {
                self.demand += tree.width;
            }
        }
    }

    #[inline(always)]
    fn deliver_solutions(&mut self) {
        let Memory { solved, solved_puzzles, .. } = &mut self.memory;
        let used = solved.len().min(V::LANES);
        solved.resize(solved.len().max(used.next_multiple_of(PIECE)), Row::BLANK);
        self.rounds.decode(solved, used);
        let mut cells = [0; 81];
        for (puzzle, packed) in solved_puzzles.drain(..used).zip(solved.iter()) {
            cells::unpack(packed, &mut cells);
            (self.request.on_solution)(puzzle, &cells);
        }
        solved.drain(..used.next_multiple_of(PIECE));
    }
}
