//! SudokuPad's own formats, and SudokuWiki's positions.

use super::read;
use super::setters::{assert_refused, only};
use super::streams::mangled;
use super::variants::{MARKS, survives};
use crate::testing::Dice;

/// A 4x4 puzzle with one given and the usual boxes in the short form, with some more members.
fn short(more: &str) -> String {
    let boxes =
        "[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]";
    format!("{{id:'it\\'s',ce:[[,{{v:2}},,],[,,,],[,,,],[,,,]],re:[{boxes}],{more}}}")
}

fn link(more: &str) -> String {
    format!("https://sudokupad.app/scl{}?setting-nogrid=1", lz_str::compress_to_base64(&short(more)))
}

/// The members, the rules that they give, and a word of the doubt that they raise.
const EXAMPLES: &[(&str, &str, Option<&str>)] = &[
    ("metadata:{antiking:t,t:'A title',rules:'Normal sudoku rules apply.'}", " rules: anti-king", None),
    ("ca:[{ce:[[0,0],[1,0]],v:4,unique:t,c:123456}]", " rules: cage 4: r1c1 r2c1", None),
    ("ca:[{ce:[[0,0],[2,2]],unique:t,hidden:t}]", " rules: house: r1c1 r3c3", None),
    ("ca:[{v:'antiknight: true'},{ce:[[0,0]],v:'FOW'}]", " rules: anti-knight", None),
    ("global:['nonconsecutive']", " rules: non-consecutive", None),
    ("global:['nonconsecutive'],o:[{ct:[0.5,1],c2:#F}]", "", Some("`overlays`")),
    ("ca:[{ce:[[0,0],[1,0]],v:4}]", "", Some("`cages`")),
    ("ca:[{ce:[[0,0],[1,0]],v:4}],metadata:{solution:1234341221434321}", " rules: cage 4: r1c1 r2c1", Some("`cages`")),
    ("ca:[{ce:[[0,0],[1,0]],v:'>3',unique:t}]", " rules: cage: r1c1 r2c1", Some("label")),
    ("ca:[{v:'rules: Knights see odd digits.'}]", "", Some("`rules`")),
    ("metadata:{rules:'Digits may repeat in boxes.'}", "", Some("`rules`")),
    ("metadata:{rules:'Normal sudoku rules do not apply.'}", "", Some("`rules`")),
    ("metadata:{rules:'1 and 4 must not be in the same row.'}", "", Some("`rules`")),
    ("metadata:{rules:'Place 1 to 4 in each row. Digits may not repeat in a box.'}", "", None),
    ("metadata:{t:'Thermo 3'}", "", Some("names a variant")),
    ("thermos:[[0,0]]", "", Some("not read")),
    ("global:['nonconsecutive'],l:[{wp:[[0,0],[1,1]]}]", " rules: non-consecutive", Some("`lines`")),
];

#[test]
fn data_gives_rules_and_drawings_give_doubts() {
    for &(more, rules, doubt) in EXAMPLES {
        let unpacked =
            percent_encoding::utf8_percent_encode(&short(more), percent_encoding::NON_ALPHANUMERIC).to_string();
        for text in [
            link(more),
            format!("sudokupad.app/ctc{unpacked}"),
            link(more)["https://sudokupad.app/".len()..].to_owned(),
        ] {
            let record = only(&text);
            assert_eq!(record.puzzle().map(ToString::to_string), Some(format!(".2..............{rules}")), "{more}");
            assert_eq!(
                record.doubt().map(|found| doubt.is_some_and(|word| found.contains(word))),
                doubt.map(|_| true),
                "{more}"
            );
        }
    }
}

#[test]
fn a_puzzle_that_is_not_what_its_data_says_is_refused() {
    assert_refused(&link("metadata:{norowcol:t}"), "`norowcol`");
    assert_refused(&link("global:['antiqueen']"), "`antiqueen`");
    assert_refused(&link("metadata:{antiking:t,solution:1234341221434321}"), "its own solution breaks");
    assert_refused(r#"{"cellSize":50,"cells":[[{"value":0},{},{},{}],[],[],[]]}"#, "`0` is not a digit");
}

#[test]
fn a_rim_for_outside_clues_is_no_part_of_the_grid() {
    let regions: Vec<Vec<[usize; 2]>> = (1..5).map(|row| (1..5).map(|column| [row, column]).collect()).collect();
    let record =
        only(&format!(r#"{{"cells":[[{{}},{{"value":7}}],[{{}},{{"value":3}}],[],[],[]],"regions":{regions:?}}}"#));
    assert_eq!(
        record.puzzle().map(ToString::to_string).as_deref(),
        Some("3............... rules: regions: aaaabbbbccccdddd")
    );
    assert!(record.doubt().is_some_and(|doubt| doubt.contains("outside")));
}

#[test]
fn scf_has_givens_flags_and_a_title() {
    // A 5, a 3 and one blank, and then six blanks at a time.
    let record = only("**https://sudokupad.app/scf5Dooooooooooooo*tIt's%20a%20**star*wx**");
    let expected = format!("53{} rules: windows; diagonal", ".".repeat(79));
    assert_eq!(record.puzzle().map(ToString::to_string), Some(expected));
    assert_eq!(record.field("title").map(|title| title.text()), Some("It's a *star"));
}

#[test]
fn an_scf_link_ends_where_its_data_does() {
    let link = "https://sudokupad.app/scf5Dooooooooooooo";
    for text in [format!("{link},expert"), format!("Try {link}!")] {
        assert_eq!(read(&text), [format!("53{}", ".".repeat(79))], "{text}");
    }
    assert!(only(&link[..link.len() - 2]).doubt().is_some_and(|doubt| doubt.contains("cut short")));
}

#[test]
fn sudoku_wiki_has_givens_entries_and_marks() {
    // A given 5, an entered 3, and the candidates 1 and 4.
    let packed = format!("S9B050c0r{}", "00".repeat(78));
    for text in [format!("https://www.sudokuwiki.org/sudoku.htm?bd={packed}"), format!("See {packed}."), packed] {
        assert_eq!(read(&text), [format!("5{}", ".".repeat(80))]);
        let progress = only(&text).progress().expect("it reads");
        assert_eq!((progress.values()[1], progress.allowed(2).collect::<Vec<u8>>()), (3, vec![1, 4]));
    }
}

#[test]
fn mangled_data_never_panics() {
    for (seed, (more, ..)) in (0..4000).zip(EXAMPLES.iter().cycle()) {
        let data = mangled(&mut Dice::new(seed), &short(more), 3, MARKS);
        let link = format!("sudokupad.app/scl{}", lz_str::compress_to_base64(&*String::from_utf8_lossy(data.as_ref())));
        assert_eq!(survives(link.as_bytes()), Ok(()));
    }
}
