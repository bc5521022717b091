//! The text and the links of Interactive Sudoku Solver.

use super::read;
use super::setters::{assert_refused, only};
use super::streams::mangled;
use super::variants::{MARKS, survives};
use crate::testing::Dice;

/// On an empty 4x4 grid.
const EXAMPLES: &[(&str, &str)] = &[
    (".Diagonal~1", "diagonal-up"),
    (".Diagonal~-1.AntiKnight.Diagonal~1", "diagonal; anti-knight"),
    (".NoBoxes", "no-boxes"),
    (".NoBoxes.Jigsaw~0001021122132333", "regions: aaabacbbccbdcddd"),
    (".Jigsaw~0111011101110111", "house: r1c1 r2c1 r3c1 r4c1"),
    (".~R1C2_1_3", "candidates 1 3: r1c2"),
    (".Cage~0~R1C1~R2C2.Cage~4~r3c3~R3C4", "cage: r1c1 r2c2; cage 4: r3c3 r3c4"),
    (".Cage~5~R1C1~R1C2~R1C1", "weighted-sum 5 2 1: r1c1 r1c2; cage: r1c1 r1c2"),
    (".Sum~-1_=_2_-1~R1C1~R1C2.Sum~3~R4C1~R4C2", "weighted-sum -1 2 -1: r1c1 r1c2; sum 3: r4c1 r4c2"),
    (".Arrow~R1C1~R1C2~R2C3~R1C2", "weighted-sum 0 -1 2 1: r1c1 r1c2 r2c3"),
    (".PillArrow~2~R1C2~R1C1~R2C2~R3C3", "arrow 2: r1c1 r1c2 r2c2 r3c3"),
    (".DoubleArrow~R1C1~R1C2~R2C2~R1C1", "equal-sum 2 2: r1c1 r1c1 r1c2 r2c2"),
    (".EqualSum~R1C1~-~R2C2~R2C3", "equal-sum 1 2: r1c1 r2c2 r2c3"),
    (".Whisper~R1C1~R1C2.Whisper~2~R3C1~R3C2", "whisper 5: r1c1 r1c2; whisper: r3c1 r3c2"),
    (".Modular~2~R1C1~R1C2.Modular~3~R3C1~R3C2", "group-line 1 2 1 2: r1c1 r1c2; modular: r3c1 r3c2"),
    (".WhiteDot~R1C1~R2C2~R1C2", "white: r1c1 r1c2; white: r2c2 r1c2"),
    (".GreaterThan~R1C1~R1C2.V~R3C1~R4C1", "thermo: r1c2 r1c1; sum 5: r3c1 r4c1"),
    (".AntiConsecutive.BlackDot~R1C1~R1C2", "black: r1c1 r1c2; non-consecutive; not-white 1: r1c1 r1c2"),
    (".StrictKropki.BlackDot~R1C1~R1C2", "black: r1c1 r1c2; non-consecutive; negative-ratio"),
    (".StrictXV.Sum~5~R1C1~R1C2", "sum 5: r1c1 r1c2; negative-xv; not-sum 5: r1c1 r1c2; not-sum 10: r1c1 r1c2"),
    (".Quad~R2C2~1~4", "quadruple 1 4: r2c2 r2c3 r3c2 r3c3"),
    (".ContainExact~1_4_1~R1C1~R2C3~R3C3", "look-and-say 2 1 1 4: r1c1 r2c3 r3c3"),
    (".LittleKiller~5~R3C1.LittleKiller~6~R4C2", "sum 5: r3c1 r4c2; sum 6: r4c2 r3c3 r2c4"),
    (".Sandwich~0~C2.XSum~R3~~6", "sandwich 0: c2; x-sum 6: r3 right"),
    (".FullRank~C1~3~.FullRankTies~any", "tied-rank 3: c1"),
    (".SumLine~5~R1C1~R1C2~R2C2~LOOP", "sum-loop 5: r1c1 r1c2 r2c2"),
    (".And.Indexing~C~R1C1.End.SearchPriority~9~R1C1.", "column-indexer: r1c1"),
];

