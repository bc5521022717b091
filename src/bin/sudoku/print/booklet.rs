//! Which puzzles and answers go on which page.

use std::ops::Range;

use super::design::{BookPuzzle, Design, INCH, PrintError};
use super::front::{self, ContentsLine};
use super::how_to_play;
use super::kdp;
use super::page::Page;
use super::sheet::{Captioned, GridPage, Margins};

/// Beyond the least inside margin, since nobody can write in a fold.
const ELBOW_ROOM: f32 = 0.2 * INCH;

const BOOK_MARGIN: f32 = 0.45 * INCH;
const MARGIN: f32 = 50.0;

/// The choices for a page, the most first. Answers are only looked up, so they can be small.
const PUZZLES_PER_PAGE: [usize; 3] = [4, 2, 1];
const ANSWERS_PER_PAGE: [usize; 4] = [6, 4, 2, 1];

pub struct Booklet<'a> {
    design: &'a Design<'a>,
    entries: &'a [BookPuzzle],
    /// The paragraphs of the page on how to play.
    how_to_play: Vec<String>,
    /// The number of pages before the first puzzle.
    front_pages: usize,
    /// The entries on each page of puzzles.
    puzzle_pages: Vec<Range<usize>>,
    per_page: usize,
    answers_per_page: usize,
}

impl<'a> Booklet<'a> {
    /// A book has a section for each level, so it sorts the entries.
    pub fn new(design: &'a Design<'a>, entries: &'a mut [BookPuzzle]) -> Result<Self, PrintError> {
        if design.is_book {
            entries.sort_by_key(|entry| entry.level);
        }
        let (entries, few) = (&*entries, entries.len());
        let choices = |asked: Option<usize>, usual: &[usize]| asked.map_or(usual.to_vec(), |asked| vec![asked]);
        let mut puzzles =
            choices(design.per_page.or((few == 1).then_some(1)), &PUZZLES_PER_PAGE[usize::from(few == 2)..]);
        let mut answers = choices(design.solutions_per_page, &ANSWERS_PER_PAGE);
        let how_to_play = design.front.as_ref().map_or(Vec::new(), |_| how_to_play::paragraphs(design, entries));
        let mut booklet = Self {
            design,
            entries,
            how_to_play,
            front_pages: 0,
            puzzle_pages: Vec::new(),
            per_page: 1,
            answers_per_page: 1,
        };
        // The number of pages sets the margins, so each choice is tried on the whole.
        loop {
            booklet.fill_pages(puzzles[0], answers[0]);
            let has_choice =
                |page: usize| if page < booklet.puzzle_pages.len() { puzzles.len() > 1 } else { answers.len() > 1 };
            let fault = |page: usize| Some((page, booklet.sheet(page).check(has_choice(page)).err()?));
            let crowded = (0..booklet.grid_pages()).find_map(fault);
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

    fn fill_pages(&mut self, per_page: usize, answers_per_page: usize) {
        (self.per_page, self.answers_per_page, self.puzzle_pages) = (per_page, answers_per_page, Vec::new());
        let sections = self.entries.chunk_by(|one, other| !self.design.is_book || one.level == other.level);
        for page in sections.flat_map(|section| section.chunks(per_page)) {
            let start = self.puzzle_pages.last().map_or(0, |last| last.end);
            self.puzzle_pages.push(start..start + page.len());
        }
        self.front_pages = self.front().len();
    }

    /// The number of pages with puzzles or answers.
    fn grid_pages(&self) -> usize {
        self.puzzle_pages.len()
            + if self.design.solutions { self.entries.len().div_ceil(self.answers_per_page) } else { 0 }
    }

    pub fn page_count(&self) -> usize {
        (self.front_pages + self.grid_pages()).next_multiple_of(if self.design.is_book { 2 } else { 1 })
    }

    pub fn pages(&self) -> impl Iterator<Item = Page> {
        let blanks = std::iter::repeat_with(|| Page::new(self.design.paper.0, self.design.finest()));
        let grids = (0..self.grid_pages()).map(|page| self.sheet(page).lay_out());
        self.front().into_iter().chain(grids).chain(blanks).take(self.page_count())
    }

    fn front(&self) -> Vec<Page> {
        let pages =
            |matter| front::pages(self.design, matter, &self.how_to_play, &self.sections(), &|page| self.margins(page));
        self.design.front.as_ref().map_or(Vec::new(), pages)
    }

    fn sections(&self) -> Vec<ContentsLine> {
        let (design, mut sections, mut first) = (self.design, Vec::new(), 0);
        for entries in self.entries.chunk_by(|one, other| one.level == other.level) {
            let number = design.first_number + first as u64;
            let (name, page) = (design.words.get(entries[0].level.name()).to_owned(), self.page_of_puzzle(first));
            let puzzles = (entries.len() > 1).then(|| number..=number + entries.len() as u64 - 1);
            sections.push(ContentsLine { name, puzzles, page });
            first += entries.len();
        }
        let solutions = || ContentsLine {
            name: design.words.get("solutions").to_owned(),
            puzzles: None,
            page: self.page_of_answer(0),
        };
        sections.extend(design.solutions.then(solutions));
        sections
    }

    /// The printed number of the page that has an entry's puzzle.
    fn page_of_puzzle(&self, entry: usize) -> usize {
        self.front_pages + self.puzzle_pages.partition_point(|own| own.end <= entry) + 1
    }

    fn page_of_answer(&self, entry: usize) -> usize {
        self.front_pages + self.puzzle_pages.len() + entry / self.answers_per_page + 1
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

    /// One of the pages with grids, counted from the first of those.
    fn sheet(&self, page: usize) -> GridPage<'_> {
        let (design, answers) = (self.design, page.checked_sub(self.puzzle_pages.len()));
        let (own, per_page) = match answers {
            None => (self.puzzle_pages[page].clone(), self.per_page),
            Some(index) => (
                index * self.answers_per_page..self.entries.len().min((index + 1) * self.answers_per_page),
                self.answers_per_page,
            ),
        };
        let reference = |index: usize| match answers {
            None => design.words.filled("solution-on-page", "page", self.page_of_answer(index)),
            Some(_) => design.words.filled("page", "page", self.page_of_puzzle(index)),
        };
        let section = match answers {
            None => design.is_book.then(|| design.words.get(self.entries[own.start].level.name())),
            Some(_) => Some(design.words.get("solutions")),
        };
        let captioned = |index: usize| Captioned {
            entry: &self.entries[index],
            number: design.first_number + index as u64,
            reference: (design.is_book && design.solutions).then(|| reference(index)),
        };
        let heading = [Some(design.title.as_str()).filter(|title| !title.is_empty()), section];
        GridPage {
            design,
            margins: self.margins(self.front_pages + page),
            heading: heading.into_iter().flatten().collect::<Vec<&str>>().join(" \u{2013} "),
            grids: own.map(captioned).collect(),
            per_page,
            is_answers: answers.is_some(),
            number: self.front_pages + page + 1,
        }
    }
}
