//! Which field holds the attempt: what the names of fields say, and the choice among them.
//!
//! A data set often has the answer key beside a model's reply. Grading the key would make every model perfect, so
//! where two fields could be the attempt, neither is taken.

use smallvec::SmallVec;

use super::names::{Role, is_one_of};
use super::options::AttemptField;
use super::syntax::chat;

/// How good a field's claim is to hold the attempt, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FieldClaim {
    /// It is named as what a player or a model gave.
    Attempt,
    /// It is named `answer` or `output`, which is the key in some files and the attempt in others.
    Answer,
    /// It is named `solution`. With nothing better, the data set's own key is checked.
    Solution,
    /// It has another name for the key, and is never taken unasked.
    Key,
    /// Its name says nothing, but it holds a grid that goes beyond the puzzle.
    Unnamed,
}

const ATTEMPTS: &[&str] = &[
    "attempt",
    "reply",
    "replie",
    "response",
    "prediction",
    "predicted",
    "pred",
    "guess",
    "submission",
    "generation",
    "generated",
    "assistant",
];
const ANSWERS: &[&str] = &["answer", "output", "completion"];
const KEYS: &[&str] = &["solved", "target", "label", "truth", "expected", "gold", "reference", "key"];

/// Before `answer` or `solution`, these say whose it is.
const OF_PLAYERS: &[&str] = &[
    "model",
    "llm",
    "gpt",
    "pred",
    "generated",
    "user",
    "player",
    "student",
    "submitted",
    "proposed",
    "attempt",
    "extracted",
    "parsed",
];
const OF_SETTERS: &[&str] = &[
    "correct",
    "true",
    "gold",
    "expected",
    "reference",
    "truth",
    "target",
    "official",
    "ideal",
    "desired",
    "oracle",
    "canonical",
    "right",
];

/// Before `response`, these leave it open whether it is the key.
const OF_EITHER: &[&str] = &["best", "chosen", "sample", "example", "teacher"];

/// At the end of a name, these say only how the value is written.
const SPELLINGS: &[&str] = &["text", "grid", "board", "string", "str", "raw", "content"];

/// Fields that may show a grid, and are never an attempt.
const PROMPTS: &[&str] = &["prompt", "instruction", "instructions", "system", "example", "examples", "mask"];

impl FieldClaim {
    /// What a name says, whatever its letter case and punctuation: `model_answer`, `modelAnswer`, `Reply 2`.
    pub fn of_name(name: &[u8]) -> Option<Self> {
        let letters = name.iter().filter(|each| each.is_ascii_alphabetic()).map(u8::to_ascii_lowercase);
        let letters: SmallVec<[u8; 32]> = letters.collect();
        let name = before(&letters, SPELLINGS).unwrap_or(&letters);
        let is_of = |start: &[u8], words: &[&str]| {
            words.iter().any(|word| start.windows(word.len()).any(|part| part == word.as_bytes()))
        };
        if let Some(start) = before(name, ATTEMPTS) {
            let is_open = || if is_of(start, OF_EITHER) { Self::Answer } else { Self::Attempt };
            return Some(if is_of(start, OF_SETTERS) { Self::Key } else { is_open() });
        }
        match (before(name, ANSWERS), before(name, &["solution"])) {
            (Some(b"" | b"final"), _) => Some(Self::Answer),
            (_, Some(b"")) => Some(Self::Solution),
            // `--keep` puts this before a name that is taken.
            (_, Some(b"input")) => Some(Self::Key),
            (Some(start), _) | (_, Some(start)) if is_of(start, OF_PLAYERS) => Some(Self::Attempt),
            (Some(start), _) | (_, Some(start)) => is_of(start, OF_SETTERS).then_some(Self::Key),
            _ => before(name, KEYS).filter(|start| !is_of(start, OF_PLAYERS)).map(|_| Self::Key),
        }
    }

    /// The claim of a field with this name and value. `holds_attempt` says whether the value could be one.
    pub fn of(name: &[u8], value: &[u8], holds_attempt: impl FnOnce() -> bool) -> Option<Self> {
        match Self::of_name(name) {
            _ if chat::has_answer(value) => Some(Self::Attempt),
            Some(Self::Attempt) if is_one_cell_of_many(name) => Some(Self::Unnamed),
            Some(claim) if claim < Self::Key => (!is_count_or_flag(value)).then_some(claim),
            claim => (!is_about_puzzle(name) && holds_attempt()).then(|| claim.unwrap_or(Self::Unnamed)),
        }
    }
}

