//! The same puzzles in other forms, to time reading against bare lines.

use std::fmt::Write;

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Form {
    /// `_` for each blank
    Underscores,
    /// An id before each line
    Id,
    JsonLines,
    /// JSON Lines in which keys come and go
    UnevenJson,
    /// Nine lists of nine on each line, with 0 for a blank
    Lists,
    /// The same with `null`
    Nulls,
    /// One long array of objects
    JsonArray,
    /// With a header and quoted fields
    Csv,
    /// Nine rows, and an empty line
    Rows,
    /// Under titles that vary
    Titled,
    Framed,
    /// 9x9 fields, with empty ones for blanks
    Sheet,
    /// No two records in a row have the same form
    Mixed,
}

const MIXED: [Form; 6] = [Form::Id, Form::Rows, Form::JsonLines, Form::Framed, Form::Titled, Form::Sheet];

impl Form {
    pub fn file(self, puzzles: &[String]) -> String {
        let (head, foot) = match self {
            Self::Csv => ("\"id\",\"puzzle\",\"source\"\n", ""),
            Self::JsonArray => ("[", "]\n"),
            _ => ("", ""),
        };
        let mut file = head.to_owned();
        puzzles.iter().enumerate().for_each(|(index, puzzle)| self.push(&mut file, index + 1, puzzle));
        file + foot
    }

    fn push(self, file: &mut String, number: usize, puzzle: &str) {
        let size = puzzle.len().isqrt();
        let rows = |row: &dyn Fn(&str) -> String| -> Vec<String> {
            (0..size).map(|index| row(&puzzle[index * size..][..size]) + "\n").collect()
        };
        let cells = |text: &str, gap: &str| text.chars().map(String::from).collect::<Vec<String>>().join(gap);
        let object = || format!(r#"{{"id": {number}, "puzzle": "{puzzle}", "source": "list {}"}}"#, number % 13);
        let _ = match self {
            Self::Underscores => writeln!(file, "{}", puzzle.replace('.', "_")),
            Self::UnevenJson => {
                let extra =
                    ["", r#", "tags": ["a", "b"]"#, r#", "note": "by hand", "rating": 2.5"#][number * 7 % 11 % 3];
                writeln!(file, r#"{{"id": {number}, "puzzle": "{puzzle}"{extra}}}"#)
            }
            Self::Lists | Self::Nulls => {
                let lists = rows(&|row| format!("[{}]", cells(row, ", "))).join(", ").replace('\n', "");
                writeln!(file, "[{}]", lists.replace('.', if self == Self::Lists { "0" } else { "null" }))
            }
            Self::Id => writeln!(file, "{number} {puzzle}"),
            Self::JsonLines => writeln!(file, "{}", object()),
            Self::JsonArray => write!(file, "{}{}", if number > 1 { ",\n" } else { "" }, object()),
            Self::Csv => writeln!(file, r#""{number}","{puzzle}","list, {}""#, number % 13),
            Self::Rows => writeln!(file, "{}", rows(&str::to_owned).concat()),
            Self::Titled => {
                let title = [
                    format!("Grid {number:02}"),
                    format!("Puzzle {number} (hard)"),
                    format!("Monday, {} July", number % 31 + 1),
                ];
                write!(file, "{}\n{}", title[number * 7 % 11 % 3], rows(&|row| row.replace('.', "0")).concat())
            }
            Self::Sheet => writeln!(file, "{}", rows(&|row| cells(row, ",").replace('.', "")).concat()),
            Self::Framed => {
                let side = size.isqrt();
                let rule = format!("+{}", "-".repeat(2 * side + 1)).repeat(side) + "+\n";
                let part = |row: &str, index: usize| format!("| {} ", cells(&row[index * side..][..side], " "));
                let rows = rows(&|row| (0..side).map(|index| part(row, index)).collect::<String>() + "|");
                writeln!(file, "{rule}{}", rows.chunks(side).map(|band| band.concat() + &rule).collect::<String>())
            }
            Self::Mixed => return MIXED[number % MIXED.len()].push(file, number, puzzle),
        };
    }
}
