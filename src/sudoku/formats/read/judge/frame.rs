//! Judges what stands between the cells of a grid: signs, and the lines of its frame.

use std::collections::BTreeSet;

use super::{Entry, Finding, Kind};
use crate::sudoku::rules::Rules;

/// The name by which a caller can have a frame ignored.
const FRAME: &str = "frame";

/// What stands between two neighbouring cells of a row, or between two rows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Gap<'a> {
    pub text: &'a [u8],
    /// The spaces or blank lines in it.
    pub width: usize,
}

/// What the gaps along one direction say about the boxes.
#[derive(Clone, Copy)]
enum Walls {
    None,
    /// Lines are drawn this far apart.
    Drawn(usize),
    /// Wider spaces stand this far apart.
    Spaced(usize),
    Irregular,
}

impl Entry {
    /// Judges a grid's frame. `across` has the gaps within each row, and `down` those between rows.
    pub fn judge_frame(&mut self, across: &[Vec<Gap<'_>>], down: &[Gap<'_>]) {
        let side = across.len();
        if across.iter().flatten().any(has_a_sign) || down.iter().any(has_a_vertical_sign) {
            self.refuse_frame(
                "a sign of a futoshiki that is in a frame, or not just between two cells,",
            );
            return;
        }
        let usual = Rules::builder(side).box_shape();
        let columns = walls(across, side, usual.map(|(_, columns)| columns));
        let rows = walls(&[down.to_vec()], side, usual.map(|(rows, _)| rows));
        let turned = usual.map(|(rows, columns)| (columns, rows));
        let shape = match (rows, columns) {
            _ if !down.iter().all(|gap| is_symmetric(gap.text)) => None,
            (Walls::Irregular, _) | (_, Walls::Irregular) => None,
            (Walls::Drawn(rows), Walls::Drawn(columns)) => Some((rows, columns)),
            (Walls::Drawn(rows), _) => Some((rows, side / rows)),
            (_, Walls::Drawn(columns)) => Some((side / columns, columns)),
            // Spaces may only make long rows easier to read, unless they turn the usual boxes.
            (Walls::Spaced(rows), _) if turned.is_some_and(|(height, _)| height == rows) => turned,
            (_, Walls::Spaced(columns)) if turned.is_some_and(|(_, width)| width == columns) => {
                turned
            }
            _ => return,
        };
        match shape.filter(|(rows, columns)| rows * columns == side) {
            Some((rows, columns)) => {
                self.add(Finding::of_key(
                    FRAME,
                    Kind::Boxes { rows: Some(rows), columns: Some(columns) },
                ));
            }
            None => {
                let walls = across.iter().flatten().map(|gap| gap.text.contains(&b'|'));
                let name = "a frame that draws other regions than boxes".to_owned();
                self.add(Finding { key: FRAME.into(), name, kind: Kind::Outline(walls.collect()) });
            }
        }
    }

    pub fn refuse_frame(&mut self, what: &str) {
        self.add(Finding { key: FRAME.into(), name: what.to_owned(), kind: Kind::Clue });
    }
}

fn has_a_sign(gap: &Gap<'_>) -> bool {
    // MiniZinc writes a blank as <>.
    let signs = gap.text.iter().filter(|symbol| b"<>".contains(symbol)).count();
    signs > 0 && signs > 2 * memchr::memmem::find_iter(gap.text, b"<>").count()
}

fn has_a_vertical_sign(gap: &Gap<'_>) -> bool {
    !gap.text.trim_ascii().starts_with(b"\\")
        && gap.text.iter().any(|symbol| b"<>^vV".contains(symbol))
}

/// Whether a line of a frame looks the same from both ends, whatever the lengths of its strokes.
fn is_symmetric(line: &[u8]) -> bool {
    if line.trim_ascii().starts_with(b"\\") {
        // Only this command of LaTeX draws a part of a line.
        return memchr::memmem::find(line, b"\\cline").is_none();
    }
    let trimmed = line.trim_ascii();
    let end = trimmed.iter().rposition(|symbol| !b",;".contains(symbol)).map_or(0, |at| at + 1);
    let strokes = Vec::from_iter(trimmed[..end].chunk_by(u8::eq).map(|run| run[0]));
    strokes.iter().eq(strokes.iter().rev())
}

/// What is drawn in a gap, without the spaces, quotes and brackets around cells.
fn mark<'a>(gap: &Gap<'a>) -> impl Iterator<Item = &'a u8> + use<'a> {
    gap.text.iter().filter(|symbol| !b" \t\"'[](){}<>".contains(symbol))
}

/// What the gaps say about the boxes. `lines` are the gaps of each row, or the one list of the gaps
/// between rows. `usual` is the distance between the walls of the usual boxes.
fn walls(lines: &[Vec<Gap<'_>>], side: usize, usual: Option<usize>) -> Walls {
    let Some(first) = lines.first().filter(|first| !first.is_empty()) else { return Walls::None };
    let frequency =
        |gap: &&Gap<'_>| first.iter().filter(|sibling| mark(sibling).eq(mark(gap))).count();
    let commonest = first.iter().rev().max_by_key(frequency).unwrap_or(&first[0]);
    let places = |line: &[Gap<'_>], is_wall: &dyn Fn(&Gap<'_>) -> bool| {
        BTreeSet::from_iter((1..).zip(line).filter(|(_, gap)| is_wall(gap)).map(|(at, _)| at))
    };
    let is_drawn = |gap: &Gap<'_>| !mark(gap).eq(mark(commonest));
    let drawn = Vec::from_iter(lines.iter().map(|line| places(line, &is_drawn)));
    let drawn_anywhere = BTreeSet::from_iter(drawn.iter().flatten().copied());
    if drawn_anywhere.is_empty() {
        let narrowest = first.iter().map(|gap| gap.width).min().unwrap_or(0);
        let spaced = places(first, &|gap| gap.width > narrowest);
        let are_alike = lines.iter().all(|line| line == first);
        return match step(&spaced, side) {
            Some(step) if are_alike => Walls::Spaced(step),
            _ => Walls::None,
        };
    }
    // A line of the usual boxes that is forgotten changes nothing.
    let is_usual =
        usual.is_some_and(|usual| drawn_anywhere.iter().all(|at| at.is_multiple_of(usual)));
    match step(&drawn_anywhere, side) {
        Some(step) if Some(step) == usual => Walls::Drawn(step),
        _ if is_usual => Walls::None,
        Some(step) if drawn.iter().all(|line| *line == drawn_anywhere) => Walls::Drawn(step),
        _ => Walls::Irregular,
    }
}

/// The distance between the places, if they cut the side into equal parts.
fn step(places: &BTreeSet<usize>, side: usize) -> Option<usize> {
    let step = *places.first()?;
    let is_even = places.iter().copied().eq((step..side).step_by(step));
    (is_even && side.is_multiple_of(step)).then_some(step)
}
