//! Exact decimal numbers, for costs.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

/// More places than this would leave no room for a cost of 1.
const MOST_PLACES: u8 = 38;

/// A number with finitely many decimal places, held exactly.
///
/// ```
/// use quadrille::cover::Decimal;
///
/// let price: Decimal = "2.50".parse()?;
/// assert_eq!(price, Decimal::new(25, 1));
/// assert_eq!("-1e-3".parse::<Decimal>()?.to_string(), "-0.001");
/// # Ok::<(), quadrille::cover::DecimalError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// It does not end in 0, unless there are no places.
    units: i128,
    places: u8,
}

/// Why a text is no [`Decimal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants")]
pub enum DecimalError {
    #[error("expected a number, such as 12, -3 or 2.5")]
    NoNumber,
    #[error("the number has too many digits")]
    TooManyDigits,
}

impl Decimal {
    /// The number `units` / 10^`places`.
    pub fn new(mut units: i128, mut places: u8) -> Self {
        while places > 0 && units % 10 == 0 {
            units /= 10;
            places -= 1;
        }
        Self { units, places }
    }

    /// The number without its decimal point.
    pub fn units(self) -> i128 {
        self.units
    }

    /// How many decimal places it needs.
    pub fn places(self) -> u8 {
        self.places
    }

    /// A float near it.
    pub fn to_f64(self) -> f64 {
        self.to_string().parse().expect("it is written as a float is")
    }

    /// The number times 10^`places`, rounded towards 0. `None` if that is too large.
    pub(crate) fn in_units_of(self, places: u8) -> Option<i128> {
        let factor = 10i128.checked_pow(places.abs_diff(self.places).into());
        if self.units == 0 {
            Some(0)
        } else if places >= self.places {
            self.units.checked_mul(factor?)
        } else {
            Some(factor.map_or(0, |factor| self.units / factor))
        }
    }

    pub(crate) fn checked_add(self, other: Self) -> Option<Self> {
        let places = self.places.max(other.places);
        Some(Self::new(self.in_units_of(places)?.checked_add(other.in_units_of(places)?)?, places))
    }
}

impl<Whole: Into<i128>> From<Whole> for Decimal {
    fn from(number: Whole) -> Self {
        Self { units: number.into(), places: 0 }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = usize::from(self.places);
        let mut digits = format!("{:0>width$}", self.units.unsigned_abs(), width = places + 1);
        if places > 0 {
            digits.insert(digits.len() - places, '.');
        }
        f.pad_integral(self.units >= 0, "", &digits)
    }
}

/// Reads a sign, digits with or without a point, and an exponent. Only the digits are needed.
impl FromStr for Decimal {
    type Err = DecimalError;

    fn from_str(text: &str) -> Result<Self, DecimalError> {
        if let Ok(whole) = text.parse::<i64>() {
            return Ok(whole.into());
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| DecimalError::NoNumber)?;
        let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let is_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        if !is_digits || whole.len() + fraction.len() == 0 {
            return Err(DecimalError::NoNumber);
        }
        let fraction = fraction.trim_end_matches('0');
        let sign = if mantissa.starts_with('-') { "-" } else { "" };
        let units = format!("{sign}0{whole}{fraction}").parse::<i128>().ok();
        let places = fraction.len() as i64 - i64::from(exponent);
        let shift = u8::try_from(places.unsigned_abs()).ok().filter(|&shift| shift <= MOST_PLACES);
        let number = units.zip(shift).and_then(|(units, shift)| {
            if places >= 0 {
                Some(Self::new(units, shift))
            } else {
                Self::from(units).in_units_of(shift).map(Self::from)
            }
        });
        number.ok_or(DecimalError::TooManyDigits)
    }
}

/// A JSON number if every reader gets that exactly, and else a string. JavaScript and others read
/// numbers as doubles, which hold whole numbers up to 2⁵³, and any 15 digits.
impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let size = self.units.unsigned_abs();
        if self.places == 0 && size <= 1 << f64::MANTISSA_DIGITS {
            out.serialize_i64(self.units as i64)
        } else if size < 10u128.pow(f64::DIGITS) {
            out.serialize_f64(self.to_f64())
        } else {
            out.collect_str(self)
        }
    }
}
