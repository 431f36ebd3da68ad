//! Numbers that may be too large for a float.

use std::fmt;

/// A rough number of any size. It displays to three digits, as `6.67e21`, `507` or `0.25`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    log2: f64,
}

impl Magnitude {
    /// `value` times two to the power of `exponent`.
    pub(super) fn new(value: f64, exponent: f64) -> Self {
        Self { log2: value.max(0.0).log2() + exponent }
    }

    /// Its logarithm to base 10, which is minus infinity for 0.
    pub fn log10(self) -> f64 {
        self.log2 * std::f64::consts::LOG10_2
    }

    /// Its value, which is infinite past about 10³⁰⁸.
    pub fn to_f64(self) -> f64 {
        self.log2.exp2()
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.to_f64() < 999.5 {
            let rounded: f64 = format!("{:.2e}", self.to_f64()).parse().unwrap_or(0.0);
            return write!(f, "{rounded}");
        }
        // Rounding to three digits may carry into the exponent.
        let exponent = (self.log10() - 0.9995f64.log10()).floor();
        write!(f, "{:.2}e{exponent}", 10f64.powf(self.log10() - exponent))
    }
}

crate::runtime::serialize_as_text!(Magnitude);
