//! The player's path through a record.

use ninefold::logic::{Path, Position};
use ninefold::read::Record;
use ninefold::{Grid, Solver, Status};

pub fn player_path(solver: &Solver, record: &Record, puzzle: &Grid) -> Path {
    // Entries and marks are the player's if the givens have one solution without them.
    let givens = record.givens().filter(|givens| givens != puzzle && solver.check_all([givens]) == [Status::Unique]);
    let position = givens.and_then(|givens| Position::in_progress(&givens, puzzle));
    let path = Path::player(position.unwrap_or_else(|| Position::new(puzzle)));
    match solver.solve(puzzle).solution {
        Some(solution) => path.solution(&solution),
        None => path,
    }
}
