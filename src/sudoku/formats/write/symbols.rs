//! Symbols from which a reader can tell the alphabet, where a large grid has few givens.

use crate::sudoku::grid::{Alphabet, Grid};

/// The givens as one line. Those in the default alphabet read back without being told it.
pub(super) fn line(givens: &Grid) -> String {
    if !is_ambiguous(givens) {
        return givens.to_string();
    }
    let blanks = givens.values().len() - givens.filled();
    if !fits(givens, Alphabet::Letters) && blanks > givens.side() {
        // So many zeros are no values, so this is not hex.
        return givens.to_string().replace('.', "0");
    }
    givens.clone().with_alphabet(Alphabet::Numbers).to_string()
}

/// The alphabet for a frame, in which symbols without a letter among them are read as numbers.
pub(super) fn alphabet_in_frame(givens: &Grid) -> Alphabet {
    let has_letters = givens.values().iter().any(|&value| value > 10);
    if is_ambiguous(givens) || (givens.alphabet() == Alphabet::Hex && !has_letters) {
        return Alphabet::Numbers;
    }
    givens.alphabet()
}

/// Whether it is in the default alphabet, and its symbols could be those of another.
fn is_ambiguous(givens: &Grid) -> bool {
    let side = givens.side();
    side > 9
        && givens.alphabet() == Alphabet::Digits
        && givens.filled() > 0
        && (fits(givens, Alphabet::Letters) || (side == 16 && fits(givens, Alphabet::Hex)))
}

fn fits(givens: &Grid, other: Alphabet) -> bool {
    let side = givens.side();
    let is_read = |&value: &u8| other.read(givens.symbol(value).as_bytes(), side).is_some();
    other.for_side(side) == other && givens.values().iter().all(is_read)
}
