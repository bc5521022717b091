//! One time limit for several searches.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Clock {
    start: Instant,
    limit: Option<Duration>,
}

impl Clock {
    pub fn start(limit: Option<Duration>) -> Self {
        Self { start: Instant::now(), limit }
    }

    /// Nothing if there is no limit.
    pub fn left(self) -> Option<Duration> {
        self.limit.map(|limit| limit.saturating_sub(self.start.elapsed()))
    }

    pub fn has_run_out(self) -> bool {
        self.left() == Some(Duration::ZERO)
    }
}
