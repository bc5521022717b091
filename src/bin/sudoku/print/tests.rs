use ninefold::generate::{Generated, Generator, Recipe};
use ninefold::legend::{Legend, Sign};
use ninefold::logic::Level;
use ninefold::{Grid, Rule, Shape, Solver};

use super::design::{FileKind, INCH, PrintError};
use super::page::{Mark, Page, Point, Segment};
use super::*;

fn entries(recipe: Recipe, count: u64) -> Vec<BookPuzzle> {
    let generator = Generator::new(recipe, 1, Solver::new()).expect("a possible recipe");
    let entry = |Generated { puzzle, solution, index, .. }: Generated| BookPuzzle {
        puzzle,
        solution,
        level: Level::ALL[index as usize % 3],
    };
    generator.puzzles(0..count).expect("no time limit").into_iter().map(entry).collect()
}

fn design(paper: &str, title: &str) -> Design<'static> {
    Design {
        kind: FileKind::Pdf,
        paper: paper.parse().expect("a size"),
        fonts: Fonts::new(None).expect("the built-in font"),
        per_page: None,
        solutions_per_page: None,
        title: title.to_owned(),
        words: Words::default(),
        front: None,
        first_number: 1,
        solutions: true,
        is_book: false,
        dpi: 72.0,
    }
}

fn front() -> FrontMatter {
    let text = format!("Copyright\nISBN\n\n# A foreword\n{}\n{}", "Some words. ".repeat(300), "x".repeat(200));
    FrontMatter { subtitle: "Very many puzzles ".repeat(6), author: "A club".to_owned(), text }
}

fn texts(page: &Page) -> impl Iterator<Item = &str> {
    page.marks.iter().filter_map(|mark| if let Mark::Text { text, .. } = mark { Some(&text[..]) } else { None })
}

fn ends(path: &[Segment]) -> impl Iterator<Item = Point> {
    path.iter().filter_map(|segment| match *segment {
        Segment::Move(end) | Segment::Line(end) | Segment::Curve([_, _, end]) => Some(end),
        Segment::Close => None,
    })
}

/// The first 9x9 grid on a page, and the part of it that is bold.
fn read_grid(page: &Page) -> [Vec<u8>; 2] {
    let frame = page.marks.iter().find_map(|mark| match mark {
        Mark::Figure { path, .. } if path.last() == Some(&Segment::Close) => {
            Some(ends(&path[path.len() - 5..]).collect::<Vec<Point>>())
        }
        _ => None,
    });
    let [(left, top), (right, _), ..] = frame.expect("a frame")[..] else { panic!("no corners") };
    let mut grids = [vec![0; 81], vec![0; 81]];
    for mark in &page.marks {
        let Mark::Text { at: (x, y), style, text } = mark else { continue };
        let [row, column] = [y - top, x - left].map(|offset| offset * 9.0 / (right - left));
        if (0.0..9.0).contains(&row) && (0.0..9.0).contains(&column) {
            let (cell, digit) = (row as usize * 9 + column as usize, text.parse().expect("a digit"));
            (grids[0][cell], grids[1][cell]) = (digit, if style.is_bold { digit } else { 0 });
        }
    }
    grids
}

#[test]
fn the_digits_read_back_out_of_every_layout() {
    let mut entries = entries(Recipe::default(), 7);
    for per_page in [1, 2, 4, 6] {
        let design = Design { per_page: Some(per_page), ..design("a4", "Book") };
        let pages: Vec<Page> = Booklet::new(&design, &mut entries).expect("it fits").pages().collect();
        assert_eq!(pages.len(), 7_usize.div_ceil(per_page) + 2);
        assert_eq!(read_grid(&pages[1])[0], entries[per_page].puzzle.values());
        assert_eq!(read_grid(&pages[pages.len() - 1]), [entries[6].solution.values(), entries[6].puzzle.values()]);
    }
}

