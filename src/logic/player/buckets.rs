//! Many short lists of numbers, in one allocation.

use std::ops::Range;

pub struct Buckets {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Buckets {
    /// From each item with its bucket. A bucket keeps its items in order.
    pub fn new(count: usize, pairs: &[(usize, u32)]) -> Self {
        let (mut starts, mut items, mut total) = (vec![0; count + 1], vec![0; pairs.len()], 0);
        pairs.iter().for_each(|&(bucket, _)| starts[bucket] += 1);
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        for &(bucket, item) in pairs.iter().rev() {
            starts[bucket] -= 1;
            items[starts[bucket] as usize] = item;
        }
        Self { starts, items }
    }

    pub fn of(&self, bucket: usize) -> &[u32] {
        self.of_all(bucket..bucket + 1)
    }

    pub fn of_all(&self, buckets: Range<usize>) -> &[u32] {
        &self.items[self.starts[buckets.start] as usize..self.starts[buckets.end] as usize]
    }

    pub fn filled(&self) -> impl Iterator<Item = (usize, &[u32])> {
        (0..self.starts.len() - 1).map(|bucket| (bucket, self.of(bucket))).filter(|(_, items)| !items.is_empty())
    }
}
