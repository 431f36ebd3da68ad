//! Why a puzzle cannot be written in some form.

/// The form has no way to say some of the puzzle. Its [line](crate::sudoku::Puzzle::to_line) with a
/// note holds everything.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{form} cannot hold {what}")]
pub struct WriteError {
    pub(super) form: &'static str,
    pub(super) what: String,
}

impl WriteError {
    /// Names each kind of these rules, if there are any.
    pub(super) fn of_rules(
        form: &'static str,
        names: impl IntoIterator<Item = &'static str>,
    ) -> Result<(), Self> {
        let names = Vec::from_iter(std::collections::BTreeSet::from_iter(names));
        match names.len() {
            0 => Ok(()),
            1 => Err(Self { form, what: format!("the rule {}", names[0]) }),
            _ => Err(Self { form, what: format!("the rules {}", names.join(", ")) }),
        }
    }
}