#[test]
fn a_book_keeps_a_printers_rules() {
    let mut killers = Recipe::default();
    killers.killer = true;
    for (recipe, count, gutter) in [(Recipe::default(), 100, 0.375), (Recipe::default(), 401, 0.5), (killers, 9, 0.375)]
    {
        let (design, mut entries) = (
            Design { is_book: true, front: Some(front()), ..design("6x9", "A rather long title for so small a book") },
            entries(recipe, count),
        );
        let pages: Vec<Page> = Booklet::new(&design, &mut entries).expect("it fits").pages().collect();
        assert!(pages.len().is_multiple_of(2) && (pages.len() > 150) == (gutter > 0.4));
        for (page, mark) in
            pages.iter().enumerate().flat_map(|(index, page)| page.marks.iter().map(move |mark| (index, mark)))
        {
            let (points, reach): (Vec<Point>, f32) = match mark {
                Mark::Figure { path, pen, .. } => (ends(path).collect(), pen.map_or(0.75, |pen| pen.width)),
                &Mark::Text { at: (x, y), style, ref text } => {
                    let start = design.fonts.start(x, text, style);
                    assert!(style.size >= 7.0, "{mark:?}");
                    (
                        vec![(start, y - style.size), (start + design.fonts.width(text, style), y + style.size / 3.0)],
                        0.75,
                    )
                }
            };
            let (left, right) = if page % 2 == 0 { (gutter, 5.75) } else { (0.25, 6.0 - gutter) };
            let is_inside = |&(x, y): &Point| {
                (left * INCH + reach..right * INCH - reach).contains(&x) && (0.25..8.75).contains(&(y / INCH))
            };
            assert!(reach >= 0.75 && points.iter().all(is_inside), "page {page}: {mark:?}");
        }
    }
}

#[test]
fn a_books_puzzles_and_answers_give_each_others_pages() {
    let (design, mut entries) =
        (Design { is_book: true, first_number: 101, ..design("6x9", "") }, entries(Recipe::default(), 15));
    let pages: Vec<Page> = Booklet::new(&design, &mut entries).expect("it fits").pages().collect();
    let headings: Vec<&str> = pages.iter().filter_map(|page| texts(page).next()).collect();
    assert_eq!(headings, ["Easy", "Medium", "Hard", "Solutions"].map(|heading| [heading; 3]).concat());
    for number in (101..=115).map(|number| number.to_string()) {
        let references = pages.iter().zip(1..).filter_map(|(page, own)| {
            let reference = texts(page).skip_while(|text| *text != number).find(|text| text.contains("age "))?;
            Some((own, reference.rsplit(' ').next()?.parse::<usize>().ok()?))
        });
        let [puzzle, answer] = references.collect::<Vec<(usize, usize)>>()[..] else {
            panic!("{number} is not there twice")
        };
        assert_eq!(puzzle, (answer.1, answer.0));
    }
}

#[test]
fn what_would_be_too_small_gets_more_room_or_is_refused() {
    let mut large = Recipe::default();
    large.shape = Shape::of_size(25).expect("a size");
    let (mut entries, book) = (entries(large, 3), Design { is_book: true, ..design("6x9", "") });
    assert_eq!(Booklet::new(&book, &mut entries).map(|booklet| booklet.page_count()), Ok(6));
    let crowded = Design { per_page: Some(4), ..book };
    assert_eq!(Booklet::new(&crowded, &mut entries).err(), Some(PrintError::Crowded(1, 4)));
}

#[test]
fn a_title_stays_text_or_is_refused() {
    let (title, mut entries) = ("<b>数独 & co</b>", entries(Recipe::default(), 1));
    let own = Design { kind: FileKind::Svg, ..design("a4", title) };
    let page = Booklet::new(&own, &mut entries).expect("it fits").pages().next().expect("a page");
    let svg = svg::write(&own.fonts, &page);
    assert!(
        roxmltree::Document::parse(&svg).expect("well-formed").descendants().any(|node| node.text() == Some(title))
    );
    assert_eq!((own.check(), design("a4", title).check()), (Ok(()), Err(PrintError::Glyph('数'))));
    assert_eq!(design("a4", "Судоку, Σουντόκου, 100% Łatwe").check(), Ok(()));
}

