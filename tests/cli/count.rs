use crate::{piped, sudoku};

#[test]
fn every_number_is_an_answer() {
    let run = sudoku("count puzzles/easy.txt puzzles/several-solutions.txt puzzles/impossible-no-clash.txt");
    assert_eq!((run.lines(), run.status), (vec!["1", "2", "0"], 0));
}

#[test]
fn only_the_default_limit_counts_as_giving_up() {
    let empty = ".".repeat(81);
    for (flags, answer, status) in
        [("", ">=1000000", 3), ("--limit 5", ">=5", 0), ("--no-limit --timeout 0.05", "timeout", 3)]
    {
        let run = piped(&format!("count {flags}"), empty.clone());
        assert_eq!((run.lines(), run.status), (vec![answer], status));
    }
    assert_eq!(piped("count --limit 1 -f json", empty).json()[0]["status"], "solved");
}

#[test]
fn a_list_ends_in_an_empty_line() {
    let run = sudoku("count --list -f line puzzles/several-solutions.txt puzzles/impossible-clash.txt");
    assert_eq!(run.lines().iter().map(|line| line.len()).collect::<Vec<usize>>(), [81, 81, 0, "unsolvable".len(), 0]);
    assert_eq!(piped("count --list --limit 9000 -f json", ".".repeat(81)).json().len(), 9000);
}

#[test]
fn an_estimate_is_marked_and_a_small_count_is_exact() {
    let input = format!("{}\n{}\n", ".".repeat(36), ".".repeat(16));
    let run = piped("count --estimate", &*input);
    assert!(matches!(run.lines()[..], ["~2.81e7" | "~2.82e7" | "~2.83e7", "288"]), "{}", run.out);
    assert_eq!((run.status, &*run.err), (0, ""));
    let records = piped("count --estimate -f json", &*input).json();
    let [low, estimate, high] = ["low", "estimate", "high"].map(|name| records[0][name].as_f64().expect("a number"));
    assert!(low < estimate && estimate < high && (estimate / 28_200_960.0 - 1.0).abs() < 0.01);
    assert!(
        records[0]["count"].is_null()
            && ["count", "estimate", "low", "high"].iter().all(|&name| records[1][name] == 288)
    );
    assert_eq!(records, piped("count --estimate -f json -j 1", &*input).json());
    assert_ne!(records, piped("count --estimate -f json --seed 5", &*input).json());
}

#[test]
fn the_estimate_comes_after_the_released_columns() {
    let run = piped("count --estimate -f csv --keep id", "id,puzzle\na,4..2.1....41.4..\nb,4..2.1....41.4.\n");
    assert!(run.lines()[0].ends_with(",count,limit_reached,box,symbols,message,rules,estimate,low,high,id"));
    assert!(
        run.lines()[1].ends_with(",unique,1,false,2x2,1234,,,1,1,1,a") && run.lines()[2].ends_with("needed\",,,,,b"),
        "{}",
        run.out
    );
}

#[test]
fn the_default_limit_suggests_an_estimate_and_a_rough_one_says_so() {
    assert!(piped("count", ".".repeat(81)).err.contains("--estimate"));
    assert!(piped("count --estimate", ".".repeat(400)).err.contains("line 1: this estimate is too rough"));
}
