//! The puzzle itself: a shape, values, and perhaps rules, pencil marks and symbols of its own.

use std::sync::Arc;

use super::digits::Digits;
use super::error::GridError;
use super::rules::error::Misfit;
use super::rules::rule::Rule;
use super::rules::set::RuleSet;
use super::shape::Shape;
use super::symbols::Symbols;

/// A grid of cells, each empty or holding a value from 1 to the grid's size.
///
/// Parse one from text with [`str::parse`], and print it on one line with `Display`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    values: CellValues,
    /// The extras are shared, so that a copy or a solution needs no allocation.
    extras: Option<Arc<GridExtras>>,
}

/// What few grids have.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct GridExtras {
    /// By cell, the digits that it may take; empty if there are no pencil marks.
    marks: Vec<Digits>,
    /// Nothing for the usual ones.
    symbols: Option<Symbols>,
    rules: Option<Arc<RuleSet>>,
}

/// A grid up to 9x9 needs no allocation, which matters at millions a second. The shape stands here in what would be padding.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum CellValues {
    Classic(Shape, [u8; 81]),
    /// With zeros after its values.
    Small(Shape, [u8; 64]),
    Large(Shape, Box<[u8]>),
}

impl CellValues {
    fn classic(&self) -> Option<&[u8; 81]> {
        if let Self::Classic(_, values) = self { Some(values) } else { None }
    }
}

impl Grid {
    /// A grid from its values in reading order, with 0 for an empty cell.
    #[inline]
    pub fn new(shape: Shape, values: &[u8]) -> Result<Self, GridError> {
        if values.len() != shape.cell_count() {
            return Err(GridError::CellCount { found: values.len(), needed: shape.cell_count() });
        }
        match values.iter().fold(0, |highest, &value| value.max(highest)) {
            highest if usize::from(highest) > shape.size() => Err(GridError::Value(highest)),
            _ => Ok(Self::from_checked(shape, values)),
        }
    }

    /// A grid with no values.
    pub fn empty(shape: Shape) -> Self {
        Self::from_checked(shape, &[0; Shape::MAX_SIZE * Shape::MAX_SIZE][..shape.cell_count()])
    }

    /// For values that are known to fit the shape.
    pub(crate) fn from_checked(shape: Shape, values: &[u8]) -> Self {
        let values = match values.try_into() {
            Ok(own) => CellValues::Classic(shape, own),
            Err(_) if values.len() > 81 => CellValues::Large(shape, values.into()),
            Err(_) => {
                let mut own = [0; 64];
                own[..values.len()].copy_from_slice(values);
                CellValues::Small(shape, own)
            }
        };
        Self { values, extras: None }
    }

    /// For values that are known to be from 0 to 9.
    pub(crate) const fn classic(values: &[u8; 81]) -> Self {
        Self { values: CellValues::Classic(Shape::CLASSIC, *values), extras: None }
    }

    /// The size of the grid and of its boxes.
    pub fn shape(&self) -> Shape {
        let (CellValues::Classic(shape, _) | CellValues::Small(shape, _) | CellValues::Large(shape, _)) = self.values;
        shape
    }

    /// The values in reading order, with 0 for an empty cell.
    pub fn values(&self) -> &[u8] {
        match &self.values {
            CellValues::Classic(_, values) => values,
            CellValues::Small(shape, values) => &values[..shape.cell_count()],
            CellValues::Large(_, values) => values,
        }
    }

