//! The part of a model's reply that is its answer.

use memchr::memmem;

use crate::read::claims::FieldClaim;
use crate::read::names::is_one_of;
use crate::read::syntax::chat;
use crate::read::syntax::json::Json;

/// What opens and closes an answer, in the order in which they are looked for.
const TAGS: [(&str, &str); 3] =
    [("<answer", "</answer>"), ("<final_answer", "</final_answer>"), ("<solution", "</solution>")];

const ENDS_OF_THOUGHT: [&str; 2] = ["</think>", "</thinking>"];

const BOX: &[u8] = b"\\boxed{";

const THOUGHT_KEYS: &[&str] = &["reasoning", "reasoning_content", "thinking", "thought", "thoughts", "rationale"];

/// The values within a list or an object that may be the answer: not the other turns of a chat, the thinking or the key.
pub fn parts(reply: Json<'_>) -> Vec<Json<'_>> {
    let may_answer = |key: &[u8]| !is_one_of(key, THOUGHT_KEYS) && FieldClaim::of_name(key) != Some(FieldClaim::Key);
    match chat::last_turn_of_model(reply) {
        Some(turn) => vec![turn],
        None => reply.entries().filter(|entry| may_answer(&entry.key.text())).map(|entry| entry.value).collect(),
    }
}

/// What stands in the last answer tags or, with none, all that follows the model's thinking.
pub fn answer(reply: &[u8]) -> &[u8] {
    if memchr::memchr2(b'<', b'\\', reply).is_none() {
        return reply;
    }
    let lower_case = reply.to_ascii_lowercase();
    let end_of = |tag: &&str| Some(memmem::rfind(&lower_case, tag.as_bytes())? + tag.len());
    let start = ENDS_OF_THOUGHT.iter().filter_map(end_of).max().unwrap_or(0);
    // Thinking that was cut off never came to an answer.
    let end = memmem::find(&lower_case[start..], b"<think").map_or(reply.len(), |length| start + length);
    let (reply, lower_case) = (&reply[start..end], &lower_case[start..end]);
    TAGS.iter().find_map(|&tags| in_tags(reply, lower_case, tags)).or_else(|| boxed(reply)).unwrap_or(reply)
}

fn in_tags<'a>(reply: &'a [u8], lower_case: &[u8], (opener, closer): (&str, &str)) -> Option<&'a [u8]> {
    let (mut end, mut empty) = (reply.len(), None);
    for opening in memmem::rfind_iter(lower_case, opener) {
        let Some(start) = end_of_tag(&lower_case[..end], opening + opener.len()) else { continue };
        let length = memmem::find(&lower_case[start..end], closer.as_bytes());
        let inside = &reply[start..length.map_or(end, |length| start + length)];
        // A reply may speak of the tags, as in `<answer>...</answer>`. A stop sequence cuts off the last one.
        match length {
            Some(_) if inside.iter().any(u8::is_ascii_alphanumeric) => return Some(inside),
            Some(_) if !may_have_grid(&reply[start..]) => empty = Some(inside),
            None if may_have_grid(inside) => return Some(inside),
            _ => {}
        }
        end = opening;
    }
    empty
}

/// The place after a tag whose name ends at `name_end`, and which may have attributes.
fn end_of_tag(text: &[u8], name_end: usize) -> Option<usize> {
    let rest = text.get(name_end..).filter(|rest| matches!(rest, [b'>' | b' ', ..]))?;
    Some(name_end + memchr::memchr(b'>', rest)? + 1)
}

fn may_have_grid(text: &[u8]) -> bool {
    text.iter().filter(|byte| byte.is_ascii_digit()).count() > 8
}

/// What stands in LaTeX's last box, if that is long enough for a grid. A single step may be boxed too.
fn boxed(reply: &[u8]) -> Option<&[u8]> {
    let (rest, mut depth) = (&reply[memmem::rfind(reply, BOX)? + BOX.len()..], 1);
    let closes = |&byte: &u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    Some(&rest[..rest.iter().position(closes).unwrap_or(rest.len())]).filter(|inside| inside.len() >= 16)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_last_tags_after_any_thinking_hold_the_answer() {
        for (reply, answer) in [
            ("1 <ANSWER>2</ANSWER> 3", "2"),
            ("<answer>1</answer> No: <answer>I give up</answer>", "I give up"),
            ("<answer>1</answer>, in <answer>...</answer> or <answer> tags", "1"),
            ("1 <answer></answer>", ""),
            ("1 <answer>123456789", "123456789"),
            ("In <answer></answer> tags: 123456789", "In <answer></answer> tags: 123456789"),
            ("<answer format=\"line\">1</answer> 2 <answers>", "1"),
            ("<think>123456789, but wait", ""),
            ("<think><answer>1</answer></think>2", "2"),
            (r"1 \boxed{\begin{array}{c}2\end{array}} 3", r"\begin{array}{c}2\end{array}"),
            (r"1 \boxed{2}", r"1 \boxed{2}"),
        ] {
            assert_eq!(super::answer(reply.as_bytes()), answer.as_bytes(), "{reply}");
        }
    }
}
