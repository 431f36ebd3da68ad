//! One entry of a file.

use compact_str::CompactString;
use smallvec::SmallVec;

use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;
use crate::text::ParseError;

/// One entry of a file: a puzzle with what was written beside it, or the reason why it is none.
#[derive(Clone, Debug)]
pub struct Record {
    line: u64,
    pub(super) puzzle: Result<Puzzle, ParseError>,
    pub(super) solution: Option<Grid>,
    /// Apart, so that a bare puzzle is small and quick to make.
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    pub id: Option<CompactString>,
    pub unreadable_solution: Option<ParseError>,
    pub fields: SmallVec<[(CompactString, CompactString); 2]>,
    pub warnings: Vec<String>,
    pub text: Vec<u8>,
    pub header: Vec<u8>,
}

impl Extras {
    fn footprint(&self) -> usize {
        let fields =
            self.fields.iter().map(|field| size_of_val(field) + field.0.len() + field.1.len());
        size_of::<Self>()
            + fields.sum::<usize>()
            + self.id.as_deref().map_or(0, str::len)
            + self.text.len()
    }
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, puzzle: Result<Puzzle, ParseError>) -> Self {
        Self { line, puzzle, solution: None, extras: None }
    }

    #[inline]
    pub(super) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    #[inline]
    pub(super) fn state(&mut self, solution: Option<Result<Grid, ParseError>>) {
        match solution {
            Some(Err(error)) => self.extras().unreadable_solution = Some(error),
            solution => self.solution = solution.and_then(Result::ok),
        }
    }

    /// The line on which it starts, from 1.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle.
    ///
    /// # Errors
    /// If the record cannot be read as one.
    #[inline]
    pub fn puzzle(&self) -> Result<&Puzzle, &ParseError> {
        self.puzzle.as_ref()
    }

    /// Its own id, or else its title or the text that follows the puzzle.
    pub fn id(&self) -> Option<&str> {
        self.extras.as_ref()?.id.as_deref()
    }

    /// The solution that it states, which may be wrong, or why that cannot be read.
    #[inline]
    pub fn stated_solution(&self) -> Option<Result<&Grid, &ParseError>> {
        self.solution
            .as_ref()
            .map(Ok)
            .or_else(|| self.extras.as_ref()?.unreadable_solution.as_ref().map(Err))
    }

    /// Its other fields, each with its name. One without a name is `field1`, `field2` and so on,
    /// by its place.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.extras
            .iter()
            .flat_map(|extras| &extras.fields)
            .map(|(name, value)| (&**name, &**value))
    }

    /// What its reader should be told, such as that it has rules in prose, which are not enforced.
    #[inline]
    pub fn warnings(&self) -> &[String] {
        self.extras.as_ref().map_or(&[], |extras| &extras.warnings)
    }

    /// Roughly the bytes of memory that it holds, for callers that bound how many they keep.
    #[inline]
    pub fn footprint(&self) -> usize {
        /// For the tables of rules that are not the standard ones.
        const PER_CELL: usize = 96;
        let unusual = self.puzzle().ok().filter(|puzzle| !puzzle.is_standard());
        size_of::<Self>()
            + unusual.map_or(0, |puzzle| PER_CELL * puzzle.givens().values().len())
            + self.extras.as_deref().map_or(0, Extras::footprint)
    }

    /// Its own bytes, with their line ends, if the reader was asked to
    /// [keep](super::Reader::keep_text) them.
    pub fn text(&self) -> &[u8] {
        self.extras.as_ref().map_or(&[], |extras| &extras.text)
    }

    /// Likewise the bytes of a table's header, if this is the first record under it.
    pub fn header(&self) -> &[u8] {
        self.extras.as_ref().map_or(&[], |extras| &extras.header)
    }
}
