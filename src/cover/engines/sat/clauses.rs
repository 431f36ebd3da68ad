//! The clause database, with two watched literals: a clause costs nothing until one of those is false.

use super::counts::Counts;
use super::history::History;
use super::trail::{Literal, Reason, Trail, Value};

/// A clause in the arena is a header and then its literals. The header has the length, the glue, and
/// the number of reductions before the clause was last used.
const HEADER: usize = 3;
const GLUE: usize = 1;
const LAST_USE: usize = 2;
/// The place of a clause of two literals, which is nowhere but in its watches.
const BINARY: u32 = u32::MAX;
/// The glue of a clause that is never forgotten.
pub(super) const IRREDUNDANT: u32 = 0;
/// Each tier is the most glue of its clauses, and how many reductions they outlive after their last
/// use. Clauses with little glue are few and often needed again, and those with much only slow the
/// search down.
const TIERS: [(u32, u32); 3] = [(3, u32::MAX), (8, 2), (30, 1)];
/// A watch is a branch that is hard to predict, and a clause a likely miss of the cache.
const STEPS_PER_WATCH: u64 = 2;
const STEPS_PER_CLAUSE: u64 = 4;

/// A clause of which all literals are false: this one, and those of the reason.
pub(super) struct Conflict {
    pub literal: Literal,
    pub reason: Reason,
}

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
    place: u32,
}

pub(super) struct ClauseDatabase {
    /// The clauses of three or more literals. The numbers of a header are stored as literals.
    arena: Vec<Literal>,
    /// Per literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
    /// The clauses of two literals, from which a reduction makes their watches again.
    binaries: Vec<[Literal; 2]>,
    /// The number of clauses in the arena.
    clauses: usize,
    pub reductions: u32,
    /// Watches and literals read so far.
    pub steps: u64,
}

impl ClauseDatabase {
    pub fn new(variables: usize) -> Self {
        let watches = vec![Vec::new(); 2 * variables];
        Self {
            arena: Vec::new(),
            watches,
            binaries: Vec::new(),
            clauses: 0,
            reductions: 0,
            steps: 0,
        }
    }

    /// What the clauses take, with the slack of vectors that grow and the copy that a reduction makes.
    pub fn bytes(&self) -> usize {
        let watches = 2 * (self.clauses + self.binaries.len()) * size_of::<Watch>();
        3 * (size_of_val(&self.arena[..]) + size_of_val(&self.binaries[..]) + watches)
    }

    /// Adds a clause of two or more literals. Returns it as a reason for its first literal.
    pub fn add(&mut self, clause: &[Literal], glue: u32) -> Reason {
        self.insert(clause, glue, self.reductions)
    }

    fn insert(&mut self, clause: &[Literal], glue: u32, last_use: u32) -> Reason {
        if let [first, second] = *clause {
            self.binaries.push([first, second]);
            self.watch([first, second], BINARY);
            return Reason::Binary(second);
        }
        let place = self.arena.len() as u32;
        self.arena.extend([clause.len() as u32, glue, last_use].map(Literal));
        self.arena.extend_from_slice(clause);
        self.watch([clause[0], clause[1]], place);
        self.clauses += 1;
        Reason::Clause(place)
    }

    fn watch(&mut self, [first, second]: [Literal; 2], place: u32) {
        self.watches[first.index()].push(Watch { blocker: second, place });
        self.watches[second.index()].push(Watch { blocker: first, place });
    }

