//! Made-up handwriting: the ways in which people write each digit, with an unsteady hand.

use tiny_skia::{Path, PathBuilder};

use crate::dice::Dice;

/// For each digit, its forms. A form is curves, parted by `/`, through points whose two figures are across and down, from 0
/// to 9. A curve that starts where the last one ended makes a corner with it.
const FORMS: [&[&str]; 9] = [
    &["50 45 49", "50 45 49", "23 42 50/50 55 49", "15 43 60/60 65 69", "32 50/50 55 59/29 59 89", "41 50/50 55 59"],
    &[
        "22 30 60 72 55 29/29 59 89",
        "12 40 71 73 56 19/19 48 98",
        "22 40 71 65 48 29 18 27 48 79 88",
        "20 50 70/70 45 19/19 59 89",
        "33 21 40 61 54 28 39 89",
    ],
    &[
        "21 40 71 63 44/44 75 87 69 39 28",
        "20 50 70/70 52 34/34 64 86 68 39 18",
        "20 60 72 54 34/34 65 77 59 29",
        "22 40 61 53 44 65 77 59 38",
    ],
    &[
        "60 33 16/16 56 96/60 65 69",
        "20 23 15/15 45 85/70 65 69",
        "40 23 16/16 46 86/63 56 59",
        "10 13 35 64 70/70 75 69",
        "50 34 17/17 57 87/54 57 59",
        "69 65 60/60 33 06/06 46 85",
    ],
    &[
        "30 32 24/24 53 76 68 39 18/30 50 80",
        "80 50 30/30 22 24/24 54 76 68 49 28",
        "80 40 22 34 65 77 49 18",
        "31 33 34/34 65 77 59 28/31 60 90",
    ],
    &[
        "70 41 24 27 49 78 76 55 36 27",
        "50 32 25 28 59 87 75 45 26",
        "60 33 27 39 68 76 56 48 49",
        "71 50 32 25 38 59 77 65 36",
    ],
    &[
        "10 40 80/80 55 39",
        "10 40 80/80 55 39/25 55 85",
        "21 50 70/70 65 59/35 65 95",
        "13 11/11 41 70/70 65 59",
        "12 20 51 80/80 54 49/26 55 84",
    ],
    &[
        "71 50 21 33 55 77 59 28 36 54 71",
        "50 21 23 54 72 61 40/54 26 28 59 78 76 44",
        "60 30 22 45 67 49 27 45 72 81",
        "44 62 60 30 22 44 76 68 39 27 44",
    ],
    &[
        "71 50 21 23 44 63 71/71 75 69",
        "71 50 21 23 45 64 71/71 75 68 49 28",
        "60 31 13 34 62 70/70 55 39",
        "73 44 23 31 50 72 75 58 39",
        "62 50 31 23 44 62/62 66 69 88",
    ],
];

/// The middle of the pen's line, centred on 0 and about 1 high.
pub fn digit(value: usize, dice: &mut Dice) -> Option<Path> {
    let tremor = dice.within(0.02..0.085);
    // A point has the same error wherever it comes up, so that corners stay joined.
    let errors: [(f32, f32); 100] = std::array::from_fn(|_| (dice.about(tremor), dice.about(tremor)));
    let (width, slant, waist, bend) = (dice.within(0.6..1.15), dice.about(0.4) - 0.1, dice.about(0.5), dice.about(0.4));
    let mut path = PathBuilder::new();
    for curve in dice.pick(FORMS[value - 1]).split('/') {
        let (shift_x, shift_y) = if dice.chance(0.3) { (dice.about(0.07), dice.about(0.07)) } else { (0.0, 0.0) };
        let place = |point: usize| {
            let x = (point / 10) as f32 / 9.0 - 0.5 + errors[point].0 + shift_x;
            let y = (point % 10) as f32 / 9.0 - 0.5 + errors[point].1 + shift_y;
            (x * width + slant * y + bend * (0.25 - y * y), y + waist * (0.25 - y * y))
        };
        let points: Vec<(f32, f32)> = curve.split(' ').filter_map(|point| point.parse().ok()).map(place).collect();
        add_curve(&mut path, &points);
    }
    path.finish()
}

/// A tangle, as when a digit is crossed out.
pub fn scribble(dice: &mut Dice) -> Option<Path> {
    let points: Vec<(f32, f32)> =
        (0..10 + dice.below(16)).map(|_| (dice.within(-0.5..0.5), dice.within(-0.5..0.5))).collect();
    let mut path = PathBuilder::new();
    add_curve(&mut path, &points);
    path.finish()
}

/// A Catmull-Rom spline, which passes through each point.
fn add_curve(path: &mut PathBuilder, points: &[(f32, f32)]) {
    let at = |index: usize| points[index.saturating_sub(1).min(points.len() - 1)];
    path.move_to(points[0].0, points[0].1);
    for index in 0..points.len() - 1 {
        let [before, from, to, after] = [0, 1, 2, 3].map(|offset| at(index + offset));
        let first = (from.0 + (to.0 - before.0) / 6.0, from.1 + (to.1 - before.1) / 6.0);
        let second = (to.0 - (after.0 - from.0) / 6.0, to.1 - (after.1 - from.1) / 6.0);
        path.cubic_to(first.0, first.1, second.0, second.1, to.0, to.1);
    }
}
