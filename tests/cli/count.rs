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
