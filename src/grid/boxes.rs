//! Boxes as a map of regions, for the formats that can name them in no other way.

use super::puzzle::Grid;
use super::rules::rule::{Place, Rule};
use super::shape::Shape;

impl Shape {
    /// Whether it is the one that a grid of its size has unless it says otherwise.
    pub fn is_usual(self) -> bool {
        Self::for_regions(self.size()) == Some(self)
    }

    /// The `regions` rule that says what the boxes do.
    pub(crate) fn as_regions(self) -> Rule {
        let letter = |cell: usize| char::from(b'a' + self.houses_of(cell)[2].index as u8);
        Rule::new("regions", &[], Place::Map((0..self.cell_count()).map(letter).collect())).expect("boxes are regions")
    }

    /// The boxes that a map of regions draws, if that is all it does.
    pub(crate) fn drawn_by(regions: &Rule) -> Option<Self> {
        let Place::Map(map) = regions.place() else { return None };
        let size = map.len().isqrt();
        let mut shapes = (2..size).filter_map(|height| Self::new(height, size / height));
        shapes.find(|shape| shape.size() == size && shape.as_regions() == *regions)
    }
}

impl Grid {
    /// The same puzzle with boxes, if that is what its regions are.
    pub(crate) fn boxed(&self) -> Option<Self> {
        let (regions, shape) = self.rules().iter().find_map(|rule| Some((rule, Shape::drawn_by(rule)?)))?;
        let grid = Self::from_checked(shape, self.values()).with_symbols(self.symbols());
        grid.filled_from(self).with_rules(self.rules().iter().filter(|&rule| rule != regions).cloned()).ok()
    }
}
