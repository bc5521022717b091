//! What a cell may have besides its digit: lines, highlights, flaws in the paper, and the drawings of variants.

use tiny_skia::{PathBuilder, StrokeDash, Transform};

use crate::canvas::Canvas;
use crate::dice::Dice;
use crate::fonts::Font;

const HERE: Transform = Transform { sx: 1.0, kx: 0.0, ky: 0.0, sy: 1.0, tx: 0.0, ty: 0.0 };

/// Each takes what is drawn at the top of a cell to one of its sides.
fn sides() -> [Transform; 4] {
    [0.0, 90.0, 180.0, 270.0].map(Transform::from_rotate)
}

pub fn at((x, y): (f32, f32), height: f32) -> Transform {
    Transform::from_scale(height, height).post_translate(x, y)
}

/// Tints the cell and its neighbours, or puts a shape behind its digit. Returns the shade that the digit then stands on.
pub fn highlights(canvas: &mut Canvas, dice: &mut Dice) -> f32 {
    let tint = |dice: &mut Dice| if dice.chance(0.5) { 0.0 } else { dice.within(-0.3..0.7).powi(2) - 0.03 };
    for side in sides() {
        canvas.rectangle([-0.7, -0.7, 0.7, -0.5], side, tint(dice));
    }
    let shade = if dice.chance(0.2) { dice.within(0.6..1.0) } else { tint(dice) };
    let (half, round) = (dice.within(0.38..0.49), dice.within(0.04..0.2));
    match dice.below(7) {
        0 => canvas.disc((0.0, 0.0), half, shade),
        1 => {
            let inner = half - round;
            canvas.rectangle([-inner, -inner, inner, inner], HERE, shade);
            sides()
                .into_iter()
                .for_each(|side| canvas.lines(&[(-inner, -inner), (inner, -inner)], side, 2.0 * round, shade, None));
        }
        2 => {
            let (width, edge) = (dice.within(0.02..0.1), dice.within(0.3..1.0));
            sides().into_iter().for_each(|side| {
                canvas.lines(&[(-half - 0.02, -half - 0.02), (half + 0.02, -half - 0.02)], side, width, edge, None)
            });
            return 0.0;
        }
        _ => canvas.rectangle([-0.5, -0.5, 0.5, 0.5], HERE, shade),
    }
    shade
}

pub fn grid_lines(canvas: &mut Canvas, dice: &mut Dice, is_screen: bool) {
    let thin = (dice.within(0.008..0.045), if is_screen { dice.within(-0.25..1.2) } else { dice.within(0.25..1.2) });
    let thick =
        (thin.0 + dice.within(0.01..0.11), if is_screen && dice.chance(0.2) { thin.1 } else { dice.within(0.6..1.3) });
    let reach = if is_screen && dice.chance(0.1) { dice.within(0.3..0.42) } else { 0.8 };
    for side in sides() {
        let (width, shade) = if dice.chance(0.33) { thick } else { thin };
        if !dice.chance(0.03) {
            canvas.rectangle([-reach, -0.5 - width / 2.0, reach, -0.5 + width / 2.0], side, shade);
        }
    }
}

/// Print that shows through from the other side, a crease, and specks.
pub fn flaws(canvas: &mut Canvas, dice: &mut Dice, font: &Font) {
    for _ in 0..*dice.pick(&[0, 0, 0, 1, 1, 5]) {
        let place = at((dice.about(0.5), dice.about(0.5)), dice.within(0.2..0.7)).pre_scale(-1.0, 1.0);
        canvas.fill(font.outline(char::from(*dice.pick(b"123456789ABEMRS"))), place, dice.within(0.02..0.12));
    }
    if dice.chance(0.12) {
        let (across, shade) = (dice.within(-0.5..0.5), dice.within(-0.15..0.22));
        let turn = Transform::from_rotate(if dice.chance(0.6) {
            90.0 * dice.below(2) as f32
        } else {
            dice.within(0.0..180.0)
        });
        canvas.lines(&[(-0.9, across), (0.9, across + dice.about(0.15))], turn, dice.within(0.02..0.15), shade, None);
    }
    for _ in 0..*dice.pick(&[0, 0, 0, 0, 0, 1, 1, 3]) {
        canvas.disc((dice.within(-0.5..0.5), dice.within(-0.5..0.5)), dice.within(0.008..0.04), dice.within(0.2..1.0));
    }
}

