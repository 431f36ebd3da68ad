//! Finds the records in a document, however it wraps them.
//!
//! Each record is handed on with all the keys around it that may be about it, so that no key is
//! passed over for standing in another place.

use std::io;

use smallvec::SmallVec;

use super::cutter::{Gap, Tail, count_line_ends};
use super::items::Items;
use super::lists::{column, holds_puzzles, holds_records, is_record, length};
use super::records::{Found, NOT_CLOSED, Pair, Records, Refusal};
use super::spool::SpoolWriter;
use crate::sudoku::formats::read::between::Placement;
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

/// The search of one document for its records.
pub(super) struct Walk<'a> {
    pub context: &'a mut Context,
    pub records: &'a mut Records,
    pub text: &'a [u8],
    pub lines: LineNumbers<'a>,
    /// The tails that no list has taken yet.
    pub tails: Vec<Tail>,
    /// The placement of a bare puzzle, if it is the whole document.
    pub placement: Placement,
}

/// Tells on which line a part of a document starts.
pub(super) struct LineNumbers<'a> {
    first: u64,
    gaps: &'a [Gap],
    /// How far into the text the line ends have been counted.
    counted_up_to: usize,
    line_ends: u64,
    /// The line of the last item from a tail.
    in_tail: u64,
}

impl<'a> LineNumbers<'a> {
    pub fn new(first: u64, gaps: &'a [Gap]) -> Self {
        Self { first, gaps, counted_up_to: 0, line_ends: 0, in_tail: first }
    }

    /// The line of a byte of the document. Counting goes on from the last place that was asked for.
    fn line_at(&mut self, text: &[u8], at: usize) -> u64 {
        if at < self.counted_up_to {
            self.counted_up_to = 0;
            self.line_ends = 0;
        }
        self.line_ends += count_line_ends(&text[self.counted_up_to..at]);
        self.counted_up_to = at;
        let gaps_before = self.gaps.iter().filter(|gap| gap.at <= at);
        let taken_out: u64 = gaps_before.map(|gap| gap.lines).sum();
        self.first + self.line_ends + taken_out
    }
}

/// A list beside a list of puzzles, with a value for each of them.
struct ParallelList<'a> {
    key: &'a [u8],
    items: Items<'a>,
}

