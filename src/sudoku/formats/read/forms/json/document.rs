//! Finds the records in a document, however it wraps them.

use std::borrow::Cow;

use compact_str::CompactString;
use serde_json::Value;
use smallvec::SmallVec;

use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::{Fault, simple_name};
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::formats::read::tidy;
use crate::sudoku::formats::read::values::cells::{has_blanks, holds_cells, side_of};
use crate::sudoku::formats::read::values::entry::{Field, Schema};
use crate::sudoku::formats::read::values::names::{Role, lists_cells, role};
use crate::sudoku::formats::read::values::syntax::{self, BROKEN, Member};
use crate::sudoku::formats::read::values::{array, fpuzzles};
use crate::sudoku::grid::Cell;
use crate::text::{Line, ParseError};

pub(super) const LARGEST_SIDE: usize = 36;

/// A document, or a part of one, without its comments.
pub(super) struct Cut<'a> {
    pub text: &'a [u8],
    pub line: u64,
    /// Where earlier parts were taken out, and how many lines they had.
    pub gap: Option<(usize, u64)>,
}

/// The keys around a record that hold for it too, each with its value.
type Shared<'a> = [(&'a [u8], &'a [u8])];

#[derive(Default)]
pub(super) struct Documents {
    /// Records mostly have the keys of the one before.
    schema: Option<(Vec<Vec<u8>>, Schema)>,
    /// The variable that the document is assigned to, if any.
    pub name: CompactString,
}

impl Documents {
    /// The short way for JSON Lines. Returns whether the line is one sound object.
    pub fn read_whole_line(&mut self, line: Line<'_>, context: &mut Context) -> bool {
        let members = line
            .text
            .starts_with(b"{\"")
            .then(|| syntax::members(line.text.trim_ascii_end()))
            .flatten();
        let Some(members) = members.filter(|members| members[0].key.is_some()) else {
            return false;
        };
        let cut = Cut { text: line.text, line: line.number, gap: None };
        Walk { documents: self, context, cut, counted: (line.text.len(), 0) }.object(
            line.text,
            &members,
            &[],
        );
        true
    }

    pub fn read(&mut self, cut: Cut<'_>, context: &mut Context) {
        let text = cut.text;
        // `int[][]` and `[9][9]int` name types, and the last part of a list may be empty.
        let is_nothing = text[0] == b'['
            && (text.len() <= 4 || text[1..].iter().all(|byte| b", \t\n]".contains(byte)));
        let name = self.name.clone();
        let mut walk = Walk { documents: self, context, cut, counted: (0, 0) };
        match role(&name) {
            _ if is_nothing => {}
            Role::Cages | Role::Regions | Role::OtherRule
                if walk.context.dialect.ignores(&name) =>
            {
                walk.context.held.iter_mut().for_each(|held| held.leave_out(&name));
            }
            Role::Cages | Role::Regions | Role::OtherRule
                if !name.contains("sudoku")
                    && !name.contains("puzzle")
                    && !name.contains("grid") =>
            {
                walk.refuse(text, &format!("{name:?} is not applied to the puzzle, so its verdict may be false; put both in one JSON object"));
            }
            _ => walk.value(text, &[], true),
        }
    }
}

/// Whether a member of a list is more than a cell or a row.
pub(super) fn is_record(value: &[u8]) -> bool {
    match syntax::members(value) {
        Some(members) => {
            members.len() > LARGEST_SIDE
                || members.iter().any(|member| member.key.is_some() || array::is_row(member.value))
        }
        None if syntax::is_nest(value) => true,
        None => {
            value.contains(&BROKEN)
                || value.iter().filter(|byte| !b" ,|\"'".contains(byte)).count() > LARGEST_SIDE + 16
                || value.len() == 83
        }
    }
}

/// The cells that a string or a flat list has.
fn length(value: &[u8]) -> usize {
    syntax::members(value).map_or_else(|| syntax::content(value).len(), |members| members.len())
}

/// Whether a list holds puzzles, rather than being one.
fn holds_records(members: &[Member<'_>]) -> bool {
    // Whole 4×4 to 6×6 grids are as long as the rows of a large one, but not as many.
    let is_small = |member: &Member<'_>| {
        Some(length(member.value)).is_some_and(|cells| {
            cells != members.len() && (side_of(cells).is_some() || cells == 32)
        })
    };
    members.iter().any(|member| is_record(member.value))
        || (!members.is_empty() && members.iter().all(is_small))
}

