//! The definition of each figure, on the values of a full grid.

use std::collections::BTreeSet;

use regex_automata::Input;
use regex_automata::dfa::Automaton;

use super::Claim;
use crate::sudoku::grid::{Alphabet, Cell};
use crate::sudoku::rules::{Figure, Rules, compile_pattern};

/// Whether a value is low, middle or high, as 0, 1 or 2.
pub(super) fn third(value: i64, side: usize) -> i64 {
    let (low, middle) = match side % 3 {
        0 => (side / 3, side / 3),
        1 => (side / 3, side / 3 + 1),
        _ => (side / 3 + 1, side / 3),
    };
    [low, low + middle].iter().filter(|&&last| value > last as i64).count() as i64
}

impl Claim<'_> {
    pub(super) fn keeps_figure(&self, kind: &Figure, cells: &[Cell], rules: &Rules) -> bool {
        use Figure::*;
        let at = |cell: Cell| i64::from(self.value(cell));
        let line = &Vec::from_iter(cells.iter().copied().map(at))[..];
        let side = rules.side();
        // A cell that a loop comes back to counts once in these.
        let firsts =
            cells.iter().enumerate().filter(|&(index, cell)| !cells[..index].contains(cell));
        let set = &Vec::from_iter(firsts.map(|own| at(*own.1)))[..];
        let first = line[0];
        let last = line[line.len() - 1];
        let length = line.len();
        let inner = line.get(1..length - 1).unwrap_or_default();
        let low = first.min(last);
        let high = first.max(last);
        let (least, most) =
            set.iter().fold((first, first), |(least, most), &v| (least.min(v), most.max(v)));
        let steps =
            |test: &dyn Fn(i64, i64) -> bool| line.windows(2).all(|own| test(own[0], own[1]));
        let differ = every_two(set, usize::MAX, |a, b| a != b);
        let times = |value: u8| set.iter().filter(|&&own| own == i64::from(value)).count();
        let listed = |values: &[u8], value: u8| values.iter().filter(|&&own| own == value).count();
        let Cell { row, column } = cells[0];
        let pointed = first as usize - 1;
        match *kind {
            Thermo => steps(&|a, b| a < b),
            SlowThermo => steps(&|a, b| a <= b),
            Greater => first > last,
            Whisper(gap) => steps(&|a, b| (a - b).abs() >= gap.into()),
            Difference(gap) => high - low == i64::from(gap),
            Ratio(ratio) => high == low * i64::from(ratio),
            X => first + last == 10,
            V => first + last == 5,
            Pairs(ref pairs) => steps(&|a, b| pairs.contains(&(a as u8, b as u8))),
            AllPairs(ref pairs) => {
                every_two(set, usize::MAX, |a, b| pairs.contains(&(a as u8, b as u8)))
            }
            Palindrome => line.iter().eq(line.iter().rev()),
            Clone => line[..length / 2] == line[length / 2..],
            Between => inner.iter().all(|&own| low < own && own < high),
            Lockout(gap) => {
                high - low >= gap.into() && inner.iter().all(|own| !(low..=high).contains(own))
            }
            Renban => differ && most - least + 1 == set.len() as i64,
            Nabner => every_two(set, usize::MAX, |a, b| (a - b).abs() > 1),
            Entropic => every_two(line, 2, |a, b| third(a, side) != third(b, side)),
            Modular(m) => every_two(line, usize::from(m) - 1, |a, b| (a - b) % i64::from(m) != 0),
            Regex(ref pattern) => matches(pattern, line),
            Minimum | Maximum => cells[0].neighbours(side).all(|other| {
                rules.plan().has_figure(kind, &[other]) || (at(other) > first) == (*kind == Minimum)
            }),

            LittleKiller(total) => sum(line) == i64::from(total),
            Sum(total, ref factors) => {
                let term = |(index, value): (usize, &i64)| {
                    value * i64::from(*factors.get(index).unwrap_or(&1))
                };
                line.iter().enumerate().map(term).sum::<i64>() == i64::from(total)
            }
            Arrow(bulb) => {
                let (bulb, shaft) = line.split_at(bulb.into());
                String::from_iter(bulb.iter().map(i64::to_string)) == sum(shaft).to_string()
            }
            DoubleArrow => inner.is_empty() || first + last == sum(inner),
            Zipper => are_equal((0..length).map(|index| match length - 1 - index {
                other if other == index => line[index],
                other => line[index] + line[other],
            })),
            RegionSum => {
                let inside = Vec::from_iter(
                    cells.iter().filter_map(|&cell| Some((rules.region(cell)?, at(cell)))),
                );
                are_equal(
                    inside
                        .chunk_by(|a, b| a.0 == b.0)
                        .map(|own| own.iter().map(|cell| cell.1).sum::<i64>()),
                )
            }
            EqualSums(ref lengths) => {
                let mut values = line.iter();
                are_equal(lengths.iter().map(|&own| values.by_ref().take(own.into()).sum::<i64>()))
            }
            SumLine(total) => can_be_cut(line, total.into()),
            SumLoop(total) => (0..length)
                .any(|cut| can_be_cut(&[&line[cut..], &line[..cut]].concat(), total.into())),
            Rellik(total) => {
                let mut sums = BTreeSet::new();
                set.iter().for_each(|&own| {
                    sums.extend(Vec::from_iter(sums.iter().map(|sum| sum + own).chain([own])))
                });
                differ && !sums.contains(&total.into())
            }
            Equality => {
                let is_half = |test: &dyn Fn(i64) -> bool| {
                    2 * set.iter().filter(|&&own| test(own)).count() == set.len()
                };
                let middle = side as i64 + 1;
                differ
                    && is_half(&|own| own % 2 == 0)
                    && is_half(&|own| 2 * own < middle)
                    && is_half(&|own| 2 * own > middle)
            }

            Quadruple(ref values) | AtLeast(ref values) => {
                values.iter().all(|&own| times(own) >= listed(values, own))
            }
            Exactly(ref values) => values.iter().all(|&own| times(own) == listed(values, own)),
            LookAndSay(ref pairs) => {
                pairs.iter().all(|&(count, value)| times(value) == usize::from(count))
            }
            CountingCircles => set.iter().all(|&own| times(own as u8) as i64 == own),
            CountDistinct => {
                (1..=side as i64).filter(|own| line[1..].contains(own)).count() as i64 == first
            }
            SameValues(parts) => are_equal(line.chunks(length / usize::from(parts)).map(|part| {
                let mut sorted = part.to_vec();
                sorted.sort_unstable();
                sorted
            })),

            RowIndex => at(Cell::new(pointed, column)) == row as i64 + 1,
            ColumnIndex => at(Cell::new(row, pointed)) == column as i64 + 1,
            BoxIndex => {
                let region = Vec::from_iter(
                    self.0.cells().filter(|&own| rules.region(own) == rules.region(cells[0])),
                );
                region
                    .get(pointed)
                    .is_some_and(|&own| region.get(at(own) as usize - 1) == Some(&cells[0]))
            }
            NumberedRoom(value) => line[pointed] == i64::from(value),
            ValueIndex => line.get(1 + line[1] as usize) == Some(&first),

            Sandwich(total) | Lunchbox(total) => {
                let filling = set.split(|own| [least, most].contains(own)).nth(1);
                differ && filling.is_some_and(|own| sum(own) == i64::from(total))
            }
            XSum(total) => sum(&line[..=pointed]) == i64::from(total),
            Skyscraper(seen) => {
                (0..length)
                    .filter(|&index| line[..index].iter().all(|&own| own < line[index]))
                    .count()
                    == usize::from(seen)
            }
            HiddenSkyscraper(value) => line
                .windows(2)
                .find(|own| own[1] < own[0])
                .is_some_and(|own| own[1] == i64::from(value)),
        }
    }
}

