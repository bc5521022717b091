//! Other sizes and pencil marks.

use super::{are_errors, read, rows};
use crate::grid::{Digits, Grid, Shape, Symbols};
use crate::testing::Dice;

const SYMBOL_SETS: [&[u8]; 3] =
    [b"123456789ABCDEFGHIJKLMNOP", b"ABCDEFGHIJKLMNOPQRSTUVWXY", b"0123456789ABCDEFGHIJKLMNO"];

fn half_full(dice: &mut Dice, shape: Shape, symbols: &[u8]) -> Grid {
    let mut puzzle = dice.regular_grid(shape);
    dice.order(shape.cell_count()).into_iter().step_by(2).for_each(|cell| puzzle.set(cell, 0));
    puzzle.with_symbols(Symbols::from_checked(&symbols[..shape.size()]))
}

#[derive(Clone, Copy, Debug)]
struct Layout {
    blank: &'static str,
    gap: &'static str,
    bar: &'static str,
    framed: bool,
    in_numbers: bool,
    has_header: bool,
    has_labels: bool,
}

impl Layout {
    fn random(dice: &mut Dice, is_usual: bool) -> Self {
        let (gap, bar, framed) = dice.pick(&[
            ("", "", false),
            ("", " ", false),
            ("", "|", true),
            (" ", " ", false),
            (" ", " | ", true),
            (" | ", " | ", true),
            (",", ",", false),
            (";", ";", false),
            ("\t", "\t", false),
        ]);
        let may_be_empty = gap.contains([',', ';', '\t']) || bar == " | ";
        let blank = dice.pick(&[".", "_", if may_be_empty { " " } else { "." }]);
        let [in_numbers, has_header, has_labels] = [2, 3, 3].map(|odds| !gap.is_empty() && dice.below(odds) == 0);
        Self {
            blank,
            gap,
            bar,
            framed,
            in_numbers: in_numbers && is_usual,
            has_header: has_header && !framed,
            has_labels,
        }
    }

    fn lines(self, puzzle: &Grid) -> Vec<String> {
        let (shape, size) = (puzzle.shape(), puzzle.shape().size());
        let width = if self.in_numbers && size > 9 { 2 } else { 1 };
        let spell = |&value: &u8| match value {
            0 => format!("{:>width$}", self.blank),
            _ if self.in_numbers => format!("{value:>width$}"),
            _ => puzzle.symbol(value).to_string(),
        };
        let label = |index: usize| {
            if self.in_numbers { (index + 1).to_string() } else { char::from(SYMBOL_SETS[0][index]).to_string() }
        };
        let line = |label: String, cells: Vec<String>| {
            let boxes: Vec<String> = cells.chunks(shape.box_width()).map(|cells| cells.join(self.gap)).collect();
            let label = if self.has_labels {
                format!("{label:>2}{}", if self.framed { " " } else { self.gap })
            } else {
                String::new()
            };
            let (left, right) = if self.framed { (self.bar.trim_start(), self.bar.trim_end()) } else { ("", "") };
            format!("{label}{left}{}{right}", boxes.join(self.bar))
        };
        let mut lines = Vec::from_iter(self.has_header.then(|| line(String::new(), (0..size).map(label).collect())));
        for (index, values) in puzzle.values().chunks(size).enumerate() {
            lines.extend((self.framed && index % shape.box_height() == 0).then(|| "+-------+-------+".to_owned()));
            lines.push(line(label(index), values.iter().map(spell).collect()));
        }
        lines
    }
}

fn random_puzzles(dice: &mut Dice) -> (Vec<Grid>, Layout) {
    let shape = Shape::of_size(dice.pick(&[4, 6, 8, 10, 12, 15, 16, 20, 25])).expect("a size");
    let symbols = dice.pick(&SYMBOL_SETS[..if shape.size() == 16 { 3 } else { 2 }]);
    ((0..3).map(|_| half_full(dice, shape, symbols)).collect(), Layout::random(dice, symbols == SYMBOL_SETS[0]))
}

fn spelled(puzzles: &[&Grid]) -> Vec<String> {
    puzzles.iter().map(ToString::to_string).collect()
}

