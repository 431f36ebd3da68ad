//! All the multipliers under which each option so far adds a multiple of the modulus.
//!
//! They are the combinations of a few *generators*, which are the columns of a table with a row for
//! each equation. An equation gets its row, and a generator of its own, from its first option. An
//! option that some generator does not suit takes one step of elimination, which as a rule leaves one
//! generator fewer. So the table stays narrow where options come in the order of a board.

use super::equations::Term;
use super::modulus::Modulus;

/// The residues that one step of work handles, in vectors.
const RESIDUES_PER_STEP: usize = 3;
/// The work of a pass over a row, beside that of its residues.
const WORK_PER_PASS: usize = 8;
/// The work of a look at one residue of a row.
const WORK_PER_ROW: usize = 3;

/// The row that has each generator's weighted sum of the right-hand sides.
const TARGET_ROW: usize = 0;

pub(super) struct Kernel {
    modulus: Modulus,
    /// The row of each equation, once an option has had it.
    row_of: Vec<Option<u32>>,
    rows: Vec<Vec<u16>>,
    /// The most generators that there have been.
    widest: usize,
    /// What the option at hand adds under each generator.
    sums: Vec<u16>,
}

impl Kernel {
    pub fn new(modulus: Modulus, equations: usize) -> Self {
        let row_of = vec![None; equations];
        Self { modulus, row_of, rows: vec![Vec::new()], widest: 0, sums: Vec::new() }
    }

    /// A bound on the bytes of a table. A vector may be twice as long as what it holds.
    pub fn bytes(equations: usize, generators: usize) -> usize {
        let row = generators.saturating_mul(size_of::<u16>()).saturating_add(size_of::<Vec<u16>>());
        row.saturating_mul(equations + 3).saturating_mul(2)
    }

    /// A bound on the bytes of the table once it has an option with these terms.
    pub fn bytes_after(&self, terms: &[Term]) -> usize {
        let fresh =
            terms.iter().filter(|term| self.row_of[term.equation as usize].is_none()).count();
        Self::bytes(self.rows.len() + fresh, self.widest.max(self.generators() + fresh))
    }

    pub fn modulus(&self) -> Modulus {
        self.modulus
    }

    /// Whether further options could still leave a refutation.
    pub fn may_refute(&self) -> bool {
        let has_all_equations = self.rows.len() > self.row_of.len();
        !has_all_equations || self.refuting_generator().is_some()
    }

    /// A multiplier for each equation, under which the right-hand sides do not add up to a multiple
    /// of the modulus.
    pub fn refutation(&self) -> Option<Vec<u16>> {
        let generator = self.refuting_generator()?;
        let multiplier =
            |row: &Option<u32>| row.map_or(0, |row| self.rows[row as usize][generator]);
        Some(self.row_of.iter().map(multiplier).collect())
    }

    /// Keeps only the multipliers that suit an option with these terms. Returns the work.
    pub fn add_option(&mut self, terms: &[Term], targets: &[u32]) -> usize {
        let mut work = 0;
        for equation in terms.iter().map(|term| term.equation as usize) {
            if self.row_of[equation].is_none() {
                self.add_equation(equation, targets[equation]);
                work += WORK_PER_ROW * self.rows.len() + self.work_of_pass();
            }
        }
        let generators = self.generators();
        self.sums.clear();
        self.sums.resize(generators, 0);
        for term in terms {
            let row = self.row_of[term.equation as usize].expect("it has just been given one");
            let coefficient = self.modulus.residue(term.coefficient);
            self.modulus.add_multiple(&mut self.sums, &self.rows[row as usize], coefficient);
        }
        work += (terms.len() + 3) * self.work_of_pass();
        if let Some(pivot) = self.pivot() {
            work += self.eliminate(pivot);
        }
        work
    }

    fn generators(&self) -> usize {
        self.rows[TARGET_ROW].len()
    }

    fn work_of_pass(&self) -> usize {
        WORK_PER_PASS + self.generators() / RESIDUES_PER_STEP
    }

    fn refuting_generator(&self) -> Option<usize> {
        self.rows[TARGET_ROW].iter().position(|&sum| sum != 0)
    }

    fn add_equation(&mut self, equation: usize, target: u32) {
        let generator = self.generators();
        self.row_of[equation] = Some(self.rows.len() as u32);
        for row in &mut self.rows {
            row.push(0);
        }
        self.rows[TARGET_ROW][generator] = self.modulus.residue(target.into());
        let mut row = vec![0; generator + 1];
        row[generator] = 1;
        self.rows.push(row);
        self.widest = self.widest.max(generator + 1);
    }

    /// A generator whose sum divides all the others. Of those it is the last, which tends to be the
    /// newest, and so to be in the fewest rows. `None` if all the sums are 0.
    fn pivot(&self) -> Option<usize> {
        let mut best: Option<(u16, usize)> = None;
        for (generator, &sum) in self.sums.iter().enumerate().rev() {
            if sum == 0 {
                continue;
            }
            let power = self.modulus.power_in(sum);
            if power == 1 {
                return Some(generator);
            }
            if best.is_none_or(|(least, _)| power < least) {
                best = Some((power, generator));
            }
        }
        best.map(|(_, generator)| generator)
    }

    /// Brings the sum of every other generator to 0 with a multiple of the pivot, and that of the
    /// pivot by scaling it. Returns the work.
    fn eliminate(&mut self, pivot: usize) -> usize {
        let modulus = self.modulus;
        let power = modulus.power_in(self.sums[pivot]);
        if power > 1 {
            for sum in &mut self.sums {
                *sum /= power;
            }
        }
        let negated_inverse = modulus.value() - modulus.inverse(self.sums[pivot]);
        let mut factors = vec![0; self.generators()];
        modulus.add_multiple(&mut factors, &self.sums, negated_inverse);
        factors[pivot] = modulus.value() / power - 1;

        let work_of_pass = self.work_of_pass();
        let mut work = 2 * WORK_PER_ROW * self.rows.len() + 8 * work_of_pass;
        let mut is_pivot_zero = true;
        for row in &mut self.rows {
            let of_pivot = row[pivot];
            if of_pivot != 0 {
                modulus.add_multiple(row, &factors, of_pivot);
                is_pivot_zero &= row[pivot] == 0;
                work += work_of_pass;
            }
        }
        if is_pivot_zero {
            for row in &mut self.rows {
                row.swap_remove(pivot);
            }
        }
        work
    }
}
