//! Makes a record of each puzzle that is found in a document.

use std::borrow::Cow;
use std::io;

use compact_str::CompactString;
use serde_json::Value;
use smallvec::SmallVec;

use super::spool::{Item, SpoolReader, SpoolWriter};
use crate::sudoku::formats::read::between::Shape;
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::judge::{Entry, Label};
use crate::sudoku::formats::read::syntax::array;
use crate::sudoku::formats::read::syntax::brackets::{self, BROKEN};
use crate::sudoku::formats::read::syntax::cells::side_of;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::fpuzzles;
use crate::sudoku::formats::read::values::schema::{Field, Schema};
use crate::sudoku::grid::Cell;
use crate::text::{Message, ParseError, Remedy};

/// The key that a puzzle without one is given. It has no quotes, unlike those of JSON.
pub(super) const BARE: &[u8] = b"puzzle ";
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
pub(super) type Pair<'a> = (&'a [u8], &'a [u8]);

/// One record of a document.
pub(super) struct Found<'a> {
    pub line: u64,
    pub text: &'a [u8],
    pub own: &'a [Pair<'a>],
    /// The keys around it that hold for it too.
    pub shared: &'a [Pair<'a>],
}

#[derive(Default)]
pub(super) struct Records {
    /// A schema and its keys, since records mostly have those of the one before.
    last_schema: Option<(Vec<Vec<u8>>, Schema)>,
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
        shape: Shape,
        context: &mut Context,
    ) -> io::Result<()> {
        let Some(aside) = &mut self.aside else {
            self.push(found, shape, context);
            return Ok(());
        };
        let own = (found.own.len() as u64).to_le_bytes();
        let pairs = found.own.iter().chain(found.shared).flat_map(|&(key, value)| [key, value]);
        aside.push(found.line, &Vec::from_iter([found.text, &own].into_iter().chain(pairs)))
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
        let Some(Item { line, texts }) = waiting.pop()? else {
            self.waiting = None;
            return Ok(false);
        };
        match texts[1][..].try_into() {
            Ok(own) => {
                let pairs = Vec::from_iter(texts[2..].chunks(2).map(|two| (&*two[0], &*two[1])));
                let (own, shared) = pairs.split_at(u64::from_le_bytes(own) as usize);
                self.push(&Found { line, text: &texts[0], own, shared }, Shape::Part, context);
            }
            Err(_) => {
                let words = tidy::text(&texts[2]);
                let refusal = if texts[1] == TAG_OF_STRAY_CELLS {
                    Refusal::StrayCells(&words)
                } else {
                    Refusal::Because(&words)
                };
                push_refusal(line, &texts[0], refusal, context);
            }
        }
        Ok(true)
    }

    pub fn schema(&mut self, pairs: &[Pair<'_>], dialect: &Dialect) -> &Schema {
        let keys = pairs.iter().map(|pair| pair.0);
        self.last_schema.take_if(|(known, _)| !known.iter().map(Vec::as_slice).eq(keys.clone()));
        let new = || {
            let names = keys.clone().map(|key| tidy::text(&brackets::content(key))).collect();
            let mut schema = Schema::new(names, dialect);
            // A bare puzzle has no key for the column setting to choose.
            if keys.clone().next() == Some(BARE) {
                schema.puzzles = [0].into_iter().collect();
            }
            (keys.map(<[u8]>::to_vec).collect(), schema)
        };
        &self.last_schema.get_or_insert_with(new).1
    }

    fn push(&mut self, found: &Found<'_>, shape: Shape, context: &mut Context) {
        let mut entry = match self.entry(found, &mut context.dialect) {
            Ok(Some(entry)) => entry,
            Ok(None) => return,
            Err(cause) => {
                return push_refusal(found.line, found.text, Refusal::Because(cause), context);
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
        context.push(entry, shape);
    }

    /// `None` for an object of a list in an unknown format, after the first.
    fn entry(
        &mut self,
        found: &Found<'_>,
        dialect: &mut Dialect,
    ) -> Result<Option<Entry>, &'static str> {
        let &Found { line, text, own, shared } = found;
        let is_broken = |text: &[u8]| memchr::memchr(BROKEN, text).is_some();
        if is_broken(text) || shared.iter().any(|pair| is_broken(pair.0) || is_broken(pair.1)) {
            return Err(NOT_CLOSED);
        } else if shared.iter().map(|pair| pair.1.len()).sum::<usize>() > MOST_SHARED_BYTES {
            return Err("what stands beside this record is past the limit of 1 MiB");
        } else if is_fpuzzles(own) {
            let json = serde_json::from_slice(text).ok().or_else(|| brackets::to_json(text, 8));
            match json.ok_or(NOT_CLOSED)? {
                Value::Object(object) if fpuzzles::is_one(&object) => {
                    let mut entry = fpuzzles::read(line, &object, dialect);
                    judge_shared(&mut entry, shared, dialect);
                    return Ok(Some(entry));
                }
                _ => {}
            }
        }
        let mut pairs = SmallVec::<[Pair<'_>; 8]>::new();
        for &(key, value) in own.iter().chain(shared) {
            // quadrille writes the other fields of a record as an object.
            let inner = (key == b"\"fields\"").then(|| brackets::members(value)).flatten();
            match inner.filter(|members| members.iter().all(|member| member.key.is_some())) {
                Some(members) => {
                    pairs.extend(members.iter().filter_map(|m| Some((m.key?, m.value))))
                }
                None => pairs.push((key, value)),
            }
        }
        let is_foreign = self.schema(&pairs, dialect).puzzles.is_empty()
            && !pairs.iter().any(|pair| brackets::is_cells_long(pair.1));
        if std::mem::replace(&mut self.follows_foreign_object, is_foreign) && is_foreign {
            return Ok(None);
        }
        let Some((keys, schema)) = &self.last_schema else { return Ok(None) };
        if schema.puzzles.windows(2).any(|two| keys[two[0]] == keys[two[1]]) {
            return Err("the key of the puzzle comes twice, so two records may have run together");
        }
        let fields = SmallVec::<[Field<'_>; 8]>::from_iter(
            pairs.iter().map(|pair| (!brackets::is_null(pair.1)).then(|| field(pair.1))),
        );
        Ok(Some(schema.read(line, &fields, dialect, |text, Fault { cell, cause }| {
            let side = side_of(array::cells(text).map_or(text.len(), |cells| cells.len()));
            let place = cell.zip(side).map(|(cell, side)| format!("{}: ", Cell::at(cell, side)));
            ParseError::new(line, None, Message::from(place.unwrap_or_default()).append(&cause))
        })))
    }
}

/// Whether an object has a `grid` whose cells are objects.
pub(super) fn is_fpuzzles(pairs: &[Pair<'_>]) -> bool {
    pairs.iter().any(|&(key, value)| {
        value.starts_with(b"[")
            && value.iter().find(|byte| !b"[ \t\n".contains(byte)) == Some(&b'{')
            && *brackets::content(key) == *b"grid"
    })
}

fn judge_shared(entry: &mut Entry, shared: &[Pair<'_>], dialect: &Dialect) {
    for &(key, value) in shared {
        let name = tidy::text(&brackets::content(key));
        fpuzzles::add_field(entry, &name, &Value::from(&*tidy::text(&field(value))), dialect);
    }
}

fn push_refusal(line: u64, text: &[u8], refusal: Refusal<'_>, context: &mut Context) {
    let mut entry = Entry::invalid(ParseError::new(line, None, refusal.message()));
    if context.dialect.keeps_text {
        let text = Vec::from_iter(text.iter().copied().filter(|&byte| byte != BROKEN));
        entry.kept().append_text(&text);
    }
    context.push(entry, Shape::Part);
}

/// The bytes of a record if they say all about it, and else one object with all its keys.
fn whole_text<'a>(found: &Found<'a>) -> Cow<'a, [u8]> {
    let is_whole = found.text.starts_with(b"{") || found.own == [(BARE, found.text)];
    if is_whole && found.shared.is_empty() {
        return found.text.into();
    }
    let member = |&(key, value): &Pair<'_>| {
        [if key == BARE { b"\"puzzle\"" } else { key }, b":", value].concat()
    };
    let members = Vec::from_iter(found.own.iter().chain(found.shared).map(member));
    [b"{", &members.join(&b',')[..], b"}"].concat().into()
}

/// A string's own text, and any other value on one line.
fn field(value: &[u8]) -> Cow<'_, [u8]> {
    let is_spread =
        brackets::is_nest(value) && value.iter().take(12).any(|byte| b"\"{\n".contains(byte));
    let compact = is_spread.then(|| serde_json::from_slice::<Value>(value).ok()).flatten();
    compact.map_or_else(|| brackets::content(value), |json| json.to_string().into_bytes().into())
}
