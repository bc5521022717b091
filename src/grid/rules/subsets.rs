//! Families of sets of the digits 1 to 9, with a bit for each of the 512 sets.
//!
//! The sets that the first cells of a group can hold, and those from which the rest can finish,
//! show exactly which candidates are of use.

use std::array;

use crate::grid::digits::Digits;

pub const MOST_DIGITS: usize = 9;

const WORDS: usize = 8;

/// For the six digits that choose a bit within a word, the sets that lack it.
const LACKING: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

/// By total, the sets of the digits 1 to 6 that make it.
const LOW_SETS: [u64; 22] = {
    let (mut table, mut set) = ([0; 22], 0);
    while set < 64 {
        table[Digits(set).total() as usize] |= 1 << set;
        set += 1;
    }
    table
};

/// The other way round.
const LOW_TOTALS: [u8; 64] = {
    let (mut table, mut set) = ([0; 64], 0);
    while set < 64 {
        table[set] = Digits(set as u32).total() as u8;
        set += 1;
    }
    table
};

/// Runs the body for each of some digits with its bit as a constant, so that shifts and moves are fixed.
macro_rules! each_bit {
    ($bit:ident in $digits:expr => $body:expr) => {
        each_bit!($bit in $digits => $body; 0 1 2 3 4 5 6 7 8)
    };
    ($bit:ident in $digits:expr => $body:expr; $($number:literal)*) => {{
        $(if $digits.has($number + 1) {
            const $bit: usize = $number;
            $body
        })*
    }};
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subsets([u64; WORDS]);

impl Subsets {
    const EMPTY_SET: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    /// Without the sets that have a higher digit.
    pub fn of(sets: &[Digits]) -> Self {
        let mut family = Self::default();
        for set in sets.iter().filter(|set| set.0 >> MOST_DIGITS == 0) {
            family.0[set.0 as usize / 64] |= 1 << (set.0 % 64);
        }
        family
    }

    /// The sets whose total has its bit in `totals`.
    pub fn making(totals: u64) -> Self {
        Self(array::from_fn(|word| {
            let (mut low, mut sets) = (totals >> Digits((word as u32) << 6).total() & ((1 << LOW_SETS.len()) - 1), 0);
            while low != 0 {
                sets |= LOW_SETS[low.trailing_zeros() as usize];
                low &= low - 1;
            }
            sets
        }))
    }

    /// A bit for each total that one of the sets makes.
    pub fn totals(self) -> u64 {
        let mut totals = 0;
        for (word, mut sets) in self.0.into_iter().enumerate() {
            let high = Digits((word as u32) << 6).total();
            while sets != 0 {
                let low = LOW_TOTALS[sets.trailing_zeros() as usize];
                totals |= 1 << (high + u32::from(low));
                sets &= !LOW_SETS[usize::from(low)];
            }
        }
        totals
    }

    pub fn and(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }

    fn or(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, |any, word| any | word) == 0
    }

    /// The sets that lack the digit whose bit is `BIT`, with it added.
    #[inline(always)]
    fn adding<const BIT: usize>(self) -> Self {
        Self(array::from_fn(|word| match BIT {
            0..6 => (self.0[word] & LACKING[BIT % 6]) << (1 << (BIT % 6)),
            _ if word >> (BIT % 6) & 1 != 0 => self.0[word ^ 1 << (BIT % 6)],
            _ => 0,
        }))
    }

    /// The sets that have that digit, with it taken out.
    #[inline(always)]
    fn removing<const BIT: usize>(self) -> Self {
        Self(array::from_fn(|word| match BIT {
            0..6 => self.0[word] >> (1 << (BIT % 6)) & LACKING[BIT % 6],
            _ if word >> (BIT % 6) & 1 == 0 => self.0[word ^ 1 << (BIT % 6)],
            _ => 0,
        }))
    }

    /// The sets that one more cell makes of these.
    fn with_cell(self, digits: Digits) -> Self {
        let mut next = Self::default();
        each_bit!(BIT in digits => next = next.or(self.adding::<BIT>()));
        next
    }

    /// The digits that are in every set.
    fn common(self) -> Digits {
        let any = self.0.into_iter().fold(0, |any, word| any | word);
        let is_common = |&bit: &usize| match LACKING.get(bit) {
            Some(lacking) => any & lacking == 0,
            None => (0..WORDS).all(|word| word >> (bit - 6) & 1 != 0 || self.0[word] == 0),
        };
        Digits((0..MOST_DIGITS).filter(is_common).fold(0, |digits, bit| digits | 1 << bit))
    }
}

/// The sets that some cells can hold, with no digit twice.
pub struct Fillings {
    /// By the number of cells filled.
    after: [Subsets; MOST_DIGITS + 1],
    cells: usize,
}

impl Fillings {
    pub fn of(cells: &[Digits]) -> Self {
        let mut after = [Subsets::EMPTY_SET; MOST_DIGITS + 1];
        for (index, &digits) in cells.iter().enumerate() {
            after[index + 1] = after[index].with_cell(digits);
        }
        Self { after, cells: cells.len() }
    }

    pub fn sets(&self) -> Subsets {
        self.after[self.cells]
    }

    /// Leaves the candidates that help to make one of `wanted`, and gives the digits that every way uses.
    pub fn prune(&self, cells: &mut [Digits], wanted: Subsets) -> Option<Digits> {
        let whole = Some(self.sets().and(wanted)).filter(|sets| !sets.is_empty())?;
        let mut ahead = whole;
        for (digits, &before) in cells.iter_mut().zip(&self.after).rev() {
            let (mut useful, mut behind) = (0, Subsets::default());
            each_bit!(BIT in *digits => {
                let ways = ahead.removing::<BIT>().and(before);
                useful |= u32::from(!ways.is_empty()) << BIT;
                behind = behind.or(ways);
            });
            (*digits, ahead) = (Digits(useful), behind);
        }
        Some(whole.common())
    }
}
