//! Makes a record of an entry: each finding is enforced, refused or left out.

use super::finding::LAYOUT;
use super::{Entry, Finding, Kind};
use crate::sudoku::formats::read::dialect::Dialect;
use crate::sudoku::formats::read::doubt::Doubt;
use crate::sudoku::formats::read::record::Record;
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::{Rules, unsupported};
use crate::text::{Message, ParseError, Remedy};

/// A record of many keys must not flood its answer.
const MOST_NAMED: usize = 20;

impl Entry {
    #[inline]
    pub fn into_record(self, dialect: &mut Dialect) -> Record {
        if self.findings.is_empty() && self.more_solutions.is_empty() && !dialect.adds_rules() {
            return self.record;
        }
        self.apply_findings(dialect)
    }

    fn apply_findings(self, dialect: &mut Dialect) -> Record {
        let Self { mut record, mut findings, more_solutions, .. } = self;
        for finding in &mut findings {
            if !finding.is_ignored(dialect) {
                continue;
            }
            if matches!(finding.kind, Kind::Rule(_)) {
                finding.name = finding.class().to_owned();
            }
            finding.kind = Kind::NoRule;
        }
        let line = record.line();
        let error = |cause: Message| ParseError::new(line, None, cause);
        if let Ok(puzzle) = &record.puzzle {
            record.puzzle =
                enforce(puzzle, &findings, dialect).map_err(|cause| error(cause.into()));
        }
        match &record.puzzle {
            Ok(puzzle) => findings.retain(|finding| !finding.is_met_by(puzzle.rules())),
            // The rules that a record lacks are not known where it cannot be read.
            Err(_) => findings
                .retain(|finding| !matches!(finding.kind, Kind::Requires(_) | Kind::Outline(_))),
        }
        if let Some(cause) = refusal(&findings) {
            record.puzzle = Err(error(cause));
        }
        if record.puzzle.is_ok() {
            keep_a_wrong_solution(&mut record, more_solutions);
            leave_out(&mut record, &findings);
            // The lines that cast this doubt are not among the record's own.
            if dialect.keeps_text
                && findings
                    .iter()
                    .any(|finding| finding.key == LAYOUT && finding.kind == Kind::Suspect)
            {
                record.prepend_text(format!("# (left out: {LAYOUT})\n").as_bytes());
            }
        }
        record
    }
}

/// The puzzle with the rules that were found beside it, and those that the caller gives to all.
fn enforce(puzzle: &Puzzle, findings: &[Finding], dialect: &mut Dialect) -> Result<Puzzle, String> {
    let mut rules = Vec::new();
    let mut heights = Vec::new();
    let mut widths = Vec::new();
    for finding in findings {
        match &finding.kind {
            Kind::Rule(rule) => rules.push(rule.clone()),
            &Kind::Boxes { rows, columns } => {
                if let Some(rows) = rows {
                    heights.push(rows);
                }
                if let Some(columns) = columns {
                    widths.push(columns);
                }
            }
            _ => {}
        }
    }
    // The usual boxes say nothing: a jigsaw or a Latin square is often framed as if it had them.
    let usual = Rules::builder(puzzle.givens().side()).box_shape();
    let shapes = Vec::from_iter(heights.into_iter().zip(widths));
    for (rows, columns) in shapes.iter().filter(|&&shape| Some(shape) != usual) {
        rules.push(format!("box:{rows}x{columns}"));
    }
    let puzzle = dialect.add_rules(puzzle, &rules)?;
    if let Some((height, width)) = puzzle.rules().box_shape()
        && let Some((rows, columns)) = shapes.iter().find(|&&shape| shape != (height, width))
    {
        return Err(format!(
            "the record has boxes of {rows}×{columns}, but its rules give boxes of {height}×{width}"
        ));
    }
    Ok(puzzle)
}

/// Why the record cannot be answered, if it has a rule that can be neither enforced nor left out.
fn refusal(findings: &[Finding]) -> Option<Message> {
    let is_refused = |kind: &Kind| matches!(kind, Kind::Unsupported | Kind::Requires(_));
    let refused = Vec::from_iter(findings.iter().filter(|finding| is_refused(&finding.kind)));
    if !refused.is_empty() {
        let problem = unsupported(refused.iter().map(|finding| &finding.name));
        let cause = Message::from(problem)
            .text(" in this form, and a verdict without it would be false; ")
            .remedy(Remedy::Ignore(Some("NAME".to_owned())))
            .text(" leaves one out");
        return Some(cause);
    }
    let clue =
        findings.iter().find(|finding| matches!(finding.kind, Kind::Clue | Kind::Outline(_)))?;
    let cause = Message::from(&clue.name)
        .text(" seems to give rules that cannot be read in this form; ")
        .text("write them after rules=, or give ")
        .remedy(Remedy::Ignore(Some(clue.key.to_string())))
        .text(" if they are none");
    Some(cause)
}

/// Of several stated solutions, one that is wrong is kept.
fn keep_a_wrong_solution(record: &mut Record, solutions: Vec<Result<Grid, ParseError>>) {
    for solution in solutions {
        let is_right = |grid| record.puzzle().is_ok_and(|puzzle| puzzle.is_solution(grid));
        if record.stated_solution().is_none_or(|earlier| earlier.is_ok_and(is_right)) {
            record.solution = solution.as_ref().ok().cloned();
            record.extras().unreadable_solution = solution.err();
        }
    }
}

/// Notes in a record what is not enforced, and the doubt that this casts on its answers.
fn leave_out(record: &mut Record, findings: &[Finding]) {
    let mut left_out = Vec::new();
    let mut doubt = Doubt::new(record.solution.clone());
    let mut prose = Vec::new();
    let mut has_unkept_doubt = false;
    for finding in findings {
        match &finding.kind {
            Kind::Rule(_)
            | Kind::Boxes { rows: Some(_), columns: Some(_) }
            | Kind::Boxes { rows: None, columns: None } => continue,
            Kind::NoRule => {}
            Kind::Drawing => {
                doubt.add_drawing(&finding.key, &finding.name);
                has_unkept_doubt |= !record.extras().drawings.has(&finding.key);
            }
            Kind::Prose(text) => {
                doubt.add_prose(&finding.key, &finding.name);
                prose.push(text.as_str());
            }
            _ => {
                doubt.add_prose(&finding.key, &finding.name);
                has_unkept_doubt = true;
            }
        }
        if left_out.len() < MOST_NAMED && !left_out.contains(&finding.name) {
            left_out.push(finding.name.clone());
        }
    }
    if left_out.is_empty() {
        return;
    }
    let extras = record.extras();
    extras.warnings.push(format!("left out, and so not enforced: {}", left_out.join(", ")));
    extras.left_out = left_out;
    extras.has_unkept_doubt = has_unkept_doubt;
    extras.doubt = if doubt.names().is_empty() { None } else { Some(doubt) };
    if extras.prose.is_none() && !prose.is_empty() {
        extras.prose = Some(prose.join("\n"));
    }
}
