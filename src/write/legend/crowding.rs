//! Which signs would hide each other, or together look like another.

use super::sign::{Sign, Spot, cell_of_sum, pill_length};
use crate::grid::Grid;

/// A rule of a puzzle, and how it would be drawn.
#[derive(Clone, Copy)]
pub struct Drawn<'a> {
    pub puzzle: &'a Grid,
    pub rule: usize,
    pub sign: &'a Sign,
}

/// A place that has room for one thing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SignSite {
    Middle(usize),
    Keypad(usize),
    TopLeft(usize),
    TopRight(usize),
    /// Between two cells, the earlier first.
    Edge(usize, usize),
    Outside(Spot),
}

/// What stands at a site.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Badge {
    GreyCircle,
    GreySquare,
    WhiteCircle,
    WhiteSquare,
    Chevron,
    CopyName,
    /// Unlike the others, it cannot serve two rules.
    Own,
}

/// The sites that the signs so far have taken, each with its rule.
#[derive(Default)]
pub struct TakenSites(Vec<(SignSite, Badge, usize)>);

impl TakenSites {
    /// Takes the sites of a sign if it can be drawn beside the `earlier` ones. If not, gives the rules in its way.
    pub fn admit(&mut self, own: Drawn<'_>, earlier: &[Sign]) -> Result<(), Vec<usize>> {
        let sites = own.sites();
        let is_in_the_way = |&&(taken, by, _): &&(SignSite, Badge, usize)| {
            sites.iter().any(|&(site, badge)| taken == site && (by != badge || by == Badge::Own))
        };
        let mut others: Vec<usize> = self.0.iter().filter(is_in_the_way).map(|&(.., rule)| rule).collect();
        others.extend(
            (0..earlier.len()).filter(|&rule| own.is_mixed_up_with(Drawn { rule, sign: &earlier[rule], ..own })),
        );
        if !others.is_empty() {
            return Err(others);
        }
        self.0.extend(sites.into_iter().map(|(site, badge)| (site, badge, own.rule)));
        Ok(())
    }
}

/// Whether a line shares a cell with another of its kind, so that drawn alike they would not show where each goes.
pub fn runs_into_its_like(puzzle: &Grid, rule: usize) -> bool {
    let (own, cells) = (&puzzle.rules()[rule], puzzle.cells_of_rule(rule));
    let meets = |other: usize| {
        let others = puzzle.cells_of_rule(other);
        let is_end_of_both =
            |cell: &usize| [cells, others].iter().all(|line| [line.first(), line.last()].contains(&Some(cell)));
        let trunk = cells.iter().zip(others).take_while(|(own, other)| own == other).count();
        let mut shared = cells.iter().enumerate().filter(|(_, cell)| others.contains(cell));
        match own.name() {
            "whisper" => own.numbers() != puzzle.rules()[other].numbers() && shared.next().is_some(),
            "between" | "double-arrow" => shared.any(|(_, cell)| !is_end_of_both(cell)),
            // Branches from one bulb or circle read as they are meant.
            "thermo" | "slow-thermo" => shared.any(|(index, _)| index >= trunk),
            "arrow" => shared.any(|(index, _)| index >= trunk.max(pill_length(own)) || trunk < pill_length(own)),
            "renban" | "nabner" | "palindrome" | "zipper" | "region-sum" | "entropic" | "modular" => {
                shared.next().is_some()
            }
            _ => false,
        }
    };
    (0..puzzle.rules().len()).any(|other| other != rule && puzzle.rules()[other].name() == own.name() && meets(other))
}

impl<'a> Drawn<'a> {
    fn is_mixed_up_with(self, other: Self) -> bool {
        self.runs_along(other) || self.interrupts(other) || other.interrupts(self) || self.merges_with(other)
    }