#[test]
fn any_size_in_any_layout_reads_back() {
    for seed in 0..2000 {
        let dice = &mut Dice::new(seed);
        let (puzzles, layout) = random_puzzles(dice);
        let grids: Vec<String> = puzzles.iter().map(|puzzle| layout.lines(puzzle).join("\n")).collect();
        let text = grids.join(dice.pick(&["\n", "\n\n", "\nPuzzle 2\n", "\n\n17\n"]));
        assert_eq!(read(&text), spelled(&Vec::from_iter(&puzzles)), "seed {seed}:\n{text}");
    }
}

#[test]
fn a_damaged_grid_of_any_size_is_refused_and_spoils_no_other() {
    for seed in 0..2000 {
        let dice = &mut Dice::new(seed);
        let (puzzles, layout) = random_puzzles(dice);
        let mut grids: Vec<Vec<String>> = puzzles.iter().map(|puzzle| layout.lines(puzzle)).collect();
        // With a label on each and one too many, the rows of a grid may make one of the next size.
        if layout.has_labels && Shape::of_size(puzzles[0].shape().size() + 1).is_some() {
            continue;
        }
        // An empty row at the edge may be a spacer beside a grid that has its rows.
        let mut edges = puzzles[1].values().chunks(puzzles[1].shape().size()).step_by(puzzles[1].shape().size() - 1);
        if edges.any(|row| row.iter().all(|&value| value == 0)) {
            continue;
        }
        let row = grids[1].len() - 1 - dice.below(2);
        let written = grids[1][row].clone();
        let Some(last) = written.rfind(char::is_alphanumeric).filter(|&last| last > 2) else { continue };
        match dice.below(3) {
            // Under a header that is as wide as a row, one row fewer is still a square.
            0 if !layout.has_header => drop(grids[1].remove(row)),
            1 => grids[1].insert(row, written),
            _ => grids[1][row].replace_range(last..=last, "Z"),
        }
        let text = grids.iter().map(|lines| lines.join("\n")).collect::<Vec<String>>().join("\n\n");
        let (errors, good): (Vec<String>, Vec<String>) =
            read(&text).into_iter().partition(|record| record.starts_with("line"));
        assert_eq!((errors.len(), good), (1, spelled(&[&puzzles[0], &puzzles[2]])), "seed {seed}: {errors:?}\n{text}");
    }
}

#[test]
fn any_size_reads_back_from_one_line_and_from_brackets() {
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let puzzle = &random_puzzles(dice).0[0];
        let (cells, line) = (rows(puzzle, "."), puzzle.to_string());
        let strings: Vec<String> = cells.iter().map(|row| row.concat()).collect();
        let mut forms = vec![format!("{cells:?}"), format!("{{\"board\": {strings:?}}}"), format!("7,{line},hard")];
        if puzzle.shape().size() > 4 {
            forms.extend([format!("{:?}", cells.concat()), cells.concat().join(","), cells.concat().join(" ")]);
        }
        forms.iter().for_each(|text| assert_eq!(read(text), spelled(&[puzzle]), "seed {seed}:\n{text}"));
        for damaged in [line[1..].to_owned(), format!("{line}."), format!("{}Z", &line[1..])] {
            let records = read(format!("{line}\n{damaged}\n{line}"));
            let is_refused = matches!(&records[..], [first, error, last] if *first == line && error.starts_with("line 2") && first == last);
            assert!(is_refused, "seed {seed}: {damaged}\n{records:?}");
        }
    }
}

#[test]
fn a_padded_classic_puzzle_is_no_10x10() {
    let mut dice = Dice::new(1);
    for _ in 0..500 {
        let line = format!("{:.<100}", dice.thinned(20));
        assert!(read(&line)[0].starts_with("line 1"), "{line}");
    }
}

#[test]
fn pencil_marks_may_span_nine_lines_or_leave_cells_unmarked() {
    let puzzle = Dice::new(2).thinned(30);
    let marked = Grid::from_marks(Shape::CLASSIC, puzzle.candidates());
    let line = marked.to_string();
    let ninths: Vec<&str> = (0..9).map(|row| &line[row * 81..][..81]).collect();
    assert_eq!(read(ninths.join("\n")), [line.as_str()]);
    assert!(read(ninths[1..].join("\n"))[0].contains("8 rows"));
    let diagonal = "1.........2.........3.........4.........5.........6.........7.........8.........9";
    for puzzle in [ninths[0], diagonal] {
        assert_eq!(read(format!("{puzzle}\n\n{diagonal}\n{diagonal}")), [puzzle, diagonal, diagonal]);
    }

    let mut marks = puzzle.candidates();
    marks[40] = Digits::up_to(9);
    let group =
        |cell: usize| if cell == 40 { ".".to_owned() } else { marks[cell].map(|digit| digit.to_string()).collect() };
    let text: String = (0..81).map(|cell| group(cell) + if cell % 9 == 8 { "\n" } else { " " }).collect();
    assert_eq!(read(text), [Grid::from_marks(Shape::CLASSIC, marks.clone()).to_string()]);
}

