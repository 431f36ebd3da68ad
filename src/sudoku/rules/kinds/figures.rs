//! Checks that a figure makes sense, and says what it is made of.

use super::{Added, counts, differ, indexing, lines, needs, outside, regex, sets, sums};
use crate::sudoku::constraints::{Layout, Relation, Stretches};
use crate::sudoku::grid::Cell;
use crate::sudoku::rules::{Edge, Figure, LARGEST_SIDE, RulesBuilder, Shape, diagonal_step};

// These keep every sum within an `i32`.
const MOST_CELLS: usize = 2 * LARGEST_SIDE * LARGEST_SIDE;
const LARGEST_SUM: u32 = 10_000_000;
const LARGEST_FACTOR: u32 = 100;
const LONGEST_BULB: u8 = 4;

pub(super) fn add(
    kind: &Figure,
    places: &[Cell],
    plan: &RulesBuilder,
    layout: &mut Layout,
) -> Added {
    use Figure::*;
    check_cells(kind, places, plan.side)?;
    check_numbers(kind, places.len(), plan.side)?;
    let cells = &layout.numbers(places.iter().copied())[..];
    let side = plan.side;
    let mut chain = |allows: &dyn Fn(i32, i32) -> bool| {
        lines::chain(cells, 1, &Relation::new(side, allows), layout)
    };
    match *kind {
        Thermo => {
            chain(&|a, b| a < b);
            differ(cells, layout);
        }
        SlowThermo => chain(&|a, b| a <= b),
        Whisper(gap) => chain(&|a, b| (a - b).abs() >= gap.into()),
        Difference(gap) => chain(&|a, b| (a - b).abs() == i32::from(gap)),
        Ratio(ratio) => chain(&|a, b| a.max(b) == i32::from(ratio) * a.min(b)),
        Greater => chain(&|a, b| a > b),
        Pairs(ref pairs) => chain(&|a, b| pairs.contains(&(a as u8, b as u8))),
        AllPairs(ref pairs) => {
            sets::add_all_pairs(cells, |a, b| pairs.contains(&(a as u8, b as u8)), layout)
        }
        Nabner => sets::add_all_pairs(cells, |a, b| (a - b).abs() >= 2, layout),
        Palindrome => {
            lines::add_equal(cells.iter().zip(cells.iter().rev()).take(cells.len() / 2), layout)
        }
        Clone => lines::add_equal(cells.iter().zip(&cells[cells.len() / 2..]), layout),
        Entropic => lines::add_classes(cells, 3, |value| lines::height(value, side), layout),
        Modular(modulus) => {
            lines::add_classes(cells, modulus.into(), |value| value % i32::from(modulus), layout)
        }
        Minimum | Maximum => lines::add_extreme(kind, places[0], plan, layout),
        Between => lines::add_between(cells, layout)?,
        Lockout(gap) => lines::add_lockout(cells, gap.into(), layout)?,
        Regex(ref pattern) => regex::add(cells, pattern, layout)?,

        X => sums::add_total(cells, 10, layout),
        V => sums::add_total(cells, 5, layout),
        LittleKiller(total) => sums::add_total(cells, total as i32, layout),
        Sum(total, ref factors) => sums::add_weighted(cells, factors, total, layout),
        Arrow(bulb) => sums::add_arrow(cells, bulb.into(), layout)?,
        DoubleArrow => sums::add_double_arrow(cells, layout),
        Zipper => sums::add_zipper(cells, layout),
        RegionSum => sums::add_region_sum(cells, plan, layout)?,
        EqualSums(ref lengths) => sums::add_parts(cells, lengths, layout),
        SumLine(sum) => sums::add_stretches(cells, sum, false, layout),
        SumLoop(sum) => sums::add_stretches(cells, sum, true, layout),

        Renban => sets::add_renban(cells, layout)?,
        Rellik(sum) => sets::add_rellik(cells, sum, layout)?,
        Equality => sets::add_equality(cells, layout)?,

        Quadruple(ref values) | AtLeast(ref values) => counts::add_at_least(cells, values, layout),
        Exactly(ref values) => counts::add_exactly(cells, values, layout),
        LookAndSay(ref pairs) => {
            counts::add_counts(cells, pairs.iter().map(|&(n, v)| (n.into(), v)), layout)
        }
        CountingCircles => counts::add_circles(cells, layout),
        CountDistinct => counts::add_distinct(cells, layout)?,
        SameValues(parts) => counts::add_same(cells, parts.into(), layout)?,

        RowIndex => indexing::add_in(&Edge::Top(places[0].column).cells(side), places[0], layout),
        ColumnIndex => indexing::add_in(&Edge::Left(places[0].row).cells(side), places[0], layout),
        BoxIndex => indexing::add_in_region(places[0], plan, layout)?,
        NumberedRoom(value) => indexing::add_pointer(cells, 0, value, layout),
        ValueIndex => indexing::add_value_index(cells, layout),

        Sandwich(sum) => outside::add_sandwich(cells, sum, layout)?,
        Lunchbox(sum) => outside::add_lunchbox(cells, sum, layout)?,
        XSum(sum) => outside::add_x_sum(cells, sum, layout)?,
        Skyscraper(seen) => outside::add_skyscraper(cells, seen.into(), layout)?,
        HiddenSkyscraper(value) => outside::add_hidden_skyscraper(cells, value.into(), layout)?,
    }
    Ok(())
}

