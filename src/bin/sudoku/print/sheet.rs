//! Where everything goes on one page.

use ninefold::Grid;

use super::canvas::{Canvas, cells_across};
use super::design::{BookPuzzle, Design, INCH, PrintError};
use super::page::{Align, Finest, Page, Pen, Point, Type, line};

const HEADER: f32 = 34.0;
const FOOTER: f32 = 18.0;
const GAP: f32 = 22.0;
const CAPTION: f32 = 16.0;
const TITLE_SIZE: f32 = 17.0;
/// A book repeats its title on every page, so that is kept small.
const RUNNING_TITLE_SIZE: f32 = 11.0;
const RULES_SIZE: f32 = 7.5;
const LEADING: f32 = 1.25;

/// A cell of a picture with nothing round it.
const BARE_CELL: f32 = 36.0;
const BARE_RULES_SIZE: f32 = 10.0;

/// The least cell, as a multiple of the finest text: for a digit, and for a cage's sum or the like beside it,
/// which gets more where there could be fewer on a page.
const CELL_FOR_DIGITS: f32 = 1.45;
const CELL_FOR_CLUES: [f32; 2] = [2.7, 3.9];

/// The finest text wherever there could be fewer grids on a page.
const FINEST_EASY_TEXT: f32 = 6.0;

/// The least cell of a puzzle wherever there could be fewer on a page. It leaves room for a digit and pencil marks.
const CELL_TO_WRITE_IN: f32 = 0.32 * INCH;

#[derive(Clone, Copy)]
pub struct Margins {
    pub left: f32,
    pub right: f32,
    /// The top and the bottom.
    pub ends: f32,
}

pub struct Captioned<'a> {
    pub entry: &'a BookPuzzle,
    pub number: u64,
    /// To the page of its answer, or of its puzzle.
    pub reference: Option<String>,
}

pub struct GridPage<'a> {
    pub design: &'a Design<'a>,
    pub margins: Margins,
    pub heading: String,
    pub grids: Vec<Captioned<'a>>,
    pub per_page: usize,
    pub is_answers: bool,
    pub number: usize,
}

/// Equal places for the grids of a page.
struct Slots {
    columns: usize,
    /// Of each, with its caption and rules.
    size: Point,
    /// Of a grid with its outside clues.
    side: f32,
    /// The room that the caption and the rules take.
    below: f32,
}

pub fn add_page_number(page: &mut Page, Margins { left, right, ends }: Margins, number: usize) {
    let (width, height) = page.size;
    page.text(((left + width - right) / 2.0, height - ends - 1.0), Type::new(9.0, Align::Centre), number.to_string());
}

/// Only the grid, and under it any rules that its signs do not tell. `filled` may be the puzzle's solution.
pub fn bare(design: &Design, puzzle: &Grid, filled: Option<&Grid>) -> Page {
    let (edge, side) = (BARE_CELL / 12.0, BARE_CELL * cells_across(puzzle, filled.is_some()));
    let (style, leading) = (Type::new(BARE_RULES_SIZE, Align::Left), BARE_RULES_SIZE * LEADING);
    let key = if filled.is_none() && puzzle.has_rules() {
        design.words.rules(puzzle, |legend| &legend.key)
    } else {
        String::new()
    };
    let lines = design.fonts.wrap(&key, style, side);
    let below = if lines.is_empty() { 0.0 } else { (lines.len() as f32 + 0.5) * leading };
    let mut page = Page::new((side + 2.0 * edge, side + 2.0 * edge + below), Finest::default());
    Canvas::new(&mut page, &design.fonts, puzzle, filled, (edge, edge), side).draw();
    for (text, number) in lines.into_iter().zip(1_u16..) {
        page.text((edge, side + 2.0 * edge + f32::from(number) * leading), style, text);
    }
    page
}

