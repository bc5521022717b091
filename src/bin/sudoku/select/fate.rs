//! What becomes of a record, and the totals of a run.

use ninefold::Status;
use ninefold::prose;

/// A condition, in the order in which they are tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Clues,
    Status,
    NotIn,
    Difficulty,
    Rating,
    Needs,
    Distinct,
}

const FLAGS: [&str; 7] = ["--clues", "--status", "--not-in", "--difficulty", "--rating", "--needs", "--distinct"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It meets every condition so far.
    Meets,
    Fails(Flag),
    /// It timed out or is unreadable, so that it is neither one of those that meet them nor one of the others.
    Undecided(Status),
}

#[derive(Default)]
pub struct Fates {
    meet: u64,
    fail: [u64; FLAGS.len()],
    timed_out: u64,
    unreadable: u64,
}

impl Fate {
    pub fn passes(self, is_inverted: bool) -> bool {
        if is_inverted { matches!(self, Self::Fails(_)) } else { self == Self::Meets }
    }
}

impl Fates {
    pub fn add(&mut self, fate: Fate) {
        *match fate {
            Fate::Meets => &mut self.meet,
            Fate::Fails(flag) => &mut self.fail[flag as usize],
            Fate::Undecided(Status::Unreadable) => &mut self.unreadable,
            Fate::Undecided(_) => &mut self.timed_out,
        } += 1;
    }

    pub fn passed(&self, is_inverted: bool) -> u64 {
        if is_inverted { self.fail.iter().sum() } else { self.meet }
    }

    /// The last line of `filter`; nothing if no puzzle was read.
    pub fn summary(&self, is_inverted: bool) -> Option<String> {
        let read = Some(self.meet + self.fail.iter().sum::<u64>() + self.timed_out).filter(|&read| read > 0)?;
        let by_flag = FLAGS.iter().zip(self.fail).map(|(flag, count)| (count, format!("dropped by {flag}")));
        let mut parts: Vec<(u64, String)> =
            if is_inverted { vec![(self.meet, "dropped by --invert".to_owned())] } else { by_flag.collect() };
        parts
            .extend([(self.timed_out, Status::Timeout.to_string()), (self.unreadable, Status::Unreadable.to_string())]);
        let mut line = format!(
            "Passed {} of {}",
            prose::grouped(self.passed(is_inverted)),
            prose::grouped(read + self.unreadable)
        );
        line.extend(
            parts.iter().filter(|part| part.0 > 0).map(|(count, why)| format!(" · {} {why}", prose::grouped(*count))),
        );
        Some(line)
    }
}
