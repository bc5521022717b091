//! Any grid with any rules reads back from every form, and damage to one stays there.

use serde_json::json;

use super::streams::{compare, lean, mangled, out_of_order, trickled};
use super::{read, records, rows, spell};
use crate::grid::{Edge, Grid, Place, Rule, Shape};
use crate::read::{Options, Record};
use crate::testing::{Dice, reference};
use crate::write::{LinkError, Style};

fn any_place(dice: &mut Dice, size: usize) -> Place {
    let mut cell = (1 + dice.below(size), 1 + dice.below(size));
    let step = |dice: &mut Dice, from: usize| (from + dice.below(3)).saturating_sub(1).clamp(1, size);
    match dice.below(6) {
        0 => Place::Grid,
        1 => Place::Line(dice.pick(&[Edge::Left, Edge::Right, Edge::Top, Edge::Bottom]), cell.0),
        2 => Place::Cells((0..=size - cell.0).map(|index| (cell.0 + index, 1 + index)).collect()),
        _ => {
            let length = dice.pick(&[1, 2, 2, 3, 4, 4, 6]);
            let next = |_| {
                cell = (step(dice, cell.0), step(dice, cell.1));
                cell
            };
            Place::Cells((0..length).map(next).collect())
        }
    }
}

fn any_regions(dice: &mut Dice, size: usize) -> Rule {
    let mut map: Vec<char> = (0..size * size).map(|cell| char::from(b'a' + (cell / size) as u8)).collect();
    (0..size).for_each(|_| map.swap(dice.below(size * size), dice.below(size * size)));
    if dice.below(5) == 0 {
        map.iter_mut().filter(|name| **name == 'b').for_each(|name| *name = '.');
    }
    Rule::new("regions", &[], Place::Map(map)).expect("regions of one size")
}

fn any_rule(dice: &mut Dice, name: &str, shape: Shape) -> Option<Rule> {
    (0..500).find_map(|_| {
        let (count, most) = (dice.pick(&[0, 0, 1, 1, 1, 2, 3, shape.size()]), dice.pick(&[3, 11, 40]));
        let numbers: Vec<u32> = (0..count).map(|_| dice.below(most) as u32).collect();
        let rule = Rule::new(name, &numbers, any_place(dice, shape.size())).ok()?;
        Grid::empty(shape).with_rules([rule.clone()]).ok().map(|_| rule)
    })
}

/// Its rules need not leave a solution.
fn variant(dice: &mut Dice, size: usize, most_rules: usize) -> Grid {
    let usual = Shape::for_regions(size).expect("a size");
    let is_jigsaw = usual.box_height() == 1 || dice.below(4) == 0;
    let tall = Shape::new(usual.box_width(), usual.box_height()).filter(|_| !is_jigsaw && dice.below(3) == 0);
    let (shape, share) = (tall.unwrap_or(usual), dice.pick(&[0, 0, 1, 3, 5]));
    let value = |cell: usize| if dice.below(10) < share { ((cell + cell / size * 3) % size + 1) as u8 } else { 0 };
    let grid = Grid::from_checked(shape, &(0..size * size).map(value).collect::<Vec<u8>>());
    let names: Vec<&str> = Rule::names().chain(["cage"; 8]).filter(|&name| name != "regions").collect();
    let mut rules = Vec::from_iter(is_jigsaw.then(|| any_regions(dice, size)));
    let wanted = rules.len() + 1 + dice.below(most_rules);
    while rules.len() < wanted {
        let name = dice.pick(&names);
        rules.extend(any_rule(dice, name, shape).filter(|rule| !rules.contains(rule)));
    }
    grid.with_rules(rules).expect("each rule fits")
}

fn any_variant(dice: &mut Dice) -> Grid {
    let size = dice.pick(&[4, 5, 6, 7, 8, 9, 9, 9, 9, 10, 11, 12, 16, 25]);
    variant(dice, size, 8)
}

