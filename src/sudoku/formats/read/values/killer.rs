//! The two compact forms of a 9×9 killer.

use crate::sudoku::formats::killer::{ARROWS, SUMS, has_enough_arrows};
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::grid::Cell;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rules, Variant};

fn is_arrow(symbol: &u8) -> bool {
    ARROWS.iter().any(|arrow| arrow.0 == *symbol)
}

/// Whether a word is meant as one, sound or not.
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
    for (first, &own @ (_, sum)) in
        cages.iter().enumerate().filter(|own| !cages[..own.0].contains(own.1))
    {
        let cells = Vec::from_iter(
            (first..81).filter(|&cell| cages[cell] == own).map(|cell| Cell::at(cell, 9)),
        );
        // That is how a cell outside all cages is written.
        if sum > 0 || cells.len() > 1 {
            plan = plan.cage(cells, (sum > 0).then_some(sum));
        }
    }
    Ok(Puzzle::empty(&dialect.rules(plan)?))
}

/// For each cell, the number of its cage and the sum.
type Cages = Vec<(usize, u32)>;

fn cages_by_numbers(text: &[u8]) -> Result<Cages, Fault> {
    let number = |word: &[u8]| {
        str::from_utf8(word).ok()?.parse::<u32>().ok().map(|own| (own as usize % 256, own / 256))
    };
    let words = text.strip_suffix(b":").unwrap_or(text).split(|&byte| byte == b':');
    let cages = words.map(number).collect::<Option<Cages>>().filter(|cages| cages.len() == 81);
    let cages = cages
        .ok_or("a killer that starts with 3x3: must go on with 81 numbers, each before a colon")?;
    let mut read = Cages::new();
    for (index, &(cage, sum)) in cages.iter().enumerate() {
        let cell = Cell::at(index, 9);
        let earlier = &cages[..index];
        if sum > 0 {
            if earlier.iter().any(|&(other, its_sum)| other == cage && ![0, sum].contains(&its_sum))
            {
                return Err(format!("the cage of {cell} has two different sums").into());
            }
            read.push((cage, sum));
        } else if cage > 0 && earlier.contains(&(cage, 0)) {
            return Err(format!(
                "the cage of {cell} has no sum, so its values may be meant to differ or not; write 0 for cells outside all cages"
            )
            .into());
        } else {
            // It is outside all cages, so it gets a number that no other cell has.
            read.push((256 + index, 0));
        }
    }
    Ok(read)
}

fn cages_by_arrows(text: &[u8]) -> Result<Cages, Fault> {
    if text.len() != 81 {
        return Err(
            format!("a compact killer has 81 characters, and this has {}", text.len()).into()
        );
    }
    let head = |start: usize| {
        let mut cell = start;
        for _ in 0..81 {
            let Some(&(_, (down, across))) = ARROWS.iter().find(|arrow| arrow.0 == text[cell])
            else {
                return Some((cell, SUMS.iter().position(|&own| own == text[cell])? as u32));
            };
            cell = Cell::at(cell, 9).moved(down, across)?.index(9)?;
        }
        None
    };
    let fault = |cell| Fault {
        cell: Some(cell),
        cause: format!("the arrows from {} lead to no sum", Cell::at(cell, 9)).into(),
    };
    (0..81).map(|cell| head(cell).ok_or_else(|| fault(cell))).collect()
}