fn puzzle(rules: &str) -> String {
    format!("................ rules: {rules}")
}

#[test]
fn each_item_gives_its_rules_wherever_the_text_stands() {
    for (items, rules) in EXAMPLES {
        let text = format!("{items}.Shape~4x4");
        let link = format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", text.replace('=', "%3D"));
        for form in [
            format!("# A comment.\r\n{}\r\n", text.replace('.', "\r\n\r\n.").replace("C1~", "C1\r\n  ~")),
            format!("name\tiss\nA name\t{text}\n"),
            format!("{{\"puzzle\": \"{text}\"}}"),
            format!("Try this: {text}"),
            format!("See [this]({link})."),
            text,
        ] {
            assert_eq!(read(&form), [puzzle(rules)], "{form}");
        }
    }
}

#[test]
fn cells_have_one_character_for_a_row_and_values_are_decimal() {
    let record = only(".Shape~16x16.~RaCg_12.Skyscraper~R10~3");
    let puzzle = record.puzzle().expect("it reads");
    assert_eq!((puzzle.values()[9 * 16 + 15], puzzle.rules()[0].to_string().as_str()), (12, "skyscraper 3: r10"));
}

#[test]
fn lines_that_cannot_be_one_puzzle_are_a_list() {
    let [one, other] = ["1...............", ".2.............."];
    assert_eq!(read(".Shape~4x4.~R1C1_1\n.Shape~4x4.~R1C2_2\n"), [one, other]);
    assert_eq!(read(".Shape~4x4\n.~R1C1_1\n\n.Shape~4x4\n.~R1C2_2\n"), [one, other]);
    assert_eq!(read(".Shape~4x4.~R1C1_1\n\n.~R1C2_2\n"), ["12.............."]);
    assert_refused(".Shape~4x4\n.~R1C1_1\n.~R1C1_2\n", "one cell two digits");
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    for (text, cause) in [
        (".Or\n.~R1C1_1\n.~R1C2_1\n.End\n", "line 1, column 1: in `Or`"),
        (".~R1C1_1\n.NFA~abc~R1C1~R1C2", "line 2, column 1: in `NFA`"),
        (".Shape~9x9~0-8.~R1C1_1", "`0-8` is not read"),
        (".Shape~4x6.~R1C1_1", "4x6"),
        (".Thermo~R1C1~R1Ca", "r1c10 is off a 9x9 grid"),
        (".~R1C1_10", "10 is not a digit"),
        (".Sandwich~3~R1.Sandwich~4~R1", "another such clue"),
        (".WhiteDot~R1C1~R2C2", "share an edge"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn mangled_text_never_panics() {
    for (seed, (items, _)) in (0..6000).zip(EXAMPLES.iter().cycle()) {
        assert_eq!(survives(&mangled(&mut Dice::new(seed), &format!(".Shape~4x4{items}"), 3, MARKS)), Ok(()));
    }
}

#[test]
fn text_as_long_as_a_classic_puzzle_is_not_taken_for_its_cells() {
    let text = format!("{:.<81}", ".Shape~4x4.Thermo~R1C1~R1C2");
    assert_eq!(read(format!("name {text}")), [puzzle("thermo: r1c1 r1c2")]);
}

#[test]
fn a_wrapped_link_is_joined() {
    let (site, text) =
        ("https://sigh.github.io/Interactive-Sudoku-Solver/?q=", ".Shape~4x4.Cage~6~R1C1~R1C2~R2C1.AntiKing");
    for cut in ["~R2C1", "1~R1C2", ".AntiKing", ".Cage"].map(|rest| text.find(rest).expect("it is there")) {
        let wrapped = format!("Try {site}{}\r\n{}\r\n", &text[..cut], &text[cut..]);
        assert_eq!(read(&wrapped), read(text), "{wrapped}");
    }
    assert_eq!(read(format!("{site}{text}\n{site}{text}!\n")), [read(text), read(text)].concat());
}
