//! `count --checkpoint` and `count --shard`, which take exactly one problem.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use num_bigint::BigUint;
use quadrille::{
    Budget, Checkpoint, CheckpointFile, Count, Outcome, SearchError, Shard, ShardResult, Stats,
};

use super::CountArgs;
use super::watch::watched;
use crate::cli::args::Form;
use crate::cli::commands::searcher::Searcher;
use crate::cli::input::{Opened, Source};
use crate::cli::report::page::Page;
use crate::cli::report::totals::Status;
use crate::cli::report::{CoverRecord, Reply, Subject, doubt};
use crate::cli::text;

/// The most work that a crash loses.
const DEFAULT_INTERVAL: Duration = Duration::from_secs(60);
const ONE_PROBLEM: &str = "--checkpoint and --shard take exactly one puzzle or problem";

type Counted = Result<Outcome<Count>, SearchError>;
type Save<'a> = &'a mut dyn FnMut(&Checkpoint);

pub fn run(args: &CountArgs, searcher: &Searcher<'_>) -> Result<Status> {
    let input = &args.common.input;
    let report = &args.common.report;
    let sources = input.sources();
    let [source] = &sources[..] else { bail!(ONE_PROBLEM) };
    let is_json = matches!(report.to, None | Some(Form::Jsonl | Form::Line));
    ensure!(args.shard.is_none() || is_json, "a shard's result is always JSON; leave out --to");
    let mut output = report.destination.open(&sources)?;
    if let Some(path) = &args.checkpoint {
        output.keep_apart_from("--checkpoint", path)?;
    }

    let name = source.name();
    let mut page = Page { is_typed: matches!(source, Source::Typed(_)), ..Page::alone(&name) };
    let count =
        LongCount { args, searcher, every: args.checkpoint_every.unwrap_or(DEFAULT_INTERVAL) };
    // The cut into shards must not depend on --no-presolve.
    let uses_symmetry = !args.common.search.no_symmetry;
    match input.open(source, &Arc::default())? {
        Opened::Cover(model) => {
            let model = (*model).context(name.clone())?;
            page.warn_of(model.file.warnings());
            let search = searcher.search(&model)?.symmetry(uses_symmetry);
            count.run(
                &mut page,
                &CoverRecord::of(&model),
                |shard| search.try_checkpoint(shard),
                |checkpoint, budget, save| {
                    search.clone().budget(budget).resume(checkpoint, count.every, save)
                },
            )?;
        }
        Opened::Sudoku(reader) => {
            let records = reader.take(2).collect::<Result<Vec<_>, _>>();
            let [record] = &records.context(name.clone())?[..] else {
                bail!("{name}: {ONE_PROBLEM}")
            };
            if let Some(doubt) = record.doubt() {
                // No count is started, so that none is stored that could pass for the record's.
                let reason = doubt::reason(doubt, None);
                if args.shard.is_some() {
                    text::complain(&anyhow!(page.at(record.line(), &reason)));
                    return Ok(Status::Undecided);
                }
                _ = searcher.reporter.report(
                    &mut page,
                    record,
                    &Reply::undecided(reason, &Stats::default()),
                );
                output.set_header(searcher.reporter.header(&[]));
                output.finish_with(&page.sheet.text, page.sheet.totals.extent())?;
                return Ok(Status::Undecided);
            }
            page.warn_about(record);
            let solver = searcher.solver.clone().symmetry(uses_symmetry);
            let puzzle = record.puzzle().map_err(|e| anyhow!(page.locate(e)))?;
            count.run(
                &mut page,
                record,
                |shard| solver.try_checkpoint(puzzle, shard),
                |checkpoint, budget, save| {
                    solver.clone().budget(budget).resume(puzzle, checkpoint, count.every, save)
                },
            )?;
        }
    }
    if args.shard.is_none() {
        output.set_header(searcher.reporter.header(&[]));
    }
    text::note(&(page.sheet.notes + &page.sheet.totals.statistics()));
    output.finish_with(&page.sheet.text, page.sheet.totals.extent())?;
    Ok(page.sheet.totals.status)
}

struct LongCount<'a> {
    args: &'a CountArgs,
    searcher: &'a Searcher<'a>,
    every: Duration,
}

impl LongCount<'_> {
    fn run(
        &self,
        page: &mut Page<'_>,
        subject: &impl Subject,
        start: impl FnOnce(Shard) -> Result<Outcome<Option<Checkpoint>>, SearchError>,
        resume: impl FnOnce(&mut Checkpoint, Budget, Save<'_>) -> Counted,
    ) -> Result<()> {
        let path = self.args.checkpoint.as_deref();
        let shard = self.args.shard.unwrap_or(Shard::WHOLE);
        let name = path.unwrap_or(Path::new("")).display();
        let refusal = || format!("the checkpoint {name} is left untouched");
        let (mut file, stored) =
            path.map(|path| open(path, shard)).transpose().with_context(refusal)?.unzip();
        let mut save = |checkpoint: &Checkpoint| match &mut file {
            Some(file) => file.save(checkpoint).with_context(|| format!("cannot save {name}")),
            None => Ok(()),
        };
        let mut budget = self.searcher.budget();
        let mut checkpoint = match stored.flatten() {
            Some(checkpoint) => checkpoint,
            None => {
                let mut started = start(shard)?;
                let Some(fresh) = started.value.take() else {
                    let nothing = started.map(|_| Count::AtLeast(BigUint::ZERO));
                    self.report(page, subject, &nothing, &ShardResult::unstarted(shard));
                    return Ok(());
                };
                budget = budget.after(&started.stats);
                // Saving at once shows a file that cannot be written before any work is at stake.
                save(&fresh).map(|()| fresh)?
            }
        };
        // A disk that is full for a while is no reason to drop a long count.
        let save_or_warn =
            &mut |checkpoint: &Checkpoint| save(checkpoint).unwrap_or_else(|e| text::complain(&e));
        let outcome =
            match watched(true, budget, |budget| resume(&mut checkpoint, budget, save_or_warn)) {
                Err(error @ SearchError::OtherProblem) => return Err(error).with_context(refusal),
                other => other?,
            };
        if let Err(error) = save(&checkpoint) {
            page.fail(&error);
        }
        self.report(page, subject, &outcome, &checkpoint.result());
        Ok(())
    }

    fn report(
        &self,
        page: &mut Page<'_>,
        subject: &impl Subject,
        outcome: &Outcome<Count>,
        result: &ShardResult,
    ) {
        _ = self.searcher.reporter.report(page, subject, &Reply::of_count(subject, outcome));
        if self.args.shard.is_some() {
            page.sheet.text = format!("{result}\n").into_bytes();
        }
    }
}

fn open(path: &Path, shard: Shard) -> Result<(CheckpointFile, Option<Checkpoint>)> {
    let (file, stored) = CheckpointFile::open(path)?;
    if let Some(own) = stored.as_ref().map(Checkpoint::shard) {
        ensure!(own == shard, "it is for shard {own}, not {shard}");
    }
    Ok((file, stored))
}
