//! Unique rectangles and loops.
//!
//! Take cells that are two to a house, and that two digits could fill in turn. If they held only those
//! digits, the two could be exchanged, and the puzzle would not be unique. So some cell has another.

use super::naked_set::digits_by_spot;
use super::tuples::completing;
use crate::sudoku::logic::board::{ALL, Board, size, sole};
use crate::sudoku::logic::deduction::Pattern;
use crate::sudoku::logic::marks::{
    Cells, HOUSES, Marks, cells_at, cells_of, each, houses_of, houses_with, seeing_all, spots_of,
};
use crate::sudoku::logic::{Names, Rating, Technique};

/// Of the naked and hidden sets of type 3.
const LARGEST_SET: usize = 4;

pub(crate) fn find(board: &Board) -> Option<Pattern> {
    let mut loops = Vec::new();
    for start in cells_of(board.pairs) {
        let pair = board.digits[start];
        // A loop is found from the first of its cells that has nothing else.
        let earlier = board.pairs & ((1 << start) - 1);
        let free = each(pair).fold(!earlier, |cells, digit| cells & board.marks.0[digit]);
        Loop { pair, cells: 0, sides: [0; 2], roof: 0, extra: 0 }
            .extend(board, start, free, &mut loops);
    }
    loops.sort_unstable_by_key(|own| own.cells);
    loops.dedup_by_key(|own| (own.cells, own.pair));
    loops
        .iter()
        .filter_map(|own| own.easiest_use(board))
        .min_by_key(|own| (own.1.rating, own.0))
        .map(|own| own.1)
}

#[derive(Clone, Copy)]
struct Loop {
    pair: u16,
    cells: Cells,
    /// The houses of the cells that would have the one digit, and the other. The next cell joins the first.
    sides: [u32; 2],
    /// The cells that have other digits than the pair, and those digits.
    roof: Cells,
    extra: u16,
}

impl Loop {
    /// Adds a cell, and goes on through the `free` ones in every way.
    fn extend(self, board: &Board, cell: usize, free: Cells, loops: &mut Vec<Self>) {
        let houses = houses_of(cell).iter().fold(0, |set, own| set | 1 << own.0);
        let more = board.digits[cell] & !self.pair;
        let roof = self.roof | Cells::from(more != 0) << cell;
        let extra = self.extra | more;
        if self.sides[0] & houses != 0 || (size(extra) > 1 && roof.count_ones() > 2) {
            return;
        }
        let longer = Self {
            cells: self.cells | 1 << cell,
            sides: [self.sides[1], self.sides[0] | houses],
            roof,
            extra,
            ..self
        };
        if longer.sides[0] == longer.sides[1] {
            return loops.push(longer);
        }
        // Some house has only one of its cells so far, and needs a second from the other side.
        let unpaired = (longer.sides[0] ^ longer.sides[1]).trailing_zeros() as usize;
        let is_turned = longer.sides[0] >> unpaired & 1 == 1;
        let next = Self {
            sides: if is_turned { [longer.sides[1], longer.sides[0]] } else { longer.sides },
            ..longer
        };
        cells_of(free & HOUSES[unpaired] & !longer.cells)
            .for_each(|cell| next.extend(board, cell, free, loops));
    }

    /// With its type, from 1 to 4.
    fn easiest_use(self, board: &Board) -> Option<(u8, Pattern)> {
        let Self { pair, roof, extra, .. } = self;
        if roof.is_power_of_two() {
            let so = move |names: &Names<'_>| format!("{} is neither", names.cells(roof));
            return Some((1, self.pattern(0, board.among(pair, roof), 0, so)?));
        }
        let same_extra = sole(extra).and_then(|digit| {
            self.pattern(0, board.among(extra, seeing_all(roof)), 0, move |names| {
                format!(
                    "one of {} is {}, and no cell that sees them all is",
                    names.cells(roof),
                    names.digit(digit)
                )
            })
        });
        let houses = houses_with(roof).filter(|_| roof.count_ones() == 2);
        let others = houses.flat_map(|house| {
            let sets = (size(extra)..=LARGEST_SET).filter(|_| size(extra) > 1);
            let sets = sets.flat_map(move |count| {
                [self.hidden_set(board, house, count), self.naked_set(board, house, count)]
            });
            sets.map(|own| (3, own)).chain([(4, self.locked_digit(board, house))])
        });
        let uses = [(2, same_extra)]
            .into_iter()
            .chain(others)
            .filter_map(|(kind, own)| Some((kind, own?)));
        uses.min_by_key(|own| (own.1.rating, own.0))
    }

