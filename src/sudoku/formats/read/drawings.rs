//! The drawings of an f-puzzles file that no rule accounts for, kept to be written again.

use serde_json::Value;

use super::judge::SHADING;
use crate::sudoku::grid::Cell;

#[derive(Clone, Debug, Default)]
pub(crate) struct Drawings {
    /// Each shape with its key, such as `circle`.
    pub shapes: Vec<(String, Value)>,
    pub colours: Vec<(Cell, Value)>,
}

impl Drawings {
    /// Whether the drawings that are left out under this name are here.
    pub fn has(&self, name: &str) -> bool {
        self.shapes.iter().any(|(key, _)| key == name)
            || (name == SHADING && !self.colours.is_empty())
    }

    /// Adds the drawings to the JSON of f-puzzles.
    pub fn add_to(&self, object: &mut Value) {
        for (key, shape) in &self.shapes {
            match object[key].as_array_mut() {
                Some(shapes) => shapes.push(shape.clone()),
                None => object[key] = vec![shape.clone()].into(),
            }
        }
        for (cell, colour) in &self.colours {
            object["grid"][cell.row][cell.column]["c"] = colour.clone();
        }
    }
}