    /// The number of cells that are not empty.
    pub fn clues(&self) -> usize {
        match self.values.classic() {
            // Counted in bytes, which the compiler does sixteen at a time.
            Some(values) => values.iter().fold(0_u8, |count, &value| count + u8::from(value != 0)).into(),
            None => self.values().iter().map(|&value| usize::from(value != 0)).sum(),
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.values().contains(&0)
    }

    /// The values of a 9x9 grid that has no rules of its own.
    pub(crate) fn classic_values(&self) -> Option<&[u8; 81]> {
        self.values.classic().filter(|_| !self.has_rules())
    }

    pub(crate) fn values_mut(&mut self) -> &mut [u8] {
        match &mut self.values {
            CellValues::Classic(_, values) => values,
            CellValues::Small(shape, values) => &mut values[..shape.cell_count()],
            CellValues::Large(_, values) => values,
        }
    }

    /// A grid of this shape and these symbols with other values, such as its solution. It has no marks or rules.
    pub(crate) fn with_values(&self, values: &[u8]) -> Self {
        let mut grid = Self::from_checked(self.shape(), values);
        grid.take_symbols_of(self);
        grid
    }

    /// For a grid of the other's size that has no marks or rules.
    pub(crate) fn take_symbols_of(&mut self, other: &Self) {
        self.extras = other.extras.as_ref().filter(|extras| extras.symbols.is_some()).map(|extras| match **extras {
            GridExtras { ref marks, rules: None, .. } if marks.is_empty() => Arc::clone(extras),
            GridExtras { symbols, .. } => Arc::new(GridExtras { symbols, ..GridExtras::default() }),
        });
    }

    /// A grid of pencil marks, in which a cell with one digit is filled.
    pub(crate) fn from_marks(shape: Shape, marks: Vec<Digits>) -> Self {
        let mut grid = Self::empty(shape);
        grid.values_mut().iter_mut().zip(&marks).for_each(|(value, digits)| *value = digits.value());
        grid.with_marks(marks)
    }

    pub(crate) fn with_marks(mut self, mut marks: Vec<Digits>) -> Self {
        // A cell that is emptied again, as in a diagnosis, may take any digit.
        let all = Digits::up_to(self.shape().size());
        marks.iter_mut().zip(self.values()).for_each(|(own, &value)| *own = if value == 0 { *own } else { all });
        if !self.is_full() {
            Arc::make_mut(self.extras.get_or_insert_default()).marks = marks;
        }
        self
    }

    pub(crate) fn with_symbols(mut self, symbols: Symbols) -> Self {
        if !symbols.are_usual() {
            Arc::make_mut(self.extras.get_or_insert_default()).symbols = Some(symbols);
        }
        self
    }

    /// Its values and marks in the boxes and symbols of another grid, with no rules. Nothing if the sizes differ.
    ///
    /// A few cells may not show which symbols they are in, so they keep their characters if those are all the other's.
    pub(crate) fn spelled_like(self, other: &Self) -> Option<Self> {
        if self.shape().size() != other.shape().size() {
            return None;
        }
        if self.is_plain() && other.is_plain() {
            return Some(self);
        }
        let symbols = other.symbols();
        let respelled = |&value: &u8| {
            let is_same = |symbol: &u8| symbol.eq_ignore_ascii_case(&(self.symbol(value) as u8));
            if value == 0 { Some(0) } else { symbols.as_bytes().iter().position(is_same).map(|place| place as u8 + 1) }
        };
        let values: Option<Vec<u8>> = self.values().iter().map(respelled).collect();
        Some(match &self.extras {
            Some(extras) if self.has_marks() => other.with_values(self.values()).with_marks(extras.marks.clone()),
            _ => other.with_values(values.as_deref().unwrap_or(self.values())),
        })
    }

    /// The grid with these rules in place of those it had. See [`Rule`] for an example.
    pub fn with_rules(self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, Misfit> {
        let rules: Vec<Rule> = rules.into_iter().collect();
        let set = (!rules.is_empty()).then(|| RuleSet::new(self.shape(), rules)).transpose()?;
        Ok(self.with_rule_set(set.map(Arc::new)))
    }

    /// With one of its rules dropped, or replaced by one on the same cells.
    pub(crate) fn with_rule(&self, index: usize, rule: Option<Rule>) -> Self {
        let mut rules = self.rules().to_vec();
        rules.splice(index..=index, rule);
        self.clone().with_rules(rules).unwrap_or_else(|_| self.clone())
    }

    /// For rules that were laid on a grid of this shape.
    pub(crate) fn with_rule_set(mut self, rules: Option<Arc<RuleSet>>) -> Self {
        let extras = GridExtras { rules, ..self.extras.map(Arc::unwrap_or_clone).unwrap_or_default() };
        self.extras = (extras != GridExtras::default()).then(|| Arc::new(extras));
        self
    }

    pub(crate) fn rule_set(&self) -> Option<&Arc<RuleSet>> {
        self.extras.as_ref()?.rules.as_ref()
    }

    /// Whether it is a variant.
    pub fn has_rules(&self) -> bool {
        self.rule_set().is_some()
    }

    /// Its rules beyond those of rows, columns and boxes.
    pub fn rules(&self) -> &[Rule] {
        self.rule_set().map_or(&[], |set| &set.rules)
    }

    /// The cells that one of its [`Grid::rules`] names, in the rule's order. A whole-grid rule names none.
    pub fn cells_of_rule(&self, rule: usize) -> &[usize] {
        self.rule_set().and_then(|set| set.layout.clues.get(rule)).map_or(&[], |clue| &clue.cells)
    }

    /// The groups of cells that one of its [`Grid::rules`] adds as houses, such as diagonals or windows.
    pub fn houses_of_rule(&self, rule: usize) -> Vec<Vec<usize>> {
        let set = self.rule_set().filter(|set| rule < set.rules.len());
        set.into_iter().flat_map(|set| set.plan_of(rule).names).map(|(_, cells)| cells).collect()
    }

    /// False if regions replace them.
    pub fn has_boxes(&self) -> bool {
        self.rule_set().is_none_or(|set| set.has_boxes)
    }

    /// The box or region of a cell, counted from 0 in reading order. A jigsaw may leave a cell in none.
    pub fn region(&self, cell: usize) -> Option<usize> {
        match self.rule_set() {
            Some(set) => set.layout.region_of.get(cell).copied()?.map(usize::from),
            None => (cell < self.shape().cell_count()).then(|| self.shape().houses_of(cell)[2].index),
        }
    }

    /// Whether it is a 9x9 grid in digits and nothing more.
    pub fn is_plain(&self) -> bool {
        self.plain_values().is_some()
    }

    /// Whether it has neither rules, pencil marks nor symbols of its own.
    pub(crate) fn is_bare(&self) -> bool {
        self.extras.is_none()
    }

    /// The values of a 9x9 grid that is written in digits and has no pencil marks or rules.
    pub(crate) fn plain_values(&self) -> Option<&[u8; 81]> {
        self.values.classic().filter(|_| self.extras.is_none())
    }

    /// Whether pencil marks limit what its empty cells may take.
    pub fn has_marks(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| !extras.marks.is_empty())
    }

    /// The pencil marks of an empty cell, upward. None for a grid that has no marks.
    pub fn marks(&self, cell: usize) -> impl Iterator<Item = u8> {
        if self.has_marks() && self.values().get(cell) == Some(&0) { self.allowed(cell) } else { Digits::NONE }
    }

    /// A cell's value or its pencil marks; any digit if it has neither.
    #[inline]
    pub(crate) fn allowed(&self, cell: usize) -> Digits {
        match (self.values()[cell], self.extras.as_ref().and_then(|extras| extras.marks.get(cell))) {
            (0, Some(&marks)) => marks,
            (0, None) => Digits::up_to(self.shape().size()),
            (value, _) => Digits::of(value),
        }
    }

    pub(crate) fn set(&mut self, cell: usize, value: u8) {
        self.values_mut()[cell] = value;
    }

    pub(crate) fn with_cell(&self, cell: usize, value: u8) -> Self {
        let mut grid = self.clone();
        grid.set(cell, value);
        grid
    }

    /// With the values of a grid of its size written over its own, and only the pencil marks that both allow.
    pub(crate) fn filled_from(&self, other: &Self) -> Self {
        let mut grid = self.clone();
        other.givens().for_each(|cell| grid.set(cell, other.values()[cell]));
        if !other.has_marks() {
            return grid;
        }
        grid.with_marks((0..self.values().len()).map(|cell| self.allowed(cell) & other.allowed(cell)).collect())
    }

    /// Each cell that is filled, and not as in the other grid, with its own value.
    pub(crate) fn differences(&self, other: &Self) -> impl Iterator<Item = (usize, u8)> {
        let cells = self.values().iter().zip(other.values()).enumerate();
        cells.filter(|&(_, (&own, &other))| own != 0 && own != other).map(|(cell, (&own, _))| (cell, own))
    }

    /// The cells that are not empty, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = usize> {
        (0..self.shape().cell_count()).filter(|&cell| self.values()[cell] != 0)
    }

    /// The characters that its values are written in.
    pub fn symbols(&self) -> Symbols {
        let own = self.extras.as_ref().and_then(|extras| extras.symbols);
        own.unwrap_or_else(|| Symbols::from_checked(&Symbols::USUAL[..self.shape().size()]))
    }

    /// The character that stands for a value, or `.` if it is none of this grid's.
    pub fn symbol(&self, value: u8) -> char {
        let own = self.extras.as_ref().and_then(|extras| extras.symbols.as_ref());
        let symbols = own.map_or(&Symbols::USUAL[..self.shape().size()], Symbols::as_bytes);
        symbols.get(usize::from(value).wrapping_sub(1)).map_or('.', |&symbol| symbol.into())
    }
}
