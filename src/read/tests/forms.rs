//! Writers for every syntax and size, and the properties that hold across all of them.

use std::slice;

use proptest::prelude::*;
use proptest::sample::select;

use super::{are_errors, config, for_each, read, rows};
use crate::grid::{Grid, Shape};
use crate::testing::Dice;

/// A way to write a file of puzzles.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub name: &'static str,
    head: &'static str,
    between: &'static str,
    foot: &'static str,
    record: fn(&Sample) -> String,
}

pub struct Sample {
    pub number: usize,
    pub puzzle: Grid,
    pub solution: Grid,
    blank: &'static str,
}

impl Sample {
    pub fn random(dice: &mut Dice, shape: Shape, number: usize, blank: &'static str) -> Self {
        let solution = if shape == Shape::CLASSIC { dice.full_grid() } else { dice.regular_grid(shape) };
        let mut puzzle = solution.clone();
        let kept = shape.cell_count() * (if shape == Shape::CLASSIC { 30 } else { 45 } + dice.below(20)) / 100;
        dice.order(shape.cell_count())[kept..].iter().for_each(|&cell| puzzle.set(cell, 0));
        Self { number, puzzle, solution, blank: if shape.size() > 9 { "." } else { blank } }
    }

    fn line(&self) -> String {
        rows(&self.puzzle, self.blank).concat().concat()
    }

    fn joined(&self, blank: &str, [start, gap, end]: [&str; 3], between: &str) -> String {
        let row = |cells: &Vec<String>| format!("{start}{}{end}", cells.join(gap));
        rows(&self.puzzle, blank).iter().map(row).collect::<Vec<String>>().join(between)
    }

    fn framed(&self, blank: &str, bar: &str, rule: &str) -> String {
        let shape = self.puzzle.shape();
        let rule = rule.repeat(shape.box_height()) + "\n";
        let row = |cells: &Vec<String>| {
            cells.chunks(shape.box_width()).map(|part| format!("{bar} {} ", part.join(" "))).collect::<String>()
                + bar
                + "\n"
        };
        let bands: Vec<String> =
            rows(&self.puzzle, blank).chunks(shape.box_height()).map(|band| band.iter().map(row).collect()).collect();
        format!("{rule}{}{rule}", bands.join(&rule)).trim_end().to_owned()
    }
}

fn numbers(grid: &Grid, blank: &str, [start, gap, end]: [&str; 3], between: &str) -> String {
    let cell = |&value: &u8| if value == 0 { blank.to_owned() } else { value.to_string() };
    let row = |values: &[u8]| format!("{start}{}{end}", values.iter().map(cell).collect::<Vec<String>>().join(gap));
    grid.values().chunks(grid.shape().size()).map(row).collect::<Vec<String>>().join(between)
}

fn nested(grid: &Grid) -> String {
    format!("[{}]", numbers(grid, "0", ["[", ",", "]"], ","))
}

