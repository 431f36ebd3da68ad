//! The trail: the assigned literals in order, each with its decision level and its reason.

use std::ops::Not;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Literal(pub u32);

impl Literal {
    pub fn positive(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    Unassigned,
    True,
    False,
}

/// Why a literal is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// The literal is a decision, or holds at level 0.
    None,
    /// The literal is in a binary clause with the given one, which is false.
    Binary(Literal),
    /// The literal is the first of the clause at this place, and the others are false.
    Clause(u32),
    /// A count has no room for its negation, beside the literals up to this place of its stack.
    Count(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    /// The decision level: how many decisions were on the trail once the variable was assigned.
    pub level: u32,
    pub reason: Reason,
}

pub(super) struct Trail {
    /// By literal.
    values: Vec<Value>,
    /// By variable, and of meaning only while that has a value.
    pub assignments: Vec<Assignment>,
    /// The true literals, from the oldest.
    pub literals: Vec<Literal>,
    /// Where each decision is in `literals`.
    decisions: Vec<u32>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self {
            values: vec![Value::Unassigned; 2 * variables],
            assignments: vec![Assignment { level: 0, reason: Reason::None }; variables],
            literals: Vec::with_capacity(variables),
            decisions: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn value(&self, literal: Literal) -> Value {
        self.values[literal.index()]
    }

    #[inline(always)]
    pub fn assignment(&self, literal: Literal) -> Assignment {
        self.assignments[literal.variable()]
    }

    pub fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.decisions.iter().map(|&place| self.literals[place as usize])
    }

    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(self.value(literal) == Value::Unassigned);
        self.values[literal.index()] = Value::True;
        self.values[(!literal).index()] = Value::False;
        self.assignments[literal.variable()] = Assignment { level: self.level(), reason };
        self.literals.push(literal);
    }

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.literals.len() as u32);
        self.assign(literal, Reason::None);
    }

    /// How many literals are left after going back to a decision level.
    pub fn length_at(&self, level: u32) -> usize {
        self.decisions.get(level as usize).map_or(self.literals.len(), |&place| place as usize)
    }

    /// Goes back to a decision level, and calls `undone` with each literal that loses its value.
    pub fn backtrack(&mut self, level: u32, mut undone: impl FnMut(Literal)) {
        let Some(&kept) = self.decisions.get(level as usize) else { return };
        self.decisions.truncate(level as usize);
        for literal in self.literals.drain(kept as usize..) {
            self.values[2 * literal.variable()..][..2].fill(Value::Unassigned);
            undone(literal);
        }
    }
}
