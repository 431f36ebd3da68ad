//! The order in which the techniques are tried.

use std::ops::RangeInclusive;

use super::board::Board;
use super::chains::level::{self, Level};
use super::clues::Clue;
use super::patterns::combinations::{self, Class};
use super::patterns::{
    aligned, fish, grave, hidden_set, locked, naked_set, non_consecutive, singles, unique_loop,
    wing,
};
use super::step::Step;
use crate::runtime::{Halted, Meter};
use crate::sudoku::constraints::Layout;
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::technique::Technique::{self, *};
use crate::sudoku::rules::Rules;

/// A chain rates higher the longer it is, so no rating from this one on is ruled out.
const EASIEST_CHAIN: Rating = Rating::new(65);
/// On a larger board, nested chains would take too long.
const MOST_CELLS_FOR_NESTING: usize = 81;

type Found = Result<Option<Step>, Halted>;

/// How to look for the steps of one entry.
pub(super) enum Finder {
    /// A search whose time is bounded by the size of the board.
    Quick(fn(&Board<'_>) -> Option<Step>),
    Slow(fn(&Board<'_>, &[Clue], &mut Meter) -> Found),
    Combinations(Class),
    AlternatingChains,
    ForcingChains(&'static Level),
}

/// The rules under which an entry is tried.
#[derive(Clone, Copy)]
enum Under {
    Any,
    /// More than rows, columns and boxes. Without that, an easier step always applies first.
    Variants,
    NonConsecutive,
    Clues,
    /// No clues, and a small board.
    Nesting,
}

pub(super) struct Entry {
    /// The ratings that its steps can have, in tenths, the lowest first. Chains list only the lowest.
    tenths: &'static [u8],
    techniques: &'static [Technique],
    under: Under,
    pub finder: Finder,
}

const fn quick(
    tenths: &'static [u8],
    techniques: &'static [Technique],
    find: fn(&Board<'_>) -> Option<Step>,
) -> Entry {
    entry(tenths, techniques, Finder::Quick(find))
}

const fn entry(tenths: &'static [u8], techniques: &'static [Technique], finder: Finder) -> Entry {
    Entry { tenths, techniques, under: Under::Any, finder }
}

/// The combinations of one cage, line or dot that has so many open cells.
const fn rule(tenths: &'static [u8], open_cells: RangeInclusive<usize>) -> Entry {
    let class = Class { is_rule_of_45: false, open_cells, tenths: tenths[0] };
    entry(tenths, &[CageCombinations, RuleCombinations], Finder::Combinations(class))
        .under(Under::Clues)
}

/// The combinations of one sum by the rule of 45 that has so many open cells.
const fn rule_of_45(tenths: &'static [u8], open_cells: RangeInclusive<usize>) -> Entry {
    let class = Class { is_rule_of_45: true, open_cells, tenths: tenths[0] };
    entry(tenths, &[RuleOf45], Finder::Combinations(class)).under(Under::Clues)
}

const fn nested(tenths: &'static [u8], level: &'static Level) -> Entry {
    entry(tenths, &[NestedChains], Finder::ForcingChains(level)).under(Under::Nesting)
}

static SCALE: [Entry; 43] = [
    quick(&[10], &[HiddenSingle], singles::last_cell),
    quick(&[12, 15], &[HiddenSingle], singles::hidden),
    rule(&[16], 1..=1),
    quick(&[17], &[DirectPointing], locked::direct_pointing),
    quick(&[19], &[DirectClaiming], locked::direct_claiming).under(Under::Variants),
    rule_of_45(&[19], 1..=1),
    quick(&[20], &[DirectHiddenPair], hidden_set::direct::<2>),
    quick(&[23], &[NakedSingle], singles::naked),
    quick(&[24], &[NonConsecutiveCell], non_consecutive::by_cell).under(Under::NonConsecutive),
    quick(&[25], &[NonConsecutivePlaces], non_consecutive::by_places).under(Under::NonConsecutive),
    quick(&[25], &[DirectHiddenTriple], hidden_set::direct::<3>),
    quick(&[26, 28], &[Pointing, Claiming], locked::find),
    rule(&[27], 2..=4),
    quick(&[29], &[GeneralisedIntersection], locked::generalised).under(Under::Variants),
    entry(&[29], &[RulePointing], Finder::Slow(combinations::pointing)).under(Under::Clues),
    quick(&[30], &[NakedPair], naked_set::find::<2>),
    quick(&[32], &[XWing], fish::find::<2>),
    rule_of_45(&[33], 2..=2),
    quick(&[34], &[HiddenPair], hidden_set::find::<2>),
    rule(&[35], 5..=usize::MAX),
    quick(&[36], &[NakedTriple], naked_set::find::<3>),
    quick(&[38], &[Swordfish], fish::find::<3>),
    quick(&[40], &[HiddenTriple], hidden_set::find::<3>),
    quick(&[42], &[XyWing], wing::xy),
    rule_of_45(&[43], 3..=usize::MAX),
    quick(&[44], &[XyzWing], wing::xyz),
    entry(
        &[45, 46, 47, 48, 49, 50, 51, 52, 53],
        &[UniqueRectangle, UniqueLoop],
        Finder::Slow(unique_loop::find),
    ),
    quick(&[50], &[NakedQuad], naked_set::find::<4>),
    quick(&[52], &[Jellyfish], fish::find::<4>),
    quick(&[54], &[HiddenQuad], hidden_set::find::<4>),
    entry(
        &[56, 57, 58, 59, 60, 61, 62],
        &[BivalueGrave],
        Finder::Slow(|board, clues, _| Ok(grave::find(board, clues))),
    ),
    entry(
        &[62],
        &[AlignedPairExclusion],
        Finder::Slow(|board, _, meter| aligned::find::<2>(board, meter)),
    ),
    entry(
        &[65],
        &[XCycle, YCycle, TurbotFish, XChain, Cycle, ForcingChain],
        Finder::AlternatingChains,
    ),
    entry(
        &[75],
        &[AlignedTripleExclusion],
        Finder::Slow(|board, _, meter| aligned::find::<3>(board, meter)),
    ),
    entry(&[75], &[Nishio], Finder::ForcingChains(&level::NISHIO)),
    entry(&[80], &[CellForcingChains, RegionForcingChains], Finder::ForcingChains(&level::PLAIN)),
    entry(&[85], &[DynamicChains], Finder::ForcingChains(&level::DYNAMIC)),
    entry(&[90], &[DynamicChainsPlus], Finder::ForcingChains(&level::DYNAMIC_PLUS)),
    nested(&[95], &level::NESTED_95),
    nested(&[100], &level::NESTED_100),
    nested(&[105], &level::NESTED_105),
    nested(&[110], &level::NESTED_110),
    nested(&[115], &level::NESTED_115),
];

impl Entry {
    const fn under(mut self, under: Under) -> Self {
        self.under = under;
        self
    }
}

/// What decides which entries are tried under some rules.
#[derive(Clone, Copy)]
pub(crate) struct RuleFeatures {
    pub is_variant: bool,
    is_non_consecutive: bool,
    pub has_clues: bool,
    is_small: bool,
}

impl RuleFeatures {
    pub fn of(rules: &Rules) -> Self {
        let Layout { constraints, allowed, value_count, cell_count, .. } = rules.layout();
        let restricts_a_cell =
            || allowed.iter().any(|values| values.count_ones() as usize != *value_count);
        let is_variant = !rules.is_plain();
        Self {
            is_variant,
            is_non_consecutive: !constraints.apart.is_empty(),
            has_clues: is_variant
                && (!constraints.choices.is_empty()
                    || !constraints.others.is_empty()
                    || restricts_a_cell()),
            is_small: *cell_count <= MOST_CELLS_FOR_NESTING,
        }
    }

    fn allow(self, entry: &Entry) -> bool {
        match entry.under {
            Under::Any => true,
            Under::Variants => self.is_variant,
            Under::NonConsecutive => self.is_non_consecutive,
            Under::Clues => self.has_clues,
            Under::Nesting => self.is_small && !self.has_clues,
        }
    }

    fn entries(self) -> impl Iterator<Item = &'static Entry> {
        SCALE.iter().filter(move |entry| self.allow(entry))
    }

    /// Whether a step may have a rating from `least` to `most`.
    pub fn has_rating_between(self, least: Rating, most: Rating) -> bool {
        let mut listed =
            self.entries().flat_map(|entry| entry.tenths).map(|&tenths| Rating::new(tenths));
        least <= most
            && (most >= EASIEST_CHAIN || listed.any(|rating| (least..=most).contains(&rating)))
    }

    pub fn has_technique(self, technique: Technique) -> bool {
        self.entries().any(|entry| entry.techniques.contains(&technique))
    }
}

/// How far up the scale to look for steps.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The number of entries, from the easiest.
    entries: usize,
    /// No step is of interest after one that rates higher.
    pub(super) highest: Rating,
}

impl Reach {
    pub const ALL: Self = Self { entries: SCALE.len(), highest: Rating::BEYOND };

    /// The techniques that have steps rated `highest` or less.
    pub fn up_to_rating(highest: Rating) -> Self {
        let last = SCALE.iter().rposition(|entry| Rating::new(entry.tenths[0]) <= highest);
        Self { entries: last.map_or(0, |last| last + 1), highest }
    }

    /// A technique, and those that are tried before or with it.
    pub fn up_to_technique(technique: Technique) -> Self {
        let last = SCALE.iter().rposition(|entry| entry.techniques.contains(&technique));
        Self { entries: last.map_or(0, |last| last + 1), ..Self::ALL }
    }

    pub fn has(self, technique: Technique) -> bool {
        SCALE[..self.entries].iter().any(|entry| entry.techniques.contains(&technique))
    }

    pub(super) fn entries(self, features: RuleFeatures) -> impl Iterator<Item = &'static Entry> {
        SCALE[..self.entries].iter().filter(move |entry| features.allow(entry))
    }

    /// Whether it has all the entries that the rules allow.
    pub(super) fn is_whole(self, features: RuleFeatures) -> bool {
        !SCALE[self.entries..].iter().any(|entry| features.allow(entry))
    }
}
