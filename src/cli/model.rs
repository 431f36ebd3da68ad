//! An exact cover as the commands take it: from a file of any kind, with `--force` and `--forbid`.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use quadrille::ParseError;
use quadrille::cover::{Parsed, Problem, Search};
use quadrille::tiling::Tiling;

use super::text::{counted, spaced};

pub enum Stated {
    Cover(Parsed),
    Tiling(Tiling),
}

pub struct Model {
    stated: Stated,
    /// Numbered from 0, as are all options here.
    forced: Vec<usize>,
    forbidden: Vec<usize>,
}

impl Model {
    /// The options are numbered from 1, as they were typed.
    pub fn new(stated: Stated, forced: &[usize], forbidden: &[usize]) -> Result<Self> {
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

    pub fn parsed(&self) -> Option<&Parsed> {
        if let Stated::Cover(parsed) = &self.stated { Some(parsed) } else { None }
    }

    pub fn tiling(&self) -> Option<&Tiling> {
        if let Stated::Tiling(tiling) = &self.stated { Some(tiling) } else { None }
    }

    /// As the file states it.
    pub fn problem(&self) -> &Problem {
        match &self.stated {
            Stated::Cover(parsed) => &parsed.problem,
            Stated::Tiling(tiling) => tiling.problem(),
        }
    }

    pub fn line(&self) -> u64 {
        match &self.stated {
            Stated::Cover(parsed) => parsed.line,
            Stated::Tiling(tiling) => tiling.line(),
        }
    }

    pub fn warnings(&self) -> &[ParseError] {
        match &self.stated {
            Stated::Cover(parsed) => &parsed.warnings,
            Stated::Tiling(tiling) => tiling.warnings(),
        }
    }

    pub fn search(&self) -> Search<'_> {
        let search = self.tiling().map_or_else(|| self.problem().search(), Tiling::search);
        search.force(self.forced.iter().copied()).forbid(self.forbidden.iter().copied())
    }

    pub fn is_restricted(&self) -> bool {
        !self.forced.is_empty() || !self.forbidden.is_empty()
    }

    /// With the forced and forbidden options written into it, for other programs.
    pub fn restricted(&self) -> Result<Cow<'_, Problem>> {
        Ok(match self.is_restricted() {
            true => {
                Cow::Owned(self.problem().restricted(self.forced.clone(), self.forbidden.clone())?)
            }
            false => Cow::Borrowed(self.problem()),
        })
    }

    /// The items of an option, after its piece if that is none of them.
    pub fn describe(&self, option: usize) -> String {
        let items = self.problem().option(option).into_iter().flat_map(|option| option.items());
        let items = Vec::from_iter(items.map(|(item, colour)| match colour {
            Some(colour) => format!("{item}:{colour}"),
            None => item.clone(),
        }));
        let piece = self
            .tiling()
            .and_then(|tiling| tiling.placement(option))
            .map(|own| own.piece.to_owned());
        spaced(piece.filter(|piece| !items.contains(piece)).iter().chain(&items))
    }
}
