//! The changes to the clauses of a search, for a proof.

use super::trail::{Literal, Trail};

/// The literals of a clause are sorted. Variable `n` is option `n`. Then comes a variable for each colour
/// that several options give an item, in the order of the items and then of the colours.
pub(crate) enum Change {
    /// Unit propagation shows that this clause holds for all covers but those that have been met.
    Learnt(Vec<Literal>),
    /// A clause has lost the literals that learnt clauses of one literal make false.
    Shortened {
        from: Vec<Literal>,
        to: Vec<Literal>,
    },
    Forgotten(Vec<Literal>),
}

pub(super) struct History {
    pub changes: Vec<Change>,
    /// For each variable of the search, the number that it has in a change.
    numbers: Vec<usize>,
    /// How many literals of decision level 0 are among the changes.
    settled: usize,
}

impl History {
    /// `options` has the literal of each option.
    pub fn new(options: &[Literal], variables: usize) -> Self {
        let mut numbers =
            Vec::from_iter((0..options.len()).filter(|&option| options[option].is_positive()));
        let colours = variables - numbers.len();
        numbers.extend(options.len()..options.len() + colours);
        Self { changes: Vec::new(), numbers, settled: 0 }
    }

    pub fn learn(&mut self, clause: &[Literal]) {
        self.changes.push(Change::Learnt(self.renumbered(clause)));
    }

    /// Notes the literals of decision level 0, whose reasons are about to be forgotten.
    pub fn settle(&mut self, trail: &Trail) {
        for &literal in &trail.literals[self.settled..] {
            self.learn(&[literal]);
        }
        self.settled = trail.literals.len();
    }

    /// Notes that only some literals of a clause are kept, or that the clause is not.
    pub fn rewrite(&mut self, clause: &[Literal], kept: Option<&[Literal]>) {
        let from = self.renumbered(clause);
        self.changes.push(match kept {
            Some(kept) => Change::Shortened { from, to: self.renumbered(kept) },
            None => Change::Forgotten(from),
        });
    }

    fn renumbered(&self, clause: &[Literal]) -> Vec<Literal> {
        let renumber = |literal: &Literal| {
            let positive = Literal::positive(self.numbers[literal.variable()]);
            if literal.is_positive() { positive } else { !positive }
        };
        let mut numbers = Vec::from_iter(clause.iter().map(|literal| renumber(literal).0));
        numbers.sort_unstable();
        numbers.into_iter().map(Literal).collect()
    }
}
