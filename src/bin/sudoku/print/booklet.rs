//! Which puzzles and answers go on which page.

use std::ops::Range;

use super::design::{Design, Entry, INCH, PrintError};
use super::kdp;
use super::page::Page;
use super::sheet::{Captioned, Margins, Sheet, level_name};

/// Beyond the least inside margin, since nobody can write in a fold.
const ELBOW_ROOM: f32 = 0.2 * INCH;

const BOOK_MARGIN: f32 = 0.45 * INCH;
const MARGIN: f32 = 50.0;

/// The choices for a page, the most first. Answers are only looked up, so they can be small.
const PUZZLES_PER_PAGE: [usize; 3] = [4, 2, 1];
const ANSWERS_PER_PAGE: [usize; 4] = [6, 4, 2, 1];

pub struct Booklet<'a> {
    design: &'a Design<'a>,
    entries: &'a [Entry],
    /// The entries on each page of puzzles.
    puzzle_pages: Vec<Range<usize>>,
    per_page: usize,
    answers_per_page: usize,
}

impl<'a> Booklet<'a> {
    /// A book has a section for each level, so it sorts the entries.
    pub fn new(design: &'a Design<'a>, entries: &'a mut [Entry]) -> Result<Self, PrintError> {
        if design.is_book {
            entries.sort_by_key(|entry| entry.level);
        }
        let (entries, few) = (&*entries, entries.len());
        let choices = |asked: Option<usize>, usual: &[usize]| asked.map_or(usual.to_vec(), |asked| vec![asked]);
        let mut puzzles =
            choices(design.per_page.or((few == 1).then_some(1)), &PUZZLES_PER_PAGE[usize::from(few == 2)..]);
        let mut answers = choices(design.solutions_per_page, &ANSWERS_PER_PAGE);
        // The number of pages sets the margins, so each choice is tried on the whole.
        loop {
            let booklet = Self::with(design, entries, puzzles[0], answers[0]);
            let has_choice =
                |page: usize| if page < booklet.puzzle_pages.len() { puzzles.len() > 1 } else { answers.len() > 1 };
            let fault = |page: usize| Some((page, booklet.sheet(page).check(has_choice(page)).err()?));
            let crowded = (0..booklet.filled_pages()).find_map(fault);
            let Some((page, error)) = crowded else {
                return design.check_length(booklet.page_count()).map(|()| booklet);
            };
            let choices = if page < booklet.puzzle_pages.len() { &mut puzzles } else { &mut answers };
            choices.remove(0);
            if choices.is_empty() {
                return Err(error);
            }
        }
    }

    fn with(design: &'a Design<'a>, entries: &'a [Entry], per_page: usize, answers_per_page: usize) -> Self {
        let mut puzzle_pages: Vec<Range<usize>> = Vec::new();
        let sections = entries.chunk_by(|one, other| !design.is_book || one.level == other.level);
        for page in sections.flat_map(|section| section.chunks(per_page)) {
            let start = puzzle_pages.last().map_or(0, |last| last.end);
            puzzle_pages.push(start..start + page.len());
        }
        Self { design, entries, puzzle_pages, per_page, answers_per_page }
    }

    fn filled_pages(&self) -> usize {
        self.puzzle_pages.len()
            + if self.design.solutions { self.entries.len().div_ceil(self.answers_per_page) } else { 0 }
    }

    pub fn page_count(&self) -> usize {
        self.filled_pages().next_multiple_of(if self.design.is_book { 2 } else { 1 })
    }

    pub fn pages(&self) -> impl Iterator<Item = Page> {
        let blank = || Page::new(self.design.paper.0, self.design.finest());
        (0..self.page_count())
            .map(move |page| if page < self.filled_pages() { self.sheet(page).lay_out() } else { blank() })
    }

    /// Pages count from 0 here, so the even ones are on the right.
    fn margins(&self, page: usize) -> Margins {
        if !self.design.is_book {
            let margin = MARGIN.min(self.design.paper.0.0 / 11.0);
            return Margins { left: margin, right: margin, ends: margin };
        }
        let gutter = kdp::gutter(self.page_count()) * INCH;
        let (left, right) = if page.is_multiple_of(2) {
            (gutter + ELBOW_ROOM, BOOK_MARGIN)
        } else {
            (BOOK_MARGIN, gutter + ELBOW_ROOM)
        };
        Margins { left, right, ends: BOOK_MARGIN }
    }

    fn sheet(&self, page: usize) -> Sheet<'_> {
        let (design, answers) = (self.design, page.checked_sub(self.puzzle_pages.len()));
        let (own, per_page) = match answers {
            None => (self.puzzle_pages[page].clone(), self.per_page),
            Some(index) => (
                index * self.answers_per_page..self.entries.len().min((index + 1) * self.answers_per_page),
                self.answers_per_page,
            ),
        };
        let reference = |index: usize| match answers {
            None => format!("Answer on page {}", self.puzzle_pages.len() + index / self.answers_per_page + 1),
            Some(_) => format!("Page {}", self.puzzle_pages.partition_point(|own| own.end <= index) + 1),
        };
        let section = match answers {
            None => design.is_book.then(|| level_name(self.entries[own.start].level)),
            Some(_) => Some("Solutions".to_owned()),
        };
        let captioned = |index: usize| Captioned {
            entry: &self.entries[index],
            number: design.first_number + index as u64,
            reference: (design.is_book && design.solutions).then(|| reference(index)),
        };
        let heading = [Some(design.title.clone()).filter(|title| !title.is_empty()), section];
        Sheet {
            design,
            margins: self.margins(page),
            heading: heading.into_iter().flatten().collect::<Vec<String>>().join(" \u{2013} "),
            grids: own.map(captioned).collect(),
            per_page,
            is_answers: answers.is_some(),
            number: page + 1,
        }
    }
}
