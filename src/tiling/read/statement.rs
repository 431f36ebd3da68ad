//! A line that is not a row of a drawing.

use crate::text::words::{number, words};
use crate::text::{Line, ParseError, quoted};
use crate::tiling::design::{Copies, MOST_CELLS, Turns};
use crate::tiling::sets;
use crate::tiling::shape::{Point, Shape};

pub(super) enum Statement {
    /// With the size of its box, unless a drawing follows.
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
        let lower = |word: &[u8]| String::from_utf8_lossy(word).to_lowercase();
        let copies = |rest: &[&[u8]]| match *rest {
            [] => Ok(Copies::ONE),
            [word] => copies(word).map_err(|cause| line.error_in(word, cause)),
            [_, extra, ..] => Err(line.error_in(
                extra,
                "only a name and a number of copies go here; a drawing starts on the next line",
            )),
        };
        match (&*lower(words[0]), &words[1..]) {
            ("board", []) => Ok(Self::Board(None)),
            ("board", sides) => {
                let size = size(&lower(&sides.join(&b' ')))
                    .map_err(|cause| line.error_in(sides[0], cause))?;
                Ok(Self::Board(Some(size)))
            }
            ("piece", []) => Err(line.error("a piece needs a name, as in `piece L`")),
            ("piece", [name, rest @ ..]) => {
                let text =
                    str::from_utf8(name).ok().filter(|text| !text.contains(char::is_control));
                let name = text
                    .ok_or_else(|| line.error_in(name, "a name must be printable UTF-8"))?
                    .into();
                Ok(Self::Piece { name, copies: copies(rest)? })
            }
            ("pieces", []) => Err(line.error(format!("name a set: {}", sets::NAMES))),
            ("pieces", [name, rest @ ..]) => {
                let unknown = || {
                    line.error_in(
                        name,
                        format!(
                            "there is no set {}; take {}, or draw each `piece`",
                            quoted(name),
                            sets::NAMES
                        ),
                    )
                };
                Ok(Self::Pieces {
                    set: sets::named(&lower(name)).ok_or_else(unknown)?,
                    copies: copies(rest)?,
                })
            }
            ("turns", rest) => match &*lower(&rest.join(&b' ')) {
                "fixed" => Ok(Self::Turns(Turns::Fixed)),
                "rotate" => Ok(Self::Turns(Turns::Rotate)),
                "reflect" => Ok(Self::Turns(Turns::Reflect)),
                _ => Err(line.error("`turns` takes one of rotate, reflect and fixed")),
            },
            _ => Err(line.error_in(
                words[0],
                format!(
                    "expected board, piece, pieces, turns or a row of # and ., not {}",
                    quoted(words[0])
                ),
            )),
        }
    }
}

/// Rows and columns, or layers, rows and columns. A box with a side of 1 is laid flat.
fn size(text: &str) -> Result<Point, String> {
    const EXPECTED: &str = "expected a size such as 6x10 or 3x4x5";
    let side =
        |text: &str| text.trim().parse().ok().filter(|&side: &usize| side > 0).ok_or(EXPECTED);
    let size = match text.split(['x', '×']).map(side).collect::<Result<Vec<_>, _>>()?[..] {
        [rows, columns] | [1, rows, columns] | [rows, 1, columns] | [rows, columns, 1] => {
            [1, rows, columns]
        }
        [layers, rows, columns] => [layers, rows, columns],
        _ => return Err(EXPECTED.into()),
    };
    match size.into_iter().fold(1, usize::saturating_mul) {
        ..=MOST_CELLS => Ok(size),
        _ => Err("the board is past the limit of a million cells".into()),
    }
}

fn copies(word: &[u8]) -> Result<Copies, String> {
    let count = |digits: &[u8]| {
        number(digits, "").map_err(|_| {
            format!("expected how many copies, such as 2, 1:3 or *, not {}", quoted(word))
        })
    };
    let (least, most) = match word.iter().position(|&byte| byte == b':') {
        _ if word == b"*" => return Ok(Copies::ANY),
        Some(colon) if &word[colon..] == b":*" => (count(&word[..colon])?, Copies::ANY.most),
        Some(colon) => (count(&word[..colon])?, count(&word[colon + 1..])?),
        None => (count(word)?, count(word)?),
    };
    if least <= most {
        Ok(Copies { least, most })
    } else {
        Err(format!("a range goes upwards, as in {most}:{least}"))
    }
}
