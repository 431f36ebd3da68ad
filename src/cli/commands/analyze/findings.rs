//! Writes what an analysis has found, of either kind of problem.

use std::io::Write;

use quadrille::{Stats, Stop};
use serde_json::Value;

use crate::cli::args::Form;
use crate::cli::report::page::Page;
use crate::cli::report::totals::{Kind, Status};
use crate::cli::report::{Printable, Reporter, Table, end_line, heading, write_grid};
use crate::cli::text::{escape_controls, joined};

pub const TABLE: Table<'_> = Table(&[
    "verdict",
    "minimal",
    "spare",
    "candidates",
    "counts",
    "add",
    "conflict",
    "repairs",
    "reason",
]);

/// The columns of CSV are fixed, so there these go in the reason.
const FURTHER_KEYS: [&str; 8] = [
    "spare_rules",
    "conflict_rules",
    "repair_rules",
    "corrections",
    "never",
    "always",
    "count",
    "advice",
];

pub struct Findings {
    pub kind: Kind,
    /// What people are shown above the verdict.
    pub picture: String,
    /// What people are shown after the verdict.
    pub remark: &'static str,
    /// For a table: the values that the findings do not bring.
    pub object: Value,
    pub list: Vec<Finding>,
    pub stopped: Option<Stop>,
    pub stats: Stats,
}

/// One thing that was found, in each form.
pub struct Finding {
    pub key: &'static str,
    /// For a table, unless the object has it under this key.
    pub value: Option<Value>,
    pub words: String,
    pub sentence: String,
}

impl Finding {
    /// Stands in place of the advice, where the search was stopped after the verdict.
    pub fn unfinished() -> Self {
        Self {
            key: "advice",
            value: Some("unfinished".into()),
            words: "unfinished".into(),
            sentence: "There is no advice yet.".into(),
        }
    }

    /// The sentence is `some` followed by the words, or `none` if there are no words.
    pub fn new(
        key: &'static str,
        value: Option<Value>,
        words: String,
        [some, none]: [&str; 2],
    ) -> Self {
        let sentence = if words.is_empty() { none.into() } else { format!("{some}: {words}.") };
        Self { key, value, words, sentence }
    }
}

impl Findings {
    pub fn write(mut self, reporter: &Reporter, page: &mut Page<'_>, subject: &impl Printable) {
        page.buffer.is_last |= self.stopped == Some(Stop::Cancelled);
        // An interrupted analysis is written only if it has a conflict, which helps even if not minimal.
        if self.stopped == Some(Stop::Cancelled) && self.kind != Kind::None {
            return;
        }
        let status = if self.stopped.is_some() { Status::Unfinished } else { Status::Success };
        reporter.add_up(page, self.kind, status, Some(&self.stats));
        if let Some(stop) = self.stopped {
            self.list.push(Finding::new("reason", None, stop.to_string(), ["Unfinished", ""]));
        }
        match reporter.form {
            Form::Line => {
                let out = &mut page.buffer.text;
                out.extend(self.kind.name().bytes());
                for Finding { key, words, .. } in &self.list {
                    _ = write!(out, "\t{key}: {}", escape_controls(words));
                }
                end_line(out, subject);
            }
            Form::Grid => {
                heading(page, subject, reporter.style);
                write_grid(&mut page.buffer.text, subject, &self.picture, reporter.style);
                let statement = format!("{}{}", self.statement(), self.remark);
                reporter.style.say(&mut page.buffer.text, &statement);
                for line in self.list.iter().flat_map(|finding| finding.sentence.lines()) {
                    reporter.style.say(&mut page.buffer.text, line);
                }
            }
            form => self.write_row(form, page, subject),
        }
    }

    fn statement(&self) -> &'static str {
        match self.kind {
            Kind::Unique => "The solution is unique.",
            Kind::Multiple => "There are multiple solutions.",
            Kind::None => "There is no solution.",
            _ => "The answer is unknown.",
        }
    }

    fn write_row(self, form: Form, page: &mut Page<'_>, subject: &impl Printable) {
        let Self { mut object, list, .. } = self;
        let mut reasons = Vec::new();
        for Finding { key, words, .. } in &list {
            if *key == "reason" {
                reasons.push(words.clone());
            } else if form == Form::Csv && FURTHER_KEYS.contains(key) {
                reasons.push(format!("{key}: {words}"));
            }
        }
        object["reason"] = joined(&reasons).into();
        for finding in list {
            if let Some(value) = finding.value {
                object[finding.key] = value;
            }
        }
        let further =
            FURTHER_KEYS.iter().filter(|&&key| form != Form::Csv && !object[key].is_null());
        let keys = Vec::from_iter(TABLE.0.iter().chain(further).copied());
        Table(&keys).row_from_object(form, page, subject, object);
    }
}
