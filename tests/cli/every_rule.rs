//! Each rule is whole: every command takes the manual's example of it.

use std::fs;

use ninefold::{Engine, Grid, Rule, Solver};

use crate::{HARD_SOLUTION, piped};

/// No 9x9 grid with the usual boxes breaks these.
const UNBREAKABLE: [&str; 2] = ["no-boxes", "no-rank-ties"];

/// The manual shows a map elsewhere.
const REGIONS: &str = "regions: aaaabbcccaaabbbcccaabbbbcccdddeeefffdddeeefffdddeeefffggghhhiiiggghhhiiiggghhhiii";

fn example(name: &str) -> Rule {
    let quoted = include_str!("../../docs/variants.md").split('`').chain([REGIONS]);
    quoted
        .filter_map(|text| text.parse().ok())
        .find(|rule: &Rule| rule.name() == name)
        .unwrap_or_else(|| panic!("no example of `{name}`"))
}

/// A full grid that keeps the rule.
fn full_grid(rule: &Rule) -> Grid {
    let empty = Grid::empty(Default::default()).with_rules([rule.clone()]).expect("it fits");
    Solver::new().first(true).solve(&empty).solution.unwrap_or_else(|| panic!("nothing keeps `{rule}`"))
}

/// The first rows, where the examples stand, are emptied.
fn opened(full: &Grid) -> String {
    full.to_string()
        .chars()
        .enumerate()
        .map(|(cell, digit)| if cell < 18 || cell % 4 == 0 { '.' } else { digit })
        .collect()
}

#[test]
fn every_rule_is_solved_counted_verified_diagnosed_hinted_shuffled_written_drawn_and_linked() {
    let rules: Vec<Rule> = Rule::names().map(example).collect();
    let grids: Vec<Grid> = rules.iter().map(full_grid).collect();
    let folder = tempfile::tempdir().expect("a folder");
    let page = |puzzle: &str| {
        let file = folder.path().join("page.svg");
        assert_eq!(piped(&format!("print --bare -o {}", file.display()), puzzle).err, "", "{puzzle}");
        fs::read_to_string(file).expect("a page")
    };
    let shapes = |page: String| page.matches(['<', 'M']).count();
    let plain = shapes(page(&format!(".{}", &HARD_SOLUTION[1..])));
    let others: Vec<Grid> =
        piped("generate -q --solved --seed 1 -n 200", "").out.lines().flat_map(str::parse).collect();
    let mut unbroken = Vec::new();
    for (rule, full) in rules.iter().zip(&grids) {
        let (cells, ruled) = (opened(full), |cells: &str| format!("{cells} rules: {rule}\n"));
        let (puzzle, count) = (ruled(&cells), |puzzle: &str| piped("count", puzzle).out);
        let solutions = format!(
            "{}\n",
            Solver::new().engine(Engine::Backtrack).count(&puzzle.parse().expect("it reads"), 10_000).solutions
        );
        assert_eq!(count(&puzzle), solutions, "{rule}");
        for command in
            ["convert --shuffle --seed 1", "convert -f link", "convert -f grid", "convert -f json", "convert -f csv"]
        {
            assert_eq!(count(&piped(command, puzzle.as_str()).out), solutions, "{rule}: {command}");
        }

        let verdict = |puzzle: &str, attempt: &str| {
            let record = serde_json::json!({"puzzle": puzzle.trim(), "attempt": attempt});
            piped("verify", record.to_string()).out
        };
        let solution = piped("solve --first -f line", puzzle.as_str()).out;
        assert_eq!(verdict(&puzzle, solution.trim()), "correct\n", "{rule}");

        let nearly_full = format!(".{}", &full.to_string()[1..]);
        assert!(piped("hint --reveal answer", ruled(&nearly_full)).out.contains("r1c1"), "{rule}");
        assert_ne!(shapes(page(&ruled(&nearly_full))), plain, "{rule}");

        let breaks =
            |other: &&Grid| (*other).clone().with_rules([rule.clone()]).is_ok_and(|grid| grid.breaches().count() > 0);
        let Some(breaker) = others.iter().find(breaks).map(Grid::to_string) else {
            unbroken.push(rule.name());
            continue;
        };
        assert_ne!(verdict(&ruled(&".".repeat(81)), &breaker), "correct\n", "{rule}");
        assert_eq!(piped("check --why -f json", ruled(&breaker)).json()[0]["breaches"][0]["rule"], rule.to_string());
    }
    assert_eq!(unbroken, UNBREAKABLE);
}
