//! An exact encoding of weights, for the file forms that have none.
//!
//! A sum of weights is added up in binary. A weighted item becomes one item for each binary *digit* of
//! a target, and an option has the digits at which its weight has a 1. Further options stand for the
//! carries, and for the digits of the slack that a range allows. Those follow from the problem's own
//! options, so covers correspond one to one. The size grows only with the number of digits.

use crate::cover::model::{Bounds, MOST_ENTRIES, Matrix, PLAIN};

const ENTRIES_PER_CARRY: usize = 9;

/// Says that the weights and a slack of `slack_digits` binary digits add up to `target`.
#[derive(Clone, Copy)]
struct Sum {
    target: u64,
    slack_digits: u32,
}

/// One binary digit of a [`Sum`].
struct Digit {
    /// The number of its item.
    item: u32,
    /// The digit of the target.
    target: u32,
    has_slack: bool,
    /// How many carries can go from here to the next digit.
    carries: u32,
}

/// The digits of every sum of every weighted item.
struct Adders {
    /// Per primary item. Each sum has its lowest digit first.
    sums_of: Vec<Vec<Vec<Digit>>>,
    digits: usize,
    carries: usize,
    /// The entries that the problem's own options have in the digits.
    ones: usize,
}

fn digits_of(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}

/// The sums that together hold just if the weights add up to within the bounds. The first keeps the
/// upper bound.
fn sums_for(bounds: Bounds) -> Vec<Sum> {
    let least = u64::from(bounds.least);
    let most = u64::from(bounds.most);
    if least == most {
        return vec![Sum { target: most, slack_digits: 0 }];
    }
    let mut sums = vec![Sum { target: most, slack_digits: digits_of(most) }];
    if least > 0 {
        let slack_digits = digits_of(most - least);
        sums.push(Sum { target: least + (1 << slack_digits) - 1, slack_digits });
    }
    sums
}

impl Adders {
    fn new(matrix: &Matrix) -> Self {
        let heaviest = matrix.heaviest_weights();
        let mut weights_of = vec![Vec::new(); matrix.primaries];
        for option in (0..matrix.options()).filter(|&option| matrix.fits(option)) {
            for (item, weight) in matrix.weights_of(option) {
                if heaviest.get(item as usize).is_some_and(|&heaviest| heaviest > 1) {
                    weights_of[item as usize].push(weight);
                }
            }
        }
        let mut adders = Self { sums_of: Vec::new(), digits: 0, carries: 0, ones: 0 };
        for (item, weights) in weights_of.iter().enumerate() {
            let mut sums = Vec::new();
            if !weights.is_empty() {
                for sum in sums_for(matrix.bounds(item)) {
                    sums.push(adders.add_digits(sum, weights, matrix.primaries));
                }
            }
            adders.sums_of.push(sums);
        }
        adders
    }

    /// The digits of a sum. The items of all digits are numbered from `first_item` on.
    fn add_digits(&mut self, sum: Sum, weights: &[u32], first_item: usize) -> Vec<Digit> {
        let length = digits_of(sum.target);
        let mut digits = Vec::new();
        let mut carried_in = 0;
        for place in 0..length {
            let ones =
                weights.iter().filter(|&&weight| u64::from(weight) >> place & 1 == 1).count();
            let has_slack = place < sum.slack_digits;
            let most_uses = ones as u32 + carried_in + u32::from(has_slack);
            let carries = if place + 1 == length { 0 } else { most_uses / 2 };
            let item = (first_item + self.digits) as u32;
            digits.push(Digit {
                item,
                target: (sum.target >> place & 1) as u32,
                has_slack,
                carries,
            });
            self.digits += 1;
            self.carries += carries as usize;
            self.ones += ones;
            carried_in = carries;
        }
        digits
    }
}

impl Matrix {
    /// A matrix without weights that has one cover for each of this one's. The options keep their
    /// numbers, and more follow them. `None` if it would be past the limit on entries.
    pub(super) fn unweighted(&self) -> Option<Self> {
        let adders = Adders::new(self);
        let more_entries =
            adders.carries.saturating_mul(ENTRIES_PER_CARRY).saturating_add(adders.ones);
        if more_entries.saturating_add(adders.digits) > MOST_ENTRIES {
            return None;
        }
        let more_primaries = adders.digits + 2 * adders.carries;
        let mut encoded = self.without_options(more_primaries);
        encoded.items += adders.carries;
        for (item, sums) in adders.sums_of.iter().enumerate().filter(|(_, sums)| !sums.is_empty()) {
            // The item stays, in no option, so that all keep their numbers.
            encoded.set_bounds(item, Bounds { least: 0, most: 1 });
            for digit in sums.iter().flatten() {
                // Each carry that is not made counts twice here.
                let times = digit.target + 2 * digit.carries;
                encoded.set_bounds(digit.item as usize, Bounds { least: times, most: times });
            }
        }
        for option in 0..self.options() {
            if self.fits(option) {
                self.push_unweighted(option, &adders, more_primaries as u32, &mut encoded);
            }
            encoded.end_option(0);
        }
        let mut carries = Carries {
            next_primary: (self.primaries + adders.digits) as u32,
            next_secondary: (self.items + more_primaries) as u32,
        };
        for digits in adders.sums_of.iter().flatten() {
            for digit in digits {
                if digit.has_slack {
                    add_option(&mut encoded, [digit.item]);
                }
                carries.add(digit, &mut encoded);
            }
        }
        Some(encoded)
    }

    fn push_unweighted(
        &self,
        option: usize,
        adders: &Adders,
        more_primaries: u32,
        encoded: &mut Self,
    ) {
        for entry in self.full_entries_of(option) {
            let sums = adders.sums_of.get(entry.item as usize).map_or(&[][..], Vec::as_slice);
            if sums.is_empty() {
                encoded.push(self.moved_past(entry.item, more_primaries), entry.colour);
            }
            for (place, digit) in sums.iter().flat_map(|digits| digits.iter().enumerate()) {
                if u64::from(entry.weight) >> place & 1 == 1 {
                    encoded.push(digit.item, PLAIN);
                }
            }
        }
    }
}

fn add_option(matrix: &mut Matrix, items: impl IntoIterator<Item = u32>) {
    matrix.extend(items.into_iter());
    matrix.end_option(0);
}

/// Hands out the items of the carries.
struct Carries {
    next_primary: u32,
    next_secondary: u32,
}

impl Carries {
    /// Each carry has two primary items. One option has both, and counts towards the next digit. Or
    /// else two options have one each, and count towards this digit. A secondary item lets a carry be
    /// made only if the one before it is.
    fn add(&mut self, digit: &Digit, matrix: &mut Matrix) {
        let mut order = None;
        for _ in 0..digit.carries {
            let first = self.next_primary;
            let second = first + 1;
            add_option(matrix, [first, second, digit.item + 1].into_iter().chain(order));
            add_option(matrix, [first, digit.item, self.next_secondary]);
            add_option(matrix, [second, digit.item]);
            order = Some(self.next_secondary);
            self.next_primary += 2;
            self.next_secondary += 1;
        }
    }
}
