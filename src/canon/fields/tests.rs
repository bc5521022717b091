use serde_json::{Map, Value, json};

use super::{CellFields, Unmovable};
use crate::canon::Transform;
use crate::read::{Options, Reader, Record};
use crate::testing::Dice;
use crate::{Grid, Shape, Style};

fn record(fields: &Map<String, Value>) -> Record {
    let text = Value::from(fields.clone()).to_string();
    Reader::new(text.as_bytes(), Options::default()).next().expect("a record").expect("no failure")
}

fn as_json(record: &Record) -> Map<String, Value> {
    let value = |text: &str, is_json: bool| if is_json { serde_json::from_str(text).expect(text) } else { text.into() };
    record.fields().map(|field| (field.name().to_owned(), value(field.text(), field.is_json()))).collect()
}

fn cells(grid: &Grid) -> String {
    grid.values().iter().map(|&value| grid.symbol(value)).collect()
}

/// A record with a puzzle and its solution in every spelling.
fn spellings(puzzle: &Grid, solution: &Grid) -> Map<String, Value> {
    let (size, givens, digits) = (puzzle.shape().size(), puzzle.values(), solution.values());
    let each = |value: &dyn Fn(i32, i32) -> Value| -> Vec<Value> {
        givens.iter().zip(digits).map(|(&given, &digit)| value(given.into(), digit.into())).collect()
    };
    let word = |values: Vec<Value>| values.iter().map(Value::to_string).collect::<String>();
    let rows = |line: &str| {
        line.as_bytes().chunks(size).map(|row| String::from_utf8_lossy(row).into_owned()).collect::<Vec<_>>()
    };
    let labelled = rows(&cells(solution)).into_iter().zip(1..).map(|(row, number)| format!("Row {number}: {row}\n"));
    let spaced = digits.chunks(size).zip(1..).map(|(row, number)| format!("Row {number}: {row:?}\n"));
    let mut frame = Vec::new();
    puzzle.write_frame(&mut frame, puzzle, Style::default());
    let fields = json!({
        "id": 123,
        "puzzle": cells(puzzle),
        "box": puzzle.shape().to_string(),
        "solution": cells(solution),
        "from_zero": each(&|_, digit| json!(digit - 1)),
        "inputs_from_zero": each(&|given, _| json!(given - 1)),
        "from_two": each(&|given, _| json!(given + 1)),
        "to_predict": each(&|given, digit| json!(if given == 0 { digit } else { -100 })),
        "floats": each(&|_, digit| json!(f64::from(digit))),
        "mixed": each(&|given, _| if given == 0 { json!(".") } else { json!(given) }),
        "lists": each(&|given, _| if given == 0 { Value::Null } else { json!(given) }).chunks(size).collect::<Vec<_>>(),
        "is_given": each(&|given, _| json!(given != 0)),
        "is_open": word(each(&|given, _| json!(u8::from(given == 0)))),
        "in_words": givens.iter().map(|&given| if given == 0 { "no" } else { "yes" }).collect::<Vec<_>>().join(" "),
        "in_signs": givens.iter().map(|&given| if given == 0 { '□' } else { '■' }).collect::<String>(),
        "python": format!("{:?}", givens.iter().map(|&given| if given == 0 { "False" } else { "True" }).collect::<Vec<_>>()).replace('"', ""),
        "rows": rows(&cells(puzzle)),
        "prompt": format!("Solve this {size}x{size} puzzle:\n{}\nGood luck.", String::from_utf8_lossy(&frame)),
        "reply": format!("Sure:\n{}Hope that helps.", labelled.collect::<String>()),
        "spaced": spaced.collect::<String>(),
        "sentence": format!("After 3 tries it is {}.", cells(solution)),
        "states": [givens, digits],
        "meta": {"start": cells(puzzle), "end": digits},
    });
    let Value::Object(mut fields) = fields else { unreachable!("it is written as an object") };
    for cell in 0..givens.len() {
        fields.insert(format!("s{cell}"), digits[cell].into());
        fields.insert(format!("m_{}_{}", cell / size + 1, cell % size + 1), (givens[cell] != 0).into());
    }
    fields
        .extend(rows(&cells(solution)).into_iter().zip(1..).map(|(row, number)| (format!("row{number}"), row.into())));
    fields
}

fn thinned(dice: &mut Dice, grid: &Grid, share: usize) -> Grid {
    let givens: Vec<usize> = grid.givens().collect();
    dice.order(givens.len())[..givens.len() / share]
        .iter()
        .fold(grid.clone(), |grid, &own| grid.with_cell(givens[own], 0))
}

