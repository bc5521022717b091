use ninefold::Solver;
use ninefold::generate::{Generated, Generator, Recipe};
use ninefold::logic::Level;

use super::*;

fn entries(count: u64) -> Vec<Entry> {
    let generator = Generator::new(Recipe::default(), 1, Solver::new()).expect("a possible recipe");
    let entry = |Generated { puzzle, solution, .. }: Generated| Entry { puzzle, solution, level: Some(Level::Hard) };
    generator.puzzles(0..count).expect("no time limit").into_iter().map(entry).collect()
}

fn design(kind: FileKind, per_page: usize, title: &str) -> Design {
    Design { kind, paper: Paper::A4, per_page, title: title.to_owned(), solutions: kind == FileKind::Pdf }
}

/// The first grid that a page's operators draw, and the part of it that is bold.
fn read_grid(operators: &str) -> [Vec<u8>; 2] {
    let lines: Vec<Vec<&str>> = operators.lines().map(|line| line.split(' ').collect()).collect();
    let point = |line: &[&str]| [line[0], line[1]].map(|number| number.parse::<f32>().expect("a number"));
    // The first line is the rule under the title, and the second the top of the grid.
    let ends: Vec<[f32; 2]> =
        lines.iter().filter(|line| matches!(line[..], [_, _, "m" | "l"])).map(|line| point(line)).collect();
    let ([left, top], pitch) = (ends[2], (ends[3][0] - ends[2][0]) / 9.0);
    let mut grids = [vec![0; 81], vec![0; 81]];
    for text in lines.windows(3).filter(|text| text[2].last() == Some(&"Tj")) {
        let [x, y] = point(&text[1]);
        let (row, column) = ((top - y) / pitch, (x - left) / pitch);
        if (0.0..9.0).contains(&row) && (0.0..9.0).contains(&column) {
            let (cell, digit) = (row as usize * 9 + column as usize, text[2][0].as_bytes()[1] - b'0');
            grids[0][cell] = digit;
            grids[1][cell] = if text[0][0] == "/B" { digit } else { 0 };
        }
    }
    grids
}

#[test]
fn the_digits_read_back_out_of_every_layout() {
    let entries = entries(7);
    for per_page in [1, 2, 4, 6] {
        let pdf = render(&design(FileKind::Pdf, per_page, "Book"), &entries).expect("it renders");
        let pdf = String::from_utf8_lossy(&pdf);
        let pages: Vec<&str> =
            pdf.split("\nstream\n").skip(1).filter_map(|rest| rest.split("endstream").next()).collect();
        assert_eq!(pages.len(), 7_usize.div_ceil(per_page) + 2);
        assert_eq!(read_grid(pages[1])[0], entries[per_page].puzzle.values());
        assert_eq!(read_grid(pages[pages.len() - 1]), [entries[6].solution.values(), entries[6].puzzle.values()]);
    }
}

#[test]
fn a_title_stays_text_or_is_refused() {
    let title = "<b>数独 & co</b>";
    let svg =
        String::from_utf8(render(&design(FileKind::Svg, 1, title), &entries(1)).expect("it renders")).expect("UTF-8");
    assert!(
        roxmltree::Document::parse(&svg).expect("well-formed").descendants().any(|node| node.text() == Some(title))
    );
    assert_eq!(design(FileKind::Pdf, 1, title).check(), Err(PrintError::Glyph('数')));
    assert_eq!(render(&design(FileKind::Svg, 2, ""), &entries(3)), Err(PrintError::Pages(2)));
}
