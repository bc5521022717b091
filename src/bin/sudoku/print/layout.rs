//! Where everything goes on a page. Lengths are in points, from the top left.

use ninefold::Grid;

use super::design::{Design, Entry, Paper};
use super::font::{self, DIGIT_HEIGHT};

const MARGIN: f32 = 50.0;
const HEADER: f32 = 40.0;
const FOOTER: f32 = 14.0;
const GUTTER: f32 = 26.0;
const CAPTION: f32 = 18.0;
const TITLE_SIZE: f32 = 20.0;

/// Answers are only looked up, so they can be small.
const ANSWERS_PER_PAGE: usize = 6;

pub enum Mark {
    Line {
        from: (f32, f32),
        to: (f32, f32),
        width: f32,
    },
    /// `at` is the left end of the baseline.
    Text {
        at: (f32, f32),
        size: f32,
        bold: bool,
        text: String,
    },
}

impl Paper {
    pub(super) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.276, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// The puzzles, then the answers.
pub fn pages<'a>(design: &'a Design, entries: &'a [Entry]) -> impl Iterator<Item = Vec<Mark>> + 'a {
    let is_small = entries.iter().all(|entry| entry.puzzle.shape().size() <= 12);
    let answers = design.solutions.then_some((true, if is_small { ANSWERS_PER_PAGE } else { design.per_page }));
    let sheets = [(false, design.per_page)].into_iter().chain(answers).flat_map(move |(is_answers, per_page)| {
        let sheet = move |(page, entries): (usize, &'a [Entry])| Sheet {
            entries,
            first_number: page * per_page + 1,
            per_page,
            is_answers,
        };
        entries.chunks(per_page).enumerate().map(sheet)
    });
    sheets.zip(1..).map(|(sheet, number)| sheet.lay_out(design, number))
}

struct Sheet<'a> {
    entries: &'a [Entry],
    first_number: usize,
    per_page: usize,
    is_answers: bool,
}

impl Sheet<'_> {
    fn lay_out(&self, design: &Design, page_number: usize) -> Vec<Mark> {
        let (width, height) = design.paper.size();
        let columns = if self.per_page > 2 { 2 } else { 1 };
        let (across, down) = (columns as f32, (self.per_page / columns) as f32);
        let (room_across, room_down) = (width - 2.0 * MARGIN, height - 2.0 * MARGIN - HEADER - FOOTER);
        let side = ((room_across - (across - 1.0) * GUTTER) / across)
            .min((room_down + GUTTER / 2.0) / down - CAPTION - GUTTER / 2.0);
        let (slack_across, slack_down) = (room_across - across * side, room_down - down * (side + CAPTION));
        let gap_across = if columns == 1 { 0.0 } else { (slack_across / 2.0).max(GUTTER) };
        let gap_down = (slack_down / (down + 1.0)).max(GUTTER / 2.0);
        let left = MARGIN + (slack_across - gap_across) / 2.0;
        let top = MARGIN + HEADER + (slack_down - (down - 1.0) * gap_down) / 2.0;

        let mut marks = self.heading(design, room_across);
        for (place, entry) in self.entries.iter().enumerate() {
            let x = left + (place % columns) as f32 * (side + gap_across);
            let y = top + (place / columns) as f32 * (side + CAPTION + gap_down);
            draw_grid(
                &mut marks,
                if self.is_answers { &entry.solution } else { &entry.puzzle },
                entry,
                self.is_answers,
                (x, y),
                side,
            );
            let (number, size) = ((self.first_number + place).to_string(), if self.per_page > 2 { 10.0 } else { 11.0 });
            let baseline = y + side + CAPTION - 3.0;
            let after_number = x + (font::width(&number) + 0.7) * size;
            marks.push(Mark::Text { at: (x, baseline), size, bold: true, text: number });
            let level = entry.level.map(|level| level.name()[..1].to_uppercase() + &level.name()[1..]);
            marks.extend(level.map(|text| Mark::Text { at: (after_number, baseline), size, bold: false, text }));
        }
        marks.push(centred(page_number.to_string(), (width / 2.0, height - MARGIN + 10.0), 10.0, false));
        marks
    }

    fn heading(&self, design: &Design, room: f32) -> Vec<Mark> {
        let text = match (self.is_answers, design.title.as_str()) {
            (false, "") => return Vec::new(),
            (false, title) => title.to_owned(),
            (true, "") => "Solutions".to_owned(),
            (true, title) => format!("{title} \u{2013} Solutions"),
        };
        let (size, rule) = (TITLE_SIZE.min(room / font::width(&text) / 1.1), MARGIN + 22.0);
        vec![
            Mark::Text { at: (MARGIN, rule - 8.0), size, bold: true, text },
            Mark::Line { from: (MARGIN, rule), to: (MARGIN + room, rule), width: 0.5 },
        ]
    }
}

fn centred(text: String, (x, y): (f32, f32), size: f32, bold: bool) -> Mark {
    Mark::Text { at: (x - font::width(&text) * size / 2.0, y + DIGIT_HEIGHT * size / 2.0), size, bold, text }
}

fn draw_grid(marks: &mut Vec<Mark>, grid: &Grid, entry: &Entry, bold_givens: bool, (x, y): (f32, f32), side: f32) {
    let shape = grid.shape();
    let pitch = side / shape.size() as f32;
    let width = |line: usize, box_side: usize| {
        if line.is_multiple_of(box_side) { (side / 170.0).max(1.4) } else { (side / 800.0).max(0.4) }
    };
    for line in 0..=shape.size() {
        let offset = line as f32 * pitch;
        marks.push(Mark::Line {
            from: (x, y + offset),
            to: (x + side, y + offset),
            width: width(line, shape.box_height()),
        });
        marks.push(Mark::Line {
            from: (x + offset, y),
            to: (x + offset, y + side),
            width: width(line, shape.box_width()),
        });
    }
    for cell in grid.givens() {
        let (row, column) = shape.position(cell);
        let centre = (x + (column as f32 - 0.5) * pitch, y + (row as f32 - 0.5) * pitch);
        let bold = bold_givens && entry.puzzle.values()[cell] != 0;
        marks.push(centred(grid.symbol(grid.values()[cell]).to_string(), centre, 0.62 * pitch, bold));
    }
}