impl GridPage<'_> {
    fn room(&self) -> Point {
        let ((width, height), Margins { left, right, ends }) = (self.design.paper.0, self.margins);
        (width - left - right, height - 2.0 * ends - HEADER - FOOTER)
    }

    fn rules(&self, puzzle: &Grid, width: f32) -> Vec<String> {
        if self.is_answers || !puzzle.has_rules() {
            return Vec::new();
        }
        self.design.fonts.wrap(
            &self.design.words.rules(puzzle, |legend| &legend.text),
            Type::new(RULES_SIZE, Align::Left),
            width,
        )
    }

    /// The number of columns that gives the largest grids.
    fn slots(&self) -> Slots {
        let (across, down) = self.room();
        let with = |columns: usize| {
            let rows = self.per_page.div_ceil(columns) as f32;
            let size = ((across + GAP) / columns as f32 - GAP, (down + GAP) / rows - GAP);
            let lines = self.grids.iter().map(|grid| self.rules(&grid.entry.puzzle, size.0).len()).max().unwrap_or(0);
            let below = CAPTION + lines as f32 * RULES_SIZE * LEADING + if lines > 0 { RULES_SIZE / 2.0 } else { 0.0 };
            Slots { columns, size, side: size.0.min(size.1 - below), below }
        };
        (2..=self.per_page.min(4))
            .map(with)
            .fold(with(1), |best, other| if other.side > best.side + 0.5 { other } else { best })
    }

    fn heading_type(&self) -> Type {
        let full = Type::new(if self.design.is_book { RUNNING_TITLE_SIZE } else { TITLE_SIZE }, Align::Left).bold();
        Type {
            size: full.size * (self.room().0 / self.design.fonts.width(&self.heading, full).max(1.0)).min(1.0),
            ..full
        }
    }

    pub fn check(&self, has_choice: bool) -> Result<(), PrintError> {
        let (finest, side) = (self.design.finest().text, self.slots().side);
        if self.heading_type().size < finest {
            return Err(PrintError::WideTitle(finest as u8));
        }
        let is_crowded = |grid: &&Captioned| {
            let puzzle = &grid.entry.puzzle;
            let has_clues = !self.is_answers && puzzle.rules().iter().any(|rule| !rule.numbers().is_empty());
            let cell = if has_clues { CELL_FOR_CLUES[usize::from(has_choice)] } else { CELL_FOR_DIGITS };
            let to_read = cell * finest.max(if has_choice { FINEST_EASY_TEXT } else { 0.0 });
            let to_write = if has_choice && !self.is_answers { CELL_TO_WRITE_IN } else { 0.0 };
            side / cells_across(puzzle, self.is_answers) < to_read.max(to_write)
        };
        match self.grids.iter().find(is_crowded) {
            None => Ok(()),
            Some(grid) if self.per_page == 1 => Err(PrintError::SmallPaper(grid.number)),
            Some(grid) => Err(PrintError::Crowded(grid.number, self.per_page)),
        }
    }

    pub fn lay_out(&self) -> Page {
        let (design, Margins { left, right, ends }, slots) = (self.design, self.margins, self.slots());
        let ((width, _), mut page) = (design.paper.0, Page::new(design.paper.0, design.finest()));
        if !self.heading.is_empty() {
            page.text((left, ends + TITLE_SIZE), self.heading_type(), &self.heading);
            page.stroke(line([left, width - right].map(|x| (x, ends + TITLE_SIZE + 7.0))), Pen::square(0.5));
        }
        for (place, grid) in self.grids.iter().enumerate() {
            let slot = left + (place % slots.columns) as f32 * (slots.size.0 + GAP);
            let top = ends + HEADER + (place / slots.columns) as f32 * (slots.size.1 + GAP);
            let (x, y) =
                (slot + (slots.size.0 - slots.side) / 2.0, top + (slots.size.1 - slots.side - slots.below) / 2.0);
            let BookPuzzle { puzzle, solution, .. } = grid.entry;
            Canvas::new(&mut page, &design.fonts, puzzle, self.is_answers.then_some(solution), (x, y), slots.side)
                .draw();
            let baseline = y + slots.side + CAPTION - 3.0;
            self.caption(&mut page, grid, (x, baseline), slots.side);
            // Rules keep to the grid's width where that takes no more lines.
            let [narrow, wide] = [slots.side, slots.size.0].map(|width| self.rules(puzzle, width));
            let (lines, style) =
                (if narrow.len() == wide.len() { narrow } else { wide }, Type::new(RULES_SIZE, Align::Left));
            let widest = lines.iter().map(|text| design.fonts.width(text, style)).fold(slots.side, f32::max);
            let start = x - (widest - slots.side) / 2.0;
            for (text, index) in lines.into_iter().zip(1_u16..) {
                let y = baseline + 2.0 + f32::from(index) * RULES_SIZE * LEADING;
                page.text((start, y), style, text);
            }
        }
        add_page_number(&mut page, self.margins, self.number);
        page
    }

    fn caption(&self, page: &mut Page, grid: &Captioned, (x, y): Point, width: f32) {
        let (fonts, style) = (&self.design.fonts, Type::new(if self.per_page > 4 { 8.0 } else { 9.5 }, Align::Left));
        let (number, small) = (grid.number.to_string(), Type::new(RULES_SIZE, Align::Right));
        let after = x + fonts.width(&number, style.bold()) + 0.6 * style.size;
        page.text((x, y), style.bold(), number);
        let end = x + width - grid.reference.as_ref().map_or(0.0, |text| fonts.width(text, small) + style.size / 2.0);
        let level = self.design.words.get(grid.entry.level.name());
        if after + fonts.width(level, style) <= end {
            page.text((after, y), style, level);
        }
        grid.reference.iter().for_each(|text| page.text((x + width, y), small, text));
    }
}
