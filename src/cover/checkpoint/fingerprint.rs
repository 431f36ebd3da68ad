//! Hashes that identify problems and lists of units.
//!
//! Stored files hold these, so what goes into one must never change.

use sha2::{Digest, Sha256};

use crate::cover::model::Matrix;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halted, Meter};

pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    pub fn of(kind: &str) -> Self {
        Self(Sha256::new()).text(kind)
    }

    pub fn text(mut self, text: &str) -> Self {
        self.0.update((text.len() as u64).to_le_bytes());
        self.0.update(text);
        self
    }

    pub fn list(mut self, numbers: impl IntoIterator<Item = impl Into<u64>>) -> Self {
        let bytes = Vec::from_iter(numbers.into_iter().flat_map(|n| n.into().to_le_bytes()));
        self.0.update((bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
        self
    }

    /// Adds all that a count depends on. That leaves out names and costs.
    pub fn matrix(self, matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let bounds = (0..matrix.primaries).map(|item| matrix.bounds(item));
        let mut hash = self.list([matrix.items as u64]);
        hash = hash.list(bounds.flat_map(|bounds| [bounds.least, bounds.most]));
        for option in 0..matrix.options() {
            meter.busy(1 + matrix.items_of(option).len())?;
            hash = hash.list(matrix.entries_of(option).flat_map(|(item, colour)| [item, colour]));
            if matrix.has_weights() {
                hash =
                    hash.text("weights").list(matrix.weights_of(option).map(|(_, weight)| weight));
            }
        }
        Ok(hash)
    }

    pub fn unit(self, unit: &Unit) -> Self {
        self.list(unit.forced.iter().copied())
            .list(unit.forbidden.iter().copied())
            .list([unit.weight])
    }

    /// The first 128 bits, in hexadecimal.
    pub fn finish(self) -> String {
        self.0.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
