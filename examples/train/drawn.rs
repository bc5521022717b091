//! Cells that are drawn here, as a newspaper, a pen or an app would have them.

use tiny_skia::Transform;

use crate::canvas::{self, Canvas};
use crate::dice::Dice;
use crate::fonts::{Font, Fonts};
use crate::pen;
use crate::sample::{Answers, Sample};
use crate::scenery::{self, at};
use crate::vision::glance::{
    BLANK, DECORATED, HANDWRITTEN, LOOSE_MARKS, MARKS, ROUND, SYMBOLS, TURNED, TURNS, UNKNOWN,
};
use crate::vision::patch::{Lighting, Patch};

pub struct Studio {
    pub printed: Fonts,
    pub handwritten: Fonts,
}

/// One cell as it is drawn.
struct Drawing<'a> {
    canvas: Canvas,
    dice: &'a mut Dice,
    font: &'a Font,
    answers: Answers,
    is_screen: bool,
    /// The shade of its digit.
    ink: f32,
    /// The most blur that leaves it about as hard to read as the worst photos, as a share of a cell.
    most_blur: f32,
}

impl Studio {
    pub fn sample(&self, dice: &mut Dice) -> Sample {
        let (is_screen, turns) = (dice.chance(0.42), if dice.chance(TURNED) { 1 + dice.below(3) } else { 0 });
        let (font, canvas) = (self.printed.pick(dice), Canvas::new(dice, if is_screen { 0.05 } else { 0.085 }, turns));
        let most_blur = if is_screen { 0.038 } else { 0.062 };
        let mut drawing = Drawing { canvas, dice, font, answers: Answers::UNKNOWN, is_screen, ink: 1.0, most_blur };
        drawing.scenery();
        let symbol = drawing.content(&self.handwritten);
        drawing.answers.choose(SYMBOLS, symbol);
        if symbol != BLANK && symbol != UNKNOWN {
            drawing.answers.choose(TURNS, turns);
        }
        if turns > 0 {
            drawing.answers.forget(if symbol == BLANK { 0..0 } else { SYMBOLS });
            drawing.answers.forget(MARKS.start..LOOSE_MARKS + 1);
        }
        Sample { answers: drawing.answers, patch: drawing.photograph() }
    }
}

