//! Why a puzzle cannot be written in some form.

use std::collections::BTreeMap;

use crate::sudoku::grid::Geometry;
use crate::sudoku::rules::Rule;

/// A longer rule is named without its numbers and cells.
const LONGEST_EXAMPLE: usize = 80;

/// The form has no way to say some of the puzzle. Its [line](crate::sudoku::Puzzle::to_line) with a
/// rule string holds everything.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{form} cannot hold {what}")]
pub struct WriteError {
    pub(super) form: &'static str,
    pub(super) what: String,
}

impl WriteError {
    /// Fails unless the geometry is [usual](Geometry::is_usual).
    pub(super) fn of_geometry(form: &'static str, geometry: &Geometry) -> Result<(), Self> {
        let rows = geometry.rows();
        let columns = geometry.columns();
        let what = if geometry.is_usual() {
            return Ok(());
        } else if geometry.has_holes() {
            "a board with holes".into()
        } else if geometry.has_extra_cells() {
            "extra cells".into()
        } else {
            format!(
                "a {rows}×{columns} grid with the values from {} to {}",
                geometry.least(),
                geometry.greatest()
            )
        };
        Err(Self { form, what })
    }

    /// Fails if there are any rules, with an error that names each kind. The first rule is spelt out
    /// as well, since the form may hold other rules of that kind.
    pub(super) fn of_rules<'a>(
        form: &'static str,
        rules: impl IntoIterator<Item = &'a Rule>,
    ) -> Result<(), Self> {
        let mut kinds = BTreeMap::new();
        for rule in rules {
            kinds.entry(rule.name()).or_insert(rule);
        }
        let Some(first) = kinds.values().next() else { return Ok(()) };
        let names = Vec::from_iter(kinds.keys().copied()).join(", ");
        let noun = if kinds.len() == 1 { "rule" } else { "rules" };
        let mut what = format!("the {noun} {names}");
        let example = first.to_string();
        if example != first.name() && example.len() <= LONGEST_EXAMPLE {
            what += &format!(", as in {example}");
        }
        Err(Self { form, what })
    }
}
