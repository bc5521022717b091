//! A program that uses each released item, with the types and traits that it was released with.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use ninefold::{Count, Engine, Grid, GridError, Kernel, Outcome, ReadError, Shape, Solver, Status};

const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

trait Plain: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Plain for T {}

const _: () = {
    const fn key<T: Plain + Eq + Hash + Display>() {}
    const fn value<T: Plain + Eq>() {}
    const fn small<T: Plain + Copy>() {}
    const fn setting<T: Plain + Copy + Default>() {}
    const fn error<T: Plain + Eq + Error>() {}
    let _ = (key::<Grid>(), key::<Shape>(), key::<Status>());
    let _ = (value::<Count>(), value::<Outcome>(), value::<Engine>());
    let _ = (small::<Shape>(), small::<Status>(), small::<Count>());
    let _ = (setting::<Solver>(), setting::<Kernel>(), setting::<Engine>());
    let _ = (error::<ReadError>(), error::<GridError>());
};

#[test]
fn shapes_and_grids() {
    const SIDES: [usize; 4] =
        [Shape::CLASSIC.box_height(), Shape::CLASSIC.box_width(), Shape::CLASSIC.size(), Shape::CLASSIC.cell_count()];
    assert_eq!(SIDES, [3, 3, 9, 81]);
    assert_eq!((Shape::of_size(6), Shape::of_size(7), Shape::new(1, 4)), (Shape::new(2, 3), None, None));

    let shape: Shape = Shape::new(2, 2).expect("a shape");
    let mut values = [0_u8; 16];
    values[1] = 4;
    let grid: Grid = Grid::new(shape, &values).expect("a grid");
    assert_eq!((grid.shape(), grid.values(), grid.clues()), (shape, &values[..], 1_usize));
    assert_eq!(format!("{shape} {grid}"), "2x2 .4..............");
    assert!(matches!(Grid::new(shape, &[0]), Err(GridError::CellCount { found: 1_usize, needed: 16_usize, .. })));
    assert_eq!(Grid::new(shape, &[5; 16]), Err(GridError::Value(5_u8)));

    let error: ReadError = format!("\n{}", &HARD[1..]).parse::<Grid>().expect_err("a cell is missing");
    assert_eq!((error.line(), error.to_string().as_str()), (2_u64, "line 2, column 81: 80 cells, 81 needed"));
    assert!(format!("{HARD}\n{HARD}").parse::<Grid>().is_err() && "".parse::<Grid>().is_err());
}

#[test]
fn solving_and_counting() {
    let (hard, empty): (Grid, Grid) = (HARD.parse().expect("a puzzle"), ".".repeat(16).parse().expect("a puzzle"));
    let names: Vec<&'static str> = Kernel::available().map(Kernel::name).collect();
    assert_eq!((names[0], names[names.len() - 1]), (Kernel::default().name(), "portable"));

    let solver = Solver::new().kernel(Kernel::default()).engine(Engine::Fast).timeout(Some(Duration::from_secs(600)));
    let Outcome { status, solution, calls, max_depth, iterations, remaining, .. } = solver.solve(&hard);
    assert_eq!((status, iterations, remaining), (Status::Unique, None::<u32>, None::<Box<Grid>>));
    assert!(calls > 1_u64 && max_depth > 1_u32);
    let textbook: Vec<Outcome> = solver.engine(Engine::Backtrack).solve_all([&hard]);
    assert_eq!((textbook[0].status, &textbook[0].solution), (Status::Solved, &solution));
    assert_eq!(solver.first(true).solve(&hard).status, Status::Solved);
    assert_eq!(solver.engine(Engine::Logic).solve(&hard).status, Status::Stuck);
    assert_eq!(solver.check_all([&hard, &empty]), vec![Status::Unique, Status::Multiple]);

    let Count { status, solutions, limit_reached, .. } = solver.count(&empty, 1000);
    assert_eq!((status, solutions, limit_reached), (Status::Multiple, 288_u64, false));
    let mut listed: Vec<Grid> = Vec::new();
    let count: Count = solver.list(&empty, 5, |solution: &Grid| listed.push(solution.clone()));
    assert_eq!((listed.len(), vec![count]), (5, solver.count_all([&empty], 5_u64, 2_usize)));
}

#[test]
fn status_words() {
    use Status::*;
    let words = [Unique, Multiple, Solved, Unsolvable, Stuck, Timeout, Unreadable, Read].map(Status::word);
    assert_eq!(words.join(" "), "unique multiple solved unsolvable stuck timeout unreadable read");
}