fn check_cells(kind: &Figure, cells: &[Cell], side: usize) -> Added {
    match kind.shape() {
        Shape::Line | Shape::Set => needs(
            (1..=MOST_CELLS).contains(&cells.len()),
            format_args!("from 1 to {MOST_CELLS} cells"),
        ),
        Shape::Dot | Shape::Counted(2) => {
            needs(matches!(cells, [a, b] if a != b), "two different cells")
        }
        Shape::Counted(_) => needs(cells.len() == 1, "one cell"),
        Shape::Sight => needs(Edge::of(cells, side).is_some(), "a whole row or column"),
        Shape::Diagonal => {
            needs(diagonal_step(cells, side).is_some(), "a diagonal from edge to edge")
        }
    }
}

fn check_numbers(kind: &Figure, cells: usize, side: usize) -> Added {
    use Figure::*;
    let are_values = |values: &[u8]| {
        let is_value = |&value: &u8| (1..=side).contains(&value.into());
        needs(values.iter().all(is_value), format_args!("values from 1 to {side}"))
    };
    let is_sum = |sum: u32, most: u32| needs(sum <= most, format_args!("a sum of at most {most}"));
    match *kind {
        Modular(number) | Ratio(number) => needs(number > 0, "a number above 0"),
        Arrow(bulb) => {
            let is_sound = (1..=LONGEST_BULB).contains(&bulb) && cells > bulb.into();
            needs(is_sound, format_args!("a bulb of 1 to {LONGEST_BULB} cells, and a shaft"))
        }
        SumLine(sum) | SumLoop(sum) => {
            needs(sum > 0, "a sum above 0").and(is_sum(sum, Stretches::LARGEST_SUM))
        }
        Lunchbox(sum) => needs(cells >= 2, "two cells or more").and(is_sum(sum, LARGEST_SUM)),
        Sandwich(sum) | XSum(sum) | LittleKiller(sum) | Rellik(sum) => is_sum(sum, LARGEST_SUM),
        Sum(total, ref factors) => {
            let are_small = factors.iter().all(|factor| factor.unsigned_abs() <= LARGEST_FACTOR);
            let what =
                format_args!("a factor for each cell, from -{LARGEST_FACTOR} to {LARGEST_FACTOR}");
            needs(are_small && [0, cells].contains(&factors.len()), what)?;
            is_sum(total.unsigned_abs(), LARGEST_SUM)
        }
        EqualSums(ref lengths) => {
            let total: usize = lengths.iter().map(|&length| usize::from(length)).sum();
            needs(total == cells && !lengths.contains(&0), "parts that have all its cells")
        }
        Clone => needs(cells.is_multiple_of(2), "a clone for each cell"),
        SameValues(parts) => needs(cells.is_multiple_of(parts.into()), "parts of equal length"),
        Lockout(_) | CountDistinct => needs(cells >= 2, "two cells or more"),
        ValueIndex => needs(cells >= 3, "three cells or more"),
        Quadruple(ref values) => needs(cells == 4, "four cells").and(are_values(values)),
        AtLeast(ref values) | Exactly(ref values) => are_values(values),
        LookAndSay(ref pairs) => are_values(&Vec::from_iter(pairs.iter().map(|pair| pair.1))),
        Pairs(ref pairs) | AllPairs(ref pairs) => {
            are_values(&Vec::from_iter(pairs.iter().flat_map(|&(a, b)| [a, b])))
        }
        HiddenSkyscraper(value) | NumberedRoom(value) => are_values(&[value]),
        _ => Ok(()),
    }
}