    /// The roof has one of the extra digits, and so acts as one cell of a naked set.
    fn naked_set(self, board: &Board, house: usize, count: usize) -> Option<Pattern> {
        let roof = self.roof;
        let extra = self.extra;
        let chosen = spots_of(house, self.roof);
        let sets = (2 * count <= board.open_in(house)).then(|| {
            completing(&digits_by_spot(board, house), 2..=count, (chosen, extra), count - 1)
        })?;
        sets.into_iter().find_map(|(spots, digits)| {
            let cells = cells_at(house, spots & !chosen);
            self.pattern(
                count - 1,
                board.among(digits, HOUSES[house] & !cells & !roof),
                cells,
                move |names| {
                    let digits = names.digits(digits, "and");
                    let house = names.house(house);
                    format!(
                        "one of {} is {}, and with {} uses up {digits} in {house}",
                        names.cells(roof),
                        names.digits(extra, "or"),
                        names.cells(cells)
                    )
                },
            )
        })
    }

    /// The roof has at most one of the pair, and so acts as one cell of a hidden set.
    fn hidden_set(self, board: &Board, house: usize, count: usize) -> Option<Pattern> {
        let Self { pair, roof, extra, .. } = self;
        let both = spots_of(house, self.roof);
        let second = both & (both - 1);
        let spots = board.spots[house].map(|own| own & !second);
        let of_pair = each(pair).fold(0, |all, digit| all | spots[digit]);
        let sets = (2 * count < board.open_in(house) && size(of_pair) <= count)
            .then(|| completing(&spots, 1..=count, (pair | extra, of_pair), count - 2))?;
        sets.into_iter().find_map(|(digits, spots)| {
            let digits = digits & !extra;
            let cells = cells_at(house, spots & !both);
            self.pattern(count - 2, board.among(ALL & !digits, cells), cells, move |names| {
                let digits = names.digits(digits, "and");
                let house = names.house(house);
                format!(
                    "{} have at most one of the two between them, and {house} needs {} for the rest of {digits}",
                    names.cells(roof),
                    names.cells(cells)
                )
            })
        })
    }

    /// One of the pair must be in the roof, so the other cannot be.
    fn locked_digit(self, board: &Board, house: usize) -> Option<Pattern> {
        let digit =
            each(self.pair).find(|&digit| board.marks.0[digit] & HOUSES[house] == self.roof)?;
        let roof = self.roof;
        let other = self.pair & !(1 << digit);
        self.pattern(0, board.among(other, roof), 0, move |names| {
            let digit = names.digit(digit);
            let house = names.house(house);
            format!(
                "as the {digit} of {house} is in {}, neither is {}",
                names.cells(roof).replace(" and ", " or "),
                names.digits(other, "or")
            )
        })
    }

    /// `bonus` is in tenths, and `more` are further cells that it rests on.
    fn pattern(
        self,
        bonus: usize,
        marks: Marks,
        more: Cells,
        so: impl Fn(&Names<'_>) -> String + 'static,
    ) -> Option<Pattern> {
        let (technique, tenths) = match self.cells.count_ones() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        Pattern::removing(
            (technique, Rating::new(tenths + bonus as u8)),
            marks,
            self.cells | more,
            move |names| {
                let cells = names.cells(self.cells);
                let pair = names.digits(self.pair, "and");
                format!(
                    "if {cells} held only {pair}, those could be exchanged for a second solution. So {}",
                    so(names)
                )
            },
        )
    }
}
