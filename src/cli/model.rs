//! An exact cover as the commands take it: from a file of any kind, with `--force`, `--forbid` and
//! `--fixed-by`.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use quadrille::ReadError;
use quadrille::cover::{Cover, Group, Problem, Search};
use quadrille::tiling::AnyCover;

use super::signals;

pub struct Model {
    pub stated: AnyCover,
    /// Numbered from 0, as are all options here.
    forced: Vec<usize>,
    forbidden: Vec<usize>,
    fixed_by: Option<Group>,
}

impl Model {
    /// The options are named as they were typed.
    pub fn new(
        stated: AnyCover,
        forced: &[String],
        forbidden: &[String],
        fixed_by: Option<&Path>,
    ) -> Result<Self> {
        let mut model = Self { stated, forced: Vec::new(), forbidden: Vec::new(), fixed_by: None };
        for text in forced {
            model.forced.extend(model.stated.find_options(text)?);
        }
        for text in forbidden {
            model.forbidden.extend(model.stated.find_all_options(text)?);
        }
        model.fixed_by = fixed_by.map(|path| model.read_group(path)).transpose()?;
        Ok(model)
    }

    /// The problem as the file states it.
    pub fn problem(&self) -> &Problem {
        self.stated.problem()
    }

    pub fn read_group(&self, path: &Path) -> Result<Group> {
        read_with(path, |bytes| self.stated.read_group(bytes))
    }

    pub fn read_cover(&self, path: &Path) -> Result<Cover> {
        read_with(path, |bytes| self.stated.read_cover(bytes))
    }

    pub fn search(&self) -> Search<'_> {
        let search = self
            .stated
            .search()
            .force(self.forced.iter().copied())
            .forbid(self.forbidden.iter().copied());
        match &self.fixed_by {
            Some(group) => search.fixed_by(group),
            None => search,
        }
    }

    pub fn is_restricted(&self) -> bool {
        !self.forced.is_empty() || !self.forbidden.is_empty()
    }

    /// The problem with the forced and forbidden options written into it, for other programs.
    pub fn restricted(&self) -> Result<Cow<'_, AnyCover>> {
        ensure!(self.fixed_by.is_none(), "--fixed-by is for solve, check, count and sample");
        if !self.is_restricted() {
            return Ok(Cow::Borrowed(&self.stated));
        }
        Ok(Cow::Owned(self.stated.restricted(&self.forced, &self.forbidden)?))
    }
}

fn read_with<T>(path: &Path, read: impl FnOnce(&[u8]) -> Result<T, ReadError>) -> Result<T> {
    let bytes = signals::while_waiting(|| std::fs::read(path));
    let bytes = bytes.with_context(|| format!("cannot open {}", path.display()))?;
    read(&bytes).with_context(|| path.display().to_string())
}
