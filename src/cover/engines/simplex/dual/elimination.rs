//! Factors a basis by Gaussian elimination, with pivots that keep it sparse (Markowitz's rule).

use super::sparse_vector::TINY;
use crate::cover::model::Lists;
use crate::runtime::{Halted, Meter, Stop};

/// A pivot is at least this part of its column's largest entry, which keeps rounding small.
const STABLE_PART: f64 = 0.1;
/// A column with no larger entry depends on the others.
const LEAST_PIVOT: f64 = 1e-7;
/// An entry is held while it is eliminated, twice in the factors, and in some of their changes.
const BYTES_PER_ENTRY: usize = 160;

#[derive(Clone, Copy)]
pub(super) struct Pivot {
    pub row: u32,
    pub place: u32,
    pub inverse: f64,
}

/// An entry of a factor is a row, a place and its value over that of a pivot.
#[derive(Default)]
pub(super) struct Elimination {
    /// In the order of elimination.
    pub pivots: Vec<Pivot>,
    /// What was below each pivot in its column, and what was beside it in its row.
    pub lower: Vec<(u32, u32, f64)>,
    pub upper: Vec<(u32, u32, f64)>,
    /// The places whose columns depend on the others, each with a row that got no pivot.
    pub singular: Vec<(usize, usize)>,
}

/// `columns` has the entries of each place. The meter is stopped if the factors pass `memory` bytes.
pub(super) fn eliminate(
    size: usize,
    columns: &Lists<(u32, f64)>,
    memory: usize,
    meter: &mut Meter,
) -> Result<Elimination, Halted> {
    let mut elimination = Elimination::default();
    eliminate_singletons(size, columns, &mut elimination, meter)?;
    if elimination.pivots.len() == size {
        return Ok(elimination);
    }
    let mut active = ActiveSubmatrix::new(size, columns, &elimination.pivots);
    let mut dependent = Vec::new();
    while let Some((place, row)) = active.next_pivot() {
        match row {
            Some(row) => active.eliminate(row, place, &mut elimination),
            None => dependent.push(place),
        }
        meter.busy(std::mem::take(&mut active.work))?;
        if active.filled_in > memory / BYTES_PER_ENTRY {
            meter.halt(Stop::Memory);
            return Err(Halted);
        }
    }
    let rows = (0..size).filter(|&row| !active.is_pivoted[row]);
    elimination.singular = dependent.into_iter().zip(rows).collect();
    Ok(elimination)
}

/// Pivots on columns that have one entry left. That changes no other entry, and is most of a sparse
/// basis.
fn eliminate_singletons(
    size: usize,
    columns: &Lists<(u32, f64)>,
    elimination: &mut Elimination,
    meter: &mut Meter,
) -> Result<(), Halted> {
    let rows = Lists::grouped(size, meter, || {
        (0..size).flat_map(|place| {
            columns
                .get(place)
                .iter()
                .map(move |&(row, value)| (row as usize, (place as u32, value)))
        })
    })?;
    meter.busy(20 * size + 4 * columns.values().len())?;
    let mut counts = Vec::from_iter((0..size).map(|place| columns.get(place).len()));
    let mut is_pivoted = vec![false; size];
    let mut singletons = Vec::from_iter((0..size as u32).filter(|&at| counts[at as usize] == 1));
    while let Some(place) = singletons.pop() {
        let left = columns.get(place as usize).iter().find(|&&(row, _)| !is_pivoted[row as usize]);
        let Some(&(row, pivot)) = left.filter(|(_, value)| value.abs() >= LEAST_PIVOT) else {
            continue;
        };
        is_pivoted[row as usize] = true;
        let inverse = 1.0 / pivot;
        elimination.pivots.push(Pivot { row, place, inverse });
        for &(other, value) in rows.get(row as usize).iter().filter(|&&(at, _)| at != place) {
            elimination.upper.push((row, other, value * inverse));
            counts[other as usize] -= 1;
            if counts[other as usize] == 1 {
                singletons.push(other);
            }
        }
    }
    Ok(())
}

/// The rows and places that have no pivot yet.
struct ActiveSubmatrix {
    rows: Vec<Vec<(u32, f64)>>,
    is_pivoted: Vec<bool>,
    /// Per place, the rows that have or once had an entry there, and how many still have.
    rows_at: Vec<Vec<u32>>,
    counts: Vec<u32>,
    is_placed: Vec<bool>,
    open_places: Vec<u32>,
    /// The places and the rows that were seen to have one entry. A pivot there causes no fill-in.
    single_places: Vec<u32>,
    single_rows: Vec<u32>,
    /// The pivot's row as a dense vector, by place.
    spread: Vec<SpreadEntry>,
    filled_in: usize,
    work: usize,
}

#[derive(Clone, Copy)]
struct SpreadEntry {
    value: f64,
    /// The last row that was seen to have an entry at this place too.
    last_row: u32,
}

/// An entry of the chosen column, which may become the pivot.
struct PivotCandidate {
    row: usize,
    row_length: usize,
    magnitude: f64,
}

