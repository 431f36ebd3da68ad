//! Sums over samples whose values may be too large for a float.

use super::Magnitude;

/// The two-sided 95% point of the normal distribution.
const Z: f64 = 1.96;

/// Values are kept divided by two to the power of `exponent`, the largest as 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    exponent: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    /// Adds the value with this base-2 logarithm, which is at least 0.
    pub fn add(&mut self, log2: f64) {
        self.merge(Self { exponent: log2, sum: 1.0, squares: 1.0 });
    }

    pub fn merge(&mut self, other: Self) {
        let exponent = self.exponent.max(other.exponent);
        let [own, theirs] = [self.exponent, other.exponent].map(|own| (own - exponent).exp2());
        let squares = self.squares * own * own + other.squares * theirs * theirs;
        *self = Self { exponent, sum: self.sum * own + other.sum * theirs, squares };
    }

    /// How many equal samples would say as much. It is small where a few outweigh the rest.
    pub fn effective_samples(self) -> f64 {
        if self.sum == 0.0 { 0.0 } else { self.sum * self.sum / self.squares }
    }

    /// Half the 95% interval over the mean, where the other samples are 0.
    pub fn relative_error(self, samples: u64) -> f64 {
        let samples = samples as f64;
        Z * ((samples / self.effective_samples() - 1.0).max(0.0) / (samples - 1.0).max(1.0)).sqrt()
    }

    pub fn mean_times(self, factor: f64, samples: u64) -> Magnitude {
        Magnitude::new(
            if self.sum == 0.0 { 0.0 } else { factor * self.sum / samples as f64 },
            self.exponent,
        )
    }
}
