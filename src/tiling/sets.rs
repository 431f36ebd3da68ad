//! The sets of pieces that have names.

use std::collections::BTreeSet;

use super::shape::{Motion, Shape};

pub(super) const NAMES: &str = "pentominoes, tetrominoes, hexominoes or soma";

/// Each piece is a name and a drawing, with `/` between its rows and a space between its layers.
const TETROMINOES: &[(&str, &str)] =
    &[("I", "####"), ("L", "#./#./##"), ("O", "##/##"), ("S", ".##/##."), ("T", "###/.#.")];
const PENTOMINOES: &[(&str, &str)] = &[
    ("F", ".##/##./.#."),
    ("I", "#/#/#/#/#"),
    ("L", "#./#./#./##"),
    ("N", ".#/.#/##/#."),
    ("P", "##/##/#."),
    ("T", "###/.#./.#."),
    ("U", "#.#/###"),
    ("V", "#../#../###"),
    ("W", "#../##./.##"),
    ("X", ".#./###/.#."),
    ("Y", ".#/##/.#/.#"),
    ("Z", "##./.#./.##"),
];
const SOMA: &[(&str, &str)] = &[
    ("V", "#./##"),
    ("L", "#./#./##"),
    ("T", "###/.#."),
    ("Z", "##./.##"),
    ("A", "## .#/#. .."),
    ("B", "## ../#. #."),
    ("P", "## #./#. .."),
];

/// The pieces of the set with this name.
pub(super) fn named(name: &str) -> Option<Vec<(String, Shape)>> {
    let drawn = match name {
        "tetrominoes" => TETROMINOES,
        "pentominoes" => PENTOMINOES,
        "soma" => SOMA,
        "hexominoes" => {
            let names = (1..).map(|number| format!("H{number}"));
            return Some(names.zip(hexominoes()).collect());
        }
        _ => return None,
    };
    Some(drawn.iter().map(|&(name, drawing)| (name.into(), shape(drawing))).collect())
}

fn shape(drawing: &str) -> Shape {
    let mut cells = Vec::new();
    for (row, layers) in drawing.split('/').enumerate() {
        for (layer, marks) in layers.split(' ').enumerate() {
            cells.extend(marks.match_indices('#').map(|(column, _)| [layer, row, column]));
        }
    }
    Shape::new(cells)
}

/// The least orientation of each hexomino. Every hexomino is a pentomino with one more cell.
fn hexominoes() -> BTreeSet<Shape> {
    let motions = Vec::from_iter(Motion::all().filter(|motion| motion.is_flat()));
    let mut found = BTreeSet::new();
    for (_, drawing) in PENTOMINOES {
        for pentomino in shape(drawing).orientations(&motions) {
            // In some orientation, the new cell is to the right of an old one.
            for &[layer, row, column] in pentomino.cells() {
                let new_cell = [layer, row, column + 1];
                if pentomino.cells().contains(&new_cell) {
                    continue;
                }
                let hexomino = Shape::new(pentomino.cells().iter().copied().chain([new_cell]));
                found.insert(hexomino.orientations(&motions).swap_remove(0));
            }
        }
    }
    found
}
