//! Makes a record of each puzzle that is found in a document.

use std::borrow::Cow;

use serde_json::Value;
use smallvec::SmallVec;

use super::cutter::Cut;
use super::keys::{is_about_it, key};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::Fault;
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::cells::side_of;
use crate::sudoku::formats::read::values::entry::{Field, Schema};
use crate::sudoku::formats::read::values::names::{Role, role};
use crate::sudoku::formats::read::values::syntax::{self, BROKEN, Member};
use crate::sudoku::formats::read::values::{array, fpuzzles};
use crate::sudoku::grid::Cell;
use crate::text::ParseError;

/// The key that a puzzle without one is given. It has no quotes, unlike those of JSON.
pub(super) const BARE: &[u8] = b"puzzle ";
pub(super) const NOT_CLOSED: &str =
    "a bracket or a quote of this record is not closed, or a key is missing";

/// The keys around a record that hold for it too, each with its value.
pub(super) type Shared<'a> = [(&'a [u8], &'a [u8])];

/// A schema and its keys, since records mostly have those of the one before.
pub(super) type LastSchema = Option<(Vec<Vec<u8>>, Schema)>;

pub(super) struct Records<'a> {
    pub context: &'a mut Context,
    pub cut: Cut<'a>,
    /// The variable that the document is assigned to, if any.
    pub name: &'a str,
    pub last_schema: &'a mut LastSchema,
    /// How far the line ends have been counted, and how many there were.
    pub counted: (usize, u64),
}

impl<'a> Records<'a> {
    /// Returns whether the object is one of f-puzzles, or a broken one.
    pub fn fpuzzles(&mut self, object: &'a [u8]) -> bool {
        let json = serde_json::from_slice(object)
            .ok()
            .or_else(|| syntax::to_json(object, 8).filter(|_| !object.contains(&BROKEN)));
        match json {
            Some(Value::Object(json)) if fpuzzles::is_one(&json) => {
                let record = fpuzzles::read(self.line_of(object), &json, &mut self.context.dialect);
                self.push(record, object);
            }
            Some(_) => return false,
            None => self.refuse(object, NOT_CLOSED),
        }
        true
    }

    pub fn schema(&mut self, pairs: &Shared<'_>) -> &Schema {
        let keys = pairs.iter().map(|pair| pair.0);
        self.last_schema.take_if(|(known, _)| !known.iter().map(Vec::as_slice).eq(keys.clone()));
        let new = || {
            let names = keys.clone().map(|key| tidy::text(&syntax::content(key))).collect();
            let mut schema = Schema::new(names, &self.context.dialect);
            // A bare puzzle has no key for `--column` to choose.
            if keys.clone().next() == Some(BARE) {
                schema.puzzles = [0].into_iter().collect();
            }
            (keys.map(<[u8]>::to_vec).collect(), schema)
        };
        &self.last_schema.get_or_insert_with(new).1
    }

    /// Makes one record of `whole`, whose own keys come before those around it.
    pub fn entry(&mut self, whole: &'a [u8], own: &Shared<'a>, shared: &Shared<'a>) {
        if memchr::memchr(BROKEN, whole).is_some() {
            return self.refuse(whole, NOT_CLOSED);
        }
        let mut pairs = SmallVec::<[_; 8]>::new();
        for &(key, value) in own.iter().chain(shared) {
            // quadrille writes the other fields of a record as an object.
            match (key == b"\"fields\"")
                .then(|| syntax::members(value))
                .flatten()
                .filter(|members| members.iter().all(|own| own.key.is_some()))
            {
                Some(members) => pairs.extend(
                    members.iter().map(|member| (member.key.unwrap_or_default(), member.value)),
                ),
                None => pairs.push((key, value)),
            }
        }
        for &(_, value) in own.iter().filter(|own| own.1.starts_with(b"{") && is_about_it(own.0)) {
            let inner = syntax::members(value).unwrap_or_default();
            let counts = |own: &&Member<'_>| {
                own.key.is_some()
                    && !matches!(
                        role(&key(own)),
                        Role::Puzzle(_) | Role::Id | Role::Commentary | Role::Other
                    )
            };
            pairs.extend(
                inner.iter().filter(counts).map(|own| (own.key.unwrap_or_default(), own.value)),
            );
        }
        let line = self.line_of(whole);
        let fields = SmallVec::<[Field<'_>; 8]>::from_iter(
            pairs.iter().map(|pair| (!syntax::is_null(pair.1)).then(|| field(pair.1))),
        );
        self.schema(&pairs);
        let Some((keys, schema)) = &*self.last_schema else { return };
        if schema.puzzles.windows(2).any(|two| keys[two[0]] == keys[two[1]]) {
            return self.refuse(
                whole,
                "the key of the puzzle comes twice, so two records may have run together",
            );
        }
        let record =
            schema.read(line, &fields, &mut self.context.dialect, |text, Fault { cell, cause }| {
                let side = side_of(array::cells(text).map_or(text.len(), |cells| cells.len()));
                let place =
                    cell.zip(side).map(|(cell, side)| format!("{}: ", Cell::at(cell, side)));
                ParseError::new(line, None, place.unwrap_or_default() + &cause)
            });
        self.push(record, whole);
    }

    pub fn refuse(&mut self, value: &[u8], cause: &str) {
        let error = ParseError::new(self.line_of(value), None, cause);
        self.push(Record::invalid(error), value);
    }

    fn push(&mut self, mut record: Record, text: &[u8]) {
        if self.context.dialect.keeps_text {
            record.extras().text = text.iter().copied().filter(|&byte| byte != BROKEN).collect();
        }
        match self.name {
            "" => self.context.push(record),
            name => self.context.push_labelled(record, name, true),
        }
    }

    /// The line on which a slice of the document starts.
    fn line_of(&mut self, part: &[u8]) -> u64 {
        let at = part.as_ptr().addr() - self.cut.text.as_ptr().addr();
        let (from, before) = if at < self.counted.0 { (0, 0) } else { self.counted };
        self.counted =
            (at, before + memchr::memchr_iter(b'\n', &self.cut.text[from..at]).count() as u64);
        self.cut.line
            + self.counted.1
            + self.cut.gap.filter(|gap| at >= gap.0).map_or(0, |gap| gap.1)
    }
}

/// A string's own text, and any other value on one line.
fn field(value: &[u8]) -> Cow<'_, [u8]> {
    let is_spread =
        syntax::is_nest(value) && value.iter().take(12).any(|byte| b"\"{\n".contains(byte));
    let compact = is_spread.then(|| serde_json::from_slice::<Value>(value).ok()).flatten();
    compact.map_or_else(|| syntax::content(value), |json| json.to_string().into_bytes().into())
}
