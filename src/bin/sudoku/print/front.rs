//! The pages of a book that come before its puzzles: the title, the publisher's own text, the contents, and how to play.

use std::ops::RangeInclusive;

use super::design::{Design, FrontMatter, INCH};
use super::page::{Align, Page, Pen, Type, line};
use super::sheet::{Margins, add_page_number};

const TITLE_SIZE: f32 = 34.0;
const HEADING_SIZE: f32 = 20.0;
const TEXT_SIZE: f32 = 11.0;
const SMALL_PRINT_SIZE: f32 = 8.5;
const LEADING: f32 = 1.45;

/// Longer lines are tiring to read.
const WIDEST_TEXT: f32 = 5.6 * INCH;

/// What the margins take from the width and from the height at the most. The text keeps to the rest, so its pages can be
/// counted before the margins, which depend on that count, are known.
const MARGINS_ACROSS: f32 = 1.55 * INCH;
const MARGIN_AT_ENDS: f32 = 0.85 * INCH;

/// A line of the publisher's text that is shorter was ended on purpose, as those of an address are.
const SHORTEST_WRAPPED_LINE: usize = 50;

/// A line of the contents.
pub struct ContentsLine {
    pub name: String,
    pub puzzles: Option<RangeInclusive<u64>>,
    pub page: usize,
}

/// An even number of pages, so that the puzzles start on the right. `margins` gives those of each page, counted from 0.
pub fn pages(
    design: &Design,
    matter: &FrontMatter,
    how_to_play: &[String],
    sections: &[ContentsLine],
    margins: &dyn Fn(usize) -> Margins,
) -> Vec<Page> {
    let width = (design.paper.0.0 - MARGINS_ACROSS).min(WIDEST_TEXT);
    let mut setter = Typesetter { design, margins, width, pages: Vec::new(), left: 0.0, y: 0.0 };
    setter.title_page(matter);
    for (heading, paragraphs) in parts(&matter.text) {
        match heading {
            Some(heading) => setter.chapter(heading, &paragraphs),
            None => setter.small_print(&paragraphs),
        }
    }
    setter.pad_to_right_hand_page();
    setter.contents(sections);
    setter.chapter(design.words.get("how-to-play"), how_to_play);
    setter.pad_to_right_hand_page();
    setter.pages
}

/// Each heading with its paragraphs. Only the first may lack a heading, and it is always there, for the back of the title.
fn parts(text: &str) -> Vec<(Option<&str>, Vec<String>)> {
    let (mut parts, mut heading, mut paragraphs, mut last) = (Vec::new(), None, Vec::<String>::new(), "");
    for line in text.lines().map(str::trim) {
        let stands_alone = [last, line].into_iter().any(|own| subheading(own).is_some());
        match (line.strip_prefix("# "), paragraphs.last_mut()) {
            (Some(next), _) => parts.push((heading.replace(next.trim()), std::mem::take(&mut paragraphs))),
            _ if line.is_empty() => {}
            (None, Some(paragraph)) if !last.is_empty() && !stands_alone => {
                let is_new_line = last.chars().count() < SHORTEST_WRAPPED_LINE || is_list_item(line);
                paragraph.extend([if is_new_line { "\n" } else { " " }, line]);
            }
            (None, _) => paragraphs.push(line.to_owned()),
        }
        last = line;
    }
    parts.push((heading, paragraphs));
    parts
}

fn subheading(line: &str) -> Option<&str> {
    line.strip_prefix("##")?.trim_start_matches('#').strip_prefix(' ')
}

/// Whether it starts with a bullet, or with a number such as `3.`.
fn is_list_item(line: &str) -> bool {
    let mark = line.split(' ').next().unwrap_or_default();
    ["-", "*", "\u{2022}"].contains(&mark) || mark.strip_suffix(['.', ')']).is_some_and(|own| own.parse::<u8>().is_ok())
}

/// Sets lines down one page after another.
struct Typesetter<'a> {
    design: &'a Design<'a>,
    margins: &'a dyn Fn(usize) -> Margins,
    /// The width of the text.
    width: f32,
    pages: Vec<Page>,
    /// Where the lines of the last page start, and where its last one stands.
    left: f32,
    y: f32,
}

