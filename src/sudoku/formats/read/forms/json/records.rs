//! Makes a record of each puzzle that is found in a document.

use std::borrow::Cow;
use std::io;

use compact_str::CompactString;
use serde_json::Value;
use smallvec::{SmallVec, smallvec};

use super::spool::{SpoolReader, SpoolWriter, SpooledItem};
use crate::sudoku::formats::read::between::Placement;
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::judge::{Entry, Label};
use crate::sudoku::formats::read::syntax::array;
use crate::sudoku::formats::read::syntax::brackets::{self, BROKEN, Member};
use crate::sudoku::formats::read::syntax::cells::side_of;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::fpuzzles;
use crate::sudoku::formats::read::values::schema::{Field, Schema};
use crate::sudoku::formats::read::values::setters;
use crate::sudoku::grid::Cell;
use crate::text::{Message, ParseError, Remedy};

/// The key that a puzzle without one is given. It has no quotes, unlike those of JSON.
const BARE: &[u8] = b"puzzle ";
pub(super) const NOT_CLOSED: &str =
    "a bracket or a quote of this record is not closed, or a key is missing";
/// Each record of a list has to be judged with all that stands beside the list.
const MOST_SHARED_BYTES: usize = 1 << 20;

/// Why a part of a document is no record. Unlike a [`Message`], it is plain to store in a spool.
#[derive(Clone, Copy)]
pub(super) enum Refusal<'a> {
    /// The whole message.
    Because(&'a str),
    /// The value of this key has cells, but stands beside the records.
    StrayCells(&'a str),
}

impl Refusal<'_> {
    fn message(self) -> Message {
        match self {
            Self::Because(cause) => cause.into(),
            Self::StrayCells(key) => Message::from(format!("{key:?} has cells, "))
                .text("but stands beside the records; name it with ")
                .remedy(Remedy::Column)
                .text(" or ")
                .remedy(Remedy::Ignore(None)),
        }
    }
}

/// The second text of a spooled item says what the item is. A record has a count of 8 bytes there.
const TAG_OF_CAUSE: &[u8] = b"cause";
const TAG_OF_STRAY_CELLS: &[u8] = b"stray";

/// A key and its value, as they are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pair<'a> {
    pub key: &'a [u8],
    pub value: &'a [u8],
}

impl<'a> Pair<'a> {
    pub fn new(key: &'a [u8], value: &'a [u8]) -> Self {
        Self { key, value }
    }

    pub fn of(member: &Member<'a>) -> Self {
        Self { key: member.key.unwrap_or_default(), value: member.value }
    }

    /// A puzzle without a key.
    pub fn bare(value: &'a [u8]) -> Self {
        Self { key: BARE, value }
    }
}

/// One record of a document.
pub(super) struct Found<'a> {
    pub line: u64,
    pub text: &'a [u8],
    pub pairs: &'a [Pair<'a>],
    /// The keys around it that hold for it too.
    pub shared: &'a [Pair<'a>],
}

/// A schema, and the keys as they were written.
struct KeyedSchema {
    keys: Vec<Vec<u8>>,
    schema: Schema,
}

