//! SudokuMaker's lines that branch, and its groups of digits.

use crate::read::decode::apps::draft::{Added, Draft, cells_by_name, each_once};
use crate::read::decode::apps::values::JsonValues;
use crate::read::error::Fault;
use crate::read::syntax::json::Json;

/// The lists that share a cell, directly or through others, as one each.
pub fn joined(lists: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut wholes: Vec<Vec<usize>> = Vec::new();
    for list in lists.iter().map(|list| each_once(list)) {
        let touching = wholes.extract_if(.., |whole| whole.iter().any(|cell| list.contains(cell)));
        let whole = each_once(&touching.flatten().chain(list.iter().copied()).collect::<Vec<usize>>());
        wholes.extend((!whole.is_empty()).then_some(whole));
    }
    wholes
}

/// Lines that share a cell are one. The borders of the regions cut it into pieces that have one sum.
pub fn add_region_sums<'a>(
    draft: &mut Draft<'a>,
    lines: &[Vec<usize>],
    regions: &[Vec<usize>],
    has_one_piece_in_a_region: bool,
) -> Added<'a> {
    let region = |cell: usize| regions.iter().position(|cells| cells.contains(&cell));
    let are_ours = regions.iter().all(|cells| cells.len() == draft.size());
    for whole in joined(lines) {
        let own: Vec<&Vec<usize>> =
            lines.iter().filter(|line| line.first().is_some_and(|cell| whole.contains(cell))).collect();
        let runs = own.iter().flat_map(|line| line.chunk_by(|&one, &other| region(one) == region(other)));
        let runs: Vec<Vec<usize>> = runs.map(Vec::from).collect();
        let pieces = match has_one_piece_in_a_region {
            true => cells_by_name(whole.iter().map(|&cell| (cell, region(cell)))),
            false => joined(&runs),
        };
        match own[..] {
            [line] if are_ours && pieces == runs => draft.add_line("region-sum", &[], line)?,
            _ => draft.add_equal_sums(&pieces)?,
        }
    }
    Ok(())
}

/// For each digit, the number of the mask that has it, or 0. Bit 1 of a mask is the digit 1.
pub fn groups<'a>(constraint: Json<'a>, size: usize) -> Result<Vec<u32>, Fault<'a>> {
    let mut groups = vec![0; size];
    for (mask, number) in constraint.items_of("groups")?.into_iter().zip(1..) {
        let bits = mask.count()?;
        let digits: Vec<usize> = (0..size).filter(|digit| bits >> (digit + 1) & 1 == 1).collect();
        if digits.is_empty() || digits.iter().any(|&digit| groups[digit] != 0) {
            return Err(mask.fault("groups that are empty or share a digit are not read"));
        }
        digits.iter().for_each(|&digit| groups[digit] = number);
    }
    Ok(groups)
}

/// The first name if the groups are the thirds of nine digits, and the second if they are the remainders by 3.
pub fn name_of_groups(groups: &[u32], [entropic, modular]: [&'static str; 2]) -> Option<&'static str> {
    let parts = cells_by_name(groups.iter().enumerate());
    let are = |class: fn(usize) -> usize| parts == cells_by_name((0..9).map(|digit| (digit, class(digit))));
    let name = are(|digit| digit / 3).then_some(entropic).or(are(|digit| digit % 3).then_some(modular));
    name.filter(|_| !groups.contains(&0))
}
