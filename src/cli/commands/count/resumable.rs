//! `count --checkpoint` and `count --shard`, which take exactly one problem.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use quadrille::{Jobs, ResumableCount, ResumeError, SearchError, Shard, Stats};

use super::CountArgs;
use crate::cli::args::Form;
use crate::cli::commands::searcher::Searcher;
use crate::cli::commands::watch::with_progress_bar;
use crate::cli::input::{Opened, Source};
use crate::cli::report::page::Page;
use crate::cli::report::totals::Status;
use crate::cli::report::{CoverRecord, Printable, Reply, doubt};
use crate::cli::text;

const ONE_PROBLEM: &str = "--checkpoint and --shard take exactly one puzzle or problem";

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

    // The cut into shards must not depend on --no-presolve.
    let uses_symmetry = !args.common.search.no_symmetry;
    match input.open(source, &Arc::default())? {
        Opened::Cover(model) => {
            let model = (*model).context(name.clone())?;
            page.warn_of(model.stated.warnings());
            let mut search = searcher.search(&model)?.exploit_symmetry(uses_symmetry);
            count(args, searcher, &mut page, &CoverRecord::of(&model), &mut search)?;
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
                output.finish_with(&page.buffer.text, page.buffer.totals.extent())?;
                return Ok(Status::Undecided);
            }
            page.warn_about(record);
            let solver = searcher.solver.clone().exploit_symmetry(uses_symmetry);
            let puzzle = record.puzzle().map_err(|error| anyhow!(page.locate(error)))?;
            count(args, searcher, &mut page, record, &mut solver.search(puzzle))?;
        }
    }
    if args.shard.is_none() {
        output.set_header(searcher.reporter.header(&[]));
    }
    text::note(&(page.buffer.notes + &page.buffer.totals.statistics()));
    output.finish_with(&page.buffer.text, page.buffer.totals.extent())?;
    Ok(page.buffer.totals.status)
}

/// Counts the one problem, and writes the count or the shard's result on the page.
fn count<S: Printable>(
    args: &CountArgs,
    searcher: &Searcher<'_>,
    page: &mut Page<'_>,
    subject: &S,
    jobs: &mut dyn Jobs<Solution = S::Solution>,
) -> Result<()> {
    let mut count = ResumableCount::new(args.shard.unwrap_or(Shard::WHOLE));
    if let Some(path) = &args.checkpoint {
        count = count.file(path);
    }
    if let Some(interval) = args.checkpoint_every {
        count = count.save_every(interval);
    }
    let name = args.checkpoint.as_deref().unwrap_or(Path::new("")).display();
    let failed_save = |error| anyhow::Error::new(error).context(format!("cannot save {name}"));

    let counted = with_progress_bar(searcher.budget(), |budget| {
        *jobs.budget_mut() = budget;
        count.run(jobs, &mut |error| text::complain(&failed_save(error)))
    });
    let run = counted.map_err(|error| match error {
        ResumeError::FirstSave(error) => failed_save(error),
        ResumeError::Search(error) if error != SearchError::OtherProblem => error.into(),
        refusal => anyhow!(refusal).context(format!("the checkpoint {name} is left untouched")),
    })?;
    if let Err(error) = run.last_save {
        page.fail(&failed_save(error));
    }
    _ = searcher.reporter.report(page, subject, &Reply::of_count(subject, &run.outcome));
    if args.shard.is_some() {
        page.buffer.text = format!("{}\n", run.result).into_bytes();
    }
    Ok(())
}
