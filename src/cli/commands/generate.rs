//! `quadrille generate`

use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use quadrille::sudoku::{
    CanonicalSet, Generator, Grade, Pattern, Puzzle, Rating, Rules, Solver, Symmetry, Technique,
    Variant,
};
use quadrille::{Stop, UnknownName};

use crate::cli::args::{self, RuleArgs, SearchArgs, VariantName};
use crate::cli::drafts::Extent;
use crate::cli::progress::{self, QUIET_START};
use crate::cli::report::Origin;
use crate::cli::report::page::Page;
use crate::cli::report::puzzle_writer::{Known, PuzzleArgs, PuzzleWriter};
use crate::cli::report::totals::Status;
use crate::cli::text::{self, counted, grouped};

const EXAMPLES: &str = "\
Examples:
  quadrille generate -n 1000 --seed 1 -o puzzles.txt
  quadrille generate --symmetry rotate180 --clues 28 --to svg -o puzzle.svg
  quadrille generate -n 200 --rating ..1.5,1.7..2.8,3.0..6.2,6.5.. --distinct --to pdf -o book.pdf
  quadrille generate --size 6 --variant diagonal,anti-king
  quadrille generate --variant killer --to link";

/// Make puzzles that have exactly one solution
///
/// A plain 9×9 is minimal unless --clues or --pattern is given. --timeout and --max-nodes are for the whole run; without
/// them, it gives up on a puzzle after a fixed amount of work, which may take a few minutes.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// How many to make
    #[arg(short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,

    /// The side, from 4 to 36 [default: 9, or that of --box]
    #[arg(long, value_name = "SIDE")]
    size: Option<usize>,

    /// The symmetry of the clues
    #[arg(long, value_name = "NAME", default_value = "none", value_parser = args::one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// The number of clues, or a range such as 20..22
    #[arg(long, value_name = "N", value_parser = clue_range)]
    clues: Option<RangeInclusive<usize>>,

    /// Where the clues are, with x for a clue and . for none: typed, or a file
    #[arg(long, value_name = "CELLS", value_parser = pattern, conflicts_with_all = ["clues", "symmetry"])]
    pattern: Option<StatedPattern>,

    /// Keep only puzzles of this grade, as explain gives it; for how hard people find them, see --rating
    #[arg(long, value_name = "NAME", value_parser = args::one_of(Grade::ALL, Grade::name))]
    grade: Option<Grade>,

    /// Keep only puzzles with a rating in this range, such as 4.2..4.4, 7.. or .. for any
    ///
    /// Several ranges, separated by commas, each get an equal share of the puzzles, in order. CSV and
    /// JSON then have the rating too.
    #[arg(long, value_name = "LOW..HIGH", value_delimiter = ',', value_parser = rating_range)]
    rating: Vec<RangeInclusive<Rating>>,

    /// Keep only puzzles that take this technique, such as x-wing, and without --rating none harder
    #[arg(long, value_name = "TECHNIQUE", hide_possible_values = true, value_parser = args::one_of(Technique::ALL, Technique::name))]
    needs: Option<Technique>,

    /// Make no two puzzles that are equivalent
    #[arg(long)]
    distinct: bool,

    /// Make the same puzzles on every run [default: a random one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    output: PuzzleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

fn rating_range(text: &str) -> Result<RangeInclusive<Rating>, UnknownName> {
    let Some((least, most)) = text.split_once("..") else {
        return text.parse().map(|only| only..=only);
    };
    let end = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
    Ok(end(least, Rating::ZERO)?..=end(most.strip_prefix('=').unwrap_or(most), Rating::BEYOND)?)
}

fn clue_range(text: &str) -> Result<RangeInclusive<usize>> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let end =
        |end: &str, open| if end.is_empty() && !text.is_empty() { Ok(open) } else { end.parse() };
    Ok(end(least, 0)?..=end(most.trim_start_matches('='), usize::MAX)?)
}

/// A pattern, and its file unless it was typed.
#[derive(Clone)]
struct StatedPattern {
    pattern: Pattern,
    file: Option<PathBuf>,
}

fn pattern(argument: &str) -> Result<StatedPattern> {
    let path = Path::new(argument);
    if path.is_file() {
        let text = std::fs::read_to_string(path).context("cannot read it as text")?;
        return Ok(StatedPattern { pattern: text.parse()?, file: Some(path.to_owned()) });
    }
    match argument.parse() {
        Ok(pattern) => Ok(StatedPattern { pattern, file: None }),
        Err(error) => bail!("there is no such file, and as a pattern: {error}"),
    }
}

