//! OR-Library set partitioning: the numbers of items and options, then for each option its cost,
//! its length and its items from 1. Line breaks mean nothing.

use std::io::Read;

use super::costs;
use super::draft::{Draft, check_size};
use crate::cover::model::PLAIN;
use crate::text::words::{number, words};
use crate::text::{Lines, ParseError, ReadError};

/// The number that comes next.
#[derive(Clone, Copy)]
enum Expected {
    Cost,
    Length { cost: i128 },
    Item { cost: i128, left: usize },
}

pub(super) fn read(
    lines: &mut Lines<impl Read>,
    is_signed: bool,
) -> Result<Option<Draft>, ReadError> {
    // The number of items, with its line.
    let mut header: Option<(usize, u64)> = None;
    let mut options = 0;
    let mut draft: Option<Draft> = None;
    let mut expected = Expected::Cost;
    let mut last_line = 1;
    while let Some(line) = lines.next()? {
        for word in words(line.text) {
            let fault = |cause: String| line.error_in(word, cause);
            last_line = line.number;
            let Some((items, first_line)) = header else {
                let items = number(word, "the number of items").map_err(fault)?;
                check_size(items, 0).map_err(fault)?;
                header = Some((items, line.number));
                continue;
            };
            let Some(draft) = &mut draft else {
                options = number(word, "the number of options").map_err(fault)?;
                check_size(items, options).map_err(fault)?;
                draft = Some(Draft::numbered(first_line, items, items).map_err(fault)?);
                continue;
            };
            expected = advance(draft, expected, word, options, is_signed).map_err(fault)?;
            if let Expected::Item { cost, left: 0 } = expected {
                draft.end_option(line.number, cost)?;
                expected = Expected::Cost;
            }
        }
    }
    let read = draft.as_ref().map(|draft| draft.matrix().options());
    match (read, expected) {
        (None, _) if header.is_none() => Ok(None),
        (None, _) => {
            let cause = "the file is cut short: it has no number of options";
            Err(ParseError::new(last_line, None, cause).into())
        }
        (Some(read), Expected::Cost) if read == options => Ok(draft),
        (Some(read), _) => {
            let cause = format!("the file is cut short: it has {read} of its {options} options");
            Err(ParseError::new(last_line, None, cause).into())
        }
    }
}

fn advance(
    draft: &mut Draft,
    expected: Expected,
    word: &[u8],
    options: usize,
    is_signed: bool,
) -> Result<Expected, String> {
    Ok(match expected {
        Expected::Cost if draft.matrix().options() == options => {
            return Err(format!("the file goes on after the {options} options that it announces"));
        }
        Expected::Cost => Expected::Length { cost: costs::read(word, is_signed)? },
        Expected::Length { cost } => Expected::Item { cost, left: number(word, "a length")? },
        Expected::Item { cost, left } => {
            let (item, items): (u32, _) = (number(word, "an item")?, draft.matrix().items);
            if item == 0 || item as usize > items {
                return Err(format!("there is no item {item}: they run from 1 to {items}"));
            }
            draft.push(item - 1, PLAIN)?;
            Expected::Item { cost, left: left - 1 }
        }
    })
}
