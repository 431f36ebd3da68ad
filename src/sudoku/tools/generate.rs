//! Makes puzzles: fill a grid at random, then remove clues while the solution stays unique.

use std::ops::{ControlFlow, Range, RangeInclusive};

use fixedbitset::FixedBitSet;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::canonical_set::CanonicalSet;
use super::dig::{Dig, FEWEST_TOGETHER, MOST_TOGETHER};
use super::layouts;
use super::probe::Probe;
use super::rate::Climb;
use super::symmetry::{Orbit, Symmetry};
use crate::runtime::{Finished, Halt, Job, Meter, Order, Outcome, SearchError, Stop, TaskQueue};
use crate::sudoku::drive;
use crate::sudoku::encode::presolve::presolve;
use crate::sudoku::grid::digits;
use crate::sudoku::logic::{Grade, Ladder, Rating, rungs};
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rule, Rules};
use crate::sudoku::solver::Solver;

/// Without a budget, a puzzle is given up after this much work: its nodes times its cells.
const PATIENCE: u64 = 81 << 25;
/// The puzzles that are under way at once.
const ROUND: u64 = 16_384;
/// Puzzles are made several to a task only if that leaves this many tasks for the threads.
const FEWEST_TASKS: u64 = 8;

/// Up to this side, so many sets of random regions are each given so many nodes to show a solution.
const LARGEST_FREE_JIGSAW: usize = 13;
const JIGSAW_TRIES: usize = 200;
const JIGSAW_NODES: u64 = 20_000;

/// Why no puzzle can be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants and their fields")]
pub enum GenerateError {
    #[error(
        "no puzzle under these rules has one solution and {clues} clues: it takes from {least} to {most}"
    )]
    Clues { clues: usize, least: usize, most: usize },
    #[error("no pattern of {clues} clues has the symmetry {symmetry}")]
    Pattern { clues: usize, symmetry: Symmetry },
    #[error("no step has a rating from {least} to {most}")]
    Rating { least: Rating, most: Rating },
    #[error("only a plain 9×9 has a rating, or a canonical form to be told apart by")]
    NotPlain,
    #[error("no grid keeps all these rules")]
    NoGrid,
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// What puzzles to make. Each has exactly one solution.
///
/// ```
/// use std::ops::ControlFlow;
/// use quadrille::sudoku::{Generator, Rules, Solver};
///
/// let (generator, mut puzzles) = (Generator::new(&Rules::standard(), 7).clues(30), Vec::new());
/// Solver::new().generate(&generator, 3, |puzzle| {
///     puzzles.push(puzzle);
///     ControlFlow::Continue(())
/// })?;
/// assert!(puzzles.iter().all(|p| p.givens().filled() == 30 && p.check().is_unique()));
/// # Ok::<(), quadrille::sudoku::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    rules: Rules,
    seed: u64,
    symmetry: Symmetry,
    clues: Option<usize>,
    grade: Option<Grade>,
    ratings: Vec<RangeInclusive<Rating>>,
    /// If puzzles are to be distinct, those that they must also differ from.
    known: Option<CanonicalSet>,
    makes_cages: bool,
    makes_regions: bool,
}

