//! How many records go in a chunk.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// Enough for the kernel's lanes to be full nearly throughout, and few enough to stay in cache.
const MOST_RECORDS: usize = 6144;

/// Slow work gets smaller chunks, which keeps threads evenly busy and results flowing.
const CHUNK_TIME: Duration = Duration::from_millis(50);

/// How much work a record is likely to be.
#[derive(Clone, Copy)]
pub enum Effort {
    Light,
    Heavy,
    /// From microseconds to minutes, so that a large chunk could hold up the rest for long.
    Uneven,
}

pub struct Pace {
    wanted: AtomicUsize,
    most: usize,
}

impl Pace {
    pub fn new(effort: Effort) -> Self {
        let (first, most) = match effort {
            Effort::Light => (MOST_RECORDS, MOST_RECORDS),
            Effort::Heavy => (1, MOST_RECORDS),
            Effort::Uneven => (1, 256),
        };
        Self { wanted: AtomicUsize::new(first), most }
    }

    pub fn wanted(&self) -> usize {
        self.wanted.load(Relaxed)
    }

    /// Learns from a finished chunk. Growth is gradual, as one quick chunk may be luck.
    pub fn record(&self, records: usize, elapsed: Duration) {
        let in_time = records as f64 * CHUNK_TIME.as_secs_f64() / elapsed.as_secs_f64();
        self.wanted.store((in_time as usize).clamp(1, self.most.min(4 * self.wanted())), Relaxed);
    }
}
