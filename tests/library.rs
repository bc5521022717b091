//! The public API at the edges of what a caller may pass.

use ninefold::diagnose::{Diagnosis, diagnose};
use ninefold::generate::{Generator, Recipe};
use ninefold::logic::{Level, Path};
use ninefold::read::{Chunk, Options, Reader};
use ninefold::{Engine, Grid, Solver, Status};

#[test]
fn a_path_through_an_improper_puzzle_ends() {
    let generator = Generator::new(Recipe::default(), 1, Solver::new()).expect("a plain recipe");
    for generated in generator.puzzles(1..40).expect("puzzles") {
        let mut values = generated.puzzle.values().to_vec();
        let blank = values.iter().position(|&value| value == 0).expect("a blank");
        for digit in (1..=9).filter(|&digit| digit != generated.solution.values()[blank]) {
            values[blank] = digit;
            let wrong = Grid::new(generated.puzzle.shape(), &values).expect("a grid");
            let path = Path::new(&wrong).expect("it is 9x9");
            assert_eq!(path.level(), Level::Extreme, "{wrong}");
        }
    }
    let clashing: Grid = "1".repeat(81).parse().expect("a grid");
    assert_eq!(Path::new(&clashing).expect("it is 9x9").grade().status, Status::Unsolvable);
}

#[test]
fn an_endless_range_of_puzzles_is_no_problem_and_a_rated_full_grid_is() {
    let generator = Generator::new(Recipe::default(), 1, Solver::new()).expect("a plain recipe");
    assert!(generator.attempts(0).generate(1..u64::MAX, |_| {}, |_| {}).is_err());
    let mut recipe = Recipe::default();
    (recipe.solved, recipe.level) = (true, Some(Level::Hard));
    assert!(Generator::new(recipe, 1, Solver::new()).is_err());
}

#[test]
fn a_puzzle_in_letters_stays_in_letters() {
    let puzzle: Grid =
        "H..........CF......G..I.B...E...G.......DEG.....A...C...A....FH..HE...A..I....D..".parse().expect("a grid");
    let remaining = Solver::new().engine(Engine::Logic).solve(&puzzle).remaining.expect("it is stuck");
    assert_eq!(remaining.symbols(), puzzle.symbols());
    assert_eq!(Path::new(&puzzle).expect("it is 9x9").grid(), puzzle);
}

#[test]
fn a_diagnosis_is_the_same_from_any_solver() {
    let solved = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
    let marks = |(cell, digit): (usize, char)| {
        if cell < 2 {
            "..34.....".to_owned()
        } else {
            format!("{:.<9}", format!("{digit:.>width$}", width = digit as usize - 48))
        }
    };
    let puzzle: Grid = solved.chars().enumerate().map(marks).collect::<String>().parse().expect("pencil marks");
    let expected = diagnose(&Solver::new(), &puzzle, Status::Unsolvable);
    assert!(matches!(expected, Some(Diagnosis::RuledOut { .. })));
    for solver in [Solver::new().first(true), Solver::new().engine(Engine::Backtrack)] {
        assert_eq!(diagnose(&solver, &puzzle, Status::Unsolvable), expected);
    }
}

#[test]
fn a_chunk_may_be_asked_to_hold_everything() {
    let text = format!("{:.<81}\n", "123").repeat(1000);
    let (mut reader, mut chunk, mut records) =
        (Reader::new(text.as_bytes(), Options::default()), Chunk::default(), Vec::new());
    let mut count = 0;
    while reader.next_chunk(&mut chunk, usize::MAX) {
        chunk.parse(&mut records).expect("puzzles");
        count += records.drain(..).count();
    }
    assert_eq!(count, 1000);
}