fn written(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut out = Vec::new();
    write(&mut out);
    String::from_utf8(out).expect("text")
}

/// The cells, and the rules as the line has them.
fn parts(puzzle: &Grid) -> (String, Vec<String>) {
    let line = puzzle.to_string();
    let (cells, rules) = line.split_once(" rules: ").expect("a variant");
    (cells.to_owned(), rules.split("; ").map(str::to_owned).collect())
}

fn above(puzzle: &Grid, blank: &str, gap: &str) -> String {
    let rows: Vec<String> = rows(puzzle, blank).iter().map(|row| row.join(gap)).collect();
    format!("{}\n{}\n\n", parts(puzzle).1.join("\n"), rows.join("\n"))
}

/// A name, what a file starts with, and one record.
type Form = (&'static str, &'static str, fn(&Grid) -> String);

const FORMS: &[Form] = &[
    ("line", "", |puzzle| format!("{puzzle}\n")),
    ("frame", "", |puzzle| written(|out| puzzle.write_frame(out, puzzle, Style::default())) + "\n"),
    ("terminal", "", |puzzle| {
        written(|out| puzzle.write_frame(out, puzzle, Style::default().unicode(true).color(true))) + "\n"
    }),
    ("rows", "", |puzzle| above(puzzle, ".", "")),
    ("spaced rows", "", |puzzle| format!("Puzzle 3\n{}", above(puzzle, "_", " "))),
    // A 10x10 sheet with two empty edges is a 9x9 one with a margin.
    ("sheet", "", |puzzle| above(puzzle, if puzzle.shape().size() == 10 { "." } else { "" }, ",")),
    ("above a line", "", |puzzle| format!("{}\n{}\n", parts(puzzle).1.join("\n"), parts(puzzle).0)),
    ("json", "", |puzzle| format!("{}\n", json!({"puzzle": parts(puzzle).0, "rules": parts(puzzle).1}))),
    ("pretty json", "", |puzzle| format!("{:#}\n", json!({"puzzle": parts(puzzle).0, "rules": parts(puzzle).1}))),
    ("csv", "id,puzzle,rules\n", |puzzle| format!("7,{},{}\n", parts(puzzle).0, parts(puzzle).1.join("; "))),
];

fn file(&(_, start, record): &Form, puzzles: &[Grid]) -> String {
    start.to_owned() + &puzzles.iter().map(record).collect::<String>()
}

fn for_each_form(cases: u32, check: impl Fn(&Form, &mut Dice) -> Result<(), String>) {
    super::for_each(FORMS, |form| form.0, cases, check);
}

#[test]
fn any_rules_read_back_from_any_form() {
    for_each_form(300, |form, dice| {
        let puzzles: Vec<Grid> = (0..1 + dice.below(3)).map(|_| any_variant(dice)).collect();
        let (text, expected) = (file(form, &puzzles), puzzles.iter().map(Grid::to_string).collect::<Vec<String>>());
        let found = read(text.replace('\n', dice.pick(&["\n", "\r\n"])));
        if found == expected { Ok(()) } else { Err(format!("{found:#?}\n{text}")) }
    });
}

#[test]
fn rules_are_the_same_however_the_bytes_arrive() {
    for_each_form(12, |form, dice| {
        let text = file(form, &[4, 5, 9].map(|size| variant(dice, size, 4)));
        compare(&trickled(text.as_bytes(), dice.pick(&[1, 7, 90])), &records(text.as_bytes(), lean()), text.as_bytes())
    });
    for_each_form(2, |form, dice| {
        let text = file(form, &(0..400).map(|_| variant(dice, 9, 4)).collect::<Vec<Grid>>());
        let (found, expected) = (out_of_order(text.as_bytes(), dice), records(text.as_bytes(), lean()));
        compare(&found, &expected, b"").and(if found == expected { Ok(()) } else { Err("lines of rules".to_owned()) })
    });
}

