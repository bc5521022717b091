//! Why something could not be read, and where.

/// Text that is not a puzzle. `Display` gives the line, the column and the cause, with any [setting](crate::prose) that
/// would help.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", self.place())]
pub struct ReadError {
    kind: ReadErrorKind,
    line: u64,
    column: Option<usize>,
    cause: String,
    excerpt: Option<Box<[String; 2]>>,
    /// For an error in a picture: its page and grid, and a drawing of what was read. Either may be empty.
    pictured: Option<Box<[String; 2]>>,
}

/// What sort of trouble a [`ReadError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The bytes could not be read or unpacked.
    Io,
    /// Nothing in the input looks like a puzzle.
    NoPuzzle,
    /// It is a kind of file that is not read, such as Parquet.
    Unsupported,
    /// It is a picture that cannot be read for sure.
    Picture,
    /// It is damaged, can be read in two ways, or is past a limit.
    Invalid,
}

/// The part of the input that is wrong, and why, before its line is worked out.
pub type Fault<'a> = (&'a [u8], String);

/// Characters kept on each side of the offending place.
pub const EXCERPT_REACH: usize = 100;

impl ReadError {
    /// About the input as a whole.
    pub(crate) fn whole(cause: impl Into<String>) -> Self {
        Self::on_line(0, cause)
    }

    pub(super) fn on_line(line: u64, cause: impl Into<String>) -> Self {
        Self { kind: ReadErrorKind::Invalid, line, column: None, cause: cause.into(), excerpt: None, pictured: None }
    }

    /// At character `column`, from 0, with the line's text on each side of it.
    pub(super) fn at(line: u64, column: usize, [before, after]: [&str; 2], cause: impl Into<String>) -> Self {
        let start = before.char_indices().rev().nth(EXCERPT_REACH - 1).map_or(0, |(start, _)| start);
        let excerpt = [before[start..].to_owned(), after.chars().take(EXCERPT_REACH).collect()];
        Self { column: Some(column + 1), excerpt: Some(Box::new(excerpt)), ..Self::on_line(line, cause) }
    }

    pub(super) fn in_picture(self, place: &str, drawing: &str) -> Self {
        Self { pictured: Some(Box::new([place, drawing].map(str::to_owned))), ..self.of_kind(ReadErrorKind::Picture) }
    }

    pub(super) fn of_kind(self, kind: ReadErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn of_io(error: impl std::fmt::Display) -> Self {
        Self::whole(format!("cannot be read: {error}")).of_kind(ReadErrorKind::Io)
    }

    pub(super) fn no_puzzle() -> Self {
        Self::whole("no puzzle found; a puzzle is 81 cells on a line or 9 rows of 9, with . or 0 for a blank")
            .of_kind(ReadErrorKind::NoPuzzle)
    }

    /// What sort of trouble it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line, counted from 1, or 0 if the error is about the input as a whole.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The text of the line before the offending place, and from it on. It may hold control characters.
    pub fn excerpt(&self) -> Option<[&str; 2]> {
        self.excerpt.as_ref().map(|parts| parts.each_ref().map(String::as_str))
    }

    /// For a grid in a picture that is in doubt, what was read, with the doubtful cells in brackets. It reads back as text.
    pub fn drawing(&self) -> Option<&str> {
        self.pictured.as_ref().map(|parts| parts[1].as_str()).filter(|drawing| !drawing.is_empty())
    }

    /// The column in characters, counted from 1, if the error is at one place in its line.
    pub fn column(&self) -> Option<usize> {
        self.column
    }

    /// What is wrong, without the place.
    pub fn reason(&self) -> &str {
        &self.cause
    }

    /// For an error in text that was taken out of a larger input, where it has another line.
    pub(super) fn moved_to(&self, line: u64, within: &str) -> Self {
        Self { line, column: None, cause: format!("{within}{}", self.cause), ..self.clone() }
    }

    fn place(&self) -> String {
        if let Some([place, _]) = self.pictured.as_deref() {
            return if place.is_empty() { String::new() } else { format!("{place}: ") };
        }
        match (self.line, self.column) {
            (0, _) => String::new(),
            (line, None) => format!("line {line}: "),
            (line, Some(column)) => format!("line {line}, column {column}: "),
        }
    }
}
