//! Zeros and ones: a row per option and a column per item.

use std::io::Read;

use super::draft::Draft;
use crate::cover::model::PLAIN;
use crate::text::{Line, Lines, ParseError, ReadError};

pub(super) fn read(
    lines: &mut Lines<impl Read>,
    secondary: usize,
) -> Result<Option<Draft>, ReadError> {
    let mut draft: Option<Draft> = None;
    while let Some(line) = lines.next()? {
        if matches!(line.text.trim_ascii_start(), [] | [b'#', ..]) {
            continue;
        }
        let columns = count_columns(line)?;
        let draft = match &mut draft {
            Some(draft) => draft,
            None => {
                let cause = format!("{secondary} columns cannot be secondary: there are {columns}");
                let primaries = columns.checked_sub(secondary).ok_or_else(|| line.error(cause))?;
                let numbered = Draft::numbered(line.number, columns, primaries);
                draft.insert(numbered.map_err(|cause| line.error(cause))?)
            }
        };
        if columns != draft.matrix().items {
            let cause = format!(
                "this row has {columns} columns, but the first has {}",
                draft.matrix().items
            );
            return Err(line.error_at(line.text.len(), cause).into());
        }
        let cells = line.text.iter().filter(|byte| byte.is_ascii_digit());
        for (item, _) in (0..).zip(cells).filter(|&(_, &cell)| cell == b'1') {
            draft.push(item, PLAIN).map_err(|cause| line.error(cause))?;
        }
        draft.end_option(line.number, 0)?;
    }
    Ok(draft)
}

fn count_columns(line: Line<'_>) -> Result<usize, ParseError> {
    let (mut columns, mut is_field_empty) = (0, true);
    for (offset, byte) in line.text.iter().enumerate() {
        match byte {
            b'0' | b'1' => (columns, is_field_empty) = (columns + 1, false),
            b',' | b';' if !is_field_empty => is_field_empty = true,
            b' ' | b'\t' => {}
            _ => return Err(line.error_at(offset, "expected 0 or 1")),
        }
    }
    Ok(columns)
}