#[test]
fn a_damaged_rule_is_one_error_on_its_line_and_leaves_the_other_records() {
    let typos = ["cage 7: r1c1 r1c1", "cage 7: r1c1 r26c1", "cage 7: r1c1 r1d2", "cgae 7: r1c1 r1c2", "cage 7x: r1c1"];
    for_each_form(60, |form, dice| {
        let mut puzzles = [0; 3].map(|_| any_variant(dice));
        let rules = puzzles[1].rules().iter().cloned().chain("sum 777: r1c1".parse());
        puzzles[1] = puzzles[1].clone().with_rules(rules).expect("it fits");
        let typo = dice.pick(&typos);
        let text = file(form, &puzzles).replace("sum 777: r1c1", typo);
        let line = 1 + text.lines().position(|line| line.contains(typo)).expect("the typo");
        match &read(&text)[..] {
            [first, error, last]
                if [first, last] == [&puzzles[0].to_string(), &puzzles[2].to_string()]
                    && error.starts_with(&format!("line {line}:")) =>
            {
                Ok(())
            }
            found => Err(format!("{found:#?}\n{text}")),
        }
    });
}

pub const MARKS: &[u8] = b"\n\n ,;\t|\"[]{}=#:09rc";

/// Whatever is read can be written again.
pub fn survives(bytes: &[u8]) -> Result<(), String> {
    let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
    let is_sound = |record: &Record| {
        record.puzzle().into_iter().for_each(|puzzle| {
            puzzle.write_frame(&mut Vec::new(), puzzle, Style::default());
            drop(puzzle.link());
        });
        record.line() <= lines && record.rule_line(0).is_none_or(|line| (1..=lines).contains(&line))
    };
    let found = records(bytes, Options::default());
    if found.iter().flatten().all(is_sound) { Ok(()) } else { Err(String::from_utf8_lossy(bytes).into()) }
}

#[test]
fn mangled_rules_never_panic() {
    for_each_form(300, |form, dice| {
        let text = file(form, &[any_variant(dice), any_variant(dice)]);
        survives(&mangled(dice, &text, 5, MARKS))
    });
}

#[test]
fn prose_before_a_rule_does_not_hide_it() {
    let found = read(json!({"puzzle": "4..2.1....41.4..", "rules": ["Größe vier", "odd: r1c2"]}).to_string());
    assert_eq!(found, ["line 1: unknown rule `Gr??e vier`"]);
}

#[test]
fn solving_notes_are_no_rules() {
    let puzzle = "4..2.1....41.4..";
    assert_eq!(read(format!("Hint: r1c2 r1c3\n{puzzle}\nStep 1: r1c2\nX-Wing: r1c2 r1c3\n{puzzle}\n")), [puzzle; 2]);
    assert_eq!(read(format!("Snake: r1c2 r1c3\n{puzzle}\n")), ["line 1: unknown rule `Snake`"]);
}

const CLASSIC: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// The rules or error of the only record, and whether it is in doubt. `@` stands for a classic puzzle.
fn outcome(text: &str) -> (String, bool) {
    let found = records(text.replace('@', CLASSIC).as_bytes(), Options::default());
    let [Ok(record)] = &found[..] else { panic!("{found:?}\n{text}") };
    (spell(&found[0]).replace(CLASSIC, "@"), record.doubt().is_some())
}