fn sum(values: &[i64]) -> i64 {
    values.iter().sum()
}

fn are_equal<T: PartialEq>(mut all: impl Iterator<Item = T>) -> bool {
    let first = all.next();
    all.all(|own| Some(own) == first)
}

/// Whether each value passes a test with the later ones, as far as `reach` places on.
fn every_two(values: &[i64], reach: usize, test: impl Fn(i64, i64) -> bool) -> bool {
    (0..values.len()).all(|index| {
        values[index + 1..].iter().take(reach).all(|&later| test(values[index], later))
    })
}

fn can_be_cut(values: &[i64], total: i64) -> bool {
    let ends = Vec::from_iter((1..=values.len()).map(|count| sum(&values[..count])));
    sum(values) % total == 0
        && (1..=sum(values) / total).all(|count| ends.contains(&(count * total)))
}

fn matches(pattern: &str, values: &[i64]) -> bool {
    let text = String::from_iter(values.iter().map(|&value| Alphabet::Digits.symbol(value as u8)));
    let input = Input::new(&text).anchored(regex_automata::Anchored::Yes);
    let longest = compile_pattern(pattern).ok().and_then(|dfa| dfa.try_search_fwd(&input).ok()?);
    longest.is_some_and(|end| end.offset() == text.len())
}
