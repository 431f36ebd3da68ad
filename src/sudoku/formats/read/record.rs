//! One entry of a file.

use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::doubt::{Doubt, solution_in_json};
use super::drawings::Drawings;
use super::tidy;
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;
use crate::text::ParseError;

/// One entry of a file: a puzzle with what was written beside it, or the reason why it is none.
#[derive(Clone, Debug)]
pub struct Record {
    line: u64,
    pub(super) puzzle: Result<Puzzle, ParseError>,
    pub(super) solution: Option<Grid>,
    pub(super) packed: Option<PackedFields>,
    /// Boxed, so that a bare puzzle is small and quick to make.
    extras: Option<Box<Extras>>,
    /// Its bytes if they are kept and it was skimmed, as a part of those of all that were skimmed with it.
    skimmed_line: Option<(Arc<Vec<u8>>, Range<u32>)>,
}

/// Gives each record its line of a text, with or without the line's end.
pub(super) fn keep_lines(records: &mut [Record], text: &[u8], with_ends: bool) {
    if records.is_empty() {
        return;
    }
    let shared = Arc::new(text.to_vec());
    let mut start = 0;
    for (record, last) in records.iter_mut().zip(memchr::memchr_iter(b'\n', text)) {
        let end = if with_ends { last + 1 } else { text[..last].trim_ascii_end().len() };
        record.skimmed_line = Some((shared.clone(), start..end as u32));
        start = last as u32 + 1;
    }
}

/// The id and the other fields of a record, in one buffer. A usual row fits without an allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct PackedFields {
    /// The names of the fields, which the rows of a table share.
    pub names: Option<Arc<Vec<CompactString>>>,
    /// For each name, its value and then `END`, or just `ABSENT`. Anywhere between those, the id
    /// and then `ID_END`. UTF-8 has none of these bytes.
    pub values: SmallVec<[u8; PackedFields::INLINE]>,
}

impl PackedFields {
    pub const END: u8 = 0xff;
    pub const ABSENT: u8 = 0xfe;
    pub const ID_END: u8 = 0xfd;
    pub const INLINE: usize = 48;

    /// Each part of `values`, with the byte that ends it.
    fn parts(&self) -> impl DoubleEndedIterator<Item = (&u8, &[u8])> {
        self.values.split_inclusive(|&byte| byte >= Self::ID_END).filter_map(<[u8]>::split_last)
    }

    /// Each name that has a value, with that value.
    fn named_values(&self) -> impl Iterator<Item = (&str, &str)> {
        let names = self.names.as_deref().map_or(&[][..], Vec::as_slice);
        let values = self.parts().filter(|&(&end, _)| end != Self::ID_END);
        names.iter().zip(values).filter_map(|(name, (&end, value))| {
            if end == Self::ABSENT {
                return None;
            }
            Some((name.as_str(), str::from_utf8(value).ok()?))
        })
    }

    /// Of several ids, the last one counts.
    #[inline]
    pub fn set_id(&mut self, id: &str) {
        self.values.extend_from_slice(id.as_bytes());
        self.values.push(Self::ID_END);
    }

    /// Gives the next name its value.
    #[inline]
    pub fn push(&mut self, value: &str) {
        self.values.extend_from_slice(value.as_bytes());
        self.values.push(Self::END);
    }

    /// Leaves the next name without a value.
    #[inline]
    pub fn push_absent(&mut self) {
        self.values.push(Self::ABSENT);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub unreadable_solution: Option<ParseError>,
    pub left_out: Vec<String>,
    pub doubt: Option<Doubt>,
    /// Rules in prose, as they were written.
    pub prose: Option<String>,
    /// The drawings of an f-puzzles file, which are written again with its puzzle.
    pub drawings: Drawings,
    /// Whether the doubt is about more than `prose` and `drawings`.
    pub has_unkept_doubt: bool,
    pub warnings: Vec<String>,
    pub text: Vec<u8>,
    pub header: Vec<u8>,
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, puzzle: Result<Puzzle, ParseError>) -> Self {
        Self { line, puzzle, solution: None, packed: None, extras: None, skimmed_line: None }
    }

    #[inline]
    pub(super) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    #[inline]
    pub(super) fn set_id(&mut self, id: CompactString) {
        self.packed.get_or_insert_default().set_id(&id);
    }

    pub(super) fn add_field(&mut self, name: CompactString, value: &str) {
        let packed = self.packed.get_or_insert_default();
        Arc::make_mut(packed.names.get_or_insert_default()).push(name);
        packed.push(value);
    }

    /// Takes the text after a puzzle for its id.
    #[inline]
    pub(super) fn set_remark_as_id(&mut self, remark: &[u8]) {
        let is_kept = |symbol: &u8| !b" \t,;".contains(symbol);
        if let Some(first) = remark.iter().position(is_kept)
            && let Some(last) = remark.iter().rposition(is_kept)
        {
            self.set_id(tidy::text(&remark[first..=last]));
        }
    }

