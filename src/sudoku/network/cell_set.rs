//! Sets of cells, and their division into cells that must differ.

use smallvec::{SmallVec, smallvec};

use crate::runtime::members;
use crate::sudoku::constraints::Layout;

/// A bit for each cell.
#[derive(Clone)]
pub(super) struct CellSet(SmallVec<[u64; 4]>);

impl CellSet {
    pub fn of(cells: impl IntoIterator<Item = u16>, layout: &Layout) -> Self {
        let mut words: SmallVec<_> = smallvec![0; layout.words];
        for cell in cells {
            words[usize::from(cell / 64)] |= 1 << (cell % 64);
        }
        Self(words)
    }

    pub fn cells(&self) -> impl Iterator<Item = u16> {
        members(self.0.iter().copied()).map(|cell| cell as u16)
    }

    pub fn has(&self, cell: u16) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    fn remove(&mut self, cell: u16) {
        self.0[usize::from(cell / 64)] &= !(1 << (cell % 64));
    }

    fn first(&self) -> Option<u16> {
        self.cells().next()
    }

    fn intersect_with(&mut self, other_set: &[u64]) {
        for (word, other_word) in self.0.iter_mut().zip(other_set) {
            *word &= other_word;
        }
    }

    fn count_shared(&self, other_set: &[u64]) -> u32 {
        self.0
            .iter()
            .zip(other_set)
            .map(|(word, other_word)| (word & other_word).count_ones())
            .sum()
    }

    /// The cells that see all of `cells`, or no cell if `cells` is empty.
    fn seeing(cells: &[u16], layout: &Layout) -> Self {
        let start = if cells.is_empty() { 0 } else { u64::MAX };
        let mut seeing = Self(smallvec![start; layout.words]);
        for &cell in cells {
            seeing.intersect_with(layout.peer_set(cell.into()));
        }
        seeing
    }

    /// Divides the set into large groups of cells that see each other.
    pub fn groups(self, layout: &Layout) -> Vec<Vec<u16>> {
        let greedy = self.clone().largest_first(layout);
        if greedy.len() <= 2 {
            return greedy;
        }
        // The sum of the squares of the sizes favours large groups. The greedy division wins a tie.
        let squares =
            |groups: &Vec<Vec<u16>>| groups.iter().map(|group| group.len().pow(2)).sum::<usize>();
        self.divisions(layout).chain([greedy]).max_by_key(squares).unwrap_or_default()
    }

    /// The set divided by the rows, by the columns and by the regions. An extra cell is a group by itself.
    pub fn divisions(&self, layout: &Layout) -> impl Iterator<Item = Vec<Vec<u16>>> {
        layout.partitions().map(|houses| {
            let inside = |house: &Vec<u16>| {
                Vec::from_iter(house.iter().copied().filter(|&cell| self.has(cell)))
            };
            let is_extra = |&cell: &u16| usize::from(cell) >= layout.geometry.grid_cell_count();
            let extra_cells = self.cells().filter(is_extra).map(|cell| vec![cell]);
            houses.iter().map(inside).filter(|group| !group.is_empty()).chain(extra_cells).collect()
        })
    }

    /// A greedy division. Each group starts from the house with the most cells that are left, and
    /// then takes in any further cells that see the whole group.
    fn largest_first(mut self, layout: &Layout) -> Vec<Vec<u16>> {
        let mut groups = Vec::new();
        while let Some(first) = self.first() {
            let mut group = self.most_in_one_house(layout).unwrap_or_else(|| vec![first]);
            let mut joiners = Self::seeing(&group, layout);
            joiners.intersect_with(&self.0);
            while let Some(cell) = joiners.first() {
                group.push(cell);
                joiners.intersect_with(layout.peer_set(cell.into()));
            }
            for &cell in &group {
                self.remove(cell);
            }
            groups.push(group);
        }
        groups
    }

    /// The part of the set in the first house that has the most of it, if that is two cells or more.
    fn most_in_one_house(&self, layout: &Layout) -> Option<Vec<u16>> {
        let houses = layout.house_sets.chunks(layout.words).rev();
        let house = houses.max_by_key(|house| self.count_shared(house))?;
        if self.count_shared(house) < 2 {
            return None;
        }
        let mut inside = self.clone();
        inside.intersect_with(house);
        Some(inside.cells().collect())
    }
}