/// The members of a value that has a puzzle for each: a list of them, or a column of pandas.
fn column(value: &[u8]) -> Option<syntax::Members<'_>> {
    if !syntax::is_nest(value) || array::standard_values(value).is_some() {
        return None;
    }
    let members = syntax::members(value)?;
    let is_keyed = members.first().is_some_and(|first| first.key.is_some());
    let is_record = || members.iter().any(|member| matches!(role(&key(member)), Role::Puzzle(_)));
    (if is_keyed { !is_record() } else { holds_records(&members) }).then_some(members)
}

fn key(member: &Member<'_>) -> CompactString {
    tidy::text(&syntax::content(member.key.unwrap_or_default()))
}

struct Walk<'a> {
    documents: &'a mut Documents,
    context: &'a mut Context,
    cut: Cut<'a>,
    /// How far the line ends have been counted, and how many there were.
    counted: (usize, u64),
}

impl<'a> Walk<'a> {
    fn value(&mut self, value: &'a [u8], shared: &Shared<'a>, is_top: bool) {
        let Some(mut members) = syntax::members(value) else {
            return match syntax::is_nest(value) {
                true => self.refuse(value, NOT_CLOSED),
                false => self.entry(value, &[(BARE, value)], shared),
            };
        };
        if members.first().map_or(value[0] == b'{', |first| first.key.is_some()) {
            return self.object(value, &members, shared);
        }
        // A call or a form has its grid among other arguments.
        let is_argument =
            |member: &Member<'_>| !syntax::is_nest(member.value) && !is_record(member.value);
        if value[0] == b'(' && members.iter().any(is_argument) && !members.iter().all(is_argument) {
            members.retain(|member| !is_argument(member) && length(member.value) > 2);
            return members.iter().for_each(|member| self.value(member.value, shared, false));
        }
        let grids = Vec::from_iter(
            members.iter().filter(|member| !is_argument(member)).take(3).map(|member| member.value),
        );
        match grids[..] {
            // A row of a table without a header.
            [puzzle, solution]
                if !is_top
                    && !syntax::is_nest(puzzle)
                    && has_blanks(puzzle)
                    && !has_blanks(solution) =>
            {
                self.entry(value, &[(BARE, puzzle), (b"solution", solution)], shared);
            }
            _ if holds_records(&members) || (self.cut.gap.is_some() && is_top) => {
                members.iter().for_each(|member| self.value(member.value, shared, false))
            }
            _ => self.entry(value, &[(BARE, value)], shared),
        }
    }

