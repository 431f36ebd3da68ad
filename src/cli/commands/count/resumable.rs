//! `count --checkpoint` and `count --shard`, which take exactly one problem.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use quadrille::{Budget, Checkpoint, Outcome, SearchError, Shard};

use super::CountArgs;
use super::watch::watched;
use crate::cli::commands::searcher::Searcher;
use crate::cli::input::Source;
use crate::cli::report::page::Page;
use crate::cli::report::totals::Status;
use crate::cli::report::{CoverRecord, Form, Reply, Subject};
use crate::cli::text;

const DEFAULT_INTERVAL: Duration = Duration::from_secs(60);
const ONE_PROBLEM: &str = "--checkpoint and --shard take exactly one puzzle or problem";

type Counted = Result<Outcome<quadrille::Count>, SearchError>;
type Save<'a> = &'a mut dyn FnMut(&Checkpoint);

pub fn run(args: &CountArgs, searcher: &Searcher<'_>) -> Result<Status> {
    let (input, report) = (&args.common.input, &args.common.report);
    let sources = input.sources();
    let [source] = &sources[..] else { bail!(ONE_PROBLEM) };
    let is_json = matches!(report.to, None | Some(Form::Jsonl | Form::Line));
    ensure!(args.shard.is_none() || is_json, "a shard's result is always JSON; leave out --to");
    let target =
        report.destination.output.as_deref().and_then(|path| std::path::absolute(path).ok());
    let checkpoint = args.checkpoint.as_deref().and_then(|path| std::path::absolute(path).ok());
    ensure!(target.is_none() || target != checkpoint, "-o and --checkpoint need a file each");
    let mut output = report.destination.open(&sources)?;

    let name = source.name();
    let mut page = Page { is_typed: matches!(source, Source::Typed(_)), ..Page::alone(&name) };
    let job = Job { args, searcher, every: args.checkpoint_every.unwrap_or(DEFAULT_INTERVAL) };
    if let Some(format) = input.cover_format(source)? {
        let parsed = format.read(source.open(&Arc::default())?).context(name.clone())?;
        page.warn_of(&parsed.warnings);
        let search = searcher.search(&parsed)?;
        job.count(
            &mut page,
            &CoverRecord::of(&parsed),
            |shard| search.checkpoint(shard),
            |checkpoint, budget, save| {
                search.clone().budget(budget).resume(checkpoint, job.every, save)
            },
        )?;
    } else {
        let records = input.reader(source, &Arc::default())?.take(2).collect::<Result<Vec<_>, _>>();
        let [record] = &records.context(name.clone())?[..] else { bail!("{name}: {ONE_PROBLEM}") };
        page.warn_about(record);
        let (solver, puzzle) =
            (&searcher.solver, record.puzzle().map_err(|e| anyhow!(page.locate(e)))?);
        job.count(
            &mut page,
            record,
            |shard| Ok(solver.checkpoint(puzzle, shard)),
            |checkpoint, budget, save| {
                solver.clone().budget(budget).resume(puzzle, checkpoint, job.every, save)
            },
        )?;
    }
    if args.shard.is_none() {
        output.set_header(searcher.reporter.header(&[]));
    }
    text::note(&(page.sheet.notes + &page.sheet.totals.statistics()));
    output.write(&page.sheet.text)?;
    Ok(page.sheet.totals.status)
}

struct Job<'a> {
    args: &'a CountArgs,
    searcher: &'a Searcher<'a>,
    every: Duration,
}

impl Job<'_> {
    fn count(
        &self,
        page: &mut Page<'_>,
        subject: &impl Subject,
        start: impl FnOnce(Shard) -> Result<Checkpoint, SearchError>,
        resume: impl FnOnce(&mut Checkpoint, Budget, Save<'_>) -> Counted,
    ) -> Result<()> {
        let (path, shard) =
            (self.args.checkpoint.as_deref(), self.args.shard.unwrap_or(Shard::WHOLE));
        let refusal = || {
            format!("the checkpoint {} is left untouched", path.unwrap_or(Path::new("")).display())
        };
        let save = |checkpoint: &Checkpoint| {
            path.map_or(Ok(()), |path| {
                checkpoint.save(path).with_context(|| format!("cannot save {}", path.display()))
            })
        };
        let mut checkpoint =
            match path.map(|path| load(path, shard)).transpose().with_context(refusal)?.flatten() {
                Some(checkpoint) => checkpoint,
                None => {
                    // Saving at once shows a file that cannot be written before any work is at stake.
                    let fresh = start(shard)?;
                    save(&fresh).map(|()| fresh)?
                }
            };
        // A disk that is full for a while is no reason to drop a long count.
        let save_or_warn =
            &mut |checkpoint: &Checkpoint| save(checkpoint).unwrap_or_else(|e| text::complain(&e));
        let counted = watched(true, self.searcher.budget(), |budget| {
            resume(&mut checkpoint, budget, save_or_warn)
        });
        let outcome = match counted {
            Err(error @ SearchError::OtherProblem) => return Err(error).with_context(refusal),
            other => other?,
        };
        if let Err(error) = save(&checkpoint) {
            page.fail(&error);
        }
        _ = self.searcher.reporter.report(page, subject, &Reply::of_count(subject, &outcome));
        if self.args.shard.is_some() {
            page.sheet.text = format!("{}\n", checkpoint.result()).into_bytes();
        }
        Ok(())
    }
}

/// `None` if there is no such file.
fn load(path: &Path, shard: Shard) -> Result<Option<Checkpoint>> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        metadata => ensure!(metadata?.is_file(), "it is no ordinary file"),
    }
    let checkpoint: Checkpoint = String::from_utf8_lossy(&fs::read(path)?).parse()?;
    ensure!(checkpoint.shard() == shard, "it is for shard {}, not {shard}", checkpoint.shard());
    Ok(Some(checkpoint))
}
