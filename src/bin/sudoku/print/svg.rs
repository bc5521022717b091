//! One page as SVG. Its text stays text, in the viewer's copy of the font or a like one.

use super::font::Fonts;
use super::page::{Align, Grey, Mark, Page, Pen, Segment};

pub fn write(fonts: &Fonts, page: &Page) -> String {
    let (width, height) = page.size;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.2}pt\" height=\"{height:.2}pt\" \
         viewBox=\"0 0 {width:.2} {height:.2}\" font-family=\"'{}', Verdana, sans-serif\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
        fonts.regular.family(),
        page.marks.iter().map(element).collect::<String>()
    )
}

fn color(grey: Grey) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", (grey * 255.0).round() as u8)
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Figure { path, fill, pen } => {
            let (path, fill): (String, String) =
                (path.iter().map(command).collect(), fill.map_or("none".to_owned(), color));
            format!("<path d=\"{path}\" fill=\"{fill}\"{}/>\n", pen.map(stroke).unwrap_or_default())
        }
        Mark::Text { at: (x, y), style, text } => {
            let anchor = match style.align {
                Align::Left => "",
                Align::Centre => " text-anchor=\"middle\"",
                Align::Right => " text-anchor=\"end\"",
            };
            let weight = if style.is_bold { " font-weight=\"bold\"" } else { "" };
            let fill = if style.grey > 0.0 { format!(" fill=\"{}\"", color(style.grey)) } else { String::new() };
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!(
                "<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{:.2}\"{anchor}{weight}{fill}>{text}</text>\n",
                style.size
            )
        }
    }
}

fn command(segment: &Segment) -> String {
    match segment {
        Segment::Move((x, y)) => format!("M{x:.2} {y:.2}"),
        Segment::Line((x, y)) => format!("L{x:.2} {y:.2}"),
        Segment::Curve(points) => format!("C{}", points.map(|(x, y)| format!("{x:.2} {y:.2}")).join(" ")),
        Segment::Close => "Z".to_owned(),
    }
}

fn stroke(pen: Pen) -> String {
    let ends = if pen.is_round { "\"round\" stroke-linejoin=\"round\"" } else { "\"square\"" };
    let dashes = pen.dashes.map(|[dash, gap]| format!(" stroke-dasharray=\"{dash:.2} {gap:.2}\"")).unwrap_or_default();
    format!(" stroke=\"{}\" stroke-width=\"{:.2}\" stroke-linecap={ends}{dashes}", color(pen.grey), pen.width)
}