impl Generate {
    fn generator(&self) -> Result<Generator> {
        let RuleArgs { variant, boxes, .. } = &self.rules;
        let side_of_boxes = boxes.map(|(rows, columns)| rows * columns);
        let mut builder = Rules::builder(self.size.or(side_of_boxes).unwrap_or(9));
        if variant.contains(&VariantName::Rule(Variant::Samurai)) {
            ensure!(
                self.size.is_none_or(|side| side == 9),
                "a Samurai has five 9×9 grids; leave out --size"
            );
            builder = Rules::samurai();
        }
        if let Some((rows, columns)) = *boxes {
            builder = builder.boxes(rows, columns);
        }
        for rule in self.rules.named_rules() {
            builder = builder.variant(rule);
        }
        let rules = builder.build()?;

        let mut generator = Generator::new(&rules, args::seed(self.seed)).symmetry(self.symmetry);
        for name in variant {
            match name {
                VariantName::Killer => generator = generator.killer(),
                VariantName::Jigsaw => generator = generator.jigsaw(),
                VariantName::Drawn(drawing) => generator = generator.draw(*drawing),
                VariantName::Rule(_) => {}
            }
        }
        if let Some(grade) = self.grade {
            generator = generator.grade(grade);
        }
        for band in &self.rating {
            generator = generator.add_rating_band(band.clone());
        }
        if let Some(technique) = self.needs {
            generator = generator.needs(technique);
        }
        if self.distinct {
            generator = generator.distinct_from(CanonicalSet::new());
        }
        if let Some(StatedPattern { pattern, .. }) = &self.pattern {
            generator = generator.pattern(pattern.clone());
        }
        if let Some(clues) = &self.clues {
            generator = generator.clues_within(clues.clone());
        }
        Ok(generator)
    }

    pub fn run(self) -> Result<Status> {
        // The budget limits only the making of puzzles. Solving and rating them for the output is unlimited.
        let solver = self.search.solver()?;
        let unlimited_solver = args::plain_solver()?;
        let mut writer = self.output.writer(unlimited_solver.clone())?;
        writer.with_rating = !self.rating.is_empty();
        ensure!(
            self.count <= 1 || !writer.holds_only_one(),
            "this format holds one puzzle; leave out -n"
        );
        ensure!(
            self.rating.len() as u64 <= self.count.max(1),
            "there are more ranges than puzzles; raise -n"
        );
        let generator = self.generator()?;
        if let Some(StatedPattern { file, .. }) = &self.pattern {
            self.output.destination.keep_apart_from_file(file.as_deref())?;
        }
        let mut output = self.output.destination.open(&[])?;
        output.set_header(writer.header(&[]));
        let mut page = Page::alone("generate");
        let mut written = Ok(());
        let mut flushed = Instant::now();
        let mut bar = None;
        let outcome = solver.generate(&generator, self.count, |mut puzzle| {
            if let Some(alphabet) = self.rules.alphabet {
                puzzle = puzzle.with_alphabet(alphabet.into());
            }
            let origin =
                Origin { line: page.buffer.totals.records() + 1, record: None, puzzle: None };
            written = write(&writer, &unlimited_solver, &mut page, &origin, &puzzle);
            if written.is_ok() && flushed.elapsed() >= QUIET_START {
                let bar = bar.get_or_insert_with(|| {
                    progress::bar(self.count, "{wide_bar} {human_pos} made  {eta} left")
                });
                bar.set_position(origin.line);
                output.mark_worth_keeping();
                written = bar.suspend(|| output.write(&page.buffer.text));
                page.buffer.text.clear();
                flushed = Instant::now();
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        drop(bar);
        // The puzzles that were made are written even if the next one failed.
        let has_failed = written.is_err() || outcome.is_err();
        if page.buffer.totals.records() > 0 || !has_failed {
            page.buffer.text.extend(writer.footer());
            let rest_written = output.write(&page.buffer.text);
            written = written.and(rest_written);
        }
        if page.buffer.totals.records() > 0 {
            output.mark_worth_keeping();
        }
        written?;
        let outcome = outcome?;
        let Some(stop) = outcome.stopped else {
            // With -n 0, an empty file is made, but it replaces no existing file.
            let extent = if self.count == 0 && output.would_replace_a_file() {
                Extent::Nothing
            } else {
                Extent::Complete
            };
            output.finish(extent)?;
            return Ok(Status::Success);
        };
        let made = grouped(outcome.value);
        let wanted = counted(self.count, "puzzle");
        let reason = match stop {
            Stop::Cancelled => stop.to_string(),
            Stop::Nodes if self.search.resources.max_nodes.is_none() => {
                "the next one took too much work; with --timeout it goes on for that long, or else ask for less".into()
            }
            _ => format!("{stop}; a longer --timeout may make more, or else ask for less"),
        };
        text::inform(&format!("made {made} of {wanted}: {reason}"));
        Ok(Status::Unfinished)
    }
}

/// Writes a puzzle that was made. A table has its solution too, and perhaps its rating.
fn write(
    writer: &PuzzleWriter,
    solver: &Solver,
    page: &mut Page<'_>,
    origin: &Origin<'_>,
    puzzle: &Puzzle,
) -> Result<()> {
    let mut solution = None;
    let mut rating = None;
    if writer.is_table() {
        solution = solver.solve(puzzle)?.value.solution();
        if writer.with_rating {
            rating = solver.rate(puzzle)?.value.rating;
        }
    }
    writer.write(page, origin, puzzle, Known { solution: solution.as_ref(), rating })
}
