//! The definition of each figure, on the values of a full grid.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use num_bigint::BigUint;
use regex_automata::Input;
use regex_automata::dfa::Automaton;

use super::Claim;
use crate::sudoku::grid::{Alphabet, Cell, Geometry};
use crate::sudoku::rules::{Figure, Nfa, Rules, compile_pattern};

/// Whether a value is low, middle or high, as 0, 1 or 2.
pub(super) fn third(value: i64, geometry: &Geometry) -> i64 {
    let side = geometry.value_count();
    // The place of the value among all, from 1.
    let value = value + 1 - i64::from(geometry.least());
    let (low, middle) = match side % 3 {
        0 => (side / 3, side / 3),
        1 => (side / 3, side / 3 + 1),
        _ => (side / 3 + 1, side / 3),
    };
    if value <= low as i64 {
        0
    } else if value <= (low + middle) as i64 {
        1
    } else {
        2
    }
}

fn product(values: &[i64]) -> BigUint {
    values.iter().map(|&value| BigUint::from(value as u8)).product()
}

impl Claim<'_> {
    /// Whether the grid keeps a figure that lies on these cells.
    pub(super) fn keeps_figure(&self, kind: &Figure, cells: &[Cell], rules: &Rules) -> bool {
        use Figure::*;
        let line = &self.values_along(cells)[..];
        // The figures that take their cells as a set count a cell once, even if a loop comes back to it.
        let set = &self.values_of_distinct_cells(cells)[..];
        let geometry = self.geometry();
        let length = line.len();
        let first = line[0];
        let last = line[length - 1];
        let inner = line.get(1..length - 1).unwrap_or_default();
        let low_end = first.min(last);
        let high_end = first.max(last);
        let Cell { row, column } = cells[0];
        // The position, from 0, that the first value points at. A 0 points at none.
        let pointed = (first as usize).wrapping_sub(1);
        let in_grid = |cell: Cell| geometry.is_in_grid(cell).then(|| self.number(cell));
        match *kind {
            Thermo => every_step(line, |a, b| a < b),
            SlowThermo => every_step(line, |a, b| a <= b),
            Greater => first > last,
            Whisper(gap) => every_step(line, |a, b| (a - b).abs() >= gap.into()),
            Difference(gap) | Subtraction(gap) => high_end - low_end == i64::from(gap),
            Ratio(ratio) | Quotient(ratio) => high_end == low_end * i64::from(ratio),
            X => first + last == 10,
            V => first + last == 5,
            Pairs(ref pairs) => every_step(line, |a, b| pairs.contains(&(a as u8, b as u8))),
            AllPairs(ref pairs) => every_pair(set, |a, b| pairs.contains(&(a as u8, b as u8))),
            Palindrome => line.iter().eq(line.iter().rev()),
            Clone => line[..length / 2] == line[length / 2..],
            Between => inner.iter().all(|&value| low_end < value && value < high_end),
            Lockout(gap) => {
                let is_outside = |value: &i64| !(low_end..=high_end).contains(value);
                high_end - low_end >= gap.into() && inner.iter().all(is_outside)
            }
            Renban => is_renban(set),
            Nabner => every_pair(set, |a, b| (a - b).abs() > 1),
            Entropic => every_pair_within(line, 2, |a, b| third(a, geometry) != third(b, geometry)),
            Modular(modulus) => {
                let reach = usize::from(modulus) - 1;
                every_pair_within(line, reach, |a, b| (a - b) % i64::from(modulus) != 0)
            }
            Regex(ref pattern) => matches(pattern, line),
            Nfa(ref nfa, ref breaks) => is_accepted(nfa, breaks, line, geometry),
            Sequence => are_equal(line.windows(2).map(|step| step[1] - step[0])),
            OneOf(ref values) => set.iter().all(|&value| values.contains(&(value as u8))),
            Product(total) => product(set) == total.into(),
            Minimum | Maximum => geometry.neighbours(cells[0]).all(|neighbour| {
                let wanted = if *kind == Minimum { Ordering::Greater } else { Ordering::Less };
                rules.plan().has_figure(kind, &[neighbour])
                    || self.number(neighbour).cmp(&first) == wanted
            }),

            LittleKiller(total) => sum(line) == i64::from(total),
            Sum(total, ref factors) => {
                let factor = |index: usize| i64::from(*factors.get(index).unwrap_or(&1));
                let terms = line.iter().enumerate().map(|(index, value)| value * factor(index));
                terms.sum::<i64>() == i64::from(total)
            }
            Arrow(bulb) => {
                let (bulb, shaft) = line.split_at(bulb.into());
                String::from_iter(bulb.iter().map(i64::to_string)).parse() == Ok(sum(shaft))
            }
            DoubleArrow => inner.is_empty() || first + last == sum(inner),
            Zipper => is_zipper(line),
            RegionSum => self.has_equal_region_sums(cells, rules),
            EqualSums(ref lengths) => {
                has_equal_sums(line, lengths.iter().map(|&length| length.into()))
            }
            SumLine(total) => can_be_cut(line, total.into()),
            SumLoop(total) => can_loop_be_cut(line, total.into()),
            Rellik(total) => all_differ(set) && !subset_sums(set).contains(&total.into()),
            Equality => is_equality_cage(set, geometry),

            Quadruple(ref values) | AtLeast(ref values) => {
                values.iter().all(|&value| times(set, value.into()) >= times(values, value))
            }
            Exactly(ref values) => {
                values.iter().all(|&value| times(set, value.into()) == times(values, value))
            }
            LookAndSay(ref pairs) => {
                pairs.iter().all(|&(count, value)| times(set, value.into()) == usize::from(count))
            }
            CountingCircles => set.iter().all(|&value| times(set, value) as i64 == value),
            CountDistinct => BTreeSet::from_iter(&line[1..]).len() as i64 == first,
            SameValues(parts) => are_equal(line.chunks(length / usize::from(parts)).map(sorted)),

            RowIndex => in_grid(Cell::new(pointed, column)) == Some(row as i64 + 1),
            ColumnIndex => in_grid(Cell::new(row, pointed)) == Some(column as i64 + 1),
            BoxIndex => self.keeps_box_index(cells[0], rules),
            NumberedRoom(value) => line.get(pointed) == Some(&value.into()),
            ValueIndex => line[1] > 0 && line.get(1 + line[1] as usize) == Some(&first),

            Sandwich(total) | Lunchbox(total) => is_sandwich(set, total.into()),
            XSum(total) => first > 0 && line.get(..first as usize).map(sum) == Some(total.into()),
            Skyscraper(seen) => visible_skyscrapers(line) == usize::from(seen),
            HiddenSkyscraper(value) => first_hidden_skyscraper(line) == Some(value.into()),
            Rank(rank) => self.has_rank(line, rank.into(), rules),

            Connected(ref values, size) => self.has_one_area(cells, values, size),
            Doppelganger => self.keeps_doppelganger(cells, rules),
            Chaos(size) => self.has_regions(cells, size.into()),
            ChaosArrow(offset, ref lengths) => {
                self.cells_in_sight(&cells[1..], lengths, rules) == first + i64::from(offset)
            }
            ChaosCount(offset) => {
                self.cells_in_region(&cells[1..], rules) == first + i64::from(offset)
            }
        }
    }

    /// A cell's value, as a number to calculate with.
    pub(super) fn number(&self, cell: Cell) -> i64 {
        i64::from(self.value(cell))
    }

    pub(super) fn values_along(&self, cells: &[Cell]) -> Vec<i64> {
        cells.iter().map(|&cell| self.number(cell)).collect()
    }

    fn values_of_distinct_cells(&self, cells: &[Cell]) -> Vec<i64> {
        let mut values = Vec::new();
        for (index, &cell) in cells.iter().enumerate() {
            if !cells[..index].contains(&cell) {
                values.push(self.number(cell));
            }
        }
        values
    }

    /// Whether a line has the same sum on each of its visits to a region.
    fn has_equal_region_sums(&self, cells: &[Cell], rules: &Rules) -> bool {
        let mut in_regions = cells.to_vec();
        in_regions.retain(|&cell| rules.region(cell).is_some());
        let visits = in_regions.chunk_by(|&a, &b| rules.region(a) == rules.region(b));
        are_equal(visits.map(|visit| sum(&self.values_along(visit))))
    }

    /// Whether a cell points at a position in its region whose value points back at the cell.
    fn keeps_box_index(&self, cell: Cell, rules: &Rules) -> bool {
        let is_in_region = |&member: &Cell| rules.region(member) == rules.region(cell);
        let region = Vec::from_iter(self.cells().filter(is_in_region));
        let target_of =
            |source: Cell| region.get((self.number(source) as usize).checked_sub(1)?).copied();
        target_of(cell).and_then(target_of) == Some(cell)
    }
}

