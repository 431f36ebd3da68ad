//! The way from an assumption to a conclusion, in words.

use crate::sudoku::logic::marks::{Cells, Mark};
use crate::sudoku::logic::{Names, Technique};

#[derive(Clone, Copy)]
pub(super) enum Why {
    Assumed,
    /// By this true candidate.
    Excluded(Mark),
    LastInCell,
    LastInHouse(usize),
    Basic(Technique, Cells),
}

/// One node of a chain.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub mark: Mark,
    pub is_true: bool,
    pub why: Why,
    /// Whether the link before it is among its grounds.
    pub follows: bool,
}

/// The assumption is first, and each link follows from some before it.
#[derive(Clone)]
pub(super) struct Proof(pub Vec<Link>);

impl Proof {
    pub fn cells(&self) -> Cells {
        self.0.iter().fold(0, |cells, link| cells | 1 << link.mark.cell)
    }

    pub fn words(&self, names: &Names<'_>) -> String {
        let claim = |link: &Link| names.claim(link.mark, link.is_true);
        let steps = self.0[1..].iter().map(|link| {
            let why = match link.why {
                Why::Excluded(by) if !link.follows => {
                    format!(" (by {})", names.claim(by, true))
                }
                Why::Assumed | Why::Excluded(_) => String::new(),
                Why::LastInCell => " (last candidate)".into(),
                Why::LastInHouse(house) => format!(" (last place in {})", names.house(house)),
                Why::Basic(technique, cells) => {
                    format!(" ({technique} around {})", names.cells(cells))
                }
            };
            format!("{} {}{why}", if link.follows { " →" } else { "," }, claim(link))
        });
        claim(&self.0[0]) + &String::from_iter(steps)
    }
}
