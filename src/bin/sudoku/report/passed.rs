//! The totals of `filter`.

use ninefold::filter::{Condition, Outcome};
use ninefold::{Status, prose};

/// The flag that asks for each [`Condition`].
const FLAGS: [&str; Condition::Distinct as usize + 1] =
    ["--clues", "--status", "--not-in", "--difficulty", "--rating", "--needs", "--distinct"];

#[derive(Default)]
pub struct Passed {
    meet: u64,
    fail: [u64; FLAGS.len()],
    timed_out: u64,
    unreadable: u64,
    /// The records that would pass, but cannot be written.
    left_out: u64,
}

impl Passed {
    pub fn add(&mut self, outcome: Outcome) {
        *match outcome {
            Outcome::Meets => &mut self.meet,
            Outcome::Fails(condition) => &mut self.fail[condition as usize],
            Outcome::Undecided(Status::Unreadable) => &mut self.unreadable,
            Outcome::Undecided(_) => &mut self.timed_out,
        } += 1;
    }

    pub fn leave_out(&mut self) {
        self.left_out += 1;
    }

    pub fn count(&self, is_inverted: bool) -> u64 {
        if is_inverted { self.fail.iter().sum() } else { self.meet }
    }

    /// The last line of `filter`; nothing if no puzzle was read.
    pub fn summary(&self, is_inverted: bool) -> Option<String> {
        let read = Some(self.meet + self.fail.iter().sum::<u64>() + self.timed_out + self.left_out)
            .filter(|&read| read > 0)?;
        let by_flag = FLAGS.iter().zip(self.fail).map(|(flag, count)| (count, format!("dropped by {flag}")));
        let mut parts: Vec<(u64, String)> =
            if is_inverted { vec![(self.meet, "dropped by --invert".to_owned())] } else { by_flag.collect() };
        parts
            .extend([(self.timed_out, Status::Timeout.to_string()), (self.unreadable, Status::Unreadable.to_string())]);
        parts.push((self.left_out, "left out".to_owned()));
        let mut line =
            format!("Passed {} of {}", prose::grouped(self.count(is_inverted)), prose::grouped(read + self.unreadable));
        line.extend(
            parts.iter().filter(|part| part.0 > 0).map(|(count, why)| format!(" · {} {why}", prose::grouped(*count))),
        );
        Some(line)
    }
}
