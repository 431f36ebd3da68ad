//! Finds the records in a document, however it wraps them.
//!
//! Each record is handed on with all the keys around it that may be about it, so that no key is
//! passed over for standing in another place.

use std::cell::OnceCell;
use std::io;

use smallvec::SmallVec;

use super::cutter::Tail;
use super::items::Items;
use super::lists::{column, holds_puzzles, holds_records, is_record, key, length};
use super::records::{BARE, Found, NOT_CLOSED, Pair, Records, Refusal};
use super::spool::SpoolWriter;
use crate::sudoku::formats::read::between::Shape;
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::simple_name;
use crate::sudoku::formats::read::judge::fields;
use crate::sudoku::formats::read::syntax::array;
use crate::sudoku::formats::read::syntax::brackets::{self, Member};
use crate::sudoku::formats::read::syntax::cells::{has_blanks, holds_cells};
use crate::sudoku::formats::read::syntax::roles::{Role, role};
use crate::sudoku::formats::read::tidy;

const ID: &[u8] = b"\"id\"";
const SOLUTION: &[u8] = b"\"solution\"";
const ARGUMENTS: &[u8] = b"\"arguments\"";

pub(super) struct Walk<'a> {
    pub context: &'a mut Context,
    pub records: &'a mut Records,
    pub text: &'a [u8],
    pub lines: LineNumbers<'a>,
    /// Those that no list has taken yet.
    pub tails: Vec<Tail>,
    /// That of a bare puzzle, if it is the whole document.
    pub shape: Shape,
}

/// Tells on which line a part of a document starts.
pub(super) struct LineNumbers<'a> {
    first: u64,
    gaps: &'a [(usize, u64)],
    /// How far the line ends have been counted, and how many there were.
    counted: (usize, u64),
    /// That of the last item from a tail.
    in_tail: u64,
}

impl<'a> LineNumbers<'a> {
    pub fn new(first: u64, gaps: &'a [(usize, u64)]) -> Self {
        Self { first, gaps, counted: (0, 0), in_tail: first }
    }
}

