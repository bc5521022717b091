//! The values that the JSON of setters' programs is made of.

use crate::grid::RuleError;
use crate::read::error::Fault;
use crate::read::syntax::json::Json;

/// A row and a column, from 1. A clue outside the grid has 0, or one more than its size.
pub type RowAndColumn = (usize, usize);

/// Reads a JSON value as one of them, or says why it is none.
pub trait JsonValues<'a>: Copy {
    /// Nothing if the member is missing or empty.
    fn set_member(self, name: &str) -> Option<Self>;
    fn needed(self, name: &str) -> Result<Self, Fault<'a>>;
    fn list(self) -> Result<impl Iterator<Item = Self>, Fault<'a>>;
    /// The items of a member; none if it is missing.
    fn items_of(self, name: &str) -> Result<Vec<Self>, Fault<'a>>;
    fn count(self) -> Result<u32, Fault<'a>>;
    fn count_or(self, name: &str, usual: u32) -> Result<u32, Fault<'a>>;
    fn flag_or(self, name: &str, usual: bool) -> bool;
    /// The text of a member; empty if it is missing.
    fn text_of(self, name: &str) -> String;
    /// A name such as `R1C2`.
    fn cell(self) -> Result<RowAndColumn, Fault<'a>>;
    fn cells(self) -> Result<Vec<RowAndColumn>, Fault<'a>>;
    /// Enough of its text to find it by.
    fn excerpt(self) -> String;
    fn fault(self, cause: impl ToString) -> Fault<'a>;
}

impl<'a> JsonValues<'a> for Json<'a> {
    fn set_member(self, name: &str) -> Option<Self> {
        self.member(&[name]).filter(|member| member.is_set())
    }

    fn needed(self, name: &str) -> Result<Self, Fault<'a>> {
        self.member(&[name]).ok_or_else(|| self.fault(format!("`{name}` is missing here")))
    }

    fn list(self) -> Result<impl Iterator<Item = Self>, Fault<'a>> {
        match self.is_list() || !self.is_set() {
            true => Ok(self.items()),
            false => Err(self.fault(format!("a list is needed in place of `{}`", self.excerpt()))),
        }
    }

    fn items_of(self, name: &str) -> Result<Vec<Self>, Fault<'a>> {
        Ok(self.member(&[name]).unwrap_or(Self::NULL).list()?.collect())
    }

    fn count_or(self, name: &str, usual: u32) -> Result<u32, Fault<'a>> {
        self.set_member(name).map_or(Ok(usual), Self::count)
    }

    fn flag_or(self, name: &str, usual: bool) -> bool {
        self.member(&[name]).map_or(usual, Self::is_true)
    }

    fn text_of(self, name: &str) -> String {
        self.set_member(name).map(|text| String::from_utf8_lossy(&text.text()).into_owned()).unwrap_or_default()
    }

    fn count(self) -> Result<u32, Fault<'a>> {
        let number = self.number().and_then(|number| number.try_into().ok());
        number.ok_or_else(|| self.fault(RuleError::NotANumber(self.excerpt())))
    }

    fn cell(self) -> Result<RowAndColumn, Fault<'a>> {
        let name = self.text().trim_ascii().to_ascii_lowercase();
        let parts = name.strip_prefix(b"r").and_then(|rest| str::from_utf8(rest).ok()?.split_once('c'));
        let cell = parts.and_then(|(row, column)| row.parse().ok().zip(column.parse().ok()));
        cell.ok_or_else(|| self.fault(RuleError::NotACell(self.excerpt())))
    }

    fn cells(self) -> Result<Vec<RowAndColumn>, Fault<'a>> {
        self.list()?.map(Self::cell).collect()
    }

    fn excerpt(self) -> String {
        let text = self.text();
        String::from_utf8_lossy(&text[..text.len().min(160)]).chars().take(40).collect()
    }

    fn fault(self, cause: impl ToString) -> Fault<'a> {
        (self.raw, cause.to_string())
    }
}