impl Walk<'_> {
    /// Reads the items of a list whose earlier items were records.
    pub fn continued_list(&mut self, shared: &[Pair<'_>]) -> io::Result<()> {
        match brackets::members(self.text) {
            Some(members) => self.items(&members, shared),
            None => self.refuse(self.text, NOT_CLOSED),
        }
    }

    /// Reads a value that is not the whole document.
    fn item(&mut self, value: &[u8], shared: &[Pair<'_>]) -> io::Result<()> {
        self.placement = Placement::Part;
        self.value(value, shared)
    }

    fn items(&mut self, members: &[Member<'_>], shared: &[Pair<'_>]) -> io::Result<()> {
        for member in members {
            self.item(member.value, shared)?;
        }
        Ok(())
    }

    /// Reads any value. `shared` are the keys around it that hold for its records.
    pub fn value(&mut self, value: &[u8], shared: &[Pair<'_>]) -> io::Result<()> {
        match brackets::members(value) {
            Some(members) if brackets::is_object(value, &members) => {
                self.object(value, &members, shared)
            }
            Some(members) => self.list(value, &members, shared),
            None if brackets::is_nest(value) => self.refuse(value, NOT_CLOSED),
            None => self.record(value, &[Pair::bare(value)], shared),
        }
    }

    /// Reads a list: the arguments of a call, a puzzle with its solution, many records, or one grid.
    fn list(&mut self, list: &[u8], members: &[Member<'_>], shared: &[Pair<'_>]) -> io::Result<()> {
        // A call, or a row of a table without a header, has its grids among other values.
        let is_call = list[0] == b'(';
        let is_grid = |value: &&[u8]| {
            if brackets::is_nest(value) { !is_call || length(value) > 2 } else { is_record(value) }
        };
        let grids = Vec::from_iter(members.iter().map(|member| member.value).filter(is_grid));
        if is_call && !grids.is_empty() && grids.len() < members.len() {
            let words = words_around(list, &grids);
            let shared = with_arguments(&words, shared);
            for grid in grids {
                self.value(grid, &shared)?;
            }
            return Ok(());
        }
        let is_whole_document = list.as_ptr() == self.text.as_ptr();
        if let [puzzle, solution] = grids[..]
            && !is_whole_document
            && !brackets::is_nest(puzzle)
            && has_blanks(puzzle)
            && !has_blanks(solution)
        {
            let words = words_around(list, &grids);
            let pairs = [Pair::bare(puzzle), Pair::new(SOLUTION, solution)];
            return self.record(list, &pairs, &with_arguments(&words, shared));
        }
        if holds_records(members) {
            self.items(members, shared)
        } else {
            self.record(list, &[Pair::bare(list)], shared)
        }
    }

    pub fn object(
        &mut self,
        object: &[u8],
        members: &[Member<'_>],
        shared: &[Pair<'_>],
    ) -> io::Result<()> {
        self.placement = Placement::Part;
        let pairs = SmallVec::<[_; 8]>::from_iter(members.iter().map(Pair::of));
        if super::records::is_whole_record(&pairs) {
            return self.record(object, &pairs, shared);
        }
        let schema = self.records.schema(&pairs, &self.context.dialect);
        let Some(at) = schema.puzzles.first().copied().filter(|&at| at < members.len()) else {
            return self.object_without_a_puzzle(object, members, shared);
        };
        let others = || [&members[..at], &members[at + 1..]].concat();
        let value = members[at].value;
        if column(value).is_some() {
            self.columns(value, &others(), shared)
        } else if value.starts_with(b"{")
            && !array::is_array(value[1..value.len() - 1].trim_ascii())
        {
            let shared =
                Vec::from_iter(others().iter().map(Pair::of).chain(shared.iter().copied()));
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
        let list_named = |name| {
            members.iter().find(|member| member.name() == name && member.value.starts_with(b"["))
        };
        if let Some(names) = list_named("columns")
            && let Some(rows) = list_named("data")
        {
            return self.split_table(names.value, rows.value, members, shared);
        }
        let (holders, others): (Vec<Member<'_>>, Vec<_>) =
            members.iter().copied().partition(holds_puzzles);
        let is_one_string = matches!(holders[..], [only] if !brackets::is_nest(only.value));
        if holders.is_empty() || (is_one_string && self.context.dialect.column.is_some()) {
            return self.record(object, &Vec::from_iter(members.iter().map(Pair::of)), shared);
        }
        if is_one_string {
            let mut pairs = vec![Pair::bare(holders[0].value)];
            pairs.extend(others.iter().map(Pair::of));
            return self.record(object, &pairs, shared);
        }
        let mut common = Vec::new();
        if !holders.iter().all(|holder| self.is_list_of_puzzles(holder.value)) {
            for member in &others {
                let is_its_solution = holders.len() == 1 && role(&member.name()) == Role::Solution;
                if is_its_solution {
                    common.push(Pair::of(member));
                } else {
                    self.share(member, &mut common)?;
                }
            }
            common.extend_from_slice(shared);
        }
        for holder in &holders {
            if self.is_list_of_puzzles(holder.value) {
                self.columns(holder.value, &others, shared)?;
            } else {
                let id = Pair::new(ID, Pair::of(holder).key);
                self.item(holder.value, &[&common[..], &[id]].concat())?;
            }
        }
        Ok(())
    }

    fn is_list_of_puzzles(&self, value: &[u8]) -> bool {
        column(value).is_some_and(|items| items[0].key.is_none()) || self.tail_length(value) > 0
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
        for member in members.iter().filter(|member| ![names, rows].contains(&member.value)) {
            if member.name() == "index" {
                self.take_tail(member.value);
            } else {
                self.share(member, &mut common)?;
            }
        }
        let Some((names, head)) = brackets::members(names).zip(brackets::members(rows)) else {
            return self.refuse(rows, NOT_CLOSED);
        };
        let is_square = names.len() == head.len();
        let mut rows = Items::new(head.to_vec(), self.take_tail(rows))?;
        while let Some(row) = rows.next()? {
            self.lines.in_tail = row.line.unwrap_or(self.lines.in_tail);
            let values = brackets::members(&row.value).filter(|values| values.len() == names.len());
            let Some(values) = values else {
                self.refuse(&row.value, "this row does not have a value for each column")?;
                continue;
            };
            let has_only_cells = || !values.iter().any(|member| array::is_row(member.value));
            if names.len() >= 81 || (is_square && has_only_cells()) {
                self.refuse(&row.value, "a column for each cell is read only from CSV")?;
                continue;
            }
            let pairs =
                names.iter().zip(&values).map(|(name, field)| Pair::new(name.value, field.value));
            self.record(&row.value, &Vec::from_iter(pairs), &common)?;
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
            item.key.is_some() && role(&item.name()) != Role::Other && !is_record(item.value)
        };
        let (inner, head): (Vec<Member<'_>>, Vec<_>) = head.into_iter().partition(is_about_all);
        let count = head.len() + self.tail_length(list);
        let mut parallel = Vec::new();
        let mut common = shared.to_vec();
        for sibling in others.iter().chain(&inner) {
            let name = sibling.name();
            let role = role(&name);
            let values = brackets::members(sibling.value).filter(|values| {
                let is_one_map = || role == Role::Regions && !holds_records(values);
                values.len() + self.tail_length(sibling.value) == count
                    && values.iter().zip(&head).all(|(value, item)| value.key == item.key)
                    && !is_one_map()
            });
            match values {
                Some(values) if role == Role::Rules && may_be_for_all(sibling, &values) => {
                    let cause = "could have a rule for each puzzle, or all of them for every one; write a record per puzzle";
                    return self.refuse(sibling.value, &format!("{name:?} {cause}"));
                }
                Some(values) => {
                    let items = Items::new(values.to_vec(), self.take_tail(sibling.value))?;
                    parallel.push(ParallelList { key: Pair::of(sibling).key, items });
                }
                None if role == Role::Solution && brackets::is_nest(sibling.value) => {
                    self.take_tail(sibling.value);
                    let cause = "does not have one entry for each puzzle, so it cannot be checked";
                    self.refuse(sibling.value, &format!("{name:?} {cause}"))?;
                }
                None => self.share(sibling, &mut common)?,
            }
        }
        let puzzles = Items::new(head, self.take_tail(list))?;
        self.zip_columns(puzzles, parallel, &common)
    }

    /// Reads each puzzle together with its value in each parallel list.
    fn zip_columns(
        &mut self,
        mut puzzles: Items<'_>,
        mut parallel: Vec<ParallelList<'_>>,
        common: &[Pair<'_>],
    ) -> io::Result<()> {
        while let Some(puzzle) = puzzles.next()? {
            self.lines.in_tail = puzzle.line.unwrap_or(self.lines.in_tail);
            let mut fields = Vec::new();
            for list in &mut parallel {
                if let Some(item) = list.items.next()? {
                    fields.push((list.key, item));
                }
            }
            if fields.iter().any(|(_, item)| item.key != puzzle.key) {
                self.refuse(&puzzle.value, "the columns do not have their rows in the same order")?;
                continue;
            }
            let mut pairs =
                Vec::from_iter(fields.iter().map(|(key, item)| Pair::new(key, &item.value)));
            pairs.extend_from_slice(common);
            if let Some(name) = &puzzle.key {
                pairs.push(Pair::new(ID, name));
            }
            self.item(&puzzle.value, &pairs)?;
        }
        Ok(())
    }

    /// Adds a key beside the records to `common`, if it may matter to them. One with cells is reported.
    fn share<'m>(&mut self, member: &Member<'m>, common: &mut Vec<Pair<'m>>) -> io::Result<()> {
        let name = member.name();
        let may_be_puzzle = matches!(role(&name), Role::Other | Role::Puzzle(_) | Role::Solution);
        if may_be_puzzle && holds_cells(member.value) && !self.context.dialect.ignores(&name) {
            let line = self.line_of(member.value);
            self.records.refuse(line, member.value, Refusal::StrayCells(&name), self.context)?;
        }
        let pair = Pair::of(member);
        if may_matter(pair) {
            common.push(pair);
        }
        Ok(())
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
        match self.offset(part) {
            Some(at) => self.lines.line_at(self.text, at),
            None => self.lines.in_tail,
        }
    }

    fn record(&mut self, text: &[u8], pairs: &[Pair<'_>], shared: &[Pair<'_>]) -> io::Result<()> {
        let found = Found { line: self.line_of(text), text, pairs, shared };
        self.records.add(&found, self.placement, self.context)
    }

    pub fn refuse(&mut self, text: &[u8], cause: &str) -> io::Result<()> {
        let line = self.line_of(text);
        self.records.refuse(line, text, Refusal::Because(cause), self.context)
    }
}

/// The shared keys, after the words around the grids of a call or a row if those may matter.
fn with_arguments<'a>(words: &'a [u8], shared: &[Pair<'a>]) -> Vec<Pair<'a>> {
    let arguments = Pair::new(ARGUMENTS, words);
    let mut pairs = Vec::new();
    if may_matter(arguments) {
        pairs.push(arguments);
    }
    pairs.extend_from_slice(shared);
    pairs
}

/// All that a call or a row has beside its grids, as a JSON string.
fn words_around(list: &[u8], grids: &[&[u8]]) -> Vec<u8> {
    let mut words = Vec::new();
    let mut from = 1;
    for grid in grids {
        let start = grid.as_ptr().addr() - list.as_ptr().addr();
        words.extend(&list[from..start]);
        from = start + grid.len();
    }
    words.extend(&list[from..list.len() - 1]);
    serde_json::Value::from(&*tidy::text(&words)).to_string().into_bytes()
}

/// Whether the judge finds anything in a key and its value.
fn may_matter(pair: Pair<'_>) -> bool {
    let name = brackets::decoded(pair.key);
    !fields::findings(&name, role(&name), &brackets::content(pair.value)).is_empty()
        || !fields::of_name(&name).is_empty()
}

/// Whether a list of names that is as long as the puzzles could also be the rules of them all.
fn may_be_for_all(list: &Member<'_>, names: &[Member<'_>]) -> bool {
    let is_new = |at: usize| names[..at].iter().all(|name| name.value != names[at].value);
    let is_a_name = |name: &Member<'_>| {
        name.key.is_none()
            && !brackets::is_nest(name.value)
            && may_matter(Pair::new(Pair::of(list).key, name.value))
    };
    names.len() > 1
        && simple_name(&list.name()).ends_with('s')
        && names.len() < 20
        && names.iter().all(is_a_name)
        && (0..names.len()).all(is_new)
}
