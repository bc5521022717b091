//! Jupyter notebooks. The puzzles are in the source of the cells; what those printed counts only if there are none.

use crate::read::decode::choice::Finding;
use crate::read::decode::context::Context;
use crate::read::layout::Hints;
use crate::read::syntax::json::Json;

/// Adds the grids of a notebook, or of one of its cells.
pub fn read(cx: &Context<'_>, notebook: Json<'_>, hints: &Hints, found: &mut Vec<Finding>) {
    let cells: Vec<Json<'_>> = notebook.member(&["cells"]).map_or(vec![notebook], |cells| cells.items().collect());
    let first = found.len();
    cells.iter().filter_map(|cell| cell.member(&["source"])).for_each(|source| add(cx, source, hints, found));
    let has_grid = found.len() > first;
    for output in cells.iter().filter(|_| !has_grid).filter_map(|cell| cell.member(&["outputs"])).flat_map(Json::items)
    {
        let text = output.member(&["text"]).or_else(|| output.member(&["data"])?.member(&["text/plain"]));
        text.into_iter().for_each(|text| add(cx, text, hints, found));
    }
}

/// `lines` is one string, or a list with a string for each line.
fn add(cx: &Context<'_>, lines: Json<'_>, hints: &Hints, found: &mut Vec<Finding>) {
    let parts: Vec<Json<'_>> = if lines.is_list() { lines.items().collect() } else { vec![lines] };
    let text = parts.iter().map(|part| part.text()).collect::<Vec<_>>().concat();
    for mut record in cx.records_within(&text, hints, true) {
        record.relocate(|own| cx.line_of(parts.get(own.max(1) as usize - 1).unwrap_or(&lines).raw), "");
        found.push(Finding { is_listed: true, ..Finding::sure(record) });
    }
}
