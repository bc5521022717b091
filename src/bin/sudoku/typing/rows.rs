//! The rows that have been typed, each checked as it comes.

use ninefold::prose::counted;
use ninefold::read::Options;
use ninefold::{Grid, Shape};

use crate::report::text;

const BLANKS: &str = ".0_-*?xX";
const SEPARATORS: &str = "|+,;│┃║";
const BORDERS: &str = "-=+─━═┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛";

/// Unless a flag says otherwise, a first row has one of these lengths.
const SIZES: [usize; 4] = [9, 4, 6, 16];

pub struct TypedRows<'a> {
    options: &'a Options,
    /// Nothing for a row that is to be asked for again.
    rows: Vec<Option<Vec<u8>>>,
    size: Option<usize>,
    /// The last row that was refused for a clash. If it comes again, it is meant.
    disputed: Option<Vec<u8>>,
}

fn cells(line: &str) -> Vec<char> {
    line.chars().filter(|&each| !each.is_whitespace() && !SEPARATORS.contains(each)).collect()
}

/// Nine dashes may be an empty row.
fn is_border(line: &str, size: usize) -> bool {
    cells(line).iter().all(|&each| BORDERS.contains(each)) && (cells(line) != vec!['-'; size] || line.contains('+'))
}

/// Whether it is a border, or has mostly digits and blanks, and not too many.
pub fn may_be_row(line: &str) -> bool {
    let cells = cells(line);
    let usual = cells.iter().filter(|&&each| each.is_ascii_hexdigit() || BLANKS.contains(each)).count();
    is_border(line, 0) || cells.len() <= 25 && 3 * usual >= 2 * cells.len()
}

impl<'a> TypedRows<'a> {
    pub fn new(options: &'a Options) -> Self {
        let size = options.shape.map(Shape::size).or(options.symbols.map(|symbols| symbols.size()));
        Self { options, rows: Vec::new(), size, disputed: None }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn size(&self) -> usize {
        self.size.unwrap_or(SIZES[0])
    }

    /// The rows that are still to be typed, in order.
    fn missing(&self) -> Vec<usize> {
        (0..self.size()).filter(|&row| self.rows.get(row).is_none_or(Option::is_none)).collect()
    }

    /// Nothing once the grid is whole.
    pub fn prompt(&self) -> Option<String> {
        let (row, size) = (self.missing().first()? + 1, self.size());
        Some(if self.size.is_some() && size != SIZES[0] {
            format!("Row {row} of {size}: ")
        } else {
            format!("Row {row}: ")
        })
    }

    /// Takes the lines that came in one go, and says what is wrong with any.
    pub fn add(&mut self, lines: &[&str]) -> Vec<String> {
        if matches!(lines, [line] if line.trim().eq_ignore_ascii_case("back")) {
            self.rows.pop();
            self.size = if self.is_empty() { Self::new(self.options).size } else { self.size };
            return Vec::new();
        }
        let lines: Vec<&&str> = lines.iter().filter(|line| !is_border(line, self.size())).collect();
        // In a paste a bad row keeps its place. With more lines than rows, the next one must be its correction.
        let keeps_place = (2..=self.missing().len()).contains(&lines.len());
        let (mut complaints, mut passed) = (Vec::new(), 0);
        for line in lines {
            let Some(&row) = self.missing().get(passed) else {
                self.rows.clear();
                return vec![format!("Those are more than {} rows; start again.", self.size())];
            };
            match self.checked(row, line) {
                Ok(values) => {
                    self.size = Some(values.len());
                    self.rows.resize(self.rows.len().max(row + 1), None);
                    self.rows[row] = Some(values);
                }
                Err(fault) => {
                    complaints.push(format!("Row {} {fault}.", row + 1));
                    passed += usize::from(keeps_place);
                }
            }
        }
        complaints
    }

    /// The symbols of a grid of this size.
    fn symbols(&self, size: usize) -> String {
        let usual = || (1..=size as u32).filter_map(|value| char::from_digit(value, 36)).collect();
        self.options.symbols.map_or_else(usual, |symbols| symbols.to_string())
    }

    fn values(&self, cells: &[char]) -> Result<Vec<u8>, String> {
        let symbols = self.symbols(cells.len()).to_ascii_uppercase();
        let value = |(index, &cell): (usize, &char)| match symbols.find(cell.to_ascii_uppercase()) {
            Some(place) => Ok(place as u8 + 1),
            None if BLANKS.contains(cell) => Ok(0),
            None => {
                let shown = text::escape(&cell.to_string()).into_owned();
                Err(format!("has `{shown}` in cell {}, which is none of {symbols}", index + 1))
            }
        };
        cells.iter().enumerate().map(value).collect()
    }

    fn checked(&mut self, row: usize, line: &str) -> Result<Vec<u8>, String> {
        let cells = cells(line);
        let sets_size = self.size.is_none() && SIZES.contains(&cells.len()) && self.values(&cells).is_ok();
        if cells.len() != self.size() && !sets_size {
            let advice = if self.size.is_none() { "; --box names another size" } else { "" };
            return Err(format!("has {}, and needs {}{advice}", counted(cells.len() as u64, "cell"), self.size()));
        }
        let values = self.values(&cells)?;
        match self.clash(row, &values).filter(|_| self.disputed.as_ref() != Some(&values)) {
            Some(clash) => {
                self.disputed = Some(values);
                Err(format!("clashes: {clash}. If that is as printed, type the same row again"))
            }
            None => Ok(values),
        }
    }

    /// One that a new row has with itself or with an earlier one.
    fn clash(&self, row: usize, values: &[u8]) -> Option<String> {
        let size = values.len();
        let shape = self.options.shape.or(Shape::of_size(size))?;
        let with_row = |(other, earlier): (usize, &[u8])| {
            let mut all = vec![0; size * size];
            all[other * size..][..size].copy_from_slice(earlier);
            all[row * size..][..size].copy_from_slice(values);
            let clash = Grid::new(shape, &all).ok()?.first_clash()?;
            let [first, second] = clash.cells.map(|cell| shape.cell_name(cell));
            let symbol = self.symbols(size).to_ascii_uppercase().chars().nth(usize::from(clash.digit) - 1)?;
            clash
                .cells
                .iter()
                .any(|cell| cell / size == row)
                .then(|| format!("{symbol} is at both {first} and {second}"))
        };
        let earlier = self.rows.iter().enumerate().filter_map(|(other, values)| Some((other, values.as_deref()?)));
        [(row, values)].into_iter().chain(earlier).find_map(with_row)
    }

    pub fn text(&self) -> String {
        let symbols: Vec<char> = format!(".{}", self.symbols(self.size())).chars().collect();
        let line =
            |row: &Vec<u8>| row.iter().map(|&value| symbols[usize::from(value)]).chain(['\n']).collect::<String>();
        self.rows.iter().flatten().map(line).collect()
    }
}
