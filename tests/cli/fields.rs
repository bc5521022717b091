//! `--lines`, `--field` and `--keep`.

use serde_json::json;

use crate::{EASY, HARD, HARD_SOLUTION, piped};

#[test]
fn with_lines_each_line_has_one_answer_whatever_it_holds() {
    let input = format!("A title\n{HARD}\n\n# {EASY}\n53..7....\n{{\"puzzle\": \"{HARD}\"}}\n[\n{HARD} {EASY}");
    let run = piped("solve -q -f line --lines", input);
    let expected = "- + - - - + - +".split(' ').map(|line| if line == "+" { HARD_SOLUTION } else { "unreadable" });
    assert!(run.lines().into_iter().eq(expected) && run.status == 2, "{}", run.out);
    assert!(run.err.contains("line 3: no puzzle on this line"), "{}", run.err);
}

#[test]
fn field_names_the_puzzle() {
    let run = piped("solve -q -f line --field b.c", json!({"puzzle": EASY, "b": {"c": HARD}}).to_string());
    assert_eq!((run.lines(), run.status), (vec![HARD_SOLUTION], 0));
    let run = piped("solve -f line --field c", format!("a,b\n{EASY},{HARD}\n"));
    assert!(run.status == 2 && run.out.is_empty() && run.err.contains("no column `c`"), "{}", run.err);
}

#[test]
fn kept_fields_come_after_ours_and_take_no_name_of_ours() {
    let input = format!("id,puzzle,status,note\n007,{HARD},new,\"=1+1, \"\"so\"\"\"\n8,{},old,\n", &HARD[1..]);
    let run = piped("check -f csv --keep all", input.clone());
    assert!(run.lines()[0].ends_with(",message,rules,id,input_status,note"), "{}", run.out);
    assert!(run.lines()[1].ends_with(r#",007,new,"'=1+1, ""so""""#), "{}", run.out);
    assert!(run.lines()[2].contains("unreadable") && run.lines()[2].ends_with(",8,old,"), "{}", run.out);
    let record = &piped("solve -f json --keep note,id", input).json()[0];
    assert_eq!(
        (&record["id"], &record["note"], record.get("input_status")),
        (&json!("007"), &json!("=1+1, \"so\""), None)
    );
}

#[test]
fn kept_json_keeps_its_type_and_plain_text_has_a_label() {
    let input = json!({"id": 7, "puzzle": HARD, "about": {"tags": ["a", null]}}).to_string();
    for command in ["solve", "check", "count", "convert", "rate", "explain"] {
        let record = &piped(&format!("{command} -f json --keep id,about.tags"), input.replace(HARD, EASY)).json()[0];
        assert_eq!((&record["id"], &record["about.tags"]), (&json!(7), &json!(["a", null])), "{command}");
    }
    let odd = format!(r#"{{"puzzle": "{HARD}", "a": NaN, "b": {{"id": 18446744073709551617123, "c": [1.10]}}}}"#);
    let run = piped("convert -f csv --keep a,b.id,b.c.0", odd);
    assert!(run.lines()[1].ends_with(",NaN,18446744073709551617123,1.10"), "{}", run.out);
    let run = piped("convert -f json --keep label,id", format!("Monday\n{HARD}\n{EASY} # Tuesday\n"));
    assert_eq!(run.json().iter().map(|record| record["label"].clone()).collect::<Vec<_>>(), ["Monday", "Tuesday"]);
    assert!(run.err.contains("no record has a field `id`"), "{}", run.err);
}

#[test]
fn all_leaves_out_nothing_but_the_puzzle_itself() {
    let chat = json!([{"role": "user", "content": HARD}, {"role": "assistant", "content": "hm"}]);
    for (input, name, value) in [
        (
            json!({"question": format!("Solve this: {HARD}")}).to_string(),
            "question",
            json!(format!("Solve this: {HARD}")),
        ),
        (json!({"id": 1, "data": {"puzzle": HARD, "id": 2}}).to_string(), "data.id", json!(2)),
        (json!({"messages": chat}).to_string(), "messages", chat),
        (format!("id,puzzle\n1,{HARD},extra\n"), "3", json!("extra")),
        (format!("<game><puzzle>{HARD}</puzzle><by><name lang='en'>Ann</name></by></game>"), "by.name", json!("Ann")),
    ] {
        let run = piped("convert -f json --keep all", &*input);
        assert_eq!(run.json()[0][name], value, "{input}");
        assert_eq!(piped("convert -f line", run.out).lines(), [HARD], "{input}");
    }
}
