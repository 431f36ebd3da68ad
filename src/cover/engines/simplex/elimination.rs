//! Factors a basis by Gaussian elimination, with pivots that keep it sparse (Markowitz's rule).

use super::factors::{Factors, Pivot, TINY};
use crate::cover::model::Lists;
use crate::runtime::{Halted, Meter, Stop};

/// A pivot is at least this part of its column's largest entry, which keeps rounding small.
const STABLE_PART: f64 = 0.1;
/// A column with no larger entry depends on the others.
const LEAST_PIVOT: f64 = 1e-7;
/// An entry is held while it is eliminated, twice in the factors, and in some of their changes.
const BYTES_PER_ENTRY: usize = 160;

/// The places whose columns depend on the others, each with a row that got no pivot.
pub(super) type Singular = Vec<(usize, usize)>;

/// `entries` are a row, a place and a value. The meter is stopped if the factors pass `memory` bytes.
pub(super) fn factor(
    size: usize,
    entries: impl Iterator<Item = (u32, u32, f64)>,
    memory: usize,
    meter: &mut Meter,
) -> Result<Result<Factors, Singular>, Halted> {
    let mut active = ActiveSubmatrix::new(size, entries);
    let mut factors = Factors::default();
    let mut dependent = Vec::new();
    while let Some((place, row)) = active.next_pivot() {
        match row {
            Some(row) => active.eliminate(row, place, &mut factors),
            None => dependent.push(place),
        }
        meter.busy(std::mem::take(&mut active.work))?;
        if active.filled_in > memory / BYTES_PER_ENTRY {
            meter.stop = meter.stop.or(Some(Stop::Memory));
            return Err(Halted);
        }
    }
    if !dependent.is_empty() {
        let rows = (0..size).filter(|&row| !active.is_pivoted[row]);
        return Ok(Err(dependent.into_iter().zip(rows).collect()));
    }
    let pivots = &factors.pivots;
    let upper = &factors.upper_by_pivot;
    factors.upper_by_place = Lists::grouped(size, meter, || {
        pivots.iter().enumerate().flat_map(|(step, pivot)| {
            upper.get(step).iter().map(|&(place, value)| (place as usize, (pivot.row, value)))
        })
    })?;
    Ok(Ok(factors))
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
    fn new(size: usize, entries: impl Iterator<Item = (u32, u32, f64)>) -> Self {
        let mut rows = vec![Vec::new(); size];
        let mut rows_at = vec![Vec::new(); size];
        let mut work = 120 * size;
        for (row, place, value) in entries {
            rows[row as usize].push((place, value));
            rows_at[place as usize].push(row);
            work += 15;
        }
        let all = || 0..size as u32;
        Self {
            is_pivoted: vec![false; size],
            counts: rows_at.iter().map(|rows| rows.len() as u32).collect(),
            is_placed: vec![false; size],
            open_places: all().collect(),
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

    fn eliminate(&mut self, pivot_row: usize, place: usize, factors: &mut Factors) {
        let mut pivot_entries = std::mem::take(&mut self.rows[pivot_row]);
        let inverse = 1.0 / take_entry(&mut pivot_entries, place).expect("a pivot is an entry");
        self.is_pivoted[pivot_row] = true;
        factors.pivots.push(Pivot { row: pivot_row as u32, place: place as u32, inverse });
        for &(other_place, value) in &pivot_entries {
            factors.upper_by_pivot.push((other_place, value));
            self.spread[other_place as usize] = SpreadEntry { value, last_row: u32::MAX };
            self.lose_entry(other_place);
        }
        factors.upper_by_pivot.end_list();

        let before = factors.lower.values().len();
        for row in std::mem::take(&mut self.rows_at[place]) {
            let mut row_entries = std::mem::take(&mut self.rows[row as usize]);
            if let Some(value) = take_entry(&mut row_entries, place) {
                factors.lower.push((row, value * inverse));
                self.subtract(row, &mut row_entries, value * inverse, &pivot_entries);
            }
            self.rows[row as usize] = row_entries;
        }
        if factors.lower.values().len() > before {
            factors.lower.end_list();
            factors.lower_rows.push(pivot_row as u32);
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
