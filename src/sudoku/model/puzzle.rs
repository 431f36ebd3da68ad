//! Givens under rules.

use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::grid::{Alphabet, Cell, Geometry, Grid};
use crate::sudoku::rules::{Rule, Rules};

/// Why a puzzle could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants and their fields")]
pub enum PuzzleError {
    #[error("the grid has {expected} cells, but {found} values were given")]
    WrongLength { expected: usize, found: usize },
    #[error("{cell} cannot hold {value}: the values run from 1 to {side}")]
    ValueOutOfRange { cell: Cell, value: u8, side: usize },
    #[error("{cell} cannot hold {value}: the values run from 0 to {greatest}")]
    ValueOutOfRangeFromZero { cell: Cell, value: u8, greatest: u8 },
    #[error("{cell} is outside the grid")]
    CellOutOfRange { cell: Cell },
}

impl PuzzleError {
    fn of_value(cell: Cell, value: u8, geometry: &Geometry) -> Self {
        match geometry.values().into_inner() {
            (0, greatest) => Self::ValueOutOfRangeFromZero { cell, value, greatest },
            (_, greatest) => Self::ValueOutOfRange { cell, value, side: greatest.into() },
        }
    }
}

/// A Sudoku: givens, perhaps pencil marks, and rules. It need not have a solution.
///
/// Parse one from text, or make one from values. It displays as one line that parses back.
///
/// ```
/// use quadrille::sudoku::{Cell, Puzzle, Rules};
///
/// let mut puzzle = Puzzle::empty(&Rules::standard());
/// puzzle.set(Cell::new(0, 0), Some(5))?;
/// puzzle.set(Cell::new(0, 8), Some(5))?;
/// assert_eq!(puzzle.solve(), None);
/// assert_eq!(puzzle.clashes(), [(Cell::new(0, 0), Cell::new(0, 8))]);
/// # Ok::<(), quadrille::sudoku::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) givens: Grid,
    /// `None` for the standard rules, so that the common case touches no shared counter.
    rules: Option<Rules>,
    /// Per cell, the values that pencil marks allow.
    marks: Option<Box<[Digits]>>,
}

impl Puzzle {
    /// A puzzle from its values in reading order, with 0 for a blank. Where the values start from 0, each is
    /// 1 higher here, as in [`Grid::values`]. The extra cells may be left out, and are then blank.
    ///
    /// # Errors
    /// If there is not one value per cell, or one is too large.
    pub fn new(rules: &Rules, values: &[u8]) -> Result<Self, PuzzleError> {
        let mut givens = rules.blank().clone();
        if values.len() != givens.values.len() && values.len() != rules.geometry().grid_cell_count()
        {
            return Err(PuzzleError::WrongLength {
                expected: givens.values.len(),
                found: values.len(),
            });
        }
        if let Some(index) = values.iter().position(|&code| usize::from(code) > givens.side()) {
            let geometry = rules.geometry();
            return Err(PuzzleError::of_value(
                geometry.cell(index),
                geometry.value(values[index]),
                geometry,
            ));
        }
        givens.values[..values.len()].copy_from_slice(values);
        Ok(Self::under(rules, givens))
    }

    /// A puzzle without givens.
    pub fn empty(rules: &Rules) -> Self {
        Self::under(rules, rules.blank().clone())
    }

    /// A puzzle with these givens under these rules, without pencil marks.
    pub(crate) fn under(rules: &Rules, givens: Grid) -> Self {
        let rules = if rules.is_standard() { None } else { Some(rules.clone()) };
        Self { givens, rules, marks: None }
    }

    #[inline]
    pub(crate) fn nine(values: [u8; 81]) -> Self {
        Self { givens: Grid::nine(values), rules: None, marks: None }
    }

    /// Gives a cell a value, or blanks it.
    ///
    /// # Errors
    /// If the cell or the value is out of range.
    pub fn set(&mut self, cell: Cell, value: Option<u8>) -> Result<(), PuzzleError> {
        let (index, allowed) = self.locate(cell, value.as_slice())?;
        self.givens.values[index] = digits::greatest(allowed);
        Ok(())
    }