    pub(super) fn append_text(&mut self, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        let text = &mut self.extras().text;
        if text.last().is_some_and(|last| !b"\r\n".contains(last)) {
            text.push(b'\n');
        }
        text.extend_from_slice(bytes);
    }

    pub(super) fn prepend_text(&mut self, lines: &[u8]) {
        if !lines.is_empty() {
            self.extras().text.splice(..0, lines.iter().copied());
        }
    }

    pub(super) fn prepend_header(&mut self, lines: &[u8]) {
        self.extras().header.splice(..0, lines.iter().copied());
    }

    /// Whether it has no id, field, solution or warning.
    pub(super) fn has_only_its_puzzle(&self) -> bool {
        self.packed.is_none() && self.stated_solution().is_none() && self.warnings().is_empty()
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
        let mut parts = self.packed.as_ref()?.parts();
        let (_, id) = parts.rfind(|&(&end, _)| end == PackedFields::ID_END)?;
        str::from_utf8(id).ok().filter(|id| !id.is_empty())
    }

    /// The solution that it states, which may be wrong, or why that cannot be read.
    #[inline]
    pub fn stated_solution(&self) -> Option<Result<&Grid, &ParseError>> {
        if let Some(solution) = &self.solution {
            return Some(Ok(solution));
        }
        let error = self.extras.as_ref()?.unreadable_solution.as_ref()?;
        Some(Err(error))
    }

    /// Its other fields, each with its name. One without a name is `field1`, `field2` and so on,
    /// by its place.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.packed.iter().flat_map(PackedFields::named_values)
    }

    /// The names of what it says that its puzzle lacks: rules in prose, drawings, a player's entries,
    /// and whatever the reader was told to [ignore](super::Reader::ignore).
    #[inline]
    pub fn left_out(&self) -> &[String] {
        self.extras.as_ref().map_or(&[], |extras| &extras.left_out)
    }

    /// The part of what is [left out](Self::left_out) that may be a rule. While there is one, an
    /// answer for the puzzle need not be the answer for the record.
    #[inline]
    pub fn doubt(&self) -> Option<&Doubt> {
        self.extras.as_ref()?.doubt.as_ref()
    }

    /// Its field `author`, in any letter case.
    pub fn author(&self) -> Option<&str> {
        let (_, author) = self.fields().find(|(name, _)| name.eq_ignore_ascii_case("author"))?;
        Some(author)
    }

    /// Its rules in prose, as they were written. They are not enforced.
    pub fn prose(&self) -> Option<&str> {
        self.extras.as_ref()?.prose.as_deref()
    }

    /// Its puzzle as the [JSON of f-puzzles](Puzzle::to_json), with its id as the title, its
    /// author, its rules in prose and the solution that it states. `None` if it has no puzzle.
    pub fn to_json(&self) -> Option<String> {
        let mut object = self.puzzle().ok()?.fpuzzles_object();
        let words = [("title", self.id()), ("author", self.author()), ("ruleset", self.prose())];
        for (key, text) in words {
            if let Some(text) = text {
                object[key] = text.into();
            }
        }
        if let Some(solution) = &self.solution {
            object["solution"] = solution_in_json(solution);
        }
        if let Some(extras) = &self.extras {
            extras.drawings.add_to(&mut object);
        }
        Some(object.to_string())
    }

    /// Whether [`to_json`](Self::to_json) has all the prose and drawings of its
    /// [doubt](Self::doubt), so that a solver there sees the same puzzle.
    pub fn fpuzzles_has_all(&self) -> bool {
        self.extras.as_ref().is_none_or(|extras| !extras.has_unkept_doubt)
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
        /// For the givens, and for two solutions.
        const PER_CELL_OF_ANSWER: usize = 3;
        /// A field of one byte has a name too.
        const PER_VALUE_BYTE: usize = 4;
        let mut bytes = size_of::<Self>();
        if let Ok(puzzle) = self.puzzle()
            && !puzzle.is_standard()
        {
            let cells = puzzle.givens().values().len();
            let rules = puzzle.rules();
            bytes += PER_CELL_OF_ANSWER * cells
                + (PER_CELL * cells + rules.figure_bytes()) / rules.holders();
        }
        if let Some(packed) = &self.packed {
            bytes += PER_VALUE_BYTE * packed.values.len();
        }
        if let Some(extras) = &self.extras {
            bytes += size_of::<Extras>() + extras.text.len();
        }
        if let Some((_, range)) = &self.skimmed_line {
            bytes += range.len();
        }
        bytes
    }

    /// Its own bytes, with their line ends, if the reader was asked to
    /// [keep](super::Reader::keep_text) them.
    pub fn text(&self) -> &[u8] {
        if let Some((shared, range)) = &self.skimmed_line {
            return &shared[range.start as usize..range.end as usize];
        }
        self.extras.as_ref().map_or(&[], |extras| &extras.text)
    }

    /// The kept bytes of a table's header, or of remarks on all that follows, if this is the first
    /// record under them.
    pub fn header(&self) -> &[u8] {
        self.extras.as_ref().map_or(&[], |extras| &extras.header)
    }
}
