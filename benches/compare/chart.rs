//! The ratios as a bar chart.

use crate::{Contender, Row};

const COLORS: [&str; 4] = ["#1f6feb", "#d9730d", "#8a8f98", "#2da44e"];
const LEFT: f64 = 120.0;
const LONGEST_BAR: f64 = 480.0;
const BAR: f64 = 14.0;

/// Speeds as multiples of the first peer's.
pub fn draw(contenders: &[Contender], rows: &[Row]) -> String {
    let base = 1.min(contenders.len() - 1);
    let speed = |row: &Row, contender: usize| row.seconds[base] / row.seconds[contender];
    let fastest = rows
        .iter()
        .flat_map(|row| (0..contenders.len()).map(move |contender| speed(row, contender)))
        .fold(1.0, f64::max);
    let mut body = text(LEFT, 22.0, "start", &format!("Speed as a multiple of {}'s", contenders[base].name));
    for (index, contender) in contenders.iter().enumerate() {
        let x = LEFT + 130.0 * index as f64;
        body += &(bar(x, 34.0, 12.0, index) + &text(x + 17.0, 45.0, "start", &contender.name));
    }
    let mut y = 62.0;
    for row in rows {
        body += &text(LEFT - 8.0, y + 11.0, "end", &row.list);
        for index in 0..contenders.len() {
            let width = speed(row, index) / fastest * LONGEST_BAR;
            body += &(bar(LEFT, y, width, index)
                + &text(LEFT + width + 5.0, y + 11.0, "start", &format!("{:.1}", speed(row, index))));
            y += BAR;
        }
        y += 10.0;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"660\" height=\"{y}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n"
    )
}

fn bar(x: f64, y: f64, width: f64, contender: usize) -> String {
    let color = COLORS[contender % COLORS.len()];
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width:.1}\" height=\"{}\" fill=\"{color}\"/>\n", BAR - 2.0)
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x=\"{x:.1}\" y=\"{y}\" text-anchor=\"{anchor}\">{words}</text>\n")
}