    fn cells(self) -> &'a [usize] {
        self.puzzle.cells_of_rule(self.rule)
    }

    fn knobs(self) -> Vec<usize> {
        self.sign.knobs(self.puzzle, self.rule)
    }

    fn sites(self) -> Vec<(SignSite, Badge)> {
        let (cells, size) = (self.cells(), self.puzzle.shape().size());
        let numbers = self.puzzle.rules()[self.rule].numbers().len();
        let each = |site: fn(usize) -> SignSite, cells: &[usize], badge: Badge| -> Vec<(SignSite, Badge)> {
            cells.iter().map(|&cell| (site(cell), badge)).collect()
        };
        let (first, last) = (cells.iter().copied().min().unwrap_or(0), cells.iter().copied().max().unwrap_or(0));
        let own = |sites: &[SignSite]| sites.iter().map(|&site| (site, Badge::Own)).collect();
        match *self.sign {
            Sign::Odd => each(SignSite::Middle, cells, Badge::GreyCircle),
            Sign::Even => each(SignSite::Middle, cells, Badge::GreySquare),
            Sign::Thermometer { is_slow: false } => each(SignSite::Middle, &cells[..1], Badge::GreyCircle),
            Sign::Thermometer { is_slow: true } => each(SignSite::Middle, &cells[..1], Badge::WhiteCircle),
            Sign::Arrow | Sign::Ends { are_square: false } => each(SignSite::Middle, &self.knobs(), Badge::WhiteCircle),
            Sign::Ends { are_square: true } => each(SignSite::Middle, &self.knobs(), Badge::WhiteSquare),
            Sign::Cage if numbers > 0 => own(&[SignSite::TopLeft(cell_of_sum(cells))]),
            Sign::Letter(_) => each(SignSite::TopRight, cells, Badge::Own),
            Sign::Copies(_) => each(SignSite::TopRight, cells, Badge::CopyName),
            Sign::Quadruple => own(&[SignSite::TopLeft(last), SignSite::TopRight(last - 1)]),
            // With a number in it, a dot reaches the corner of the cell below.
            Sign::Dot { .. } if numbers > 0 && last == first + size => {
                own(&[SignSite::Edge(first, last), SignSite::TopLeft(last)])
            }
            Sign::Dot { .. } | Sign::EdgeSum => own(&[SignSite::Edge(first, last)]),
            Sign::Chevrons { .. } => {
                let edges = |&cell: &usize| {
                    [1, size]
                        .map(|step| [SignSite::Edge(cell.wrapping_sub(step), cell), SignSite::Edge(cell, cell + step)])
                };
                cells.iter().flat_map(edges).flatten().map(|edge| (edge, Badge::Chevron)).collect()
            }
            Sign::Candidates => {
                let in_three_rows = if numbers > 6 { cells } else { &[] };
                [each(SignSite::Keypad, cells, Badge::Own), each(SignSite::TopLeft, in_three_rows, Badge::Own)].concat()
            }
            Sign::Outside { at, .. } => own(&[SignSite::Outside(at)]),
            _ => Vec::new(),
        }
    }

    /// Whether two lines take the same step, and cannot be told apart there.
    fn runs_along(self, other: Self) -> bool {
        let is_line = |sign: &Sign| {
            matches!(sign, Sign::Line(_) | Sign::Zipper | Sign::Thermometer { .. } | Sign::Arrow | Sign::Ends { .. })
        };
        let signs = [self.sign, other.sign];
        let is_dark_on_wide = self.sign.is_wide() != other.sign.is_wide() && !signs.contains(&&Sign::Zipper);
        let is_branch = self.sign == other.sign
            && match self.sign {
                Sign::Line(_) | Sign::Thermometer { .. } => true,
                Sign::Arrow => self.knobs() == other.knobs(),
                _ => false,
            };
        let is_shared = |own: &[usize]| other.cells().windows(2).any(|step| own == step || own == [step[1], step[0]]);
        signs.into_iter().all(is_line) && !is_dark_on_wide && !is_branch && self.cells().windows(2).any(is_shared)
    }

    /// Whether a shape of this rule lies in the course of the other's line, and so seems to start or end it.
    fn interrupts(self, other: Self) -> bool {
        let (cells, own) = (other.cells(), self.knobs());
        match (self.sign, other.sign) {
            (Sign::Odd, Sign::Thermometer { is_slow: false }) => self.cells().iter().any(|cell| cells.contains(cell)),
            (_, Sign::Arrow | Sign::Ends { .. }) if !own.is_empty() => {
                // An arrow may end at a shape, if it has another cell in which to be seen.
                let (knobs, last) = (other.knobs(), cells.len() - 1);
                let course = if last > knobs.len() { &cells[..last] } else { cells };
                course.iter().any(|cell| own.contains(cell) && !knobs.contains(cell))
            }
            _ => false,
        }
    }

    /// Whether two cages overlap, or two shaded areas touch.
    fn merges_with(self, other: Self) -> bool {
        let reach = match (self.sign, other.sign) {
            (Sign::Cage, Sign::Cage) => 0,
            (Sign::Shaded, Sign::Shaded) => 1,
            _ => return false,
        };
        let (size, windows) = (self.puzzle.shape().size(), self.puzzle.houses_of_rule(other.rule).concat());
        let is_near = |&one: &usize| {
            self.cells()
                .iter()
                .any(|&own| (one / size).abs_diff(own / size) + (one % size).abs_diff(own % size) <= reach)
        };
        other.cells().iter().chain(&windows).any(is_near)
    }
}