impl KeyedSchema {
    fn new(pairs: &[Pair<'_>], dialect: &Dialect) -> Self {
        let names = pairs.iter().map(|pair| brackets::decoded(pair.key)).collect();
        let mut schema = Schema::new(names, dialect);
        // A bare puzzle has no key for the column setting to choose.
        if pairs.first().is_some_and(|first| first.key == BARE) {
            schema.puzzles = smallvec![0];
        }
        Self { keys: pairs.iter().map(|pair| pair.key.to_vec()).collect(), schema }
    }

    fn has_keys_of(&self, pairs: &[Pair<'_>]) -> bool {
        self.keys.iter().map(Vec::as_slice).eq(pairs.iter().map(|pair| pair.key))
    }
}

#[derive(Default)]
pub(super) struct Records {
    /// Kept since records mostly have the keys of the one before.
    last_schema: Option<KeyedSchema>,
    /// The variable that the document is assigned to, if any.
    pub variable: CompactString,
    /// Whether the document's last object had only small values, and no puzzle.
    pub follows_foreign_object: bool,
    /// Where the records of a long document go, to be made one by one.
    pub aside: Option<SpoolWriter>,
    waiting: Option<SpoolReader>,
}

impl Records {
    pub fn add(
        &mut self,
        found: &Found<'_>,
        placement: Placement,
        context: &mut Context,
    ) -> io::Result<()> {
        let Some(aside) = &mut self.aside else {
            self.push(found, placement, context);
            return Ok(());
        };
        let count = (found.pairs.len() as u64).to_le_bytes();
        let mut texts = vec![found.text, &count];
        for pair in found.pairs.iter().chain(found.shared) {
            texts.push(pair.key);
            texts.push(pair.value);
        }
        aside.push(found.line, &texts)
    }

    pub fn refuse(
        &mut self,
        line: u64,
        text: &[u8],
        refusal: Refusal<'_>,
        context: &mut Context,
    ) -> io::Result<()> {
        let Some(aside) = &mut self.aside else {
            push_refusal(line, text, refusal, context);
            return Ok(());
        };
        match refusal {
            Refusal::Because(cause) => aside.push(line, &[text, TAG_OF_CAUSE, cause.as_bytes()]),
            Refusal::StrayCells(key) => {
                aside.push(line, &[text, TAG_OF_STRAY_CELLS, key.as_bytes()])
            }
        }
    }

    /// Makes the next record that was put aside, and returns whether there was one.
    pub fn resume(&mut self, context: &mut Context) -> io::Result<bool> {
        if let Some(aside) = self.aside.take() {
            self.waiting = Some(aside.into_reader()?);
        }
        let Some(waiting) = &mut self.waiting else { return Ok(false) };
        let Some(SpooledItem { line, texts }) = waiting.pop()? else {
            self.waiting = None;
            return Ok(false);
        };
        let text = &texts[0];
        let tag = &texts[1][..];
        if let Ok(count) = tag.try_into() {
            let all = Vec::from_iter(texts[2..].chunks(2).map(|two| Pair::new(&two[0], &two[1])));
            let (pairs, shared) = all.split_at(u64::from_le_bytes(count) as usize);
            self.push(&Found { line, text, pairs, shared }, Placement::Part, context);
        } else {
            let words = tidy::text(&texts[2]);
            let refusal = if tag == TAG_OF_STRAY_CELLS {
                Refusal::StrayCells(&words)
            } else {
                Refusal::Because(&words)
            };
            push_refusal(line, text, refusal, context);
        }
        Ok(true)
    }

    /// The schema of a record with these keys.
    pub fn schema(&mut self, pairs: &[Pair<'_>], dialect: &Dialect) -> &Schema {
        if self.last_schema.as_ref().is_some_and(|last| !last.has_keys_of(pairs)) {
            self.last_schema = None;
        }
        &self.last_schema.get_or_insert_with(|| KeyedSchema::new(pairs, dialect)).schema
    }

    fn push(&mut self, found: &Found<'_>, placement: Placement, context: &mut Context) {
        let mut entry = match self.entry(found, &mut context.dialect) {
            Ok(Some(entry)) => entry,
            Ok(None) => return,
            Err(cause) => {
                push_refusal(found.line, found.text, Refusal::Because(cause), context);
                return;
            }
        };
        if !self.variable.is_empty() {
            entry.label = Label::of(&self.variable);
        }
        if context.dialect.keeps_text {
            let name = if self.variable.is_empty() {
                String::new()
            } else {
                format!("{} = ", self.variable)
            };
            entry.kept().append_text(&[name.as_bytes(), &whole_text(found)].concat());
        }
        context.push(entry, placement);
    }

    /// Reads one record. `None` stands for an object of a list in an unknown format, after the first.
    fn entry<'a>(
        &mut self,
        found: &Found<'a>,
        dialect: &mut Dialect,
    ) -> Result<Option<Entry>, &'static str> {
        let &Found { line, text, shared, .. } = found;
        let is_broken = |text: &[u8]| memchr::memchr(BROKEN, text).is_some();
        if is_broken(text) || shared.iter().any(|pair| is_broken(pair.key) || is_broken(pair.value))
        {
            return Err(NOT_CLOSED);
        }
        if shared.iter().map(|pair| pair.value.len()).sum::<usize>() > MOST_SHARED_BYTES {
            return Err("what stands beside this record is past the limit of 1 MiB");
        }
        if is_whole_record(found.pairs) {
            let json = serde_json::from_slice(text).ok().or_else(|| brackets::to_json(text, 8));
            if let Some(mut entry) = setters::read(line, &json.ok_or(NOT_CLOSED)?, dialect) {
                judge_shared(&mut entry, shared, dialect);
                return Ok(Some(entry));
            }
        }

        let pairs = all_pairs(found);
        let has_puzzle_key = !self.schema(&pairs, dialect).puzzles.is_empty();
        let is_foreign =
            !has_puzzle_key && !pairs.iter().any(|pair| brackets::is_cells_long(pair.value));
        if is_foreign && self.follows_foreign_object {
            return Ok(None);
        }
        self.follows_foreign_object = is_foreign;
        let Some(KeyedSchema { keys, schema }) = &self.last_schema else { return Ok(None) };
        if schema.puzzles.windows(2).any(|two| keys[two[0]] == keys[two[1]]) {
            return Err("the key of the puzzle comes twice, so two records may have run together");
        }
        let field_of = |pair: &Pair<'a>| {
            if brackets::is_null(pair.value) { None } else { Some(field(pair.value)) }
        };
        let fields = SmallVec::<[Field<'_>; 8]>::from_iter(pairs.iter().map(field_of));
        let entry = schema.read(line, &fields, dialect, |text, fault| locate(line, text, fault));
        Ok(Some(entry))
    }
}

/// The pairs of a record and those that it shares. quadrille writes the other fields of a record as
/// an object under `fields`, whose pairs take the place of that key.
#[inline]
fn all_pairs<'a>(found: &Found<'a>) -> SmallVec<[Pair<'a>; 8]> {
    let mut pairs = SmallVec::new();
    for &pair in found.pairs.iter().chain(found.shared) {
        if pair.key == b"\"fields\""
            && let Some(members) = brackets::members(pair.value)
            && members.iter().all(|member| member.key.is_some())
        {
            pairs.extend(members.iter().map(Pair::of));
        } else {
            pairs.push(pair);
        }
    }
    pairs
}

