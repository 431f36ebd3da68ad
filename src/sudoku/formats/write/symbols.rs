//! Chooses symbols from which a reader can tell the alphabet, even where a large grid has few givens.

use crate::sudoku::grid::{Alphabet, Grid};

/// The givens as one line. A line in the default alphabet reads back without the alphabet being named.
pub(super) fn line(givens: &Grid) -> String {
    if !is_ambiguous(givens) {
        return givens.to_string();
    }
    let blanks = givens.values().len() - givens.filled();
    if !fits(givens, Alphabet::Letters) && blanks > givens.side() {
        // No value comes more often than the side, so a reader takes these zeros for blanks, not for hex.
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

/// Whether the grid is in the default alphabet, but its symbols could be read in another alphabet.
fn is_ambiguous(givens: &Grid) -> bool {
    let side = givens.side();
    side > 9
        && givens.alphabet() == Alphabet::Digits
        && givens.filled() > 0
        && (fits(givens, Alphabet::Letters) || (side == 16 && fits(givens, Alphabet::Hex)))
}

/// Whether every symbol of the grid is also a symbol of this alphabet.
fn fits(givens: &Grid, alphabet: Alphabet) -> bool {
    let side = givens.side();
    let is_read =
        |&value: &u8| alphabet.read(givens.alphabet().symbol(value).as_bytes(), side).is_some();
    alphabet.for_side(side) == alphabet && givens.values().iter().all(is_read)
}
