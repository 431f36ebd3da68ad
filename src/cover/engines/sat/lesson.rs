//! Turns a conflict into a clause that rules out its cause.
//!
//! It follows the reasons back until a single literal of the last guess is left, and then drops the
//! literals that the others imply.

use super::order::Order;
use super::store::{Conflict, Store};
use super::trail::{Literal, Origin, Reason, Trail};

/// A literal is kept if it takes more steps than this to derive it, which also bounds the recursion.
const DEEPEST: u32 = 64;
/// Most marks also move a variable up the heap.
const STEPS_PER_MARK: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the clause, or follows from those that are.
    Implied,
    /// It has been shown not to follow.
    Needed,
}

pub(super) struct Lesson {
    /// All false. The first is of the last guess, and the second of the latest among the rest.
    pub clause: Vec<Literal>,
    /// The number of guesses that it spans. The fewer, the more it will be of use.
    pub glue: u32,
    marks: Vec<Mark>,
    marked: Vec<Literal>,
    /// By level, whether the clause has a literal of it.
    has_level: Vec<bool>,
    /// Literals read so far.
    pub steps: u64,
}

impl Lesson {
    pub fn new(variables: usize) -> Self {
        Self {
            clause: Vec::new(),
            glue: 0,
            marks: vec![Mark::None; variables],
            marked: Vec::new(),
            has_level: vec![false; variables + 1],
            steps: 0,
        }
    }

    /// There must be a guess.
    pub fn draw(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        store: &mut Store,
        order: &mut Order,
    ) {
        self.resolve(conflict, trail, store, order);
        self.shorten(trail, store);
        self.steps += STEPS_PER_MARK * self.marked.len() as u64;
        for literal in self.marked.drain(..) {
            self.marks[literal.variable()] = Mark::None;
        }
        let level_at = |place: &usize| trail.origin(self.clause[*place]).level;
        if let Some(latest) = (1..self.clause.len()).max_by_key(level_at) {
            self.clause.swap(1, latest);
        }
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }

    fn resolve(&mut self, conflict: Conflict, trail: &Trail, store: &mut Store, order: &mut Order) {
        let Conflict(first, mut reason) = conflict;
        self.clause.clear();
        self.clause.push(first);
        let mut first = Some(first);
        let mut unresolved = 0;
        let mut newest = trail.literals.iter().rev();
        loop {
            store.note_use(reason);
            self.steps += store.literals_of(&reason).len() as u64;
            for literal in
                first.take().into_iter().chain(store.literals_of(&reason).iter().copied())
            {
                let level = trail.origin(literal).level;
                if level > 0 && self.marks[literal.variable()] == Mark::None {
                    self.mark(literal, Mark::Implied);
                    order.bump(literal.variable());
                    if level == trail.level() {
                        unresolved += 1;
                    } else {
                        self.clause.push(literal);
                    }
                }
            }
            let next = newest.find(|own| self.marks[own.variable()] == Mark::Implied);
            let next = *next.expect("a conflict has a literal of the last guess");
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = !next;
                return;
            }
            reason = trail.origin(next).reason;
        }
    }

    fn shorten(&mut self, trail: &Trail, store: &Store) {
        let mut clause = std::mem::take(&mut self.clause);
        let level = |literal: Literal| trail.origin(literal).level as usize;
        clause.iter().for_each(|&literal| self.has_level[level(literal)] = true);
        let asserted = clause[0];
        clause.retain(|&own| {
            own == asserted || !self.follows(trail.origin(own).reason, 0, trail, store)
        });
        // The oldest literal of each level stays, so this clears them all.
        let is_new = |own: &&Literal| std::mem::take(&mut self.has_level[level(**own)]);
        self.glue = clause.iter().filter(is_new).count() as u32;
        self.clause = clause;
    }

    /// Whether the clause implies all of a reason.
    fn follows(&mut self, reason: Reason, depth: u32, trail: &Trail, store: &Store) -> bool {
        reason != Reason::None
            && store.literals_of(&reason).iter().all(|&literal| {
                self.steps += 2;
                let Origin { level, reason } = trail.origin(literal);
                match self.marks[literal.variable()] {
                    _ if level == 0 => true,
                    Mark::None if self.has_level[level as usize] && depth < DEEPEST => {
                        let follows = self.follows(reason, depth + 1, trail, store);
                        self.mark(literal, if follows { Mark::Implied } else { Mark::Needed });
                        follows
                    }
                    mark => mark == Mark::Implied,
                }
            })
    }
}
