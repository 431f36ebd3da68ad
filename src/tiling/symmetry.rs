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
        let mut option_of_placement = HashMap::default();
        for option in options.clone() {
            let cells = Vec::from_iter(self.cells(option).map(|cell| cell as u32));
            meter.busy(cells.len())?;
            option_of_placement.insert((self.piece(option), cells), option as u32);
        }
        let alike = alike_pieces(&self.design, meter)?;
        let mut elements = Vec::new();
        for motion in Motion::all() {
            meter.busy(self.design.board.cells.len())?;
            let Some(cell_images) = images_of_cells(&self.design.board, motion) else { continue };
            let Some(piece_images) = images_of_pieces(&self.design, &alike, motion, meter)? else {
                continue;
            };
            let mut option_images = Vec::with_capacity(options.len());
            for option in options.clone() {
                let mut cells = Vec::from_iter(self.cells(option).map(|cell| cell_images[cell]));
                meter.busy(cells.len())?;
                cells.sort_unstable();
                let piece = piece_images[self.piece(option)];
                option_images.push(option_of_placement[&(piece, cells)]);
            }
            elements.push(option_images);
        }
        Ok(elements)
    }
}

/// The cell that the motion takes each cell to. `None` unless the motion keeps the board, and which of
/// its cells may stay empty.
fn images_of_cells(board: &Board, motion: Motion) -> Option<Vec<u32>> {
    let is_required = |number: usize| number < board.required;
    let mut images = Vec::new();
    for (number, &cell) in board.cells.iter().enumerate() {
        let image = board.number(motion.apply(cell, board.size))?;
        if is_required(number) != is_required(image as usize) {
            return None;
        }
        images.push(image);
    }
    Some(images)
}

/// The numbers of the pieces that may be used, by their orientations and their copies.
type Alike = BTreeMap<(Vec<Shape>, Copies), Vec<usize>>;

fn alike_pieces(design: &Design, meter: &mut Meter) -> Result<Alike, Halted> {
    let motions = design.motions();
    let mut alike = Alike::new();
    for (number, piece) in design.pieces.iter().enumerate() {
        if piece.copies.most == 0 {
            continue;
        }
        let mut shapes = Vec::new();
        for &motion in &motions {
            shapes.push(moved(&piece.shape, motion, meter)?);
        }
        alike.entry((shape::distinct(shapes), piece.copies)).or_default().push(number);
    }
    Ok(alike)
}

/// The piece that the motion takes each piece to, or `None` unless it keeps the set of pieces.
///
/// A motion may exchange pieces, as a mirror does with two pieces of the Soma cube. Of several pieces
/// that are alike, the first goes to the first, and so on.
fn images_of_pieces(
    design: &Design,
    alike: &Alike,
    motion: Motion,
    meter: &mut Meter,
) -> Result<Option<Vec<usize>>, Halted> {
    let mut images = vec![0; design.pieces.len()];
    for ((shapes, copies), pieces) in alike {
        let mut moved_shapes = Vec::new();
        for shape in shapes {
            moved_shapes.push(moved(shape, motion, meter)?);
        }
        let key = (shape::distinct(moved_shapes), *copies);
        let Some(partners) = alike.get(&key) else { return Ok(None) };
        if partners.len() != pieces.len() {
            return Ok(None);
        }
        for (&piece, &partner) in pieces.iter().zip(partners) {
            images[piece] = partner;
        }
    }
    Ok(Some(images))
}

/// Moves a shape, and counts its cells as work. The work on options does not cover this, since a piece
/// that fits nowhere has no options.
fn moved(shape: &Shape, motion: Motion, meter: &mut Meter) -> Result<Shape, Halted> {
    meter.busy(shape.cells().len())?;
    Ok(shape.moved(motion))
}
