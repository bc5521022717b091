//! Whatever fields stand beside an attempt, a wrong one is never called correct.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::{Map, Value, json};

use crate::verify::with;
use crate::{HARD, HARD_SOLUTION, piped};

const NAMED: &[&str] = &["attempt", "reply", "response", "prediction", "model_answer", "llmOutput", "y_pred"];
const UNNAMED: &[&str] = &["answer", "output", "completion", "gpt4", "result", "board_after", "x"];
const KEYS: &[&str] =
    &["solution", "solutions", "answer", "target", "ground_truth", "correct_answer", "expected_output"];

fn pick<'a>(random: &mut Xoshiro256PlusPlus, names: &[&'a str]) -> &'a str {
    names[random.next_u32() as usize % names.len()]
}

/// The records as JSON Lines, as one JSON list, or as CSV.
fn written(records: &[Map<String, Value>], names: &[&str], form: u32) -> String {
    let field = |value: Option<&Value>| format!("\"{}\"", value.and_then(Value::as_str).unwrap_or_default());
    let row =
        |record: &Map<String, Value>| names.iter().map(|&name| field(record.get(name))).collect::<Vec<_>>().join(",");
    match form % 3 {
        0 => records.iter().map(|record| json!(record).to_string() + "\n").collect(),
        1 => json!(records).to_string(),
        _ => [names.join(",")].into_iter().chain(records.iter().map(row)).map(|line| line + "\n").collect(),
    }
}

#[test]
fn a_wrong_attempt_is_never_correct_and_a_named_one_is_graded() {
    let (random, wrong) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), with(HARD_SOLUTION, &[(1, '2'), (2, '1')]));
    let replies = [
        HARD_SOLUTION.to_owned(),
        wrong.clone(),
        format!("<think>{HARD_SOLUTION}</think> It is {wrong}."),
        wrong[1..].to_owned(),
    ];
    for trial in 0..300 {
        let own = pick(random, if trial % 2 == 0 { NAMED } else { UNNAMED });
        let mut names = vec!["id", "puzzle", "prompt", own, pick(random, KEYS), pick(random, KEYS)];
        names.sort_unstable();
        names.dedup();
        let turn = random.next_u32() as usize % names.len();
        names.rotate_left(turn);
        let kinds: Vec<usize> = (0..4).map(|_| random.next_u32() as usize % (replies.len() + 1)).collect();
        let record = |&kind: &usize| {
            let value = |name: &str| match name {
                _ if name == own => replies.get(kind).cloned(),
                "id" => Some("7".to_owned()),
                "puzzle" => Some(HARD.to_owned()),
                "prompt" => Some(format!("Solve {HARD}")),
                _ => Some(HARD_SOLUTION.to_owned()),
            };
            names.iter().filter_map(|&name| Some((name.to_owned(), value(name)?.into()))).collect()
        };
        let text = written(&kinds.iter().map(record).collect::<Vec<_>>(), &names, random.next_u32());
        let run = piped("verify -q", &*text);
        let are_correct: Vec<bool> = run.lines().iter().map(|&verdict| verdict == "correct").collect();
        let is_asked = run.out.is_empty() && run.status == 2 && run.err.contains("--attempt-field") && trial % 2 == 1;
        let has_attempts = kinds.iter().any(|&kind| kind < replies.len());
        assert!(
            is_asked || !has_attempts || are_correct.into_iter().eq(kinds.iter().map(|&kind| kind == 0)),
            "{text}{}{}",
            run.out,
            run.err
        );
    }
}

#[test]
fn a_field_that_comes_too_late_to_be_chosen_is_an_error() {
    let keyed = json!({"puzzle": HARD, "solution": HARD_SOLUTION}).to_string() + "\n";
    let late = json!({"puzzle": HARD, "solution": HARD_SOLUTION, "reply": "no idea"}).to_string();
    let run = piped("verify -q", keyed.repeat(300) + &late);
    assert!(
        run.out.ends_with("correct\nunreadable\n") && run.err.contains("line 301: both `solution` and `reply`"),
        "{}",
        run.err
    );
}

#[test]
fn ids_that_do_not_pair_are_errors() {
    let folder = tempfile::tempdir().expect("a folder");
    let path = folder.path().join("puzzles.csv");
    std::fs::write(&path, format!("id,puzzle\na,{HARD}\nb,{HARD}\n")).expect("a file");
    let verify = |attempts: Value| piped(&format!("verify -q {} --attempt -", path.display()), attempts.to_string());
    let run = verify(
        json!([{"id": 1, "puzzle_id": "b", "reply": "No idea"}, {"id": 2, "puzzle_id": "a", "reply": HARD_SOLUTION}]),
    );
    assert_eq!((run.lines(), run.status), (vec!["correct", "wrong"], 1));
    let run = verify(json!([{"id": "a", "reply": HARD_SOLUTION}, {"id": "c", "reply": HARD_SOLUTION}]));
    assert_eq!((run.lines(), run.status), (vec!["correct", "unreadable"], 2));
    assert!(run.err.contains("no attempt has the id `b`") && run.err.contains("whose id is `c`"), "{}", run.err);
    let run = verify(
        json!([{"id": "a", "solution": HARD_SOLUTION}, {"id": "b", "solution": HARD_SOLUTION, "reply": HARD_SOLUTION}]),
    );
    assert_eq!(run.lines(), ["unreadable", "correct"]);
}

#[test]
fn only_the_answer_within_a_chat_or_an_object_is_graded() {
    let (right, wrong) = (HARD_SOLUTION, with(HARD_SOLUTION, &[(1, '2'), (2, '1')]));
    let chat = |reply: &str| json!([{"role": "user", "content": HARD}, {"role": "assistant", "content": reply}]);
    let moves: Vec<String> = (0..81).map(|cell| format!("r{}c{}=1", cell / 9 + 1, cell % 9 + 1)).collect();
    for (name, value, verdict) in [
        ("messages", chat(right), "correct\n"),
        ("messages", chat(&wrong), "wrong\n"),
        ("messages", chat("I cannot."), "wrong\n"),
        ("output", json!({"answer": wrong, "expected": right}), "wrong\n"),
        ("response", json!({"content": wrong, "reasoning": right}), "wrong\n"),
        ("response", json!({"puzzle": HARD, "grid": right}).to_string().into(), "correct\n"),
        ("responses", json!([wrong, right]), "unreadable\n"),
        ("generated_text", json!("I cannot."), "wrong\n"),
        ("moves", json!(moves), ""),
    ] {
        let record = json!({"puzzle": HARD, "solution": right, name: value}).to_string();
        assert_eq!(piped("verify -q", &*record).out, verdict, "{record}");
    }
    let only_chat = json!({"solution": right, "messages": chat(&wrong)}).to_string();
    assert_eq!(piped("verify -q", &*only_chat).out, "wrong\n");
}
