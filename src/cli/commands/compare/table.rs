//! The rows as text.

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;
use serde_json::Value;

use super::Task;
use super::score::Score;
use crate::cli::args::vector_level;
use crate::cli::report::{csv_line, json_value, plain};
use crate::cli::text::{counted, escape_controls, grouped};

const HEADINGS: [&str; 12] = [
    "engine",
    "per second",
    "ratio",
    "set-up",
    "search",
    "median",
    "99%",
    "worst",
    "nodes",
    "guesses",
    "no guess",
    "given up",
];
const BAR_WIDTH: f64 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TableForm {
    /// Aligned, with bars on a log scale
    #[value(alias = "grid", alias = "line")]
    Table,
    Csv,
    Jsonl,
    Markdown,
}

/// What all rows share.
#[derive(Serialize)]
pub struct Machine {
    task: &'static str,
    cpu: String,
    vector: &'static str,
    version: &'static str,
}

impl Machine {
    pub fn this(task: Task) -> Result<Self> {
        let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = info
            .lines()
            .find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
        let cpu = model.unwrap_or(std::env::consts::ARCH).into();
        Ok(Self {
            task: task.name(),
            cpu,
            vector: vector_level()?.name(),
            version: env!("CARGO_PKG_VERSION"),
        })
    }

    pub fn caption(&self) -> String {
        format!("{}, by quadrille {} on {} ({})", self.task, self.version, self.cpu, self.vector)
    }
}

pub fn write(form: TableForm, rows: &[Score], machine: &Machine) -> Vec<u8> {
    #[derive(Serialize)]
    struct Full<'a> {
        #[serde(flatten)]
        row: &'a Score,
        #[serde(flatten)]
        machine: &'a Machine,
    }
    let objects = rows.iter().filter_map(|row| serde_json::to_value(Full { row, machine }).ok());
    let mut out = Vec::new();
    match form {
        TableForm::Jsonl => {
            for object in objects {
                json_value(&mut out, object);
                out.push(b'\n');
            }
        }
        TableForm::Csv => {
            for (index, object) in objects.enumerate() {
                let Value::Object(object) = object else { continue };
                if index == 0 {
                    csv_line(&mut out, object.keys().cloned());
                }
                csv_line(&mut out, object.into_values().map(plain));
            }
        }
        TableForm::Markdown => {
            out.extend(format!("{}\nTask: {}.\n", markdown(rows), machine.caption()).bytes());
        }
        TableForm::Table => {
            for of_one_input in rows.chunk_by(|row, next| row.source == next.source) {
                out.extend(aligned(of_one_input).bytes());
            }
            out.extend(format!("Task: {}.\nFigures are per problem; - is unavailable, as in a batch. Bars are on a log scale.\n", machine.caption()).bytes());
        }
    }
    out
}

fn markdown(rows: &[Score]) -> String {
    let line = |cells: Vec<String>| {
        format!(
            "| {} |\n",
            Vec::from_iter(cells.iter().map(|cell| without_markup(cell))).join(" | ")
        )
    };
    let headings =
        ["source"].into_iter().chain(HEADINGS).chain(["status"]).map(String::from).collect();
    let body = rows.iter().map(|row| {
        line([vec![escape_controls(&row.source).into()], cells(row), vec![status(row)]].concat())
    });
    format!(
        "{}|---|---|{}---|\n{}",
        line(headings),
        "--:|".repeat(HEADINGS.len() - 1),
        String::from_iter(body)
    )
}

/// Escapes whatever Markdown would take for markup. An underscore within a word is none.
fn without_markup(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let is_inside = || {
            text[..at].ends_with(char::is_alphanumeric)
                && text[at + 1..].starts_with(char::is_alphanumeric)
        };
        if "\\`*[]<>|&~$:@".contains(c) || (c == '_' && !is_inside()) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn aligned(rows: &[Score]) -> String {
    let mut lines = vec![HEADINGS.map(String::from).to_vec()];
    lines.extend(rows.iter().map(cells));
    let width =
        |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let print = |line: &[String], bar: &str| {
        let mut printed = format!("{:<1$} {bar:<2$}", line[0], width(0), BAR_WIDTH as usize);
        for (column, cell) in line.iter().enumerate().skip(1) {
            // The rate and the ratio are set a little apart.
            let gap = if column < 3 { "  " } else { " " };
            printed += &format!("{gap}{cell:>0$}", width(column));
        }
        printed
    };

    let rates = rows.iter().filter(|row| row.answered > 0).map(|row| row.per_second.ln());
    let low = rates.clone().fold(f64::MAX, f64::min);
    let high = rates.fold(f64::MIN, f64::max);
    let bar = |row: &Score| {
        if row.answered == 0 {
            return String::new();
        }
        let length = BAR_WIDTH * (row.per_second.ln() - low + 1.0) / (high - low + 1.0);
        "█".repeat(length.ceil() as usize)
    };

    let problems = counted(rows[0].problems, "problem");
    let mut text = format!("{}: {problems}\n", escape_controls(&rows[0].source));
    text += &print(&lines[0], "");
    text.push('\n');
    for (line, row) in lines[1..].iter().zip(rows) {
        text += &print(line, &bar(row));
        if row.status != "ok" && row.status != "gave up" {
            text += &format!("  {}", status(row));
        }
        text.push('\n');
    }
    text + "\n"
}

pub fn status(row: &Score) -> String {
    match row.status {
        "cut off" => format!("cut off after {}", grouped(row.answered + row.given_up)),
        "wrong" => "WRONG".into(),
        other => other.into(),
    }
}

fn cells(row: &Score) -> Vec<String> {
    let shown = |figure: Option<f64>, show: &dyn Fn(f64) -> String| figure.map_or("-".into(), show);
    let times = [
        row.setup_seconds,
        row.search_seconds,
        row.median_seconds,
        row.p99_seconds,
        row.worst_seconds,
    ];
    let mut cells = vec![
        escape_controls(&row.engine).into(),
        number(row.per_second),
        shown(row.ratio, &number),
    ];
    cells.extend(times.map(|seconds| shown(seconds, &time)));
    cells.extend([shown(row.nodes, &number), shown(row.guesses, &number)]);
    cells.extend([
        shown(row.without_guessing, &|share| format!("{:.0}%", 100.0 * share)),
        grouped(row.given_up),
    ]);
    cells
}

pub fn number(value: f64) -> String {
    if value >= 99.95 || value == 0.0 {
        grouped(value.round())
    } else {
        let decimals = if value < 1.0 { 2 } else { 1 };
        format!("{value:.decimals$}")
    }
}

fn time(seconds: f64) -> String {
    if seconds >= 1.0 {
        format!("{}s", number(seconds))
    } else if seconds >= 1e-3 {
        format!("{}ms", number(seconds / 1e-3))
    } else {
        format!("{}µs", number(seconds / 1e-6))
    }
}