impl ActiveSubmatrix {
    /// What is left of the columns after pivots that changed no entry.
    fn new(size: usize, columns: &Lists<(u32, f64)>, pivots: &[Pivot]) -> Self {
        let mut is_pivoted = vec![false; size];
        let mut is_placed = vec![false; size];
        for pivot in pivots {
            is_pivoted[pivot.row as usize] = true;
            is_placed[pivot.place as usize] = true;
        }
        let all = || 0..size as u32;
        let open_places = Vec::from_iter(all().filter(|&place| !is_placed[place as usize]));
        let mut rows = vec![Vec::new(); size];
        let mut rows_at = vec![Vec::new(); size];
        let mut work = 15 * size + 120 * open_places.len();
        for &place in &open_places {
            for &(row, value) in columns.get(place as usize) {
                if !is_pivoted[row as usize] {
                    rows[row as usize].push((place, value));
                    rows_at[place as usize].push(row);
                    work += 15;
                }
            }
        }
        Self {
            is_pivoted,
            counts: rows_at.iter().map(|rows| rows.len() as u32).collect(),
            is_placed,
            open_places,
            single_places: all().filter(|&place| rows_at[place as usize].len() == 1).collect(),
            single_rows: all().filter(|&row| rows[row as usize].len() == 1).collect(),
            spread: vec![SpreadEntry { value: 0.0, last_row: u32::MAX }; size],
            filled_in: 0,
            work,
            rows,
            rows_at,
        }
    }

    /// A place, with its pivot's row unless its column depends on those before.
    fn next_pivot(&mut self) -> Option<(usize, Option<usize>)> {
        let place = self.sparsest_place()?;
        self.is_placed[place] = true;
        let mut candidates = Vec::new();
        for row in self.rows_at[place].iter().map(|&row| row as usize) {
            let entries = &self.rows[row];
            self.work += 4 + entries.len() / 2;
            if let Some(&(_, value)) = entries.iter().find(|&&(at, _)| at as usize == place) {
                candidates.push(PivotCandidate {
                    row,
                    row_length: entries.len(),
                    magnitude: value.abs(),
                });
            }
        }
        let largest = candidates.iter().map(|candidate| candidate.magnitude).fold(0.0, f64::max);
        let threshold = (STABLE_PART * largest).max(LEAST_PIVOT);
        let stable = candidates.iter().filter(|candidate| candidate.magnitude >= threshold);
        let shortest = stable.min_by_key(|candidate| candidate.row_length);
        Some((place, shortest.map(|candidate| candidate.row)))
    }

    fn sparsest_place(&mut self) -> Option<usize> {
        while let Some(place) = self.single_places.pop().map(|place| place as usize) {
            if !self.is_placed[place] && self.counts[place] == 1 {
                return Some(place);
            }
        }
        while let Some(row) = self.single_rows.pop() {
            if let [(place, _)] = self.rows[row as usize][..]
                && !self.is_placed[place as usize]
            {
                return Some(place as usize);
            }
        }
        self.work += self.open_places.len();
        self.open_places.retain(|&place| !self.is_placed[place as usize]);
        self.open_places.iter().map(|&place| place as usize).min_by_key(|&place| self.counts[place])
    }

    fn eliminate(&mut self, pivot_row: usize, place: usize, elimination: &mut Elimination) {
        let mut pivot_entries = std::mem::take(&mut self.rows[pivot_row]);
        let inverse = 1.0 / take_entry(&mut pivot_entries, place).expect("a pivot is an entry");
        self.is_pivoted[pivot_row] = true;
        elimination.pivots.push(Pivot { row: pivot_row as u32, place: place as u32, inverse });
        for &(other_place, value) in &pivot_entries {
            elimination.upper.push((pivot_row as u32, other_place, value * inverse));
            self.spread[other_place as usize] = SpreadEntry { value, last_row: u32::MAX };
            self.lose_entry(other_place);
        }
        for row in std::mem::take(&mut self.rows_at[place]) {
            let mut row_entries = std::mem::take(&mut self.rows[row as usize]);
            if let Some(value) = take_entry(&mut row_entries, place) {
                elimination.lower.push((row, place as u32, value * inverse));
                self.subtract(row, &mut row_entries, value * inverse, &pivot_entries);
            }
            self.rows[row as usize] = row_entries;
        }
        for &(other_place, _) in &pivot_entries {
            self.spread[other_place as usize].value = 0.0;
        }
    }

    /// Takes a multiple of the pivot's row, which is spread out, from another.
    fn subtract(
        &mut self,
        row: u32,
        row_entries: &mut Vec<(u32, f64)>,
        times: f64,
        pivot_row: &[(u32, f64)],
    ) {
        self.work += 20 + 2 * (row_entries.len() + pivot_row.len());
        row_entries.retain_mut(|(place, value)| {
            let spread = &mut self.spread[*place as usize];
            *value -= times * spread.value;
            spread.last_row = row;
            let is_kept = value.abs() > TINY;
            if !is_kept {
                self.lose_entry(*place);
            }
            is_kept
        });
        for &(place, value) in pivot_row {
            if self.spread[place as usize].last_row != row {
                row_entries.push((place, -times * value));
                self.rows_at[place as usize].push(row);
                self.counts[place as usize] += 1;
                self.filled_in += 1;
            }
        }
        if row_entries.len() == 1 {
            self.single_rows.push(row);
        }
    }

    fn lose_entry(&mut self, place: u32) {
        self.counts[place as usize] -= 1;
        if self.counts[place as usize] == 1 {
            self.single_places.push(place);
        }
    }
}

fn take_entry(row: &mut Vec<(u32, f64)>, place: usize) -> Option<f64> {
    let index = row.iter().position(|&(at, _)| at as usize == place)?;
    let (_, value) = row.swap_remove(index);
    Some(value)
}
