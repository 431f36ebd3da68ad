//! A value has one place in a house.

use crate::runtime::Meter;
use crate::sudoku::constraints::Layout;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::logic::deduction::{Contradiction, End, Found, Reason};
use crate::sudoku::logic::sheet::Sheet;

pub(crate) fn find(layout: &Layout, sheet: &Sheet, _: &mut Meter) -> Found {
    for (house, cells) in houses(layout) {
        let (mut once, mut twice): (Digits, Digits) = (0, 0);
        for values in cells.clone().map(|cell| sheet.candidates[cell]) {
            (once, twice) = (once | values, twice | once & values);
        }
        if let Some(value) = digits::values(digits::all(layout.side) & !once).next() {
            return Err(End::Broken(Contradiction::NoPlace { value, house }));
        }
        for cell in cells.filter(|&cell| sheet.grid.values[cell] == 0) {
            if let Some(value) = digits::values(sheet.candidates[cell] & !twice).next() {
                return Ok(Some(Reason::OnlyPlace { house }.of(cell, value)));
            }
        }
    }
    Ok(None)
}

/// The easiest case: all other cells of the house are filled.
pub(crate) fn last_cell(layout: &Layout, sheet: &Sheet, _: &mut Meter) -> Found {
    let values = &sheet.grid.values[..];
    Ok(houses(layout).find_map(|(house, mut cells)| {
        let open = cells.clone().filter(|&cell| values[cell] == 0).count();
        let cell = (open == 1).then(|| cells.find(|&cell| values[cell] == 0))??;
        Some(Reason::LastCell { house }.of(cell, digits::values(sheet.candidates[cell]).next()?))
    }))
}

/// People look in boxes first, and the layout lists them after the rows and columns.
fn houses(layout: &Layout) -> impl Iterator<Item = (usize, impl Iterator<Item = usize> + Clone)> {
    let lines = 2 * layout.side;
    (lines..layout.houses.len())
        .chain(0..lines)
        .map(|house| (house, layout.houses[house].iter().map(|&cell| usize::from(cell))))
}
