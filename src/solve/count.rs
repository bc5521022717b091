//! Counting and listing solutions, with large counts spread over threads.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::orders::Orders;
use super::solver::{Engine, Solver};
use super::tally::{SearchEnd, Tally};
use crate::grid::{Deadline, Grid, Status};

/// A count that gets this far on one thread, in tens of milliseconds, starts over on all of them.
const SPREAD_FROM: u64 = 200_000;

/// Up to this limit, counting the plain way is too quick to improve on.
const FEWEST_BY_ORDERS: u64 = 10_000;

/// The parts differ widely in size, so threads stay evenly busy only with many of them.
const PARTS: usize = 4096;

/// Parts searched together, so that the lanes stay full while one of them starts or ends.
const PARTS_PER_TURN: usize = 8;

/// No search finds this many solutions, so such a limit need not be watched.
const OUT_OF_REACH: u64 = 1 << 44;

/// Held during a spread count, so that callers on several threads do not each start a full set.
static SPREADING: Mutex<()> = Mutex::new(());

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The verdict that the count implies, or [`Status::Timeout`].
    pub status: Status,
    /// The solutions found, which are all of them unless the limit or the timeout was reached.
    pub solutions: u64,
    /// The search stopped at the limit, so there may be more.
    pub limit_reached: bool,
}

impl Count {
    pub(crate) fn of(tally: Tally, limit: u64) -> Self {
        Self { status: tally.status(limit), solutions: tally.solutions, limit_reached: tally.solutions >= limit }
    }
}

impl Solver {
    /// Counts the solutions of a puzzle up to `limit`, which is at least 1.
    pub fn count(&self, puzzle: &Grid, limit: u64) -> Count {
        self.count_all([puzzle], limit, 1)[0]
    }

    /// Counts for many puzzles, in their order. Large counts use up to `threads` threads.
    pub fn count_all<'a>(&self, puzzles: impl IntoIterator<Item = &'a Grid>, limit: u64, threads: usize) -> Vec<Count> {
        let (puzzles, limit): (Vec<&Grid>, u64) = (puzzles.into_iter().collect(), limit.max(1));
        let threads = threads.max(1);
        let first_limit = if threads > 1 && limit > 10 * SPREAD_FROM { SPREAD_FROM } else { limit };
        let by_orders = self.engine != Engine::Backtrack && limit > FEWEST_BY_ORDERS;
        let orders: Vec<Option<Orders>> = puzzles.iter().map(|puzzle| by_orders.then(|| Orders::of(puzzle))?).collect();
        let plain: Vec<&Grid> =
            puzzles.iter().zip(&orders).filter(|(_, orders)| orders.is_none()).map(|(&puzzle, _)| puzzle).collect();
        let mut tallies = self.tally(&plain, first_limit).into_iter();
        let finish = |(puzzle, orders): (&Grid, Option<Orders>)| {
            let Some(Orders { parts, count }) = orders else {
                let tally = tallies.next().unwrap_or_default();
                let cut_short = tally.solutions == first_limit && first_limit < limit;
                return Count::of(
                    if cut_short { self.spread(vec![puzzle.clone()], limit, threads) } else { tally },
                    limit,
                );
            };
            let wanted = limit.div_ceil(count);
            let tally = self.spread(parts, wanted, if wanted > 10 * SPREAD_FROM { threads } else { 1 });
            Count::of(Tally { solutions: tally.solutions.saturating_mul(count).min(limit), ..tally }, limit)
        };
        puzzles.into_iter().zip(orders).map(finish).collect()
    }

    /// Calls `on_solution` with each solution, up to `limit`, in no set order.
    pub fn list(&self, puzzle: &Grid, limit: u64, mut on_solution: impl FnMut(&Grid)) -> Count {
        let limit = limit.max(1);
        Count::of(self.search(&[puzzle], limit, limit, |_, values| on_solution(&puzzle.with_values(values)))[0], limit)
    }

    /// Counts the solutions of all `parts` together.
    fn spread(&self, parts: Vec<Grid>, limit: u64, threads: usize) -> Tally {
        let _alone = (threads > 1).then(|| SPREADING.lock().unwrap_or_else(PoisonError::into_inner));
        let deadline = self.deadline();
        let parts = if threads > 1 { split(parts) } else { parts };
        // Any one part may hold more than the limit, so each first gets a thread's share of it.
        // That settles it unless a part was cut short and the limit was still not reached.
        let (tally, cut_short) = self.count_parts(&parts, limit, limit.div_ceil(threads as u64), threads, deadline);
        if cut_short && tally.solutions < limit && !tally.timed_out() {
            return self.count_parts(&parts, limit, limit, threads, deadline).0;
        }
        tally
    }

    /// Counts the parts on several threads, and says whether some part stopped at `share`.
    fn count_parts(&self, parts: &[Grid], limit: u64, share: u64, threads: usize, deadline: Deadline) -> (Tally, bool) {
        let (next, total) = (AtomicUsize::new(0), AtomicU64::new(0));
        let (timed_out, cut_short) = (AtomicBool::new(false), AtomicBool::new(false));
        // With a limit or a clock to watch, each part must see what the last one used up.
        let at_once = if limit >= OUT_OF_REACH && !self.has_time_limit() { PARTS_PER_TURN } else { 1 };
        let work = || {
            while total.load(Relaxed) < limit && !timed_out.load(Relaxed) {
                let Some(turn) = parts.chunks(at_once).nth(next.fetch_add(1, Relaxed)) else { break };
                let wanted = limit.saturating_sub(total.load(Relaxed)).clamp(1, share);
                let turn: Vec<&Grid> = turn.iter().collect();
                for tally in self.until(deadline).tally(&turn, wanted) {
                    total.fetch_add(tally.solutions, Relaxed);
                    timed_out.fetch_or(tally.timed_out(), Relaxed);
                    cut_short.fetch_or(tally.solutions == wanted, Relaxed);
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // If the system has no thread to give, the ones already running do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        let solutions = total.into_inner().min(limit);
        let end = if timed_out.into_inner() && solutions < limit { SearchEnd::TimedOut } else { SearchEnd::Finished };
        (Tally { solutions, end, ..Tally::default() }, cut_short.into_inner())
    }
}

/// Puzzles that between them have each solution of `parts` once.
fn split(parts: Vec<Grid>) -> Vec<Grid> {
    let mut parts = VecDeque::from(parts);
    while parts.len() < PARTS {
        let Some(part) = parts.pop_front() else { break };
        let open = part.candidates().into_iter().enumerate().filter(|&(cell, _)| part.values()[cell] == 0);
        let Some((cell, digits)) = open.min_by_key(|(_, digits)| digits.len()) else {
            parts.push_back(part);
            break;
        };
        parts.extend(digits.map(|digit| part.with_cell(cell, digit)));
    }
    parts.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    #[test]
    fn a_part_with_more_than_its_share_is_counted_again() {
        // A full grid ends the splitting, so the empty one keeps its 288 solutions, against a share of 200.
        let parts = vec![grid("1234341221434321"), grid(&".".repeat(16))];
        assert_eq!(Solver::new().spread(parts, 400, 2).solutions, 289);
    }
}
