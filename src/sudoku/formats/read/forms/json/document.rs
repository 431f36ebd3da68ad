//! Finds the records in a document, however it wraps them.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::cutter::Cut;
use super::keys::{LISTS, has_puzzle_key, is_rule, key, rules_among};
use super::lists::{column, holds_records, is_record, length};
use super::records::{BARE, LastSchema, NOT_CLOSED, Records, Shared};
use crate::sudoku::formats::read::context::Context;
use crate::sudoku::formats::read::dialect::simple_name;
use crate::sudoku::formats::read::values::array;
use crate::sudoku::formats::read::values::cells::{has_blanks, holds_cells};
use crate::sudoku::formats::read::values::names::{Role, role};
use crate::sudoku::formats::read::values::syntax::{self, Member};
use crate::text::Line;

#[derive(Default)]
pub(super) struct Documents {
    last_schema: LastSchema,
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
        self.walk(cut, (line.text.len(), 0), context).object(line.text, &members, &[]);
        true
    }

    pub fn read(&mut self, cut: Cut<'_>, context: &mut Context) {
        let text = cut.text;
        // `int[][]` and `[9][9]int` name types, and the last part of a list may be empty.
        let is_nothing = text[0] == b'['
            && (text.len() <= 4 || text[1..].iter().all(|byte| b", \t\n]".contains(byte)));
        let mut walk = self.walk(cut, (0, 0), context);
        let name = walk.records.name;
        match role(name) {
            _ if is_nothing => {}
            Role::Cages | Role::Regions | Role::OtherRule
                if walk.records.context.dialect.ignores(name) =>
            {
                walk.records.context.held.iter_mut().for_each(|held| held.leave_out(name));
            }
            Role::Cages | Role::Regions | Role::OtherRule
                if !name.contains("sudoku")
                    && !name.contains("puzzle")
                    && !name.contains("grid") =>
            {
                walk.records.refuse(text, &format!("{name:?} is not applied to the puzzle, so its verdict may be false; put both in one JSON object"));
            }
            _ => walk.value(text, &[], true),
        }
    }

    fn walk<'a>(
        &'a mut self,
        cut: Cut<'a>,
        counted: (usize, u64),
        context: &'a mut Context,
    ) -> Walk<'a> {
        let (name, last_schema) = (self.name.as_str(), &mut self.last_schema);
        Walk { records: Records { context, cut, name, last_schema, counted } }
    }
}

struct Walk<'a> {
    records: Records<'a>,
}

impl<'a> Walk<'a> {
    fn value(&mut self, value: &'a [u8], shared: &Shared<'a>, is_top: bool) {
        let Some(mut members) = syntax::members(value) else {
            return match syntax::is_nest(value) {
                true => self.records.refuse(value, NOT_CLOSED),
                false => self.records.entry(value, &[(BARE, value)], shared),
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
                self.records.entry(value, &[(BARE, puzzle), (b"solution", solution)], shared);
            }
            _ if holds_records(&members) || (self.records.cut.gap.is_some() && is_top) => {
                members.iter().for_each(|member| self.value(member.value, shared, false))
            }
            _ => self.records.entry(value, &[(BARE, value)], shared),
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
        }) && self.records.fpuzzles(object)
        {
            return;
        }
        let puzzle =
            self.records.schema(&pairs).puzzles.first().copied().filter(|&at| at < members.len());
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
                _ => self.records.entry(object, &pairs, shared),
            };
        }
        // The `split` orient of pandas.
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
                        self.records
                            .refuse(row.value, "a column for each cell is read only from CSV")
                    }
                    Some(values) => self.records.entry(
                        row.value,
                        &Vec::from_iter(
                            names.iter().zip(&values).map(|(name, own)| (name.value, own.value)),
                        ),
                        shared,
                    ),
                    None => self
                        .records
                        .refuse(row.value, "this row does not have a value for each column"),
                }
            });
        }
        self.wrapper(object, members, &pairs, shared);
    }

    /// Reads an object without a puzzle of its own, whose records may stand under any key.
    fn wrapper(
        &mut self,
        object: &'a [u8],
        members: &[Member<'a>],
        pairs: &Shared<'a>,
        shared: &Shared<'a>,
    ) {
        // Only a puzzle with blanks is told from other strings.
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
            return self.records.entry(object, pairs, shared);
        }
        for stray in members.iter().filter(|own| !syntax::is_nest(own.value) && !holds(own)) {
            if holds_cells(stray.value) && role(&key(stray)) == Role::Other {
                self.records.refuse(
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
                self.records.cut.gap.is_some() && other.value.as_ptr() > members[at].value.as_ptr();
            match syntax::members(other.value)
                .filter(|own| is_aligned(own) && !is_list_of_names(own) && !is_one_grid(own))
            {
                _ if is_late && (role == Role::Solution || is_rule(other)) => {
                    self.records.refuse(other.value, &format!("{:?} comes after more puzzles than can be held, so it was not applied to them; write a record per puzzle", key(other)));
                }
                Some(values) => parallel.push((other.key.unwrap_or_default(), values)),
                None if role == Role::Solution && syntax::is_nest(other.value) => {
                    self.records.refuse(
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
}
