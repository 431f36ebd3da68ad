//! Reads the text of a tiling.

mod drawing;
mod statement;

use std::collections::HashSet;
use std::io::Read;

use super::design::{Board, Design, Piece, Turns};
use super::shape::{Shape, cells_of_box};
use crate::text::words::words;
use crate::text::{Line, Lines, ParseError, ReadError};
use drawing::{Drawing, Subject};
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
            let is_overlong = lines.piece_if(|_| true).is_some();
            if is_overlong {
                break;
            }
            let has_more = lines.refill().unwrap_or(false);
            if !has_more {
                break;
            }
            continue;
        };
        seen += 1;
        let text = without_comment(line).text;
        let first_word = words(text).next().unwrap_or_default().to_ascii_lowercase();
        match first_word.as_slice() {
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
    let mut builder = DesignBuilder::default();
    while let Some(line) = lines.next()? {
        builder.add_line(line)?;
    }
    Ok(builder.finish()?)
}

fn without_comment(line: Line<'_>) -> Line<'_> {
    let end = memchr::memmem::find(line.text, b"//").unwrap_or(line.text.len());
    Line { text: line.text[..end].trim_ascii_end(), ..line }
}

struct StatedBoard {
    line: u64,
    board: Board,
}

struct StatedPiece {
    piece: Piece,
    is_from_set: bool,
}

#[derive(Default)]
struct DesignBuilder {
    board: Option<StatedBoard>,
    pieces: Vec<StatedPiece>,
    /// The names of the pieces that the text draws, as opposed to those from sets.
    drawn_names: HashSet<String>,
    turns: Option<Turns>,
    /// The drawing that is being read. The next statement ends it.
    drawing: Option<Drawing>,
}

impl DesignBuilder {
    fn add_line(&mut self, whole_line: Line<'_>) -> Result<(), ParseError> {
        if let Some(drawing) = &mut self.drawing
            && whole_line.text.trim_ascii().is_empty()
        {
            drawing.add_blank();
            return Ok(());
        }
        let line = without_comment(whole_line);
        if line.text.is_empty() {
            return Ok(());
        }
        if drawing::is_meant_as_row(line.text) {
            let Some(drawing) = &mut self.drawing else {
                let cause = "a drawing must follow `board` alone, or `piece` and a name; a comment starts with //";
                return Err(line.error(cause));
            };
            return drawing.add_row(line);
        }
        let statement = Statement::read(line)?;
        self.end_drawing()?;
        self.add_statement(statement, line)
    }

    fn add_statement(&mut self, statement: Statement, line: Line<'_>) -> Result<(), ParseError> {
        match statement {
            Statement::Board(_) if self.board.is_some() => {
                return Err(line.error("there is a board already; a file holds one tiling"));
            }
            Statement::Board(None) => {
                self.drawing = Some(Drawing::new(Subject::Board, line.number));
            }
            Statement::Board(Some(size)) => {
                let board = Board::new(cells_of_box(size).collect(), &[]);
                self.board = Some(StatedBoard { line: line.number, board });
            }
            Statement::Piece { name, copies } => {
                if self.drawn_names.contains(&name) {
                    return Err(line.error(format!(
                        "there is a piece {name} already; for copies, put their number after the name"
                    )));
                }
                self.drawn_names.insert(name.clone());
                self.drawing = Some(Drawing::new(Subject::Piece { name, copies }, line.number));
            }
            Statement::Pieces { set, copies } => {
                for (name, shape) in set {
                    let piece = Piece { name, line: line.number, shape, copies };
                    self.pieces.push(StatedPiece { piece, is_from_set: true });
                }
            }
            Statement::Turns(turns) => {
                if self.turns.is_some_and(|earlier| earlier != turns) {
                    let cause = "`turns` holds for all pieces, and an earlier line says otherwise";
                    return Err(line.error(cause));
                }
                self.turns = Some(turns);
            }
        }
        Ok(())
    }

    /// Makes a board or a piece of the drawing that is being read, if there is one.
    fn end_drawing(&mut self) -> Result<(), ParseError> {
        let Some(drawing) = self.drawing.take() else { return Ok(()) };
        let Drawing { subject, line, required, optional, .. } = drawing;
        if required.is_empty() && optional.is_empty() {
            let start = match subject {
                Subject::Board => "the board needs a size such as 6x10, or".into(),
                Subject::Piece { name, .. } => format!("piece {name} needs"),
            };
            let cause = format!("{start} a drawing below it, with a # for each cell");
            return Err(ParseError::new(line, None, cause));
        }
        match subject {
            Subject::Board => {
                self.board = Some(StatedBoard { line, board: Board::drawn(required, optional) });
            }
            Subject::Piece { name, copies } => {
                let piece = Piece { name, line, shape: Shape::new(required), copies };
                self.pieces.push(StatedPiece { piece, is_from_set: false });
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Design, ParseError> {
        self.end_drawing()?;
        let Some(StatedBoard { line, board }) = self.board else {
            let cause = "there is no board; add a line such as `board 6x10`";
            return Err(ParseError::new(1, None, cause));
        };
        if self.pieces.is_empty() {
            let cause = "there are no pieces; add `piece` and a drawing, or a line such as `pieces pentominoes`";
            return Err(ParseError::new(line, None, cause));
        }
        let mut taken_names = self.drawn_names;
        let mut pieces = Vec::new();
        for StatedPiece { mut piece, is_from_set } in self.pieces {
            if board.is_flat() {
                piece.shape = piece.shape.laid_flat();
            }
            if is_from_set {
                // Sets share letters, so a name that is taken gets the line of its set.
                while taken_names.contains(&piece.name) {
                    piece.name += &format!("@{}", piece.line);
                }
                taken_names.insert(piece.name.clone());
            }
            pieces.push(piece);
        }
        Ok(Design { line, board, pieces, turns: self.turns })
    }
}
