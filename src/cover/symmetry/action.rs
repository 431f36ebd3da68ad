//! A matrix together with the group under which its covers are sorted into classes.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::detect::{bytes, find_all, no_label};
use super::equal_options::{EqualOptions, Merged};
use super::given::Group;
use super::group::{OptionGroup, Symmetries, marks};
use crate::cover::model::Matrix;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halt, Meter, SearchError, Stop};

/// Which symmetries tell classes apart.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Equivalence<'a> {
    /// All that the matrix has.
    All,
    /// Those that the model states, such as the motions of a board.
    Stated(&'a dyn Symmetries),
    Given(&'a Group),
}

pub(crate) struct Action<'a> {
    /// The problem with the unit written into it.
    pub whole: Cow<'a, Matrix>,
    /// That problem with its equal options merged, if it has any that the symmetries exchange.
    merged: Option<(Matrix, Merged)>,
    /// It acts on the options of [`matrix`](Self::matrix).
    pub group: OptionGroup,
    /// The number of symmetries of the whole, with those that only exchange equal options.
    pub order: BigUint,
}

impl<'a> Action<'a> {
    /// The symmetries that keep the unit. They may take `room` bytes.
    pub fn new(
        matrix: &'a Matrix,
        unit: &Unit,
        equivalence: Equivalence<'_>,
        room: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        if !matches!(equivalence, Equivalence::Stated(_)) && bytes(matrix.size()) > room {
            meter.halt(Stop::Memory);
            return Err(Halt::Stopped);
        }
        let mut merged = None;
        let mut exchanges = BigUint::from(1u8);
        let group = match equivalence {
            Equivalence::Stated(stated) => {
                OptionGroup::of_elements(stated.elements(meter)?, matrix.options(), unit)
            }
            Equivalence::Given(group) => on_options(group, matrix, unit, room, meter)?,
            Equivalence::All => match EqualOptions::find(matrix, unit, meter)? {
                None => find_all(matrix, unit, &no_label, room, meter)?,
                Some(equal) => {
                    exchanges = equal.exchanges(meter)?;
                    let of_sets = equal.group(matrix, room, meter)?;
                    let (matrix, group, way_back) = equal.merge(matrix, &of_sets, meter)?;
                    merged = Some((matrix, way_back));
                    group
                }
            },
        };
        // Unlike a reduction, this keeps the numbers that the group acts on.
        let whole = if unit.is_whole() {
            Cow::Borrowed(matrix)
        } else {
            Cow::Owned(matrix.restricted(&unit.forced, &unit.forbidden))
        };
        Ok(Self { whole, merged, order: exchanges * &group.order, group })
    }

    /// The matrix to search. It has as many classes under the group as the whole has.
    pub fn matrix(&self) -> &Matrix {
        self.merged.as_ref().map_or(&self.whole, |(matrix, _)| matrix)
    }

    pub fn is_merged(&self) -> bool {
        self.merged.is_some()
    }

    /// Turns a cover of the matrix and the size of its class into those of the whole.
    pub fn restore(&self, cover: Vec<u32>, size: BigUint) -> (Vec<u32>, BigUint) {
        let Some((_, merged)) = &self.merged else { return (cover, size) };
        let (options, ways) = merged.restore(&cover);
        (options, size * ways)
    }
}

/// What a caller's group does to the options.
fn on_options(
    group: &Group,
    matrix: &Matrix,
    unit: &Unit,
    room: usize,
    meter: &mut Meter,
) -> Result<OptionGroup, Halt> {
    let generators = group.on_options(matrix, meter)?;
    let marks = marks(matrix.options(), unit);
    let mut moves = generators.iter().flat_map(|generator| generator.moves());
    if moves.any(|&(from, to)| marks[from as usize] != marks[to as usize]) {
        let reason = "it does not keep the sets of forced and forbidden options";
        return Err(SearchError::UnusableGroup { reason }.into());
    }
    // The base of all symmetries is a base of any subgroup, and saves trying every option.
    let whole = Unit::default();
    let base = match EqualOptions::find(matrix, &whole, meter)? {
        None => find_all(matrix, &whole, &no_label, room, meter)?.base,
        Some(equal) => {
            let of_sets = equal.group(matrix, room, meter)?;
            of_sets.base.iter().map(|&set| equal.first_of(set)).collect()
        }
    };
    Ok(OptionGroup::generated_by(&generators, matrix.options(), &base, room, meter)?)
}
