//! What is assumed at present, in which order, and why.

use std::ops::Not;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(pub u32);

impl Literal {
    pub fn of(variable: usize) -> Self {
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
    Open,
    True,
    False,
}

/// Why a literal is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// It is a guess, or holds without any.
    None,
    /// It or this literal must hold, and this one is false.
    Pair(Literal),
    /// It is the first literal of the clause at this place, and the others are false.
    Clause(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// The number of guesses that it follows.
    pub level: u32,
    pub reason: Reason,
}

pub(super) struct Trail {
    /// By literal.
    values: Vec<Value>,
    /// By variable, and of meaning only while that has a value.
    pub origins: Vec<Origin>,
    /// The true literals, from the oldest.
    pub literals: Vec<Literal>,
    /// Where each guess is in `literals`.
    guesses: Vec<u32>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self {
            values: vec![Value::Open; 2 * variables],
            origins: vec![Origin { level: 0, reason: Reason::None }; variables],
            literals: Vec::with_capacity(variables),
            guesses: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn value(&self, literal: Literal) -> Value {
        self.values[literal.index()]
    }

    #[inline(always)]
    pub fn origin(&self, literal: Literal) -> Origin {
        self.origins[literal.variable()]
    }

    pub fn level(&self) -> u32 {
        self.guesses.len() as u32
    }

    pub fn guesses(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.guesses.iter().map(|&place| self.literals[place as usize])
    }

    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(self.value(literal) == Value::Open);
        self.values[literal.index()] = Value::True;
        self.values[(!literal).index()] = Value::False;
        self.origins[literal.variable()] = Origin { level: self.level(), reason };
        self.literals.push(literal);
    }

    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len() as u32);
        self.assign(literal, Reason::None);
    }

    /// Keeps this many guesses, and passes on each literal that it takes back.
    pub fn back_to(&mut self, level: u32, mut undone: impl FnMut(Literal)) {
        let Some(&kept) = self.guesses.get(level as usize) else { return };
        self.guesses.truncate(level as usize);
        for literal in self.literals.drain(kept as usize..) {
            self.values[2 * literal.variable()..][..2].fill(Value::Open);
            undone(literal);
        }
    }
}
