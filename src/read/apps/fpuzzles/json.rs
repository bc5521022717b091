//! The values that f-puzzles' JSON is made of.

use crate::grid::RuleError;
use crate::read::error::Fault;
use crate::read::line;
use crate::read::names::is_one_of;
use crate::read::syntax::brackets::{Kind, Node};

/// A row and a column, from 1. A clue outside the grid has 0, or one more than its size.
pub type Cell = (usize, usize);

#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub text: &'a [u8],
    pub node: &'a Node,
}

impl<'a> Json<'a> {
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.node.items.iter().map(move |node| Self { node, ..self })
    }

    /// Whether it is there or not, even as `null`.
    pub fn any_member(self, names: &[&str]) -> Option<Self> {
        self.items().find(|item| is_one_of(item.node.name(self.text), names))
    }

    /// Nothing if it is empty.
    pub fn member(self, name: &str) -> Option<Self> {
        self.any_member(&[name]).filter(|member| member.is_set())
    }

    pub fn needed(self, name: &str) -> Result<Self, Fault> {
        self.any_member(&[name]).ok_or_else(|| self.fault(format!("`{name}` is missing here")))
    }

    pub fn is_set(self) -> bool {
        !self.node.items.is_empty()
            || self.node.is_scalar() && !is_one_of(self.written().trim_ascii(), &["false", "null", "None", ""])
    }

    pub fn is_true(self) -> bool {
        is_one_of(self.written(), &["true", "1"])
    }

    pub fn written(self) -> &'a [u8] {
        &self.text[self.node.span.clone()]
    }

    /// Enough of it to find it by.
    pub fn excerpt(self) -> String {
        excerpt(self.written())
    }

    pub fn name(self) -> String {
        excerpt(self.node.name(self.text))
    }

    pub fn fault(self, cause: impl ToString) -> Fault {
        (self.node.key.as_ref().unwrap_or(&self.node.span).start, cause.to_string())
    }

    pub fn list(self) -> Result<impl Iterator<Item = Self> + Clone, Fault> {
        match self.node.kind == Kind::List || !self.is_set() {
            true => Ok(self.items()),
            false => Err(self.fault(format!("a list is needed in place of `{}`", self.excerpt()))),
        }
    }

    /// As a number or as a string. A data frame may have added `.0`.
    pub fn number(self) -> Result<u32, Fault> {
        let digits = self.written().trim_ascii();
        let number =
            line::number(digits.strip_suffix(b".0").unwrap_or(digits)).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| self.fault(RuleError::NotANumber(self.excerpt())))
    }

    pub fn cell(self) -> Result<Cell, Fault> {
        let name = self.written().trim_ascii().to_ascii_lowercase();
        let parts = name.strip_prefix(b"r").and_then(|rest| str::from_utf8(rest).ok()?.split_once('c'));
        let cell = parts.and_then(|(row, column)| row.parse().ok().zip(column.parse().ok()));
        cell.ok_or_else(|| self.fault(RuleError::NotACell(self.excerpt())))
    }

    pub fn cells(self) -> Result<Vec<Cell>, Fault> {
        self.list()?.map(Self::cell).collect()
    }
}

fn excerpt(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(160)]).chars().take(40).collect()
}
