//! Gomory's mixed-integer cuts: the rows of the simplex tableau whose options are fractional, rounded.

use super::point::{Point, Violated};
use super::rounding::{Recipe, Rounding};
use crate::cover::engines::simplex::dual::Simplex;
use crate::runtime::{Halted, Meter};

/// Multiples of rows become whole numbers over this. Every number up to 16 divides it, so the usual
/// fractions are exact.
const DENOMINATOR: i64 = 720_720;
/// A row with large coefficients has a small multiple, which needs up to this many more bits.
const MOST_FURTHER_BITS: u32 = 12;
const MOST_CUTS: usize = 50;

pub(super) fn separate(
    simplex: &mut Simplex,
    point: &Point,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Vec<Violated>, Halted> {
    let end = meter.work + allowance;
    let mut place_of = vec![None; simplex.program.variables()];
    for (place, &variable) in simplex.basic_variables().iter().enumerate() {
        place_of[variable as usize] = Some(place);
    }
    let mut rounding = Rounding::new(&simplex.program);
    let mut found = Vec::new();
    for place in point.fractional.iter().filter_map(|&column| place_of[column]) {
        let rough = simplex.tableau_row(place, meter);
        let program = &simplex.program;
        let bits = rough.iter().map(|&(row, _)| program.rows[row as usize].largest.ilog2());
        let divisor = DENOMINATOR << bits.max().unwrap_or(0).min(MOST_FURTHER_BITS);
        // Whole multiples of a row make no difference to the cut.
        let whole = |multiple: f64| ((multiple - multiple.round()) * divisor as f64).round() as i64;
        let mut multiples = Vec::from_iter(rough.iter().map(|&(row, times)| (row, whole(times))));
        multiples.retain(|&(_, multiple)| multiple != 0);
        let recipe = Recipe { multiples: &multiples, divisor, complemented_above: 0.5 };
        found.extend(rounding.cut(program, point, recipe, meter)?);
        if meter.work > end || found.len() == MOST_CUTS {
            break;
        }
    }
    Ok(found)
}
