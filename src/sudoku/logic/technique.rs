//! The names of the steps on the Sudoku Explainer scale.

use std::fmt;
use std::str::FromStr;

use crate::runtime::{UnknownName, parse_name};

/// A kind of step on the Sudoku Explainer scale, or of those that quadrille adds for variants, in the order in which they are tried.
///
/// ```
/// use quadrille::sudoku::Technique;
///
/// assert_eq!("xy-wing".parse(), Ok(Technique::XyWing));
/// assert!(Technique::ALL.iter().all(|&technique| technique.name().parse() == Ok(technique)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A digit has one place in a house.
    HiddenSingle,
    /// A candidate is in no way to make the sum of a cage.
    CageCombinations,
    /// A candidate is in no way to complete a line, a dot or another rule.
    RuleCombinations,
    /// Pointing that leaves a hidden single at once.
    DirectPointing,
    /// Locked candidates in a house that is no box, which leave a hidden single at once.
    DirectClaiming,
    /// The total of some houses, less the sums that are known, gives the sum of a few cells.
    RuleOf45,
    /// A hidden pair that leaves a hidden single at once.
    DirectHiddenPair,
    /// A cell has one candidate.
    NakedSingle,
    /// A digit is equal or next to every candidate of a neighbouring cell.
    NonConsecutiveCell,
    /// A cell is or adjoins every place of a digit in a house.
    NonConsecutivePlaces,
    /// A hidden triple that leaves a hidden single at once.
    DirectHiddenTriple,
    /// A digit's places in a box are all in one line.
    Pointing,
    /// A digit's places in a line are all in one box.
    Claiming,
    /// A cell sees all places of a digit in a house.
    GeneralisedIntersection,
    /// A cage or another rule must hold a digit, and a cell sees all its places there.
    RulePointing,
    /// Two cells of a house have only two digits between them.
    NakedPair,
    /// A digit's places in two lines are all in two crossing lines.
    XWing,
    /// Two digits have only two cells of a house.
    HiddenPair,
    /// Three cells of a house have only three digits between them.
    NakedTriple,
    /// A digit's places in three lines are all in three crossing lines.
    Swordfish,
    /// Three digits have only three cells of a house.
    HiddenTriple,
    /// Either candidate of a cell forces one digit into one of two other cells.
    XyWing,
    /// A cell either holds a digit itself, or forces it into one of two other cells.
    XyzWing,
    /// Four cells must not be left with two digits that could be exchanged.
    UniqueRectangle,
    /// Six cells or more must not be left with two digits that could be exchanged.
    UniqueLoop,
    /// Four cells of a house have only four digits between them.
    NakedQuad,
    /// A digit's places in four lines are all in four crossing lines.
    Jellyfish,
    /// Four digits have only four cells of a house.
    HiddenQuad,
    /// The grid must not be left with two candidates in every cell and two places for every digit.
    BivalueGrave,
    /// Every way to fill two cells with some candidate would empty a third.
    AlignedPairExclusion,
    /// A closed chain on one digit.
    XCycle,
    /// A closed chain through cells with two candidates.
    YCycle,
    /// The shortest open chain on one digit.
    TurbotFish,
    /// An open chain on one digit that is longer than a turbot fish.
    XChain,
    /// A closed chain with links both within cells and within houses.
    Cycle,
    /// An open chain with links both within cells and within houses.
    ForcingChain,
    /// Every way to fill three cells with some candidate would empty a fourth.
    AlignedTripleExclusion,
    /// A contradiction on one digit, where earlier consequences count.
    Nishio,
    /// Every candidate of a cell leads by a plain chain to one conclusion.
    CellForcingChains,
    /// Every place of a digit in a house leads by a plain chain to one conclusion.
    RegionForcingChains,
    /// Cases that all lead to one conclusion, or a contradiction, where earlier consequences count.
    DynamicChains,
    /// Dynamic chains that also use locked candidates, pairs and X-wings.
    DynamicChainsPlus,
    /// Dynamic chains that also use other chains.
    NestedChains,
}

