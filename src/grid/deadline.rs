//! The moment to give up on a puzzle.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline {
    moment: Option<Instant>,
    /// Says whether to give up sooner.
    interrupt: Option<fn() -> bool>,
}

impl Deadline {
    pub const NEVER: Self = Self { moment: None, interrupt: None };

    pub fn after(timeout: Option<Duration>) -> Self {
        Self { moment: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), interrupt: None }
    }

    pub fn or_when(self, interrupt: fn() -> bool) -> Self {
        Self { interrupt: Some(interrupt), ..self }
    }

    pub fn or_sooner(self, other: Self) -> Self {
        Self {
            moment: self.moment.into_iter().chain(other.moment).min(),
            interrupt: self.interrupt.or(other.interrupt),
        }
    }

    pub fn is_timed(self) -> bool {
        self.moment.is_some()
    }

    pub fn passed(self) -> bool {
        self.moment.is_some_and(|moment| Instant::now() >= moment)
            || self.interrupt.is_some_and(|interrupt| interrupt())
    }
}