impl Typesetter<'_> {
    fn bottom(&self) -> f32 {
        self.design.paper.0.1 - MARGIN_AT_ENDS
    }

    fn start_page(&mut self, has_number: bool) {
        let (mut page, margins) =
            (Page::new(self.design.paper.0, self.design.finest()), (self.margins)(self.pages.len()));
        (self.left, self.y) = ((margins.left + page.size.0 - margins.right - self.width) / 2.0, MARGIN_AT_ENDS);
        if has_number {
            add_page_number(&mut page, margins, self.pages.len() + 1);
        }
        self.pages.push(page);
    }

    fn pad_to_right_hand_page(&mut self) {
        if self.pages.len() % 2 == 1 {
            self.start_page(false);
        }
    }

    fn page(&mut self) -> &mut Page {
        self.pages.last_mut().expect("the title page comes first")
    }

    fn lines(&self, text: &str, style: Type) -> Vec<String> {
        text.lines().flat_map(|line| self.design.fonts.wrap(line, style, self.width)).collect()
    }

    /// Moves down to the next line, which may be on a new page.
    fn next_line(&mut self, style: Type) {
        if self.y + style.size * LEADING > self.bottom() {
            self.start_page(true);
        }
        self.y += style.size * if style.size > 2.0 * TEXT_SIZE { 1.2 } else { LEADING };
    }

    fn paragraph(&mut self, text: &str, style: Type) {
        let lines = self.lines(text, style);
        let room = ((self.bottom() - self.y) / (style.size * LEADING)) as usize;
        // Neither the first nor the last line of a paragraph is left alone on a page.
        let on_this_page = Some(room.min(lines.len().saturating_sub(2))).filter(|&count| count >= 2).unwrap_or(0);
        let page_break = (room < lines.len()).then_some(on_this_page);
        for (index, text) in lines.into_iter().enumerate() {
            if page_break == Some(index) {
                self.start_page(true);
            }
            self.next_line(style);
            let at = (self.left + if style.align == Align::Centre { self.width / 2.0 } else { 0.0 }, self.y);
            self.page().text(at, style, text);
        }
        self.y += 0.7 * style.size;
    }

    /// A line across the middle of the text's width.
    fn rule(&mut self, share: f32) {
        let ends = [1.0 - share, 1.0 + share].map(|end| (self.left + end * self.width / 2.0, self.y));
        self.page().stroke(line(ends), Pen::square(1.0));
    }

    fn title_page(&mut self, matter: &FrontMatter) {
        self.start_page(false);
        // The type shrinks until no word has to be broken.
        let (title, fonts) = (&self.design.title, &self.design.fonts);
        let widest = title
            .split_whitespace()
            .map(|word| fonts.width(word, Type::new(1.0, Align::Left).bold()))
            .fold(0.0, f32::max);
        let size = (TITLE_SIZE * self.width / (4.45 * INCH)).min(0.99 * self.width / widest).max(TEXT_SIZE);
        self.y = 0.24 * self.design.paper.0.1;
        self.paragraph(title, Type::new(size, Align::Centre).bold());
        self.rule(0.3);
        self.y += 0.4 * size;
        self.paragraph(&matter.subtitle, Type::new((0.42 * size).max(TEXT_SIZE), Align::Centre));
        self.y = self.y.max(0.7 * self.design.paper.0.1);
        self.paragraph(&matter.author, Type::new((0.46 * size).max(TEXT_SIZE), Align::Centre));
    }

    /// A copyright notice stands small at the foot of the title's back. A longer text is set like any other.
    fn small_print(&mut self, paragraphs: &[String]) {
        let small = Type::new(SMALL_PRINT_SIZE, Align::Left);
        let height: f32 =
            paragraphs.iter().map(|text| (self.lines(text, small).len() as f32 * LEADING + 0.7) * small.size).sum();
        let is_short = height < 0.3 * self.design.paper.0.1;
        self.start_page(!is_short);
        self.y = if is_short { self.bottom() - height } else { self.y };
        self.body(paragraphs, if is_short { small } else { Type::new(TEXT_SIZE, Align::Left) });
    }

    fn body(&mut self, paragraphs: &[String], style: Type) {
        for text in paragraphs {
            match subheading(text) {
                Some(heading) => self.paragraph(heading, style.bold()),
                None => self.paragraph(text, style),
            }
        }
    }

    fn heading(&mut self, heading: &str) {
        self.start_page(true);
        self.paragraph(heading, Type::new(HEADING_SIZE, Align::Left).bold());
        self.rule(1.0);
        self.y += TEXT_SIZE;
    }

    fn chapter(&mut self, heading: &str, paragraphs: &[String]) {
        self.heading(heading);
        self.body(paragraphs, Type::new(TEXT_SIZE, Align::Left));
    }

    fn contents(&mut self, sections: &[ContentsLine]) {
        let (words, fonts) = (&self.design.words, &self.design.fonts);
        self.heading(words.get("contents"));
        let how_to_play =
            ContentsLine { name: words.get("how-to-play").to_owned(), puzzles: None, page: self.pages.len() + 1 };
        let (style, small) = (Type::new(TEXT_SIZE + 1.0, Align::Left), Type::new(SMALL_PRINT_SIZE, Align::Left));
        for ContentsLine { name, puzzles, page } in [&how_to_play].into_iter().chain(sections) {
            self.y += 0.7 * style.size;
            self.next_line(style);
            let (left, right, y) = (self.left, self.left + self.width, self.y);
            let mut end = left + fonts.width(name, style) + style.size;
            self.page().text((left, y), style, name);
            let numbers = puzzles
                .as_ref()
                .map(|own| words.filled("puzzles", "numbers", format!("{}\u{2013}{}", own.start(), own.end())));
            if let Some(numbers) =
                numbers.filter(|numbers| end + fonts.width(numbers, small) < right - 3.0 * style.size)
            {
                self.page().text((end, y), small, &numbers);
                end += fonts.width(&numbers, small) + small.size;
            }
            let dots = Pen { dashes: Some([0.01, 4.0]), ..Pen::round(1.0, 0.0) };
            let last = right - 2.6 * style.size;
            self.page().stroke(line([(last, y), (end, y)].into_iter().filter(|_| end < last)), dots);
            self.page().text((right, y), Type::new(style.size, Align::Right), page.to_string());
        }
    }
}
