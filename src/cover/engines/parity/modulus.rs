//! Arithmetic modulo the largest power of a prime that is at most 2^15.
//!
//! An argument modulo a smaller power of the prime also holds modulo this one, once it is scaled up.
//! The limit lets the sum of two residues fit in 16 bits, so that the loops here vectorise.

use num_integer::Integer;

const LIMIT: u32 = 1 << 15;

#[derive(Clone, Copy)]
pub(super) struct Modulus {
    prime: u16,
    value: u16,
}

impl Modulus {
    pub const FIRST: Self = Self { prime: 2, value: LIMIT as u16 };

    /// The modulus of the next prime, unless that is past the limit.
    pub fn next(self) -> Option<Self> {
        let is_prime =
            |&number: &u32| (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor));
        let prime = (u32::from(self.prime) + 1..LIMIT).find(is_prime)?;
        let value = prime.pow(LIMIT.ilog(prime));
        Some(Self { prime: prime as u16, value: value as u16 })
    }

    /// About the work of finding the next prime.
    pub fn work_of_next(self) -> usize {
        100 + 10 * usize::from(self.prime.isqrt())
    }

    pub fn prime(self) -> u16 {
        self.prime
    }

    pub fn value(self) -> u16 {
        self.value
    }

    pub fn residue(self, number: i64) -> u16 {
        if (0..i64::from(self.value)).contains(&number) {
            return number as u16;
        }
        number.rem_euclid(self.value.into()) as u16
    }

    /// The largest power of the prime that divides a residue other than 0.
    pub fn power_in(self, residue: u16) -> u16 {
        let mut power = 1;
        while (residue / power).is_multiple_of(self.prime) {
            power *= self.prime;
        }
        power
    }

    /// The inverse of a residue that the prime does not divide.
    pub fn inverse(self, unit: u16) -> u16 {
        self.residue(i64::from(unit).extended_gcd(&self.value.into()).x)
    }

    /// Adds `factor` times each of `terms` to `sums`.
    pub fn add_multiple(self, sums: &mut [u16], terms: &[u16], factor: u16) {
        let modulus = self.value;
        let reduced = |number: u16| number.min(number.wrapping_sub(modulus));
        // Shoup's method: the quotient that this gives is too small by at most 1.
        let ratio = (u32::from(factor) << 16) / u32::from(modulus);
        let ratio = ratio as u16;
        for (sum, &term) in sums.iter_mut().zip(terms) {
            let quotient = ((u32::from(term) * u32::from(ratio)) >> 16) as u16;
            let product = term.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(modulus));
            *sum = reduced(*sum + reduced(product));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_of_products_are_exact_for_every_prime() {
        let moduli =
            Vec::from_iter(std::iter::successors(Some(Modulus::FIRST), |last| last.next()));
        assert_eq!(moduli.len(), 3512);
        for modulus in moduli {
            let value = modulus.value();
            let residues = [0, 1, value / 3, value / 2, value - 2, value - 1];
            for factor in residues {
                let mut sums = [value - 1; 6];
                modulus.add_multiple(&mut sums, &residues, factor);
                let exact = |term| modulus.residue(i64::from(term) * i64::from(factor) - 1);
                assert_eq!(sums, residues.map(exact));
            }
        }
    }
}