impl Generator {
    /// Minimal puzzles. One seed gives the same ones at any number of threads.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self {
            rules: rules.clone(),
            seed,
            symmetry: Symmetry::None,
            clues: None,
            grade: None,
            ratings: Vec::new(),
            known: None,
            makes_cages: false,
            makes_regions: false,
        }
    }

    /// Gives the clues a symmetry. A puzzle is then minimal in that no clue can go with its images.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Makes puzzles with exactly this many clues, which need not be minimal.
    pub fn clues(self, clues: usize) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Keeps only puzzles of this grade.
    pub fn grade(self, grade: Grade) -> Self {
        Self { grade: Some(grade), ..self }
    }

    /// Keeps only puzzles with a [rating](Solver::rate) in this range, which takes the plain 9×9. With
    /// several ranges, each in turn gets an equal share of the puzzles.
    pub fn add_rating_band(mut self, range: RangeInclusive<Rating>) -> Self {
        self.ratings.push(range);
        self
    }

    /// Makes no puzzle that is equivalent to an earlier one, or to one of these. That takes the plain 9×9.
    pub fn distinct_from(self, known: CanonicalSet) -> Self {
        Self { known: Some(known), ..self }
    }

    /// Makes killers: each puzzle has cages of its own, which fill the grid and need no given.
    pub fn killer(self) -> Self {
        Self { makes_cages: true, ..self }
    }

    /// Makes jigsaws: each puzzle has regions of its own in place of the boxes.
    pub fn jigsaw(self) -> Self {
        Self { makes_regions: true, ..self }
    }

    fn has_grade(&self, puzzle: &Puzzle, meter: &mut Meter) -> bool {
        self.grade.is_none_or(|wanted| {
            let mut ladder = Ladder::new(puzzle);
            let end = ladder.climb(rungs::of_grade(wanted), meter);
            rungs::grade(&ladder.steps, end) == Some(wanted)
        })
    }

    /// The range that the puzzle with this number of so many has to be in, if any.
    fn band(&self, number: u64, count: u64) -> Option<&RangeInclusive<Rating>> {
        self.ratings
            .get((u128::from(number) * self.ratings.len() as u128 / u128::from(count)) as usize)
    }

    fn refuse_the_impossible(&self, orbits: &[Orbit]) -> Result<(), GenerateError> {
        let is_plain = self.rules.is_standard() && !self.makes_cages && !self.makes_regions;
        let mut ranges = self.ratings.iter().map(|range| (*range.start(), *range.end()));
        if !is_plain && (self.known.is_some() || !self.ratings.is_empty()) {
            return Err(GenerateError::NotPlain);
        } else if let Some((least, most)) =
            ranges.find(|&(least, most)| !rungs::has_rating_between(least, most))
        {
            return Err(GenerateError::Rating { least, most });
        }
        let (Some(clues), side) = (self.clues, self.rules.side()) else { return Ok(()) };
        let (most, least) = (
            side * side,
            match side {
                _ if self.makes_cages => 0,
                _ if self.makes_regions && self.rules.is_plain() => side - 1,
                // These were found by exhaustive searches.
                4 if self.rules.is_plain() => 4,
                6 if self.rules.is_plain() => 8,
                9 if self.rules.is_plain() => 17,
                _ if self.rules.iter().any(Rule::tells_values_apart) => 0,
                // Two values that are in no clue could be exchanged.
                _ => side - 1,
            },
        );
        if !(least..=most).contains(&clues) {
            return Err(GenerateError::Clues { clues, least, most });
        }
        let mut sums = FixedBitSet::with_capacity(most + 1);
        sums.insert(0);
        for orbit in orbits {
            sums.extend(Vec::from_iter(sums.ones().map(|sum| sum + orbit.len())));
        }
        sums.contains(clues)
            .then_some(())
            .ok_or(GenerateError::Pattern { clues, symmetry: self.symmetry })
    }

    /// One try, which may get stuck above the number of clues.
    fn dig<'a>(
        &self,
        mut puzzle: Puzzle,
        orbits: impl Iterator<Item = &'a Orbit>,
        probe: &mut Probe<'_>,
    ) -> Result<Puzzle, Halt> {
        let (mut left, wanted) = (puzzle.givens.values.len(), self.clues.unwrap_or(0));
        for orbit in orbits {
            if left >= wanted + orbit.len() && probe.try_removing(&mut puzzle, orbit)? {
                left -= orbit.len();
            }
        }
        Ok(puzzle)
    }

    /// A random solution as a puzzle, if there is any.
    fn fill(&self, rng: &mut ChaCha8Rng, probe: &mut Probe<'_>) -> Result<Option<Puzzle>, Halt> {
        let mut puzzle = Puzzle::empty(&self.rules);
        let side = self.rules.side();
        if self.rules.is_standard() {
            // The boxes on the diagonal are independent, and any filling of them can be completed.
            for corner in [0, 30, 60] {
                let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
                values.shuffle(rng);
                (0..9)
                    .for_each(|at| puzzle.givens.values[corner + at / 3 * 9 + at % 3] = values[at]);
            }
        }
        // Random clues make the grid random. They are halved until they leave a solution.
        let mut seeds = if self.rules.is_standard() { 3 } else { side * side / 8 };
        loop {
            let (mut seeded, mut cells) = (puzzle.clone(), puzzle.candidates());
            for _ in 0..seeds {
                let cell = rng.random_range(0..cells.len());
                let peers = self.rules.layout().peers(cell).map(|peer| seeded.givens.values[peer]);
                let seen = peers
                    .filter(|&value| value != 0)
                    .fold(0, |set, value| set | digits::only(value));
                let is_free = |&value: &u8| seen & digits::only(value) == 0;
                if let Some(value) = digits::values(cells[cell]).filter(is_free).choose(rng) {
                    (seeded.givens.values[cell], cells[cell]) = (value, digits::only(value));
                }
            }
            let is_hopeful =
                self.rules.is_standard() || presolve(self.rules.layout(), &mut cells).is_ok();
            match if is_hopeful { probe.solve(&seeded)? } else { None } {
                Some(grid) => return Ok(Some(Puzzle::under(&self.rules, grid))),
                None if seeds == 0 => return Ok(None),
                None => seeds /= 2,
            }
        }
    }

    /// A random solution, under random regions if it is to make those.
    fn fill_regions(
        &self,
        rng: &mut ChaCha8Rng,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        if !self.makes_regions {
            return self.fill(rng, probe);
        }
        let side = self.rules.side();
        let under = |labels| self.rules.plan().clone().jigsaw(labels).build().ok();
        // Random regions may have no solution, and in a large grid that is too hard to tell.
        for _ in 0..if side <= LARGEST_FREE_JIGSAW { JIGSAW_TRIES } else { 0 } {
            let Some(rules) = under(layouts::regions(side, None, rng, probe.meter)?) else { break };
            let own = Self { rules, ..self.clone() };
            if let Some(Some(full)) = probe.attempt(JIGSAW_NODES, |probe| own.fill(rng, probe))? {
                return Ok(Some(full));
            }
        }
        // So it bends the boxes around a solution that it has.
        while let Some(full) = self.fill(rng, probe)? {
            let rules = under(layouts::regions(side, Some(&full.givens), rng, probe.meter)?);
            let bent = rules.map(|rules| Puzzle::under(&rules, full.givens));
            if let Some(bent) = bent.filter(|own| own.first_fault(&own.givens).is_none()) {
                return Ok(Some(bent));
            }
        }
        Ok(None)
    }

    fn draw(&self, stream: u64, orbits: &[Orbit]) -> Draw {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream);
        Draw { rng, order: (0..orbits.len()).collect(), first_try: None }
    }

    /// Makes the first try of each, all in step.
    fn dig_together(
        &self,
        draws: &mut [Draw],
        orbits: &[Orbit],
        probe: &mut Probe<'_>,
    ) -> Result<(), Halt> {
        let mut digs = Vec::new();
        for Draw { rng, order, first_try } in draws {
            *first_try = self.fill(rng, probe)?;
            order.shuffle(rng);
            digs.extend(
                first_try
                    .as_mut()
                    .map(|full| Dig::new(full, orbits, order, self.clues.unwrap_or(0))),
            );
        }
        probe.dig_together(&mut digs)
    }

    /// The first try that is as asked, or `None` if the rules have no solution.
    fn make(
        &self,
        Draw { mut rng, mut order, mut first_try }: Draw,
        orbits: &[Orbit],
        band: Option<&RangeInclusive<Rating>>,
        probe: &mut Probe<'_>,
    ) -> Result<Option<Puzzle>, Halt> {
        loop {
            let puzzle = match first_try.take() {
                Some(puzzle) => puzzle,
                None => {
                    let Some(mut full) = self.fill_regions(&mut rng, probe)? else {
                        return Ok(None);
                    };
                    if self.makes_cages {
                        full = Puzzle::under(&probe.caged(&full, &mut rng)?, full.givens);
                    }
                    order.shuffle(&mut rng);
                    self.dig(full, order.iter().map(|&number| &orbits[number]), probe)?
                }
            };
            if self.clues.is_none_or(|clues| clues == puzzle.givens.filled())
                && self.has_grade(&puzzle, probe.meter)
                && band.is_none_or(|band| {
                    Climb::of(&puzzle, *band.end(), probe.meter)
                        .rating
                        .is_some_and(|own| band.contains(&own))
                })
            {
                return Ok(Some(puzzle));
            }
        }
    }
}