impl Walk<'_> {
    /// Reads the items of a list whose earlier items were records.
    pub fn continued_list(&mut self, shared: &[Pair<'_>]) -> io::Result<()> {
        match brackets::members(self.text) {
            Some(members) => members.iter().try_for_each(|member| self.item(member.value, shared)),
            None => self.refuse(self.text, NOT_CLOSED),
        }
    }

    /// Reads a value that is not the whole document.
    fn item(&mut self, value: &[u8], shared: &[Pair<'_>]) -> io::Result<()> {
        self.shape = Shape::Part;
        self.value(value, shared)
    }

    pub fn value(&mut self, value: &[u8], shared: &[Pair<'_>]) -> io::Result<()> {
        let Some(members) = brackets::members(value) else {
            return match brackets::is_nest(value) {
                true => self.refuse(value, NOT_CLOSED),
                false => self.record(value, &[(BARE, value)], shared),
            };
        };
        if members.first().map_or(value[0] == b'{', |first| first.key.is_some()) {
            return self.object(value, &members, shared);
        }
        // A call, or a row of a table without a header, has its grids among other values.
        let is_grid = |member: &&Member<'_>| match brackets::is_nest(member.value) {
            true => value[0] != b'(' || length(member.value) > 2,
            false => is_record(member.value),
        };
        let (grids, others): (Vec<&Member<'_>>, Vec<&Member<'_>>) =
            members.iter().partition(is_grid);
        let words = OnceCell::new();
        let with_others = || {
            let words: &Vec<u8> = words.get_or_init(|| words_around(value, &grids));
            let arguments = Some((ARGUMENTS, &words[..])).filter(|&pair| may_matter(pair));
            Vec::from_iter(arguments.into_iter().chain(shared.iter().copied()))
        };
        match grids[..] {
            [_, ..] if value[0] == b'(' && !others.is_empty() => {
                let shared = with_others();
                grids.iter().try_for_each(|grid| self.value(grid.value, &shared))
            }
            [puzzle, solution]
                if value.as_ptr() != self.text.as_ptr()
                    && !brackets::is_nest(puzzle.value)
                    && has_blanks(puzzle.value)
                    && !has_blanks(solution.value) =>
            {
                self.record(
                    value,
                    &[(BARE, puzzle.value), (SOLUTION, solution.value)],
                    &with_others(),
                )
            }
            _ if holds_records(&members) => {
                members.iter().try_for_each(|member| self.item(member.value, shared))
            }
            _ => self.record(value, &[(BARE, value)], shared),
        }
    }

    pub fn object(
        &mut self,
        object: &[u8],
        members: &[Member<'_>],
        shared: &[Pair<'_>],
    ) -> io::Result<()> {
        self.shape = Shape::Part;
        let pairs = SmallVec::<[_; 8]>::from_iter(members.iter().map(pair));
        if super::records::is_fpuzzles(&pairs) {
            return self.record(object, &pairs, shared);
        }
        let schema = self.records.schema(&pairs, &self.context.dialect);
        let Some(at) = schema.puzzles.first().copied().filter(|&at| at < members.len()) else {
            return self.object_without_a_puzzle(object, members, shared);
        };
        let others = || Vec::from_iter([&members[..at], &members[at + 1..]].concat());
        let value = members[at].value;
        if column(value).is_some() {
            self.columns(value, &others(), shared)
        } else if value.starts_with(b"{")
            && !array::is_array(value[1..value.len() - 1].trim_ascii())
        {
            let shared = Vec::from_iter(others().iter().map(pair).chain(shared.iter().copied()));
            self.item(value, &shared)
        } else {
            self.record(object, &pairs, shared)
        }
    }

    /// Reads an object whose records may stand under any key.
    fn object_without_a_puzzle(
        &mut self,
        object: &[u8],
        members: &[Member<'_>],
        shared: &[Pair<'_>],
    ) -> io::Result<()> {
        let list = |name| members.iter().find(|m| key(m) == name && m.value.starts_with(b"["));
        if let Some((names, rows)) = list("columns").zip(list("data")) {
            return self.split_table(names.value, rows.value, members, shared);
        }
        let (holders, others): (Vec<Member<'_>>, Vec<_>) =
            members.iter().copied().partition(holds_puzzles);
        let is_one_string = matches!(holders[..], [only] if !brackets::is_nest(only.value));
        if holders.is_empty() || (is_one_string && self.context.dialect.column.is_some()) {
            return self.record(object, &Vec::from_iter(members.iter().map(pair)), shared);
        } else if is_one_string {
            let own = [(BARE, holders[0].value)].into_iter().chain(others.iter().map(pair));
            return self.record(object, &Vec::from_iter(own), shared);
        }
        let is_a_list =
            |holder: &Member<'_>| column(holder.value).is_some_and(|items| items[0].key.is_none());
        let mut common = Vec::new();
        if !holders.iter().all(|holder| is_a_list(holder) || self.tail_length(holder.value) > 0) {
            for other in &others {
                let is_its_solution = holders.len() == 1 && role(&key(other)) == Role::Solution;
                if is_its_solution || self.is_shared(other)? {
                    common.push(pair(other));
                }
            }
            common.extend_from_slice(shared);
        }
        for holder in &holders {
            if is_a_list(holder) || self.tail_length(holder.value) > 0 {
                self.columns(holder.value, &others, shared)?;
            } else {
                self.item(holder.value, &[&common[..], &[(ID, pair(holder).0)]].concat())?;
            }
        }
        Ok(())
    }

    /// Reads the `split` orient of pandas.
    fn split_table(
        &mut self,
        names: &[u8],
        rows: &[u8],
        members: &[Member<'_>],
        shared: &[Pair<'_>],
    ) -> io::Result<()> {
        let mut common = shared.to_vec();
        for other in members.iter().filter(|other| ![names, rows].contains(&other.value)) {
            if key(other) == "index" {
                self.take_tail(other.value);
            } else if self.is_shared(other)? {
                common.push(pair(other));
            }
        }
        let Some((names, head)) = brackets::members(names).zip(brackets::members(rows)) else {
            return self.refuse(rows, NOT_CLOSED);
        };
        let is_square = names.len() == head.len();
        let mut rows = Items::new(head.to_vec(), self.take_tail(rows))?;
        while let Some(row) = rows.next()? {
            self.lines.in_tail = row.line.unwrap_or(self.lines.in_tail);
            match brackets::members(&row.value).filter(|values| values.len() == names.len()) {
                Some(values)
                    if names.len() >= 81
                        || (is_square && !values.iter().any(|v| array::is_row(v.value))) =>
                {
                    self.refuse(&row.value, "a column for each cell is read only from CSV")?;
                }
                Some(values) => {
                    let own = names.iter().zip(&values).map(|(name, own)| (name.value, own.value));
                    self.record(&row.value, &Vec::from_iter(own), &common)?;
                }
                None => {
                    self.refuse(&row.value, "this row does not have a value for each column")?
                }
            }
        }
        Ok(())
    }

    /// Reads a list of puzzles, beside which other lists may have a value for each.
    fn columns(
        &mut self,
        list: &[u8],
        others: &[Member<'_>],
        shared: &[Pair<'_>],
    ) -> io::Result<()> {
        let Some(head) = brackets::members(list) else { return self.refuse(list, NOT_CLOSED) };
        // Among records with names, a key that we know is about them all.
        let is_about_all = |item: &Member<'_>| {
            item.key.is_some() && role(&key(item)) != Role::Other && !is_record(item.value)
        };
        let (inner, head): (Vec<Member<'_>>, Vec<_>) = head.into_iter().partition(is_about_all);
        let count = head.len() + self.tail_length(list);
        let mut parallel = Vec::new();
        let mut common = shared.to_vec();
        for other in others.iter().chain(&inner) {
            let role = role(&key(other));
            let values = brackets::members(other.value).filter(|values| {
                let is_one_map = || role == Role::Regions && !holds_records(values);
                values.len() + self.tail_length(other.value) == count
                    && values.iter().zip(&head).all(|(value, item)| value.key == item.key)
                    && !is_one_map()
            });
            match values {
                Some(values) if role == Role::Rules && may_be_for_all(other, &values) => {
                    let cause = "could have a rule for each puzzle, or all of them for every one; write a record per puzzle";
                    return self.refuse(other.value, &format!("{:?} {cause}", key(other)));
                }
                Some(values) => {
                    let items = Items::new(values.to_vec(), self.take_tail(other.value))?;
                    parallel.push((pair(other).0, items));
                }
                None if role == Role::Solution && brackets::is_nest(other.value) => {
                    self.take_tail(other.value);
                    let cause = "does not have one entry for each puzzle, so it cannot be checked";
                    self.refuse(other.value, &format!("{:?} {cause}", key(other)))?;
                }
                None if self.is_shared(other)? => common.push(pair(other)),
                None => {}
            }
        }
        let mut items = Items::new(head, self.take_tail(list))?;
        while let Some(item) = items.next()? {
            self.lines.in_tail = item.line.unwrap_or(self.lines.in_tail);
            let mut values = Vec::new();
            for (key, list) in &mut parallel {
                values.extend(list.next()?.map(|value| (*key, value)));
            }
            if values.iter().any(|(_, value)| value.key != item.key) {
                self.refuse(&item.value, "the columns do not have their rows in the same order")?;
                continue;
            }
            let mut pairs = Vec::from_iter(values.iter().map(|(key, item)| (*key, &*item.value)));
            pairs.extend_from_slice(&common);
            pairs.extend(item.key.as_deref().map(|name| (ID, name)));
            self.item(&item.value, &pairs)?;
        }
        Ok(())
    }

    /// Whether a key beside the records goes with each of them. One with cells is reported.
    fn is_shared(&mut self, member: &Member<'_>) -> io::Result<bool> {
        let name = key(member);
        let may_be_puzzle = matches!(role(&name), Role::Other | Role::Puzzle(_) | Role::Solution);
        if may_be_puzzle && holds_cells(member.value) && !self.context.dialect.ignores(&name) {
            let line = self.line_of(member.value);
            self.records.refuse(line, member.value, Refusal::StrayCells(&name), self.context)?;
        }
        Ok(may_matter(pair(member)))
    }

    /// The place of a slice in the document, unless it is from a tail.
    fn offset(&self, part: &[u8]) -> Option<usize> {
        let is_within = self.text.as_ptr_range().contains(&part.as_ptr());
        is_within.then(|| part.as_ptr().addr() - self.text.as_ptr().addr())
    }

    fn tail_length(&self, list: &[u8]) -> usize {
        let tail = self.tails.iter().find(|tail| Some(tail.start) == self.offset(list));
        tail.map_or(0, |tail| tail.items.len())
    }

    fn take_tail(&mut self, list: &[u8]) -> Option<SpoolWriter> {
        let at = self.tails.iter().position(|tail| Some(tail.start) == self.offset(list))?;
        Some(self.tails.remove(at).items)
    }

    fn line_of(&mut self, part: &[u8]) -> u64 {
        let Some(at) = self.offset(part) else { return self.lines.in_tail };
        let LineNumbers { first, gaps, counted, .. } = &mut self.lines;
        let (from, before) = if at < counted.0 { (0, 0) } else { *counted };
        *counted = (at, before + memchr::memchr_iter(b'\n', &self.text[from..at]).count() as u64);
        let taken_out: u64 = gaps.iter().filter(|gap| gap.0 <= at).map(|gap| gap.1).sum();
        *first + counted.1 + taken_out
    }

    fn record(&mut self, text: &[u8], own: &[Pair<'_>], shared: &[Pair<'_>]) -> io::Result<()> {
        let found = Found { line: self.line_of(text), text, own, shared };
        self.records.add(&found, self.shape, self.context)
    }

    pub fn refuse(&mut self, text: &[u8], cause: &str) -> io::Result<()> {
        let line = self.line_of(text);
        self.records.refuse(line, text, Refusal::Because(cause), self.context)
    }
}

fn pair<'a>(member: &Member<'a>) -> Pair<'a> {
    (member.key.unwrap_or_default(), member.value)
}

/// All that a call or a row has beside its grids, as a JSON string.
fn words_around(list: &[u8], grids: &[&Member<'_>]) -> Vec<u8> {
    let mut words = Vec::new();
    let mut from = 1;
    for grid in grids {
        let start = grid.value.as_ptr().addr() - list.as_ptr().addr();
        words.extend(&list[from..start]);
        from = start + grid.value.len();
    }
    words.extend(&list[from..list.len() - 1]);
    serde_json::Value::from(&*tidy::text(&words)).to_string().into_bytes()
}

/// Whether the judge finds anything in a key and its value.
fn may_matter((key_text, value): Pair<'_>) -> bool {
    let name = key(&Member { key: Some(key_text), value });
    !fields::findings(&name, role(&name), &brackets::content(value)).is_empty()
        || !fields::of_name(&name).is_empty()
}

/// Whether a list of names that is as long as the puzzles could also be the rules of them all.
fn may_be_for_all(list: &Member<'_>, names: &[Member<'_>]) -> bool {
    let is_new = |at: usize| names[..at].iter().all(|name| name.value != names[at].value);
    let is_a_name = |name: &Member<'_>| {
        name.key.is_none()
            && !brackets::is_nest(name.value)
            && may_matter((pair(list).0, name.value))
    };
    names.len() > 1
        && simple_name(&key(list)).ends_with('s')
        && names.len() < 20
        && names.iter().all(is_a_name)
        && (0..names.len()).all(is_new)
}