#[test]
fn a_damaged_grid_among_other_sizes_is_one_record() {
    let mut dice = Dice::new(3);
    let classic = dice.thinned(36);
    let lines = |puzzle: &Grid| rows(puzzle, ".").iter().map(|row| row.concat() + "\n").collect::<Vec<String>>();
    for shape in [4, 6, 16].into_iter().filter_map(Shape::of_size) {
        let damaged = lines(&half_full(&mut dice, shape, SYMBOL_SETS[0]))[1..].concat();
        let records = read([lines(&classic).concat(), damaged, lines(&classic).concat()].join("\n"));
        assert!(
            records.len() == 3 && records[1].starts_with("line 11") && records[2] == classic.to_string(),
            "{records:?}"
        );
    }
}

#[test]
fn a_long_run_of_any_size_is_cut_only_between_grids() {
    let mut dice = Dice::new(4);
    for shape in [4, 16, 25].into_iter().filter_map(Shape::of_size) {
        let puzzles: Vec<Grid> =
            (0..9000 / shape.size()).map(|_| half_full(&mut dice, shape, SYMBOL_SETS[0])).collect();
        let lines = puzzles.iter().flat_map(|puzzle| rows(puzzle, ".")).map(|row| row.join(",") + ",\n");
        assert!(read(lines.collect::<String>()) == spelled(&Vec::from_iter(&puzzles)), "{shape}");
    }
}

#[test]
fn a_comment_above_an_empty_row_draws_no_box() {
    let text = "1,,,,,6\n,2,,,,3\n# note\n\n,,4\n5,,,,6\n,3\n";
    assert_eq!(read(text), ["1....6.2...3........4...5...6..3...."]);
    // The comment is among the rows, and the empty ones that part the bands are not.
    assert_eq!(read("1,,,4\n,4,1,\n# note\n,,,\n2,,,3\n,3,2,\n"), ["1..4.41.2..3.32."]);
}

#[test]
fn a_small_puzzle_too_sparse_to_tell_takes_the_size_of_its_file() {
    for sparse in ["1000002000000000", "1.....2........."] {
        assert_eq!(read(format!("{sparse}\n4002010000410400\n")), ["1.....2.........", "4..2.1....41.4.."]);
    }
}

#[test]
fn the_start_of_a_grid_of_marks_is_one_error_and_a_bare_u_is_no_mark() {
    let row = "| 458 48 6 | 3 5 2 | 9 7 12 |\n";
    let last = row.replace(" 6 ", " u ");
    for text in [format!("{row}| 3 279 25 | 1 569 6 | 4"), row.repeat(8) + &last] {
        let records = read(text);
        assert!(records.len() == 1 && records[0].starts_with("line"), "{records:?}");
    }
}

#[test]
fn a_letter_among_numbers_is_no_value() {
    let puzzle = half_full(&mut Dice::new(1), Shape::of_size(25).unwrap(), SYMBOL_SETS[0]);
    let row = |values: &[u8]| values.iter().map(|value| format!("{value:3}")).collect::<String>() + "\n";
    let text: String = puzzle.values().chunks(25).map(row).collect();
    assert_eq!(read(&text), [puzzle.to_string()]);
    let records = read(text.replacen(" 0", " o", 1));
    assert!(records.len() == 1 && records[0].contains("'o' is unlike the other cells"), "{records:?}");
}

#[test]
fn two_rows_that_have_joined_are_no_line_of_their_own() {
    let puzzle = half_full(&mut Dice::new(2), Shape::of_size(16).unwrap(), SYMBOL_SETS[0]);
    let mut lines: Vec<String> = rows(&puzzle, "-").iter().map(|row| row.concat() + "\n").collect();
    lines[4].pop();
    let records = read(lines.concat());
    assert!(are_errors(&records), "{records:?}");
}