/// The randomness of one puzzle, and what has been made with it.
struct Draw {
    rng: ChaCha8Rng,
    /// Of the orbits.
    order: Vec<usize>,
    first_try: Option<Puzzle>,
}

impl Solver {
    /// Passes `count` new puzzles to `visit` until it breaks, and returns how many there were.
    ///
    /// The budget is for them all. Without one on time or nodes, the run stops at a puzzle that
    /// resists for a fixed amount of work: tens of seconds' worth.
    ///
    /// # Errors
    /// If the request is known to be impossible, or the engine cannot find solutions.
    pub fn generate(
        &self,
        generator: &Generator,
        count: u64,
        mut visit: impl FnMut(Puzzle) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, GenerateError> {
        let (orbits, budget) =
            (generator.symmetry.orbits(generator.rules.side()), &self.config.settings.budget);
        generator.refuse_the_impossible(&orbits)?;

        let patience = if budget.is_limited() {
            u64::MAX
        } else {
            PATIENCE / generator.rules.side().pow(2) as u64
        };
        let (config, mut meter) = (&self.clone().threads(1).config, Meter::start(budget));
        let empty = Puzzle::empty(&generator.rules);
        let bytes = drive::bytes(config, Job::Tools, [&empty]);
        let digs_together =
            Dig::suits(config, &empty) && !generator.makes_cages && !generator.makes_regions;
        let work = |(numbers, repeats): &(Range<u64>, u64), meter: &mut Meter| {
            let draw = |number: u64| generator.draw(number.wrapping_add(repeats << 40), &orbits);
            let (mut draws, mut result) = (Vec::from_iter(numbers.clone().map(draw)), Vec::new());
            if digs_together
                && draws.len() >= FEWEST_TOGETHER
                && let Err(halt) =
                    generator.dig_together(&mut draws, &orbits, &mut Probe { config, meter })
            {
                return Finished::wholly(vec![Err(halt)]);
            }
            for (number, draw) in numbers.clone().zip(draws) {
                result.push(meter.limited(patience, |meter| {
                    generator.make(
                        draw,
                        &orbits,
                        generator.band(number, count),
                        &mut Probe { config, meter },
                    )
                }));
                if !matches!(result.last(), Some(Ok(Some(_)))) {
                    break;
                }
            }
            Finished::wholly(result)
        };
        // Where most tries are turned down, long tasks would only keep the first puzzles waiting.
        // And a budget that runs out costs a task all that are in step.
        let is_choosy =
            generator.clues.is_some() || generator.grade.is_some() || !generator.ratings.is_empty();
        let longest = if digs_together && !is_choosy && !budget.is_limited() {
            MOST_TOGETHER
        } else {
            FEWEST_TOGETHER
        };
        let step = match usize::try_from(count / FEWEST_TASKS).unwrap_or(longest) {
            share if generator.rules.is_standard() && share >= FEWEST_TOGETHER => {
                share.min(longest)
            }
            _ => 1,
        };
        let (mut made, mut end, mut known) = (0, None, generator.known.clone());
        // After a puzzle that repeats another, all that are still to come start from fresh randomness.
        let mut repeats = 0;
        while made < count && end.is_none() && meter.stop.is_none() {
            let (last, repeats_so_far) = (count.min(made.saturating_add(ROUND)), repeats);
            let tasks = (made..last)
                .step_by(step)
                .map(|first| (first..last.min(first + step as u64), repeats_so_far));
            TaskQueue::new(tasks, Order::OfTasks).run(
                &self.config.settings,
                bytes,
                &mut meter,
                work,
                |results, _, _| {
                    for result in results {
                        end = match result {
                            Ok(Some(puzzle)) => {
                                if let Some(known) = &mut known
                                    && puzzle.canonical_key().is_some_and(|key| !known.insert(key))
                                {
                                    repeats += 1;
                                    return ControlFlow::Break(());
                                }
                                made += 1;
                                visit(puzzle).is_break().then_some(Ok(Some(Stop::Cancelled)))
                            }
                            Ok(None) => Some(Err(GenerateError::NoGrid)),
                            Err(Halt::Refused(error)) => Some(Err(error.into())),
                            Err(Halt::Stopped) => Some(Ok(None)),
                        };
                        if end.is_some() {
                            return ControlFlow::Break(());
                        }
                    }
                    ControlFlow::Continue(())
                },
            );
        }
        meter.stop = end.transpose()?.flatten().or(meter.stop).filter(|_| made < count);
        Ok(meter.outcome(made))
    }
}
