//! A variant's signs as marks on its grid. Lengths are shares of a cell.

use ninefold::legend::{Frame, Look, Sign, Spot, cell_of_sum, pill_length};

use super::canvas::{Canvas, from_middle};
use super::page::{BLACK, Grey, Pen, Point, Segment, Type, WHITE, circle, line, rectangle, square};

const SHADE: Grey = 0.88;
const LIGHT: Grey = 0.78;
const DARK: Grey = 0.5;

const BULB: f32 = 0.38;
const BROAD: f32 = 0.26;
const FINE: f32 = 0.035;
const CAGE_INSET: f32 = 0.09;

const SIDES: [Spot; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// From the bottom up. The grid's own lines come before the labels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PaintLayer {
    Shading,
    WideLines,
    Lines,
    Labels,
}

pub fn draw(canvas: &mut Canvas, signs: &[Sign], layer: PaintLayer) {
    for (rule, sign) in signs.iter().enumerate() {
        let mut clue =
            CluePainter { cells: canvas.puzzle.cells_of_rule(rule), rule, signs, pitch: canvas.pitch, canvas };
        match layer {
            PaintLayer::Shading => clue.shade(sign),
            PaintLayer::WideLines | PaintLayer::Lines if sign.is_wide() == (layer == PaintLayer::WideLines) => {
                clue.trace(sign)
            }
            PaintLayer::WideLines | PaintLayer::Lines => {}
            PaintLayer::Labels => clue.label(sign),
        }
    }
}

struct CluePainter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    rule: usize,
    cells: &'b [usize],
    /// The signs of all the rules.
    signs: &'a [Sign],
    pitch: f32,
}

