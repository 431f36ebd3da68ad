//! `quadrille merge`

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use quadrille::ShardResult;

use crate::cli::args::Destination;
use crate::cli::drafts::Extent;
use crate::cli::input::Source;
use crate::cli::report::totals::Status;
use crate::cli::text::counted;

/// Far more than the results of a hundred thousand shards.
const LARGEST_FILE: u64 = 64 << 20;

const EXAMPLES: &str = "\
Example:
  quadrille count --shard 1/2 queens.dlx -o 1.json
  quadrille count --shard 2/2 queens.dlx -o 2.json
  quadrille merge 1.json 2.json";

/// Add up the results of count --shard
///
/// It fails if a shard is missing, doubled, unfinished, or from another problem or split.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Merge {
    /// Files of results, one or more in each [default: standard input]
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    destination: Destination,
}

impl Merge {
    pub fn run(self) -> Result<Status> {
        let sources = Source::all(&self.files);
        let output = self.destination.open(&sources)?;
        let mut results = Vec::new();
        let mut origins = Vec::new();
        for source in &sources {
            results.extend(read(source)?);
            origins.resize(results.len(), source.name());
        }
        let total = ShardResult::merge(&results).map_err(|error| match error.result() {
            Some(index) => anyhow!(error).context(origins[index].clone()),
            None => error.into(),
        })?;
        let line = if self.destination.is_terminal() {
            format!("Exactly {}.\n", counted(total, "solution"))
        } else {
            format!("{total}\n")
        };
        output.finish_with(line.as_bytes(), Extent::Complete)?;
        Ok(Status::Success)
    }
}

fn read(source: &Source) -> Result<Vec<ShardResult>> {
    if let Source::Typed(name) = source {
        bail!("there is no file {name:?}");
    }
    let mut bytes = Vec::new();
    source
        .open(&Arc::default())?
        .take(LARGEST_FILE + 1)
        .read_to_end(&mut bytes)
        .context(source.name())?;
    if bytes.len() as u64 > LARGEST_FILE {
        bail!("{} is past the limit of {} MiB", source.name(), LARGEST_FILE >> 20);
    }
    let text = String::from_utf8_lossy(&bytes);
    let objects =
        serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter();
    // What is no JSON becomes `null`, which is then refused as a damaged result.
    let parse = |object: serde_json::Result<serde_json::Value>| {
        object.unwrap_or_default().to_string().parse()
    };
    let results: Vec<ShardResult> =
        objects.map(parse).collect::<Result<_, _>>().context(source.name())?;
    if results.is_empty() {
        bail!("{}: it is empty; the shard did not finish", source.name());
    }
    Ok(results)
}