#[test]
fn a_pdf_embeds_just_the_glyphs_that_it_uses() {
    let (design, mut entries) = (design("a4", "Ж"), entries(Recipe::default(), 1));
    let pdf =
        pdf::write(&design, Booklet::new(&design, &mut entries).expect("it fits").pages().map(Ok)).expect("a file");
    let text = String::from_utf8_lossy(&pdf);
    assert!(text.matches("/FontFile2").count() == 2 && text.contains("<0416>") && pdf.len() < 60_000, "{}", pdf.len());
}

#[test]
fn a_picture_is_dark_just_where_its_digits_are() {
    let (design, entries) = (design("a4", ""), entries(Recipe::default(), 1));
    let png = png::write(&design.fonts, &bare(&design, &entries[0].puzzle, None), 72.0).expect("a file");
    let mut reader = ::png::Decoder::new(std::io::Cursor::new(png)).read_info().expect("a PNG");
    let mut greys = vec![0; reader.output_buffer_size().expect("a size")];
    let width = reader.next_frame(&mut greys).expect("a picture").width as usize;
    for (cell, &value) in entries[0].puzzle.values().iter().enumerate() {
        let grey = |index: usize| greys[(cell / 9 * 36 + 9 + index / 24) * width + cell % 9 * 36 + 9 + index % 24];
        assert_eq!((0..24 * 24).any(|index| grey(index) < 128), value != 0, "cell {cell}");
    }
}

#[test]
fn pencil_marks_keep_clear_of_a_cages_sum() {
    let marked: Grid = "123456789".repeat(81).parse().expect("pencil marks");
    let puzzle = marked.with_rules(["cage 17: r1c1 r1c2".parse().expect("a rule")]).expect("it fits");
    let (design, mut tops) = (design("a4", ""), Vec::new());
    let page = bare(&design, &puzzle, None);
    for mark in &page.marks {
        if let Mark::Text { at: (_, y), style, .. } = mark {
            tops.push((y - design.fonts.of(*style).1.digit_height * style.size, *y));
        }
    }
    assert_eq!((texts(&page).next(), tops.len()), (Some("17"), 1 + 729));
    assert!(tops[1..].iter().all(|&(top, _)| top > tops[0].1));
}

#[test]
fn with_one_face_an_answers_own_digits_are_grey() {
    let fonts = Fonts::new(Some(dejavu::sans_mono::regular())).expect("a font");
    let (design, entry) = (Design { fonts, ..design("a4", "") }, &entries(Recipe::default(), 1)[0]);
    let page = bare(&design, &entry.puzzle, Some(&entry.solution));
    let is_black = |mark: &&Mark| matches!(mark, Mark::Text { style, .. } if style.grey == 0.0);
    assert_eq!((texts(&page).count(), page.marks.iter().filter(is_black).count()), (81, entry.puzzle.clues()));
    let pdf = pdf::write(&design, [Ok(page)].into_iter()).expect("a file");
    assert_eq!(String::from_utf8_lossy(&pdf).matches("/FontFile2").count(), 1);
}

