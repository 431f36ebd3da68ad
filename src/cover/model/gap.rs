//! How far from the optimum a search by cost may stop.

use std::str::FromStr;

use num_bigint::BigInt;

use super::{Decimal, DecimalError};

/// A tolerated distance between a cover's cost and the proved bound. It parses from `2.5` or `1%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gap {
    /// In the terms of the costs.
    Absolute(Decimal),
    /// In percent of the size of the cover's cost.
    Percent(Decimal),
}

/// Why a text is no [`Gap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a gap from 0, such as 10, 0.5 or 1%")]
#[non_exhaustive]
pub struct GapError;

impl Gap {
    /// The gap in units of 10^-`places`, rounded down, for a cover that costs so many units.
    pub(crate) fn in_units(self, cost: i128, places: u8) -> u128 {
        let power = |exponent: u8| BigInt::from(10).pow(exponent.into());
        let units = match self {
            Self::Absolute(gap) => power(places) * gap.units() / power(gap.places()),
            Self::Percent(gap) => {
                BigInt::from(cost.unsigned_abs()) * gap.units() / power(gap.places()) / 100
            }
        };
        units.max(BigInt::ZERO).try_into().unwrap_or(u128::MAX)
    }
}

impl FromStr for Gap {
    type Err = GapError;

    fn from_str(text: &str) -> Result<Self, GapError> {
        let percent = text.trim().strip_suffix('%');
        let number: Result<Decimal, DecimalError> = percent.unwrap_or(text).trim().parse();
        let number = number.ok().filter(|number| number.units() >= 0).ok_or(GapError)?;
        Ok(if percent.is_some() { Self::Percent(number) } else { Self::Absolute(number) })
    }
}
