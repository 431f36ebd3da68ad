//! Checks that a figure makes sense, and adds the constraints of its kind.

use super::{
    AddResult, add_all_different, areas, arithmetic, counts, doppelganger, indexing, lines, nfa,
    outside, ranks, regex, require, sets, sums,
};
use crate::sudoku::constraints::{Layout, Stretches};
use crate::sudoku::grid::{Cell, Geometry};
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
) -> AddResult {
    use Figure::*;
    let geometry = &plan.geometry;
    check_cells(kind, places, plan)?;
    check_numbers(kind, places.len(), geometry)?;
    let cells = &layout.numbers(places.iter().copied())[..];
    let mut relate_neighbours = |allows: &dyn Fn(i32, i32) -> bool| {
        lines::relate_at_distance(cells, 1, &layout.relation(allows), layout);
    };
    match *kind {
        Thermo => {
            relate_neighbours(&|a, b| a < b);
            add_all_different(cells, layout);
        }
        SlowThermo => relate_neighbours(&|a, b| a <= b),
        Whisper(gap) => relate_neighbours(&|a, b| (a - b).abs() >= gap.into()),
        Difference(gap) | Subtraction(gap) => {
            relate_neighbours(&|a, b| (a - b).abs() == i32::from(gap));
        }
        Ratio(ratio) | Quotient(ratio) => {
            relate_neighbours(&|a, b| a.max(b) == i32::from(ratio) * a.min(b));
        }
        Greater => relate_neighbours(&|a, b| a > b),
        Pairs(ref pairs) => relate_neighbours(&|a, b| pairs.contains(&(a as u8, b as u8))),
        AllPairs(ref pairs) => {
            sets::add_all_pairs(cells, |a, b| pairs.contains(&(a as u8, b as u8)), layout);
        }
        Nabner => sets::add_all_pairs(cells, |a, b| (a - b).abs() >= 2, layout),
        Palindrome => {
            let mirrored = cells.iter().zip(cells.iter().rev());
            lines::add_equal(mirrored.take(cells.len() / 2), layout);
        }
        Clone => {
            let (originals, clones) = cells.split_at(cells.len() / 2);
            lines::add_equal(originals.iter().zip(clones), layout);
        }
        Entropic => {
            lines::add_classes(cells, 3, |value| lines::entropy_class(value, geometry), layout);
        }
        Modular(modulus) => {
            lines::add_classes(cells, modulus.into(), |value| value % i32::from(modulus), layout);
        }
        Minimum | Maximum => lines::add_extreme(kind, places[0], plan, layout),
        Between => lines::add_between(cells, layout)?,
        Lockout(gap) => lines::add_lockout(cells, gap.into(), layout)?,
        Regex(ref pattern) => regex::add(cells, pattern, layout)?,
        Nfa(ref automaton, ref breaks) => nfa::add(cells, automaton, breaks, layout)?,
        Sequence => arithmetic::add_sequence(cells, layout)?,
        Product(product) => arithmetic::add_product(cells, product, layout)?,

        X => sums::add_total(cells, 10, layout),
        V => sums::add_total(cells, 5, layout),
        LittleKiller(total) => sums::add_total(cells, total as i32, layout),
        Sum(total, ref factors) => sums::add_weighted(cells, factors, total, layout),
        Arrow(bulb) => sums::add_arrow(cells, bulb.into(), layout)?,
        DoubleArrow => sums::add_double_arrow(cells, layout),
        Zipper => sums::add_zipper(cells, layout),
        RegionSum => sums::add_region_sum(cells, plan, layout)?,
        EqualSums(ref lengths) => sums::add_equal_parts(cells, lengths, layout),
        SumLine(sum) | SumLoop(sum) => {
            let is_loop = matches!(kind, SumLoop(_));
            sums::add_stretches(Stretches { cells: cells.to_vec(), sum, is_loop }, layout)?;
        }

        OneOf(ref values) => sets::add_one_of(places, values, layout),
        Renban => sets::add_renban(cells, layout)?,
        Rellik(sum) => sets::add_rellik(cells, sum, layout)?,
        Equality => sets::add_equality(cells, layout)?,

        Quadruple(ref values) | AtLeast(ref values) => counts::add_at_least(cells, values, layout)?,
        Exactly(ref values) => counts::add_exactly(cells, values, layout)?,
        LookAndSay(ref pairs) => counts::add_look_and_say(cells, pairs, layout)?,
        CountingCircles => counts::add_circles(cells, layout)?,
        CountDistinct => counts::add_count_distinct(cells, plan, layout)?,
        SameValues(parts) => counts::add_same_values(cells, parts.into(), layout)?,

        RowIndex => {
            indexing::add_indexer(&Edge::Top(places[0].column).cells(geometry), places[0], layout);
        }
        ColumnIndex => {
            indexing::add_indexer(&Edge::Left(places[0].row).cells(geometry), places[0], layout);
        }
        BoxIndex => indexing::add_box_indexer(places[0], plan, layout)?,
        NumberedRoom(value) => indexing::add_pointer(cells, 0, value, layout),
        ValueIndex => indexing::add_value_index(cells, layout),

        Sandwich(sum) => outside::add_sandwich(cells, sum, layout)?,
        Lunchbox(sum) => outside::add_lunchbox(cells, sum, layout)?,
        XSum(sum) => outside::add_x_sum(cells, sum, layout)?,
        Skyscraper(seen) => outside::add_skyscraper(cells, seen.into(), layout)?,
        HiddenSkyscraper(value) => outside::add_hidden_skyscraper(cells, value.into(), layout)?,
        Rank(rank) => ranks::add_rank(places, rank, plan, layout)?,

        Connected(ref values, size) => areas::add_connected(places, values, size, layout),
        Doppelganger => doppelganger::add(places, plan, layout)?,
        Chaos(size) => areas::add_chaos(places, size.into(), layout)?,
        ChaosArrow(offset, ref lengths) => {
            let arm_lengths = lengths.iter().copied().map(usize::from).collect();
            areas::add_runs(places, offset, arm_lengths, plan, layout)?;
        }
        // Each cell is an arm by itself.
        ChaosCount(offset) => {
            areas::add_runs(places, offset, vec![1; places.len() - 2], plan, layout)?;
        }
    }
    Ok(())
}

