//! The variants of f-puzzles, SudokuPad, Solo and KSudoku.

use serde_json::{Value, json};

use super::streams::mangled;
use super::variants::{MARKS, survives};
use super::{read, records, spell};
use crate::read::{Options, Record};
use crate::testing::Dice;

const EMPTY: &str = "................";

/// An empty 4x4 puzzle with these keys.
fn fpuzzle(mut keys: Value) -> Value {
    (keys["size"], keys["grid"]) = (4.into(), json!(vec![vec![json!({}); 4]; 4]));
    keys
}

fn packed(json: &Value) -> String {
    lz_str::compress_to_base64(&json.to_string())
}

pub fn only(text: &str) -> Record {
    let [Ok(record)] = &records(text.as_bytes(), Options::default())[..] else { panic!("{:?}\n{text}", read(text)) };
    record.clone()
}

pub fn assert_refused(text: &str, cause: &str) {
    let found = read(text);
    assert!(matches!(&found[..], [error] if error.starts_with("line") && error.contains(cause)), "{found:?}\n{text}");
}

fn examples() -> Vec<(Value, &'static str)> {
    let pair = ["R1C1", "R1C2"];
    vec![
        (json!({"diagonal+": true, "diagonal-": false}), "diagonal-up"),
        (json!({"diagonal+": true, "diagonal-": true}), "diagonal"),
        (json!({"negative": ["xv", "foglight", "ratio"]}), "negative-xv; negative-ratio"),
        (json!({"xv": [{"cells": pair, "value": "x"}, {"cells": pair}]}), "sum 10: r1c1 r1c2"),
        (
            json!({"ratio": [{"cells": pair, "value": "3"}, {"cells": pair, "value": ""}]}),
            "black 3: r1c1 r1c2; black: r1c1 r1c2",
        ),
        (
            json!({"killercage": [{"cells": pair, "value": 3}, {"cells": pair, "value": "0"}]}),
            "cage 3: r1c1 r1c2; cage: r1c1 r1c2",
        ),
        (json!({"littlekillersum": [{"cell": "R4C0", "direction": "UR", "value": "7"}]}), "sum 7: r3c1 r2c2 r1c3"),
        (json!({"sandwichsum": [{"cell": "R0C2", "value": "0"}, {"cell": "R1C0", "value": ""}]}), "sandwich 0: c2"),
        (json!({"xsum": [{"cell": "R3C5", "value": "6"}]}), "x-sum 6: r3 right"),
        (
            json!({"thermometer": [{"lines": [pair, ["R1C1", "R2C1"], ["R1C1"]]}]}),
            "thermo: r1c1 r1c2; thermo: r1c1 r2c1",
        ),
        (
            json!({"arrow": [{"cells": pair, "lines": [["R1C2", "R2C2"]]}, {"cells": ["R4C4"], "lines": []}]}),
            "arrow 2: r1c1 r1c2 r2c2",
        ),
        (json!({"clone": [{"cells": pair, "cloneCells": ["R3C3", "R3C4"]}]}), "clone: r1c1 r1c2 r3c3 r3c4"),
        (
            json!({"quadruple": [{"cells": ["R1C1", "R1C2", "R2C1", "R2C2"], "values": [1, 2]}]}),
            "quadruple 1 2: r1c1 r1c2 r2c1 r2c2",
        ),
        (json!({"whispers": [{"lines": [pair], "value": "3"}], "lockout": []}), "whisper 3: r1c1 r1c2"),
    ]
}

