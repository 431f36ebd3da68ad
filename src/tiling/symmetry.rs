//! The rotations and reflections of a board that keep the set of pieces.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::design::{Board, Copies, Design};
use super::placements::Placements;
use super::shape::{self, Motion, Shape};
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
        let alike = alike_pieces(&self.design, meter)?;
        let mut elements = Vec::new();
        for motion in Motion::all() {
            meter.busy(self.design.board.cells.len())?;
            let Some(cells) = images_of_cells(&self.design.board, motion) else { continue };
            let Some(pieces) = images_of_pieces(&self.design, &alike, motion, meter)? else {
                continue;
            };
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

/// The numbers of the pieces that may be used, by their orientations and their copies.
type Alike = BTreeMap<(Vec<Shape>, Copies), Vec<usize>>;

fn alike_pieces(design: &Design, meter: &mut Meter) -> Result<Alike, Halted> {
    let motions = design.motions();
    let mut alike = Alike::new();
    for (number, piece) in design.pieces.iter().enumerate().filter(|own| own.1.copies.most > 0) {
        let shapes = motions.iter().map(|&motion| moved(&piece.shape, motion, meter));
        let shapes = shapes.collect::<Result<_, _>>()?;
        alike.entry((shape::distinct(shapes), piece.copies)).or_default().push(number);
    }
    Ok(alike)
}

/// `None` unless the motion keeps the set of pieces. It may exchange them, as a mirror does two of
/// the Soma cube's. Of several that are alike, the first goes to the first, and so on.
fn images_of_pieces(
    design: &Design,
    alike: &Alike,
    motion: Motion,
    meter: &mut Meter,
) -> Result<Option<Vec<usize>>, Halted> {
    let mut images = vec![0; design.pieces.len()];
    for ((shapes, copies), pieces) in alike {
        let shapes = shapes.iter().map(|shape| moved(shape, motion, meter));
        let key = (shape::distinct(shapes.collect::<Result<_, _>>()?), *copies);
        let Some(others) = alike.get(&key).filter(|others| others.len() == pieces.len()) else {
            return Ok(None);
        };
        pieces.iter().zip(others).for_each(|(&piece, &image)| images[piece] = image);
    }
    Ok(Some(images))
}

/// A piece that fits nowhere has no options, so its size is not in the work on those.
fn moved(shape: &Shape, motion: Motion, meter: &mut Meter) -> Result<Shape, Halted> {
    meter.busy(shape.cells().len())?;
    Ok(shape.moved(motion))
}
