//! Counts that are quick while they are small, and never wrap.

use num_bigint::BigUint;

/// The value is `small + large`.
#[derive(Clone, Default)]
pub(super) struct Sum {
    small: u64,
    large: Option<Box<BigUint>>,
}

impl Sum {
    #[inline]
    pub fn add_small(&mut self, more: u64) {
        match self.small.checked_add(more) {
            Some(sum) => self.small = sum,
            None => self.add_large(&more.into()),
        }
    }

    pub fn add_large(&mut self, more: &BigUint) {
        **self.large.get_or_insert_default() += more;
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.add_small(other.small);
        if let Some(large) = &other.large {
            self.add_large(large);
        }
    }

    #[inline]
    pub fn as_small(&self) -> Option<u64> {
        self.large.is_none().then_some(self.small)
    }

    pub fn total<'a>(sums: impl Iterator<Item = &'a Self>) -> BigUint {
        let mut total = Self::default();
        for sum in sums {
            total.add(sum);
        }
        total.value()
    }

    pub fn value(&self) -> BigUint {
        match &self.large {
            Some(large) => large.as_ref() + self.small,
            None => self.small.into(),
        }
    }
}

/// Multiplies numbers of like size, so that a long product does not take quadratic time.
pub(super) fn product(factors: &[BigUint]) -> BigUint {
    match factors {
        [] => 1u8.into(),
        [only] => only.clone(),
        _ => {
            let (left, right) = factors.split_at(factors.len() / 2);
            product(left) * product(right)
        }
    }
}
