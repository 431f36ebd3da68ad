//! One puzzle on a line, with any text before and after it.

use compact_str::CompactString;

use super::dialect::{Dialect, Fault};
use super::fields::{self, is_like_cells, is_rounded, side_of};
use super::{Record, table, tidy};
use crate::sudoku::grid::Grid;
use crate::sudoku::grid::alphabet::is_blank_mark;
use crate::sudoku::model::Puzzle;
use crate::text::Line;

const SEPARATORS: &[u8] = b" \t;,:#|\"'";
const RULES_MARK: &[u8] = b"rules=";

/// Without a branch per cell, so that it compiles to vector code.
#[inline]
pub(super) fn plain_values(cells: &[u8; 81]) -> Option<[u8; 81]> {
    let mut values = [0; 81];
    for (value, &cell) in values.iter_mut().zip(cells) {
        *value = if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
    }
    (values.iter().fold(0, |most, &value| value.max(most)) <= 9).then_some(values)
}

/// Adds a standard puzzle to `records`, with its solution if there is one, unless either has other
/// characters than it should. The values are made in place, since moving them costs as much.
#[inline(always)]
pub(super) fn push_bare(
    number: u64,
    cells: &[u8],
    solution: Option<&[u8]>,
    records: &mut Vec<Record>,
) -> bool {
    let all = |cells: &[u8], test: fn(u8) -> bool| {
        cells[..81].iter().fold(true, |all, &cell| all & test(cell))
    };
    // Neighbours that are equal would make it the regions of a jigsaw.
    let is_solution = |cells: &[u8]| {
        all(cells, |cell| matches!(cell, b'1'..=b'9')) && ![cells[1], cells[9]].contains(&cells[0])
    };
    if !all(cells, |cell| (cell == b'.') | cell.is_ascii_digit())
        || !solution.is_none_or(is_solution)
    {
        return false;
    }
    records.extend(std::iter::once_with(|| Record::new(number, Ok(Puzzle::nine([0; 81])))));
    if let Some(Record { puzzle: Ok(puzzle), solution: stated, .. }) = records.last_mut() {
        fill(&mut puzzle.givens, cells);
        solution.into_iter().for_each(|cells| fill(stated.insert(Grid::nine([0; 81])), cells));
    }
    true
}

#[inline(always)]
fn fill(grid: &mut Grid, cells: &[u8]) {
    if let Some(values) = grid.values.first_chunk_mut::<81>() {
        values
            .iter_mut()
            .zip(&cells[..81])
            .for_each(|(value, cell)| *value = cell.saturating_sub(b'0'));
    }
}

/// The commonest lines: a standard puzzle alone, or with a short remark.
#[inline]
pub(super) fn read_plain(line: Line<'_>) -> Option<Record> {
    let (cells, rest) = line.text.split_first_chunk()?;
    let Some(values) = plain_values(cells) else { return read_plain_after_id(line) };
    let mut record = Record::new(line.number, Ok(Puzzle::nine(values)));
    let [separator, rest @ ..] = rest else { return Some(record) };
    let has_note = rest.contains(&b'=')
        && (memchr::memmem::find(rest, RULES_MARK).is_some() || rest.ends_with(b"\""));
    if !b" \t;,:#".contains(separator) || rest.len() >= 32 || has_note || is_rounded(rest) {
        return None;
    }
    record.extras().id = remark(rest);
    Some(record)
}

/// A short id, a standard puzzle and perhaps a rating, with spaces between them.
fn read_plain_after_id(line: Line<'_>) -> Option<Record> {
    let (id, rest) =
        line.text.split_at(memchr::memchr(b' ', line.text).filter(|at| (1..32).contains(at))?);
    let (cells, rest) = rest[1..].split_first_chunk()?;
    let rating =
        Some(rest.trim_ascii()).filter(|_| matches!(rest, [] | [b' ', ..]) && rest.len() < 16)?;
    if !id.iter().chain(rating).all(|&symbol| symbol.is_ascii_alphanumeric() || symbol == b'.') {
        return None;
    }
    let mut record = Record::new(line.number, Ok(Puzzle::nine(plain_values(cells)?)));
    record.extras().id = Some(tidy::text(id));
    record
        .extras()
        .fields
        .extend((!rating.is_empty()).then(|| ("field3".into(), tidy::text(rating))));
    Some(record)
}

