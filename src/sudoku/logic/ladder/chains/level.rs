//! The levels of the chains that have branches.

use super::graph::Links;
use crate::sudoku::logic::ladder::step::Score;
use crate::sudoku::logic::technique::Technique;

/// The groups that an argument may split into cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Splits {
    None,
    /// Those of two nodes. Such an argument is a chain without a branch, read from the middle.
    StrongLinks,
    /// Those of more nodes, whose first node is in a cell of more than two.
    Large,
    All,
}

/// What removes nodes where nothing else follows.
#[derive(Clone, Copy)]
pub(super) enum Inner {
    Clues,
    LockedCandidates,
    /// A hidden pair, a naked pair or an X-wing.
    TwoLinks(Technique),
    Chains(&'static Level),
}

pub(crate) struct Level {
    /// That of its shortest arguments.
    pub(super) score: Score,
    pub(super) links: Links,
    /// Whether nodes that are shown false count as gone, and a contradiction is an argument.
    pub(super) is_dynamic: bool,
    pub(super) splits: Splits,
    /// Whether to assume of each node that it is false, as well as that it is true.
    pub(super) assumes_false: bool,
    /// The first of these that removes anything is used.
    pub(super) inner: &'static [Inner],
}

impl Level {
    pub(super) fn is_nested(&self) -> bool {
        matches!(self.inner.last(), Some(Inner::Chains(_)))
    }

    const fn nested(tenths: u8, inner: &'static [Inner]) -> Self {
        Self {
            score: Score::new(Technique::NestedChains, tenths),
            assumes_false: false,
            inner,
            ..DYNAMIC
        }
    }
}

pub(crate) const NISHIO: Level = Level {
    score: Score::new(Technique::Nishio, 75),
    links: Links::OneDigit,
    splits: Splits::None,
    inner: &[],
    ..DYNAMIC
};
pub(crate) const PLAIN: Level = Level {
    score: Score::new(Technique::RegionForcingChains, 80),
    links: Links::All,
    is_dynamic: false,
    splits: Splits::All,
    assumes_false: false,
    inner: &[],
};
pub(crate) const DYNAMIC: Level = Level {
    score: Score::new(Technique::DynamicChains, 85),
    is_dynamic: true,
    assumes_false: true,
    inner: &[CLUES],
    ..PLAIN
};
pub(crate) const DYNAMIC_PLUS: Level = Level {
    score: Score::new(Technique::DynamicChainsPlus, 90),
    inner: &[CLUES, LOCKED, HIDDEN_PAIR, NAKED_PAIR, X_WING],
    ..DYNAMIC
};
pub(crate) const NESTED_95: Level =
    Level::nested(95, &[LOCKED, HIDDEN_PAIR, NAKED_PAIR, X_WING, UNBRANCHED]);
pub(crate) const NESTED_100: Level =
    Level::nested(100, &[LOCKED, HIDDEN_PAIR, NAKED_PAIR, X_WING, UNBRANCHED, BRANCHED]);
pub(crate) const NESTED_105: Level =
    Level::nested(105, &[LOCKED, HIDDEN_PAIR, NAKED_PAIR, X_WING, Inner::Chains(&DYNAMIC)]);
pub(crate) const NESTED_110: Level = Level::nested(
    110,
    &[LOCKED, HIDDEN_PAIR, NAKED_PAIR, X_WING, Inner::Chains(&DYNAMIC), Inner::Chains(&NESTED_95)],
);
pub(crate) const NESTED_115: Level = Level::nested(
    115,
    &[LOCKED, HIDDEN_PAIR, NAKED_PAIR, X_WING, Inner::Chains(&DYNAMIC), Inner::Chains(&NESTED_105)],
);

const CLUES: Inner = Inner::Clues;
const LOCKED: Inner = Inner::LockedCandidates;
const HIDDEN_PAIR: Inner = Inner::TwoLinks(Technique::HiddenPair);
const NAKED_PAIR: Inner = Inner::TwoLinks(Technique::NakedPair);
const X_WING: Inner = Inner::TwoLinks(Technique::XWing);
const UNBRANCHED: Inner = Inner::Chains(&Level {
    score: Score::new(Technique::ForcingChain, 70),
    splits: Splits::StrongLinks,
    ..PLAIN
});
const BRANCHED: Inner = Inner::Chains(&Level { splits: Splits::Large, ..PLAIN });