#[test]
fn every_spelling_follows_its_puzzle_at_every_size() {
    let mut dice = Dice::new(1);
    for trial in 0..120 {
        let (height, width) = dice.pick(&[(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (3, 4), (4, 4)]);
        let solution = dice.regular_grid(Shape::new(height, width).expect("a shape"));
        let puzzle = thinned(&mut dice, &solution, 2);
        let fewer = if trial % 2 == 0 { puzzle.clone() } else { thinned(&mut dice, &puzzle, 4) };
        let transform = Transform::random(&puzzle, 1, trial, 1);
        let [moved, moved_solution] = [&fewer, &solution].map(|grid| transform.apply(grid).expect("it fits"));
        let record = record(&spellings(&puzzle, &solution));
        let found = CellFields::of(&record, |_| true).and_then(|fields| fields.moved(&fewer, &transform));
        let (found, expected) =
            (found.unwrap_or_else(|error| panic!("{puzzle}: {error}")), spellings(&moved, &moved_solution));
        assert_eq!(found.puzzle(), Some(&moved));
        as_json(&found).iter().for_each(|(name, value)| assert_eq!(value, &expected[name], "{name} of {puzzle}"));
    }
}

#[test]
fn what_cannot_follow_is_named() {
    let mut dice = Dice::new(2);
    let solution = dice.full_grid();
    let puzzle = thinned(&mut dice, &solution, 2);
    let (shuffle, fewer) = (Transform::random(&puzzle, 1, 1, 1), thinned(&mut dice, &puzzle, 4));
    let follow = |value: Value, to: &Grid, transform: &Transform| {
        let Value::Object(fields) = json!({"puzzle": cells(&puzzle), "extra": value}) else {
            unreachable!("an object")
        };
        CellFields::of(&record(&fields), |_| true)?.moved(to, transform).map(|moved| as_json(&moved)["extra"].clone())
    };
    let one_hot: Vec<Vec<u8>> =
        solution.values().iter().map(|&own| (1..=9).map(|digit| u8::from(digit == own)).collect()).collect();
    let counts: Vec<usize> = puzzle.candidates().iter().map(|digits| digits.len()).collect();
    let objects: Vec<Value> = solution.values().iter().map(|digit| json!({"digit": digit, "colour": "red"})).collect();
    for unknown in [json!(one_hot), json!(counts), json!(dice.order(81)), json!(objects)] {
        assert_eq!(follow(unknown.clone(), &puzzle, &shuffle), Err(Unmovable::Unknown("extra".into())), "{unknown}");
    }
    let givens: Vec<usize> = puzzle.givens().collect();
    for places in [json!("Start at r3c4"), json!([[0, 1], [4, 4]]), json!([{"row": 1, "col": 2}]), json!(givens)] {
        assert_eq!(follow(places.clone(), &puzzle, &shuffle), Err(Unmovable::NamesCells("extra".into())), "{places}");
    }
    let blanks =
        || (0..81).filter(|&cell| puzzle.values()[cell] == 0).map(|cell| (cell / 9, cell % 9, solution.values()[cell]));
    let listed = |item: fn((usize, usize, u8)) -> String| json!(blanks().map(item).collect::<String>());
    for of_blanks in [
        listed(|(.., digit)| digit.to_string()),
        listed(|(row, column, digit)| format!("({row},{column})={digit} ")),
        listed(|(row, column, digit)| format!("{}{}{digit} ", row + 1, column + 1)),
        listed(|(row, column, digit)| format!("Put {digit} in row {}, column {}. ", row + 1, column + 1)),
        blanks().map(|(row, column, digit)| (format!("{}{}", (b'A' + row as u8) as char, column + 1), digit)).collect(),
        blanks().map(|(row, column, _)| 9 * row + column).collect(),
    ] {
        assert!(follow(of_blanks.clone(), &puzzle, &shuffle).is_err(), "{of_blanks}");
        assert!(follow(of_blanks.clone(), &fewer, &Transform::identity(Shape::CLASSIC)).is_err(), "{of_blanks}");
    }
    let confidences: Vec<f64> = (0..81).map(|cell| f64::from(cell) / 128.0).collect();
    let (unmoved, moved) = (Transform::identity(Shape::CLASSIC), follow(json!(confidences), &puzzle, &shuffle));
    assert_eq!(moved, Ok(shuffle.sources().map(|cell| confidences[cell]).collect()));
    assert_eq!(follow(json!(confidences), &fewer, &unmoved), Err(Unmovable::Outdated("extra".into())));
    for idle in [
        json!("0f8fad5bd9cb469fa165708677289501".repeat(4)),
        json!("A note. ".repeat(30)),
        json!([1, 2, 3]),
        json!("run/r1c2/x"),
    ] {
        assert_eq!(follow(idle.clone(), &fewer, &shuffle), Ok(idle));
    }
}