    fn object(&mut self, object: &'a [u8], members: &[Member<'a>], shared: &Shared<'a>) {
        let pairs = SmallVec::<[_; 8]>::from_iter(
            members.iter().map(|member| (member.key.unwrap_or_default(), member.value)),
        );
        let named = |name: &str| {
            members.iter().find(|member| {
                syntax::is_nest(member.value)
                    && *syntax::content(member.key.unwrap_or_default()) == *name.as_bytes()
            })
        };
        if named("grid").is_some_and(|grid| {
            grid.value.iter().find(|byte| !b"[ \t\n".contains(byte)) == Some(&b'{')
        }) && self.fpuzzles(object)
        {
            return;
        }
        let puzzle = self.schema(&pairs).puzzles.first().copied().filter(|&at| at < members.len());
        if let Some(at) = puzzle {
            return match (column(members[at].value), members[at].value.starts_with(b"{")) {
                (Some(items), _) => self.columns(members, at, &items, shared),
                (None, true)
                    if !array::is_array(
                        members[at].value[1..members[at].value.len() - 1].trim_ascii(),
                    ) =>
                {
                    let others =
                        pairs.iter().enumerate().filter(|own| own.0 != at).map(|own| *own.1);
                    self.value(
                        members[at].value,
                        &Vec::from_iter(others.chain(shared.iter().copied())),
                        false,
                    );
                }
                _ => self.entry(object, &pairs, shared),
            };
        }
        if let Some((names, rows)) = named("columns")
            .and_then(|own| syntax::members(own.value))
            .zip(named("data").and_then(|own| syntax::members(own.value)))
        {
            return rows.iter().for_each(|row| {
                match syntax::members(row.value).filter(|row| row.len() == names.len()) {
                    Some(values)
                        if names.len() >= 81
                            || names.len() == rows.len() && !array::is_row(values[0].value) =>
                    {
                        self.refuse(row.value, "a column for each cell is read only from CSV")
                    }
                    Some(values) => self.entry(
                        row.value,
                        &Vec::from_iter(
                            names.iter().zip(&values).map(|(name, own)| (name.value, own.value)),
                        ),
                        shared,
                    ),
                    None => {
                        self.refuse(row.value, "this row does not have a value for each column")
                    }
                }
            });
        }
        // Records may stand under any key. Only a puzzle with blanks is told from other strings.
        let holds = |member: &&Member<'_>| match syntax::is_nest(member.value) {
            true => {
                is_record(member.value)
                    && member.value.len() > 30
                    && matches!(role(&key(member)), Role::Other | Role::Commentary)
                    && (has_puzzle_key(member.value)
                        || holds_cells(member.value)
                        || LISTS.contains(&&*simple_name(&key(member))))
            }
            false => {
                members.len() > 1
                    && members.iter().all(|own| own.value.len() > 75 && has_blanks(own.value))
            }
        };
        let holders = Vec::from_iter((0..members.len()).filter(|&at| holds(&&members[at])));
        if holders.is_empty() {
            return self.entry(object, &pairs, shared);
        }
        for stray in members.iter().filter(|own| !syntax::is_nest(own.value) && !holds(own)) {
            if holds_cells(stray.value) && role(&key(stray)) == Role::Other {
                self.refuse(
                    stray.value,
                    &format!(
                        "{:?} has cells, but stands beside the records; name it with --column",
                        key(stray)
                    ),
                );
            }
        }
        let solutions =
            members.iter().filter(|own| holders.len() == 1 && role(&key(own)) == Role::Solution);
        let solutions = solutions.map(|own| (own.key.unwrap_or_default(), own.value));
        let rules =
            Vec::from_iter(rules_among(members).chain(solutions).chain(shared.iter().copied()));
        for at in holders {
            match column(members[at].value).filter(|items| items[0].key.is_none()) {
                Some(items) => self.columns(members, at, &items, shared),
                None => self.value(
                    members[at].value,
                    &[&rules[..], &[(b"id", pairs[at].0)]].concat(),
                    false,
                ),
            }
        }
    }

    /// Reads a list of puzzles, beside which other lists have a value for each.
    fn columns(
        &mut self,
        members: &[Member<'a>],
        at: usize,
        items: &[Member<'a>],
        shared: &Shared<'a>,
    ) {
        let (mut parallel, mut common) = (Vec::new(), Vec::from_iter(shared.iter().copied()));
        for (_, other) in members.iter().enumerate().filter(|own| own.0 != at) {
            let is_aligned = |own: &syntax::Members<'_>| {
                own.len() == items.len()
                    && own.iter().zip(items).all(|(own, item)| own.key == item.key)
            };
            let role = role(&key(other));
            let is_list_of_names = |own: &syntax::Members<'_>| {
                role == Role::Rules
                    && own.iter().all(|own| own.key.is_none() && !syntax::is_nest(own.value))
            };
            let is_one_grid = |own: &syntax::Members<'_>| {
                role == Role::Regions && own[0].key.is_none() && !holds_records(own)
            };
            let is_late =
                self.cut.gap.is_some() && other.value.as_ptr() > members[at].value.as_ptr();
            match syntax::members(other.value)
                .filter(|own| is_aligned(own) && !is_list_of_names(own) && !is_one_grid(own))
            {
                _ if is_late && (role == Role::Solution || is_rule(other)) => {
                    self.refuse(other.value, &format!("{:?} comes after more puzzles than can be held, so it was not applied to them; write a record per puzzle", key(other)));
                }
                Some(values) => parallel.push((other.key.unwrap_or_default(), values)),
                None if role == Role::Solution && syntax::is_nest(other.value) => {
                    self.refuse(
                        other.value,
                        &format!(
                            "{:?} does not have one entry for each puzzle, so it cannot be checked",
                            key(other)
                        ),
                    );
                }
                None => common.extend(rules_among(std::slice::from_ref(other))),
            }
        }
        for (row, item) in items.iter().enumerate() {
            let own = parallel.iter().map(|(key, values)| (*key, values[row].value));
            let id = item.key.map(|key| (&b"id"[..], key));
            self.value(
                item.value,
                &Vec::from_iter(own.chain(common.iter().copied()).chain(id)),
                false,
            );
        }
    }

    /// Returns whether the object is one of f-puzzles, or a broken one.
    fn fpuzzles(&mut self, object: &'a [u8]) -> bool {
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

    fn schema(&mut self, pairs: &Shared<'_>) -> &Schema {
        let keys = pairs.iter().map(|pair| pair.0);
        self.documents
            .schema
            .take_if(|(known, _)| !known.iter().map(Vec::as_slice).eq(keys.clone()));
        let new = || {
            let names = keys.clone().map(|key| tidy::text(&syntax::content(key))).collect();
            let mut schema = Schema::new(names, &self.context.dialect);
            // A bare puzzle has no key for `--column` to choose.
            if keys.clone().next() == Some(BARE) {
                schema.puzzles = [0].into_iter().collect();
            }
            (keys.map(<[u8]>::to_vec).collect(), schema)
        };
        &self.documents.schema.get_or_insert_with(new).1
    }

    /// Makes one record of `whole`, whose own keys come before those around it.
    fn entry(&mut self, whole: &'a [u8], own: &Shared<'a>, shared: &Shared<'a>) {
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
        let Some((keys, schema)) = &self.documents.schema else { return };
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

    fn refuse(&mut self, value: &[u8], cause: &str) {
        let error = ParseError::new(self.line_of(value), None, cause);
        self.push(Record::invalid(error), value);
    }

    fn push(&mut self, mut record: Record, text: &[u8]) {
        if self.context.dialect.keeps_text {
            record.extras().text = text.iter().copied().filter(|&byte| byte != BROKEN).collect();
        }
        match &*self.documents.name {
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

/// The key that a puzzle without one is given. It has no quotes, unlike those of JSON.
const BARE: &[u8] = b"puzzle ";
const NOT_CLOSED: &str = "a bracket or a quote of this record is not closed, or a key is missing";
/// Keys under which an object may hold bare puzzles.
const LISTS: [&str; 8] =
    ["data", "sudokus", "records", "items", "results", "grids", "boards", "games"];

/// Whether some key within the value names a puzzle, or a list of them.
fn has_puzzle_key(value: &[u8]) -> bool {
    let is_known = |word: &[u8]| {
        str::from_utf8(word).is_ok_and(|word| {
            (4..16).contains(&word.len())
                && (matches!(role(word), Role::Puzzle(_)) || LISTS.contains(&word))
        })
    };
    let words = Vec::from_iter(value.split(|byte| b"\"'".contains(byte)).take(200));
    words.windows(2).any(|pair| is_known(pair[0]) && pair[1].trim_ascii_start().starts_with(b":"))
}

/// Whether an object under this key may tell the rules or the solution of its record.
fn is_about_it(key: &[u8]) -> bool {
    const KEYS: [&str; 9] = [
        "meta",
        "metadata",
        "info",
        "config",
        "options",
        "settings",
        "properties",
        "details",
        "extra",
    ];
    KEYS.contains(&&*simple_name(&tidy::text(&syntax::content(key))))
}

/// Whether a key beside a list of puzzles may give rules to them all.
fn is_rule(member: &Member<'_>) -> bool {
    match role(&key(member)) {
        Role::Puzzle(_) | Role::Solution | Role::Id | Role::Commentary => false,
        Role::Other => {
            lists_cells(member.value)
                && !has_puzzle_key(member.value)
                && !LISTS.contains(&&*key(member))
        }
        _ => true,
    }
}

fn rules_among<'a>(members: &[Member<'a>]) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
    members
        .iter()
        .filter(|member| is_rule(member))
        .map(|member| (member.key.unwrap_or_default(), member.value))
}

/// A string's own text, and any other value on one line.
fn field(value: &[u8]) -> Cow<'_, [u8]> {
    let is_spread =
        syntax::is_nest(value) && value.iter().take(12).any(|byte| b"\"{\n".contains(byte));
    let compact = is_spread.then(|| serde_json::from_slice::<Value>(value).ok()).flatten();
    compact.map_or_else(|| syntax::content(value), |json| json.to_string().into_bytes().into())
}