/// A part of a cage, of a line from cell to cell, or a sign on an edge. Returns whether the middle is clear of it.
pub fn variant(canvas: &mut Canvas, dice: &mut Dice, font: &Font) -> bool {
    let side = *dice.pick(&sides());
    match dice.below(10) {
        0..4 => cage(canvas, dice, font),
        4..8 => return line(canvas, dice),
        8 => {
            let (spot, radius) =
                (*dice.pick(&[(0.0, -0.5), (0.5, 0.0), (0.0, 0.5), (-0.5, 0.0)]), dice.within(0.08..0.16));
            canvas.disc(spot, radius, 1.0);
            canvas.disc(spot, radius - 0.025, *dice.pick(&[0.0, 1.0]));
        }
        _ => {
            canvas.rectangle([-0.13, -0.65, 0.13, -0.35], side, 0.0);
            canvas.fill(
                font.outline(*dice.pick(&['X', 'V'])),
                side.pre_concat(at((0.0, -0.5), dice.within(0.2..0.32))),
                1.0,
            );
        }
    }
    true
}

fn cage(canvas: &mut Canvas, dice: &mut Dice, font: &Font) {
    let (inset, dash, width) = (dice.within(0.37..0.44), dice.within(0.04..0.13), dice.within(0.01..0.035));
    let (always, shade) = (dice.below(4), dice.within(0.5..1.0));
    let walls: [bool; 4] = std::array::from_fn(|side| side == always || dice.chance(0.55));
    for (index, side) in sides().into_iter().enumerate().filter(|&(index, _)| walls[index]) {
        let end = |wall: usize| if walls[wall % 4] { inset } else { 0.7 };
        let dashes = StrokeDash::new(vec![dash, dash * 0.7 + width], dice.within(0.0..0.2));
        canvas.lines(&[(-end(index + 3), -inset), (end(index + 1), -inset)], side, width, shade, dashes);
    }
    if walls[0] && walls[3] {
        let height = dice.within(0.14..0.22);
        canvas.rectangle([-0.47, -0.47, -0.42 + 1.5 * height, -0.42 + height], HERE, 0.0);
        for place in 0..=dice.below(2) {
            let spot = (-0.43 + height * (0.4 + 0.75 * place as f32), -0.44 + height / 2.0);
            canvas.fill(font.outline(char::from(b'1' + dice.below(9) as u8)), at(spot, height), 1.0);
        }
    }
}

/// A thermometer, an arrow or a diagonal.
fn line(canvas: &mut Canvas, dice: &mut Dice) -> bool {
    let is_thick = dice.chance(0.55);
    let (width, shade) = match is_thick {
        true => (dice.within(0.1..0.36), dice.within(0.16..0.45)),
        false => (dice.within(0.015..0.07), dice.within(0.35..0.7)),
    };
    let toward = |direction: usize| {
        let (y, x) = (direction as f32 * std::f32::consts::FRAC_PI_4).sin_cos();
        (x, y)
    };
    let (first, turn) = (dice.below(8), *dice.pick(&[2, 3, 4, 4, 4, 5, 6]));
    let ends = dice.chance(0.35);
    canvas.lines(
        &[toward(first), (0.0, 0.0), if ends { (0.0, 0.0) } else { toward(first + turn) }],
        HERE,
        width,
        shade,
        None,
    );
    if ends && is_thick && dice.chance(0.6) {
        canvas.disc((0.0, 0.0), dice.within(0.3..0.44), shade);
    } else if ends
        && !is_thick
        && let Some(ring) = PathBuilder::from_circle(0.0, 0.0, dice.within(0.34..0.44))
    {
        canvas.fill(&ring, HERE, 0.0);
        canvas.stroke(&ring, HERE, width, shade);
    }
    false
}
