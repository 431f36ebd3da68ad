//! The cells that hold certain values are one connected area.

use smallvec::SmallVec;

use super::{Automaton, TooLarge};
use crate::sudoku::grid::Cell;
use crate::sudoku::grid::digits::{self, Digits};

/// For each of some cells, the positions of those that share an edge with it. Where it has no such
/// neighbour, the entry is the position of the cell itself.
pub(crate) type Neighbours = Vec<[u16; 4]>;

/// The neighbours among cells that are in reading order.
pub(crate) fn neighbours_among(cells: &[Cell]) -> Neighbours {
    let around = |(position, cell): (usize, &Cell)| {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, across)| {
            let found = cell.moved(down, across).and_then(|next| cells.binary_search(&next).ok());
            found.unwrap_or(position) as u16
        })
    };
    cells.iter().enumerate().map(around).collect()
}

#[derive(Clone, PartialEq)]
pub(crate) struct Connected {
    /// In reading order.
    pub cells: Vec<u16>,
    pub neighbours: Neighbours,
    /// A cell with one of these values is a *member*. There must be one at least.
    pub values: Digits,
    /// The number of members, if that is given.
    pub size: Option<usize>,
}

/// A state of the automaton, which reads the cells in order.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Frontier {
    /// The members that have a neighbour still to be read, each with the first of them that it is joined to.
    members: SmallVec<[(u16, u16); 12]>,
    /// Whether an area is complete, so that no further member may come.
    is_closed: bool,
    /// The members so far, if their number is given.
    count: usize,
}

impl Connected {
    pub(super) fn holds(&self, values: &[u8]) -> bool {
        let is_member = |&cell: &u16| self.values & digits::only(values[usize::from(cell)]) != 0;
        let mut unreached = Vec::from_iter(self.cells.iter().map(is_member));
        let count = unreached.iter().filter(|&&is_member| is_member).count();
        let Some(first) = unreached.iter().position(|&is_member| is_member) else { return false };
        let mut open = vec![first];
        while let Some(position) = open.pop() {
            if unreached[position] {
                unreached[position] = false;
                open.extend(self.neighbours[position].map(usize::from));
            }
        }
        !unreached.contains(&true) && self.size.is_none_or(|size| size == count)
    }

    pub(super) fn automaton(
        &self,
        candidates: &[Digits],
        room: usize,
    ) -> Result<Automaton, TooLarge> {
        let step = |frontier: &Frontier, position: usize, value: i32| {
            let mut next = frontier.clone();
            if self.values & digits::only(value as u8) != 0 {
                self.add_member(&mut next, position as u16)?;
            }
            self.drop_finished_members(&mut next, position as u16)?;
            Some(next)
        };
        let accepts =
            |frontier: &Frontier| frontier.is_closed && frontier.count == self.size.unwrap_or(0);
        Automaton::new((&self.cells, candidates, room), Frontier::default(), step, accepts)
    }

    /// Joins a new member to its neighbours, unless no further member may come.
    fn add_member(&self, frontier: &mut Frontier, position: u16) -> Option<()> {
        if frontier.is_closed || self.size == Some(frontier.count) {
            return None;
        }
        if self.size.is_some() {
            frontier.count += 1;
        }
        let neighbours = self.neighbours[usize::from(position)];
        let touched = frontier.members.iter().filter(|(member, _)| neighbours.contains(member));
        let joined: SmallVec<[u16; 4]> = touched.map(|&(_, area)| area).collect();
        for (_, area) in frontier.members.iter_mut().filter(|(_, area)| joined.contains(area)) {
            *area = position;
        }
        frontier.members.push((position, position));
        Some(())
    }

    /// Forgets the members whose neighbours have all been read. Fails if that ends one of several areas.
    fn drop_finished_members(&self, frontier: &mut Frontier, position: u16) -> Option<()> {
        let before = std::mem::take(&mut frontier.members);
        let is_open =
            |member: u16| self.neighbours[usize::from(member)].iter().any(|&next| next > position);
        for &(member, area) in &before {
            let first_open =
                before.iter().find(|&&(other, other_area)| other_area == area && is_open(other));
            match first_open {
                Some(&(first, _)) if is_open(member) => frontier.members.push((member, first)),
                Some(_) => {}
                None if before.iter().all(|&(_, other_area)| other_area == area) => {
                    frontier.is_closed = true;
                }
                None => return None,
            }
        }
        Some(())
    }

    pub(super) fn words(&self) -> Vec<u64> {
        let neighbours = self.neighbours.iter().flatten().map(|&position| position.into());
        [self.values, self.size.map_or(u64::MAX, |size| size as u64)]
            .into_iter()
            .chain(neighbours)
            .collect()
    }
}