/// What stands before one of these words, or its plural, at the end of a name.
fn before<'a>(name: &'a [u8], words: &[&str]) -> Option<&'a [u8]> {
    let singular = name.strip_suffix(b"s").unwrap_or(name);
    words.iter().find_map(|word| singular.strip_suffix(word.as_bytes()).or_else(|| name.strip_suffix(word.as_bytes())))
}

/// As in `pred_0` to `pred_80`. Even the smallest grid has a column 15.
fn is_one_cell_of_many(name: &[u8]) -> bool {
    name.ends_with(b"15")
}

/// Whether a value is only a count or a flag, as in `"attempt": 2`.
fn is_count_or_flag(value: &[u8]) -> bool {
    (1..=8).contains(&value.len()) && value.iter().all(|byte| byte.is_ascii_digit() || *byte == b'.')
        || is_one_of(value, &["true", "false"])
}

fn is_about_puzzle(name: &[u8]) -> bool {
    let role = Role::of(name);
    role.is_context() || matches!(role, Role::Puzzle | Role::Question) || is_one_of(name, PROMPTS)
}

/// The field that holds the attempts of an input, if any does.
#[derive(Clone, Debug, Default)]
pub struct ChosenField(Option<(String, FieldClaim)>);

impl ChosenField {
    /// Chooses among the fields of an input's first records. An error says why it cannot.
    pub fn among(claims: &[(String, FieldClaim)], wanted: &AttemptField) -> Result<Self, String> {
        let has_key = claims.iter().any(|(_, claim)| matches!(claim, FieldClaim::Solution | FieldClaim::Key));
        let may_be_taken = |claim: FieldClaim| match wanted {
            AttemptField::Played => claim == FieldClaim::Attempt || claim == FieldClaim::Answer && has_key,
            _ => claim < FieldClaim::Key,
        };
        let best = claims.iter().filter(|(_, claim)| may_be_taken(*claim)).min_by_key(|(_, claim)| *claim);
        let choice = Self(best.cloned());
        claims.iter().find_map(|(name, claim)| choice.objection(name, *claim, wanted)).map_or(Ok(choice), Err)
    }

    pub fn name(&self) -> Option<&str> {
        self.0.as_ref().map(|(name, _)| name.as_str())
    }

    /// Whether a field with this claim could as well be the attempt.
    pub fn is_contested_by(&self, claim: FieldClaim, wanted: &AttemptField) -> bool {
        match (&self.0, claim) {
            (None, _) if *wanted == AttemptField::Played => matches!(claim, FieldClaim::Attempt | FieldClaim::Unnamed),
            (None, _) => true,
            (Some((_, own)), FieldClaim::Unnamed) => *own > FieldClaim::Attempt,
            (Some((_, own)), _) => claim <= *own && claim < FieldClaim::Solution,
        }
    }

    /// Why another field leaves it open what is to be judged.
    pub fn objection(&self, name: &str, claim: FieldClaim, wanted: &AttemptField) -> Option<String> {
        let is_other = self.name().is_none_or(|own| !own.eq_ignore_ascii_case(name));
        (is_other && self.is_contested_by(claim, wanted)).then(|| match self.name() {
            Some(own) => format!("both `{own}` and `{name}` could be the attempt; choose with `attempt_field=…`"),
            None => format!("no attempt was found, but `{name}` may be one; if so, add `attempt_field={name}`"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::FieldClaim::{self, *};

    #[test]
    fn names_tell_attempts_from_keys() {
        for (claim, names) in [
            (Some(Attempt), "attempt Replies model_answer modelOutput generated_text y_pred prediction2 user_solution"),
            (Some(Answer), "answer ANSWERS output completion final_answer best_response"),
            (Some(Solution), "solution solutions solution_str"),
            (Some(Key), "ground_truth correct_answer ideal_response answer_key labels solved_grid input_solution"),
            (None, "id model response_time puzzle board predicted_label"),
        ] {
            names.split(' ').for_each(|name| assert_eq!(FieldClaim::of_name(name.as_bytes()), claim, "{name}"));
        }
    }
}