impl Technique {
    /// Every technique, in the order in which they are tried.
    pub const ALL: &[Self] = &[
        Self::HiddenSingle,
        Self::CageCombinations,
        Self::RuleCombinations,
        Self::DirectPointing,
        Self::DirectClaiming,
        Self::RuleOf45,
        Self::DirectHiddenPair,
        Self::NakedSingle,
        Self::NonConsecutiveCell,
        Self::NonConsecutivePlaces,
        Self::DirectHiddenTriple,
        Self::Pointing,
        Self::Claiming,
        Self::GeneralisedIntersection,
        Self::RulePointing,
        Self::NakedPair,
        Self::XWing,
        Self::HiddenPair,
        Self::NakedTriple,
        Self::Swordfish,
        Self::HiddenTriple,
        Self::XyWing,
        Self::XyzWing,
        Self::UniqueRectangle,
        Self::UniqueLoop,
        Self::NakedQuad,
        Self::Jellyfish,
        Self::HiddenQuad,
        Self::BivalueGrave,
        Self::AlignedPairExclusion,
        Self::XCycle,
        Self::YCycle,
        Self::TurbotFish,
        Self::XChain,
        Self::Cycle,
        Self::ForcingChain,
        Self::AlignedTripleExclusion,
        Self::Nishio,
        Self::CellForcingChains,
        Self::RegionForcingChains,
        Self::DynamicChains,
        Self::DynamicChainsPlus,
        Self::NestedChains,
    ];

    /// Its name on the command line, such as `xy-wing`.
    pub fn name(self) -> &'static str {
        match self {
            Self::CageCombinations => "cage-combinations",
            Self::RuleCombinations => "rule-combinations",
            Self::HiddenSingle => "hidden-single",
            Self::DirectClaiming => "direct-claiming",
            Self::RuleOf45 => "rule-of-45",
            Self::DirectPointing => "direct-pointing",
            Self::DirectHiddenPair => "direct-hidden-pair",
            Self::NonConsecutiveCell => "non-consecutive-cell",
            Self::NonConsecutivePlaces => "non-consecutive-places",
            Self::NakedSingle => "naked-single",
            Self::DirectHiddenTriple => "direct-hidden-triple",
            Self::Pointing => "pointing",
            Self::GeneralisedIntersection => "generalised-intersection",
            Self::RulePointing => "rule-pointing",
            Self::Claiming => "claiming",
            Self::NakedPair => "naked-pair",
            Self::XWing => "x-wing",
            Self::HiddenPair => "hidden-pair",
            Self::NakedTriple => "naked-triple",
            Self::Swordfish => "swordfish",
            Self::HiddenTriple => "hidden-triple",
            Self::XyWing => "xy-wing",
            Self::XyzWing => "xyz-wing",
            Self::UniqueRectangle => "unique-rectangle",
            Self::UniqueLoop => "unique-loop",
            Self::NakedQuad => "naked-quad",
            Self::Jellyfish => "jellyfish",
            Self::HiddenQuad => "hidden-quad",
            Self::BivalueGrave => "bivalue-grave",
            Self::AlignedPairExclusion => "aligned-pair-exclusion",
            Self::XCycle => "x-cycle",
            Self::YCycle => "y-cycle",
            Self::TurbotFish => "turbot-fish",
            Self::XChain => "x-chain",
            Self::Cycle => "cycle",
            Self::ForcingChain => "forcing-chain",
            Self::AlignedTripleExclusion => "aligned-triple-exclusion",
            Self::Nishio => "nishio",
            Self::CellForcingChains => "cell-forcing-chains",
            Self::RegionForcingChains => "region-forcing-chains",
            Self::DynamicChains => "dynamic-chains",
            Self::DynamicChainsPlus => "dynamic-chains-plus",
            Self::NestedChains => "nested-chains",
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, Self::ALL, Self::name)
    }
}

crate::runtime::serialize_as_text!(Technique);
