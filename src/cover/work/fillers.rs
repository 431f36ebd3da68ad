//! Makes the secondary items that must stay empty visible to the search.
//!
//! When pieces of 120 cells go on a board of 121 optional cells, only one cell can stay empty. A
//! search does not know that: it never branches on a cell, and leaves holes that it cannot afford.
//! So each such cell becomes primary, and gets a *filler*: an option that has only the cell and a new
//! item, whose bounds say how many cells can stay empty. The fillers of a cover follow from its other
//! options, so the covers correspond one to one.
//!
//! The bounds come from counting. The *pieces* are primary items of which no option has two. The
//! *cells* are the secondary items without colours, and the other primary items with equal bounds.
//! Each use of a piece takes at least as many cells as its smallest option has.

use std::cmp::Reverse;

use crate::cover::model::{Bounds, Matrix, OptionIndex, PLAIN};
use crate::runtime::{Halted, Meter};

/// Choosing the pieces takes the square of each option's length, and is left out past this.
const MOST_WORK_PER_ENTRY: usize = 300;

/// How many of the secondary items without colours a cover can leave empty.
pub(crate) struct Gaps {
    /// Per item, whether it is one of those.
    is_optional: Vec<bool>,
    pub optional_items: usize,
    pub empty: Bounds,
    /// The fewest uses of pieces in a cover.
    pub pieces: u64,
}

/// The fewest and the most cells that something takes.
#[derive(Clone, Copy)]
struct Extent {
    least: u128,
    most: u128,
}

impl Gaps {
    /// `None` if there are no such items, or the options are too long to tell.
    pub fn of(matrix: &Matrix, meter: &mut Meter) -> Result<Option<Self>, Halted> {
        if matrix.items == matrix.primaries {
            return Ok(None);
        }
        let is_optional = optional_items(matrix, meter)?;
        let optional_items = is_optional.iter().filter(|&&is_optional| is_optional).count();
        let squares =
            (0..matrix.options()).map(|option| matrix.items_of(option).len().saturating_pow(2));
        let work = squares.fold(0, usize::saturating_add);
        if optional_items == 0 || work / MOST_WORK_PER_ENTRY > matrix.entry_count() {
            return Ok(None);
        }
        let is_piece = choose_pieces(matrix, meter)?;
        let mut is_cell = is_optional.clone();
        let mut cells = optional_items as u128;
        for item in (0..matrix.primaries).filter(|&item| !is_piece[item]) {
            let Bounds { least, most } = matrix.bounds(item);
            if least == most {
                is_cell[item] = true;
                cells += u128::from(least);
            }
        }
        let taken = cells_taken(matrix, &is_piece, &is_cell, meter)?;
        let left_by = |taken: u128| cells.saturating_sub(taken).min(optional_items as u128) as u32;
        let most = left_by(taken.least);
        let empty = Bounds { least: left_by(taken.most).min(most), most };
        let pieces = (0..matrix.primaries).filter(|&item| is_piece[item]);
        let pieces = pieces.map(|piece| u64::from(matrix.bounds(piece).least)).sum();
        Ok(Some(Self { is_optional, optional_items, empty, pieces }))
    }

    /// The matrix with fillers after its own options.
    pub fn filled(&self, matrix: &Matrix, meter: &mut Meter) -> Result<Matrix, Halted> {
        let mut filled = Matrix::new(0, 0);
        let mut numbers = vec![0; matrix.items];
        for (item, number) in numbers.iter_mut().enumerate() {
            if item < matrix.primaries || self.is_optional[item] {
                *number = filled.add_item(Some(matrix.bounds(item)));
            }
        }
        let mut gap = None;
        if self.empty.most > 0 {
            gap = Some(filled.add_item(Some(self.empty)));
        }
        for item in (matrix.primaries..matrix.items).filter(|&item| !self.is_optional[item]) {
            numbers[item] = filled.add_item(None);
        }
        for option in 0..matrix.options() {
            meter.busy(4 * matrix.items_of(option).len())?;
            // An option without a primary item must not get one.
            if matrix.is_usable(option) {
                for entry in matrix.full_entries_of(option) {
                    filled.push_as(numbers[entry.item as usize], entry);
                }
            }
            filled.end_option(matrix.cost(option));
        }
        let Some(gap) = gap else { return Ok(filled) };
        for item in (0..matrix.items).filter(|&item| self.is_optional[item]) {
            filled.push(numbers[item], PLAIN);
            filled.push(gap, PLAIN);
            filled.end_option(0);
        }
        Ok(filled)
    }
}

