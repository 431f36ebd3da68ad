//! A record from named fields: a row of a table, an object, or an element.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::cells::{has_blanks, holds_cells, is_jigsaw, is_like_cells, read_solution, side_of};
use super::names::{Role, is_vague, role};
use super::rule_fields::RuleFields;
use super::{array, link, syntax};
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::record::{Beside, Record};
use crate::sudoku::formats::read::tidy;
use crate::text::ParseError;

/// A field's text, unless it is absent or null.
pub(crate) type Field<'a> = Option<Cow<'a, [u8]>>;

/// The names of the fields, and what each is for.
pub(crate) struct Schema {
    pub names: Arc<Vec<CompactString>>,
    pub roles: Vec<Role>,
    /// The fields that may hold the puzzle, the likeliest first.
    pub puzzles: SmallVec<[usize; 2]>,
}

impl Schema {
    pub fn new(names: Vec<CompactString>, dialect: &Dialect) -> Self {
        let mut roles = Vec::from_iter(names.iter().map(|name| role(name)));
        let ranked = roles.iter().enumerate().filter_map(|(at, role)| {
            if let Role::Puzzle(rank) = role { Some((*rank, at)) } else { None }
        });
        let mut puzzles =
            SmallVec::from_iter(BTreeSet::from_iter(ranked).into_iter().map(|own| own.1));
        if let Some(column) = &dialect.column {
            let named = names.iter().position(|name| name.trim().eq_ignore_ascii_case(column));
            let numbered = column.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            puzzles = named.or(numbered.filter(|_| !puzzles.is_empty())).into_iter().collect();
        }
        // Only the first is the id, and `output` beside `solution` is any other field.
        let id = roles.iter().position(|&role| role == Role::Id);
        let is_plain_solution = |at: usize| roles[at] == Role::Solution && !is_vague(&names[at]);
        let has_plain_solution = (0..names.len()).any(is_plain_solution);
        for (at, role) in roles.iter_mut().enumerate() {
            if (*role == Role::Id && Some(at) != id)
                || (*role == Role::Solution
                    && (dialect.ignores(&names[at]) || has_plain_solution && is_vague(&names[at])))
            {
                *role = Role::Commentary;
            }
        }
        Self { names: names.into(), roles, puzzles }
    }

    /// Makes the record. `locate` turns a fault in the text of a field into an error.
    pub fn read(
        &self,
        line: u64,
        fields: &[Field<'_>],
        dialect: &mut Dialect,
        locate: impl Fn(&[u8], Fault) -> ParseError,
    ) -> Record {
        let field = |at: usize| fields.get(at).and_then(Option::as_deref);
        let chosen = self
            .puzzles
            .iter()
            .copied()
            .find(|&at| field(at).is_some_and(|text| text.len() >= 16))
            .or(self.puzzles.first().copied());
        let mut rules = RuleFields::default();
        for (at, (name, &role)) in self.names.iter().zip(&self.roles).enumerate() {
            if let Some(text) = field(at).filter(|_| Some(at) != chosen) {
                rules.add(name, role, text, dialect);
            }
        }
        let text = chosen.and_then(field).unwrap_or_default();
        let note = rules.note(text.len().is_multiple_of(2) && side_of(text.len() / 2).is_some());
        let mut record = match (note, chosen) {
            (_, None) => Record::invalid(ParseError::new(
                line,
                None,
                "there is no key \"puzzle\"; name another with --column",
            )),
            (_, Some(at)) if text.is_empty() => Record::invalid(ParseError::new(
                line,
                None,
                format!("field {} has no puzzle", at + 1),
            )),
            _ if dialect.column.is_none() && is_displaced(text, fields) => {
                let cause = "the field of the puzzle has a full grid, and another has blanks, so the names may be out of step; if not, give --column";
                Record::invalid(ParseError::new(line, None, cause))
            }
            (Err(cause), _) => Record::invalid(ParseError::new(line, None, cause)),
            (Ok(None), _) if link::is_link(text) => link::read(line, text, dialect),
            (Ok(note), _) => Record::new(
                line,
                dialect.read_puzzle(text, note.as_deref()).map_err(|fault| locate(text, fault)),
            ),
        };
        let mut beside = Beside { names: Some(self.names.clone()), ..Beside::default() };
        record.id().inspect(|title| beside.set_id(title));
        for (at, &role) in self.roles.iter().enumerate() {
            let text = field(at).filter(|text| match role {
                _ if Some(at) == chosen => false,
                Role::Solution => !text.is_empty() && !state(&mut record, text, &locate),
                Role::Id => {
                    beside.set_id(&tidy::text(text));
                    false
                }
                // A note is written anew with the puzzle.
                Role::Rules if self.names[at].eq_ignore_ascii_case("rules") => {
                    rules.left_out.iter().any(|name| *name == self.names[at])
                }
                _ => role != Role::LeftOut,
            });
            beside.push(text.map(tidy::text).as_deref());
        }
        record.beside = Some(beside);
        if let Ok(puzzle) = record.puzzle() {
            rules.weigh_boxes(puzzle);
        }
        rules.left_out.iter().for_each(|name| record.leave_out(name));
        if rules.prose.is_some() {
            record.extras().prose = rules.prose;
        }
        record
    }
}

/// Whether the text is rather the solution of a puzzle in another field.
fn is_displaced(text: &[u8], fields: &[Field<'_>]) -> bool {
    let is_puzzle = |own: &Cow<'_, [u8]>| {
        (holds_cells(own) || own.len() > 40 && is_like_cells(own))
            && has_blanks(own)
            && !is_jigsaw(own)
    };
    text.len() == 81
        && text.iter().all(|symbol| matches!(symbol, b'1'..=b'9'))
        && fields.iter().flatten().any(is_puzzle)
}

/// Takes the solutions that a field states, and returns whether it states any.
fn state(record: &mut Record, text: &[u8], locate: impl Fn(&[u8], Fault) -> ParseError) -> bool {
    let Ok(puzzle) = record.puzzle() else { return false };
    // An object has its grid among other things.
    let members = text.starts_with(b"{\"").then(|| syntax::members(text)).flatten();
    let grid = members.iter().flatten().find(|own| own.key.is_some() && own.value.len() > 16);
    let inner = grid.map(|own| syntax::content(own.value));
    let text = inner.as_deref().unwrap_or(text);
    let (whole, cells) = (read_solution(text, puzzle), puzzle.givens().values().len());
    let mut stated = SmallVec::<[_; 1]>::from_iter(whole);
    if !matches!(stated[..], [Ok(_)]) {
        // Several come as a list, or with semicolons between them.
        let parts = match syntax::members(text).filter(|_| array::is_array(text)) {
            Some(members) => {
                Vec::from_iter(members.iter().map(|member| syntax::content(member.value)))
            }
            None => text.split(|&byte| byte == b';').map(Cow::from).collect(),
        };
        if parts.len() > 1 && parts.iter().all(|part| part.len() >= cells) {
            stated = parts.iter().filter_map(|part| read_solution(part, puzzle)).collect();
        }
    }
    let is_stated = !stated.is_empty();
    for solution in stated {
        record.state(solution.map_err(|cause| locate(text, cause.into())));
    }
    is_stated
}
