//! A record from named fields: a row of a table, an object, or an element.

use std::borrow::Cow;

use std::sync::Arc;

use compact_str::CompactString;
use smallvec::{SmallVec, smallvec};

use super::{fpuzzles, link, tatham};
use crate::sudoku::formats::read::dialect::{Dialect, Fault};
use crate::sudoku::formats::read::judge::{Entry, Finding, Place, fields};
use crate::sudoku::formats::read::record::PackedFields;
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
        let puzzles = puzzle_fields(&names, &roles, dialect);
        // Only the first id counts, and `output` beside `solution` is a guess.
        let id = roles.iter().position(|&role| role == Role::Id);
        let is_plain_solution = |at: usize| roles[at] == Role::Solution && !is_vague(&names[at]);
        let has_plain_solution = (0..names.len()).any(is_plain_solution);
        for (at, role) in roles.iter_mut().enumerate() {
            let name = &names[at];
            let is_demoted = match role {
                Role::Id => Some(at) != id,
                Role::Solution => dialect.ignores(name) || (has_plain_solution && is_vague(name)),
                _ => false,
            };
            if is_demoted {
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
        let Some(chosen) = chosen else {
            return Entry::invalid(ParseError::new(line, None, self.no_puzzle()));
        };
        let text = field(chosen).unwrap_or_default();
        let refuse = |cause: Message| Entry::invalid(ParseError::new(line, None, cause));
        let mut entry = if text.is_empty() {
            refuse(format!("field {} has no puzzle", chosen + 1).into())
        } else if dialect.column.is_none() && is_displaced(text, fields) {
            let cause = Message::from("the field of the puzzle has a full grid, ")
                .text("and another has blanks, so the names may be out of step; if not, give ")
                .remedy(Remedy::Column);
            refuse(cause)
        } else if text.starts_with(b"{\"") {
            // Our own tables hold the JSON of f-puzzles where no line can hold the pencil marks.
            match serde_json::from_slice(text) {
                Ok(object) if fpuzzles::is_one(&object) => fpuzzles::read(line, &object, dialect),
                _ => refuse("expected a puzzle, as a string or a list".into()),
            }
        } else if tatham::is_one(text) {
            Entry::new(line, tatham::read(text, dialect).map_err(|fault| fault.on_line(line)))
        } else if link::is_link(text) {
            let (mut entry, address) = link::read(line, text, dialect);
            entry.judge_text(&text[address.len()..], Place::Remark);
            entry
        } else {
            Entry::new(line, dialect.read_puzzle(text).map_err(|fault| locate(text, fault)))
        };
        entry.add_all(self.findings.iter().cloned());
        // The caller may have given the number of a column that the record lacks.
        if let Some(name) = self.names.get(chosen)
            && !matches!(self.roles[chosen], Role::Puzzle(_))
        {
            // A name such as `killer` says what kind of puzzles the column has.
            entry.judge_text(name.as_bytes(), Place::Comment);
        }
        self.judge_other_fields(&mut entry, fields, chosen, dialect);
        entry
    }

    /// Judges every field but the puzzle's, and keeps those that the judge does not use up.
    #[inline]
    fn judge_other_fields(
        &self,
        entry: &mut Entry,
        fields: &[Field<'_>],
        puzzle_field: usize,
        dialect: &Dialect,
    ) {
        let mut packed =
            PackedFields { names: Some(self.names.clone()), ..PackedFields::default() };
        if let Some(title) = entry.kept().id() {
            packed.set_id(title);
        }
        for (at, (name, &role)) in self.names.iter().zip(&self.roles).enumerate() {
            let value = match fields.get(at) {
                Some(Some(value)) if at != puzzle_field => value,
                _ => {
                    packed.push_absent();
                    continue;
                }
            };
            let is_used_up = entry.judge_field(name, role, value, dialect);
            if is_used_up {
                packed.push_absent();
            } else if role == Role::Id {
                packed.set_id(&tidy::text(value));
                packed.push_absent();
            } else {
                packed.push(&tidy::text(value));
            }
        }
        entry.kept().packed = Some(packed);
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

/// The fields that may hold the puzzle, the likeliest first, or the one that the caller has named.
fn puzzle_fields(
    names: &[CompactString],
    roles: &[Role],
    dialect: &Dialect,
) -> SmallVec<[usize; 2]> {
    let mut ranked = Vec::new();
    for (at, role) in roles.iter().enumerate() {
        if let Role::Puzzle(rank) = *role {
            ranked.push((rank, at));
        }
    }
    ranked.sort_unstable();
    let Some(column) = &dialect.column else {
        return ranked.into_iter().map(|(_, at)| at).collect();
    };
    if let Some(at) = names.iter().position(|name| name.trim().eq_ignore_ascii_case(column)) {
        return smallvec![at];
    }
    // A number counts only if some name shows that these are the names of a puzzle's fields.
    match column.parse::<usize>() {
        Ok(number) if number > 0 && !ranked.is_empty() => smallvec![number - 1],
        _ => SmallVec::new(),
    }
}

/// Whether the text is rather the solution of a puzzle in another field.
fn is_displaced(text: &[u8], fields: &[Field<'_>]) -> bool {
    let is_puzzle = |field: &Cow<'_, [u8]>| {
        (holds_cells(field) || (field.len() > 40 && is_like_cells(field)))
            && has_blanks(field)
            && !is_jigsaw(field)
    };
    text.len() == 81
        && text.iter().all(|symbol| matches!(symbol, b'1'..=b'9'))
        && fields.iter().flatten().any(is_puzzle)
}
