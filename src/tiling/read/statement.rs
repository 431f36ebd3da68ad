//! A line that is not a row of a drawing.

use crate::text::words::{number, words};
use crate::text::{Line, ParseError, quoted};
use crate::tiling::design::{Copies, MOST_CELLS, Turns};
use crate::tiling::sets;
use crate::tiling::shape::{Point, Shape};

pub(super) enum Statement {
    /// A board, with the size of its box unless a drawing follows.
    Board(Option<Point>),
    Piece {
        name: String,
        copies: Copies,
    },
    Pieces {
        set: Vec<(String, Shape)>,
        copies: Copies,
    },
    Turns(Turns),
}

impl Statement {
    pub fn read(line: Line<'_>) -> Result<Self, ParseError> {
        let words = Vec::from_iter(words(line.text));
        let keyword = words[0];
        let arguments = &words[1..];
        match lowercase(keyword).as_str() {
            "board" => Self::read_board(line, arguments),
            "piece" => Self::read_piece(line, arguments),
            "pieces" => Self::read_set(line, arguments),
            "turns" => Self::read_turns(line, arguments),
            _ => {
                let cause = format!(
                    "expected board, piece, pieces, turns or a row of # and ., not {}",
                    quoted(keyword)
                );
                Err(line.error_in(keyword, cause))
            }
        }
    }

    fn read_board(line: Line<'_>, arguments: &[&[u8]]) -> Result<Self, ParseError> {
        let Some(first) = arguments.first() else { return Ok(Self::Board(None)) };
        let text = lowercase(&arguments.join(&b' '));
        let size = parse_size(&text).map_err(|cause| line.error_in(first, cause))?;
        Ok(Self::Board(Some(size)))
    }

    fn read_piece(line: Line<'_>, arguments: &[&[u8]]) -> Result<Self, ParseError> {
        let [word, rest @ ..] = arguments else {
            return Err(line.error("a piece needs a name, as in `piece L`"));
        };
        let name = match str::from_utf8(word) {
            Ok(name) if !name.contains(char::is_control) => name.to_owned(),
            _ => return Err(line.error_in(word, "a name must be printable UTF-8")),
        };
        Ok(Self::Piece { name, copies: read_copies(line, rest)? })
    }

    fn read_set(line: Line<'_>, arguments: &[&[u8]]) -> Result<Self, ParseError> {
        let known = sets::NAMES;
        let [name, rest @ ..] = arguments else {
            return Err(line.error(format!("name a set: {known}")));
        };
        let Some(set) = sets::named(&lowercase(name)) else {
            let cause =
                format!("there is no set {}; take {known}, or draw each `piece`", quoted(name));
            return Err(line.error_in(name, cause));
        };
        Ok(Self::Pieces { set, copies: read_copies(line, rest)? })
    }

    fn read_turns(line: Line<'_>, arguments: &[&[u8]]) -> Result<Self, ParseError> {
        match lowercase(&arguments.join(&b' ')).as_str() {
            "fixed" => Ok(Self::Turns(Turns::Fixed)),
            "rotate" => Ok(Self::Turns(Turns::Rotate)),
            "reflect" => Ok(Self::Turns(Turns::Reflect)),
            _ => Err(line.error("`turns` takes one of rotate, reflect and fixed")),
        }
    }
}

fn lowercase(word: &[u8]) -> String {
    String::from_utf8_lossy(word).to_lowercase()
}

/// Reads rows and columns, or layers, rows and columns. A box with a side of 1 is laid flat.
fn parse_size(text: &str) -> Result<Point, &'static str> {
    const EXPECTED: &str = "expected a size such as 6x10 or 3x4x5";
    let mut sides = Vec::new();
    for part in text.split(['x', '×']) {
        match part.trim().parse::<usize>() {
            Ok(side) if side > 0 => sides.push(side),
            _ => return Err(EXPECTED),
        }
    }
    let [layers, rows, columns] = match sides[..] {
        [rows, columns] | [1, rows, columns] | [rows, 1, columns] | [rows, columns, 1] => {
            [1, rows, columns]
        }
        [layers, rows, columns] => [layers, rows, columns],
        _ => return Err(EXPECTED),
    };
    if layers.saturating_mul(rows).saturating_mul(columns) > MOST_CELLS {
        return Err("the board is past the limit of a million cells");
    }
    Ok([layers, rows, columns])
}

/// Reads the words after the name of a piece or a set.
fn read_copies(line: Line<'_>, words: &[&[u8]]) -> Result<Copies, ParseError> {
    match *words {
        [] => Ok(Copies::ONE),
        [word] => parse_copies(word).map_err(|cause| line.error_in(word, cause)),
        [_, extra, ..] => {
            let cause =
                "only a name and a number of copies go here; a drawing starts on the next line";
            Err(line.error_in(extra, cause))
        }
    }
}

/// Reads `2`, `1:3`, `1:*` or `*`.
fn parse_copies(word: &[u8]) -> Result<Copies, String> {
    if word == b"*" {
        return Ok(Copies::ANY);
    }
    let count = |digits: &[u8]| {
        number::<u32>(digits, "").map_err(|_| {
            format!("expected how many copies, such as 2, 1:3 or *, not {}", quoted(word))
        })
    };
    let Some(colon) = word.iter().position(|&byte| byte == b':') else {
        let exactly = count(word)?;
        return Ok(Copies { least: exactly, most: exactly });
    };
    let least = count(&word[..colon])?;
    let most = match &word[colon + 1..] {
        b"*" => Copies::ANY.most,
        digits => count(digits)?,
    };
    if least > most {
        return Err(format!("a range goes upwards, as in {most}:{least}"));
    }
    Ok(Copies { least, most })
}
