//! How many records go in a chunk.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// Enough for the kernel's lanes to be full nearly throughout, and few enough to stay in cache.
const MOST_RECORDS: usize = 4096;

/// Where some records may take far longer than those before them.
const MOST_UNEVEN: usize = 256;

/// A chunk of long records is cut short of that, so that the next ones cannot be too many.
const MOST_BYTES: usize = 2 << 20;

/// Slow work gets smaller chunks, which keeps threads evenly busy and results flowing.
const CHUNK_TIME: Duration = Duration::from_millis(50);

/// How much work a record is likely to be.
#[derive(Clone, Copy)]
pub enum Effort {
    /// Next to none, so that a chunk gains more by staying in cache than by filling the lanes.
    Slight,
    Light,
    Heavy,
    /// Heavy, and wasteful toward the end of each chunk.
    Bulk,
    /// From microseconds to minutes, so that a large chunk could hold up the rest for long.
    Uneven,
}

pub struct Pace {
    wanted: AtomicUsize,
    most: AtomicUsize,
    chunk_time: Duration,
    record_bytes: AtomicUsize,
}

impl Pace {
    pub fn new(effort: Effort) -> Self {
        let (first, most) = match effort {
            Effort::Slight => (MOST_RECORDS / 4, MOST_RECORDS / 4),
            Effort::Light => (MOST_RECORDS, MOST_RECORDS),
            Effort::Heavy | Effort::Bulk => (1, MOST_RECORDS),
            Effort::Uneven => (1, MOST_UNEVEN),
        };
        let chunk_time = if matches!(effort, Effort::Bulk) { 4 * CHUNK_TIME } else { CHUNK_TIME };
        Self {
            wanted: AtomicUsize::new(first),
            most: AtomicUsize::new(most),
            chunk_time,
            record_bytes: AtomicUsize::new(0),
        }
    }

    /// From now on the work is uneven, and starts again with one record at a time.
    pub fn expect_heavy_records(&self) {
        if self.most.fetch_min(MOST_UNEVEN, Relaxed) > MOST_UNEVEN {
            self.wanted.store(1, Relaxed);
        }
    }

    pub fn wanted(&self) -> usize {
        self.wanted.load(Relaxed)
    }

    pub fn wanted_bytes(&self) -> usize {
        self.wanted().saturating_mul(self.record_bytes.load(Relaxed)).min(MOST_BYTES)
    }

    /// Learns how long records are.
    pub fn measure(&self, bytes: usize, records: usize) {
        if bytes > 0 && records > 0 {
            self.record_bytes.store(bytes.div_ceil(records), Relaxed);
        }
    }

    /// Learns from a finished chunk. Growth is gradual, as one quick chunk may be luck.
    pub fn record(&self, records: usize, elapsed: Duration) {
        if records == 0 {
            return;
        }
        let in_time = records as f64 * self.chunk_time.as_secs_f64() / elapsed.as_secs_f64();
        self.wanted.store((in_time as usize).clamp(1, self.most.load(Relaxed).min(4 * self.wanted())), Relaxed);
    }
}
