//! Changing a grid, with every argument checked.

use super::digits::Digits;
use super::error::GridError;
use super::puzzle::Grid;
use super::symbols::Symbols;

impl Grid {
    /// Writes a value in a cell, or empties it with 0. Cells are counted from 0 in reading order.
    ///
    /// ```
    /// use ninefold::{Grid, Solver, Status};
    ///
    /// let mut puzzle: Grid = "4..2.1....41.4..".parse()?;
    /// puzzle.set_value(1, 3)?;
    /// assert_eq!(Solver::new().check(&puzzle), Status::Unique);
    /// puzzle.set_marks(2, &[2, 3])?;
    /// assert_eq!(Solver::new().check(&puzzle), Status::Unsolvable);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_value(&mut self, cell: usize, value: u8) -> Result<(), GridError> {
        self.check_edit(cell, &[value], 0)?;
        let marks = self.has_marks().then(|| self.all_allowed());
        self.set(cell, value);
        marks.into_iter().for_each(|marks| self.replace_marks(marks));
        Ok(())
    }

    /// Empties a cell, and lets it take only these values. The other empty cells keep their marks, or may take any.
    pub fn set_marks(&mut self, cell: usize, values: &[u8]) -> Result<(), GridError> {
        self.check_edit(cell, values, 1)?;
        self.set_value(cell, 0)?;
        let mut marks = self.all_allowed();
        marks[cell] = values.iter().copied().collect();
        self.replace_marks(marks);
        Ok(())
    }

    /// A grid with its boxes, symbols and rules, and these values.
    #[inline]
    pub fn filled_with(&self, values: &[u8]) -> Result<Self, GridError> {
        let mut grid = Self::new(self.shape(), values)?;
        if !self.is_bare() {
            grid.take_symbols_of(self);
            grid = grid.with_rule_set(self.rule_set().cloned());
        }
        Ok(grid)
    }

    /// Takes away all pencil marks.
    pub fn clear_marks(&mut self) {
        *self = self.with_values(self.values()).with_rule_set(self.rule_set().cloned());
    }

    /// Has it written in other characters. Its values stay.
    pub fn set_symbols(&mut self, symbols: Symbols) -> Result<(), GridError> {
        if symbols.size() != self.shape().size() {
            return Err(GridError::Symbols);
        }
        let marks = self.has_marks().then(|| self.all_allowed());
        *self = Self::from_checked(self.shape(), self.values())
            .with_symbols(symbols)
            .with_rule_set(self.rule_set().cloned());
        marks.into_iter().for_each(|marks| self.replace_marks(marks));
        Ok(())
    }

    fn check_edit(&self, cell: usize, values: &[u8], lowest: u8) -> Result<(), GridError> {
        match values.iter().find(|&&value| value < lowest || usize::from(value) > self.shape().size()) {
            _ if cell >= self.values().len() => Err(GridError::Cell(cell)),
            Some(&value) => Err(GridError::Value(value)),
            None => Ok(()),
        }
    }

    /// The marks of each cell, with all digits for one that is filled.
    fn all_allowed(&self) -> Vec<Digits> {
        let any = Digits::up_to(self.shape().size());
        self.values()
            .iter()
            .enumerate()
            .map(|(cell, &value)| if value == 0 { self.allowed(cell) } else { any })
            .collect()
    }

    fn replace_marks(&mut self, marks: Vec<Digits>) {
        self.clear_marks();
        *self = self.clone().with_marks(marks);
    }
}