fn remark(text: &[u8]) -> Option<CompactString> {
    let is_kept = |symbol: &u8| !b" \t,;".contains(symbol);
    let text = &text[text.iter().position(is_kept)?..=text.iter().rposition(is_kept)?];
    Some(tidy::text(text))
}

/// Splits off a note on the rules, which is the last word of a line.
pub(super) fn split_note(text: &[u8]) -> (&[u8], Option<&str>) {
    let start = memchr::memmem::rfind(text, RULES_MARK)
        .filter(|&at| at == 0 || SEPARATORS.contains(&text[at - 1]));
    let note = |at: usize| {
        Some((&text[..at], str::from_utf8(text[at + RULES_MARK.len()..].trim_ascii()).ok()))
    };
    start.and_then(note).unwrap_or((text, None))
}

/// Splits off an id in quotes, which ends a line after a tab.
pub(super) fn split_quoted_id(text: &[u8]) -> Option<(&[u8], CompactString)> {
    let at = memchr::memmem::rfind(text, b"\tid=\"")?;
    let id: String = serde_json::from_slice(&text[at + "\tid=".len()..]).ok()?;
    Some((&text[..at], id.into()))
}

/// Reads a line if something in it looks like a whole puzzle, sound or not.
pub(super) fn read(line: Line<'_>, dialect: &mut Dialect) -> Option<Record> {
    let (text, note) = split_note(line.text);
    let words = text.split(|symbol| SEPARATORS.contains(symbol)).filter(|word| !word.is_empty());
    let is_spelt_out = |word: &[u8]| dialect.alphabet.is_some() && side_of(word.len()).is_some();
    let mut grids = Vec::from_iter(
        words.clone().filter(|w| is_like_cells(w) || is_rounded(w) || is_spelt_out(w)),
    );
    // Beside a puzzle, a long number is an id.
    let longest = grids.iter().map(|grid| grid.len()).max().unwrap_or(0).min(81);
    grids.retain(|grid| 2 * grid.len() > longest || is_rounded(grid));
    let chosen = match &dialect.column {
        _ if grids.iter().all(|grid| grid.len() < 76) && is_spaced_puzzle(line.text) => {
            grids.clear();
            line.text
        }
        Some(column) if !grids.is_empty() => match table::numbered_field(text, column) {
            Some(field) => field,
            None => {
                let cause = format!(
                    "there is no header, and no field {column:?}; give --column a number from 1"
                );
                return Some(Record::new(line.number, Err(line.error(cause))));
            }
        },
        _ if grids.is_empty() => spread_puzzle(text)?,
        _ => grids
            .iter()
            .copied()
            .find(|grid| has_blanks(grid) || is_rounded(grid))
            .unwrap_or(grids[0]),
    };
    grids.retain(|&grid| !std::ptr::eq(grid, chosen));
    let rival = grids
        .iter()
        .find(|grid| grid.len() == chosen.len() && has_blanks(grid) && !is_jigsaw(grid));
    if let Some(rival) = rival
        .filter(|_| dialect.column.is_none() && !(chosen.contains(&b'.') && chosen.len() == 256))
    {
        let cause = "two fields could be the puzzle; say which with --column";
        return Some(Record::new(line.number, Err(line.error_in(rival, cause))));
    }
    // Region labels after a separator must not pass for a remark.
    let labels = words
        .clone()
        .find(|w| w.as_ptr() > chosen.as_ptr() && w.len() == chosen.len() && is_jigsaw(w));
    let puzzle = dialect.read_puzzle(&[chosen, labels.unwrap_or_default()].concat(), note);
    let locate = |Fault { cell, cause }| match cell {
        Some(cell) if !chosen.contains(&b',') => {
            line.error_in(&chosen[cell.min(chosen.len())..], cause)
        }
        _ => line.error_in(chosen, cause),
    };
    let mut record = Record::new(line.number, puzzle.map_err(locate));
    let stated = grids.into_iter().find(|&grid| Some(grid) != labels);
    if let (Some(stated), Ok(puzzle)) = (stated, &record.puzzle) {
        let solution = fields::read_solution(stated, puzzle);
        record.state(solution.map(|read| read.map_err(|cause| line.error_in(stated, cause))));
    }
    describe(&mut record, text, labels.unwrap_or(chosen), &[Some(chosen), stated, labels]);
    Some(record)
}