#[test]
fn a_rule_is_drawn_or_written_out() {
    let legend = |text: &str| {
        let rules = text.split(';').map(|rule| rule.parse::<Rule>().expect(rule));
        Legend::of(&Grid::new(Shape::CLASSIC, &[0; 81]).expect("empty").with_rules(rules).expect("they fit"))
    };
    let lines = legend("whisper: r1c1 r1c2; renban: r2c1 r2c2; whisper 4: r3c1 r3c2; whisper: r4c1 r4c2");
    assert!(lines.signs[0] == lines.signs[3] && lines.signs[0] != lines.signs[1] && lines.signs[0] != lines.signs[2]);
    assert!(lines.text.starts_with("Grey lines: neighbours on the line differ by at least 5. Dashed lines: "));
    assert!(legend("whisper: r1c1 r1c2; thermo: r2c1 r1c1").text.starts_with("Dashed lines"));
    let touching = legend("renban: r1c1 r1c2; renban: r1c2 r2c2; renban: r5c5 r5c6").signs;
    assert!(touching[0] != touching[1] && touching[0] == touching[2]);
    let exact = legend("sandwich 5: r1; entropic: r1c1 r1c2 r1c3").text;
    assert!(exact.contains("between the 1 and the 9") && exact.contains("1-3, 4-6 and 7-9"), "{exact}");
    for undrawn in [
        "sum 9: r1c1 r5c7",
        "white: r1c1 r9c9",
        "cage 9: r1c1 r1c3",
        "cage: r1c1 r1c2; cage 9: r1c1 r2c1",
        "sandwich 5: r1; x-sum 6: r1",
        "thermo: r1c1 r1c2; between: r1c1 r2c1 r3c1",
        "arrow: r1c1 r1c2; even: r1c1",
        "thermo: r1c1 r1c2; odd: r1c2",
        "cage 9: r2c2 r2c3; quadruple 1: r1c1 r1c2 r2c1 r2c2",
        "white: r1c1 r1c2; sum 5: r1c2 r1c1",
        "quadruple 1: r1c1 r1c2 r2c1 r2c2; quadruple 2: r1c1 r1c2 r2c1 r2c2",
        "clone: r2c1 r5c5; quadruple 1: r1c1 r1c2 r2c1 r2c2",
        "quadruple 1: r1c2 r1c3 r2c2 r2c3; clone: r1c1 r2c2",
        "candidates 1 2: r1c1; candidates 2 3: r1c1",
        "minimum: r1c2; black: r1c1 r1c2",
        "cage 13: r2c1 r2c2; white 2: r1c1 r2c1",
        "arrow: r2c1 r1c2 r1c3; arrow: r1c1 r1c2 r1c3 r1c4",
        "arrow: r2c1 r1c1; arrow: r1c1 r1c2",
        "between: r1c1 r1c2 r1c3; between: r1c2 r2c2 r3c2",
        "row-indexer: r1c1; column-indexer: r1c1",
        "thermo: r1c1 r1c2 r1c3; zipper: r1c3 r1c2 r2c2",
        "arrow: r2c1 r1c1 r1c2; between: r1c3 r1c2 r1c1 r2c2 r3c1",
    ] {
        let Legend { signs, text, .. } = legend(undrawn);
        assert!(signs.last() == Some(&Sign::None) && text.contains(" at r1"), "{text}");
    }
    for drawn in [
        "arrow: r1c1 r1c2 r1c3; arrow: r1c1 r1c2 r2c2; arrow: r1c3 r1c4",
        "between: r1c1 r1c2 r1c3; between: r1c3 r2c3 r3c3",
        "minimum: r1c1; maximum: r1c2; cage 9: r1c1 r1c2; row-indexer: r1c1",
    ] {
        assert!(!legend(drawn).signs.contains(&Sign::None), "{drawn}");
    }
    let names = |cells: [usize; 3]| Sign::Copies(cells.map(|cell| (cell, "a".to_owned())).into());
    assert_eq!(legend("clone: r1c1 r2c5; clone: r2c5 r9c9").signs[0], names([0, 13, 80]));
}

#[test]
fn the_contents_give_the_page_on_which_each_section_starts() {
    let (design, mut entries) =
        (Design { is_book: true, front: Some(front()), ..design("6x9", "") }, entries(Recipe::default(), 20));
    let pages: Vec<Page> = Booklet::new(&design, &mut entries).expect("it fits").pages().collect();
    let contents = pages.iter().position(|page| texts(page).any(|text| text == "Contents")).expect("contents");
    assert!(
        contents % 2 == 0
            && texts(&pages[0]).any(|text| text == "A club")
            && texts(&pages[1]).eq(["Copyright", "ISBN"])
    );
    for name in ["How to play", "Easy", "Medium", "Hard", "Solutions"] {
        let listed =
            texts(&pages[contents]).skip_while(|&text| text != name).find_map(|text| text.parse::<usize>().ok());
        let first = (contents + 1..pages.len()).find(|&page| texts(&pages[page]).take(2).any(|text| text == name));
        assert_eq!(listed, first.map(|page| page + 1), "{name}");
    }
}

