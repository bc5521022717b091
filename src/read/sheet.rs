//! A table of text with positions, as a workbook, a web page or a LaTeX document has it.

#[derive(Debug, Default)]
pub struct Sheet {
    /// Only the sheets of a workbook have one. Those also go on past their last cell.
    pub name: Option<String>,
    pub is_hidden: bool,
    /// From the top. Empty ones may be left out, and then the numbers show the gap.
    pub rows: Vec<SheetRow>,
}

#[derive(Debug, Default)]
pub struct SheetRow {
    /// Its place in the table, from 0.
    pub index: usize,
    /// The line that a message names.
    pub line: u64,
    /// From the left. An empty one is here only if the table draws it.
    pub cells: Vec<SheetCell>,
}

#[derive(Debug)]
pub struct SheetCell {
    pub column: usize,
    pub text: Vec<u8>,
    /// Why it has no value, if it is a formula's or an error.
    pub flaw: Option<&'static str>,
}

impl SheetRow {
    /// One with a cell in each column.
    pub fn of_texts(index: usize, line: u64, texts: Vec<Vec<u8>>) -> Self {
        let cell = |(column, text)| SheetCell { column, text, flaw: None };
        Self { index, line, cells: texts.into_iter().enumerate().map(cell).collect() }
    }

    pub fn cell(&self, column: usize) -> Option<&SheetCell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &self.cells[index])
    }
}
