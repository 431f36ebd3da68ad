//! The cells of a grid in brackets: a flat list, or a list of rows.

use super::brackets;
use super::cells::plainest;
use crate::sudoku::formats::read::tidy;
use crate::text::quoted;

pub(crate) fn is_array(text: &[u8]) -> bool {
    brackets::is_nest(text) && text.last().is_some_and(|&last| brackets::is_closer(last))
}

/// The commonest arrays: 81 digits in square brackets, flat or in nine rows.
pub(crate) fn standard_values(text: &[u8]) -> Option<[u8; 81]> {
    let mut values = [0; 81];
    let mut count = 0;
    let mut closed_lists = 0;
    let mut rest = text.strip_prefix(b"[")?;
    let has_rows = rest.starts_with(b"[");
    loop {
        rest = match rest {
            [digit @ b'0'..=b'9', b',', b' ', rest @ ..]
            | [digit @ b'0'..=b'9', b',' | b' ', rest @ ..] => {
                *values.get_mut(count)? = digit - b'0';
                count += 1;
                rest
            }
            [digit @ b'0'..=b'9', b']', rest @ ..]
                if (count + 1 == 9 * (closed_lists + 1) && has_rows) || count == 80 =>
            {
                *values.get_mut(count)? = digit - b'0';
                count += 1;
                closed_lists += 1;
                rest
            }
            [b'[', rest @ ..] | [b',', b'[', rest @ ..] | [b',', b' ', b'[', rest @ ..]
                if count == 9 * closed_lists && has_rows =>
            {
                rest
            }
            b"]" if closed_lists == 9 => return Some(values),
            [] if !has_rows && count == 81 && closed_lists == 1 => return Some(values),
            _ => return None,
        };
    }
}

/// Whether a member of a list is a row rather than a cell.
pub(crate) fn is_row(value: &[u8]) -> bool {
    brackets::is_nest(value)
        || (plainest(value).len() > 3 && plainest(&tidy::plain(value)).len() > 3)
}

/// The text of each cell, in reading order.
pub(crate) fn cells(text: &[u8]) -> Result<Vec<&[u8]>, String> {
    let mut items = list(text)?;
    // Lists of one item are unwrapped, as deep as any reader nests.
    for _ in 0..32 {
        let [only] = items[..] else { break };
        if !brackets::is_nest(only) {
            return Ok(symbols(only));
        }
        items = list(only)?;
    }
    if !items.iter().any(|item| is_row(item)) {
        return items.into_iter().map(cell).collect();
    }
    let mut cells = Vec::new();
    for (number, &item) in (1..).zip(&items) {
        let row = if brackets::is_nest(item) {
            list(item)?.into_iter().map(cell).collect::<Result<_, _>>()?
        } else {
            symbols(item)
        };
        if row.len() != items.len() {
            return Err(format!(
                "there are {} rows, but row {number} has {} cells",
                items.len(),
                row.len()
            ));
        }
        cells.extend(row);
    }
    Ok(cells)
}

fn list(text: &[u8]) -> Result<Vec<&[u8]>, String> {
    match brackets::members(text) {
        Some(members) if members.iter().all(|member| member.key.is_none()) => {
            Ok(members.iter().map(|member| member.value).collect())
        }
        Some(_) => Err("expected a puzzle, as a string or a list".into()),
        None => Err("a bracket or a quote of this list is not closed".into()),
    }
}

/// The cells of a string: its words if those are all cells, and else its characters.
fn symbols(value: &[u8]) -> Vec<&[u8]> {
    let text = if brackets::opens_string(value) { &value[1..value.len() - 1] } else { value };
    let words =
        Vec::from_iter(text.split(|byte| b" ,|[]".contains(byte)).filter(|word| !word.is_empty()));
    let is_spaced = text.len() > 9
        && text.len() != 81
        && words.len() >= 4
        && words.iter().all(|word| word.len() <= 2);
    if is_spaced { words } else { text.chunks(1).collect() }
}

fn cell(value: &[u8]) -> Result<&[u8], String> {
    match plainest(value) {
        // NumPy ends a float with a point.
        [whole @ .., b'.'] if matches!(whole, [b'0'..=b'9'] | [b'1'..=b'3', b'0'..=b'9']) => {
            Ok(whole)
        }
        text if text.len() <= 2 && !brackets::is_nest(text) => Ok(text),
        _ => Err(format!("{} is no cell; use a number, and 0 or null for a blank", quoted(value))),
    }
}
