//! The rows as text.

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;
use serde_json::Value;

use super::Task;
use super::score::Score;
use crate::cli::args::vector_level;
use crate::cli::report::{csv_line, json_value, plain};
use crate::cli::text::{escape_controls, grouped};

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
            out.extend(format!("{}\nTask: {}.\n", markdown(rows), machine.caption()).bytes())
        }
        TableForm::Table => {
            rows.chunk_by(|a, b| a.source == b.source)
                .for_each(|rows| out.extend(aligned(rows).bytes()));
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
    let lines = Vec::from_iter(
        [HEADINGS.map(String::from).to_vec()].into_iter().chain(rows.iter().map(cells)),
    );
    let width =
        |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let rates = rows.iter().filter(|row| row.answered > 0).map(|row| row.per_second.ln());
    let (low, high) =
        rates.fold((f64::MAX, f64::MIN), |(low, high), rate| (low.min(rate), high.max(rate)));
    let bar = |row: &Score| {
        (BAR_WIDTH * (row.per_second.ln() - low + 1.0) / (high - low + 1.0)).ceil() as usize
    };
    let mut text = format!(
        "{}: {}\n",
        escape_controls(&rows[0].source),
        crate::cli::text::counted(rows[0].problems, "problem")
    );
    for (line, row) in lines.iter().zip([None].into_iter().chain(rows.iter().map(Some))) {
        let bar = "█".repeat(row.filter(|row| row.answered > 0).map_or(0, bar));
        let mut printed = format!("{:<1$} {bar:<2$}", line[0], width(0), BAR_WIDTH as usize);
        printed.extend((1..line.len()).map(|column| {
            format!(" {:>1$}", line[column], width(column) + usize::from(column < 3))
        }));
        printed.extend(
            row.filter(|row| row.status != "ok" && row.status != "gave up")
                .map(|row| format!("  {}", status(row))),
        );
        text += &(printed + "\n");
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
        format!("{value:.0$}", if value < 1.0 { 2 } else { 1 })
    }
}

fn time(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e-3, "ms")]
        .into_iter()
        .find(|unit| seconds >= unit.0)
        .unwrap_or((1e-6, "µs"));
    format!("{}{unit}", number(seconds / scale))
}
