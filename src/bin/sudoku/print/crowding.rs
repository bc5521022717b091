//! Which signs would hide each other, or together look like another.

use ninefold::Grid;

use super::sign::{Sign, Spot, cell_of_sum, pill_length};

/// A rule of a puzzle, and how it would be drawn.
#[derive(Clone, Copy)]
pub struct Drawn<'a> {
    pub puzzle: &'a Grid,
    pub rule: usize,
    pub sign: &'a Sign,
}

/// A place that has room for one thing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Site {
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

/// The sites that the signs so far have taken.
#[derive(Default)]
pub struct Crowd(Vec<(Site, Badge)>);

impl Crowd {
    /// Whether a sign can be drawn beside the `earlier` ones. If so, it takes its sites.
    pub fn admit(&mut self, own: Drawn<'_>, earlier: &[Sign]) -> bool {
        let sites = own.sites();
        let is_taken = |&(site, badge): &(Site, Badge)| {
            self.0.iter().any(|&(taken, by)| taken == site && (by != badge || by == Badge::Own))
        };
        let has_room = !sites.iter().any(is_taken)
            && !earlier.iter().enumerate().any(|(rule, sign)| own.is_mixed_up_with(Drawn { rule, sign, ..own }));
        if has_room {
            self.0.extend(sites);
        }
        has_room
    }
}

impl<'a> Drawn<'a> {
    fn is_mixed_up_with(self, other: Self) -> bool {
        self.runs_along(other) || self.interrupts(other) || other.interrupts(self) || self.merges_with(other)
    }

    fn cells(self) -> &'a [usize] {
        self.puzzle.cells_of_rule(self.rule)
    }

    /// The cells of an arrow's pill, or at the ends of a line between two shapes.
    pub fn knobs(self) -> Vec<usize> {
        let cells = self.cells();
        match self.sign {
            Sign::Arrow => cells[..pill_length(&self.puzzle.rules()[self.rule])].to_vec(),
            Sign::Ends { .. } => vec![cells[0], cells[cells.len() - 1]],
            _ => Vec::new(),
        }
    }

    fn sites(self) -> Vec<(Site, Badge)> {
        let (cells, size) = (self.cells(), self.puzzle.shape().size());
        let numbers = self.puzzle.rules()[self.rule].numbers().len();
        let each = |site: fn(usize) -> Site, cells: &[usize], badge: Badge| -> Vec<(Site, Badge)> {
            cells.iter().map(|&cell| (site(cell), badge)).collect()
        };
        let (first, last) = (cells.iter().copied().min().unwrap_or(0), cells.iter().copied().max().unwrap_or(0));
        let own = |sites: &[Site]| sites.iter().map(|&site| (site, Badge::Own)).collect();
        match *self.sign {
            Sign::Odd => each(Site::Middle, cells, Badge::GreyCircle),
            Sign::Even => each(Site::Middle, cells, Badge::GreySquare),
            Sign::Thermometer { is_slow: false } => each(Site::Middle, &cells[..1], Badge::GreyCircle),
            Sign::Thermometer { is_slow: true } => each(Site::Middle, &cells[..1], Badge::WhiteCircle),
            Sign::Arrow | Sign::Ends { are_square: false } => each(Site::Middle, &self.knobs(), Badge::WhiteCircle),
            Sign::Ends { are_square: true } => each(Site::Middle, &self.knobs(), Badge::WhiteSquare),
            Sign::Cage if numbers > 0 => own(&[Site::TopLeft(cell_of_sum(cells))]),
            Sign::Letter(_) => each(Site::TopRight, cells, Badge::Own),
            Sign::Copies(_) => each(Site::TopRight, cells, Badge::CopyName),
            Sign::Quadruple => own(&[Site::TopLeft(last), Site::TopRight(last - 1)]),
            // With a number in it, a dot reaches the corner of the cell below.
            Sign::Dot { .. } if numbers > 0 && last == first + size => {
                own(&[Site::Edge(first, last), Site::TopLeft(last)])
            }
            Sign::Dot { .. } | Sign::EdgeSum => own(&[Site::Edge(first, last)]),
            Sign::Chevrons { .. } => {
                let edges = |&cell: &usize| {
                    [1, size].map(|step| [Site::Edge(cell.wrapping_sub(step), cell), Site::Edge(cell, cell + step)])
                };
                cells.iter().flat_map(edges).flatten().map(|edge| (edge, Badge::Chevron)).collect()
            }
            Sign::Candidates => {
                let in_three_rows = if numbers > 6 { cells } else { &[] };
                [each(Site::Keypad, cells, Badge::Own), each(Site::TopLeft, in_three_rows, Badge::Own)].concat()
            }
            Sign::Outside { at, .. } => own(&[Site::Outside(at)]),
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
