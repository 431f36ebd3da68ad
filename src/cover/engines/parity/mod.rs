//! The `parity` method: shows that there is no cover, by counting modulo a prime power.
//!
//! Every item with a fixed count is an [equation](equations) in the options. Give each equation a
//! *multiplier*, such that every option adds a multiple of m to their weighted sum. If the right-hand
//! sides do not add up to a multiple of m, no set of options can meet them. Most colouring arguments
//! for tilings and most divisibility conditions for designs have this form. A tree search needs
//! exponential time on them, and the linear relaxation does not see them.
//!
//! [`kernel`] finds all such multipliers by elimination, for one prime after another. That takes at
//! most cubic time in the number of equations. The multipliers are checked before they are believed.

mod equations;
mod kernel;
mod modulus;

use super::probe::{Finding, Probe};
use super::{Kind, Method};
use crate::cover::model::{LinearRow, Matrix, Size};
use crate::runtime::{Halted, MIB, Meter};
use equations::Equations;
use kernel::Kernel;
use modulus::Modulus;

pub(crate) static PARITY: Method = Method::new("parity", Kind::Refuter(open), bytes);

/// The most bytes of a kernel's table. It is enough for any 2,000 equations, and for more if each
/// option's items are near those of the options before it.
const MOST_TABLE_BYTES: usize = 16 * MIB;
/// Primes up to this are always tried. Larger ones are tried up to the size of the largest option,
/// since that size is the modulus of the plainest argument.
const SMALL_PRIMES_END: u64 = 13;

fn bytes(size: Size) -> usize {
    let equations = Equations::most(size);
    let table = Kernel::bytes(equations, equations).min(MOST_TABLE_BYTES);
    Equations::bytes(size).saturating_add(table)
}

fn open(matrix: &Matrix, meter: &mut Meter) -> Result<Box<dyn Probe>, Halted> {
    Ok(Box::new(Parity::new(matrix, meter)?))
}

/// Why there is no cover.
pub(crate) struct Argument {
    /// The equations whose multipliers are not 0.
    pub multipliers: Vec<(LinearRow, u16)>,
    pub modulus: u16,
}

pub(crate) struct Parity {
    equations: Equations,
    /// The multipliers that suit the options before `next_option`.
    kernel: Kernel,
    next_option: usize,
}

impl Parity {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let equations = Equations::of(matrix, meter)?;
        let kernel = Kernel::new(Modulus::FIRST, equations.count());
        Ok(Self { equations, kernel, next_option: 0 })
    }

    /// The argument, once the probe has found that there is no cover.
    pub fn argument(&self) -> Option<Argument> {
        let all = self.equations.names.iter().cloned().zip(self.kernel.refutation()?);
        let multipliers = all.filter(|&(_, multiplier)| multiplier > 0).collect();
        Some(Argument { multipliers, modulus: self.kernel.modulus().value() })
    }

    fn refutes(&self) -> bool {
        let Some(multipliers) = self.kernel.refutation() else { return false };
        let is_sound = self.equations.are_refuted_by(&multipliers, self.kernel.modulus().value());
        debug_assert!(is_sound, "the kernel has multipliers that do not suit every option");
        is_sound
    }

    fn next_modulus(&self) -> Option<Modulus> {
        let last_prime = self.equations.largest_option().max(SMALL_PRIMES_END);
        self.kernel.modulus().next().filter(|next| u64::from(next.prime()) <= last_prime)
    }
}

impl Probe for Parity {
    fn advance(&mut self, end: u64, meter: &mut Meter) -> Finding {
        while meter.work < end {
            let work;
            if self.next_option < self.equations.options() && self.kernel.may_refute() {
                let terms = self.equations.terms_of(self.next_option);
                if self.kernel.bytes_after(terms) > MOST_TABLE_BYTES {
                    return Finding::GaveUp;
                }
                work = self.kernel.add_option(terms, self.equations.targets());
                self.next_option += 1;
            } else if self.refutes() {
                return Finding::NoCover;
            } else {
                let Some(modulus) = self.next_modulus() else { return Finding::GaveUp };
                self.kernel = Kernel::new(modulus, self.equations.count());
                self.next_option = 0;
                work = modulus.work_of_next() + self.equations.count();
            }
            if meter.busy(work).is_err() {
                break;
            }
        }
        Finding::Paused
    }
}
