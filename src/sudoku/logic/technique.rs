//! The names of the steps on the Sudoku Explainer scale.

use std::fmt;

/// A kind of step on the Sudoku Explainer scale, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A digit has one place in a house.
    HiddenSingle,
    /// Pointing that leaves a hidden single at once.
    DirectPointing,
    /// A hidden pair that does.
    DirectHiddenPair,
    /// A cell has one candidate.
    NakedSingle,
    /// A hidden triple that leaves a hidden single at once.
    DirectHiddenTriple,
    /// A digit's places in a box are all in one line.
    Pointing,
    /// A digit's places in a line are all in one box.
    Claiming,
    /// Two cells of a house have only two digits between them.
    NakedPair,
    /// A digit has its places of two lines in two crossing lines.
    XWing,
    /// Two digits have only two cells of a house.
    HiddenPair,
    /// As a naked pair, with three.
    NakedTriple,
    /// As an X-wing, with three.
    Swordfish,
    /// As a hidden pair, with three.
    HiddenTriple,
    /// Either candidate of a cell forces one digit into one of two others.
    XyWing,
    /// The same, where the cell may also be that digit itself.
    XyzWing,
    /// Four cells must not be left with two digits that could be exchanged.
    UniqueRectangle,
    /// The same for six cells or more.
    UniqueLoop,
    /// As a naked pair, with four.
    NakedQuad,
    /// As an X-wing, with four.
    Jellyfish,
    /// As a hidden pair, with four.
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
    /// A longer one.
    XChain,
    /// A closed chain with both kinds of link.
    Cycle,
    /// An open one.
    ForcingChain,
    /// As an aligned pair exclusion, with three cells.
    AlignedTripleExclusion,
    /// A contradiction on one digit, where earlier consequences count.
    Nishio,
    /// Every candidate of a cell leads by a plain chain to one conclusion.
    CellForcingChains,
    /// Every place of a digit in a house does.
    RegionForcingChains,
    /// The same, or a contradiction, where earlier consequences count.
    DynamicChains,
    /// Dynamic chains that also use locked candidates, pairs and X-wings.
    DynamicChainsPlus,
    /// Whatever it takes where none of the others applies.
    NestedChains,
}

impl Technique {
    /// Its name on the command line, such as `xy-wing`.
    pub fn name(self) -> &'static str {
        match self {
            Self::HiddenSingle => "hidden-single",
            Self::DirectPointing => "direct-pointing",
            Self::DirectHiddenPair => "direct-hidden-pair",
            Self::NakedSingle => "naked-single",
            Self::DirectHiddenTriple => "direct-hidden-triple",
            Self::Pointing => "pointing",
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

crate::runtime::serialize_as_text!(Technique);
