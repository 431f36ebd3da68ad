//! Costs as files have them, which may be negative.
//!
//! Every cover has an item with equal bounds equally often. A surcharge on such an item therefore
//! raises all covers alike, and a large enough one leaves none of its options negative.

use crate::cover::model::Matrix;
use crate::text::ParseError;
use crate::text::words::number;

/// Whether a reader takes a cost with a minus sign.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NegativeCosts {
    Allowed,
    Refused,
}

/// Reads a cost, which is a whole number.
pub(super) fn read(word: &[u8], negatives: NegativeCosts) -> Result<i128, String> {
    match word {
        [b'-', digits @ ..] if negatives == NegativeCosts::Allowed => {
            number::<u64>(digits, "the size of a cost").map(|size| -i128::from(size))
        }
        _ => number::<u64>(word, "a cost").map(i128::from),
    }
}

/// An option with a negative cost. It costs 0 in the matrix until the costs are [raised](raise).
pub(super) struct Negative {
    pub option: usize,
    /// The absolute value of the cost.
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
    let surcharges = surcharges_of_items(matrix, negatives)?;
    let mut remaining = negatives.iter().peekable();
    for option in 0..matrix.options() {
        let surcharge: u128 =
            matrix.primaries_of(option).map(|item| u128::from(surcharges[item])).sum();
        let mut cost = u128::from(matrix.cost(option)) + surcharge;
        if let Some(negative) = remaining.next_if(|negative| negative.option == option) {
            cost = cost.saturating_sub(negative.size.into());
        }
        let too_large = |_| ParseError::new(first.line, None, "the costs span too large a range");
        matrix.set_cost(option, cost.try_into().map_err(too_large)?);
    }
    let mut total = 0;
    for (item, &surcharge) in surcharges.iter().enumerate() {
        total += u128::from(surcharge) * u128::from(matrix.bounds(item).least);
    }
    Ok(total)
}

/// The surcharge on each primary item. Each negative cost is made up for on the first item of its
/// option that has equal bounds.
fn surcharges_of_items(matrix: &Matrix, negatives: &[Negative]) -> Result<Vec<u64>, ParseError> {
    let has_equal_bounds = |&item: &usize| matrix.bounds(item).least == matrix.bounds(item).most;
    let mut surcharges = vec![0; matrix.primaries];
    for &Negative { option, size, line } in negatives {
        if !matrix.is_usable(option) {
            continue;
        }
        let Some(item) = matrix.primaries_of(option).find(has_equal_bounds) else {
            let cause = "a negative cost is supported only on an option with an item that is covered a fixed number of times";
            return Err(ParseError::new(line, None, cause));
        };
        surcharges[item] = size.max(surcharges[item]);
    }
    Ok(surcharges)
}