/// Per item, whether it is secondary, is in some option, and never has a colour.
fn optional_items(matrix: &Matrix, meter: &mut Meter) -> Result<Vec<bool>, Halted> {
    let mut is_used = vec![false; matrix.items];
    let mut is_coloured = vec![false; matrix.items];
    for option in (0..matrix.options()).filter(|&option| matrix.is_usable(option)) {
        meter.busy(2 * matrix.items_of(option).len())?;
        for (item, colour) in matrix.entries_of(option) {
            is_used[item as usize] = true;
            is_coloured[item as usize] |= colour != PLAIN;
        }
    }
    let is_optional = |item: usize| item >= matrix.primaries && is_used[item] && !is_coloured[item];
    Ok((0..matrix.items).map(is_optional).collect())
}

/// Per item, whether it is a piece. Any choice gives true bounds. A real piece meets every cell, and
/// a cell only those near it, so the items that meet the most others are chosen first.
fn choose_pieces(matrix: &Matrix, meter: &mut Meter) -> Result<Vec<bool>, Halted> {
    let index = OptionIndex::new(matrix, meter)?;
    let mut last_met_by = vec![usize::MAX; matrix.items];
    let mut candidates = Vec::new();
    for item in (0..matrix.primaries).filter(|&item| matrix.bounds(item).least > 0) {
        let mut met = 0;
        for &option in index.options_of(item) {
            let others = matrix.items_of(option as usize);
            meter.busy(2 + others.len())?;
            for &other in others {
                if last_met_by[other as usize] != item {
                    last_met_by[other as usize] = item;
                    met += 1;
                }
            }
        }
        candidates.push((Reverse(met), item));
    }
    candidates.sort_unstable();

    let mut is_piece = vec![false; matrix.items];
    let mut has_piece = vec![false; matrix.options()];
    for (_, item) in candidates {
        let options = index.options_of(item);
        meter.busy(2 * options.len())?;
        is_piece[item] = options.iter().all(|&option| !has_piece[option as usize]);
        if is_piece[item] {
            for &option in options {
                has_piece[option as usize] = true;
            }
        }
    }
    Ok(is_piece)
}

/// The cells that the options of any cover take together.
fn cells_taken(
    matrix: &Matrix,
    is_piece: &[bool],
    is_cell: &[bool],
    meter: &mut Meter,
) -> Result<Extent, Halted> {
    let mut per_use: Vec<Option<Extent>> = vec![None; matrix.primaries];
    let mut total = Extent { least: 0, most: 0 };
    for option in (0..matrix.options()).filter(|&option| matrix.is_usable(option)) {
        meter.busy(3 * matrix.items_of(option).len())?;
        let cells = matrix.weights_of(option).filter(|&(item, _)| is_cell[item as usize]);
        let cells: u128 = cells.map(|(_, weight)| u128::from(weight)).sum();
        let Some((piece, uses)) =
            matrix.weights_of(option).find(|&(item, _)| is_piece[item as usize])
        else {
            total.most += cells;
            continue;
        };
        let least = cells / u128::from(uses);
        let most = cells.div_ceil(uses.into());
        let extent = per_use[piece as usize].get_or_insert(Extent { least, most });
        extent.least = extent.least.min(least);
        extent.most = extent.most.max(most);
    }
    for (piece, extent) in per_use.into_iter().enumerate() {
        let Some(extent) = extent else { continue };
        let uses = matrix.bounds(piece);
        total.least += extent.least * u128::from(uses.least);
        total.most += extent.most * u128::from(uses.most);
    }
    Ok(total)
}
