//! A chat with a model: a list of turns, each of which says whose it is.

use super::json::Json;
use crate::read::names::is_one_of;

const SPEAKER_KEYS: &[&str] = &["role", "from", "speaker", "author"];
const MODELS: &[&str] = &["assistant", "gpt", "model", "bot", "ai"];

/// Whether a value is a list of turns, of which one is the model's.
pub fn has_answer(value: &[u8]) -> bool {
    value.starts_with(b"[") && value.contains(&b'{') && Json::parse(value).ok().and_then(last_turn_of_model).is_some()
}

pub fn last_turn_of_model(chat: Json<'_>) -> Option<Json<'_>> {
    let is_of_model = |turn: &Json<'_>| turn.member(SPEAKER_KEYS).is_some_and(|who| is_one_of(&who.text(), MODELS));
    chat.items().filter(|_| chat.is_list()).filter(is_of_model).last()
}