/// The point so far from `from` in the direction of `to`.
fn toward(from: Point, to: Point, distance: f32) -> Point {
    let share = distance / (to.0 - from.0).hypot(to.1 - from.1).max(f32::EPSILON);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

fn mean(points: &[Point]) -> Point {
    let (x, y) = points.iter().fold((0.0, 0.0), |(x, y), point| (x + point.0, y + point.1));
    (x / points.len() as f32, y / points.len() as f32)
}

/// The two barbs at `tip`, of something that comes from `from`.
fn barbs(from: Point, tip: Point, length: f32) -> Vec<Segment> {
    let base = toward(tip, from, length);
    let (across, down) = (0.75 * (base.1 - tip.1), 0.75 * (tip.0 - base.0));
    line([(base.0 + across, base.1 + down), tip, (base.0 - across, base.1 - down)])
}

impl CluePainter<'_, '_> {
    fn centres(&self) -> Vec<Point> {
        self.cells.iter().map(|&cell| self.canvas.centre(cell)).collect()
    }

    /// Through the centres. An end stops short in a cell of another such line, or the two would look like one.
    fn path_apart(&self) -> Vec<Segment> {
        let alike =
            (0..self.signs.len()).filter(|&other| other != self.rule && self.signs[other] == self.signs[self.rule]);
        let taken: Vec<usize> = alike.flat_map(|other| self.canvas.puzzle.cells_of_rule(other)).copied().collect();
        let (mut points, last) = (self.centres(), self.cells.len() - 1);
        for (end, next) in [(0, 1), (last, last - 1)].into_iter().filter(|&(end, _)| taken.contains(&self.cells[end])) {
            points[end] = toward(points[end], points[next], 0.33 * self.pitch);
        }
        line(points)
    }

    fn numbers(&self) -> Vec<u32> {
        self.canvas.puzzle.rules()[self.rule].numbers().to_vec()
    }

    fn pen(&self, width: f32, grey: Grey) -> Pen {
        Pen::round(width * self.pitch, grey)
    }

    fn stroke(&mut self, path: Vec<Segment>, width: f32, grey: Grey) {
        self.canvas.page.stroke(path, Pen::round(width * self.pitch, grey));
    }

    fn fill(&mut self, path: Vec<Segment>, grey: Grey) {
        self.canvas.page.figure(path, Some(grey), None);
    }

    fn outline(&mut self, path: Vec<Segment>, fill: Grey, grey: Grey) {
        let pen = self.pen(FINE, grey);
        self.canvas.page.figure(path, Some(fill), Some(pen));
    }

    /// A broad line with only its two edges dark.
    fn hollow(&mut self, path: &[Segment], width: f32) {
        let edge = (FINE * self.pitch).max(self.canvas.page.finest.line) / self.pitch;
        self.stroke(path.to_vec(), width, DARK);
        self.stroke(path.to_vec(), width - 2.0 * edge, WHITE);
    }

    fn shade(&mut self, sign: &Sign) {
        let (pitch, centres) = (self.pitch, self.centres());
        match sign {
            Sign::Shaded => {
                for cells in self.canvas.puzzle.houses_of_rule(self.rule) {
                    // A rim of white keeps two areas that touch apart.
                    let area = self.inset_cells(&cells, 0.06);
                    self.fill(area, SHADE);
                }
            }
            Sign::Odd => {
                self.fill(centres.into_iter().flat_map(|centre| circle(centre, BULB * pitch)).collect(), LIGHT)
            }
            Sign::Even => {
                self.fill(centres.into_iter().flat_map(|centre| square(centre, 0.36 * pitch)).collect(), LIGHT)
            }
            Sign::Chevrons { .. } => {
                self.fill(centres.into_iter().flat_map(|centre| square(centre, 0.5 * pitch)).collect(), SHADE)
            }
            _ => {}
        }
    }

    fn inset_cells(&self, cells: &[usize], inset: f32) -> Vec<Segment> {
        let spots: Vec<Spot> = cells.iter().map(|&cell| self.canvas.spot(cell)).collect();
        let cell = |&(row, column): &Spot| {
            let [up, right, down, left] =
                SIDES.map(|(down, across)| if spots.contains(&(row + down, column + across)) { 0.0 } else { inset });
            let (row, column) = (row as f32, column as f32);
            rectangle(
                self.canvas.point(row + up, column + left),
                self.canvas.point(row + 1.0 - down, column + 1.0 - right),
            )
        };
        spots.iter().flat_map(cell).collect()
    }

    fn trace(&mut self, sign: &Sign) {
        let (pitch, centres) = (self.pitch, self.centres());
        let path = line(centres.iter().copied());
        match *sign {
            Sign::Diagonals => {
                for cells in self.canvas.puzzle.houses_of_rule(self.rule) {
                    let [first, last] = [cells[0], cells[cells.len() - 1]].map(|cell| self.canvas.centre(cell));
                    let beyond = -std::f32::consts::FRAC_1_SQRT_2 * pitch;
                    self.stroke(line([toward(first, last, beyond), toward(last, first, beyond)]), FINE, 0.65);
                }
            }
            Sign::Line(look) => self.plain_line(path, look),
            Sign::Zipper => {
                self.stroke(self.path_apart(), 0.1, LIGHT);
                let ((x, y), reach) = (mean(&centres[(centres.len() - 1) / 2..=centres.len() / 2]), 0.3 * pitch);
                self.fill(line([(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]), LIGHT);
            }
            Sign::Thermometer { is_slow: false } => {
                self.stroke(self.path_apart(), BROAD, LIGHT);
                self.fill(circle(centres[0], BULB * pitch), LIGHT);
            }
            Sign::Thermometer { is_slow: true } => {
                self.hollow(&self.path_apart(), BROAD);
                self.outline(circle(centres[0], BULB * pitch), WHITE, DARK);
            }
            Sign::Arrow => self.arrow(&centres),
            Sign::Ends { are_square } => {
                self.stroke(path, 0.07, DARK);
                for end in [centres[0], centres[centres.len() - 1]] {
                    self.outline(
                        if are_square { square(end, 0.36 * pitch) } else { circle(end, BULB * pitch) },
                        WHITE,
                        DARK,
                    );
                }
            }
            Sign::Chevrons { point_out } => self.chevrons(point_out),
            Sign::Cage => self.cage(),
            _ => {}
        }
    }

    fn plain_line(&mut self, path: Vec<Segment>, look: Look) {
        let (width, grey, dashes) = match look {
            Look::Hollow => return self.hollow(&path, BROAD),
            Look::Broad => (BROAD, LIGHT, None),
            Look::Dashed => (0.14, 0.62, Some([0.22, 0.28])),
            Look::Dotted => (0.11, 0.6, Some([0.001, 0.2])),
            Look::Thin => (0.05, DARK, None),
            Look::Beaded => (0.24, LIGHT, Some([0.001, 0.333])),
            Look::Barred => (0.05, DARK, Some([0.1, 0.12])),
        };
        let dashes = dashes.map(|dashes: [f32; 2]| dashes.map(|length| length * self.pitch));
        let pen = Pen { dashes, ..self.pen(width, grey) };
        self.canvas.page.stroke(path, pen);
    }

    fn arrow(&mut self, centres: &[Point]) {
        let (pitch, (pill, shaft)) =
            (self.pitch, centres.split_at(pill_length(&self.canvas.puzzle.rules()[self.rule])));
        let distance = |point: &&Point| (point.0 - shaft[0].0).hypot(point.1 - shaft[0].1);
        let start = *pill.iter().min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(&pill[0]);
        // From the rim, so that arrows that share a circle do not cross it.
        let mut points = [&[toward(start, shaft[0], 0.41 * pitch)], shaft].concat();
        let (last, before) = (points.len() - 1, points[points.len() - 2]);
        points[last] = toward(points[last], before, self.room_at_head() * pitch);
        let head = barbs(toward(points[last], before, pitch), points[last], 0.2 * pitch);
        self.stroke([line(points), head].concat(), 0.05, DARK);
        match pill {
            &[centre] => self.outline(circle(centre, 0.41 * pitch), WHITE, DARK),
            _ => self.hollow(&line(pill.iter().copied()), 0.84),
        }
    }

    /// An arrow stops at the rim of a circle, and short of another line.
    fn room_at_head(&self) -> f32 {
        let (puzzle, head) = (self.canvas.puzzle, self.cells[self.cells.len() - 1]);
        let room = |(rule, sign): (usize, &Sign)| match sign {
            _ if rule == self.rule => 0.0,
            _ if sign.knobs(puzzle, rule).contains(&head) => 0.44,
            Sign::Arrow if puzzle.cells_of_rule(rule).contains(&head) => 0.15,
            _ => 0.0,
        };
        self.signs.iter().enumerate().map(room).fold(0.0, f32::max)
    }

    fn chevrons(&mut self, point_out: bool) {
        let (puzzle, pitch, mut path) = (self.canvas.puzzle, self.pitch, Vec::new());
        let alike =
            (0..puzzle.rules().len()).filter(|&rule| puzzle.rules()[rule].name() == puzzle.rules()[self.rule].name());
        let marked: Vec<Spot> =
            alike.flat_map(|rule| puzzle.cells_of_rule(rule)).map(|&cell| self.canvas.spot(cell)).collect();
        let on_grid = 0..puzzle.shape().size() as isize;
        for (row, column) in self.cells.iter().map(|&cell| self.canvas.spot(cell)) {
            let neighbours = SIDES.map(|(down, across)| (row + down, column + across)).into_iter();
            for next in neighbours
                .filter(|next| on_grid.contains(&next.0) && on_grid.contains(&next.1) && !marked.contains(next))
            {
                let [own, other] = [(row, column), next].map(|spot| self.canvas.middle(spot));
                let (from, tip) = if point_out { (own, 0.44) } else { (other, 0.33) };
                path.extend(barbs(from, toward(own, other, tip * pitch), 0.1 * pitch));
            }
        }
        self.stroke(path, FINE, BLACK);
    }

    /// A dashed line just inside each edge that the cage does not cross.
    fn cage(&mut self) {
        let spots: Vec<Spot> = self.cells.iter().map(|&cell| self.canvas.spot(cell)).collect();
        let mut path = Vec::new();
        for (&(row, column), (down, across)) in spots.iter().flat_map(|spot| SIDES.map(|side| (spot, side))) {
            let has = |by: Spot| spots.contains(&(row + by.0, column + by.1));
            let end = |along: Spot| {
                let reach = match (has(along), has((along.0 + down, along.1 + across))) {
                    (false, _) => 0.5 - CAGE_INSET,
                    (true, false) => 0.5,
                    (true, true) => 0.5 + CAGE_INSET,
                };
                let offset = |out: isize, along: isize| 0.5 + out as f32 * (0.5 - CAGE_INSET) + along as f32 * reach;
                self.canvas.point(row as f32 + offset(down, along.0), column as f32 + offset(across, along.1))
            };
            path.extend(line([(across, down), (-across, -down)].into_iter().filter(|_| !has((down, across))).map(end)));
        }
        let width = (0.02 * self.pitch).max(self.canvas.page.finest.line);
        self.canvas
            .page
            .stroke(path, Pen { dashes: Some([0.05 * self.pitch, 0.05 * self.pitch + width]), ..Pen::square(width) });
    }

    fn label(&mut self, sign: &Sign) {
        let (pitch, centres, numbers) = (self.pitch, self.centres(), self.numbers());
        let (number, small) = (numbers.first().map(u32::to_string), self.canvas.small(0.27));
        match (sign, number) {
            (Sign::Cage, Some(sum)) => self.in_corner(cell_of_sum(self.cells), 0.0, sum),
            (Sign::Copies(cells), _) => cells.iter().for_each(|(cell, name)| self.in_corner(*cell, 1.0, name.clone())),
            (&Sign::Letter(letter), _) => {
                self.cells.iter().for_each(|&cell| self.in_corner(cell, 1.0, letter.to_string()))
            }
            (&Sign::Dot { is_black }, number) => {
                let radius = if number.is_some() { 0.68 * small.size } else { 0.12 * pitch };
                self.outline(circle(mean(&centres), radius), if is_black { BLACK } else { WHITE }, BLACK);
                let style = Type { grey: if is_black { WHITE } else { BLACK }, ..small };
                number.into_iter().for_each(|number| self.canvas.write(mean(&centres), style, number));
            }
            (Sign::EdgeSum, Some(sum)) => {
                let text = [("10", "X"), ("5", "V")]
                    .iter()
                    .find(|(own, _)| *own == sum)
                    .map_or(&sum[..], |(_, letter)| letter);
                self.on_white(mean(&centres), self.canvas.small(0.32).bold(), text);
            }
            (Sign::Quadruple, _) => {
                let ((x, y), style) = (mean(&centres), self.canvas.small(0.2));
                self.outline(circle((x, y), 1.3 * style.size), WHITE, BLACK);
                let offset = |index: usize, count: usize| from_middle(index, count) * 0.92 * style.size;
                for (row, values) in numbers.chunks(2).enumerate() {
                    for (column, &value) in values.iter().enumerate() {
                        let at = (x + offset(column, values.len()), y + offset(row, numbers.len().div_ceil(2)));
                        self.canvas.write(at, style, self.canvas.puzzle.symbol(value as u8));
                    }
                }
            }
            (Sign::Candidates, _) => {
                for &cell in
                    self.cells.iter().filter(|&&cell| self.canvas.puzzle.values()[cell] == 0).collect::<Vec<_>>()
                {
                    self.canvas.keypad(
                        cell,
                        numbers.iter().map(|&value| value as u8).enumerate(),
                        numbers.len(),
                        self.signs,
                    );
                }
            }
            (&Sign::Outside { at, frame, step }, Some(number)) => self.outside(at, frame, step, number),
            _ => {}
        }
    }

    fn on_white(&mut self, (x, y): Point, style: Type, text: &str) {
        let (across, down) = (self.canvas.fonts.width(text, style) / 2.0 + 0.02 * self.pitch, 0.44 * style.size);
        self.fill(rectangle((x - across, y - down), (x + across, y + down)), WHITE);
        self.canvas.write((x, y), style, text);
    }

    /// At the top of a cell: `side` is 0 for the left and 1 for the right.
    fn in_corner(&mut self, cell: usize, side: f32, text: String) {
        let ((row, column), style) = (self.canvas.spot(cell), self.canvas.small(0.25));
        let (x, y) = self.canvas.point(row as f32 + 0.07, column as f32 + 0.07 + 0.86 * side);
        let half = self.canvas.fonts.width(&text, style) / 2.0;
        self.on_white((x + half * (1.0 - 2.0 * side), y + 0.42 * style.size), style, &text);
    }

    fn outside(&mut self, at: Spot, frame: Frame, step: Option<Spot>, number: String) {
        let (mut centre, pitch) = (self.canvas.middle(at), self.pitch);
        match frame {
            Frame::None => {}
            Frame::Circle => self.outline(circle(centre, 0.39 * pitch), WHITE, BLACK),
            Frame::Square => self.outline(square(centre, 0.34 * pitch), WHITE, BLACK),
        }
        if let Some((down, across)) = step {
            let first = self.canvas.middle((at.0 + down, at.1 + across));
            let [tail, tip] = [0.3, 0.6].map(|reach| toward(centre, first, reach * pitch));
            self.stroke([line([tail, tip]), barbs(tail, tip, 0.11 * pitch)].concat(), FINE, BLACK);
            centre = toward(centre, first, -0.08 * pitch);
        }
        self.canvas.write(centre, self.canvas.small(if number.len() > 2 { 0.33 } else { 0.42 }), number);
    }
}