#[test]
fn a_page_has_as_many_puzzles_as_leave_room_to_write() {
    for (paper, per_page) in [("5x8", 1), ("6x9", 2), ("15x23cm", 2), ("8.5x11", 4), ("a4", 4)] {
        let (design, mut entries) =
            (Design { is_book: true, solutions: false, ..design(paper, "") }, entries(Recipe::default(), 24));
        assert_eq!(
            Booklet::new(&design, &mut entries).map(|booklet| booklet.page_count()),
            Ok(24 / per_page),
            "{paper}"
        );
    }
}

#[test]
fn every_printed_word_can_be_replaced() {
    let mut entries = entries(Recipe::default(), 3);
    for (entry, rules) in
        entries.iter_mut().zip(["cage 3: r1c1 r1c2;sum 9: r1c1 r9c9", "whisper 2: r1c1 r1c2;anti-king", "no-boxes"])
    {
        entry.puzzle =
            entry.puzzle.clone().with_rules(rules.split(';').map(|rule| rule.parse().expect(rule))).expect("they fit");
    }
    let names =
        words::ENGLISH.iter().map(|&(name, _)| name).chain(["cage", "sum", "whisper 2", "anti-king", "no-boxes"]);
    let words = Words::parse(&names.map(|name| format!("{name} = ЖЖ\n")).collect::<String>()).expect("known names");
    let design = Design { is_book: true, words, front: Some(FrontMatter::default()), ..design("6x9", "") };
    let pages: Vec<Page> = Booklet::new(&design, &mut entries).expect("it fits").pages().collect();
    let all = pages.iter().flat_map(texts).collect::<Vec<&str>>().join(" ");
    assert!(
        all.contains("r1c1 r9c9 (9): ЖЖ")
            && !all.replace(['r', 'c'], "").contains(|each: char| each.is_ascii_alphabetic()),
        "{all}"
    );
    assert_eq!(design.words.unreplaced(), [""; 0]);
}

#[test]
fn the_manual_lists_every_word_and_a_wrong_name_is_refused() {
    let listed =
        include_str!("../../../../docs/printing.md").split("```ini\n").nth(1).and_then(|rest| rest.split("```").next());
    let english: String = words::ENGLISH.iter().map(|(name, text)| format!("{name} = {text}\n")).collect();
    assert_eq!(listed, Some(english.as_str()));
    for (text, cause) in
        [("esay = Leicht", "line 1: `esay`"), ("easy = A\neasy = B", "line 2: `easy` is given twice"), ("easy", "`=`")]
    {
        assert!(Words::parse(text).is_err_and(|error| error.to_string().contains(cause)), "{text}");
    }
}

#[test]
fn front_matter_has_lists_and_inner_headings_and_no_lone_lines() {
    let item = "- An item that is so long that it could be a line of a paragraph";
    for words in (300..420).step_by(7) {
        let text = format!("# One\n#1 in town\n## Inner\n{item}\n{item}\n\n{}\n# Two", "word ".repeat(words));
        let design = Design { is_book: true, front: Some(FrontMatter { text, ..front() }), ..design("6x9", "") };
        let pages: Vec<Page> =
            Booklet::new(&design, &mut entries(Recipe::default(), 1)).expect("it fits").pages().collect();
        let first: Vec<&str> = texts(&pages[2]).collect();
        assert_eq!(first[1..4], ["One", "#1 in town", "Inner"]);
        assert_eq!(first.iter().filter(|line| line.starts_with("- An item")).count(), 2);
        assert_ne!(texts(&pages[3]).filter(|line| line.starts_with("word")).count(), 1, "{words}");
    }
}
