//! The clauses, each watched at two of its literals, so that it costs nothing until one is false.

use super::trail::{Literal, Reason, Trail, Value};

/// A clause is its length, its glue and the purges before its last use, then its literals.
const HEADER: usize = 3;
const GLUE: usize = 1;
const LAST_USE: usize = 2;
/// The place of a clause of two literals, which is nowhere but in its watches.
const PAIR: u32 = u32::MAX;
/// The glue of a clause that is never forgotten.
pub(super) const FOR_GOOD: u32 = 0;
/// Up to so much glue, a clause outlives so many purges after its last use. Those with little are
/// few and often needed again, and those with much only slow the search down.
const LIVES: [(u32, u32); 3] = [(3, u32::MAX), (8, 2), (30, 1)];
/// A watch is a branch that is hard to predict, and a clause a likely miss of the cache.
const STEPS_PER_WATCH: u64 = 2;
const STEPS_PER_CLAUSE: u64 = 4;

/// A clause of which all literals are false: this one, and those of the reason.
pub(super) struct Conflict(pub Literal, pub Reason);

#[derive(Clone, Copy)]
struct Watch {
    /// Another of its literals. While that is true, the clause need not be read.
    witness: Literal,
    place: u32,
}

pub(super) struct Store {
    /// The words of a header pose as literals.
    words: Vec<Literal>,
    /// By literal.
    watches: Vec<Vec<Watch>>,
    pairs: Vec<[Literal; 2]>,
    clauses: usize,
    pub purges: u32,
    /// Watches and literals read so far.
    pub steps: u64,
}

impl Store {
    pub fn new(variables: usize) -> Self {
        let watches = vec![Vec::new(); 2 * variables];
        Self { words: Vec::new(), watches, pairs: Vec::new(), clauses: 0, purges: 0, steps: 0 }
    }

    /// What the clauses take, with the slack of vectors that grow and the copy that a purge makes.
    pub fn bytes(&self) -> usize {
        let watches = 2 * (self.clauses + self.pairs.len()) * size_of::<Watch>();
        3 * (size_of_val(&self.words[..]) + size_of_val(&self.pairs[..]) + watches)
    }

    /// Adds a clause of two or more literals. Returns the reason that it is for its first.
    pub fn add(&mut self, clause: &[Literal], glue: u32) -> Reason {
        self.insert(clause, glue, self.purges)
    }

    fn insert(&mut self, clause: &[Literal], glue: u32, last_use: u32) -> Reason {
        if let [first, second] = *clause {
            self.pairs.push([first, second]);
            self.watch([first, second], PAIR);
            return Reason::Pair(second);
        }
        let place = self.words.len() as u32;
        self.words.extend([clause.len() as u32, glue, last_use].map(Literal));
        self.words.extend_from_slice(clause);
        self.watch([clause[0], clause[1]], place);
        self.clauses += 1;
        Reason::Clause(place)
    }

    fn watch(&mut self, [first, second]: [Literal; 2], place: u32) {
        self.watches[first.index()].push(Watch { witness: second, place });
        self.watches[second.index()].push(Watch { witness: first, place });
    }

    /// The false literals that make up a reason.
    #[inline(always)]
    pub fn literals_of<'a>(&'a self, reason: &'a Reason) -> &'a [Literal] {
        match reason {
            Reason::None => &[],
            Reason::Pair(other) => std::slice::from_ref(other),
            &Reason::Clause(place) => {
                let place = place as usize;
                &self.words[place + HEADER + 1..place + HEADER + self.words[place].index()]
            }
        }
    }

    pub fn note_use(&mut self, reason: Reason) {
        if let Reason::Clause(place) = reason {
            self.words[place as usize + LAST_USE] = Literal(self.purges);
        }
    }

    /// Visits the clauses that watch a literal which has just become false.
    #[inline]
    pub fn propagate(&mut self, lost: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        if self.watches[lost.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[lost.index()]);
        let mut kept = 0;
        let mut read = 0;
        let mut result = Ok(());
        while let Some(&Watch { witness, place }) = watches.get(read) {
            read += 1;
            watches[kept] = Watch { witness, place };
            kept += 1;
            if trail.value(witness) == Value::True {
                continue;
            }
            let (last, reason) = if place == PAIR {
                (witness, Reason::Pair(lost))
            } else {
                let length = self.words[place as usize].index();
                let clause = &mut self.words[place as usize + HEADER..][..length];
                let [first, second, rest @ ..] = clause else { unreachable!() };
                let other = Literal(first.0 ^ second.0 ^ lost.0);
                watches[kept - 1].witness = other;
                if trail.value(other) == Value::True {
                    continue;
                }
                *first = other;
                let spare = rest.iter().position(|&own| trail.value(own) != Value::False);
                self.steps += STEPS_PER_CLAUSE + spare.unwrap_or(rest.len()) as u64;
                if let Some(spare) = spare {
                    *second = std::mem::replace(&mut rest[spare], lost);
                    self.watches[second.index()].push(Watch { witness: other, place });
                    kept -= 1;
                    continue;
                }
                *second = lost;
                (other, Reason::Clause(place))
            };
            if trail.value(last) == Value::False {
                result = Err(Conflict(last, reason));
                break;
            }
            trail.assign(last, reason);
        }
        self.steps += STEPS_PER_WATCH * read as u64;
        if kept < read {
            watches.drain(kept..read);
        }
        self.watches[lost.index()] = watches;
        result
    }

    /// Drops the clauses that have outlived their use, and whatever is settled. There must be no
    /// guess, and nothing left to propagate.
    pub fn purge(&mut self, trail: &Trail) {
        debug_assert_eq!(trail.level(), 0);
        let fresh = Vec::with_capacity(self.words.len());
        let words = std::mem::replace(&mut self.words, fresh);
        let pairs = std::mem::take(&mut self.pairs);
        self.steps += STEPS_PER_WATCH * (words.len() + 2 * pairs.len() + self.watches.len()) as u64;
        self.watches.fill(Vec::new());
        self.clauses = 0;
        let mut open = Vec::new();
        let now = self.purges;
        let mut sift = |clause: &[Literal], glue: u32, last_use: u32| {
            let lives = LIVES.iter().any(|&(most, life)| glue <= most && now - last_use < life);
            if lives && clause.iter().all(|&literal| trail.value(literal) != Value::True) {
                open.clear();
                open.extend(clause.iter().filter(|&&own| trail.value(own) == Value::Open));
                self.insert(&open, glue, last_use);
            }
        };
        pairs.iter().for_each(|pair| sift(pair, FOR_GOOD, now));
        let mut rest = &words[..];
        while let Some((header, later)) = rest.split_first_chunk::<HEADER>() {
            let clause;
            (clause, rest) = later.split_at(header[0].index());
            sift(clause, header[GLUE].0, header[LAST_USE].0);
        }
        self.purges += 1;
    }
}
