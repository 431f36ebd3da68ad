//! Conflict analysis: turns a conflict into a clause that rules out its cause.
//!
//! The conflict is resolved with the reasons of its literals until a single literal of the last
//! decision level is left: the first unique implication point (UIP). Minimization then drops the
//! literals that the others imply.

use super::clauses::{ClauseDatabase, Conflict};
use super::counts::Counts;
use super::trail::{Literal, Reason, Trail};
use super::vsids::Vsids;

/// A literal is kept if it takes more steps than this to derive it, which also bounds the recursion.
const MOST_MINIMIZE_DEPTH: u32 = 64;
/// Most marks also move a variable up the heap.
const STEPS_PER_MARK: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// The literal is in the clause, or follows from those that are.
    Implied,
    /// The literal has been shown not to follow from the clause.
    Needed,
}

pub(super) struct Analyzer {
    /// The learnt clause, in which all literals are false. The first is the only one of the last
    /// decision level, and the second has the highest level among the rest.
    pub clause: Vec<Literal>,
    /// The number of decision levels in the clause (its LBD). The fewer, the more useful the clause
    /// is.
    pub glue: u32,
    marks: Vec<Mark>,
    marked: Vec<Literal>,
    /// By level, whether the clause has a literal of it.
    has_level: Vec<bool>,
    /// Literals read so far.
    pub steps: u64,
}

impl Analyzer {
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

    /// Sets `clause` and `glue` from a conflict above level 0.
    pub fn analyze(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        database: &mut ClauseDatabase,
        counts: &Counts,
        vsids: &mut Vsids,
    ) {
        self.learn_first_uip(conflict, trail, database, counts, vsids);
        self.minimize(trail, database, counts);
        self.steps += STEPS_PER_MARK * self.marked.len() as u64;
        for literal in self.marked.drain(..) {
            self.marks[literal.variable()] = Mark::None;
        }
        let level_at = |place: &usize| trail.assignment(self.clause[*place]).level;
        if let Some(latest) = (1..self.clause.len()).max_by_key(level_at) {
            self.clause.swap(1, latest);
        }
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }

    fn learn_first_uip(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        database: &mut ClauseDatabase,
        counts: &Counts,
        vsids: &mut Vsids,
    ) {
        let mut reason = conflict.reason;
        self.clause.clear();
        // This place is kept for the UIP.
        self.clause.push(conflict.literal);
        let mut unresolved = 0;
        let mut newest_first = trail.literals.iter().rev();
        self.analyze_literal(conflict.literal, &mut unresolved, trail, vsids);
        loop {
            database.note_use(reason);
            let literals = database.literals_of(&reason, counts);
            self.steps += literals.len() as u64;
            for &literal in literals {
                self.analyze_literal(literal, &mut unresolved, trail, vsids);
            }
            let next = newest_first.find(|literal| self.marks[literal.variable()] == Mark::Implied);
            let next = *next.expect("a conflict has a literal of the last decision level");
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = !next;
                return;
            }
            reason = trail.assignment(next).reason;
        }
    }

    /// Marks and bumps a literal that is new to the analysis. A literal of the last decision level is
    /// counted as unresolved, and any other joins the clause.
    #[inline(always)]
    fn analyze_literal(
        &mut self,
        literal: Literal,
        unresolved: &mut u32,
        trail: &Trail,
        vsids: &mut Vsids,
    ) {
        let level = trail.assignment(literal).level;
        if level == 0 || self.marks[literal.variable()] != Mark::None {
            return;
        }
        self.mark(literal, Mark::Implied);
        vsids.bump(literal.variable());
        if level == trail.level() {
            *unresolved += 1;
        } else {
            self.clause.push(literal);
        }
    }

    /// Drops the literals that the rest of the clause implies, and computes the glue.
    fn minimize(&mut self, trail: &Trail, database: &ClauseDatabase, counts: &Counts) {
        let mut clause = std::mem::take(&mut self.clause);
        let level = |literal: Literal| trail.assignment(literal).level as usize;
        for &literal in &clause {
            self.has_level[level(literal)] = true;
        }
        let uip = clause[0];
        clause.retain(|&literal| {
            literal == uip
                || !self.is_implied(trail.assignment(literal).reason, 0, trail, database, counts)
        });
        // The oldest literal of each level stays, so this clears all levels.
        self.glue = 0;
        for &literal in &clause {
            if self.has_level[level(literal)] {
                self.has_level[level(literal)] = false;
                self.glue += 1;
            }
        }
        self.clause = clause;
    }

    /// Whether the clause implies every literal of a reason. What is found out is kept in the marks.
    fn is_implied(
        &mut self,
        reason: Reason,
        depth: u32,
        trail: &Trail,
        database: &ClauseDatabase,
        counts: &Counts,
    ) -> bool {
        if reason == Reason::None {
            return false;
        }
        for &literal in database.literals_of(&reason, counts) {
            self.steps += 2;
            let assignment = trail.assignment(literal);
            if assignment.level == 0 {
                continue;
            }
            let mut mark = self.marks[literal.variable()];
            if mark == Mark::None
                && self.has_level[assignment.level as usize]
                && depth < MOST_MINIMIZE_DEPTH
            {
                let is_implied =
                    self.is_implied(assignment.reason, depth + 1, trail, database, counts);
                mark = if is_implied { Mark::Implied } else { Mark::Needed };
                self.mark(literal, mark);
            }
            if mark != Mark::Implied {
                return false;
            }
        }
        true
    }
}
