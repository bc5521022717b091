//! What a record holds besides its puzzle, and what its fields say about the puzzle.

use super::{read, records, spell};
use crate::grid::{Grid, Shape};
use crate::read::{Options, Record};
use crate::testing::Dice;

fn whole(text: &str) -> Vec<Record> {
    records(text.as_bytes(), Options::default()).into_iter().map(|record| record.expect("a record")).collect()
}

fn fields(record: &Record) -> Vec<(&str, &str)> {
    record.fields().filter(|field| !field.holds_puzzle()).map(|field| (field.name(), field.text())).collect()
}

#[test]
fn a_record_keeps_its_label_columns_and_keys() {
    let puzzle = Dice::new(1).thinned(30);
    let rows: String = super::rows(&puzzle, ".").iter().map(|row| row.concat() + "\n").collect();
    for (text, expected) in [
        (format!("Rätsel 7\n{rows}"), vec![("label", "Rätsel 7")]),
        (format!("% by night\n{rows}"), vec![("label", "by night")]),
        (format!("17 {puzzle} # hard"), vec![("label", "17 hard")]),
        (format!("id;puzzle;note\n7;{puzzle};\"a;\"\"b\"\"\nc\""), vec![("id", "7"), ("note", "a;\"b\"\nc")]),
        (
            format!(r#"{{"tags": ['a', None], "puzzle": "{puzzle}", "by": "\u00e9"}}"#),
            vec![("tags", r#"["a",null]"#), ("by", "é")],
        ),
        (format!(r#"<games><game id="a&amp;b" data="{puzzle}"/></games>"#), vec![("id", "a&b")]),
    ] {
        let [record] = &whole(&text)[..] else { panic!("{text}") };
        assert_eq!((record.puzzle(), fields(record)), (Some(&puzzle), expected), "{text}");
    }
}

#[test]
fn a_saved_game_keeps_its_entries_apart_from_its_givens() {
    let mut dice = Dice::new(2);
    let (solution, order) = (dice.full_grid(), dice.order(81));
    let only = |cells: &[usize]| {
        let mut grid = Grid::empty(Shape::CLASSIC);
        cells.iter().for_each(|&cell| grid.set(cell, solution.values()[cell]));
        grid
    };
    let (givens, entries, progress) = (only(&order[..30]), only(&order[30..35]), only(&order[..35]));
    let rows = |grid: &Grid| super::rows(grid, ".").iter().map(|row| row.concat() + "\n").collect::<String>();
    let cells = || progress.to_string().chars().zip(entries.values().to_vec()).collect::<Vec<(char, u8)>>().into_iter();
    let plus: String = cells().map(|(cell, entry)| format!("{}{cell}", if entry > 0 { "+" } else { "" })).collect();
    let object = |(cell, entry): (char, u8)| {
        format!(r#"{{"value":{},"fixed":{}}}"#, cell.to_digit(10).unwrap_or(0), cell != '.' && entry == 0)
    };
    for text in [
        format!(":0000:x:{plus}:::"),
        plus,
        format!("[Puzzle]\n{}[State]\n{}", rows(&givens), rows(&progress)),
        format!(r#"{{"cells":[{}]}}"#, cells().map(object).collect::<Vec<String>>().join(",")),
    ] {
        let [record] = &whole(&text)[..] else { panic!("{text}") };
        assert_eq!((record.givens().as_ref(), record.entries()), (Some(&givens), Some(&entries)), "{text}");
    }
}

#[test]
fn box_and_symbols_count_on_every_row_and_in_pretty_json() {
    for seed in 0..200 {
        let dice = &mut Dice::new(seed);
        let rows: Vec<(Grid, &str)> = (0..8)
            .map(|_| {
                let (height, width, symbols) = dice.pick(&[
                    (2, 3, "123456"),
                    (3, 2, "123456"),
                    (3, 2, "UVWXYZ"),
                    (3, 3, "123456789"),
                    (3, 3, "987654321"),
                ]);
                let mut grid = dice.regular_grid(Shape::new(height, width).expect("a shape"));
                dice.order(grid.values().len()).into_iter().step_by(2).for_each(|cell| grid.set(cell, 0));
                (grid.with_symbols(symbols.parse().expect("symbols")), symbols)
            })
            .collect();
        let each = |write: fn(&Grid, Shape, &str) -> String, between: &str| {
            rows.iter().map(|(grid, symbols)| write(grid, grid.shape(), symbols)).collect::<Vec<String>>().join(between)
        };
        let pretty = |grid: &Grid, shape: Shape, symbols: &str| {
            format!("{{\n  \"puzzle\": \"{grid}\",\n  \"box\": \"{shape}\",\n  \"symbols\": \"{symbols}\"\n}}")
        };
        for text in [
            format!("box,puzzle,symbols\n{}", each(|grid, shape, symbols| format!("{shape},{grid},{symbols}"), "\n")),
            each(pretty, "\r").replace('\n', "").replace('\r', "\n"),
            each(pretty, "\n"),
            format!("[{}]", each(pretty, ",\n")),
        ] {
            let found = records(text.as_bytes(), Options { skip_fields: true, ..Options::default() });
            let found = found.iter().flatten().filter_map(Record::puzzle);
            assert!(found.eq(rows.iter().map(|(grid, _)| grid)), "seed {seed}:\n{text}");
        }
    }
}

#[test]
fn what_one_record_settles_holds_for_the_rest_of_its_file() {
    let mut full = Dice::new(3).regular_grid(Shape::of_size(16).expect("a size"));
    (0..256).step_by(3).for_each(|cell| full.set(cell, 0));
    let mut without_highest = full.clone();
    (0..256).filter(|&cell| full.values()[cell] == 16).for_each(|cell| without_highest.set(cell, 0));
    let [first, second] = [&full, &without_highest].map(|grid| grid.to_string().replace('.', "0"));
    assert!(read(&second)[0].contains("0 may be a blank or a value"));
    assert_eq!(read(format!("{first}\n{second}")), [full.to_string(), without_highest.to_string()]);
}

#[test]
fn a_named_field_is_the_puzzle_whatever_stands_beside_it() {
    let mut dice = Dice::new(4);
    let [wanted, other] = [dice.thinned(30), dice.thinned(30)];
    let read = |field: &str, text: &str| {
        let options = Options { field: Some(field.to_owned()), ..Options::default() };
        records(text.as_bytes(), options).iter().map(spell).collect::<Vec<String>>()
    };
    let table = format!("puzzle,next\n{other},{wanted}\n");
    let object = format!(r#"{{"puzzle": "{other}", "game": {{"next": "{wanted}"}}}}"#);
    assert_eq!([read("next", &table), read("game.next", &object)], [[wanted.to_string()], [wanted.to_string()]]);
    assert!(read("last", &table)[0].contains("there is no column `last`; the columns are puzzle, next"));
    assert!(read("last", &object)[0].contains("no key `last`"));
}
