//! OR-Library set partitioning, and set covering by columns: the numbers of items and options, then for each option its cost,
//! its length and its items from 1. Line breaks mean nothing.

use std::io::Read;

use super::draft::{Draft, check_size, read_cost};
use crate::cover::model::{Bounds, Decimal, PLAIN};
use crate::text::words::{number, words};
use crate::text::{Lines, ParseError, ReadError};

/// The number that comes next.
#[derive(Clone, Copy)]
enum Expected {
    Cost,
    Length { cost: Decimal },
    Item { cost: Decimal, left: usize },
}

/// The first number of a file.
#[derive(Clone, Copy)]
struct Header {
    items: usize,
    line: u64,
}

/// Every item has these `bounds`.
pub(super) fn read(
    lines: &mut Lines<impl Read>,
    bounds: Bounds,
) -> Result<Option<Draft>, ReadError> {
    let mut header: Option<Header> = None;
    let mut options = 0;
    let mut draft: Option<Draft> = None;
    let mut expected = Expected::Cost;
    let mut last_line = 1;
    while let Some(line) = lines.next()? {
        for word in words(line.text) {
            let fault = |cause: String| line.error_in(word, cause);
            last_line = line.number;
            let Some(Header { items, line: first_line }) = header else {
                let items = number(word, "the number of items").map_err(fault)?;
                check_size(items, 0).map_err(fault)?;
                header = Some(Header { items, line: line.number });
                continue;
            };
            let Some(draft) = &mut draft else {
                options = number(word, "the number of options").map_err(fault)?;
                check_size(items, options).map_err(fault)?;
                draft = Some(Draft::numbered(first_line, items, items, bounds).map_err(fault)?);
                continue;
            };
            expected = advance(draft, expected, word, options).map_err(fault)?;
            if let Expected::Item { cost, left: 0 } = expected {
                draft.end_option(line.number, cost)?;
                expected = Expected::Cost;
            }
        }
    }
    if header.is_none() {
        return Ok(None);
    }
    let Some(draft) = draft else {
        let cause = "the file is cut short: it has no number of options";
        return Err(ParseError::new(last_line, None, cause).into());
    };
    let read = draft.matrix().options();
    if read != options || !matches!(expected, Expected::Cost) {
        let cause = format!("the file is cut short: it has {read} of its {options} options");
        return Err(ParseError::new(last_line, None, cause).into());
    }
    Ok(Some(draft))
}

/// Reads one number of an option, and returns which number must follow it.
fn advance(
    draft: &mut Draft,
    expected: Expected,
    word: &[u8],
    options: usize,
) -> Result<Expected, String> {
    Ok(match expected {
        Expected::Cost if draft.matrix().options() == options => {
            return Err(format!("the file goes on after the {options} options that it announces"));
        }
        Expected::Cost => Expected::Length { cost: read_cost(word)? },
        Expected::Length { cost } => Expected::Item { cost, left: number(word, "a length")? },
        Expected::Item { cost, left } => {
            let item: u32 = number(word, "an item")?;
            let items = draft.matrix().items;
            if item == 0 || item as usize > items {
                return Err(format!("there is no item {item}: they run from 1 to {items}"));
            }
            draft.push(item - 1, PLAIN)?;
            Expected::Item { cost, left: left - 1 }
        }
    })
}
