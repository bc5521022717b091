//! The records of `count --estimate`.

use ninefold::read::Record;
use ninefold::{Estimate, Grid, Status};

use super::diagnosis::remark;
use super::records::Report;

const ROUGH: &str = "this estimate is too rough for an interval; the count may be well above it";
const STUCK: &str = "no estimate, since too few random tries reached a solution";

impl Report<'_> {
    pub fn estimated(&mut self, record: &Record, puzzle: &Grid, found: Estimate) {
        let (status, has_numbers) = (found.status, !matches!(found.status, Status::Timeout | Status::Stuck));
        self.page.summary.add(status);
        self.warn_of_clash(record, puzzle, status);
        let message = match status {
            Status::Stuck => Some(STUCK.to_owned()),
            Status::Multiple => found.is_rough().then(|| ROUGH.to_owned()),
            _ => remark(puzzle, status),
        };
        if let Some(message) = message.as_ref().filter(|_| status != Status::Unsolvable) {
            self.warn(record, || message.clone());
        }
        if !self.is_structured() {
            return match found.exact {
                _ if !has_numbers => self.no_result(status),
                Some(count) => self.word(&count.to_string()),
                None => self.word(&format!("~{}", found.estimate)),
            };
        }
        let mut fields = self.fields(record, status);
        if let Some(count) = found.exact {
            fields.number("count", count);
            fields.literal("limit_reached", "false");
        }
        let numbers = [("estimate", found.estimate), ("low", found.low), ("high", found.high)];
        fields.finish_with(message.as_deref(), |fields| {
            for (name, number) in numbers.into_iter().take(if found.is_rough() { 1 } else { 3 }).filter(|_| has_numbers)
            {
                fields.literal(name, &found.exact.map_or_else(|| format!("{number:.4}"), |count| count.to_string()));
            }
        });
    }
}
