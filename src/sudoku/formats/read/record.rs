//! One entry of a file.

use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::values::names::may_give_rules;
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;
use crate::text::{ParseError, quoted};

/// One entry of a file: a puzzle with what was written beside it, or the reason why it is none.
#[derive(Clone, Debug)]
pub struct Record {
    line: u64,
    pub(super) puzzle: Result<Puzzle, ParseError>,
    pub(super) solution: Option<Grid>,
    pub(super) beside: Option<Beside>,
    /// Apart, so that a bare puzzle is small and quick to make.
    extras: Option<Box<Extras>>,
}

/// The id and the other fields. Those of a usual row fit in it, so that it allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Beside {
    /// The rows of a table share theirs.
    pub names: Option<Arc<Vec<CompactString>>>,
    /// For each name, its value and then `END`, or just `ABSENT`. Anywhere between those, the id
    /// and then `ID_END`. UTF-8 has none of these bytes.
    pub values: SmallVec<[u8; Beside::INLINE]>,
}

impl Beside {
    pub const END: u8 = 0xff;
    pub const ABSENT: u8 = 0xfe;
    pub const ID_END: u8 = 0xfd;
    pub const INLINE: usize = 48;

    /// Each part of `values`, with the byte that ends it.
    fn parts(&self) -> impl DoubleEndedIterator<Item = (&u8, &[u8])> {
        self.values.split_inclusive(|&byte| byte >= Self::ID_END).filter_map(<[u8]>::split_last)
    }

    /// The last id stands.
    #[inline]
    pub fn set_id(&mut self, id: &str) {
        self.values.extend_from_slice(id.as_bytes());
        self.values.push(Self::ID_END);
    }

    /// Gives the next name its value.
    #[inline]
    pub fn push(&mut self, value: Option<&str>) {
        self.values.extend_from_slice(value.unwrap_or_default().as_bytes());
        self.values.push(if value.is_some() { Self::END } else { Self::ABSENT });
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub unreadable_solution: Option<ParseError>,
    pub left_out: Vec<String>,
    /// Rules in prose, as they were written.
    pub prose: Option<String>,
    pub warnings: Vec<String>,
    pub text: Vec<u8>,
    pub header: Vec<u8>,
}

const LEFT_OUT: &str = "left out, and so not enforced: ";

impl Record {
    #[inline]
    pub(super) fn new(line: u64, puzzle: Result<Puzzle, ParseError>) -> Self {
        Self { line, puzzle, solution: None, beside: None, extras: None }
    }

    pub(super) fn invalid(error: ParseError) -> Self {
        Self::new(error.line(), Err(error))
    }

    #[inline]
    pub(super) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    #[inline]
    pub(super) fn set_id(&mut self, id: CompactString) {
        self.beside.get_or_insert_default().set_id(&id);
    }

    pub(super) fn add_field(&mut self, name: CompactString, value: &str) {
        let beside = self.beside.get_or_insert_default();
        Arc::make_mut(beside.names.get_or_insert_default()).push(name);
        beside.push(Some(value));
    }

    /// Notes that the verdict takes no account of something, and warns of all such things at once.
    pub(super) fn leave_out(&mut self, what: &str) {
        /// They are all in one warning, which a record of many keys must not flood.
        const MOST_NAMED: usize = 20;
        let Extras { left_out, warnings, .. } = self.extras();
        if left_out.len() < MOST_NAMED && !left_out.iter().any(|known| known == what) {
            left_out.push(what.to_owned());
            warnings.retain(|warning| !warning.starts_with(LEFT_OUT));
            warnings.push(format!("{LEFT_OUT}{}", left_out.join(", ")));
        }
    }

    /// Takes a stated solution. Of several, one that is wrong is kept.
    pub(super) fn state(&mut self, solution: Result<Grid, ParseError>) {
        let is_right = |grid| self.puzzle().is_ok_and(|puzzle| puzzle.first_fault(grid).is_none());
        if self.stated_solution().is_none_or(|earlier| earlier.is_ok_and(is_right)) {
            self.solution =
                solution.map_err(|error| self.extras().unreadable_solution = Some(error)).ok();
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
        let (_, id) = self.beside.as_ref()?.parts().rfind(|part| *part.0 == Beside::ID_END)?;
        str::from_utf8(id).ok().filter(|id| !id.is_empty())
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
        self.beside.iter().flat_map(|beside| {
            let values = beside.parts().filter(|part| *part.0 != Beside::ID_END);
            beside.names.iter().flat_map(|names| names.iter()).zip(values).filter_map(
                |(name, (&end, value))| {
                    Some((&**name, str::from_utf8(value).ok().filter(|_| end == Beside::END)?))
                },
            )
        })
    }

    /// The names of what it says that its puzzle lacks: rules in prose, drawings, a player's entries,
    /// and whatever the reader was told to [ignore](super::Reader::ignore).
    #[inline]
    pub fn left_out(&self) -> &[String] {
        self.extras.as_ref().map_or(&[], |extras| &extras.left_out)
    }

    /// Its puzzle as the [JSON of f-puzzles](Puzzle::to_fpuzzles), with its id as the title, its
    /// author, its rules in prose and the solution that it states. `None` if it has no puzzle.
    pub fn to_fpuzzles(&self) -> Option<String> {
        let mut object = self.puzzle().ok()?.fpuzzles_object();
        let author =
            self.fields().find(|field| field.0.eq_ignore_ascii_case("author")).map(|field| field.1);
        let prose = self.extras.as_ref().and_then(|extras| extras.prose.as_deref());
        for (key, text) in [("title", self.id()), ("author", author), ("ruleset", prose)] {
            if let Some(text) = text {
                object[key] = text.into();
            }
        }
        if let Some(solution) = &self.solution {
            object["solution"] = solution.values().into();
        }
        Some(object.to_string())
    }

    /// What its reader should be told, such as what was [left out](Self::left_out).
    #[inline]
    pub fn warnings(&self) -> &[String] {
        self.extras.as_ref().map_or(&[], |extras| &extras.warnings)
    }

    /// Roughly the bytes of memory that it holds, for callers that bound how many they keep.
    #[inline]
    pub fn footprint(&self) -> usize {
        /// For the tables of rules that are not the standard ones.
        const PER_CELL: usize = 96;
        /// A field of one byte has a name too.
        const PER_VALUE_BYTE: usize = 4;
        let unusual = self.puzzle().ok().filter(|puzzle| !puzzle.is_standard());
        size_of::<Self>()
            + unusual.map_or(0, |puzzle| {
                PER_CELL * puzzle.givens().values().len() + puzzle.rules().figure_bytes()
            })
            + self.beside.as_ref().map_or(0, |beside| PER_VALUE_BYTE * beside.values.len())
            + self.extras.as_ref().map_or(0, |extras| size_of::<Extras>() + extras.text.len())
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

    /// Says so if a title or a remark may be meant as a rule, and the puzzle has none.
    pub(super) fn weigh_remark(&mut self, text: &[u8]) {
        if may_give_rules(text) && self.puzzle().is_ok_and(|puzzle| puzzle.rules().is_plain()) {
            self.leave_out(&format!("the remark {}", quoted(text.trim_ascii())));
        }
    }
}
