//! The files and the links of SudokuMaker.

use serde_json::{Value, json};

use super::read;
use super::setters::{assert_refused, only};
use super::streams::mangled;
use super::variants::{MARKS, survives};
use crate::testing::Dice;

const BOXES: [u8; 16] = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3];

/// An empty 4x4 puzzle with the usual boxes and these constraints.
fn document(mut constraints: Value) -> Value {
    constraints.as_array_mut().expect("a list").extend([json!({"type": 0}), json!({"type": 1, "regions": BOXES})]);
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "constraints": constraints}})
}

fn link(document: &Value) -> String {
    let data = lz_str::compress_to_encoded_uri_component(&document.to_string());
    format!("https://sudokumaker.app/?puzzle={}", data.replace('+', "%2B"))
}

fn examples() -> Vec<(Value, &'static str)> {
    let dot = |edge: u8, value: u8| json!([{"edge": edge, "value": value}]);
    vec![
        (json!([{"type": 11}, {"type": 12, "disabled": true}, {"type": 4000}]), "diagonal-up"),
        (json!([{"type": 16, "groups": [6, 24]}]), "global-groups 1 1 2 2"),
        (json!([{"type": 101, "cells": [5], "solverIgnored": true}]), "odd: r2c2"),
        (json!([{"type": 102, "cells": [0]}]), "maximum: r1c1"),
        (json!([{"type": 103, "cells": [0]}, {"type": 103, "cells": []}]), "thermo: r1c1 r1c2; thermo: r1c1 r2c1"),
        (
            json!([{"type": 200, "clues": dot(1, 1)}, {"type": 201, "clues": dot(4, 3)}]),
            "white: r1c1 r1c2; black 3: r1c1 r2c1",
        ),
        (json!([{"type": 15}, {"type": 201, "clues": dot(1, 2)}]), "black: r1c1 r1c2; non-consecutive"),
        (
            json!([{"type": 15}, {"type": 201, "clues": dot(1, 2), "overrideNegativeDifferences": false}]),
            "black: r1c1 r1c2; non-consecutive; not-white 1: r1c1 r1c2",
        ),
        (json!([{"type": 202, "clues": dot(9, 5), "negative": [5, 10]}]), "sum 5: r2c1 r2c2; negative-xv"),
        (json!([{"type": 300, "thermometers": [[0, 1], [2]], "slow": true}]), "slow-thermo: r1c1 r1c2"),
        (
            json!([{"type": 301, "cages": [{"cells": [0, 1], "value": 3}, {"cells": [8], "value": 0}]}]),
            "cage 3: r1c1 r1c2; cage: r3c1",
        ),
        (json!([{"type": 302, "groups": [[0, 6], [1, 7, 8]]}]), "clone: r1c1 r2c3; same-values 3: r1c2 r2c4 r3c1"),
        (json!([{"type": 303, "clues": [{"corner": 1, "digits": [2]}]}]), "quadruple 2: r1c1 r1c2"),
        (json!([{"type": 304, "cages": [{"cells": [0, 6], "value": "2304"}]}]), "look-and-say 2 3 0 4: r1c1 r2c3"),
        (json!([{"type": 400, "lines": [[0, 1], [8, 9], [1, 5]]}]), "renban: r3c1 r3c2; renban: r1c1 r1c2 r2c2"),
        (json!([{"type": 401, "lines": [[0, 1]]}]), "whisper 5: r1c1 r1c2"),
        (json!([{"type": 404, "lines": [[0, 1, 2]]}]), "region-sum: r1c1 r1c2 r1c3"),
        (json!([{"type": 404, "lines": [[4, 5, 6], [5, 9]]}]), "equal-sum 1 2 1: r2c3 r2c1 r2c2 r3c2"),
        (json!([{"type": 404, "lines": [[1, 2, 5]], "singleRegionTotals": true}]), "equal-sum 2 1: r1c2 r2c2 r1c3"),
        (json!([{"type": 406, "lines": [[0, 1]], "groups": [10, 20]}]), "group-line 1 2 1 2: r1c1 r1c2"),
        (
            json!([{"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 5, 6]]}]}]),
            "arrow 2: r1c1 r1c2 r2c2 r2c3",
        ),
        (json!([{"type": 500, "clues": [{"outerCell": 1, "diagonal": -1, "value": 6}]}]), "sum 6: r1c2 r2c3 r3c4"),
        (json!([{"type": 501, "clues": [{"outerCell": 11, "value": 0}, {"outerCell": 2}]}]), "sandwich 0: r1 right"),
        (json!([{"type": 504, "clues": [{"outerCell": 32, "value": 2}]}]), "numbered-room 2: c2 bottom"),
    ]
}

#[test]
fn each_type_gives_its_rules_in_a_file_and_in_a_link() {
    for (constraints, rules) in examples() {
        let document = document(constraints);
        for text in [format!("{document:#}"), link(&document), format!("id,puzzle\n1,{}\n", link(&document))] {
            assert_eq!(read(&text), [format!("................ rules: {rules}")], "{document}");
        }
    }
}

#[test]
fn boxes_exist_only_as_regions_and_only_marked_digits_are_given() {
    let cells = json!([{"value": 1, "given": true}, {"value": 2}]);
    let record =
        only(&json!({"formatVersion": "1.5.0", "puzzle": {"size": 5, "name": "Five", "cells": cells}}).to_string());
    assert_eq!(record.puzzle().map(ToString::to_string), Some(format!("1{} rules: no-boxes", ".".repeat(24))));
    assert_eq!(record.entries().map(|entries| entries.values()[1]), Some(2));
    assert_eq!(record.field("title").map(|title| title.text()), Some("Five"));
}

#[test]
fn what_is_not_read_is_refused_or_doubted_by_name() {
    let custom = |more: Value| {
        let mut document = document(json!([]));
        document["puzzle"].as_object_mut().expect("an object").extend(more.as_object().cloned().expect("an object"));
        document
    };
    for (document, cause) in [
        (document(json!([{"type": 1000, "definition": {"name": "Knight sums"}}])), "`Knight sums`"),
        (document(json!([{"type": 777}])), "type 777"),
        (document(json!([{"type": 100, "cells": [16]}])), "16 is not a cell"),
        (document(json!([{"type": 200, "clues": [{"edge": 0}]}])), "not an inner edge"),
        (document(json!([{"type": 406, "lines": [[0, 1]], "groups": [6, 12]}])), "share a digit"),
        (document(json!([{"type": 502, "clues": [{"outerCell": 1, "diagonal": 1, "value": 3}]}])), "along a diagonal"),
        (custom(json!({"type": "custom", "width": 4, "height": 4})), "1 to 9"),
        (custom(json!({"type": "custom", "width": 4, "height": 4, "maxDigit": 4})), "`Rows & Columns`"),
        (json!({"formatVersion": "2.0.0", "puzzle": {"size": 4}}), "`2.0.0` is not read"),
    ] {
        assert_refused(&link(&document), cause);
    }
    for (document, doubt) in [
        (document(json!([{"type": 2000, "lines": [[{"x": 1, "y": 1}]]}])), "`Cosmetic lines`"),
        (custom(json!({"comment": "Knights see odd digits."})), "`comment`"),
    ] {
        assert!(only(&link(&document)).doubt().is_some_and(|found| found.contains(doubt)), "{document}");
    }
}

#[test]
fn mangled_documents_never_panic() {
    let texts: Vec<String> = examples().into_iter().map(|(constraints, _)| document(constraints).to_string()).collect();
    for (seed, text) in (0..6000).zip(texts.iter().cycle()) {
        assert_eq!(survives(&mangled(&mut Dice::new(seed), text, 3, MARKS)), Ok(()));
    }
}
