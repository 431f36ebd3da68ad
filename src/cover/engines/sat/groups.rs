//! The variables of a problem, and the groups of them in which at most one is true.
//!
//! Each option is a variable, and each item a group. Options that give an item the same colour may
//! be taken together, so one further variable, true when any of them is, stands for them in its group.

use std::collections::BTreeMap;

use super::clauses::Conflict;
use super::trail::{Literal, Reason, Trail, Value};
use crate::cover::model::{Matrix, OptionIndex, PLAIN};
use crate::runtime::{Halted, Meter};

pub(super) struct Groups {
    members: Vec<Literal>,
    /// The groups of each variable, as ranges of `members`.
    ranges: Vec<[u32; 2]>,
    /// Where each variable starts in `ranges`, and then where the last one ends.
    starts: Vec<u32>,
    /// Members read so far.
    pub steps: u64,
}

/// The clauses that state the part of a problem that its groups do not.
#[derive(Default)]
pub(super) struct OriginalClauses {
    literals: Vec<Literal>,
    ends: Vec<usize>,
}

impl OriginalClauses {
    fn push(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.literals.extend(clause);
        self.ends.push(self.literals.len());
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.literals[start..end])
    }
}

impl Groups {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<(Self, OriginalClauses), Halted> {
        let index = OptionIndex::new(matrix, meter)?;
        let mut clauses = OriginalClauses::default();
        for option in (0..matrix.options()).filter(|&option| !matrix.is_usable(option)) {
            clauses.push([!Literal::positive(option)]);
        }
        let mut members = Vec::new();
        let mut groups = Vec::new();
        let mut variables = matrix.options();
        for item in 0..matrix.items {
            meter.busy(1 + 8 * index.options_of(item).len())?;
            let start = members.len();
            let mut by_colour = BTreeMap::<u32, Vec<Literal>>::new();
            for (option, colour) in index.uses_of(item) {
                match colour {
                    PLAIN => members.push(Literal::positive(option)),
                    _ => by_colour.entry(colour).or_default().push(Literal::positive(option)),
                }
            }
            for options in by_colour.values() {
                if let [only] = options[..] {
                    members.push(only);
                    continue;
                }
                let any = Literal::positive(variables);
                variables += 1;
                for &option in options {
                    clauses.push([!option, any]);
                }
                clauses.push(options.iter().copied().chain([!any]));
                members.push(any);
            }
            if item < matrix.primaries {
                clauses.push(members[start..].iter().copied());
            }
            groups.push([start as u32, members.len() as u32]);
        }
        Ok((Self::indexed(members, &groups, variables, meter)?, clauses))
    }

    /// Lists the groups of each variable. `groups` are ranges of `members`.
    fn indexed(
        members: Vec<Literal>,
        groups: &[[u32; 2]],
        variables: usize,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let mut starts = vec![0; variables + 1];
        for member in &members {
            starts[member.variable()] += 1;
        }
        for variable in 1..starts.len() {
            starts[variable] += starts[variable - 1];
        }
        let mut ranges = vec![[0; 2]; members.len()];
        for &[start, end] in groups.iter().rev() {
            meter.busy(4 * (end - start) as usize)?;
            for member in &members[start as usize..end as usize] {
                starts[member.variable()] -= 1;
                ranges[starts[member.variable()] as usize] = [start, end];
            }
        }
        Ok(Self { members, ranges, starts, steps: 0 })
    }

    pub fn variables(&self) -> usize {
        self.starts.len() - 1
    }

    /// Makes false every variable that shares a group with one which has just become true.
    #[inline]
    pub fn propagate(&mut self, taken: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        let variable = taken.variable();
        let reason = Reason::Binary(!taken);
        for &[start, end] in
            &self.ranges[self.starts[variable] as usize..self.starts[variable + 1] as usize]
        {
            self.steps += u64::from(end - start);
            for &rival in &self.members[start as usize..end as usize] {
                match trail.value(rival) {
                    Value::Unassigned => trail.assign(!rival, reason),
                    Value::True if rival != taken => {
                        return Err(Conflict { literal: !rival, reason });
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
