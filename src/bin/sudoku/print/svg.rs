//! One page as SVG.

use super::design::Design;
use super::layout::Mark;

pub fn write(design: &Design, marks: &[Mark]) -> String {
    let (width, height) = design.paper.size();
    let element = |mark: &Mark| match mark {
        Mark::Line { from, to, width } => {
            format!(
                "<path d=\"M{:.2} {:.2}L{:.2} {:.2}\" stroke=\"black\" stroke-width=\"{width:.2}\"/>\n",
                from.0, from.1, to.0, to.1
            )
        }
        Mark::Text { at: (x, y), size, bold, text } => {
            let weight = if *bold { " font-weight=\"bold\"" } else { "" };
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!("<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{size:.2}\"{weight}>{text}</text>\n")
        }
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{height}pt\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" stroke-linecap=\"square\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{}</svg>\n",
        marks.iter().map(element).collect::<String>()
    )
}
