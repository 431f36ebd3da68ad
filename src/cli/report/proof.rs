//! Writes what `prove` has shown of a record.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use quadrille::cover::Decimal;
use quadrille::{ProofFiles, Stop};
use serde_json::json;

use super::page::Page;
use super::printable::Printable;
use super::reply::{Extreme, Reply};
use super::reporter::Reporter;
use super::table::Table;
use super::totals::{Kind, Status};
use super::{human, line};
use crate::cli::args::Form;
use crate::cli::text::escape_controls;

pub const PROOF_TABLE: Table<'static> =
    Table(&["claim", "verdict", "solutions", "formula", "proof", "reason"]);

pub struct Claim<'a, S> {
    pub reply: Reply<'a, S>,
    pub solutions: Vec<&'a S>,
    /// The cost of the best cover, if that is the claim.
    pub optimum: Option<(Extreme, Decimal)>,
    pub files: &'a ProofFiles,
}

impl<S> Claim<'_, S> {
    fn has_files(&self) -> bool {
        match self.reply.kind {
            Kind::None | Kind::Unique | Kind::Solved => true,
            Kind::Multiple => self.reply.count.is_some(),
            _ => false,
        }
    }

    /// The number or the verdict.
    fn first_field(&self) -> String {
        match (self.optimum, self.reply.count) {
            (Some((_, cost)), _) => cost.to_string(),
            (_, Some(count)) => count.to_string(),
            _ => self.reply.kind.name().into(),
        }
    }
}

impl Reporter {
    pub fn report_proof<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        mut claim: Claim<'_, S::Solution>,
    ) {
        if !claim.has_files() {
            warn_of_old_files(page, subject, claim.files);
        } else if !claim.reply.is_misstated {
            // Proving that there is no solution is no failure.
            claim.reply.status = Status::Success;
        }
        if claim.reply.stopped == Some(Stop::Cancelled) {
            page.buffer.is_last = true;
            return;
        }
        match self.form {
            Form::Grid => self.describe_proof(page, subject, &claim),
            Form::Jsonl | Form::Csv => self.write_proof_row(page, subject, &claim),
            Form::Line | Form::Svg | Form::Pdf => {
                write_line(&mut page.buffer.text, subject, &claim);
            }
        }
        self.add_up_reply(page, &claim.reply);
    }

    fn describe_proof<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        claim: &Claim<'_, S::Solution>,
    ) {
        human::write(page, subject, &claim.reply, self.style);
        let out = &mut page.buffer.text;
        if let Some((extreme, cost)) = claim.optimum {
            self.style
                .say(out, &format!("It costs {cost}, and no cover is {}.", extreme.comparative()));
        }
        let ProofFiles { formula, proof } = claim.files;
        if claim.reply.count.is_some() && !claim.solutions.is_empty() {
            self.style
                .say(out, &format!("Each solution is listed at the end of {}.", formula.display()));
        }
        if claim.has_files() {
            self.style.say(out, "To check the proof:");
            self.style.say(out, "  cargo install veripb --version 3.0.2");
            self.style
                .say(out, &format!("  veripb {} {}", for_a_shell(formula), for_a_shell(proof)));
        } else if claim.reply.kind == Kind::Multiple {
            self.style.say(out, "These two solutions are the proof, so no files are written.");
        }
    }

    fn write_proof_row<S: Printable>(
        &self,
        page: &mut Page<'_>,
        subject: &S,
        claim: &Claim<'_, S::Solution>,
    ) {
        let texts = Vec::from_iter(claim.solutions.iter().map(|solution| subject.text(solution)));
        let path = |path: &Path| json!(claim.has_files().then(|| path.to_string_lossy()));
        let is_known = claim.reply.kind != Kind::Unknown;
        let values = [
            json!(is_known.then(|| claim.first_field())),
            json!(claim.reply.kind.name()),
            if self.form == Form::Csv { json!(texts.join(" | ")) } else { json!(texts) },
            path(&claim.files.formula),
            path(&claim.files.proof),
            json!(claim.reply.reason),
        ];
        PROOF_TABLE.row(self.form, page, subject, values);
    }
}

/// For a record that gets no proof, since older files could be taken for its proof.
pub fn warn_of_old_files(page: &mut Page<'_>, subject: &impl Printable, files: &ProofFiles) {
    let ProofFiles { formula, proof } = files;
    if formula.exists() || proof.exists() {
        let warning = format!(
            "there is no new proof, so {} and {} are left as they were",
            formula.display(),
            proof.display()
        );
        page.warn(&page.at(subject.line(), &warning));
    }
}

fn write_line<S: Printable>(out: &mut Vec<u8>, subject: &S, claim: &Claim<'_, S::Solution>) {
    out.extend(claim.first_field().bytes());
    for solution in &claim.solutions {
        out.push(b'\t');
        subject.write(solution, out);
    }
    if let Some(reason) = &claim.reply.reason {
        _ = write!(out, "\t{}", escape_controls(reason));
    }
    line::end(out, subject);
}

/// A path as one argument of a command.
fn for_a_shell(path: &Path) -> Cow<'_, str> {
    let mut text = path.to_string_lossy();
    if text.starts_with('-') {
        text = format!("./{text}").into();
    }
    if text.chars().all(|symbol| symbol.is_alphanumeric() || "._-/".contains(symbol)) {
        return text;
    }
    format!("'{}'", text.replace('\'', r"'\''")).into()
}
