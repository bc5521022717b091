//! The lane kernel: backtracking on hundreds of 9x9 search nodes at once, one to each bit of a
//! vector. `node` draws the layout, `search` is the loop, and `sweep` holds the rules.

mod back_end;
mod bitwise;
mod cells;
mod chutes;
mod lone;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod node;
mod number;
mod pool;
mod portable;
mod rounds;
pub mod ruled;
mod search;
mod split;
mod swaps;
mod sweep;
mod transpose;
mod tree;
mod vector;
mod wide;
mod worth;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;

pub use cells::mark_bits;
pub use search::LaneRequest;

use super::tally::Tally;
use back_end::BackEnd;

/// A back end of the fast engine that this CPU can run. All give the same answers.
#[derive(Clone, Copy)]
pub struct Kernel(&'static BackEnd);

impl Kernel {
    /// The back ends this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            x86::avx512(),
            #[cfg(target_arch = "x86_64")]
            x86::avx2(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(&neon::NEON),
            Some(&portable::PORTABLE),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    #[inline]
    pub(super) fn search(self, request: LaneRequest<'_>, on_solution: impl FnMut(usize, &[u8; 81])) -> Vec<Tally> {
        search::search(self.0, request, on_solution)
    }

    pub(super) fn ruled_rounds(self, mesh: &ruled::Mesh) -> Box<dyn ruled::RuledRounds> {
        (self.0.ruled)(mesh)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Kernel").field(&self.name()).finish()
    }
}

impl Default for Kernel {
    /// The fastest available.
    fn default() -> Self {
        Self::available().next().unwrap_or(Self(&portable::PORTABLE))
    }
}
