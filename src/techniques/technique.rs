//! The techniques by name, and the scale that rates them.

use std::fmt;
use std::str::FromStr;

/// A rating on the Sudoku Explainer 1.2.1 scale, in tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(pub u8);

impl fmt::Display for Rating {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

macro_rules! techniques {
    ($($variant:ident $name:literal $lowest:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Technique {
            $($variant,)*
        }

        impl Technique {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// The rating of its simplest instance.
            pub fn lowest_rating(self) -> Rating {
                Rating([$($lowest,)*][self as usize])
            }
        }
    };
}

techniques! {
    LastCell "last-cell" 10,
    HiddenSingle "hidden-single" 12,
    DirectPointing "direct-pointing" 17,
    DirectClaiming "direct-claiming" 19,
    DirectHiddenPair "direct-hidden-pair" 20,
    NakedSingle "naked-single" 23,
    DirectHiddenTriple "direct-hidden-triple" 25,
    Pointing "pointing" 26,
    Claiming "claiming" 28,
    NakedPair "naked-pair" 30,
    XWing "x-wing" 32,
    HiddenPair "hidden-pair" 34,
    NakedTriple "naked-triple" 36,
    Swordfish "swordfish" 38,
    HiddenTriple "hidden-triple" 40,
    XyWing "xy-wing" 42,
    XyzWing "xyz-wing" 44,
    UniqueRectangle "unique-rectangle" 45,
    UniqueLoop "unique-loop" 46,
    NakedQuad "naked-quad" 50,
    Jellyfish "jellyfish" 52,
    HiddenQuad "hidden-quad" 54,
    Bug "bug" 56,
    AlignedPairExclusion "aligned-pair-exclusion" 62,
    XCycle "x-cycle" 65,
    YCycle "y-cycle" 65,
    Skyscraper "skyscraper" 66,
    TwoStringKite "two-string-kite" 66,
    XChain "x-chain" 66,
    MixedCycle "mixed-cycle" 70,
    ForcingChain "forcing-chain" 70,
    WWing "w-wing" 71,
    XyChain "xy-chain" 71,
    AlignedTripletExclusion "aligned-triplet-exclusion" 75,
    Nishio "nishio" 75,
    MultipleChain "multiple-chain" 80,
    DynamicChain "dynamic-chain" 85,
    DynamicChainPlus "dynamic-chain-plus" 90,
    NestedChain "nested-chain" 95,
}

impl FromStr for Technique {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = name.to_ascii_lowercase().replace([' ', '_'], "-");
        let names = || Self::ALL.iter().map(|technique| technique.name()).collect::<Vec<&str>>().join(", ");
        Self::ALL
            .iter()
            .copied()
            .find(|technique| technique.name() == name)
            .ok_or_else(|| format!("the techniques are {}", names()))
    }
}
