//! Refutes by the multipliers that the `parity` method finds.
//!
//! Under them every coefficient of the sum of the equations is a multiple of the modulus, but its right-hand
//! side is not. Division rounds that side up in one direction of the sum, and down in the other. The two
//! results contradict each other.

use num_integer::gcd;

use super::log::Log;
use super::refuter::{Progress, Refuter, Task};
use super::rows::Rows;
use crate::cover::engines::parity::{Argument, Parity};
use crate::cover::engines::probe::{Finding, Probe};
use crate::runtime::{Halted, Meter};

/// The method has no nodes, so this much work counts as one.
const WORK_PER_NODE: u64 = 1 << 12;

struct ByParity<'a> {
    parity: Parity,
    rows: Rows<'a>,
}

pub(super) fn open<'a>(
    task: &'a Task<'a>,
    _: usize,
    meter: &mut Meter,
) -> Result<Box<dyn Refuter + 'a>, Halted> {
    Ok(Box::new(ByParity { parity: Parity::new(task.matrix, meter)?, rows: Rows::new(task) }))
}

impl ByParity<'_> {
    /// `None` if the argument has a row that cannot be put into a proof.
    fn log_argument(&mut self, log: &mut Log) -> Option<()> {
        let Argument { multipliers, modulus } = self.parity.argument()?;
        let common =
            multipliers.iter().fold(modulus, |common, &(_, multiplier)| gcd(common, multiplier));
        let modulus = modulus / common;
        log.comment(&format!("The items cannot all be met modulo {modulus}."));
        let mut rounded = Vec::new();
        for is_lower in [true, false] {
            let mut multiples = Vec::new();
            for (row, multiplier) in &multipliers {
                let half = if is_lower { self.rows.lower(row)? } else { self.rows.upper(row)? };
                multiples.push((self.rows.id(half, log), u128::from(multiplier / common)));
            }
            rounded.push((log.sum(&multiples, modulus.into()), 1));
        }
        log.sum(&rounded, 1);
        Some(())
    }
}

impl Refuter for ByParity<'_> {
    fn advance(&mut self, log: &mut Log, meter: &mut Meter) -> Result<Progress, Halted> {
        while meter.tick() {
            match self.parity.advance(meter.work + WORK_PER_NODE, meter) {
                Finding::Paused if meter.is_halted() => return Err(Halted),
                Finding::Paused => {}
                Finding::NoCover if self.log_argument(log).is_some() => {
                    return Ok(Progress::Refuted);
                }
                Finding::NoCover | Finding::GaveUp | Finding::Cover(_) => {
                    return Ok(Progress::GaveUp);
                }
            }
        }
        Ok(Progress::Paused)
    }
}
