//! The steps from an assumption to a conclusion, and their wording.

use crate::sudoku::logic::marks::{Cells, Literal, Mark};
use crate::sudoku::logic::{Names, Technique};

/// Why a link of a proof holds.
#[derive(Clone, Copy)]
pub(super) enum Justification {
    Assumed,
    /// It conflicts with this true candidate.
    ExcludedBy(Mark),
    LastInCell,
    LastInHouse(usize),
    /// A basic pattern on these cells removes it.
    Pattern(Technique, Cells),
}

/// One node of a chain.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub literal: Literal,
    pub justification: Justification,
    /// Whether the link just before it is among its premises.
    pub follows_previous: bool,
}

#[derive(Clone)]
pub(super) struct Proof {
    /// The assumption is first, and each later link follows from some before it.
    pub links: Vec<Link>,
}

impl Proof {
    pub fn cells(&self) -> Cells {
        self.links.iter().fold(0, |cells, link| cells | 1 << link.literal.mark.cell)
    }

    pub fn describe(&self, names: &Names<'_>) -> String {
        let mut text = names.literal(self.links[0].literal);
        for link in &self.links[1..] {
            text += if link.follows_previous { " → " } else { ", " };
            text += &names.literal(link.literal);
            text += &link.remark(names);
        }
        text
    }
}

impl Link {
    /// The justification in brackets, or nothing where the reader needs none.
    fn remark(&self, names: &Names<'_>) -> String {
        match self.justification {
            Justification::ExcludedBy(mark) if !self.follows_previous => {
                format!(" (by {})", names.placement(mark))
            }
            Justification::Assumed | Justification::ExcludedBy(_) => String::new(),
            Justification::LastInCell => " (last candidate)".into(),
            Justification::LastInHouse(house) => format!(" (last place in {})", names.house(house)),
            Justification::Pattern(technique, cells) => {
                format!(" ({technique} around {})", names.cells(cells))
            }
        }
    }
}
