//! The lane kernel: backtracking on hundreds of 9x9 search nodes at once, one to each bit of a
//! vector. `node` draws the layout, `search` is the loop, and `sweep` holds the rules.

mod cells;
mod choose;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod node;
mod number;
mod pool;
mod portable;
mod round;
mod search;
mod sweep;
mod transpose;
mod tree;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use cells::mark_bits;
pub use search::Request;

use super::tally::Tally;

/// A back end of the fast engine that this CPU can run. All give the same answers.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    name: &'static str,
    back_end: BackEnd,
}

#[derive(Clone, Copy, Debug)]
enum BackEnd {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    Portable,
}

impl Kernel {
    const PORTABLE: Self = Self { name: "portable", back_end: BackEnd::Portable };

    /// The back ends this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(|cpu| Self { name: "avx512", back_end: BackEnd::Avx512(cpu) }),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(|cpu| Self { name: "avx2", back_end: BackEnd::Avx2(cpu) }),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Self { name: "neon", back_end: BackEnd::Neon }),
            Some(Self::PORTABLE),
        ]
        .into_iter()
        .flatten()
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub(super) fn search(self, request: Request<'_>) -> Vec<Tally> {
        match self.back_end {
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx512(cpu) => cpu.search(request),
            #[cfg(target_arch = "x86_64")]
            BackEnd::Avx2(cpu) => cpu.search(request),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            BackEnd::Neon => neon::search(request),
            BackEnd::Portable => portable::search(request),
        }
    }
}

impl Default for Kernel {
    /// The fastest available.
    fn default() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }
}