#[test]
fn each_clue_becomes_its_rule_wherever_the_data_stands() {
    for (keys, rules) in examples() {
        let json = fpuzzle(keys);
        let (data, link) = (packed(&json), format!("https://sudokupad.app/fpuzzles{}", packed(&json)));
        let escaped = data.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
        for text in [
            format!("{json}"),
            format!("[{json:#}]"),
            json.to_string().replace("\"size\":4", "\"size\":4.0"),
            json.to_string().replace("\"size\":4", "\"size\":null"),
            format!("https://www.f-puzzles.com/?load={data}&x=1"),
            format!("f-puzzles.com/?load={escaped}"),
            format!("https://beta.sudokupad.app/sudoku/fpuz{data}?setting-nogrid=1"),
            format!("https://app.crackingthecryptic.com/?puzzleid=fpuzzles{escaped}"),
            format!("Try [this one]({link})."),
            format!("name,link\nfirst,{link}\n"),
            format!("name\tjson\nfirst\t{json}\n"),
            format!("<p><a href=\"{link}\">Play</a></p>"),
            json!({"name": "first", "url": link}).to_string(),
            data,
        ] {
            assert_eq!(read(&text), [format!("{EMPTY} rules: {rules}")], "{text}");
        }
    }
}

#[test]
fn a_named_field_may_hold_it() {
    let text = json!({"a": {"b": fpuzzle(json!({"antiking": true}))}}).to_string();
    let found = records(text.as_bytes(), Options { field: Some("a.b".to_owned()), ..Options::default() });
    assert_eq!(found.iter().map(spell).collect::<Vec<String>>(), [format!("{EMPTY} rules: anti-king")]);
}

#[test]
fn cells_have_givens_entries_regions_and_marks() {
    let mut json = fpuzzle(json!({"title": "Tiny"}));
    json["grid"][0] =
        json!([{"value": 1, "given": true}, {"value": 2}, {"givenPencilMarks": [3, 4]}, {"centerPencilMarks": [1]}]);
    (json["grid"][1][1], json["grid"][2][0]) = (json!({"region": 2}), json!({"region": 0}));
    for text in [json.to_string(), packed(&json)] {
        let record = only(&text);
        assert_eq!(read(&text), ["1............... rules: regions: aabbacbbacddccdd; candidates 3 4: r1c3"]);
        assert_eq!(record.entries().map(ToString::to_string).as_deref(), Some(".2.............."));
        assert_eq!(record.field("title").map(|title| title.text()), Some("Tiny"));
    }
    json["grid"][2][0] = json!({});
    assert_refused(&json.to_string(), "region `0` has 3 cells, region `2` has 5 cells");
}

#[test]
fn a_players_notes_leave_a_classic_puzzle_as_it_is() {
    for notes in [
        json!({"centerPencilMarks": [2]}),
        json!({"cornerPencilMarks": [2, 3]}),
        json!({"highlight": "#FFA0A0"}),
        json!({"givenPencilMarks": null}),
    ] {
        for size in [4, 9] {
            let mut json = json!({"size": size, "grid": vec![vec![json!({}); size]; size]});
            (json["grid"][0][0], json["grid"][0][1]) = (json!({"value": 1, "given": true}), notes.clone());
            assert_eq!(read(json.to_string()), ["1".to_owned() + &".".repeat(size * size - 1)], "{notes}");
        }
    }
}

#[test]
fn what_is_unknown_or_wrong_is_refused_by_name_on_its_line() {
    for (keys, marker, cause) in [
        (json!({"lockout": [{"lines": []}]}), "lockout", "unknown f-puzzles key `lockout`"),
        (json!({"negative": ["difference"]}), "difference", "`negative` of `difference`"),
        (json!({"cage": [{"value": "DR7"}]}), "DR7", "digital root"),
        (json!({"odd": [{"cell": "1,1"}]}), "1,1", "`1,1` is not a cell"),
        (json!({"xv": [{"value": "XV", "cells": ["R1C1", "R1C2"]}]}), "XV", "`XV` is not X or V"),
        (json!({"sandwichsum": [{"cell": "R2C2", "value": "2"}]}), "R2C2", "not just outside"),
    ] {
        let json = fpuzzle(keys);
        let text = format!("{json:#}");
        let line = 1 + text.lines().position(|line| line.contains(marker)).expect("the marker");
        assert_refused(&text, &format!("line {line},"));
        [text, packed(&json)].iter().for_each(|text| assert_refused(text, cause));
    }
    assert_refused(&fpuzzle(json!({"even": [{"cell": "R5C1"}]})).to_string(), "r5c1 is off a 4x4 grid");
    assert_refused(&fpuzzle(json!({"extraregion": [{"cells": ["R1C1", "R1C1"]}]})).to_string(), "r1c1 is named twice");
    assert_refused(&fpuzzle(json!({"odd": vec![json!({"cell": "R1C1"}); 2001]})).to_string(), "more than 2000 rules");
}