/// Whether the values are consecutive, in any order.
fn is_renban(values: &[i64]) -> bool {
    every_step(&sorted(values), |a, b| a + 1 == b)
}

/// Whether the cells that are equally far from the middle all have one sum. A middle cell stands alone.
fn is_zipper(line: &[i64]) -> bool {
    are_equal((0..line.len()).map(|index| {
        let opposite = line.len() - 1 - index;
        if opposite == index { line[index] } else { line[index] + line[opposite] }
    }))
}

/// Whether consecutive parts of a line, of these lengths, all have one sum.
fn has_equal_sums(line: &[i64], lengths: impl Iterator<Item = usize>) -> bool {
    let mut values = line.iter();
    let mut sums = Vec::new();
    for length in lengths {
        sums.push(values.by_ref().take(length).sum::<i64>());
    }
    are_equal(sums.into_iter())
}

/// The sums of all subsets that are not empty.
fn subset_sums(values: &[i64]) -> BTreeSet<i64> {
    let mut sums = BTreeSet::new();
    for &value in values {
        let with_value: Vec<i64> = sums.iter().map(|sum| sum + value).collect();
        sums.extend(with_value);
        sums.insert(value);
    }
    sums
}

/// Whether the values differ, and half of them are even, half are low and half are high.
fn is_equality_cage(values: &[i64], geometry: &Geometry) -> bool {
    let twice_middle = i64::from(geometry.least() + geometry.greatest());
    let even = values.iter().filter(|&&value| value % 2 == 0).count();
    let low = values.iter().filter(|&&value| 2 * value < twice_middle).count();
    let high = values.iter().filter(|&&value| 2 * value > twice_middle).count();
    all_differ(values) && [even, low, high].iter().all(|count| 2 * count == values.len())
}

