//! A matrix that is being put together, with the checks that the builder and every reader share.

use super::matrix::{Bounds, Matrix, PLAIN};

/// The most items in a problem. This and [`MOST_ENTRIES`] keep every number and offset well within
/// the 32 bits that engines store.
pub const MOST_ITEMS: usize = 10_000_000;
/// The most entries in a problem, which are uses of an item by an option, and the most options.
pub const MOST_ENTRIES: usize = 200_000_000;

/// What is wrong with an entry. Callers say it in their own terms.
#[derive(Clone, Copy)]
pub(crate) enum Flaw {
    Repeated,
    ColouredPrimary,
    WeightedSecondary,
    ZeroWeight,
    TooLarge,
}

pub(crate) fn check_item_count(items: usize) -> Result<(), Flaw> {
    if items <= MOST_ITEMS { Ok(()) } else { Err(Flaw::TooLarge) }
}

pub(crate) fn check_option_count(options: usize) -> Result<(), Flaw> {
    if options <= MOST_ENTRIES { Ok(()) } else { Err(Flaw::TooLarge) }
}

/// Items are numbered as they are declared, in any order of kinds, until it is finished.
#[derive(Debug)]
pub(crate) struct Assembly {
    matrix: Matrix,
    items: Vec<Item>,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    is_primary: bool,
    /// The last option that used it, counted from 1.
    last_use: u32,
}

impl Assembly {
    pub fn new() -> Self {
        Self { matrix: Matrix::new(0, 0), items: Vec::new() }
    }

    /// Declares a primary item with these bounds, or else a secondary one. Returns its number.
    pub fn declare(&mut self, bounds: Option<Bounds>) -> Result<u32, Flaw> {
        check_item_count(self.items.len() + 1)?;
        self.items.push(Item { is_primary: bounds.is_some(), last_use: 0 });
        Ok(self.matrix.add_item(bounds))
    }

    /// Adds an entry to the option being written.
    #[inline]
    pub fn push(&mut self, item: u32, colour: u32) -> Result<(), Flaw> {
        self.note_use(item)?;
        if colour != PLAIN && self.items[item as usize].is_primary {
            return Err(Flaw::ColouredPrimary);
        }
        self.matrix.push(item, colour);
        Ok(())
    }

    /// Adds an entry that counts `weight` times to the option being written.
    pub fn push_weighted(&mut self, item: u32, weight: u32) -> Result<(), Flaw> {
        self.note_use(item)?;
        if weight == 0 {
            return Err(Flaw::ZeroWeight);
        } else if weight > 1 && !self.items[item as usize].is_primary {
            return Err(Flaw::WeightedSecondary);
        }
        self.matrix.push_weighted(item, weight);
        Ok(())
    }

    #[inline]
    fn note_use(&mut self, item: u32) -> Result<(), Flaw> {
        let option = self.matrix.options() as u32 + 1;
        let state = &mut self.items[item as usize];
        if state.last_use == option {
            return Err(Flaw::Repeated);
        }
        state.last_use = option;
        if self.matrix.entry_count() >= MOST_ENTRIES {
            return Err(Flaw::TooLarge);
        }
        Ok(())
    }

    /// Ends an option. Its cost is not kept in the matrix.
    pub fn end_option(&mut self) -> Result<(), Flaw> {
        check_option_count(self.matrix.options() + 1)?;
        self.matrix.end_option(0);
        Ok(())
    }

    pub fn is_used(&self, item: usize) -> bool {
        self.items[item].last_use > 0
    }

    /// The matrix so far. Its items are in a matrix's order only if the primary ones came first.
    pub fn so_far(&self) -> &Matrix {
        &self.matrix
    }

    /// Puts the primary items first, in the matrix and in `names`, which has one for each item.
    pub fn finish<N>(mut self, names: Vec<N>) -> (Matrix, Vec<N>) {
        if self.items.is_sorted_by_key(|item| !item.is_primary) {
            return (self.matrix, names);
        }
        let mut ordered = Vec::from_iter(names.into_iter().enumerate());
        ordered.sort_by_cached_key(|&(old, _)| !self.items[old].is_primary);
        let mut numbers = vec![0; ordered.len()];
        for (new, &(old, _)) in (0..).zip(&ordered) {
            numbers[old] = new;
        }
        self.matrix.renumber(&numbers);
        (self.matrix, ordered.into_iter().map(|(_, name)| name).collect())
    }
}
