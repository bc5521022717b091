use crate::sudoku;

/// People store seeds. Only a corrected rating may change the last of these.
#[test]
fn seeds_keep_their_puzzles() {
    for (options, expected) in [
        ("", ".5496....6.1.........542..........56.8.7...3...21...9......3..9516...7..79......8"),
        ("--solved", "854961372621837945937542681479328156185796234362154897248673519516489723793215468"),
        (
            "--symmetry rotate90 --clues 28-33 --skip 41",
            ".....59....97142..16.....3.81..5..4..7.1.6.5..2..8..63.5.....28..75286....86.....",
        ),
        (
            "--difficulty hard --symmetry rotate180",
            "..825.1........37.5....3.6....8..7.4.........1.6..2....9.5....7.14........5.419..",
        ),
    ] {
        assert_eq!(sudoku(&format!("generate --seed 2026 {options}")).lines(), [expected], "{options}");
    }
}

#[test]
fn a_run_is_the_same_in_shards_on_any_kernel_and_threads() {
    let run = |options: &str| sudoku(&format!("generate --seed 5 --difficulty medium -f json {options}")).out;
    let whole = run("-n 100 -j 1");
    assert_eq!(
        (whole.lines().count(), &whole),
        (100, &(run("-n 40 -j 3") + &run("--skip 40 -n 60 --kernel portable")))
    );
}

#[test]
fn a_fresh_seed_is_shown_and_repeats() {
    let first = sudoku("generate");
    assert_eq!(sudoku(&format!("generate --{}", first.err.to_lowercase())).out, first.out);
    assert_ne!(sudoku("generate").out, first.out);
}

#[test]
fn the_impossible_is_refused_and_the_rare_given_up() {
    for (options, status, reason) in [
        ("--clues 16", 2, "from 17 to 81 clues"),
        ("--clues 26 --symmetry rotate90", 2, "nearest count is 25"),
        ("--rating 6.3", 2, "nearest is 6.2"),
        ("--rating 1.9", 2, "nearest is 2.0"),
        ("--rating 1.0", 2, "at least 60 clues"),
        ("--rating 7.0 --difficulty easy", 2, "from 1.0 to 1.2"),
        ("--needs x-wing --difficulty medium", 2, "at least 3.2"),
        ("--needs direct-claiming", 2, "always comes first"),
        ("--clues 79 --needs x-wing", 2, "only last cells"),
        ("--clues 78-81 --difficulty hard", 2, "only last cells"),
        ("--size 4 --clues 3", 2, "from 4 to 16 clues"),
        ("--needs luck", 2, "the techniques are"),
        ("--clues 17 --attempts 50", 3, "after 50 attempts"),
        ("--clues 17 --timeout 0.01", 3, "time limit"),
    ] {
        let run = sudoku(&format!("generate {options}"));
        assert!(run.status == status && run.out.is_empty() && run.err.contains(reason), "{options}: {}", run.err);
    }
}
