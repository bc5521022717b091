//! What is wrong with a table that holds no grid, but looks like one.

use super::{COMMON_SIZES, TableReading, TableSource, spanning};
use crate::grid::Shape;
use crate::read::decode::cells;
use crate::read::decode::choice::Finding;
use crate::read::decode::placement::LineContent;
use crate::read::syntax::tokens::{self, EMPTY};

impl<S: TableSource> TableReading<'_, S> {
    /// The error of a table that holds no grid, unless it is too unlike one.
    pub(super) fn near_miss(&self) -> Option<Finding> {
        let first_written = |axis: &[LineContent]| axis.iter().position(|&line| line == LineContent::Written);
        let (top, left) = (first_written(&self.rows)?, first_written(&self.columns)?);
        let [is_open_right, is_open_below] = self.table.is_open;
        let (height, width) =
            (Self::lines_meant(&self.rows, is_open_below), Self::lines_meant(&self.columns, is_open_right));
        if !self.looks_like_grid(height, width) {
            return None;
        }
        let size = self.size_meant(height, width)?;
        // A fault within the rows says more than their number does, if that is right.
        let fault = self.source.fault(0..self.rows.len(), 0..self.columns.len(), size).filter(|_| height == size);
        let column = if is_open_below { left } else { 0 };
        let error = fault.unwrap_or_else(|| self.source.error(top, column, self.cause(height, width, size)));
        let is_doubtful = height.abs_diff(size) > 2 || width.abs_diff(size) > 1 || size < 9;
        Some(Finding::new(spanning(self.source.line(top), Err(error)), is_doubtful))
    }

    /// The number of rows or columns that its writer gave the grid. One empty line at an edge counts, and a margin does not.
    fn lines_meant(axis: &[LineContent], is_open: bool) -> usize {
        match is_open || axis.len() > Self::extent(axis) + 1 {
            true => Self::extent(axis),
            false => axis.iter().filter(|&&line| line != LineContent::Optional).count(),
        }
    }

    fn looks_like_grid(&self, height: usize, width: usize) -> bool {
        let codes: Vec<u8> = self.written_codes().filter(|&code| code != EMPTY).collect();
        let is_misfit = |&&code: &&u8| tokens::usual_value(code).is_none() || tokens::least_size(code) > width.max(9);
        let is_of_cells = self.has_marks || codes.iter().filter(is_misfit).count() * 4 <= codes.len();
        let has_nine_columns = self.table.width == 9;
        let is_wide_enough = self.table.width >= 4 && (width >= 3 || has_nine_columns && codes.len() >= 2);
        let is_high_enough = height >= 3 || has_nine_columns || width.abs_diff(9) <= 1 || self.hints.expects(width);
        is_of_cells && is_wide_enough && is_high_enough
    }

    /// The size against which the table is measured in its error.
    fn size_meant(&self, height: usize, width: usize) -> Option<usize> {
        let has_classic_values = self.is_low() || self.has_marks && width <= 10;
        match self.hints.named_size() {
            Some(named) if named.abs_diff(width) <= 1 => Some(named),
            _ if width >= 8 && has_classic_values => Some(9),
            _ if height == width || self.hints.shape_of(width).is_some() => Some(width),
            _ => COMMON_SIZES.into_iter().min_by_key(|size| size.abs_diff(width) + size.abs_diff(height)),
        }
    }

    fn cause(&self, height: usize, width: usize, size: usize) -> String {
        let is_square = height == width;
        // The rows of several grids, one above the other, are not too many.
        let has_wrong_height = height != size && (!height.is_multiple_of(size) || width == size);
        if is_square && size > Shape::MAX_SIZE {
            cells::too_large(size)
        } else if is_square && self.hints.lacks_regions(size) {
            cells::no_boxes(size)
        } else if is_square && has_wrong_height {
            cells::wrong_height(height, size) + &cells::advice(height * width)
        } else if has_wrong_height {
            cells::wrong_height(height, size)
        } else {
            cells::uneven_row(width, size)
        }
    }
}