fn check_cells(kind: &Figure, cells: &[Cell], plan: &RulesBuilder) -> AddResult {
    let geometry = &plan.geometry;
    if kind.shape() == Shape::Sight || matches!(kind, Figure::RowIndex | Figure::ColumnIndex) {
        let is_in_grid = cells.iter().all(|&cell| geometry.is_in_grid(cell));
        require(
            plan.has_lines() && !geometry.has_holes() && is_in_grid,
            "whole rows and columns, in which no value repeats",
        )?;
    }
    match kind.shape() {
        Shape::Line | Shape::Set => require(
            (1..=MOST_CELLS).contains(&cells.len()),
            format_args!("from 1 to {MOST_CELLS} cells"),
        ),
        Shape::Dot | Shape::Counted(2) => {
            require(matches!(cells, [first, second] if first != second), "two different cells")
        }
        Shape::Counted(_) => require(cells.len() == 1, "one cell"),
        Shape::Sight => require(Edge::of(cells, geometry).is_some(), "a whole row or column"),
        Shape::Diagonal => {
            require(diagonal_step(cells, geometry).is_some(), "a diagonal from edge to edge")
        }
    }
}

fn check_numbers(kind: &Figure, cell_count: usize, geometry: &Geometry) -> AddResult {
    use Figure::*;
    let require_values = |values: &[u8]| {
        let what = format_args!("values from {} to {}", geometry.least(), geometry.greatest());
        require(values.iter().all(|value| geometry.values().contains(value)), what)
    };
    let require_sum_up_to =
        |sum: u32, most: u32| require(sum <= most, format_args!("a sum of at most {most}"));
    match *kind {
        Modular(number) | Ratio(number) | Quotient(number) => {
            require(number > 0, "a number above 0")
        }
        Arrow(bulb) => {
            let is_sound = (1..=LONGEST_BULB).contains(&bulb) && cell_count > bulb.into();
            require(is_sound, format_args!("a bulb of 1 to {LONGEST_BULB} cells, and a shaft"))
        }
        SumLine(sum) | SumLoop(sum) => {
            require(sum > 0, "a sum above 0")?;
            require_sum_up_to(sum, Stretches::LARGEST_SUM)
        }
        Lunchbox(sum) => {
            require(cell_count >= 2, "two cells or more")?;
            require_sum_up_to(sum, LARGEST_SUM)
        }
        Sandwich(sum) | XSum(sum) | LittleKiller(sum) | Rellik(sum) => {
            require_sum_up_to(sum, LARGEST_SUM)
        }
        Sum(total, ref factors) => {
            let are_small = factors.iter().all(|factor| factor.unsigned_abs() <= LARGEST_FACTOR);
            let what =
                format_args!("a factor for each cell, from -{LARGEST_FACTOR} to {LARGEST_FACTOR}");
            let are_enough = factors.is_empty() || factors.len() == cell_count;
            require(are_small && are_enough, what)?;
            require_sum_up_to(total.unsigned_abs(), LARGEST_SUM)
        }
        EqualSums(ref lengths) => {
            let total: usize = lengths.iter().map(|&length| usize::from(length)).sum();
            require(total == cell_count && !lengths.contains(&0), "parts that have all its cells")
        }
        Clone => require(cell_count.is_multiple_of(2), "a clone for each cell"),
        SameValues(parts) => {
            require(cell_count.is_multiple_of(parts.into()), "parts of equal length")
        }
        Lockout(_) | CountDistinct | ChaosCount(_) => require(cell_count >= 2, "two cells or more"),
        ValueIndex => require(cell_count >= 3, "three cells or more"),
        Quadruple(ref values) => {
            require(cell_count == 4, "four cells")?;
            require_values(values)
        }
        AtLeast(ref values)
        | Exactly(ref values)
        | OneOf(ref values)
        | Connected(ref values, _) => require_values(values),
        LookAndSay(ref pairs) => {
            require_values(&Vec::from_iter(pairs.iter().map(|&(_, value)| value)))
        }
        Pairs(ref pairs) | AllPairs(ref pairs) => {
            require_values(&Vec::from_iter(pairs.iter().flat_map(|&(a, b)| [a, b])))
        }
        HiddenSkyscraper(value) | NumberedRoom(value) => require_values(&[value]),
        _ => Ok(()),
    }
}
