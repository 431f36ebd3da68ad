//! An exact cover as the commands take it: from a file of any kind, with `--force` and `--forbid`.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use quadrille::cover::{Problem, Search};
use quadrille::tiling::AnyCover;

use super::text::counted;

pub struct Model {
    pub stated: AnyCover,
    /// Numbered from 0, as are all options here.
    forced: Vec<usize>,
    forbidden: Vec<usize>,
}

impl Model {
    /// The options are numbered from 1, as they were typed.
    pub fn new(stated: AnyCover, forced: &[usize], forbidden: &[usize]) -> Result<Self> {
        let from_zero = |numbers: &[usize]| numbers.iter().map(|number| number - 1).collect();
        let model = Self { stated, forced: from_zero(forced), forbidden: from_zero(forbidden) };
        let options = model.problem().options().len();
        for &number in forced.iter().chain(forbidden) {
            ensure!(
                number <= options,
                "there is no option {number}: it has {}, numbered from 1",
                counted(options, "option")
            );
        }
        Ok(model)
    }

    /// The problem as the file states it.
    pub fn problem(&self) -> &Problem {
        self.stated.problem()
    }

    pub fn search(&self) -> Search<'_> {
        self.stated
            .search()
            .force(self.forced.iter().copied())
            .forbid(self.forbidden.iter().copied())
    }

    pub fn is_restricted(&self) -> bool {
        !self.forced.is_empty() || !self.forbidden.is_empty()
    }

    /// The problem with the forced and forbidden options written into it, for other programs.
    pub fn restricted(&self) -> Result<Cow<'_, AnyCover>> {
        if !self.is_restricted() {
            return Ok(Cow::Borrowed(&self.stated));
        }
        Ok(Cow::Owned(self.stated.restricted(&self.forced, &self.forbidden)?))
    }
}
