//! The one reader behind which every format sits.

use std::fmt;
use std::io::Read;

use super::dialect::{Format, LONGEST_RECORD_MIB, simple_name};
use super::router::Router;
use super::{BareLines, Record};
use crate::sudoku::grid::Alphabet;
use crate::sudoku::rules::Variant;
use crate::text::{Lines, ReadError};

/// Streams the records of an input, in constant memory. It needs no buffering around it.
///
/// It detects the form of each record, as well as gzip and UTF-16.
///
/// ```
/// use quadrille::sudoku::Reader;
///
/// let text = format!("id,puzzle,level\nfirst,{},easy\nsecond,123,hard\n", ".".repeat(81));
/// let records = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(records[0].id(), Some("first"));
/// assert!(records[0].fields().eq([("level", "easy")]));
/// assert_eq!(records[1].puzzle().unwrap_err().line(), 3);
/// # Ok::<(), quadrille::ReadError>(())
/// ```
#[must_use]
pub struct Reader<R> {
    lines: Lines<R>,
    router: Router,
    /// The records that have been returned.
    returned: u64,
    /// An error to return once the records before it are.
    failure: Option<ReadError>,
    has_ended: bool,
    looks_ahead: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from the start of `input`.
    pub fn new(input: R) -> Self {
        let lines = Lines::new(input, LONGEST_RECORD_MIB);
        let router = Router::default();
        Self { lines, router, returned: 0, failure: None, has_ended: false, looks_ahead: false }
    }

    /// Reads only this family of forms.
    pub fn format(mut self, format: Format) -> Self {
        self.router.context.dialect.format = Some(format);
        self
    }

    /// Takes the puzzle from the column or key with this name, or with this number from 1.
    pub fn column(mut self, column: &str) -> Self {
        self.router.context.dialect.column = Some(column.to_owned());
        self
    }

