//! Costs as files have them, which may be negative.
//!
//! Every cover has an item with equal bounds equally often. A surcharge on such an item therefore
//! raises all covers alike, and a large enough one leaves none of its options negative.

use crate::cover::model::Matrix;
use crate::text::ParseError;
use crate::text::words::number;

/// A cost that is a whole number, with a minus sign only if `is_signed`.
pub(super) fn read(word: &[u8], is_signed: bool) -> Result<i128, String> {
    match word {
        [b'-', digits @ ..] if is_signed => {
            number::<u64>(digits, "the size of a cost").map(|size| -i128::from(size))
        }
        _ => number::<u64>(word, "a cost").map(i128::from),
    }
}

/// An option that stands in the matrix at no cost, but has less.
pub(super) struct Negative {
    pub option: usize,
    pub size: u64,
    pub line: u64,
}

/// The cost of each option as it was read, or none at all if there is no negative one. The matrix must
/// not be [raised](raise) yet.
pub(super) fn as_read(matrix: &Matrix, negatives: &[Negative]) -> Vec<i128> {
    if negatives.is_empty() {
        return Vec::new();
    }
    let mut costs = Vec::from_iter((0..matrix.options()).map(|option| matrix.cost(option).into()));
    for negative in negatives {
        costs[negative.option] = -i128::from(negative.size);
    }
    costs
}

/// Puts the negative costs into the matrix, and returns by how much every cover is then too dear.
pub(super) fn raise(matrix: &mut Matrix, negatives: &[Negative]) -> Result<u128, ParseError> {
    let Some(first) = negatives.first() else { return Ok(0) };
    let mut surcharges = vec![0u64; matrix.primaries];
    for &Negative { option, size, line } in
        negatives.iter().filter(|own| matrix.is_usable(own.option))
    {
        let is_fixed = |&item: &usize| matrix.bounds(item).least == matrix.bounds(item).most;
        let cause = "a negative cost is supported only on an option with an item that is covered a fixed number of times";
        let item = matrix
            .primaries_of(option)
            .find(is_fixed)
            .ok_or_else(|| ParseError::new(line, None, cause))?;
        surcharges[item] = surcharges[item].max(size);
    }
    let mut negatives = negatives.iter().peekable();
    for option in 0..matrix.options() {
        let surcharge: u128 =
            matrix.primaries_of(option).map(|item| u128::from(surcharges[item])).sum();
        let size = negatives.next_if(|own| own.option == option).map_or(0, |own| own.size);
        let cost = (u128::from(matrix.cost(option)) + surcharge).saturating_sub(size.into());
        let too_large = |_| ParseError::new(first.line, None, "the costs span too large a range");
        matrix.set_cost(option, cost.try_into().map_err(too_large)?);
    }
    let total = |(item, &surcharge): (usize, &u64)| {
        u128::from(surcharge) * u128::from(matrix.bounds(item).least)
    };
    Ok(surcharges.iter().enumerate().map(total).sum())
}
