//! Chunks of work over threads, with results in input order and bounded memory.
//!
//! There is no reader or writer thread. Each worker takes a chunk from the source, works on it,
//! and hands the result to the sink, or parks it for whoever finishes the chunk before it.

use std::mem;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

/// Finished chunks that may wait for an earlier one, for each thread.
const PARKED_PER_THREAD: usize = 1;

/// What a source did with the chunk it was asked to fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supply {
    /// Filled it, and has more at hand.
    Full,
    /// Gave what it had.
    Partial,
    /// Has ended, and gave nothing.
    Ended,
}

/// A worker's place in the order of output.
pub struct OutputTurn<'a, Output> {
    ticket: u64,
    send_in_turn: &'a dyn Fn(u64, &mut Output),
    is_due: &'a dyn Fn(u64) -> bool,
}

impl<Output> OutputTurn<'_, Output> {
    /// Waits for all earlier chunks, then sends `output` on. For results too large to hold.
    pub fn flush(&self, output: &mut Output) {
        (self.send_in_turn)(self.ticket, output);
    }

    /// Writes the output only if its turn has come. This is for what is known before some long work.
    pub fn flush_if_due(&self, output: &mut Output) {
        if (self.is_due)(self.ticket) {
            self.flush(output);
        }
    }
}

/// A running total over chunks, for workers that learn their own share out of order.
#[derive(Default)]
pub struct RunningTotal {
    /// The next chunk to add its share, and the total so far.
    counted: Mutex<(u64, u64)>,
    moved: Condvar,
}

impl RunningTotal {
    /// Waits until all earlier chunks have added theirs, and returns what those came to. Every chunk must call it.
    pub fn add<Output>(&self, turn: &OutputTurn<'_, Output>, share: u64) -> u64 {
        let waited = self.moved.wait_while(lock(&self.counted), |(next, _)| *next != turn.ticket);
        let mut counted = waited.unwrap_or_else(PoisonError::into_inner);
        let earlier = counted.1;
        *counted = (turn.ticket + 1, earlier + share);
        self.moved.notify_all();
        earlier
    }
}

struct OutputQueue<'a, Output> {
    next: u64,
    /// A few outputs that are ahead of their turn, with their tickets.
    parked: Vec<(u64, Output)>,
    /// Emptied outputs, kept for their memory.
    spare: Vec<Output>,
    room: usize,
    sink: &'a mut (dyn FnMut(&mut Output) + Send),
}

struct Outlet<'a, Output> {
    queue: Mutex<OutputQueue<'a, Output>>,
    moved: Condvar,
}

impl<'a, Output> Outlet<'a, Output> {
    fn wait_until(&self, ready: impl Fn(&OutputQueue<'a, Output>) -> bool) -> MutexGuard<'_, OutputQueue<'a, Output>> {
        self.moved.wait_while(lock(&self.queue), |queue| !ready(queue)).unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Output: Default> Outlet<'_, Output> {
    fn finish(&self, ticket: u64, output: &mut Output) {
        let queue = &mut *self.wait_until(|queue| queue.next == ticket || queue.parked.len() < queue.room);
        if queue.next != ticket {
            queue.parked.push((ticket, mem::replace(output, queue.spare.pop().unwrap_or_default())));
            return;
        }
        (queue.sink)(output);
        queue.next += 1;
        while let Some(place) = queue.parked.iter().position(|&(ticket, _)| ticket == queue.next) {
            let (_, mut waiting) = queue.parked.swap_remove(place);
            (queue.sink)(&mut waiting);
            queue.spare.push(waiting);
            queue.next += 1;
        }
        self.moved.notify_all();
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on each chunk that `source` fills, and passes the outputs to `sink` in order.
///
/// Chunks and outputs are reused: `source` must replace what a chunk holds, and `sink` must empty
/// the output. `threads` is asked, and threads are started, only once there is a second chunk.
pub fn run<Chunk: Default, Output: Default + Send>(
    threads: impl Fn() -> usize + Sync,
    source: impl FnMut(&mut Chunk) -> Supply + Send,
    work: impl Fn(&mut Chunk, &mut Output, &OutputTurn<'_, Output>) + Sync,
    mut sink: impl FnMut(&mut Output) + Send,
) {
    let queue = OutputQueue { next: 0, parked: Vec::new(), spare: Vec::new(), room: 0, sink: &mut sink };
    let outlet = Outlet { queue: Mutex::new(queue), moved: Condvar::new() };
    let source = Mutex::new((0, source));
    let send_in_turn =
        |ticket: u64, output: &mut Output| (outlet.wait_until(|queue| queue.next == ticket).sink)(output);
    let is_due = |ticket: u64| lock(&outlet.queue).next == ticket;
    let worker = |before_work: &mut dyn FnMut(u64, Supply)| {
        let (mut chunk, mut output) = (Chunk::default(), Output::default());
        loop {
            let (ticket, supply) = {
                let (tickets, source) = &mut *lock(&source);
                (mem::replace(tickets, *tickets + 1), source(&mut chunk))
            };
            if supply == Supply::Ended {
                return;
            }
            before_work(ticket, supply);
            work(&mut chunk, &mut output, &OutputTurn { ticket, send_in_turn: &send_in_turn, is_due: &is_due });
            outlet.finish(ticket, &mut output);
        }
    };
    thread::scope(|scope: &Scope<'_, '_>| {
        let mut alone = true;
        worker(&mut |ticket, supply| {
            if (ticket > 0 || supply == Supply::Full) && mem::take(&mut alone) {
                let threads = threads();
                lock(&outlet.queue).room = threads * PARKED_PER_THREAD;
                for _ in 1..threads {
                    // If the system has no thread to give, the ones already running do the work.
                    let _ = thread::Builder::new().spawn_scoped(scope, || worker(&mut |_, _| {}));
                }
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_slow_chunk_holds_back_the_source() {
        const THREADS: usize = 4;
        const MOST: usize = THREADS * (1 + PARKED_PER_THREAD);
        let [given, written, longest_lead] = [0; 3].map(AtomicUsize::new);
        let source = |chunk: &mut usize| {
            *chunk = given.fetch_add(1, SeqCst);
            longest_lead.fetch_max(if written.load(SeqCst) == 0 { *chunk + 1 } else { 0 }, SeqCst);
            if *chunk < 100 { Supply::Full } else { Supply::Ended }
        };
        let work = |chunk: &mut usize, output: &mut Vec<usize>, _: &OutputTurn<'_, Vec<usize>>| {
            // The first chunk lasts until the others have run up to the bound, and lets each of them have more turns.
            while *chunk == 0 && given.load(SeqCst) < MOST {
                thread::yield_now();
            }
            (0..if *chunk == 0 { 1000 } else { 0 }).for_each(|_| thread::yield_now());
            output.push(*chunk);
        };
        let mut order = Vec::new();
        let write = |output: &mut Vec<usize>| {
            written.fetch_add(1, SeqCst);
            order.append(output);
        };
        run(|| THREADS, source, work, write);
        assert_eq!((longest_lead.into_inner(), order), (MOST, Vec::from_iter(0..100)));
    }
}