#[test]
fn drawings_and_prose_with_no_rule_behind_them_raise_a_doubt() {
    let lines = json!([{"lines": [["R1C1", "R1C2"]]}]);
    for (keys, doubt) in [
        (json!({"line": lines}), Some("drawings")),
        (json!({"line": lines, "renban": lines}), None),
        (json!({"cage": [{"value": "solution: 1234"}]}), None),
        (json!({"killercage": [{"cells": ["R1C1"], "value": ">2"}]}), Some("label")),
        (json!({"ruleset": "Knights see odd digits."}), Some("`ruleset`")),
        (json!({"ruleset": "Normal Sudoku rules apply."}), None),
    ] {
        let record = only(&packed(&fpuzzle(keys.clone())));
        let agrees = record.doubt().zip(doubt).map_or(record.doubt() == doubt, |(found, word)| found.contains(word));
        assert!(record.puzzle().is_some() && agrees, "{keys}: {record:?}");
    }
}

#[test]
fn a_link_with_no_puzzle_keeps_its_place_and_says_what_to_do() {
    let data = packed(&fpuzzle(json!({"antiking": true})));
    let huge = packed(&fpuzzle(json!({"title": "a".repeat(2 << 20)})));
    for (link, cause) in [
        ("https://f-puzzles.com/?id=y2abcdef".to_owned(), "export the long link"),
        ("https://sudokupad.app/someone/a-puzzle-with-a-name".to_owned(), "export the long link"),
        (format!("https://sudokupad.app/scl{}", &data[..50]), "cut short"),
        (format!("https://sudokupad.app/scl{huge}"), "at most 1 MiB"),
        (format!("https://sudokumaker.app/?puzzle={huge}"), "at most 1 MiB"),
        (format!("https://sudokupad.app/fpuzzles{}", &data[..50]), "cut short"),
        (format!("https://f-puzzles.com/?load={}", packed(&json!({"cells": [1]}))), "holds no puzzle of"),
        (format!("https://f-puzzles.com/?load={huge}"), "at most 1 MiB"),
    ] {
        assert_refused(&link, cause);
        assert_refused(&json!({"puzzle": link}).to_string(), cause);
        let found = read(format!("{data}\n{link}\n{data}\n"));
        assert!(found.len() == 3 && found[1].contains(cause) && found[0] == found[2], "{found:?}");
    }
    assert_eq!(read("https://sudokupad.app/abcdef\n4..2\n.1..\n..41\n.4..\n"), ["4..2.1....41.4.."]);
}

#[test]
fn a_slash_that_a_site_has_swallowed_is_put_back() {
    let with_title =
        |seed: u64| packed(&fpuzzle(json!({"antiking": true, "title": format!("{:?}", Dice::new(seed).order(60))})));
    let data = (0..).map(with_title).find(|data| data.matches("//").count() == 1).expect("two slashes");
    assert_eq!(read(data.replace("//", "/")), [format!("{EMPTY} rules: anti-king")]);
}

