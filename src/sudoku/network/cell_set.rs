//! Sets of cells, and their division into cells that must differ.

use smallvec::{SmallVec, smallvec};

use crate::runtime::members;
use crate::sudoku::constraints::Layout;

#[derive(Clone)]
pub(super) struct CellSet(SmallVec<[u64; 4]>);

impl CellSet {
    pub fn of(cells: impl IntoIterator<Item = u16>, layout: &Layout) -> Self {
        let mut words: SmallVec<_> = smallvec![0; layout.words];
        cells.into_iter().for_each(|cell| words[usize::from(cell / 64)] |= 1 << (cell % 64));
        Self(words)
    }

    pub fn cells(&self) -> impl Iterator<Item = u16> {
        members(self.0.iter().copied()).map(|cell| cell as u16)
    }

    pub fn has(&self, cell: u16) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    fn keep(&mut self, other: &[u64]) {
        self.0.iter_mut().zip(other).for_each(|(own, other)| *own &= other);
    }

    fn shared(&self, other: &[u64]) -> u32 {
        self.0.iter().zip(other).map(|(own, other)| (own & other).count_ones()).sum()
    }

    /// The cells that see all of these.
    fn seeing(cells: &[u16], layout: &Layout) -> Self {
        let mut seeing = Self(smallvec![if cells.is_empty() { 0 } else { u64::MAX }; layout.words]);
        cells.iter().for_each(|&cell| seeing.keep(layout.peer_set(cell.into())));
        seeing
    }

    /// Divides it into large groups of cells that see each other.
    pub fn groups(self, layout: &Layout) -> Vec<Vec<u16>> {
        let greedy = self.clone().largest_first(layout);
        let others = (greedy.len() > 2).then(|| self.divisions(layout)).into_iter().flatten();
        let squares =
            |groups: &Vec<Vec<u16>>| groups.iter().map(|own| own.len().pow(2)).sum::<usize>();
        others.chain([greedy]).max_by_key(squares).unwrap_or_default()
    }

    /// Its division by the rows, by the columns and by the regions.
    pub fn divisions(&self, layout: &Layout) -> impl Iterator<Item = Vec<Vec<u16>>> {
        layout.partitions().map(|houses| {
            let inside = |house: &Vec<u16>| {
                Vec::from_iter(house.iter().copied().filter(|&cell| self.has(cell)))
            };
            houses.iter().map(inside).filter(|own| !own.is_empty()).collect()
        })
    }

    fn largest_first(mut self, layout: &Layout) -> Vec<Vec<u16>> {
        let mut groups = Vec::new();
        while let Some(first) = { self.cells().next() } {
            let houses = layout.house_sets.chunks(layout.words).rev();
            let mut group = match houses.map(|own| (self.shared(own), own)).max_by_key(|own| own.0)
            {
                Some((2.., house)) => {
                    let mut inside = self.clone();
                    inside.keep(house);
                    inside.cells().collect()
                }
                _ => vec![first],
            };
            let mut joiners = Self::seeing(&group, layout);
            joiners.keep(&self.0);
            while let Some(cell) = { joiners.cells().next() } {
                group.push(cell);
                joiners.keep(layout.peer_set(cell.into()));
            }
            group.iter().for_each(|&cell| self.0[usize::from(cell / 64)] &= !(1 << (cell % 64)));
            groups.push(group);
        }
        groups
    }
}