    /// Pencil-marks a cell: it may hold only these values.
    ///
    /// # Errors
    /// If the cell or a value is out of range.
    pub fn mark(&mut self, cell: Cell, values: &[u8]) -> Result<(), PuzzleError> {
        let (index, allowed) = self.locate(cell, values)?;
        self.restrict(index, allowed);
        Ok(())
    }

    /// Sets the pencil marks of a cell. Marks that restrict no cell are dropped.
    pub(crate) fn restrict(&mut self, index: usize, allowed: Digits) {
        let all = digits::all(self.givens.side());
        let cells = self.givens.values.len();
        let marks = self.marks.get_or_insert_with(|| vec![all; cells].into());
        marks[index] = allowed;
        if marks.iter().all(|&set| set == all) {
            self.marks = None;
        }
    }

    /// The index of a cell and the set of these values, provided that all are in range.
    fn locate(&self, cell: Cell, values: &[u8]) -> Result<(usize, Digits), PuzzleError> {
        let geometry = self.givens.geometry();
        let index = geometry.index(cell).ok_or(PuzzleError::CellOutOfRange { cell })?;
        let mut set = 0;
        for &value in values {
            let code =
                geometry.code(value).ok_or_else(|| PuzzleError::of_value(cell, value, geometry))?;
            set |= digits::only(code);
        }
        Ok((index, set))
    }

    /// This puzzle written in another alphabet, or in numbers if that alphabet has too few symbols.
    #[must_use]
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { givens: self.givens.with_alphabet(alphabet), ..self }
    }

    /// This puzzle without some of the [clues](Rules::clues) among its rules.
    pub(crate) fn without<'a>(&self, clues: impl IntoIterator<Item = &'a Rule>) -> Self {
        self.with_rules(&self.rules().without(clues))
    }

    /// This puzzle with the rule `new` in place of `old`, unless the rules would then exceed a limit.
    pub(crate) fn replacing(&self, old: &Rule, new: Rule) -> Option<Self> {
        Some(self.with_rules(&self.rules().replacing(old, new)?))
    }

    /// This puzzle's givens and pencil marks under other rules of the same geometry, which may have further extra cells.
    pub(crate) fn with_rules(&self, rules: &Rules) -> Self {
        let cell_count = self.givens.values.len();
        if rules.blank().values.len() == cell_count {
            return Self { marks: self.marks.clone(), ..Self::under(rules, self.givens.clone()) };
        }
        let mut larger = Self::empty(rules);
        larger.givens.values[..cell_count].copy_from_slice(self.givens.values());
        for (index, &allowed) in self.marks.iter().flatten().enumerate() {
            larger.restrict(index, allowed);
        }
        larger
    }

    /// The givens.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        self.rules.as_ref().unwrap_or_else(|| Rules::standard_ref())
    }

    /// Whether pencil marks restrict any cell.
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// The values that a cell's own given and pencil marks allow, before any deduction.
    pub fn allowed(&self, cell: Cell) -> impl Iterator<Item = u8> + use<> {
        let geometry = self.givens.geometry();
        let allowed = match geometry.index(cell) {
            Some(index) => self.allowed_at(index),
            None => 0,
        };
        let least = *geometry.values().start();
        digits::values(allowed).map(move |code| code - 1 + least)
    }

    #[inline]
    pub(crate) fn allowed_at(&self, index: usize) -> Digits {
        let marked = match &self.marks {
            Some(marks) => marks[index],
            None => digits::all(self.givens.side()),
        };
        match self.givens.values[index] {
            0 => marked,
            given => marked & digits::only(given),
        }
    }

    /// What each cell allows under the rules, in reading order.
    pub(crate) fn candidates(&self) -> Vec<Digits> {
        let by_rules = self.rules().layout().allowed.iter().enumerate();
        by_rules.map(|(index, allowed)| self.allowed_at(index) & allowed).collect()
    }

    /// Whether the engines that know only the standard rules may be used.
    #[inline]
    pub(crate) fn is_standard(&self) -> bool {
        self.rules.is_none()
    }

    /// Whether this is a standard puzzle in digits.
    #[inline]
    pub(crate) fn is_plain_nine(&self) -> bool {
        self.is_standard() && self.givens.alphabet() == Alphabet::Digits
    }

    /// What each cell of a standard puzzle allows.
    pub(crate) fn nine_candidates(&self) -> [u16; 81] {
        std::array::from_fn(|index| self.allowed_at(index) as u16)
    }
}
