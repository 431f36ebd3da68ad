//! The line that shows its geometry, as in `(0-2)1../.[01].+..`, and solutions on any geometry.

use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::tidy;
use crate::sudoku::grid::digits::{self, Digits};
use crate::sudoku::grid::geometry::{LARGEST_SIDE, MOST_CELLS};
use crate::sudoku::grid::{Cell, Geometry, Grid};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Edge, Rules, Variant};
use crate::text::{Message, quoted};

/// The text of each cell of each row.
type Rows<'a> = Vec<Vec<&'a [u8]>>;

const HOLE: &[u8] = b"~";

/// The least and the greatest value, and the text after them.
fn split_values(word: &[u8]) -> Option<(u8, u8, &[u8])> {
    let [b'(', least @ b'0'..=b'9', b'-', rest @ ..] = word else { return None };
    let end = rest.iter().take(3).position(|&symbol| symbol == b')')?;
    let greatest = tidy::text(&rest[..end]).parse().ok()?;
    Some((least - b'0', greatest, &rest[end + 1..]))
}

pub(crate) fn is_one(word: &[u8]) -> bool {
    split_values(word)
        .is_some_and(|(_, _, cells)| cells.first().is_some_and(|symbol| !b" \t,:".contains(symbol)))
}

pub(crate) fn read(word: &[u8], dialect: &mut Dialect) -> Result<Puzzle, Fault> {
    let (least, greatest, text) = split_values(word).ok_or("expected the values, as in (1-9)")?;
    if text.len() > MOST_CELLS * (LARGEST_SIDE + 3) {
        return Err(format!("the limit is {MOST_CELLS} cells in all").into());
    }
    let groups = text.split(|&symbol| symbol == b'+').map(rows).collect::<Result<Vec<_>, _>>()?;
    let geometry = geometry(&groups)?.with_values(least..=greatest);
    geometry.check()?;
    let blank = Grid::blank(&geometry);
    let cells = groups.iter().flatten().flatten().filter(|&&text| text != HOLE);
    let mut sets = Vec::new();
    for (text, cell) in cells.zip(geometry.cells()) {
        let cause = || {
            format!("{cell} has {}, but the values run from {least} to {greatest}", quoted(text))
        };
        sets.push(candidates(text, &blank).ok_or_else(cause)?);
    }
    let mut plan = Rules::on(geometry.clone());
    // The rules beside the line come later, and these two boards cannot be built with rows and columns.
    if geometry == Geometry::samurai() {
        plan = plan.variant(Variant::Samurai);
    } else if has_too_long_lines(&geometry) {
        plan = plan.variant(Variant::NoLines);
    }
    dialect.marked(&sets, plan)
}

fn has_too_long_lines(geometry: &Geometry) -> bool {
    let rows = (0..geometry.rows()).map(Edge::Left);
    let mut lines = rows.chain((0..geometry.columns()).map(Edge::Top));
    lines.any(|edge| {
        edge.cells(geometry).into_iter().filter(|&cell| geometry.is_in_grid(cell)).count()
            > geometry.value_count()
    })
}

fn rows(text: &[u8]) -> Result<Rows<'_>, Fault> {
    let mut rows = Vec::new();
    for mut rest in text.split(|&symbol| symbol == b'/') {
        let mut row = Vec::new();
        while let Some(&first) = rest.first() {
            let last = if first == b'[' {
                memchr::memchr(b']', rest).ok_or("a [ is not closed")?
            } else {
                0
            };
            row.extend(rest.split_off(..=last));
        }
        rows.push(row);
    }
    Ok(rows)
}

/// The cells that the rows of the grid and of each group of extra cells show.
fn geometry(groups: &[Rows<'_>]) -> Result<Geometry, Fault> {
    let grid = &groups[0];
    let columns = grid[0].len();
    if let Some(row) = grid.iter().position(|row| row.len() != columns) {
        return Err(format!(
            "row {} has {} cells, but the first has {columns}",
            row + 1,
            grid[row].len()
        )
        .into());
    }
    let places = (0..grid.len() * columns).map(|at| Cell::at(at, columns));
    let holes = places.filter(|cell| grid[cell.row][cell.column] == HOLE);
    let mut geometry = Geometry::new(grid.len(), columns).with_holes(holes);
    for rows in &groups[1..] {
        let columns = rows[0].len();
        let cells = rows.concat();
        if columns == 0 || cells.contains(&HOLE) || !cells.chunks(columns).eq(rows) {
            return Err(
                "extra cells need rows of one length, but for the last, and no holes".into()
            );
        }
        geometry = geometry.with_extra_cells(cells.len(), columns);
    }
    Ok(geometry)
}

fn candidates(text: &[u8], blank: &Grid) -> Option<Digits> {
    let code = |symbol: &[u8]| blank.alphabet().read(symbol, blank.side());
    let [b'[', symbols @ .., b']'] = text else {
        let code = code(text)?;
        return Some(if code == 0 { digits::all(blank.side()) } else { digits::only(code) });
    };
    let mut set = 0;
    for symbol in symbols.chunks(1) {
        set |= digits::only(code(symbol).filter(|&code| code > 0)?);
    }
    Some(set)
}

/// Reads a stated solution, which may leave the extra cells out. `None` if the text is something else.
pub(crate) fn read_solution(text: &[u8], givens: &Grid) -> Option<Result<Grid, Message>> {
    let text = split_values(text).map_or(text, |(_, _, cells)| cells);
    let geometry = givens.geometry();
    let mut cells = Vec::from_iter(
        text.split(|symbol| b" \t\r\n,;/+~[]".contains(symbol)).filter(|word| !word.is_empty()),
    );
    let has_length =
        |count: usize| count == geometry.grid_cell_count() || count == geometry.cell_count();
    if !has_length(cells.len()) {
        cells = cells.into_iter().flat_map(|word| word.chunks(1)).collect();
    }
    let code = |text: &&[u8]| match text {
        [_] => givens.alphabet().read(text, givens.side()),
        _ => geometry.code(tidy::text(text).parse().ok()?),
    };
    let codes = Vec::from_iter(cells.iter().filter_map(code));
    if 10 * codes.len() < 9 * cells.len() || 2 * cells.len() <= geometry.grid_cell_count() {
        return None;
    }
    if let Some(stranger) = cells.iter().find(|text| code(text).is_none()) {
        return Some(Err(format!("{} is no value", quoted(stranger)).into()));
    }
    if !has_length(codes.len()) {
        return Some(Err(format!(
            "it has {} cells, not {}",
            codes.len(),
            geometry.grid_cell_count()
        )
        .into()));
    }
    let mut solution = givens.clone();
    solution.values.fill(0);
    solution.values[..codes.len()].copy_from_slice(&codes);
    Some(Ok(solution))
}
