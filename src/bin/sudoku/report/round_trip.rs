//! Whether a grid written as `line` or `grid`, which name neither box nor symbols, reads back.

use ninefold::read::{Options, Reader};
use ninefold::{Grid, Shape, Style, Symbols};

use super::columns::Format;

/// `given` has the flags that the user knows to be needed.
pub fn reads_back(grid: &Grid, format: Format, given: &Options) -> bool {
    let (mut text, mut options) = (Vec::new(), Options::default());
    if format == Format::Grid {
        grid.write_frame(&mut text, grid, Style::default())
    } else {
        grid.write_line(&mut text)
    }
    (options.shape, options.symbols, options.skip_fields) = (given.shape, given.symbols, true);
    let is_same = |other: &Grid| {
        (other.shape(), other.symbols()) == (grid.shape(), grid.symbols()) && other.to_string() == grid.to_string()
    };
    let records: Vec<_> = Reader::new(&text[..], options).with_readiness(|_| true).collect();
    matches!(&records[..], [Ok(record)] if record.puzzle().is_some_and(is_same))
}

pub fn flags_for(grid: &Grid) -> String {
    format!("--box {} --symbols {}", grid.shape(), grid.symbols())
}

/// Whether the reader will need flags.
pub fn needs_flags(grid: &Grid, format: Format) -> bool {
    let is_usual = || grid.symbols().are_usual() && grid.shape().is_usual();
    !grid.is_plain() && format != Format::Link && !is_usual() && !reads_back(grid, format, &Options::default())
}

pub fn caveat(grid: &Grid) -> String {
    format!("this output reads back only with {}", flags_for(grid))
}

/// Remembers whether solutions need flags. A full grid has every symbol, so all of one shape and symbols are alike.
#[derive(Debug, Default)]
pub struct SolutionCaveat(Option<(Shape, Symbols, bool)>);

impl SolutionCaveat {
    pub fn applies(&mut self, solution: &Grid, format: Format) -> bool {
        match self.0 {
            Some((shape, symbols, applies)) if (shape, symbols) == (solution.shape(), solution.symbols()) => applies,
            _ => {
                let applies = needs_flags(solution, format);
                self.0 = (!solution.values().contains(&0)).then(|| (solution.shape(), solution.symbols(), applies));
                applies
            }
        }
    }
}
