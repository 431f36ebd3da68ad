//! Givens under rules.

use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::grid::{Alphabet, Cell, Grid};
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
    #[error("{cell} is outside the grid")]
    CellOutOfRange { cell: Cell },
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
    /// A puzzle from its values in reading order, with 0 for a blank.
    ///
    /// # Errors
    /// If there is not one value per cell, or one is too large.
    pub fn new(rules: &Rules, values: &[u8]) -> Result<Self, PuzzleError> {
        let side = rules.side();
        if values.len() != side * side {
            return Err(PuzzleError::WrongLength { expected: side * side, found: values.len() });
        }
        if let Some(index) = values.iter().position(|&value| usize::from(value) > side) {
            let cell = Cell::at(index, side);
            let value = values[index];
            return Err(PuzzleError::ValueOutOfRange { cell, value, side });
        }
        Ok(Self::under(rules, Grid::new(side, values)))
    }

    /// A puzzle without givens.
    pub fn empty(rules: &Rules) -> Self {
        Self::under(rules, Grid::new(rules.side(), &vec![0; rules.side().pow(2)]))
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
        let index = self.locate(cell, value.as_slice())?;
        self.givens.values[index] = value.unwrap_or(0);
        Ok(())
    }

    /// Pencil-marks a cell: it may hold only these values.
    ///
    /// # Errors
    /// If the cell or a value is out of range.
    pub fn mark(&mut self, cell: Cell, values: &[u8]) -> Result<(), PuzzleError> {
        let index = self.locate(cell, values)?;
        let mut allowed = 0;
        for &value in values {
            allowed |= digits::only(value);
        }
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

    /// The index of a cell, provided that the cell and these values are in range.
    fn locate(&self, cell: Cell, values: &[u8]) -> Result<usize, PuzzleError> {
        let side = self.givens.side();
        let index = cell.index(side).ok_or(PuzzleError::CellOutOfRange { cell })?;
        match values.iter().find(|&&value| value == 0 || usize::from(value) > side) {
            Some(&value) => Err(PuzzleError::ValueOutOfRange { cell, value, side }),
            None => Ok(index),
        }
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

    /// This puzzle's givens and pencil marks under other rules of the same side.
    pub(crate) fn with_rules(&self, rules: &Rules) -> Self {
        Self { marks: self.marks.clone(), ..Self::under(rules, self.givens.clone()) }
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
        let allowed = match cell.index(self.givens.side()) {
            Some(index) => self.allowed_at(index),
            None => 0,
        };
        digits::values(allowed)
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
