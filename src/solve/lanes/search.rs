//! The search: keeps the lanes full with nodes from the trees of many puzzles.

use std::time::{Duration, Instant};

use super::cells::{self, MarkBits, PACKED_BYTES, Packed};
use super::node::{BLANK_NODE, Node, Report};
use super::round::Rounds;
use super::tree::Tree;
use super::vector::Vector;
use crate::solve::tally::{Goal, Tally};

/// The lanes of the widest back end.
const MAX_LANES: usize = 256;

pub struct Request<'a> {
    pub puzzles: &'a [&'a [u8; 81]],
    /// One for each puzzle, or none at all.
    pub marks: &'a [MarkBits],
    pub goal: Goal,
    /// Gets a puzzle's index and a solution.
    pub on_solution: &'a mut dyn FnMut(usize, &[u8; 81]),
}

/// Keeps each node within one cache line.
#[repr(align(64))]
struct Aligned<T>(T);

struct Search<'a, V> {
    request: Request<'a>,
    rounds: Rounds<V>,
    lanes: Aligned<[Node; MAX_LANES]>,
    grids: Aligned<[Packed; MAX_LANES]>,
    /// Each lane's pencil marks; empty if the puzzles have none.
    marks: Vec<MarkBits>,
    /// Solved nodes wait until they fill a block, and `solved_puzzles` says whose they are.
    solved: Vec<Node>,
    solved_puzzles: Vec<usize>,
    /// One for each puzzle started so far.
    tallies: Vec<Tally>,
    /// Roots that are still alive wait here, so that only as many trees exist as fill the lanes.
    waiting: Vec<(usize, Node)>,
    /// The first `growing` are unfinished; the others are kept for their memory.
    trees: Vec<Tree>,
    growing: usize,
    /// The sum of the unfinished trees' widths.
    demand: usize,
}

/// Inlined, with all it calls, into each back end's entry, which enables that CPU's features.
#[inline(always)]
pub fn search<V: Vector>(request: Request<'_>) -> Vec<Tally> {
    let mut search = Search::<V> {
        tallies: Vec::with_capacity(request.puzzles.len()),
        marks: vec![[0; _]; if request.marks.is_empty() { 0 } else { MAX_LANES }],
        request,
        rounds: Rounds::new(),
        lanes: Aligned([BLANK_NODE; MAX_LANES]),
        grids: Aligned([[0; PACKED_BYTES]; MAX_LANES]),
        solved: Vec::new(),
        solved_puzzles: Vec::new(),
        waiting: Vec::new(),
        trees: Vec::new(),
        growing: 0,
        demand: 0,
    };
    loop {
        search.plant_trees();
        let all_started = search.tallies.len() == search.request.puzzles.len();
        let finished = all_started && search.growing == 0;
        if search.solved.len() >= V::LANES || (finished && !search.solved.is_empty()) {
            search.deliver_solutions();
        } else if finished {
            return search.tallies;
        } else if search.demand < V::LANES && !all_started {
            search.start_puzzles();
        } else {
            search.grow_trees();
        }
    }
}

impl<V: Vector> Search<'_, V> {
    #[inline(always)]
    fn start_puzzles(&mut self) {
        let first = self.tallies.len();
        let used = V::LANES.min(self.request.puzzles.len() - first);
        for (puzzle, row) in self.request.puzzles[first..][..used].iter().zip(&mut self.grids.0) {
            cells::pack(puzzle, row);
        }
        self.grids.0[used..].fill([0; PACKED_BYTES]);
        if !self.marks.is_empty() {
            self.marks[..used].copy_from_slice(&self.request.marks[first..][..used]);
            self.marks[used..].fill([0; _]);
            self.rounds.set_marks(&self.marks);
        }
        self.rounds.start(&self.grids.0, used, &mut self.lanes.0);
        for (puzzle, root) in (first..).zip(&self.lanes.0[..used]) {
            let report = Report::of(root);
            let searched = !report.clash();
            self.tallies.push(Tally {
                solutions: report.solved().into(),
                calls: searched.into(),
                max_depth: searched.into(),
                timed_out: false,
            });
            if report.alive() {
                self.waiting.push((puzzle, *root));
            } else if report.solved() && self.request.goal.keep > 0 {
                self.solved.push(*root);
                self.solved_puzzles.push(puzzle);
            }
        }
    }

    #[inline(always)]
    fn plant_trees(&mut self) {
        while self.demand < V::LANES
            && let Some((puzzle, root)) = self.waiting.pop()
        {
            if self.growing == self.trees.len() {
                self.trees.push(Tree::default());
            }
            self.trees[self.growing].plant(puzzle, &root);
            self.growing += 1;
            self.demand += 1;
        }
    }

    #[inline(always)]
    fn grow_trees(&mut self) {
        let goal = self.request.goal;
        let (mut used, mut served) = (0, 0);
        for tree in &mut self.trees[..self.growing] {
            if used + tree.width > V::LANES {
                break;
            }
            tree.take(&mut self.lanes.0[used..]);
            if let Some(&marks) = self.request.marks.get(tree.puzzle) {
                self.marks[used..][..tree.width].fill(marks);
            }
            used += tree.width;
            served += 1;
        }
        if !self.marks.is_empty() {
            self.rounds.set_marks(&self.marks);
        }
        let start = goal.timeout.map(|_| Instant::now());
        self.rounds.advance(&mut self.lanes.0, used);
        let time_per_lane = start.map_or(Duration::ZERO, |start| start.elapsed() / used as u32);
        self.demand -= used;
        // Backwards, so that a finished tree can trade places with the last one.
        for index in (0..served).rev() {
            let tree = &mut self.trees[index];
            used -= tree.width;
            for node in &self.lanes.0[used..][..tree.width] {
                if Report::of(node).solved() & (tree.tally.solutions < goal.keep) {
                    self.solved.push(*node);
                    self.solved_puzzles.push(tree.puzzle);
                }
                tree.put_back(node);
            }
            if let Some(timeout) = goal.timeout {
                tree.spent += time_per_lane * tree.width as u32;
                tree.tally.timed_out = tree.spent > timeout;
            }
            tree.plan_round();
            let answered = tree.width == 0 || tree.tally.solutions >= goal.limit;
            if answered || tree.tally.timed_out {
                let solutions = tree.tally.solutions.min(goal.limit);
                self.tallies[tree.puzzle] = Tally { solutions, timed_out: !answered, ..tree.tally };
                self.growing -= 1;
                self.trees.swap(index, self.growing);
            } else {
                self.demand += tree.width;
            }
        }
    }

    #[inline(always)]
    fn deliver_solutions(&mut self) {
        let used = self.solved.len().min(V::LANES);
        self.lanes.0[..used].copy_from_slice(&self.solved[..used]);
        self.solved.drain(..used);
        self.rounds.decode(&self.lanes.0, used, &mut self.grids.0);
        for (puzzle, grid) in self.solved_puzzles.drain(..used).zip(&self.grids.0) {
            (self.request.on_solution)(puzzle, &cells::unpack(grid));
        }
    }
}