impl Drawing<'_> {
    fn scenery(&mut self) {
        let Self { canvas, dice, font, is_screen, .. } = self;
        let ground =
            if dice.chance(if *is_screen { 0.6 } else { 0.1 }) { scenery::highlights(canvas, dice) } else { 0.0 };
        let strength = if *is_screen && dice.chance(0.3) { dice.within(0.35..1.0) } else { dice.within(0.8..1.2) };
        self.ink = if ground > 0.55 { dice.within(-0.05..0.1) } else { strength.max(ground + 0.3) };
        if !*is_screen && ground == 0.0 {
            scenery::flaws(canvas, dice, font);
        }
        scenery::grid_lines(canvas, dice, *is_screen);
        let is_decorated = ground < 0.05 && dice.chance(0.13);
        if is_decorated {
            self.most_blur = self.most_blur.min(0.035);
            self.ink = if scenery::variant(canvas, dice, font) { self.ink } else { 1.1 };
        }
        self.answers.say(DECORATED, is_decorated);
    }

    /// Draws what the cell holds, and returns its symbol.
    fn content(&mut self, handwritten: &Fonts) -> usize {
        let digit = 1 + self.dice.below(9);
        let has_drawing = self.answers.0[DECORATED] == Some(1.0);
        MARKS.chain([LOOSE_MARKS]).for_each(|output| self.answers.say(output, false));
        match self.dice.below(100) {
            0..45 if has_drawing => BLANK,
            0..11 => BLANK,
            11..17 => self.marks_in_place(),
            17..22 => self.loose_marks(),
            22..49 => self.handwritten(digit, handwritten),
            49..57 => {
                let letter = self.dice.below(17);
                self.most_blur = self.most_blur.min(0.04);
                self.print(char::from(b"ABCDEFGHIJKLMNOP0"[letter]), 0.0, 1.0);
                self.answers.say(HANDWRITTEN, false);
                if letter == 16 { ROUND } else { 10 + letter }
            }
            57..62 => self.something_else(),
            _ => {
                self.print(symbol_of(digit), 0.0, 1.0);
                self.answers.say(HANDWRITTEN, false);
                digit
            }
        }
    }

    /// `shift` moves it sideways, and `stretch` widens it.
    fn print(&mut self, symbol: char, shift: f32, stretch: f32) {
        let height = if shift == 0.0 { self.dice.within(0.34..0.78) } else { 0.44 };
        let spot = (shift + self.dice.about(0.06), self.dice.about(0.1));
        let place = at(spot, height).pre_scale(stretch * (1.0 + self.dice.about(0.22)), 1.0);
        self.most_blur = self.most_blur.min(0.115 * height);
        self.canvas.fill(self.font.outline(symbol), place, self.ink);
        // Ink spreads on newsprint, and the thinnest fonts need some to be seen at all.
        let spread = if self.dice.chance(0.25) { self.dice.within(0.008..0.035) } else { 0.006 };
        self.canvas.stroke(self.font.outline(symbol), place, spread, self.ink);
    }

    fn handwritten(&mut self, digit: usize, fonts: &Fonts) -> usize {
        let height = self.dice.within(0.42..0.88);
        let spot = (self.dice.about(0.18), self.dice.about(0.62 - height / 2.0 - 0.1));
        let place = at(spot, height).pre_rotate(self.dice.about(14.0));
        let (width, is_pencil) = (self.dice.within(0.16..0.32).powi(2), self.ink > 0.5 && self.dice.chance(0.3));
        let ink = if is_pencil && !self.is_screen { self.ink * self.dice.within(0.35..0.8) } else { self.ink };
        self.most_blur = self.most_blur.min(0.075 * height).min(0.9 * width);
        if self.dice.chance(0.2) {
            let outline = fonts.pick(self.dice).outline(symbol_of(digit));
            self.canvas.fill(outline, place, ink);
            self.canvas.stroke(outline, place, width / 4.0, ink);
        } else if let Some(path) = pen::digit(digit, self.dice) {
            self.canvas.stroke(&path, place, width, ink);
            if self.dice.chance(0.1) {
                let again =
                    place.pre_rotate(self.dice.about(8.0)).post_translate(self.dice.about(0.05), self.dice.about(0.05));
                self.canvas.stroke(&path, again, width, ink);
            }
        }
        // The notes that a player made before settling on it.
        for _ in 0..*self.dice.pick(&[0, 0, 0, 0, 0, 0, 0, 1, 2]) {
            let spot = (*self.dice.pick(&[-0.34, 0.34]), *self.dice.pick(&[-0.33, -0.33, 0.33]));
            self.small_digit(spot, 0.2, true);
        }
        self.answers.say(HANDWRITTEN, true);
        self.answers.forget(MARKS.start..LOOSE_MARKS + 1);
        digit
    }

    fn small_digit(&mut self, spot: (f32, f32), height: f32, is_by_hand: bool) {
        let digit = 1 + self.dice.below(9);
        match pen::digit(digit, self.dice).filter(|_| is_by_hand) {
            Some(path) => self.canvas.stroke(&path, at(spot, height), self.dice.within(0.015..0.04), self.ink),
            None => self.canvas.fill(self.font.outline(symbol_of(digit)), at(spot, height), self.ink),
        }
    }

    /// Each in its own ninth of the cell.
    fn marks_in_place(&mut self) -> usize {
        let (height, pitch, share) =
            (self.dice.within(0.14..0.27), self.dice.within(0.25..0.335), self.dice.within(0.1..0.8));
        let (first, lift) = (self.dice.below(9), self.dice.about(0.03));
        for (index, output) in MARKS.enumerate() {
            if index == first || self.dice.chance(share) {
                let place = at(
                    (((index % 3) as f32 - 1.0) * pitch, ((index / 3) as f32 - 1.0) * pitch + lift),
                    height.min(pitch * 0.85),
                );
                self.canvas.fill(self.font.outline(symbol_of(index + 1)), place, self.ink);
                self.canvas.stroke(self.font.outline(symbol_of(index + 1)), place, 0.005, self.ink);
                self.answers.say(output, true);
            }
        }
        self.most_blur = self.most_blur.min(0.028);
        BLANK
    }

    /// In a row along the top or through the middle, or in the corners.
    fn loose_marks(&mut self) -> usize {
        let (count, height) = (1 + self.dice.below(4), self.dice.within(0.14..0.27));
        let (layout, is_by_hand) = (self.dice.below(3), !self.is_screen && self.dice.chance(0.8));
        for index in 0..count {
            let along = height * 0.8 * index as f32;
            let spot = match layout {
                0 => (-0.36 + along, -0.42 + height / 2.0),
                1 => (along - height * 0.4 * (count - 1) as f32, 0.0),
                _ => ([-0.32, 0.32][index % 2], [-0.3, 0.3][index / 2]),
            };
            self.small_digit(spot, height, is_by_hand);
        }
        self.answers.say(LOOSE_MARKS, true);
        self.answers.forget(MARKS);
        self.most_blur = self.most_blur.min(0.035);
        BLANK
    }

    /// What must not be taken for a digit: a larger number, another letter, a mirror image, a blot.
    fn something_else(&mut self) -> usize {
        self.most_blur = self.most_blur.min(0.03);
        let mut one_of = |symbols: &[u8]| char::from(*self.dice.pick(symbols));
        let (tens, ones, letter, lopsided) =
            (one_of(b"112"), one_of(b"0123456789"), one_of(b"QRSTUVWXYZ"), one_of(b"34679"));
        match self.dice.below(5) {
            0 => [(tens, -0.17), (ones, 0.17)].into_iter().for_each(|(symbol, shift)| self.print(symbol, shift, 0.9)),
            1 => self.print(letter, 0.0, 1.0),
            2 => self.print(lopsided, 0.0, -1.0),
            3 => self.canvas.disc((self.dice.about(0.2), self.dice.about(0.2)), self.dice.within(0.14..0.27), self.ink),
            _ => {
                let place = Transform::from_scale(self.dice.within(0.4..0.8), self.dice.within(0.5..0.85));
                if let Some(tangle) = pen::scribble(self.dice) {
                    self.canvas.stroke(&tangle, place, self.dice.within(0.03..0.08), self.ink);
                }
            }
        }
        UNKNOWN
    }

    fn photograph(mut self) -> Patch {
        let dice = self.dice;
        let blur = self.most_blur * dice.within(0.0..1.0).powf(1.3);
        self.canvas.blur(blur);
        let mut shades = self.canvas.shades();
        if dice.chance(0.3) {
            // Cameras sharpen, which leaves a halo.
            self.canvas.blur(dice.within(0.025..0.06));
            let amount = dice.within(0.2..1.0);
            shades.iter_mut().zip(self.canvas.shades()).for_each(|(own, soft)| *own += amount * (*own - soft));
        }
        let is_ink_dark = !self.is_screen || dice.chance(0.6);
        let paper = if is_ink_dark { dice.within(90.0..250.0) } else { dice.within(10.0..60.0) };
        let ink = if is_ink_dark { -paper * dice.within(0.4..0.9) } else { dice.within(130.0..190.0) };
        let (is_clean, has_shadow) = (self.is_screen && dice.chance(0.6), !self.is_screen && dice.chance(0.35));
        // Blur makes the whole grid's ink fainter.
        let usual = ink.abs() / (1.0 + (blur / 0.04).powi(2));
        let level = if is_clean { 0.0 } else { usual * dice.within(0.05..0.33).powi(2) };
        let (grain, unevenness) = (dice.within(1.0..3.5), if is_clean { 0.0 } else { dice.within(0.0..0.35) });
        let (fine, coarse) = (canvas::noise(dice, grain), canvas::noise(dice, 7.0));
        let light = if has_shadow { canvas::shadow(dice) } else { [1.0; _] };
        let patch: Patch = std::array::from_fn(|place| {
            let shade = shades[place] * (1.0 + unevenness * coarse[place]);
            ((paper + ink * shade) * light[place] + level * (fine[place] + coarse[place] / 2.0)).clamp(0.0, 255.0)
        });
        let unit = Lighting { is_ink_dark, contrast: 1.0 };
        Lighting { contrast: usual * dice.within(0.6..1.2) / unit.usual_ink(paper), ..unit }.normalized(&patch)
    }
}

fn symbol_of(digit: usize) -> char {
    char::from(b'0' + digit as u8)
}
