//! Workbooks, as spreadsheet programs write them and as none does.

use super::forms::any_shape;
use super::packing::zip;
use super::read;
use crate::grid::{Grid, Shape};
use crate::read::limits::{DOCUMENT, SHEETS, VALUES};
use crate::testing::Dice;

fn xlsx_of_sheets(sheets: &str, rows: &str, strings: &str) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |kind: &str, target: &str| {
        format!(r#"<Relationships><Relationship Id="a" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>"#)
    };
    zip(&[
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{sheets}</sheets></workbook>"#)),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/one.xml")),
        ("xl/sharedStrings.xml", format!("<sst>{strings}</sst>")),
        ("xl/worksheets/one.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

const SHEET: &str = r#"<sheet name="Games" r:id="a"/>"#;

fn xlsx(rows: &str, strings: &str) -> Vec<u8> {
    xlsx_of_sheets(SHEET, rows, strings)
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(r#"<office:body><table:table table:name="Games">{rows}</table:table></office:body>"#);
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    zip(&[("mimetype", kind), ("META-INF/manifest.xml", "<manifest:manifest/>"), ("content.xml", &content)])
}

fn xlsx_rows(puzzle: &Grid, top: usize, left: usize) -> String {
    let name = |column: usize| match column {
        ..26 => char::from(b'A' + column as u8).to_string(),
        _ => format!("{}{}", char::from(b'@' + (column / 26) as u8), char::from(b'A' + (column % 26) as u8)),
    };
    let row = |(values, row): (&[u8], usize)| {
        let cell = |(value, column): (&u8, usize)| format!(r#"<c r="{}{row}"><v>{value}</v></c>"#, name(column));
        let cells: String = values.iter().zip(left..).filter(|(value, _)| **value > 0).map(cell).collect();
        format!(r#"<row r="{row}">{cells}</row>"#)
    };
    puzzle.values().chunks(puzzle.shape().size()).zip(top + 1..).map(row).collect()
}

fn ods_cells(text: &str, repeats: usize) -> String {
    let kind = if text.is_empty() { "" } else { r#"office:value-type="string""# };
    format!(
        r#"<table:table-cell table:number-columns-repeated="{repeats}" {kind}><text:p>{text}</text:p></table:table-cell>"#
    )
}

fn ods_row(cells: &str, repeats: usize) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#)
}

fn ods_rows(puzzle: &Grid, top: usize, left: usize) -> String {
    let run = |run: &[u8]| ods_cells(&if run[0] == 0 { String::new() } else { run[0].to_string() }, run.len());
    let row = |values: &[u8]| {
        let cells: String = values.chunk_by(u8::eq).map(run).collect();
        ods_row(&(ods_cells("", left) + &cells + &ods_cells("", 16_000)), 1)
    };
    let rows: String = puzzle.values().chunks(puzzle.shape().size()).map(row).collect();
    ods_row("", top) + &rows + &ods_row(&ods_cells("", 16_384), 1_000_000)
}

#[test]
fn a_grid_is_found_wherever_it_stands() {
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        // Within margins, an 8x8 grid that happens not to clash as a 9x9 one is read as that.
        let shape = Some(any_shape(dice)).filter(|shape| shape.size() != 8).unwrap_or(Shape::CLASSIC);
        let mut puzzle = dice.regular_grid(shape);
        // The diagonal stays, so that the grid has no empty edge and its place is certain.
        let is_blank = |cell: &usize| !cell.is_multiple_of(shape.size() + 1);
        dice.order(shape.cell_count()).into_iter().step_by(2).filter(is_blank).for_each(|cell| puzzle.set(cell, 0));
        let [top, left] = [(); 2].map(|()| dice.pick(&[0, 0, 1, 2, 5, 40]));
        for workbook in [xlsx(&xlsx_rows(&puzzle, top, left), ""), ods(&ods_rows(&puzzle, top, left))] {
            assert_eq!(read(workbook), [puzzle.to_string()], "seed {seed}: {top} down, {left} across");
        }
    }
}

#[test]
fn a_data_set_is_read_by_its_header_and_errors_name_the_sheet() {
    let puzzle = Dice::new(1).thinned(30).to_string();
    let strings: String =
        ["id", "puzzle", &puzzle, &puzzle[1..]].map(|text| format!("<si><t>{text}</t></si>")).concat();
    let shared = |index: usize| format!(r#"<c t="s"><v>{index}</v></c>"#);
    let rows = [shared(0) + &shared(1), "<c><v>7</v></c>".to_owned() + &shared(2), shared(0) + &shared(3)];
    let records = read(xlsx(&rows.map(|cells| format!("<row>{cells}</row>")).concat(), &strings));
    assert_eq!(records, [puzzle, "line 3: in sheet Games, 80 cells, 81 needed".to_owned()]);
}

#[test]
fn a_workbook_that_is_damaged_or_past_a_limit_is_refused() {
    let whole = xlsx(&xlsx_rows(&Dice::new(2).thinned(30), 0, 0), "");
    let long_string = format!("<si><t>{}</t></si>", "a".repeat(1 << 20));
    for (workbook, cause) in [
        (whole[..whole.len() / 2].to_vec(), "is damaged"),
        (xlsx(&" ".repeat(DOCUMENT), ""), "an unpacked workbook may have at most 64 MiB"),
        (xlsx(&r#"<c t="s"><v>0</v></c>"#.repeat(100), &long_string), "an unpacked workbook may have at most 64 MiB"),
        (xlsx(&"<c><v>1</v></c>".repeat(VALUES + 1), ""), "at most 1 million cells"),
        (ods(&ods_row(&ods_cells("1", 16_384), 1_000_000)), "at most 1 million cells"),
    ] {
        let records = read(workbook);
        assert!(records.len() == 1 && records[0].contains(cause), "{cause}: {records:?}");
    }
}

#[test]
fn empty_rows_may_part_the_bands_of_a_grid() {
    let puzzle = Dice::new(3).thinned(50);
    let rows = xlsx_rows(&puzzle, 0, 1);
    let spread = [(9, 11), (8, 10), (7, 9), (6, 7), (5, 6), (4, 5)].into_iter();
    let spread =
        spread.fold(rows, |rows, (from, to)| rows.replace(&format!("<row r=\"{from}\""), &format!("<row r=\"{to}\"")));
    assert_eq!(read(xlsx(&spread, "")), [puzzle.to_string()]);
}

#[test]
fn too_many_sheets_are_refused_and_not_left_out() {
    assert_eq!(
        read(xlsx_of_sheets(&SHEET.repeat(SHEETS + 1), "", "")),
        ["failed: a workbook may have at most 1000 sheets"]
    );
}