#[test]
fn json_that_has_lost_a_bracket_or_quote_never_loses_its_rules() {
    let rules = r#""antiking":true,"killercage":[{"cells":["R1C1","R1C2"],"value":"3"}],"odd":[{"cell":"R4C4"}]"#;
    let grid =
        format!(r#""size":4,"grid":[[{{"value":1,"given":true}},{{}},{{}},{{}}]{}]"#, ",[{},{},{},{}]".repeat(3));
    let mut failures = Vec::new();
    for whole in [format!("{{{grid},{rules}}}\n"), format!("{{{rules},{grid}}}\n")] {
        let good = read(&whole).remove(0);
        for place in (0..whole.len()).filter(|&place| b"[]{}\",:".contains(&whole.as_bytes()[place])) {
            for other in ["", "}", "]"] {
                let damaged = format!("{}{other}{}", &whole[..place], &whole[place + 1..]);
                let found = read(format!("{whole}{damaged}{whole}"));
                if found.len() != 3
                    || found[0] != good
                    || found[2] != good
                    || found[1] != good && !found[1].starts_with("line")
                {
                    failures.push(format!("{damaged}{:?}", &found[1..]));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{} times:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn nor_does_json_that_is_spread_over_lines() {
    let rules = json!({"antiking": true, "killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}], "xv": [{"cells": ["R4C1", "R4C2"], "value": "V"}]});
    let whole = format!("{:#}\n", fpuzzle(rules));
    let (good, mut failures) = (read(&whole).remove(0), Vec::new());
    for place in (0..whole.len()).filter(|&place| b"[]{}\",:".contains(&whole.as_bytes()[place])) {
        let found = read(format!("{}{}{whole}", &whole[..place], &whole[place + 1..]));
        if found.last() != Some(&good) || found.iter().any(|record| *record != good && !record.starts_with("line")) {
            failures.push(format!("{:?} {found:?}", &whole[place.saturating_sub(20)..=place]));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

const KILLER: &str = "4jk:p,____________l,____________l,10_9_8_7l";

/// Solo's code for the walls between cells of different names.
fn walls(names: &[usize], longest: usize) -> String {
    let size = names.len().isqrt();
    let across = (0..names.len()).filter(|cell| cell % size > 0).map(|cell| names[cell - 1] != names[cell]);
    let down = (0..size)
        .flat_map(|column| (1..size).map(move |row| names[(row - 1) * size + column] != names[row * size + column]));
    let edges: Vec<bool> = across.chain(down).collect();
    let run = |open: &[bool]| {
        "z".repeat(open.len() / longest) + &char::from(b"_abcdefghijklmnopqrstuvwxy"[open.len() % longest]).to_string()
    };
    edges.split(|&is_wall| is_wall).map(run).collect()
}

#[test]
fn solo_ids_have_diagonals_regions_and_cages() {
    let columns = walls(&[0, 1, 2, 3].repeat(4), 25);
    let cages = "cage 10: r1c1 r2c1 r3c1 r4c1; cage 9: r1c2 r2c2 r3c2 r4c2; cage 8: r1c3 r2c3 r3c3 r4c3; cage 7: r1c4 r2c4 r3c4 r4c4";
    for (id, expected) in [
        ("2x2xdu:a3n".to_owned(), ".3.............. rules: diagonal".to_owned()),
        (format!("2x2kxr2:p,{columns},10_9_8d7h"), format!("{EMPTY} rules: diagonal; {cages}")),
        (format!("4jk:p,{columns},{columns},10_9_8_7l"), format!("{EMPTY} rules: regions: abcdabcdabcdabcd; {cages}")),
    ] {
        let (parameters, description) = id.split_once(':').expect("an id");
        for text in [
            format!("{id}  # from Solo"),
            format!("https://example.org/solo.html#{}", id.replace(':', "%3A").replace(',', "%2C")),
            format!("name,id\nfirst,\"{id}\""),
            format!(
                "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :4:Solo\nPARAMS  :3:{parameters}\nDESC    :9:{description}\n"
            ),
        ] {
            assert_eq!(read(&text), [expected.as_str()], "{text}");
        }
    }
    for (size, longest) in [(7, 25), (7, 26), (13, 25)] {
        let rows: Vec<usize> = (0..size * size).map(|cell| cell / size).collect();
        let blanks = "abcdefghijklm"[size - 1..size].repeat(size);
        let record = only(&format!("{size}j:{blanks},{}", walls(&rows, longest)));
        assert!(
            (0..size * size).all(|cell| record.puzzle().and_then(|puzzle| puzzle.region(cell)) == Some(cell / size))
        );
    }
    assert_refused(&format!("2x2k:p,{columns},10_9_8m"), "the cage at r1c4 has 0 sums");
    assert_refused(&format!("4j:p,{columns}_"), "the walls of the regions");
    assert_refused("2x2k:p", "needs 3");
    assert_refused("2x2q:p", "unknown variant `q`");
    assert_refused("3x3k#583020917746", "random seed");
}

fn ksudoku(kind: &str, groups: &str) -> String {
    format!(
        "<!DOCTYPE ksudoku>\n<ksudoku><game><puzzle>\n<graph order=\"4\" type=\"custom\" specific-type=\"{kind}\" sizeX=\"4\" \
         sizeY=\"4\" sizeZ=\"1\">\n{groups}</graph>\n<values>_c______________</values></puzzle></game></ksudoku>\n"
    )
}

fn cliques(lists: &[&str]) -> String {
    lists.iter().map(|cells| format!("<clique size=\"4\">{cells} </clique>\n")).collect()
}

#[test]
fn ksudoku_counts_its_cells_down_the_columns() {
    let lines =
        cliques(&["0 1 2 3", "4 5 6 7", "8 9 10 11", "12 13 14 15", "0 4 8 12", "1 5 9 13", "2 6 10 14", "3 7 11 15"]);
    let (boxes, diagonals) =
        (cliques(&["0 1 4 5", "2 3 6 7", "8 9 12 13", "10 11 14 15"]), cliques(&["0 5 10 15", "3 6 9 12"]));
    let regions = cliques(&["0 1 2 4", "3 5 6 7", "8 9 12 13", "10 11 14 15"]);
    let [bare, boxed] = [0, 1].map(|blocks| format!("<sudokugroups at=\"0\" withblocks=\"{blocks}\"/>"));
    for (text, rules) in [
        (ksudoku("Plain", &format!("{bare}{boxes}")), ""),
        (ksudoku("XSudoku", &format!("{lines}{boxes}{diagonals}")), " rules: diagonal"),
        (ksudoku("XSudoku", &format!("{boxed}{diagonals}")), " rules: diagonal"),
        (ksudoku("Jigsaw", &format!("{bare}{regions}")), " rules: regions: aabbacbbacddccdd"),
        (
            ksudoku("KillerSudoku", &format!("{boxed}<cage operator=\"4\" value=\"5\" size=\"2\">2 3</cage>")),
            " rules: cage 5: r3c1 r4c1",
        ),
    ] {
        assert_eq!(read(&text), [format!("....2...........{rules}")], "{text}");
    }
    assert_refused(&ksudoku("Mathdoku", &bare), "of type Mathdoku");
    assert_refused(&ksudoku("Jigsaw", &bare), "do not part the grid");
    assert_refused(&ksudoku("Jigsaw", &regions), "not every row and column");
    assert_refused(&ksudoku("Jigsaw", &cliques(&["0 1 2 16"])), "line 4, column 1: this must list");
}

#[test]
fn mangled_data_never_panics() {
    let mut texts: Vec<String> = examples()
        .into_iter()
        .map(|(keys, _)| fpuzzle(keys))
        .flat_map(|json| [json.to_string(), packed(&json)])
        .collect();
    texts.extend([
        KILLER.to_owned(),
        ksudoku("Jigsaw", &("<sudokugroups/>".to_owned() + &cliques(&["0 1 2 4", "3 5 6 7"]))),
    ]);
    for (seed, text) in (0..12_000).zip(texts.iter().cycle()) {
        assert_eq!(survives(&mangled(&mut Dice::new(seed), text, 5, MARKS)), Ok(()));
    }
}
