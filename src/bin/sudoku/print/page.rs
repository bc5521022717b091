//! What is drawn on a page, for any kind of file. Lengths are in points, from the top left.

pub type Point = (f32, f32);

/// From 0 for black to 1 for white.
pub type Grey = f32;

pub const BLACK: Grey = 0.0;
pub const WHITE: Grey = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    Move(Point),
    Line(Point),
    Curve([Point; 3]),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub width: f32,
    pub grey: Grey,
    /// The length of a dash, and of a gap.
    pub dashes: Option<[f32; 2]>,
    /// Its ends and corners; else they are square.
    pub is_round: bool,
}

impl Pen {
    pub fn square(width: f32) -> Self {
        Self { width, grey: BLACK, dashes: None, is_round: false }
    }

    pub fn round(width: f32, grey: Grey) -> Self {
        Self { width, grey, dashes: None, is_round: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type {
    pub size: f32,
    pub is_bold: bool,
    pub grey: Grey,
    pub align: Align,
}

impl Type {
    pub fn new(size: f32, align: Align) -> Self {
        Self { size, is_bold: false, grey: BLACK, align }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Figure {
        path: Vec<Segment>,
        fill: Option<Grey>,
        pen: Option<Pen>,
    },
    /// `at` is on the baseline.
    Text {
        at: Point,
        style: Type,
        text: String,
    },
}

/// The least that a printer takes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Finest {
    pub line: f32,
    pub text: f32,
}

pub struct Page {
    pub size: Point,
    pub finest: Finest,
    /// Later ones cover earlier ones.
    pub marks: Vec<Mark>,
}

impl Page {
    pub fn new(size: Point, finest: Finest) -> Self {
        Self { size, finest, marks: Vec::new() }
    }

    pub fn figure(&mut self, path: Vec<Segment>, fill: Option<Grey>, pen: Option<Pen>) {
        let pen = pen.map(|pen| Pen { width: pen.width.max(self.finest.line), ..pen });
        self.marks.extend((!path.is_empty()).then_some(Mark::Figure { path, fill, pen }));
    }

    pub fn stroke(&mut self, path: Vec<Segment>, pen: Pen) {
        self.figure(path, None, Some(pen));
    }

    pub fn text(&mut self, at: Point, style: Type, text: impl Into<String>) {
        self.marks.push(Mark::Text {
            at,
            style: Type { size: style.size.max(self.finest.text), ..style },
            text: text.into(),
        });
    }
}

pub fn line(points: impl IntoIterator<Item = Point>) -> Vec<Segment> {
    let segment = |(index, point): (usize, Point)| if index == 0 { Segment::Move(point) } else { Segment::Line(point) };
    points.into_iter().enumerate().map(segment).collect()
}

pub fn rectangle((left, top): Point, (right, bottom): Point) -> Vec<Segment> {
    [line([(left, top), (right, top), (right, bottom), (left, bottom)]), vec![Segment::Close]].concat()
}

pub fn square((x, y): Point, reach: f32) -> Vec<Segment> {
    rectangle((x - reach, y - reach), (x + reach, y + reach))
}

pub fn circle((x, y): Point, radius: f32) -> Vec<Segment> {
    /// How far along its tangents a cubic curve's handles lie when it follows a quarter circle.
    const HANDLE: f32 = 0.5523;
    let point = |(across, down): Point| (x + across * radius, y + down * radius);
    let quarter = |(a, b): Point| {
        Segment::Curve([(a - HANDLE * b, b + HANDLE * a), (HANDLE * a - b, HANDLE * b + a), (-b, a)].map(point))
    };
    let quarters = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(quarter);
    [&[Segment::Move(point((1.0, 0.0)))], &quarters[..], &[Segment::Close]].concat()
}
