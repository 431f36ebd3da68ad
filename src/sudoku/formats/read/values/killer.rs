//! The two compact forms of a 9×9 killer.

use crate::sudoku::formats::killer::{ARROWS, SUMS, has_enough_arrows};
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rules, Variant};

fn is_arrow(symbol: &u8) -> bool {
    ARROWS.iter().any(|(arrow, _)| arrow == symbol)
}

/// Whether a word is meant as a compact killer, sound or not.
pub(crate) fn is_one(word: &[u8]) -> bool {
    let is_made_of_arrows =
        word.iter().all(|symbol| is_arrow(symbol) || symbol.is_ascii_alphanumeric());
    word.starts_with(b"3x3::k:")
        || word.starts_with(b"3x3:d:k:")
        || (is_made_of_arrows && (76..=86).contains(&word.len()) && has_enough_arrows(word))
}

pub(crate) fn read(word: &[u8], dialect: &mut Dialect) -> Result<Puzzle, Fault> {
    let mut plan = Rules::builder(9);
    let cages = match word.strip_prefix(b"3x3:") {
        Some([b'd', b':', b'k', b':', numbers @ ..]) => {
            plan = plan.variant(Variant::Diagonal);
            cages_by_numbers(numbers)?
        }
        Some([b':', b'k', b':', numbers @ ..]) => cages_by_numbers(numbers)?,
        _ => cages_by_arrows(word)?,
    };
    for (first, &cage) in cages.iter().enumerate() {
        if cages[..first].contains(&cage) {
            continue;
        }
        let indices = (first..81).filter(|&index| cages[index] == cage);
        let cells = Vec::from_iter(indices.map(|index| Cell::at(index, 9)));
        // One cell without a sum is how a cell outside all cages is written.
        if cage.sum > 0 {
            plan = plan.cage(cells, Some(cage.sum));
        } else if cells.len() > 1 {
            plan = plan.cage(cells, None);
        }
    }
    Ok(Puzzle::empty(&dialect.rules(plan)?))
}

/// The cage that a cell is in.
#[derive(Clone, Copy, PartialEq)]
struct Cage {
    number: usize,
    /// 0 stands for no sum.
    sum: u32,
}

/// The cage of each cell, from 81 numbers that are each 256 times the sum plus the cage's number.
fn cages_by_numbers(text: &[u8]) -> Result<Vec<Cage>, Fault> {
    let parse = |word: &[u8]| {
        let code: u32 = str::from_utf8(word).ok()?.parse().ok()?;
        Some(Cage { number: code as usize % 256, sum: code / 256 })
    };
    let words = text.strip_suffix(b":").unwrap_or(text).split(|&byte| byte == b':');
    let written = words.map(parse).collect::<Option<Vec<_>>>().filter(|cages| cages.len() == 81);
    let written = written
        .ok_or("a killer that starts with 3x3: must go on with 81 numbers, each before a colon")?;
    let mut cages = Vec::new();
    for (index, &cage) in written.iter().enumerate() {
        let cell = Cell::at(index, 9);
        let earlier = &written[..index];
        if cage.sum > 0 {
            let disagrees =
                |seen: &Cage| seen.number == cage.number && seen.sum != 0 && seen.sum != cage.sum;
            if earlier.iter().any(disagrees) {
                return Err(format!("the cage of {cell} has two different sums").into());
            }
            cages.push(cage);
        } else if cage.number > 0 && earlier.contains(&cage) {
            let cause = format!(
                "the cage of {cell} has no sum, so its values may be meant to differ or not; write 0 for cells outside all cages"
            );
            return Err(cause.into());
        } else {
            // The cell is outside all cages, so it gets a number that no other cell has.
            cages.push(Cage { number: 256 + index, sum: 0 });
        }
    }
    Ok(cages)
}

/// The cage of each cell, from 81 arrows and sums.
fn cages_by_arrows(text: &[u8]) -> Result<Vec<Cage>, Fault> {
    if text.len() != 81 {
        let cause = format!("a compact killer has 81 characters, and this has {}", text.len());
        return Err(cause.into());
    }
    let fault =
        |cell| Fault::at(cell, format!("the arrows from {} lead to no sum", Cell::at(cell, 9)));
    (0..81).map(|cell| follow_arrows(text, cell).ok_or_else(|| fault(cell))).collect()
}

/// The cage whose sum the arrows from a cell lead to. It is numbered by the cell with that sum.
fn follow_arrows(text: &[u8], mut cell: usize) -> Option<Cage> {
    for _ in 0..81 {
        let symbol = text[cell];
        let Some(&(_, (down, across))) = ARROWS.iter().find(|(arrow, _)| *arrow == symbol) else {
            let sum = SUMS.iter().position(|&known| known == symbol)?;
            return Some(Cage { number: cell, sum: sum as u32 });
        };
        cell = Cell::at(cell, 9).moved(down, across)?.index(9)?;
    }
    None
}
