//! Why something could not be read, and where.

/// Text that is not a puzzle. `Display` gives the line, the column and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", self.place())]
pub struct ReadError {
    line: u64,
    column: Option<usize>,
    cause: String,
    /// The text before the offending place, and from it on.
    excerpt: Option<Box<[String; 2]>>,
}

/// Characters kept on each side of the offending place.
const EXCERPT_REACH: usize = 100;

impl ReadError {
    /// About the input as a whole.
    pub(crate) fn whole(cause: impl Into<String>) -> Self {
        Self::on_line(0, cause)
    }

    pub(crate) fn on_line(line: u64, cause: impl Into<String>) -> Self {
        Self { line, column: None, cause: cause.into(), excerpt: None }
    }

    /// At character `column` (from 0) of a line, which starts at byte `offset` of its `text`.
    pub(crate) fn at(line: u64, column: usize, text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let (before, after) = text.split_at(offset);
        let start = before.char_indices().rev().nth(EXCERPT_REACH - 1).map_or(0, |(start, _)| start);
        let excerpt = [before[start..].to_owned(), after.chars().take(EXCERPT_REACH).collect()];
        Self { line, column: Some(column + 1), cause: cause.into(), excerpt: Some(Box::new(excerpt)) }
    }

    /// The line, counted from 1, or 0 if the error is about the input as a whole.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub(crate) fn excerpt(&self) -> Option<&[String; 2]> {
        self.excerpt.as_deref()
    }

    fn place(&self) -> String {
        match (self.line, self.column) {
            (0, _) => String::new(),
            (line, None) => format!("line {line}: "),
            (line, Some(column)) => format!("line {line}, column {column}: "),
        }
    }
}
