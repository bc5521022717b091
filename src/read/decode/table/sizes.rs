//! Which size the grids of a table have. Several sizes may fit its cells, and only one was meant.

use smallvec::SmallVec;

use super::{COMMON_SIZES, TableReading, TableSource};
use crate::grid::Shape;
use crate::read::decode::cells;
use crate::read::decode::placement::LineContent;
use crate::read::record::Record;
use crate::read::syntax::tokens::{self, NUMBER, TEXT};

/// A 9x9 table with up to so many cells that are no digits is still a grid, and they are reported as its typos.
const MOST_TYPOS: usize = 20;

impl<S: TableSource> TableReading<'_, S> {
    /// The sizes that its grids may have, likeliest first.
    pub(super) fn sizes(&self) -> SmallVec<[usize; 16]> {
        let [height, width] = [&self.rows, &self.columns].map(|axis| Self::extent(axis));
        let highest = self.written_codes().filter(|_| !self.has_marks).map(tokens::least_size).max().unwrap_or(0);
        let has_labels = self.rows[0] == LineContent::Optional && self.columns[0] == LineContent::Optional;
        let exact =
            (self.table.is_open == [false; 2] && !has_labels).then_some(self.columns.len().min(self.rows.len()));
        let small = [4, 6, 9].into_iter().find(|&size| size >= highest && !self.has_marks);
        let roomy = COMMON_SIZES.into_iter().find(|&size| size >= highest && size >= height.min(width));
        let by_values = small.into_iter().chain(roomy);
        let likely =
            self.hints.named_size().into_iter().chain(exact).chain([height.max(width), height.min(width), width]);
        let mut sizes = SmallVec::new();
        for size in likely.chain(self.hints.settled_size()).chain(by_values).chain([9]).chain(4..=Shape::MAX_SIZE) {
            if self.hints.shape_of(size).is_some() && !sizes.contains(&size) {
                sizes.push(size);
            }
        }
        sizes
    }

    fn count_written(&self, is_wanted: impl Fn(u8) -> bool) -> usize {
        self.written_codes().filter(|&code| is_wanted(code)).count()
    }

    /// Whether it has at most one value above 9, which is then more likely a typo.
    pub(super) fn is_low(&self) -> bool {
        self.count_written(|code| tokens::usual_value(code) > Some(9)) < 2
    }

    /// Whether the `count` grids that fit at this size, and their records, were meant as such.
    pub(super) fn were_meant(&self, size: usize, count: usize, records: &[Record]) -> bool {
        let axes = [&self.rows, &self.columns];
        let fills_table =
            count == 1 && (axes.map(|axis| Self::extent(axis)) == [size; 2] || axes.map(Vec::len) == [size; 2]);
        let misfits = self.count_written(|code| !self.has_marks && (code == TEXT || tokens::least_size(code) > size));
        let is_named = self.hints.named_size() == Some(size) && misfits <= size * count;
        if is_named || self.hints.symbols.is_some_and(|symbols| symbols.size() == size) {
            return true;
        } else if size == 9 {
            let has_few = |is_wanted: fn(u8) -> bool| self.count_written(is_wanted) < MOST_TYPOS;
            let has_typos =
                fills_table && has_few(|code| code != TEXT && code > NUMBER) && has_few(|code| code == TEXT);
            return has_typos || misfits <= if count == 1 { MOST_TYPOS } else { count };
        }

        // Any other size has to show that it is no 9x9 grid with a line lost or added.
        let lacks_high_values = size > 9 && !self.has_marks && self.is_low();
        let may_be_damaged_classic =
            size == 8 && !self.hints.expects(8) && (misfits > 1 || self.count_written(|code| code == b'9') > 0);
        let is_worth_an_error = fills_table || size > 6 || count > 1 || self.table.is_open[1];
        let is_believable = |record: &&Record| match record.puzzle() {
            Some(_) if self.hints.has_rules || self.hints.expects(size) => true,
            Some(grid) => (self.has_marks || cells::is_unlike_classic(grid)) && (fills_table || !lacks_high_values),
            None => is_worth_an_error && !lacks_high_values && !may_be_damaged_classic,
        };
        misfits <= (size / 4) * count && records.iter().filter(is_believable).count() * 2 > records.len()
    }
}
