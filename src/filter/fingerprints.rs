//! A set of fingerprints that grows a little at a time.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

/// A table needs its old memory beside the new while it grows, so there are many small ones.
const SHARDS: usize = 1024;

#[derive(Debug)]
pub struct Fingerprints(Vec<HashSet<u128, BuildHasherDefault<LowBits>>>);

/// A fingerprint is a hash already.
#[derive(Default)]
struct LowBits(u64);

impl Hasher for LowBits {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u128(&mut self, print: u128) {
        self.0 = print as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn shard(print: u128) -> usize {
    (print >> 64) as usize % SHARDS
}

impl Default for Fingerprints {
    fn default() -> Self {
        Self(vec![HashSet::default(); SHARDS])
    }
}

impl Fingerprints {
    /// Whether it is new.
    pub fn insert(&mut self, print: u128) -> bool {
        self.0[shard(print)].insert(print)
    }

    pub fn contains(&self, print: u128) -> bool {
        self.0[shard(print)].contains(&print)
    }
}
