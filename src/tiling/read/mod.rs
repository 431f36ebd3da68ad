//! Reads the text of a tiling.

mod drawing;
mod statement;

use std::collections::HashSet;
use std::io::Read;

use super::design::{Board, Copies, Design, Piece, Turns};
use super::shape::{Shape, cells_of_box};
use crate::text::words::words;
use crate::text::{Line, Lines, ParseError, ReadError};
use drawing::Drawing;
use statement::Statement;

/// Room for a drawing of the most cells in one row, with a space after each.
const LONGEST_LINE_MIB: usize = 4;

/// Whether the input starts with a board and a piece, with nothing but drawings and comments between.
/// One such line alone may be the title of a grid, or the header of a table.
pub(super) fn is_tiling(lines: &mut Lines<&mut dyn Read>) -> bool {
    /// All that is seen must be kept, to be read again.
    const MOST_LINES: usize = 5000;
    let mut seen = 0;
    let mut has_board = false;
    let mut has_piece = false;
    while seen < MOST_LINES && !(has_board && has_piece) {
        let Some(line) = lines.buffered() else {
            if lines.piece_if(|_| true).is_some() || !lines.refill().unwrap_or(false) {
                break;
            }
            continue;
        };
        seen += 1;
        let text = without_comment(line).text;
        match &*words(text).next().unwrap_or_default().to_ascii_lowercase() {
            b"board" => has_board = true,
            b"piece" | b"pieces" => has_piece = true,
            b"turns" | [] | [b'#', ..] => {}
            _ if drawing::is_row(text) && (has_board || has_piece) => {}
            _ => break,
        }
    }
    has_board && has_piece
}

pub(super) fn read(input: impl Read) -> Result<Design, ReadError> {
    let mut lines = Lines::new(input, LONGEST_LINE_MIB);
    let mut draft = Draft::default();
    let mut open = None;
    while let Some(whole) = lines.next()? {
        let line = without_comment(whole);
        match &mut open {
            Some(Open { drawing, .. }) if whole.text.trim_ascii().is_empty() => drawing.add_blank(),
            _ if line.text.is_empty() => {}
            Some(Open { drawing, .. }) if drawing::is_meant_as_row(line.text) => {
                drawing.add(line)?
            }
            None if drawing::is_meant_as_row(line.text) => {
                return Err(line
                    .error("a drawing must follow `board` alone, or `piece` and a name; a comment starts with //")
                    .into());
            }
            _ => {
                let statement = Statement::read(line)?;
                open.take().map(|open| draft.close(open)).transpose()?;
                open = draft.take(statement, line)?;
            }
        }
    }
    open.map(|open| draft.close(open)).transpose()?;
    Ok(draft.finish()?)
}

fn without_comment(line: Line<'_>) -> Line<'_> {
    let end = memchr::memmem::find(line.text, b"//").unwrap_or(line.text.len());
    Line { text: line.text[..end].trim_ascii_end(), ..line }
}

/// A statement whose drawing is being read.
struct Open {
    line: u64,
    /// Unless it is the board.
    piece: Option<(String, Copies)>,
    drawing: Drawing,
}

#[derive(Default)]
struct Draft {
    board: Option<(u64, Board)>,
    /// Each with whether it is from a named set.
    pieces: Vec<(Piece, bool)>,
    own_names: HashSet<String>,
    turns: Option<Turns>,
}

impl Draft {
    fn take(&mut self, statement: Statement, line: Line<'_>) -> Result<Option<Open>, ParseError> {
        let open = |piece: Option<_>| {
            Some(Open { line: line.number, drawing: Drawing::new(piece.is_none()), piece })
        };
        match statement {
            Statement::Board(_) if self.board.is_some() => {
                return Err(line.error("there is a board already; a file holds one tiling"));
            }
            Statement::Board(None) => return Ok(open(None)),
            Statement::Board(Some(size)) => {
                self.board = Some((line.number, Board::new(cells_of_box(size).collect(), &[])))
            }
            Statement::Piece { name, .. } if !self.own_names.insert(name.clone()) => {
                return Err(line.error(format!(
                    "there is a piece {name} already; for copies, put their number after the name"
                )));
            }
            Statement::Piece { name, copies } => return Ok(open(Some((name, copies)))),
            Statement::Pieces { set, copies } => {
                let piece =
                    |(name, shape)| (Piece { name, line: line.number, shape, copies }, true);
                self.pieces.extend(set.into_iter().map(piece));
            }
            Statement::Turns(turns) => {
                if self.turns.replace(turns).is_some_and(|earlier| earlier != turns) {
                    return Err(line.error(
                        "`turns` holds for all pieces, and an earlier line says otherwise",
                    ));
                }
            }
        }
        Ok(None)
    }

    fn close(&mut self, Open { line, piece, drawing }: Open) -> Result<(), ParseError> {
        let Drawing { required, optional, .. } = drawing;
        match piece {
            _ if required.is_empty() && optional.is_empty() => {
                let what = piece.map_or("the board needs a size such as 6x10, or".into(), |own| {
                    format!("piece {} needs", own.0)
                });
                return Err(ParseError::new(
                    line,
                    None,
                    format!("{what} a drawing below it, with a # for each cell"),
                ));
            }
            Some((name, copies)) => {
                self.pieces.push((Piece { name, line, shape: Shape::new(required), copies }, false))
            }
            None => self.board = Some((line, Board::drawn(required, optional))),
        }
        Ok(())
    }

    fn finish(self) -> Result<Design, ParseError> {
        let Self { board, pieces, own_names: mut names, turns } = self;
        let (line, board) = board.ok_or_else(|| {
            ParseError::new(1, None, "there is no board; add a line such as `board 6x10`")
        })?;
        if pieces.is_empty() {
            return Err(ParseError::new(
                line,
                None,
                "there are no pieces; add `piece` and a drawing, or a line such as `pieces pentominoes`",
            ));
        }
        // Sets share letters, so a name that is taken gets the line of its set.
        let named = |(mut piece, is_of_set): (Piece, bool)| {
            if board.is_flat() {
                piece.shape = piece.shape.laid_flat();
            }
            while is_of_set && !names.insert(piece.name.clone()) {
                piece.name += &format!("@{}", piece.line);
            }
            piece
        };
        let pieces = pieces.into_iter().map(named).collect();
        Ok(Design { line, board, pieces, turns })
    }
}
