//! Counts exact covers with quadrille and with the crate `exact-covers`, each as a whole process
//! on one thread. Symmetry is off, so that the searches themselves are compared.

use std::collections::HashMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;
use exact_covers::{DlSolver, Solver};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::timing;

const INSTANCES: &str = "queens14,langford12,pent6x10,pent2x3x10,transversal13,steiner13,\
                         sudoku9,sudoku16,words4x4,edges6";

#[derive(Args)]
pub struct Options {
    /// The folder that holds the instances
    data: PathBuf,
    /// quadrille's engines, a column each
    #[arg(long, value_delimiter = ',', default_value = "auto,dlx")]
    engines: Vec<String>,
    /// File names without .dlx; the problems may have colours, but no bounds
    #[arg(long, value_delimiter = ',', default_value = INSTANCES)]
    instances: Vec<String>,
    /// Shuffle the option lines
    #[arg(long)]
    shuffle: bool,
    /// Report the best of this many runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

#[derive(Args)]
pub struct PeerOptions {
    file: PathBuf,
}

pub fn compare(options: &Options) -> Result<()> {
    println!("| Instance | `exact-covers`, s | {} |", options.engines.join(" | "));
    println!("|---|--:|{}", "--:|".repeat(options.engines.len()));
    let mut log_sums = vec![0.0; options.engines.len()];
    for name in &options.instances {
        let mut lines = significant_lines(&options.data.join(format!("{name}.dlx")))?;
        if options.shuffle {
            lines[1..].shuffle(&mut ChaCha8Rng::seed_from_u64(0));
        }
        let file = tempfile::Builder::new().suffix(".dlx").tempfile()?;
        fs::write(file.path(), lines.join("\n"))?;
        let seconds = race(file.path(), options).with_context(|| name.clone())?;
        let peer = seconds[0];
        print!("| {name} | {peer:.2} |");
        for (ours, log_sum) in seconds[1..].iter().zip(&mut log_sums) {
            *log_sum += (peer / ours).ln();
            print!(" {:.1}× |", peer / ours);
        }
        println!();
    }
    let means = log_sums.iter().map(|sum| (sum / options.instances.len() as f64).exp());
    println!("| Geometric mean | |{}", String::from_iter(means.map(|m| format!(" {m:.1}× |"))));
    Ok(())
}

/// The best times of the peer and then of each engine, provided that all agree.
fn race(file: &Path, options: &Options) -> Result<Vec<f64>> {
    let mut commands: Vec<Command> = vec![timing::this_program("cover-peer")?];
    commands[0].arg(file);
    for engine in &options.engines {
        let mut quadrille = timing::quadrille()?;
        quadrille.args(["count", "--threads", "1", "--no-symmetry", "--engine", engine]).arg(file);
        commands.push(quadrille);
    }
    let mut best = vec![f64::INFINITY; commands.len()];
    let mut agreed = None;
    for _ in 0..options.runs {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let run = timing::run(command)?;
            let agreed = agreed.get_or_insert_with(|| run.output.clone());
            ensure!(run.output == *agreed, "{command:?} says {}, not {agreed}", run.output);
            *best = best.min(run.time.as_secs_f64());
        }
    }
    Ok(best)
}

fn significant_lines(path: &Path) -> Result<Vec<String>> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let lines = text.lines().map(str::trim).filter(|l| !l.is_empty() && !l.starts_with('|'));
    Ok(lines.map(String::from).collect())
}

pub fn run_peer(options: &PeerOptions) -> Result<()> {
    let lines = significant_lines(&options.file)?;
    let header = lines.first().context("there are no items")?;
    let (primary, secondary) = header.split_once('|').unwrap_or((header, ""));
    let names = primary.split_whitespace().chain(secondary.split_whitespace());
    let numbers: HashMap<&str, u32> = names.zip(0..).collect();
    let items = Vec::from_iter(0..numbers.len() as u32);
    let (primary, secondary) = items.split_at(primary.split_whitespace().count());
    let mut solver = DlSolver::<u32, u32>::new(primary, secondary);
    let primaries = primary.len();
    let mut colours: HashMap<&str, u32> = HashMap::new();
    for option in &lines[1..] {
        let mut primary = Vec::new();
        let mut secondary = Vec::new();
        for word in option.split_whitespace() {
            let (name, colour) = word.split_once(':').map_or((word, None), |(n, c)| (n, Some(c)));
            let item = *numbers.get(name).context("unknown item")?;
            let next = colours.len() as u32;
            if (item as usize) < primaries {
                primary.push(item);
            } else {
                let colour = colour.map(|name| *colours.entry(name).or_insert(next));
                secondary.push((item, colour));
            }
        }
        solver.add_option(primary, secondary);
    }
    let mut count = 0u64;
    solver.solve(|_| {
        count += 1;
        ControlFlow::Continue(())
    });
    println!("{count}");
    Ok(())
}