/// The error for a fault in the text of a puzzle. It names the cell, since there is no column.
fn locate(line: u64, puzzle: &[u8], fault: Fault) -> ParseError {
    let cells = array::cells(puzzle).map_or(puzzle.len(), |cells| cells.len());
    let Some(index) = fault.cell else { return fault.on_line(line) };
    let Some(side) = side_of(cells) else { return fault.on_line(line) };
    let place = Message::from(format!("{}: ", Cell::at(index, side)));
    ParseError::new(line, None, place.append(&fault.cause))
}

/// Whether an object has a `grid` whose cells are objects.
fn is_fpuzzles(pairs: &[Pair<'_>]) -> bool {
    pairs.iter().any(|&Pair { key, value }| {
        value.starts_with(b"[")
            && value.iter().find(|byte| !b"[ \t\n".contains(byte)) == Some(&b'{')
            && *brackets::content(key) == *b"grid"
    })
}

fn is_sudokumaker(pairs: &[Pair<'_>]) -> bool {
    let has_constraints = |puzzle: &[u8]| {
        let members = brackets::members(puzzle).unwrap_or_default();
        ["cells", "constraints"]
            .iter()
            .all(|&name| members.iter().any(|member| member.name() == name))
    };
    pairs.iter().any(|&Pair { key, value }| {
        value.starts_with(b"{") && *brackets::content(key) == *b"puzzle" && has_constraints(value)
    })
}

/// Whether an object is in the form of a setter's program, and so is read as a whole.
pub(super) fn is_whole_record(pairs: &[Pair<'_>]) -> bool {
    is_fpuzzles(pairs) || is_sudokumaker(pairs)
}

fn judge_shared(entry: &mut Entry, shared: &[Pair<'_>], dialect: &Dialect) {
    for &Pair { key, value } in shared {
        let text = Value::from(&*tidy::text(&field(value)));
        fpuzzles::add_field(entry, &brackets::decoded(key), &text, dialect);
    }
}

fn push_refusal(line: u64, text: &[u8], refusal: Refusal<'_>, context: &mut Context) {
    let mut entry = Entry::invalid(ParseError::new(line, None, refusal.message()));
    if context.dialect.keeps_text {
        let text = Vec::from_iter(text.iter().copied().filter(|&byte| byte != BROKEN));
        entry.kept().append_text(&text);
    }
    context.push(entry, Placement::Part);
}

/// The bytes of a record if they say all about it, and else one object with all its keys.
fn whole_text<'a>(found: &Found<'a>) -> Cow<'a, [u8]> {
    let is_whole = found.text.starts_with(b"{") || found.pairs == [Pair::bare(found.text)];
    if is_whole && found.shared.is_empty() {
        return found.text.into();
    }
    let member = |pair: &Pair<'_>| {
        let key = if pair.key == BARE { b"\"puzzle\"" } else { pair.key };
        [key, b":", pair.value].concat()
    };
    let members = Vec::from_iter(found.pairs.iter().chain(found.shared).map(member));
    [b"{", &members.join(&b',')[..], b"}"].concat().into()
}

/// The text of a string, and any other value on one line.
fn field(value: &[u8]) -> Cow<'_, [u8]> {
    let is_spread =
        brackets::is_nest(value) && value.iter().take(12).any(|byte| b"\"{\n".contains(byte));
    if is_spread && let Ok(json) = serde_json::from_slice::<Value>(value) {
        return json.to_string().into_bytes().into();
    }
    brackets::content(value)
}