    /// The false literals that make up a reason.
    #[inline(always)]
    pub fn literals_of<'a>(&'a self, reason: &'a Reason, counts: &'a Counts) -> &'a [Literal] {
        match reason {
            Reason::None => &[],
            &Reason::Count(last) => counts.reason(last),
            Reason::Binary(other) => std::slice::from_ref(other),
            &Reason::Clause(place) => {
                let place = place as usize;
                &self.arena[place + HEADER + 1..place + HEADER + self.arena[place].index()]
            }
        }
    }

    /// Notes that a reason took part in a conflict, which lengthens the life of its clause.
    pub fn note_use(&mut self, reason: Reason) {
        if let Reason::Clause(place) = reason {
            self.arena[place as usize + LAST_USE] = Literal(self.reductions);
        }
    }

    /// Visits the clauses that watch a literal which has just become false.
    #[inline]
    pub fn propagate(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        if self.watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        // The watches that stay are moved to the front of the list as it is read.
        let mut kept = 0;
        let mut read = 0;
        let mut result = Ok(());
        while let Some(&Watch { blocker, place }) = watches.get(read) {
            read += 1;
            watches[kept] = Watch { blocker, place };
            kept += 1;
            if trail.value(blocker) == Value::True {
                continue;
            }
            // Unless another watch is found, the clause implies one literal.
            let (implied, reason) = if place == BINARY {
                (blocker, Reason::Binary(falsified))
            } else {
                let length = self.arena[place as usize].index();
                let clause = &mut self.arena[place as usize + HEADER..][..length];
                let [first, second, rest @ ..] = clause else { unreachable!() };
                // Of the two watched literals, this is the one that was not just falsified.
                let other = Literal(first.0 ^ second.0 ^ falsified.0);
                watches[kept - 1].blocker = other;
                if trail.value(other) == Value::True {
                    continue;
                }
                *first = other;
                let replacement =
                    rest.iter().position(|&literal| trail.value(literal) != Value::False);
                self.steps += STEPS_PER_CLAUSE + replacement.unwrap_or(rest.len()) as u64;
                if let Some(replacement) = replacement {
                    *second = rest[replacement];
                    rest[replacement] = falsified;
                    self.watches[second.index()].push(Watch { blocker: other, place });
                    kept -= 1;
                    continue;
                }
                *second = falsified;
                (other, Reason::Clause(place))
            };
            if trail.value(implied) == Value::False {
                result = Err(Conflict { literal: implied, reason });
                break;
            }
            trail.assign(implied, reason);
        }
        self.steps += STEPS_PER_WATCH * read as u64;
        if kept < read {
            watches.drain(kept..read);
        }
        self.watches[falsified.index()] = watches;
        result
    }

    /// Drops the clauses that have outlived their use, and whatever is settled. There must be no
    /// decision, and nothing left to propagate.
    pub fn reduce(&mut self, trail: &Trail, mut history: Option<&mut History>) {
        debug_assert_eq!(trail.level(), 0);
        let fresh = Vec::with_capacity(self.arena.len());
        let arena = std::mem::replace(&mut self.arena, fresh);
        let binaries = std::mem::take(&mut self.binaries);
        self.steps +=
            STEPS_PER_WATCH * (arena.len() + 2 * binaries.len() + self.watches.len()) as u64;
        self.watches.fill(Vec::new());
        self.clauses = 0;
        let mut unassigned = Vec::new();
        let now = self.reductions;
        let mut keep_if_useful = |clause: &[Literal], glue: u32, last_use: u32| {
            let age = now - last_use;
            let is_useful = TIERS.iter().any(|&(most_glue, life)| glue <= most_glue && age < life);
            let is_kept =
                is_useful && clause.iter().all(|&literal| trail.value(literal) != Value::True);
            if is_kept {
                unassigned.clear();
                unassigned.extend(
                    clause.iter().filter(|&&literal| trail.value(literal) == Value::Unassigned),
                );
                self.insert(&unassigned, glue, last_use);
            }
            if let Some(history) = &mut history
                && (!is_kept || unassigned.len() < clause.len())
            {
                history.rewrite(clause, is_kept.then_some(&unassigned));
            }
        };
        for binary in &binaries {
            keep_if_useful(binary, IRREDUNDANT, now);
        }
        let mut rest = &arena[..];
        while let Some((header, after_header)) = rest.split_first_chunk::<HEADER>() {
            let (clause, after_clause) = after_header.split_at(header[0].index());
            keep_if_useful(clause, header[GLUE].0, header[LAST_USE].0);
            rest = after_clause;
        }
        self.reductions += 1;
    }
}
