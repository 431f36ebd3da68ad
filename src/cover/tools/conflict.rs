//! A minimal set of items that cannot be met together.
//!
//! Items are struck out of the problem for as long as it stays without a cover, many at a time at
//! first. Such a problem can be far harder than the whole, so hard questions wait until the easy
//! ones have made it smaller.

use foldhash::HashSet;

use super::analysis::{cover_within, pay_for_set_up};
use crate::cover::jobs::Run;
use crate::cover::model::{Matrix, PLAIN};
use crate::cover::work::unit::Unit;
use crate::runtime::{Halt, Halted, Meter};

/// The nodes that a question gets in the first round, and how many times more in each further one.
const FIRST_PATIENCE: u64 = 1 << 12;
const GROWTH: u64 = 8;

/// Why a problem has no cover.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The [numbers](crate::cover::Problem::item) of some items, ascending. There would be no cover
    /// even if all other items were struck out of the problem. Forced options stay forced.
    pub items: Vec<usize>,
    /// Whether there would be one without any one of these. That is so unless the search was stopped.
    pub is_minimal: bool,
}

/// Finds a conflict in a unit that is known to have no cover.
pub(super) fn find(run: Run<'_>, unit: &Unit, meter: &mut Meter) -> Result<Conflict, Halt> {
    let matrix = &run.matrix.restricted(&unit.forced, &unit.forbidden);
    let place = |item: usize| run.matrix.moved_past(item as u32, unit.forced.len() as u32) as usize;
    // With threads, chance would decide which questions run out of nodes, and so the conflict.
    let mut alone = run.settings.clone();
    alone.set_threads(1);
    let mut is_kept = vec![true; matrix.items];
    let doubtful = (0..run.matrix.items).map(place).collect();
    let restricted = Run { matrix, settings: &alone, ..run };
    let ended = strike_out(restricted, doubtful, &mut is_kept, meter);
    let is_minimal = meter.or_unknown(ended.map(|()| true), false)?;
    let items = (0..run.matrix.items).filter(|&item| is_kept[place(item)]).collect();
    Ok(Conflict { items, is_minimal })
}

fn strike_out(
    run: Run<'_>,
    mut doubtful: Vec<usize>,
    is_kept: &mut [bool],
    meter: &mut Meter,
) -> Result<(), Halt> {
    let mut patience = FIRST_PATIENCE;
    while !doubtful.is_empty() {
        let mut chunks = vec![&doubtful[..]];
        let mut postponed = Vec::new();
        while let Some(chunk) = chunks.pop() {
            let mut rest = is_kept.to_vec();
            for &item in chunk {
                rest[item] = false;
            }
            pay_for_set_up(run, meter)?;
            let matrix = &with_only(run.matrix, &rest, meter)?;
            let answer = meter.attempt(patience, |meter| {
                cover_within(Run { matrix, ..run }, &Unit::default(), meter)
            });
            match (answer, chunk) {
                (Err(Halt::Refused(error)), _) => return Err(error.into()),
                _ if !meter.may_go_on() => return Err(Halt::Stopped),
                (Ok(None), _) => is_kept.copy_from_slice(&rest),
                (Ok(Some(_)), [_]) => {}
                (Err(Halt::Stopped), &[item]) => postponed.push(item),
                _ => {
                    let (first_half, second_half) = chunk.split_at(chunk.len() / 2);
                    chunks.push(first_half);
                    chunks.push(second_half);
                }
            }
        }
        doubtful = postponed;
        patience = patience.saturating_mul(GROWTH);
    }
    Ok(())
}

/// The problem of the kept items alone. Options that have become the same and exclude each other are
/// written once, since a search would try each in turn.
fn with_only(matrix: &Matrix, is_kept: &[bool], meter: &mut Meter) -> Result<Matrix, Halted> {
    let mut rest = Matrix::new(0, 0);
    let mut numbers = vec![0; matrix.items];
    for item in (0..matrix.items).filter(|&item| is_kept[item]) {
        numbers[item] = rest.add_item((item < matrix.primaries).then(|| matrix.bounds(item)));
    }
    let mut seen = HashSet::default();
    for option in 0..matrix.options() {
        meter.busy(matrix.items_of(option).len())?;
        if !matrix.primaries_of(option).any(|item| is_kept[item]) {
            continue;
        }
        let mut entries = Vec::from_iter(
            matrix.full_entries_of(option).filter(|entry| is_kept[entry.item as usize]),
        );
        entries.sort_unstable();
        let excludes_its_copies = entries
            .iter()
            .any(|entry| entry.colour == PLAIN && matrix.bounds(entry.item as usize).most == 1);
        if excludes_its_copies {
            let is_new = seen.insert(entries.clone());
            if !is_new {
                continue;
            }
        }
        for &entry in &entries {
            rest.push_as(numbers[entry.item as usize], entry);
        }
        rest.end_option(0);
    }
    Ok(rest)
}
