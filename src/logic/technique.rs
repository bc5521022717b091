//! The techniques by name, and the scale that rates them.

use std::fmt;
use std::str::FromStr;

/// A rating on the Sudoku Explainer 1.2.1 scale. It is parsed from and displayed as `4.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(pub(crate) u8);

/// Text that is not a [`Rating`] or a [`Technique`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unknown(String);

impl Rating {
    /// Ten times the rating.
    pub fn tenths(self) -> u8 {
        self.0
    }
}

impl FromStr for Rating {
    type Err = Unknown;

    fn from_str(text: &str) -> Result<Self, Unknown> {
        match text.parse::<f64>().map(|rating| rating * 10.0) {
            Ok(tenths) if tenths >= 0.0 && (tenths - tenths.round()).abs() < 1e-6 => Ok(Self(tenths.round() as u8)),
            _ => Err(Unknown("a rating is a number with one decimal".to_owned())),
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

macro_rules! techniques {
    ($($variant:ident $name:literal $lowest:literal,)*) => {
        /// A way to make progress. It is parsed from its [name](Technique::name).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Technique {
            /// Every technique.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name that flags and fields use, such as `x-wing`.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// The rating of its simplest instance; 0.0 for one that only the player's order has.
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
    LockedPair "locked-pair" 0,
    LockedTriple "locked-triple" 0,
    RemotePair "remote-pair" 0,
    BugPlusOne "bug-plus-one" 0,
    TurbotFish "turbot-fish" 0,
    EmptyRectangle "empty-rectangle" 0,
    UniqueRectangle1 "unique-rectangle-1" 0,
    UniqueRectangle2 "unique-rectangle-2" 0,
    UniqueRectangle3 "unique-rectangle-3" 0,
    UniqueRectangle4 "unique-rectangle-4" 0,
    UniqueRectangle5 "unique-rectangle-5" 0,
    UniqueRectangle6 "unique-rectangle-6" 0,
    HiddenRectangle "hidden-rectangle" 0,
    AvoidableRectangle1 "avoidable-rectangle-1" 0,
    AvoidableRectangle2 "avoidable-rectangle-2" 0,
    FinnedXWing "finned-x-wing" 0,
    SashimiXWing "sashimi-x-wing" 0,
    FinnedSwordfish "finned-swordfish" 0,
    SashimiSwordfish "sashimi-swordfish" 0,
    FinnedJellyfish "finned-jellyfish" 0,
    SashimiJellyfish "sashimi-jellyfish" 0,
    SueDeCoq "sue-de-coq" 0,
    SimpleColouring "simple-colouring" 0,
    MultiColouring "multi-colouring" 0,
    ContinuousLoop "continuous-loop" 0,
    DiscontinuousLoop "discontinuous-loop" 0,
    Aic "aic" 0,
    GroupedContinuousLoop "grouped-continuous-loop" 0,
    GroupedDiscontinuousLoop "grouped-discontinuous-loop" 0,
    GroupedAic "grouped-aic" 0,
    AlsXz "als-xz" 0,
    AlsXyWing "als-xy-wing" 0,
    AlsChain "als-chain" 0,
    DeathBlossom "death-blossom" 0,
    ForcingNet "forcing-net" 0,
    BruteForce "brute-force" 0,
    CageCombination "cage-combination" 0,
    Rule "rule" 0,
    RequiredDigit "required-digit" 0,
    InniesOuties "innies-outies" 0,
}

impl Technique {
    /// Whether the rating scale has it.
    pub fn is_on_scale(self) -> bool {
        self.lowest_rating() > Rating(0)
    }

    /// The name as a heading, such as `Naked pair`.
    pub fn title(self) -> String {
        let name = match self {
            Self::Bug => "BUG",
            Self::XyWing => "XY-wing",
            Self::XyzWing => "XYZ-wing",
            Self::XyChain => "XY-chain",
            Self::TwoStringKite => "two-string kite",
            Self::BugPlusOne => "BUG+1",
            Self::FinnedXWing => "finned X-wing",
            Self::SashimiXWing => "sashimi X-wing",
            Self::SueDeCoq => "Sue de Coq",
            Self::MultiColouring => "multi-colouring",
            Self::ContinuousLoop => "continuous nice loop",
            Self::DiscontinuousLoop => "discontinuous nice loop",
            Self::Aic => "AIC",
            Self::GroupedContinuousLoop => "grouped continuous nice loop",
            Self::GroupedDiscontinuousLoop => "grouped discontinuous nice loop",
            Self::GroupedAic => "grouped AIC",
            Self::AlsXz => "ALS-XZ",
            Self::AlsXyWing => "ALS-XY-wing",
            Self::AlsChain => "ALS chain",
            Self::InniesOuties => "innies and outies",
            _ if self.name().as_bytes()[1] == b'-' => self.name(),
            _ => &self.name().replace("rectangle-", "rectangle type ").replace('-', " "),
        };
        name[..1].to_uppercase() + &name[1..]
    }
}

impl FromStr for Technique {
    type Err = Unknown;

    fn from_str(name: &str) -> Result<Self, Unknown> {
        let plain = |name: &str| name.to_ascii_lowercase().replace([' ', '_'], "-").replace("color", "colour");
        let name = plain(name);
        let names = || Self::ALL.iter().map(|technique| technique.name()).collect::<Vec<_>>().join(", ");
        Self::ALL
            .iter()
            .copied()
            .find(|technique| technique.name() == name || plain(&technique.title()) == name)
            .ok_or_else(|| Unknown(format!("the techniques are {}", names())))
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