fn object(each: &Sample) -> String {
    format!(r#"{{"id": {}, "puzzle": "{}", "solution": "{}"}}"#, each.number, each.line(), each.solution)
}

const fn lines(name: &'static str, record: fn(&Sample) -> String) -> Form {
    Form { name, head: "", between: "\n", foot: "\n", record }
}

const fn blocks(name: &'static str, record: fn(&Sample) -> String) -> Form {
    Form { between: "\n\n", ..lines(name, record) }
}

const fn array(name: &'static str, between: &'static str, record: fn(&Sample) -> String) -> Form {
    Form { name, head: "[", between, foot: "]\n", record }
}

pub const FORMS: &[Form] = &[
    lines("bare", Sample::line),
    lines("id", |each| format!("{} {}", each.number, each.line())),
    lines("remark", |each| format!("p{}: {} # took {} min. (hard)", each.number, each.line(), each.number % 7)),
    lines("pair", |each| format!("{},{}", each.line(), each.solution)),
    lines("solution first", |each| format!("\"{}\";\"{}\"", each.solution, each.line())),
    lines("link", |each| format!("https://example.org/sudoku?bd={}&n={}", each.line(), each.number)),
    lines("numbered", |each| format!("{}.\n{}", each.number % 90 + 1, each.line())),
    lines("spread", |each| numbers(&each.puzzle, "0", ["", ",", ""], ",")),
    Form {
        head: "id,quizzes,solutions\n",
        ..lines("csv", |each| format!("{},{},{}", each.number, each.line(), each.solution))
    },
    Form {
        head: "\"solution\";\"note\";\"puzzle\"\r\n",
        between: "\r\n",
        ..lines("quoted csv", |each| format!("\"{}\";\"no; {}\";\"{}\"", each.solution, each.number, each.line()))
    },
    Form {
        head: "note,puzzle\n",
        ..lines("csv of grids", |each| format!("\"a \"\"b\"\"\",\"{}\"", each.joined(each.blank, [""; 3], "\n")))
    },
    lines("json lines", object),
    lines("unnamed json lines", |each| {
        format!(r#"{{"grid":"{}","level":"easy","task":"{}"}}"#, each.solution, each.line())
    }),
    lines("nested json lines", |each| {
        format!(r#"{{"puzzle":{},"solution":{}}}"#, nested(&each.puzzle), nested(&each.solution))
    }),
    lines("prompts", |each| {
        format!(
            r#"{{"question":"Solve this:\n{}\nGood luck.","answer":"{}"}}"#,
            each.joined("_", ["", " ", ""], "\\n"),
            each.solution
        )
    }),
    lines("lists", |each| nested(&each.puzzle)),
    array("array", ",\n", object),
    array("array on one line", ", ", object),
    array("array of strings", ",", |each| format!("\"{}\"", each.line())),
    array("array of grids", ",\n", |each| nested(&each.puzzle)),
    array("pretty array", ",", |each| {
        format!("\n  {{\n    \"solution\": \"{}\",\n    \"puzzle\": \"{}\"\n  }}", each.solution, each.line())
    }),
    Form {
        head: "{\"version\": 2, \"games\": [\n",
        foot: "\n], \"count\": 3}",
        ..array("wrapped array", ",\n", object)
    },
    blocks("python", |each| format!("board = [\n{}\n]", numbers(&each.puzzle, "None", ["    [", ", ", "],"], "\n"))),
    blocks("numpy", |each| format!("[{}]", numbers(&each.puzzle, "0", ["[", " ", "]"], "\n "))),
    blocks("matlab", |each| format!("A = [{}];", numbers(&each.puzzle, "0", ["", " ", ""], ";\n     "))),
    blocks("strings", |each| format!("let rows = [\n{}\n];", each.joined(".", ["  \"", "", "\","], "\n"))),
    blocks("rows", |each| each.joined(each.blank, [""; 3], "\n")),
    blocks("spaced rows", |each| each.joined(each.blank, ["", " ", " "], "\n")),
    blocks("minus one", |each| numbers(&each.puzzle, "-1", ["", "\t", "\t"], "\n")),
    lines("back to back", |each| each.joined(each.blank, [""; 3], "\n")),
    lines("titled", |each| format!("Grid {:02}\n{}", each.number, each.joined(each.blank, [""; 3], "\n"))),
    lines("commented", |each| format!("% game {}\n{}", each.number, each.joined(each.blank, ["", " ", ""], "\n"))),
    blocks("framed", |each| each.framed(each.blank, "|", "+------")),
    lines("framed and joined", |each| each.framed(".", "│", "┼──────")),
    blocks("framed spaces", |each| each.framed(" ", "|", "+------")),
    blocks("markdown", |each| each.joined(" ", ["| ", " | ", " |"], "\n").replacen('\n', "\n|---|---|---|---|\n", 1)),
    blocks("sheet", |each| numbers(&each.puzzle, "", ["", ",", ""], "\n")),
    blocks("sheet of zeros", |each| numbers(&each.puzzle, "0", ["", ";", ""], "\n")),
    lines("titled sheet", |each| {
        format!(
            "Game {}{}\n{}",
            each.number,
            ",".repeat(each.puzzle.shape().size() - 1),
            numbers(&each.puzzle, "", ["", ",", ""], "\n")
        )
    }),
    Form {
        head: "<?xml version=\"1.0\"?>\n<opensudoku>\n",
        foot: "\n</opensudoku>\n",
        ..lines("xml", |each| format!("  <game id=\"{}\" data=\"{}\" />", each.number, each.line()))
    },
    Form {
        head: "<set>",
        foot: "</set>",
        between: "",
        ..lines("xml text", |each| {
            format!("<item><solution>{}</solution><puzzle>{}</puzzle></item>", each.solution, each.line())
        })
    },
    Form {
        head: "<!DOCTYPE html><html><script>if (a<b) go()</script><body>\n",
        ..lines("html", |each| {
            format!(
                "<h2>No. {}</h2><table>\n{}</table>",
                each.number,
                numbers(&each.puzzle, "&nbsp;", ["<tr><td>", "<td class=c>", "</td>"], "\n")
            )
        })
    },
    lines("latex", |each| {
        format!(
            "\\begin{{tabular}}{{|*{{9}}{{c|}}}}\\hline\n{}\n\\end{{tabular}}",
            numbers(&each.puzzle, "", ["", " & ", " \\\\ \\hline"], "\n")
        )
    }),
];

impl Form {
    /// A document ends at its first syntax error, and some forms have nothing that shows where a damaged record ends.
    fn keeps_damage_in_place(self) -> bool {
        let may_run_on = [
            "csv of grids",
            "python",
            "numpy",
            "matlab",
            "strings",
            "back to back",
            "framed",
            "markdown",
            "html",
            "minus one",
        ];
        !self.foot.contains([']', '>']) && !may_run_on.iter().any(|name| self.name.starts_with(name))
    }

    pub fn records(self, samples: &[Sample]) -> Vec<String> {
        samples.iter().map(self.record).collect()
    }

    pub fn file(self, records: &[String]) -> String {
        format!("{}{}{}", self.head, records.join(self.between), self.foot)
    }
}

pub fn samples(dice: &mut Dice, shape: Shape, count: usize) -> Vec<Sample> {
    let (first, blank) = (dice.pick(&[1, 7, 95, 99_998]), dice.pick(&[".", "0"]));
    (first..first + count).map(|number| Sample::random(dice, shape, number, blank)).collect()
}

pub fn any_shape(dice: &mut Dice) -> Shape {
    Shape::of_size(dice.pick(&[4, 6, 8, 9, 9, 9, 9, 10, 12, 16, 20, 25])).expect("a size")
}

/// As Windows, a web page or a terminal may have saved it.
pub fn saved_again(dice: &mut Dice, text: &str) -> Vec<u8> {
    let text = text.replace("\r\n", "\n").replace('\n', dice.pick(&["\n", "\n", "\r\n", "\r"]));
    let text = if dice.below(3) == 0 { text.trim_end_matches(['\r', '\n']) } else { &text };
    let marked = format!("\u{feff}{text}");
    match dice.below(7) {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        3 if text.is_ascii() => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    }
}

fn puzzles(samples: &[Sample]) -> Vec<String> {
    samples.iter().map(|each| each.puzzle.to_string()).collect()
}

pub fn for_each_form(cases: u32, check: impl Fn(Form, &mut Dice) -> Result<(), String>) {
    for_each(FORMS, |form| form.name, cases, |form, dice| check(*form, dice));
}

proptest! {
    #![proptest_config(config(6000))]

    #[test]
    fn any_grid_in_any_form_reads_back(
        form in select(FORMS),
        size in select(&[4, 6, 8, 9, 9, 9, 9, 10, 12, 16, 20, 25][..]),
        count in select(&[1, 2, 3, 12][..]),
        seed in any::<u64>().no_shrink(),
    ) {
        let dice = &mut Dice::new(seed);
        let samples = samples(dice, Shape::of_size(size).expect("a size"), count);
        let text = form.file(&form.records(&samples));
        prop_assert_eq!(read(saved_again(dice, &text)), puzzles(&samples), "{}", text);
    }
}

#[test]
fn forms_may_follow_each_other_in_one_file() {
    for_each_form(60, |form, dice| {
        let (next, samples) = (dice.pick(FORMS), samples(dice, Shape::CLASSIC, 4));
        // Markup is a whole input, and what follows a data set is more rows.
        let is_markup = |form: Form| form.head.starts_with('<');
        if is_markup(form) || is_markup(next) || form.name.contains("csv") && next.name != "bare" {
            return Ok(());
        }
        let text = form.file(&form.records(&samples[..2])) + "\n" + &next.file(&next.records(&samples[2..]));
        let records = read(&text);
        if records == puzzles(&samples) { Ok(()) } else { Err(format!("{records:?}\n{text}")) }
    });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    StrayMark,
    LostMark,
    WrongCharacter,
    CutShort,
}

impl Damage {
    pub const ALL: [Self; 4] = [Self::StrayMark, Self::LostMark, Self::WrongCharacter, Self::CutShort];

    /// A mark is a bracket or a quote.
    pub fn done_to(self, record: &str, dice: &mut Dice) -> String {
        let mut place = |is_wanted: fn(char) -> bool| {
            let places = record.char_indices().filter(|&(_, each)| is_wanted(each));
            let places: Vec<usize> = places.map(|(place, _)| place).collect();
            (!places.is_empty()).then(|| dice.pick(&places))
        };
        let (span, with) = match self {
            Self::StrayMark => (place(|_| true).map(|place| place..place), dice.pick(&["[", "]", "{", "}", "\""])),
            Self::LostMark => (place(|each| "[]{}\"".contains(each)).map(|place| place..place + 1), ""),
            Self::WrongCharacter => (place(|each| each.is_ascii_digit()).map(|place| place..place + 1), "@"),
            Self::CutShort => {
                (Some(record.floor_char_boundary(record.len() * (65 + dice.below(20)) / 100)..record.len()), "")
            }
        };
        let span = span.unwrap_or_default();
        [&record[..span.start], with, &record[span.end..]].concat()
    }
}

/// No puzzle is made up, and none is lost without an error. Where each record has its own lines, only one is lost.
fn stays_in_its_record(damage: Damage, shape: fn(&mut Dice) -> Shape) {
    for_each_form(100, |form, dice| {
        let shape = shape(dice);
        // In source code, what is left of a small grid is too little to tell from other lists.
        if shape.size() < 8 && ["python", "numpy", "strings"].contains(&form.name) {
            return Ok(());
        }
        let (samples, victim) = (samples(dice, shape, 4), dice.below(4));
        let mut records = form.records(&samples);
        records[victim] = damage.done_to(&records[victim], dice);
        let (text, expected) = (form.file(&records), puzzles(&samples));
        let found = read(&text);
        let (errors, good): (Vec<String>, Vec<String>) =
            found.iter().cloned().partition(|record| are_errors(slice::from_ref(record)));
        let lost: Vec<usize> = (0..4).filter(|&index| !good.contains(&expected[index])).collect();
        let is_in_place = lost.is_empty() || !errors.is_empty() && (lost == [victim] || !form.keeps_damage_in_place());
        if is_in_place && good.len() + lost.len() == 4 {
            return Ok(());
        }
        let number = |record: &String| Some(expected.iter().position(|puzzle| puzzle == record)?.to_string());
        let found: Vec<String> = found.iter().map(|record| number(record).unwrap_or(record.clone())).collect();
        Err(format!("{shape}, record {victim}: {found:?}\n{}", records[victim]))
    });
}

/// What is left of a damaged 4x4 puzzle is often too little to tell from a title or an id.
fn larger_shape(dice: &mut Dice) -> Shape {
    Some(any_shape(dice)).filter(|shape| shape.size() > 4).unwrap_or(Shape::CLASSIC)
}

#[test]
fn a_stray_mark_stays_in_its_record() {
    stays_in_its_record(Damage::StrayMark, larger_shape);
}

#[test]
fn a_lost_mark_stays_in_its_record() {
    stays_in_its_record(Damage::LostMark, larger_shape);
}

#[test]
fn a_wrong_character_stays_in_its_record() {
    stays_in_its_record(Damage::WrongCharacter, larger_shape);
}

#[test]
fn a_record_that_is_cut_short_spoils_no_other() {
    stays_in_its_record(Damage::CutShort, |_| Shape::CLASSIC);
}
