//! A record from named fields: a row of a table, an object, or an element.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::{fpuzzles, link};
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::judge::{Entry, Finding, Place, fields};
use crate::sudoku::formats::read::record::Beside;
use crate::sudoku::formats::read::syntax::cells::{
    has_blanks, holds_cells, is_jigsaw, is_like_cells,
};
use crate::sudoku::formats::read::syntax::roles::{Role, is_vague, role};
use crate::sudoku::formats::read::tidy;
use crate::text::{Message, ParseError, Remedy, quoted};

/// A message lists no more keys than this.
const MOST_NAMED: usize = 8;

/// A field's text, unless it is absent or null.
pub(crate) type Field<'a> = Option<Cow<'a, [u8]>>;

/// The names of the fields, and what each is for.
pub(crate) struct Schema {
    pub names: Arc<Vec<CompactString>>,
    pub roles: Vec<Role>,
    /// The fields that may hold the puzzle, the likeliest first.
    pub puzzles: SmallVec<[usize; 2]>,
    /// What the names themselves say about rules.
    pub findings: Vec<Finding>,
}

impl Schema {
    pub fn new(names: Vec<CompactString>, dialect: &Dialect) -> Self {
        let mut roles = Vec::from_iter(names.iter().map(|name| role(name)));
        let ranked = roles.iter().enumerate().filter_map(|(at, role)| {
            if let Role::Puzzle(rank) = role { Some((*rank, at)) } else { None }
        });
        let mut puzzles =
            SmallVec::from_iter(BTreeSet::from_iter(ranked).into_iter().map(|(_, at)| at));
        if let Some(column) = &dialect.column {
            let named = names.iter().position(|name| name.trim().eq_ignore_ascii_case(column));
            let numbered = column.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            puzzles = named.or(numbered.filter(|_| !puzzles.is_empty())).into_iter().collect();
        }
        // Only the first is the id, and `output` beside `solution` is a guess.
        let id = roles.iter().position(|&role| role == Role::Id);
        let is_plain_solution = |at: usize| roles[at] == Role::Solution && !is_vague(&names[at]);
        let has_plain_solution = (0..names.len()).any(is_plain_solution);
        for (at, role) in roles.iter_mut().enumerate() {
            let is_no_solution =
                || dialect.ignores(&names[at]) || (has_plain_solution && is_vague(&names[at]));
            if (*role == Role::Id && Some(at) != id)
                || (*role == Role::Solution && is_no_solution())
            {
                *role = Role::Described;
            }
        }
        let findings = names.iter().flat_map(|name| fields::of_name(name)).collect();
        Self { names: names.into(), roles, puzzles, findings }
    }

    /// Reads the puzzle, and gives every other field to the judge. `locate` turns a fault in the
    /// text of the puzzle into an error.
    pub fn read(
        &self,
        line: u64,
        fields: &[Field<'_>],
        dialect: &mut Dialect,
        locate: impl Fn(&[u8], Fault) -> ParseError,
    ) -> Entry {
        let field = |at: usize| fields.get(at).and_then(Option::as_deref);
        let is_long = |at: &usize| field(*at).is_some_and(|text| text.len() >= 16);
        let chosen = self.puzzles.iter().copied().find(is_long).or(self.puzzles.first().copied());
        let text = chosen.and_then(field).unwrap_or_default();
        let refuse = |cause: Message| Entry::invalid(ParseError::new(line, None, cause));
        let mut entry = match chosen {
            None => return refuse(self.no_puzzle()),
            Some(at) if text.is_empty() => refuse(format!("field {} has no puzzle", at + 1).into()),
            _ if dialect.column.is_none() && is_displaced(text, fields) => {
                let cause = Message::from("the field of the puzzle has a full grid, ")
                    .text("and another has blanks, so the names may be out of step; if not, give ")
                    .remedy(Remedy::Column);
                refuse(cause)
            }
            // Our own tables hold the JSON of f-puzzles where no line can hold the pencil marks.
            _ if text.starts_with(b"{\"") => match serde_json::from_slice(text) {
                Ok(object) if fpuzzles::is_one(&object) => fpuzzles::read(line, &object, dialect),
                _ => refuse("expected a puzzle, as a string or a list".into()),
            },
            _ if link::is_link(text) => {
                let (mut entry, address) = link::read(line, text, dialect);
                entry.judge_text(&text[address.len()..], Place::Remark);
                entry
            }
            _ => Entry::new(line, dialect.read_puzzle(text).map_err(|fault| locate(text, fault))),
        };
        self.findings.iter().for_each(|finding| entry.add(finding.clone()));
        if let Some(at) = chosen.filter(|&at| !matches!(self.roles[at], Role::Puzzle(_))) {
            // A name such as `killer` says what kind of puzzles the column has.
            entry.judge_text(self.names[at].as_bytes(), Place::Comment);
        }
        let mut beside = Beside { names: Some(self.names.clone()), ..Beside::default() };
        entry.kept().id().inspect(|title| beside.set_id(title));
        for (at, (name, &role)) in self.names.iter().zip(&self.roles).enumerate() {
            let value = field(at).filter(|_| Some(at) != chosen);
            let kept = value.filter(|value| !entry.judge_field(name, role, value, dialect));
            match kept.map(tidy::text) {
                Some(id) if role == Role::Id => {
                    beside.set_id(&id);
                    beside.push(None);
                }
                kept => beside.push(kept.as_deref()),
            }
        }
        entry.kept().beside = Some(beside);
        entry
    }

    fn no_puzzle(&self) -> Message {
        let keys = self.names.iter().take(MOST_NAMED).map(|name| quoted(name.as_bytes()));
        let keys = Vec::from_iter(keys).join(", ");
        let among = if keys.is_empty() { keys } else { format!(" among {keys}") };
        Message::from(format!("there is no key \"puzzle\"{among}; "))
            .text("if one holds just the cells, name it with ")
            .remedy(Remedy::Column)
    }
}

/// Whether the text is rather the solution of a puzzle in another field.
fn is_displaced(text: &[u8], fields: &[Field<'_>]) -> bool {
    let is_puzzle = |field: &Cow<'_, [u8]>| {
        (holds_cells(field) || field.len() > 40 && is_like_cells(field))
            && has_blanks(field)
            && !is_jigsaw(field)
    };
    text.len() == 81
        && text.iter().all(|symbol| matches!(symbol, b'1'..=b'9'))
        && fields.iter().flatten().any(is_puzzle)
}
