//! The rotations and reflections of a board that keep the set of pieces.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::design::{Board, Design};
use super::placements::Placements;
use super::shape::{Motion, Shape};
use crate::cover::symmetry::Symmetries;
use crate::runtime::{Halted, Meter};

impl Symmetries for Placements {
    fn elements(&self, meter: &mut Meter) -> Result<Vec<Vec<u32>>, Halted> {
        let options = 0..self.problem.options().len();
        let mut numbers = HashMap::default();
        for option in options.clone() {
            let cells = Vec::from_iter(self.cells(option).map(|cell| cell as u32));
            meter.busy(cells.len())?;
            numbers.insert((self.piece(option), cells), option as u32);
        }
        let mut elements = Vec::new();
        for motion in Motion::all() {
            let Some(cells) = images_of_cells(&self.design.board, motion) else { continue };
            let Some(pieces) = images_of_pieces(&self.design, motion) else { continue };
            let image = |option| {
                let mut moved = Vec::from_iter(self.cells(option).map(|cell| cells[cell]));
                meter.busy(moved.len())?;
                moved.sort_unstable();
                Ok(numbers[&(pieces[self.piece(option)], moved)])
            };
            elements.push(options.clone().map(image).collect::<Result<_, Halted>>()?);
        }
        Ok(elements)
    }
}

/// `None` unless the motion keeps the board, and which of its cells may stay empty.
fn images_of_cells(board: &Board, motion: Motion) -> Option<Vec<u32>> {
    let image = |(number, &cell): (usize, _)| {
        let image = board.number(motion.apply(cell, board.size))?;
        ((number < board.required) == ((image as usize) < board.required)).then_some(image)
    };
    board.cells.iter().enumerate().map(image).collect()
}

/// `None` unless the motion keeps the set of pieces. It may exchange them, as a mirror does two of
/// the Soma cube's. Of several that are alike, the first goes to the first, and so on.
fn images_of_pieces(design: &Design, motion: Motion) -> Option<Vec<usize>> {
    let (motions, mut alike) = (design.motions(), BTreeMap::<_, Vec<usize>>::new());
    for (number, piece) in design.pieces.iter().enumerate().filter(|own| own.1.copies.most > 0) {
        alike.entry((piece.shape.orientations(&motions), piece.copies)).or_default().push(number);
    }
    let mut images = vec![0; design.pieces.len()];
    for ((shapes, copies), pieces) in &alike {
        let mut moved: Vec<Shape> = shapes.iter().map(|shape| shape.moved(motion)).collect();
        moved.sort_unstable();
        let others = alike.get(&(moved, *copies)).filter(|others| others.len() == pieces.len())?;
        pieces.iter().zip(others).for_each(|(&piece, &image)| images[piece] = image);
    }
    Some(images)
}