/// Keeps the rest of the line. `last` is the last part of the puzzle.
fn describe(record: &mut Record, text: &[u8], last: &[u8], grids: &[Option<&[u8]>; 3]) {
    let offset = |part: &[u8]| part.as_ptr().addr() - text.as_ptr().addr();
    let before = &text[..grids[0].map_or(0, offset).min(text.len())];
    let after = text.get(offset(last) + last.len()..).unwrap_or_default();
    let is_filler = |symbol: &u8| SEPARATORS.contains(symbol);
    if before.iter().all(is_filler) && grids[1].is_none() {
        let after = after.strip_prefix(b"\"").or(after.strip_prefix(b"'")).unwrap_or(after);
        record.extras().id = remark(after.get(1..).unwrap_or_default());
        return;
    }
    let mut beside = before
        .iter()
        .rev()
        .take_while(|s| is_filler(s))
        .chain(after.iter().take_while(|s| is_filler(s)));
    let separator = beside.find(|symbol| b",;\t:|".contains(symbol)).copied().unwrap_or(b' ');
    let is_grid = |field: &[u8]| {
        grids.iter().flatten().any(|grid| memchr::memmem::find(field, grid).is_some())
    };

    let all = Vec::from_iter(
        table::split(text, separator).0.into_iter().filter(|f| separator != b' ' || !f.is_empty()),
    );
    let first_grid = all.iter().position(|field| is_grid(field));
    for (place, field) in
        all.iter().enumerate().filter(|(_, field)| !field.is_empty() && !is_grid(field))
    {
        match place == 0 && first_grid == Some(1) {
            true => record.extras().id = Some(table::content(field)),
            false => record.extras().fields.push((table::unnamed(place), table::content(field))),
        }
    }
}

fn has_blanks(grid: &[u8]) -> bool {
    let is_blank = |&symbol: &u8| {
        symbol == b'0' || (is_blank_mark(symbol) && grid.len() <= 81) || symbol == b'.'
    };
    grid.iter().any(is_blank)
}

/// Whether these are labels of regions, each of which hangs together at every cell.
fn is_jigsaw(labels: &[u8]) -> bool {
    let Some(side) = side_of(labels.len()) else { return false };
    let is_joined = |cell: usize| {
        let beside = [
            (!cell.is_multiple_of(side)).then(|| cell - 1),
            (cell % side + 1 < side).then_some(cell + 1),
        ];
        let mut neighbours =
            beside.into_iter().chain([cell.checked_sub(side), Some(cell + side)]).flatten();
        neighbours.any(|other| labels.get(other) == Some(&labels[cell]))
    };
    (0..labels.len()).all(is_joined) && fields::jigsaw_labels(labels, side).is_ok()
}

/// Whether a line of 81 characters has spaces for its blanks.
pub(super) fn is_spaced_puzzle(text: &[u8]) -> bool {
    // A short line that is padded with spaces is more likely a row of a grid.
    text.len() == 81
        && text.iter().all(|&symbol| matches!(symbol, b' ' | b'1'..=b'9'))
        && text.trim_ascii().len() > 18
        && !super::row::is_like_marks(text)
}

/// The whole line, if it is one puzzle with separators between its cells or its rows.
fn spread_puzzle(text: &[u8]) -> Option<&[u8]> {
    let text = text.trim_ascii();
    let words = text.split(|symbol| b" \t,;|/".contains(symbol)).filter(|word| !word.is_empty());
    let (count, fields) =
        (words.clone().count(), text.iter().filter(|symbol| b",;\t".contains(symbol)).count());
    let is_cells = words.clone().all(|word| word.len() <= 2)
        && (count > 36 || fields > 36 || is_small(words.clone()));
    let is_rows = count == 9
        && words.clone().all(|word| word.len() == 9)
        && has_blanks(&words.clone().flatten().copied().collect::<Vec<_>>());
    (is_cells || is_rows).then_some(text)
}

/// Whether these cells are a whole small grid rather than one row of a large one.
pub(super) fn is_small<'a>(mut cells: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    side_of(cells.clone().count()).is_some_and(|side| {
        cells.all(|cell| crate::sudoku::Alphabet::Digits.read(cell, side).is_some())
    })
}