    /// Reads values in this alphabet, rather than inferring it.
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.router.context.dialect.alphabet = Some(alphabet);
        self
    }

    /// Gives boxes this many rows and columns, which also fixes the side.
    pub fn boxes(mut self, rows: usize, columns: usize) -> Self {
        self.router.context.dialect.boxes = Some((rows, columns));
        self
    }

    /// Adds a rule to those that each record has.
    pub fn variant(mut self, variant: Variant) -> Self {
        self.router.context.dialect.variants.push(variant);
        self
    }

    /// Takes the key, column or rule of this name for no rule: it is neither enforced nor refused,
    /// and leaves no [doubt](Record::doubt). A record that has it says so in [`Record::left_out`].
    ///
    /// `drawings` names all drawings, `prose` all rules in words, and `remarks` all text without a key.
    pub fn ignore(mut self, name: &str) -> Self {
        self.router.context.dialect.ignored.push(simple_name(name));
        self
    }

    /// Waits for what follows a grid, however slowly that comes, since rules may stand below it.
    ///
    /// Without this, a grid is returned when nothing has arrived after it, which suits a person at a
    /// terminal. Rules that come later are then an invalid record of their own.
    pub fn look_ahead(mut self) -> Self {
        self.looks_ahead = true;
        self
    }

    /// Keeps the bytes of each record, for [`Record::text`] and [`Record::header`].
    pub fn keep_text(mut self) -> Self {
        self.router.context.dialect.keeps_text = true;
        self
    }

    /// Replaces `records` with up to `most` more. It waits for the first, but for no other, so a
    /// slow pipe is answered at once. At the end of the input `records` is left empty.
    ///
    /// # Errors
    /// If the input cannot be read any further; `records` is then empty.
    pub fn read_batch(&mut self, records: &mut Vec<Record>, most: usize) -> Result<(), ReadError> {
        records.clear();
        let most = most.max(1);
        let mut unusual_cells = 0;
        while records.len() < most && unusual_cells < MOST_UNUSUAL_CELLS {
            if let Some(record) = self.router.context.next_record() {
                if let Ok(puzzle) = record.puzzle()
                    && !puzzle.is_standard()
                    && !records.last().is_some_and(|last| {
                        last.puzzle()
                            .is_ok_and(|last| last.rules().shares_tables_with(puzzle.rules()))
                    })
                {
                    unusual_cells += puzzle.givens().values().len();
                }
                records.push(record);
                continue;
            }
            if self.has_ended {
                break;
            }
            let has_advanced = self.advance_without_waiting(records, most);
            if has_advanced {
                continue;
            }
            if !records.is_empty() {
                break;
            }
            self.release_grid_if_idle();
            if !self.router.context.has_record() {
                match self.wait() {
                    Ok(true) => {}
                    Ok(false) => self.finish(),
                    Err(error) => self.fail(error),
                }
            }
        }
        self.returned += records.len() as u64;
        if records.is_empty()
            && let Some(failure) = self.failure.take()
        {
            return Err(failure);
        }
        Ok(())
    }

    /// Replaces `lines` with up to `most` more, if such lines come next and have arrived. If not, it is left empty,
    /// and [`read_batch`](Self::read_batch) goes on. The two may be mixed freely.
    ///
    /// ```
    /// use quadrille::sudoku::{BareLines, Reader, Solver};
    ///
    /// let text = format!("{}\n", ".".repeat(81)).repeat(3);
    /// let mut reader = Reader::new(text.as_bytes());
    /// assert_eq!(reader.next().unwrap()?.line(), 1);
    /// let mut lines = BareLines::default();
    /// reader.read_bare_lines(&mut lines, 1000);
    /// assert_eq!(lines.record(1).line(), 3);
    /// assert!(Solver::new().count_up_to_two(&lines).eq([Some(2), Some(2)]));
    /// # Ok::<(), quadrille::ReadError>(())
    /// ```
    pub fn read_bare_lines(&mut self, lines: &mut BareLines, most: usize) {
        lines.givens.clear();
        if !self.has_ended && self.router.takes_bare_lines() {
            self.lines.skim(|unread| lines.skim(unread, most));
            self.returned += lines.len() as u64;
        }
    }

    /// Takes one step with the input that has arrived. Returns `false` if none is possible.
    #[inline]
    fn advance_without_waiting(&mut self, records: &mut Vec<Record>, most: usize) -> bool {
        match self.router.resume() {
            Ok(false) => {}
            Ok(true) => return true,
            Err(error) => {
                self.fail(error.into());
                return true;
            }
        }
        let has_skimmed = self.lines.skim(|text| self.router.skim(text, records, most));
        if has_skimmed || self.router.context.has_record() {
            return true;
        }
        let Some(line) = self.lines.buffered() else { return false };
        if let Err(error) = self.router.line(line) {
            self.fail(error.into());
        }
        true
    }

    /// Makes a record of a grid that waits, if nothing has arrived after it.
    fn release_grid_if_idle(&mut self) {
        if !self.looks_ahead && self.lines.is_drained() {
            self.router.pause();
        }
    }

    /// Gets more input. Returns `false` once there is none.
    fn wait(&mut self) -> Result<bool, ReadError> {
        // A list of records in JSON may be one line of any length.
        if let Some(piece) = self.lines.piece_if(|start| self.router.takes_pieces(start)) {
            self.router.piece(piece)?;
            return Ok(true);
        }
        self.lines.refill()
    }

    /// Ends a complete input, and judges the record that is under way.
    fn finish(&mut self) {
        self.router.finish(self.returned);
        self.failure = self.router.context.lost_end.take().map(ReadError::from);
        self.has_ended = true;
    }

    /// Ends an input that breaks off. The record that is under way is not judged.
    fn fail(&mut self, failure: ReadError) {
        self.router.context.break_off();
        self.failure = Some(failure);
        self.has_ended = true;
    }
}

/// Rules other than the standard ones have tables, so a batch holds fewer puzzles that do not share them.
const MOST_UNUSUAL_CELLS: usize = 8192;

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut records = Vec::with_capacity(1);
        match self.read_batch(&mut records, 1) {
            Ok(()) => records.pop().map(Ok),
            Err(error) => Some(Err(error)),
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
