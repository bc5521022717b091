//! Which attempt belongs to which puzzle, where they come from two inputs.

use std::collections::{HashMap, VecDeque};

use crate::read::{ID_KEYS, Record};

/// Pairs puzzles with attempts: by their ids if both have the same id field, and else in order.
///
/// Read both inputs with their fields, and the attempts with
/// [`Options::attempts_only`](crate::read::Options::attempts_only).
#[derive(Debug, Default)]
pub struct Pairing {
    /// The names of the id among the puzzles' fields, and among the attempts'.
    id_fields: Option<[String; 2]>,
    /// Attempts that came before their puzzles, by id.
    waiting: HashMap<String, VecDeque<Record>>,
}

fn id(record: &Record, field: &str) -> String {
    record.field(field).map_or("", |id| id.text().trim()).to_owned()
}

/// An attempt may have an `id` of its own beside that of its puzzle.
fn id_fields(puzzle: &Record, attempt: &Record) -> Option<[String; 2]> {
    let other_ids = puzzle.fields().map(|field| field.name()).filter(|name| is_named_as_id(name));
    let same_names = ID_KEYS.iter().copied().chain(other_ids).map(|name| [name; 2]);
    let mut pairs = [["puzzle_id"; 2], ["id", "puzzle_id"], ["id", "custom_id"]].into_iter().chain(same_names);
    let pair = pairs.find(|[own, other]| puzzle.field(own).is_some() && attempt.field(other).is_some())?;
    Some(pair.map(str::to_owned))
}

fn is_named_as_id(name: &str) -> bool {
    name.ends_with("Id") || name.ends_with("ID") || name.ends_with("_id") || ["qid", "pid", "name"].contains(&name)
}

fn take_waiting(waiting: &mut HashMap<String, VecDeque<Record>>, id: &str) -> Option<Record> {
    let queue = waiting.get_mut(id)?;
    let attempt = queue.pop_front();
    if queue.is_empty() {
        waiting.remove(id);
    }
    attempt
}

impl Pairing {
    /// Gives the next puzzle its attempt, and takes as many of `attempts` as that needs. False if they go in order
    /// and none is left. A puzzle whose id no attempt has [cannot be judged](Record::cannot_be_judged).
    pub fn pair(&mut self, puzzle: &mut Record, mut attempts: impl Iterator<Item = Record>) -> bool {
        let mut first = None;
        if self.id_fields.is_none() {
            first = attempts.next();
            self.id_fields = first.as_ref().and_then(|attempt| id_fields(puzzle, attempt));
        }
        let Some([own_field, other_field]) = &self.id_fields else {
            return first.inspect(|attempt| puzzle.take_attempt(attempt)).is_some();
        };
        let wanted = id(puzzle, own_field);
        let (mut attempts, mut found) = (first.into_iter().chain(attempts), take_waiting(&mut self.waiting, &wanted));
        while found.is_none()
            && let Some(attempt) = attempts.next()
        {
            match id(&attempt, other_field) {
                id if id == wanted => found = Some(attempt),
                id => self.waiting.entry(id).or_default().push_back(attempt),
            }
        }
        match found {
            Some(attempt) => puzzle.take_attempt(&attempt),
            None => puzzle.bar_from_judging(format!("no attempt has the {other_field} `{wanted}`")),
        }
        true
    }

    /// If attempts go by id: the name of that field, and the first of those taken that no puzzle has asked for.
    pub fn first_unpaired(&self) -> Option<(&str, &Record)> {
        let first = self.waiting.values().flatten().min_by_key(|attempt| attempt.line())?;
        Some((&self.id_fields.as_ref()?[1], first))
    }
}