/// Whether the values differ, and the ones between the least and the greatest add up to the total.
fn is_sandwich(values: &[i64], total: i64) -> bool {
    let crusts = [values.iter().min(), values.iter().max()];
    let filling = values.split(|value| crusts.contains(&Some(value))).nth(1);
    all_differ(values) && filling.map(sum) == Some(total)
}

/// How many values are greater than 0, and than all before them.
fn visible_skyscrapers(line: &[i64]) -> usize {
    let is_visible = |&index: &usize| {
        line[index] > 0 && line[..index].iter().all(|&nearer| nearer < line[index])
    };
    (0..line.len()).filter(is_visible).count()
}

/// The first value that is less than the one before it.
fn first_hidden_skyscraper(line: &[i64]) -> Option<i64> {
    let descent = line.windows(2).find(|pair| pair[1] < pair[0])?;
    Some(descent[1])
}

/// How often a value comes.
fn times<T: PartialEq + Copy>(values: &[T], wanted: T) -> usize {
    values.iter().filter(|&&value| value == wanted).count()
}

fn sorted(values: &[i64]) -> Vec<i64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted
}

fn sum(values: &[i64]) -> i64 {
    values.iter().sum()
}

fn are_equal<T: PartialEq>(mut all: impl Iterator<Item = T>) -> bool {
    let first = all.next();
    all.all(|item| Some(item) == first)
}

pub(super) fn all_differ(values: &[i64]) -> bool {
    every_pair(values, |a, b| a != b)
}

/// Whether each value passes a test with the next one.
fn every_step(values: &[i64], test: impl Fn(i64, i64) -> bool) -> bool {
    every_pair_within(values, 1, test)
}

/// Whether each value passes a test with all later ones.
fn every_pair(values: &[i64], test: impl Fn(i64, i64) -> bool) -> bool {
    every_pair_within(values, usize::MAX, test)
}

/// Whether each value passes a test with the later ones, as far as `reach` places on.
fn every_pair_within(values: &[i64], reach: usize, test: impl Fn(i64, i64) -> bool) -> bool {
    (0..values.len()).all(|index| {
        values[index + 1..].iter().take(reach).all(|&later| test(values[index], later))
    })
}

/// Whether a loop can be cut into stretches that each add up to the total.
fn can_loop_be_cut(values: &[i64], total: i64) -> bool {
    (0..values.len()).any(|cut| {
        let opened = [&values[cut..], &values[..cut]].concat();
        can_be_cut(&opened, total)
    })
}

/// Whether a line can be cut into stretches that each add up to the total.
fn can_be_cut(values: &[i64], total: i64) -> bool {
    let ends = Vec::from_iter((1..=values.len()).map(|count| sum(&values[..count])));
    sum(values) % total == 0
        && (1..=sum(values) / total).all(|count| ends.contains(&(count * total)))
}

/// Whether the symbols of the values, as a whole, match a regular expression.
fn matches(pattern: &str, values: &[i64]) -> bool {
    let text = String::from_iter(values.iter().map(|&value| Alphabet::Hex.symbol(value as u8 + 1)));
    let input = Input::new(&text).anchored(regex_automata::Anchored::Yes);
    let Ok(dfa) = compile_pattern(pattern) else { return false };
    let Ok(Some(longest)) = dfa.try_search_fwd(&input) else { return false };
    longest.offset() == text.len()
}

/// Whether some path through an automaton reads the values and the breaks between them, and ends in acceptance.
fn is_accepted(nfa: &Nfa, breaks: &[u16], values: &[i64], geometry: &Geometry) -> bool {
    let mut symbols =
        Vec::from_iter(values.iter().map(|&value| value as u8 - geometry.values().start()));
    for &place in breaks.iter().rev() {
        symbols.insert(place.into(), geometry.value_count() as u8);
    }
    let mut states = BTreeSet::from_iter(nfa.starts());
    for symbol in symbols {
        let moves = states.iter().flat_map(|&state| nfa.moves(state));
        states = moves.filter(|(read, _)| *read == symbol).map(|&(_, target)| target).collect();
    }
    states.into_iter().any(|state| nfa.is_accepting(state))
}
