//! The sets of pieces that have names.

use std::collections::BTreeSet;

use super::shape::{Motion, Shape};

pub(super) const NAMES: &str = "pentominoes, tetrominoes, hexominoes or soma";

/// Each is a name and a drawing, with `/` between its rows and a space between its layers.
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
            return Some((1..).map(|number| format!("H{number}")).zip(hexominoes()).collect());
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

/// Each is a pentomino with one more cell.
fn hexominoes() -> BTreeSet<Shape> {
    let motions = Vec::from_iter(Motion::all().filter(|motion| motion.is_flat()));
    let mut found = BTreeSet::new();
    // In one of its orientations, the new cell is to the right of an old one.
    for five in PENTOMINOES.iter().flat_map(|own| shape(own.1).orientations(&motions)) {
        let beside = five.cells().iter().map(|&[layer, row, column]| [layer, row, column + 1]);
        for sixth in beside.filter(|cell| !five.cells().contains(cell)) {
            let six = Shape::new(five.cells().iter().copied().chain([sixth]));
            found.insert(six.orientations(&motions).swap_remove(0));
        }
    }
    found
}
