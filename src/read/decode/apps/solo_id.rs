//! What a game id of Solo says: `PARAMS:GRID[,REGIONS][,CAGES,SUMS]`.

use crate::grid::{Grid, Place, Rule, Shape};
use crate::read::syntax::characters;

/// What may follow the size without changing a rule: symmetries and difficulties.
const SETTINGS: &[&str] = &["md2", "md4", "r2", "r4", "m2", "m4", "m8", "dt", "db", "di", "da", "de", "du", "a"];

struct Parameters {
    shape: Shape,
    is_jigsaw: bool,
    is_killer: bool,
    has_diagonals: bool,
}

pub fn decode(parameters: &str, description: &str) -> Result<Grid, String> {
    let Parameters { shape, is_jigsaw, is_killer, has_diagonals } = read_parameters(parameters)?;
    let parts: Vec<&[u8]> = description.split(',').map(str::as_bytes).collect::<Vec<_>>();
    let needed = 1 + usize::from(is_jigsaw) + 2 * usize::from(is_killer);
    if parts.len() != needed {
        return Err(format!("this id has {} parts between commas, and {parameters} needs {needed}", parts.len()));
    }
    let values = numbers(parts[0], shape, shape.size(), "value")?;
    let mut rules = Vec::from_iter(has_diagonals.then(|| Rule::new("diagonal", &[], Place::Grid)));
    if is_jigsaw {
        let groups = groups(parts[1], shape, "regions")?;
        let name = |&group: &usize| char::from_digit(group as u32 + 10, 36).unwrap_or('?');
        rules.push(Rule::new("regions", &[], Place::Map(groups.iter().map(name).collect::<Vec<_>>())));
    }
    if is_killer {
        let groups = groups(parts[needed - 2], shape, "cages")?;
        let sums = numbers(parts[needed - 1], shape, shape.cell_count(), "sum")?;
        for group in 0..=groups.iter().copied().max().unwrap_or(0) {
            let cells: Vec<usize> = (0..groups.len()).filter(|&cell| groups[cell] == group).collect::<Vec<_>>();
            let own: Vec<u32> = cells.iter().map(|&cell| sums[cell] as u32).filter(|&sum| sum > 0).collect::<Vec<_>>();
            if own.len() != 1 {
                return Err(format!("the cage at {} has {} sums, 1 needed", shape.cell_name(cells[0]), own.len()));
            }
            rules.push(Rule::new(
                "cage",
                &own,
                Place::Cells(cells.iter().map(|&cell| shape.position(cell)).collect::<Vec<_>>()),
            ));
        }
    }
    let rules: Vec<Rule> = rules.into_iter().collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    let values: Vec<u8> = values.into_iter().map(|value| value as u8).collect::<Vec<_>>();
    Grid::from_checked(shape, &values).with_rules(rules).map_err(|misfit| misfit.error.to_string())
}

fn read_parameters(parameters: &str) -> Result<Parameters, String> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let first = digits(parameters);
    let second = parameters[first..].strip_prefix('x').map_or(0, |rest| 1 + digits(rest));
    let (size, mut rest) = parameters.split_at(first + second);
    let mut flags = String::new();
    while let Some(flag) = rest.chars().next() {
        rest = match SETTINGS.iter().find_map(|setting| rest.strip_prefix(setting)) {
            Some(after) => after,
            None if "jkx".contains(flag) => {
                flags.push(flag);
                &rest[1..]
            }
            None => {
                return Err(format!(
                    "unknown variant `{}` of Solo",
                    rest.chars().take(24).collect::<String>().escape_debug()
                ));
            }
        };
    }
    let sides = || size.split('x').try_fold(1_usize, |product, side| product.checked_mul(side.parse().ok()?));
    let shape = if flags.contains('j') { sides().and_then(Shape::for_regions) } else { size.parse().ok() };
    let shape = shape.ok_or_else(|| format!("Solo's size {size} is past the limit of 25x25, or below 4x4"))?;
    let [is_jigsaw, is_killer, has_diagonals] = ['j', 'k', 'x'].map(|flag| flags.contains(flag));
    Ok(Parameters { shape, is_jigsaw, is_killer, has_diagonals })
}

/// A number or 0 for each cell. A letter is a run of empty cells, and `_` only parts two numbers.
fn numbers(code: &[u8], shape: Shape, highest: usize, what: &str) -> Result<Vec<usize>, String> {
    let mut numbers = Vec::new();
    for run in code.chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit()) {
        match *run {
            [b'_'] => {}
            [letter @ b'a'..=b'z'] => numbers.resize(numbers.len() + usize::from(letter - b'a') + 1, 0),
            _ => numbers.push(characters::number(run).filter(|number| (1..=highest).contains(number)).ok_or_else(
                || {
                    format!(
                        "{} is not a {what} from 1 to {highest}",
                        String::from_utf8_lossy(&run[..run.len().min(24)])
                    )
                },
            )?),
        }
        if numbers.len() > 4 * shape.cell_count() {
            return Err(format!("far more cells than the {} needed", shape.cell_count()));
        }
    }
    let (found, needed) = (numbers.len(), shape.cell_count());
    if found == needed { Ok(numbers) } else { Err(format!("{found} cells, {needed} needed for the {what}s")) }
}

/// For each cell, its region or cage, counted from 0 in reading order.
fn groups(code: &[u8], shape: Shape, what: &str) -> Result<Vec<usize>, String> {
    let size = shape.size();
    let pairs = |step: usize, between: usize| {
        (0..size).flat_map(move |line| {
            (1..size).map(move |place| [place - 1, place].map(|place| line * between + place * step))
        })
    };
    let edges: Vec<[usize; 2]> = pairs(1, size).chain(pairs(size, 1)).collect::<Vec<_>>();
    // Solo writes `z` for 25 open edges and reads it as 26. Only one of them can come out even.
    let walls = [25, 26].into_iter().find_map(|longest| walls(code, longest, edges.len()));
    let walls = walls.ok_or_else(|| format!("the walls of the {what} do not fit a {size}x{size} grid"))?;
    let mut first_cells: Vec<usize> = (0..shape.cell_count()).collect::<Vec<_>>();
    for (cells, _) in edges.iter().zip(walls).filter(|&(_, is_wall)| !is_wall) {
        let [one, other] = cells.map(|cell| first_cells[cell]);
        first_cells.iter_mut().filter(|first| **first == one.max(other)).for_each(|first| *first = one.min(other));
    }
    let firsts: Vec<usize> = (0..first_cells.len()).filter(|&cell| first_cells[cell] == cell).collect::<Vec<_>>();
    Ok(first_cells.iter().map(|&own| firsts.partition_point(|&first| first < own)).collect::<Vec<_>>())
}

/// Whether each edge is a wall. A letter is a run of open edges and then a wall, and one more wall ends them all.
fn walls(code: &[u8], longest: usize, edges: usize) -> Option<Vec<bool>> {
    let mut walls = Vec::new();
    for &letter in code.iter().take(edges + 2) {
        let open = match letter {
            b'_' => 0,
            b'a'..=b'y' => usize::from(letter - b'a') + 1,
            b'z' => longest,
            _ => return None,
        };
        walls.resize(walls.len() + open, false);
        walls.extend((letter != b'z').then_some(true));
    }
    (walls.pop() == Some(true) && walls.len() == edges).then_some(walls)
}
