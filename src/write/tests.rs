use serde_json::{Value, json};

use crate::grid::rules::testing::rules;
use crate::grid::{Digits, Grid, Shape};
use crate::write::legend::Legend;

fn ruled(text: &str) -> Grid {
    Grid::empty(Shape::CLASSIC).with_rules(rules(text)).expect("they fit")
}

fn unpacked(puzzle: &Grid) -> Value {
    let link = puzzle.link().expect("it has a link");
    let packed = link.split_once("fpuzzles").expect("its data").1;
    let json = String::from_utf16(&lz_str::decompress_from_base64(packed).expect("packed data")).expect("text");
    serde_json::from_str(&json).expect("JSON")
}

fn ruleset(text: &str) -> String {
    unpacked(&ruled(text))["ruleset"].as_str().expect("rules in words").to_owned()
}

#[test]
fn what_no_drawing_shows_is_named_on_a_page_and_in_a_link() {
    for text in [
        "thermo: r1c2 r1c4 r1c6",
        "cage 9: r1c1 r4c3",
        "arrow 2: r2c6 r2c5 r3c4",
        "arrow 2: r1c2 r1c4 r2c4",
        "arrow: r1c1 r3c3",
        "arrow: r1c1 r1c2 r1c4",
        "entropic: r1c1 r1c2 r2c2 r1c1",
        "white: r1c1 r2c2",
    ] {
        let named = text.replace(':', " at");
        assert!(ruleset(text).contains(&named), "{}", ruleset(text));
        assert!(Legend::of(&ruled(text)).key.to_lowercase().contains(&named), "{text}");
    }
    let pieces = Grid::empty(Shape::of_size(4).expect("a size"))
        .with_rules(rules("regions: baaaabbbccccdddd"))
        .expect("they fit");
    assert!(Legend::of(&pieces).key.contains("one is r1c1 r2c2 r2c3 r2c4"), "{}", Legend::of(&pieces).key);
    assert!(unpacked(&pieces)["ruleset"].as_str().is_some_and(|own| own.contains("one is r1c1 r2c2 r2c3 r2c4")));
}

#[test]
fn a_link_names_all_the_rules_that_the_site_would_draw_as_one() {
    for text in [
        "renban: r4c2 r4c3; renban: r4c3 r5c2",
        "thermo: r1c1 r1c2 r2c2; thermo: r3c3 r2c2 r2c1",
        "sandwich 0: r1; x-sum 21: r1; skyscraper 1: r1",
        "clone: r1c2 r1c3 r4c5 r4c6; clone: r2c1 r2c2 r5c6 r5c5",
        "cage 9: r1c1 r1c2; cage 8: r1c2 r1c3",
    ] {
        assert!(text.split("; ").all(|rule| ruleset(text).contains(&rule.replace(':', " at"))), "{}", ruleset(text));
    }
    for plain in [
        "thermo: r1c1 r1c2 r1c3; thermo: r1c1 r1c2 r2c3",
        "arrow 2: r1c1 r1c2 r2c2; arrow 2: r1c1 r1c2 r2c1",
        "windows",
    ] {
        assert!(!ruleset(plain).contains(" at r"), "{}", ruleset(plain));
    }
}

#[test]
fn a_link_shows_pencil_marks_and_gives_a_short_house_no_sum() {
    let mut marks = vec![Digits::up_to(9); 81];
    marks[1] = Digits::up_to(2);
    for puzzle in [Grid::from_marks(Shape::CLASSIC, marks), ruled("candidates 1 2: r1c2")] {
        let data = unpacked(&puzzle);
        assert_eq!(data["grid"][0][1]["centerPencilMarks"], json!([1, 2]));
        assert!(data["ruleset"].as_str().is_some_and(|own| own.contains("pencil marks")), "{data}");
    }
    let data = unpacked(&ruled("house: r1c1 r1c2 r2c2"));
    assert_eq!(
        (&data["killercage"], &data["extraregion"]),
        (&json!([{"cells": ["R1C1", "R1C2", "R2C2"]}]), &Value::Null)
    );
}
