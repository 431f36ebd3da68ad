//! The linear equations that every cover meets, with a variable of 0 or 1 for each usable option.
//!
//! An item with equal bounds is an equation. Colours give more. An item that is covered once
//! *decides* a secondary item if all its options give that a colour. Two items that decide the same
//! one must agree, so for each colour they have equally many options of it in the cover.

use foldhash::HashMap;

use crate::cover::model::{Agreement, Bounds, LinearRow, Lists, Matrix, OptionIndex, PLAIN, Size};
use crate::runtime::{Halted, Meter};

/// Colours may add this many terms for each entry of the matrix. Further equations are left out.
const COLOUR_TERMS_PER_ENTRY: usize = 2;

/// An option's part in one equation.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    pub equation: u32,
    pub coefficient: i64,
}

pub(super) struct Equations {
    /// For each option. An equation may come twice, and then its coefficients add up.
    terms: Lists<Term>,
    options: usize,
    /// The right-hand side of each equation.
    targets: Vec<u32>,
    /// What each equation says.
    pub names: Vec<LinearRow>,
    /// The largest sum of one option's weights.
    largest_option: u64,
}

/// Equations as they are collected, with each term after the number of its option.
#[derive(Default)]
struct Draft {
    terms: Vec<(usize, Term)>,
    targets: Vec<u32>,
    names: Vec<LinearRow>,
}

impl Equations {
    /// A bound on the number of equations.
    pub fn most(size: Size) -> usize {
        let of_colours =
            if size.colour_pairs > 0 { COLOUR_TERMS_PER_ENTRY * size.entries } else { 0 };
        size.primaries.saturating_add(of_colours)
    }

    /// A bound on the bytes of making and holding them.
    pub fn bytes(size: Size) -> usize {
        let per_entry = if size.colour_pairs > 0 { 380 } else { 64 };
        size.bytes(per_entry, 8, 96)
    }

    pub fn of(matrix: &Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let mut draft = Draft::default();
        let largest_option = draft.add_fixed_items(matrix, meter)?;
        if matrix.has_colours() {
            draft.add_agreements(matrix, meter)?;
        }
        let terms = Lists::grouped(matrix.options(), meter, || draft.terms.iter().copied())?;
        Ok(Self {
            terms,
            options: matrix.options(),
            targets: draft.targets,
            names: draft.names,
            largest_option,
        })
    }

    pub fn count(&self) -> usize {
        self.targets.len()
    }

    pub fn options(&self) -> usize {
        self.options
    }

    pub fn terms_of(&self, option: usize) -> &[Term] {
        self.terms.get(option)
    }

    pub fn targets(&self) -> &[u32] {
        &self.targets
    }

    pub fn largest_option(&self) -> u64 {
        self.largest_option
    }

    /// Whether, under these multipliers, each option adds a multiple of `modulus` and the right-hand
    /// sides do not.
    pub fn are_refuted_by(&self, multipliers: &[u16], modulus: u16) -> bool {
        let weighted =
            |equation: usize, number: i64| i128::from(multipliers[equation]) * i128::from(number);
        let is_multiple = |sum: i128| sum % i128::from(modulus) == 0;
        let of_option = |option: usize| {
            let terms = self.terms_of(option).iter();
            terms.map(|term| weighted(term.equation as usize, term.coefficient)).sum()
        };
        let targets = self.targets.iter().enumerate();
        let of_targets = targets.map(|(equation, &target)| weighted(equation, target.into())).sum();
        !is_multiple(of_targets) && (0..self.options).map(of_option).all(is_multiple)
    }
}

impl Draft {
    fn add_equation(&mut self, name: LinearRow, target: u32) -> u32 {
        self.names.push(name);
        self.targets.push(target);
        self.targets.len() as u32 - 1
    }

    /// Returns the largest sum of one option's weights.
    fn add_fixed_items(&mut self, matrix: &Matrix, meter: &mut Meter) -> Result<u64, Halted> {
        let mut equation_of = vec![None; matrix.items];
        for (item, equation) in equation_of[..matrix.primaries].iter_mut().enumerate() {
            let Bounds { least, most } = matrix.bounds(item);
            if least == most {
                *equation = Some(self.add_equation(LinearRow::Item(item as u32), least));
            }
        }
        let mut largest_option = 0;
        for option in 0..matrix.options() {
            meter.busy(3 * matrix.items_of(option).len())?;
            let mut size = 0;
            for (item, weight) in matrix.weights_of(option) {
                if let Some(equation) = equation_of[item as usize] {
                    self.terms.push((option, Term { equation, coefficient: weight.into() }));
                    size += u64::from(weight);
                }
            }
            largest_option = largest_option.max(size);
        }
        Ok(largest_option)
    }

    /// Has each item that decides a secondary item agree with the last one before it that does.
    fn add_agreements(&mut self, matrix: &Matrix, meter: &mut Meter) -> Result<(), Halted> {
        let index = OptionIndex::new(matrix, meter)?;
        let most_terms = self.terms.len() + COLOUR_TERMS_PER_ENTRY * matrix.entry_count();
        let mut last_decider = vec![None; matrix.items];
        for item in (0..matrix.primaries).filter(|&item| matrix.bounds(item) == Bounds::ONCE) {
            let options = index.options_of(item);
            for decided in always_coloured(matrix, options, meter)? {
                let Some(earlier) = last_decider[decided as usize].replace(item) else { continue };
                let earlier_options = index.options_of(earlier);
                if self.terms.len() + options.len() + earlier_options.len() > most_terms {
                    return Ok(());
                }
                let deciders = [item as u32, earlier as u32];
                let mut equations = HashMap::default();
                for (options, coefficient) in [(options, 1), (earlier_options, -1)] {
                    for option in options.iter().map(|&option| option as usize) {
                        meter.busy(20 + matrix.items_of(option).len())?;
                        let colour = colour_of(matrix, option, decided);
                        let name =
                            LinearRow::Agreement(Agreement { deciders, item: decided, colour });
                        let equation =
                            *equations.entry(colour).or_insert_with(|| self.add_equation(name, 0));
                        self.terms.push((option, Term { equation, coefficient }));
                    }
                }
            }
        }
        Ok(())
    }
}

fn colour_of(matrix: &Matrix, option: usize, item: u32) -> u32 {
    let entry = matrix.entries_of(option).find(|&(other, _)| other == item);
    entry.map_or(PLAIN, |(_, colour)| colour)
}

/// The items to which all these options give a colour; none if there is no option.
fn always_coloured(
    matrix: &Matrix,
    options: &[u32],
    meter: &mut Meter,
) -> Result<Vec<u32>, Halted> {
    let Some((&first, others)) = options.split_first() else { return Ok(Vec::new()) };
    let coloured_by = |option: u32| {
        let coloured = matrix.entries_of(option as usize).filter(|&(_, colour)| colour != PLAIN);
        let mut items = Vec::from_iter(coloured.map(|(item, _)| item));
        items.sort_unstable();
        items
    };
    let mut common = coloured_by(first);
    for &option in others {
        meter.busy(40 + 8 * matrix.items_of(option as usize).len())?;
        if common.is_empty() {
            break;
        }
        let items = coloured_by(option);
        common.retain(|item| items.binary_search(item).is_ok());
    }
    Ok(common)
}
