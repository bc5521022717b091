//! A puzzle as choices and groups, which is all that the search knows of it.
//!
//! A *choice* is a digit in a cell. A *group* is choices of which just one is made: those of a
//! cell, or those of a digit in a house. What singles have settled at the start is left out.

use crate::grid::{Digits, Houses};

pub type Choice = u16;
pub type Group = u16;

/// A choice is in a group for its cell and for each of its houses. Those of one layer have no choice in common.
pub const LAYERS: usize = 1 + Houses::PER_CELL;

/// No group has more members, and the last is followed by as much room, so that any can be copied as a block.
pub const WIDEST: usize = 32;

pub struct Net {
    /// By choice, its cell and digit.
    pub choices: Vec<(u16, u8)>,
    pub groups_of: Vec<[Group; LAYERS]>,
    /// By group, where its members start.
    starts: Vec<u32>,
    members: Vec<Choice>,
    /// The values of the cells that have no choices.
    pub settled: Vec<u8>,
}

impl Net {
    /// No single may be left to find among the `candidates`.
    pub fn new(candidates: &[Digits], houses: &Houses) -> Self {
        const UNSEEN: Group = Group::MAX;
        let size = houses.shape.size();
        let most: usize = candidates.iter().map(|digits| digits.len()).sum();
        let (mut choices, mut groups_of) = (Vec::with_capacity(most), Vec::with_capacity(most));
        let (mut numbers, mut count) = (vec![UNSEEN; houses.cells.len() * size], 0);
        let mut settled = vec![0; candidates.len()];
        for (cell, &digits) in candidates.iter().enumerate() {
            if digits.is_single() {
                settled[cell] = digits.value();
                continue;
            }
            let mut groups = [count; LAYERS];
            count += 1;
            for digit in digits {
                for (group, house) in groups[1..].iter_mut().zip(houses.of_cell[cell]) {
                    let number = &mut numbers[usize::from(house) * size + usize::from(digit) - 1];
                    let is_new = *number == UNSEEN;
                    (*number, count) = (count.min(*number), count + Group::from(is_new));
                    *group = *number;
                }
                choices.push((cell as u16, digit));
                groups_of.push(groups);
            }
        }
        // Counted up to where each group ends, and then down to its start as it is filled.
        let mut starts = vec![0; usize::from(count) + 1];
        groups_of.as_flattened().iter().for_each(|&group| starts[usize::from(group)] += 1);
        (1..starts.len()).for_each(|group| starts[group] += starts[group - 1]);
        let mut members = vec![0; groups_of.len() * LAYERS + WIDEST];
        for (choice, groups) in groups_of.iter().enumerate().rev() {
            for &group in groups {
                starts[usize::from(group)] -= 1;
                members[starts[usize::from(group)] as usize] = choice as Choice;
            }
        }
        Self { choices, groups_of, starts, members, settled }
    }

    pub fn group_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn groups(&self, choice: Choice) -> [Group; LAYERS] {
        self.groups_of[usize::from(choice)]
    }

    pub fn members(&self, group: Group) -> &[Choice] {
        &self.members[self.starts[usize::from(group)] as usize..self.starts[usize::from(group) + 1] as usize]
    }

    /// Appends the members with no call to copy them.
    pub fn push_members(&self, group: Group, list: &mut Vec<Choice>) {
        let end = list.len() + self.members(group).len();
        list.extend_from_slice(&self.members[self.starts[usize::from(group)] as usize..][..WIDEST]);
        list.truncate(end);
    }
}
