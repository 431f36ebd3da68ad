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
        let scale = (self.exponent - exponent).exp2();
        let other_scale = (other.exponent - exponent).exp2();
        let sum = self.sum * scale + other.sum * other_scale;
        let squares = self.squares * scale * scale + other.squares * other_scale * other_scale;
        *self = Self { exponent, sum, squares };
    }

    /// How many equal samples would say as much. It is small where a few outweigh the rest.
    pub fn effective_samples(self) -> f64 {
        if self.sum == 0.0 { 0.0 } else { self.sum * self.sum / self.squares }
    }

    /// Half the 95% interval as a part of the mean. Those of the `samples` that were not added are 0.
    pub fn relative_error(self, samples: u64) -> f64 {
        let samples = samples as f64;
        let relative_variance = (samples / self.effective_samples() - 1.0).max(0.0);
        Z * (relative_variance / (samples - 1.0).max(1.0)).sqrt()
    }

    pub fn mean_times(self, factor: f64, samples: u64) -> Magnitude {
        let value = if self.sum == 0.0 { 0.0 } else { factor * self.sum / samples as f64 };
        Magnitude::new(value, self.exponent)
    }
}