#[test]
fn a_rule_is_read_wherever_it_plainly_stands() {
    let map = "aaabbbccc\n".repeat(2) + "aadbbbccc\nddaeeefff\n" + &"dddeeefff\n".repeat(2) + &"ggghhhiii\n".repeat(3);
    let regions = format!("regions: {}", map.replace('\n', ""));
    for (text, rules) in [
        ("thermo:\nr1c1 r1c2\n@", "thermo: r1c1 r1c2"),
        ("sandwich 5:\nr3\n@", "sandwich 5: r3"),
        ("rules diagonal\n@", "diagonal"),
        ("non-consecutive.\n@", "non-consecutive"),
        ("anti-king and diagonal\n@", "anti-king; diagonal"),
        ("odd: r1c1\nwindoku\n@", "odd: r1c1; windows"),
        (&format!("regions\n{map}@"), &regions),
        (&format!("@ {regions}"), &regions),
        ("@ cage 3: r1c1 r1c2", "cage 3: r1c1 r1c2"),
        ("@,cage 3: r1c1 r1c2", "cage 3: r1c1 r1c2"),
        ("7,@,hard,\"cage 3: r1c1, r1c2; diagonal\"", "cage 3: r1c1 r1c2; diagonal"),
        ("@ odd: r1c1; rules: diagonal", "odd: r1c1; diagonal"),
        ("@ candidates 1 2: r1c3", "candidates 1 2: r1c3"),
        ("@ anti-knight", "anti-knight"),
        (r#"{"puzzle":"@","antiknight":true,"diagonal+":true,"antiking":false}"#, "anti-knight; diagonal-up"),
        (r#"{"puzzle":"@","diagonal":true,"rules":"diagonal"}"#, "diagonal"),
        (r#"{"puzzle":"@","rule":"diagonal"}"#, "diagonal"),
    ] {
        assert_eq!(outcome(text), (format!("@ rules: {rules}"), false), "{text}");
    }
}

#[test]
fn a_malformed_or_mistyped_rule_is_an_error_on_its_line() {
    for (text, line, cause) in [
        ("thermo: r1c1-r1c2\n@", 1, "`r1c1-r1c2` is not a cell"),
        ("thermo:\nr1c1-r1c2\n@", 2, "`r1c1-r1c2` is not a cell"),
        ("sandwich 5: row 1\n@", 1, "`sandwich` takes one row"),
        ("cage 5: r1c1+r1c2\n@", 1, "`r1c1+r1c2` is not a cell"),
        ("thermo: 11 12 13\n@", 1, "`11` is not a cell"),
        ("sandwich r1: 5\n@", 1, "its number first"),
        ("cage 8: r1c1 r1c2\ntermo r1c1 r1c2\n@", 2, "unknown rule `termo"),
        ("cage 8: r1c1 r1c2\nsnake r1c1 r1c2\n@", 2, "unknown rule `snake"),
        ("cage 8: r1c1 r1c2\nanti-night\n@", 2, "unknown rule `anti-night`; did you mean `anti-knight`?"),
        ("cage 8: r1c1 r1c2\nanti-bishop\n@", 2, "unknown rule `anti-bishop`"),
        ("anti-night\ncage 8: r1c1 r1c2\n@", 1, "unknown rule `anti-night`"),
        ("odd: r1c1\nsandwhich 5: row 3\n@", 2, "unknown rule `sandwhich`"),
        ("evn: r1c1\n@", 1, "unknown rule `evn`; did you mean `even`?"),
        ("thermo: r1c2 r1c3\nr1c4, r15\n@", 2, "`r15` is not a cell"),
        ("fortress: r1c2\n@", 1, "unknown rule `fortress`"),
        ("cgae 5: r1c1 r1c2.\n@", 1, "unknown rule `cgae`"),
        ("@ cgae 5: r1c1 r1c2", 1, "unknown rule `cgae`"),
        ("@ thermo r1c1 r1c2", 1, "after a colon"),
        (r#"{"puzzle":"@","killercage":[{"cells":["R1C1","R1C2"],"value":"3"}]}"#, 1, "key `killercage`"),
        ("{\"puzzle\":\"@\",\n\"thermo\":[\"r1c1\"]}", 2, "key `thermo`"),
    ] {
        let (error, _) = outcome(text);
        assert!(error.starts_with(&format!("line {line}")) && error.contains(cause), "{error}\n{text}");
    }
}

#[test]
fn what_may_be_a_rule_or_a_note_raises_a_doubt() {
    for text in [
        "snake: r1c2\n@",
        "diagonl\n@",
        "Minimum: 17, 18\n@",
        "house: 11-12\n@",
        "1. cage 3: r1c1 r1c2\n@",
        "@ diagonal",
        "@ # cage 3: r1c1 r1c2",
        r#"{"puzzle":"@","thermometers":[[0,1]]}"#,
        r#"{"puzzle":"@","killer":true}"#,
        r#"{"puzzle":"@","rule":"Skyscraper"}"#,
    ] {
        assert_eq!(outcome(text), ("@".to_owned(), true), "{text}");
    }
    for text in ["odd: r1c1\nkropki\n@", "snake: r1c2\nodd: r1c1\n@"] {
        assert_eq!(outcome(text), ("@ rules: odd: r1c1".to_owned(), true), "{text}");
    }
    assert_eq!(outcome("Windoku\nrules: windows\n@"), ("@ rules: windows".to_owned(), false));
}

#[test]
fn titles_notes_and_facts_that_resemble_rules_are_passed_over() {
    for text in [
        "Even harder: 12\n@",
        "Page 5: 11 12\n@",
        "Black belt 3\n@",
        "Rules even a child can follow\n@",
        "Hint: r1c2\n@",
        "Answer: r1c3=4\n@",
        "Candidates: r1c3=124 r1c4=26\n@",
        "# cage 3: r1c1 r1c2\n@",
        "@ Eliminations: r1c2 r1c3",
        "@ Naked quad: r1c1 r1c2 r1c3 r1c4",
        "@ sum: 45",
        r#"{"puzzle":"@","sum":45,"minimum":true,"rule":"standard","candidates":{"r1c3":[1,2]}}"#,
    ] {
        assert_eq!(outcome(text), ("@".to_owned(), false), "{text}");
    }
    for title in ["Regions", "Thermo:", "Thermo: 2024-03-04", "Seven: r1c1", "Skyscraper: 4 in r1c2 r5c2 => r3c4<>4"] {
        assert_eq!(outcome(&format!("{title}\n@")).0, "@", "{title}");
    }
}

#[test]
fn a_rule_is_not_lost_among_records_that_are_written_alike() {
    for (usual, odd) in [
        ("@ easy\n", "@ cage 3: r1c1 r1c2\n"),
        ("@ easy\n", "@ thermo r1c1 r1c2\n"),
        ("@,easy\n", "@,anti-knight\n"),
        ("@,easy\n", "@,diagonal\n"),
        ("Cage 1\n@\n", "Cage r1c1 r1c2\n@\n"),
        ("{\"puzzle\":\"@\",\"antiking\":false}\n", "{\"puzzle\":\"@\",\"antiking\":true}\n"),
    ] {
        let text = (usual.repeat(20) + odd + &usual.repeat(20)).replace('@', CLASSIC);
        let is_plain = |read: &Result<Record, _>| {
            read.as_ref().is_ok_and(|record| record.doubt().is_none() && record.puzzle().is_some_and(Grid::is_plain))
        };
        let found = records(text.as_bytes(), lean());
        assert_eq!((found.len(), found.iter().position(|read| !is_plain(read))), (41, Some(20)), "{odd}");
    }
}

#[test]
fn a_map_may_be_in_bands_and_one_that_lacks_a_row_keeps_off_its_grid() {
    let text = "regions:\naabb\nacbb\n\nacdd\nccdd\n\n4..2\n.1..\n..41\n.4..\n\n";
    let good = "4..2.1....41.4.. rules: regions: aabbacbbacddccdd";
    assert_eq!(read(text.replace("ccdd\n", "") + text), ["line 1: the map has 3 rows, 4 needed", good]);
}

#[test]
fn a_jigsaw_is_not_judged_by_boxes() {
    let digit = |cell: usize| ((cell / 9 + cell % 9) % 9 + 1) as u8 * u8::from(cell < 9 || cell.is_multiple_of(2));
    let grid = Grid::from_checked(Shape::CLASSIC, &(0..81).map(digit).collect::<Vec<u8>>());
    let puzzle = grid.with_rules([any_regions(&mut Dice::new(1), 9)]).expect("they fit");
    // Its first row could be taken for column numbers, and without it the boxes would not clash.
    let sparse = puzzle
        .givens()
        .skip(9)
        .filter(|&cell| ![10, 14, 26, 40].contains(&cell))
        .fold(puzzle.clone(), |grid, cell| grid.with_cell(cell, 0));
    for puzzle in [puzzle, sparse] {
        assert_eq!(read(above(&puzzle, ".", " ")), [puzzle.to_string()]);
    }
}

#[test]
fn each_rule_knows_its_line() {
    let text = "Title\nrules: diagonal\n\ncages:\naa..\n....\n..bb\n....\nsums: a=3\n  b=7\nthermo: r2c1\n  r2c2\n....\n....\n....\n....";
    let options = Options { rules: vec!["anti-king".parse().unwrap()], ..Options::default() };
    let [Ok(record)] = &records(text.as_bytes(), options)[..] else { panic!("one record") };
    let lines: Vec<(String, Option<u64>)> = (record.puzzle().unwrap().rules().iter().enumerate())
        .map(|(index, rule)| (rule.to_string(), record.rule_line(index)))
        .collect();
    let expected = [
        ("diagonal", Some(2)),
        ("thermo: r2c1 r2c2", Some(11)),
        ("cage 3: r1c1 r1c2", Some(9)),
        ("cage 7: r3c3 r3c4", Some(10)),
        ("anti-king", None),
    ];
    assert_eq!(lines, expected.map(|(rule, line)| (rule.to_owned(), line)));
}

fn solutions(puzzle: &Grid) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    reference().list(puzzle, u64::MAX, |solution| found.push(solution.values().to_vec()));
    found.sort();
    found
}

#[test]
fn a_link_has_the_same_solutions() {
    let mut linked = Vec::new();
    for seed in 0..3000 {
        let puzzle = variant(&mut Dice::new(seed), 4, 2);
        let puzzle = Grid::empty(puzzle.shape()).with_rule_set(puzzle.rule_set().cloned());
        match puzzle.link() {
            Ok(link) => {
                assert_eq!(solutions(&link.parse().expect("it reads")), solutions(&puzzle), "{puzzle}");
                linked.extend(puzzle.rules().iter().map(Rule::name));
            }
            Err(error) => assert!(matches!(error, LinkError::NoDigit(_)), "{puzzle}"),
        }
    }
    assert_eq!(Rule::names().filter(|name| !linked.contains(name)).collect::<Vec<&str>>(), [""; 0]);
}

#[test]
fn a_link_of_any_size_keeps_its_givens_regions_and_rules() {
    // The format splits these up, or has them under another name.
    let restated =
        ["odd", "even", "minimum", "maximum", "candidates", "windows", "house", "sum", "cage", "arrow", "no-boxes"];
    let mut count = 0;
    for seed in 0..500 {
        let puzzle = any_variant(&mut Dice::new(seed));
        let Ok(link) = puzzle.link() else { continue };
        let [Ok(record)] = &records(link.as_bytes(), lean())[..] else { panic!("{puzzle}") };
        let back = record.puzzle().unwrap_or_else(|| panic!("{record:?}\n{puzzle}"));
        assert_eq!((back.values(), record.doubt()), (puzzle.values(), None), "{puzzle}");
        assert!(back.shape() == puzzle.shape() || !puzzle.has_boxes(), "{puzzle}");
        let is_kept = |rule: &Rule| back.rules().contains(rule) || rule.name().starts_with("diagonal");
        assert!(puzzle.rules().iter().all(|rule| is_kept(rule) || restated.contains(&rule.name())), "{puzzle}\n{back}");
        count += 1;
    }
    assert!(count > 300, "{count}");
}
