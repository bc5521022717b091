//! A file for each way of writing puzzles down. `plain` tries the others on each line.

mod blank_grid;
pub mod brackets;
mod broken_line;
mod candidate_grid;
mod csv;
mod damage;
pub mod documents;
mod drawn;
mod html_table;
mod latex;
mod link_line;
mod lists;
pub mod markup;
mod object_trace;
mod objects;
mod one_line;
pub mod openings;
pub mod plain;
mod rule_lines;
mod ruled_line;
mod sheet;
mod torn;
pub mod workbook;
