//! The costs of a problem's options, as the caller gave them.
//!
//! They are kept apart from the matrix, whose costs cannot be negative or have fractions. Only a search
//! by cost puts them there.

use super::Decimal;

/// Every cost is a whole number of *units*, which are the last decimal place that any cost has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    /// By option. It stops after the last cost that is not 0.
    units: Vec<i128>,
    places: u8,
}

/// Some cost would be more than 2⁶⁴ − 1 units from 0.
pub(crate) struct TooManyUnits;

impl TooManyUnits {
    pub const CAUSE: &str = "a cost has too many digits: written with as many decimal places as any other cost has, it must fit in 64 bits; round the costs";
}

fn checked(units: Option<i128>) -> Result<i128, TooManyUnits> {
    units.filter(|units| units.unsigned_abs() <= u64::MAX.into()).ok_or(TooManyUnits)
}

impl Costs {
    /// Sets the cost of an option that comes after all those that have one. After an error the costs are
    /// of no use.
    pub fn push(&mut self, option: usize, cost: Decimal) -> Result<(), TooManyUnits> {
        if cost.units() == 0 {
            return Ok(());
        }
        if cost.places() > self.places {
            for units in &mut self.units {
                *units = checked(Decimal::new(*units, self.places).in_units_of(cost.places()))?;
            }
            self.places = cost.places();
        }
        self.units.resize(option, 0);
        self.units.push(checked(cost.in_units_of(self.places))?);
        Ok(())
    }

    pub fn places(&self) -> u8 {
        self.places
    }

    /// An option's cost in units.
    #[inline]
    pub fn units(&self, option: usize) -> i128 {
        self.units.get(option).copied().unwrap_or(0)
    }

    pub fn of(&self, option: usize) -> Decimal {
        Decimal::new(self.units(option), self.places)
    }

    /// The costs of these options, in this order.
    pub fn reordered(&self, options: &[usize]) -> Self {
        Self { units: options.iter().map(|&option| self.units(option)).collect(), ..*self }
    }
}
