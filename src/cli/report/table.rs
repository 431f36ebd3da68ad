//! `--to csv` and `--to jsonl` for verbs that have keys of their own, such as `rate`.

use serde_json::Value;

use super::page::Page;
use super::printable::Identity;
use super::reply::Reply;
use super::{csv, jsonl};
use crate::cli::args::Form;

/// The keys that follow those which identify a record.
pub struct Table<'a>(pub &'a [&'static str]);

impl Table<'_> {
    pub fn without_last_key(self) -> Self {
        Self(&self.0[..self.0.len() - 1])
    }

    pub fn header(&self, form: Form, columns: &[String]) -> Vec<u8> {
        if form == Form::Csv { csv::header(self.0, columns) } else { Vec::new() }
    }

    /// Writes a row that has only the verdict and the reason of a reply.
    pub fn row_without_a_result<S>(
        &self,
        form: Form,
        page: &mut Page<'_>,
        subject: &impl Identity,
        reply: &Reply<'_, S>,
    ) {
        let value = |key: &&str| match *key {
            "verdict" => reply.kind.name().into(),
            "reason" => reply.reason.as_deref().into(),
            _ => Value::Null,
        };
        self.row(form, page, subject, self.0.iter().map(value));
    }

    /// Writes the value that an object has for each key, or null where it has none.
    pub fn row_from_object(
        &self,
        form: Form,
        page: &mut Page<'_>,
        subject: &impl Identity,
        mut object: Value,
    ) {
        self.row(form, page, subject, self.0.iter().map(|&key| object[key].take()));
    }

    /// Writes a value for each key: as CSV if that is the form, and else as JSON. Values past the last
    /// key are left out.
    pub fn row(
        &self,
        form: Form,
        page: &mut Page<'_>,
        subject: &impl Identity,
        values: impl IntoIterator<Item = Value>,
    ) {
        if form == Form::Csv {
            csv::row(page, subject, values.into_iter().take(self.0.len()).map(plain));
            return;
        }
        jsonl::open(page, subject);
        for (key, value) in self.0.iter().zip(values) {
            jsonl::member(&mut page.buffer.text, key, value);
        }
        page.buffer.text.extend_from_slice(b"}\n");
    }
}

/// A value as a field of CSV.
pub fn plain(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(values) => Vec::from_iter(values.into_iter().map(plain)).join(" "),
        other => other.to_string(),
    }
}
