//! Ctrl-C during work that has let go of the GIL.
//!
//! A search asks [`is_interrupted`] as it goes. On the thread that Python called, that lets Python's signal handlers run
//! now and then. Once one raises, all searches of the process give up, and each call ends in an exception.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// The clock is read once in so many questions.
const QUESTIONS_PER_LOOK: u32 = 16;

/// Goes up when an interrupt starts, and again when it ends. So it is odd during one.
static INTERRUPTS: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// On a thread that Python called: the questions so far, and when its signal handlers last had their turn.
    static CALLER: Cell<Option<(u32, Instant)>> = const { Cell::new(None) };
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

pub fn is_interrupted() -> bool {
    if let Some((questions, checked)) = CALLER.get() {
        CALLER.set(Some((questions.wrapping_add(1), checked)));
        if questions.is_multiple_of(QUESTIONS_PER_LOOK) {
            check_signals();
        }
    }
    INTERRUPTS.load(SeqCst) % 2 == 1
}

/// Does so only if it is time to, on a thread that Python called.
pub fn check_signals() {
    if CALLER.get().is_some_and(|(_, checked)| checked.elapsed() > BETWEEN_CHECKS) {
        let checked = Python::attach(|py| py.check_signals());
        CALLER.set(checked.is_ok().then(|| (0, Instant::now())));
        if let Err(error) = checked {
            RAISED.set(Some(error));
            INTERRUPTS.fetch_add(1, SeqCst);
        }
    }
}

/// Runs `work` without the GIL. If it was interrupted, what it gives is dropped.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let before = INTERRUPTS.load(SeqCst);
    let outer = CALLER.replace(Some((1, Instant::now())));
    let done = py.detach(work);
    CALLER.set(outer);
    if let Some(error) = RAISED.take() {
        INTERRUPTS.fetch_add(1, SeqCst);
        return Err(error);
    }
    if before.is_multiple_of(2) && INTERRUPTS.load(SeqCst) == before {
        Ok(done)
    } else {
        Err(PyKeyboardInterrupt::new_err(()))
    }
}
