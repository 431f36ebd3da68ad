//! The text of a proof, in version 3.0 of VeriPB's format. Only this file knows its syntax.

use std::fmt::{self, Display, Write};

use crate::cover::engines::sat::Literal;
use crate::cover::formats::opb::Id;

/// A proof, less the text that has been [taken](Self::take_text). Each step that adds an inequality returns
/// its number.
#[derive(Clone)]
pub(super) struct Log {
    /// `None` once the log is silent.
    text: Option<String>,
    last_id: Id,
}

struct Named(Literal);

impl Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let negation = if self.0.is_positive() { "" } else { "~" };
        write!(f, "{negation}x{}", self.0.variable() + 1)
    }
}

impl Log {
    /// Starts the proof for a formula that has this many inequalities.
    pub fn new(inequalities: Id) -> Self {
        let text = format!("pseudo-Boolean proof version 3.0\nf {inequalities} ;\n");
        Self { text: Some(text), last_id: inequalities }
    }

    /// Drops the text, and from now on only numbers the steps.
    pub fn silence(&mut self) {
        self.text = None;
    }

    pub fn is_silent(&self) -> bool {
        self.text.is_none()
    }

    pub fn text_length(&self) -> usize {
        self.text.as_ref().map_or(0, String::len)
    }

    pub fn take_text(&mut self) -> String {
        self.text.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn comment(&mut self, comment: &str) {
        self.line(|text| write!(text, "% {comment}"));
    }

    /// Adds a clause that unit propagation proves.
    pub fn clause(&mut self, literals: &[Literal]) -> Id {
        self.step(|text| {
            text.push_str("rup");
            write_ones(text, literals)?;
            write!(text, " >= 1")
        })
    }

    /// Adds that all `literals` are true unless `condition` is, which unit propagation must prove.
    pub fn all_unless(&mut self, literals: &[Literal], condition: Literal) -> Id {
        self.step(|text| {
            write!(text, "rup {} {}", literals.len(), Named(condition))?;
            write_ones(text, literals)?;
            write!(text, " >= {}", literals.len())
        })
    }

    /// Adds that at most one of `literals` is false, which must be part of what the inequality `whole` says.
    pub fn all_but_one(&mut self, literals: &[Literal], whole: Id) -> Id {
        self.step(|text| {
            text.push_str("ia");
            write_ones(text, literals)?;
            write!(text, " >= {} : {whole}", literals.len() - 1)
        })
    }

    /// Adds that a literal is at least 0.
    pub fn axiom(&mut self, literal: Literal) -> Id {
        self.step(|text| write!(text, "pol {}", Named(literal)))
    }

    /// Adds a sum of one or more positive multiples of inequalities, divided by `divisor` and rounded.
    pub fn sum(&mut self, multiples: &[(Id, u128)], divisor: u128) -> Id {
        self.step(|text| {
            text.push_str("pol");
            for (index, &(id, factor)) in multiples.iter().enumerate() {
                write!(text, " {id}")?;
                if factor > 1 {
                    write!(text, " {factor} *")?;
                }
                if index > 0 {
                    text.push_str(" +");
                }
            }
            if divisor > 1 {
                write!(text, " {divisor} d")?;
            }
            Ok(())
        })
    }

    /// Shows a cover, whose options are ascending, and adds that only a cheaper one is sought.
    pub fn improve_on(&mut self, cover: &[usize], options: usize) -> Id {
        self.step(|text| {
            text.push_str("soli");
            for option in 0..options {
                let taken = Literal::positive(option);
                let is_taken = cover.binary_search(&option).is_ok();
                write!(text, " {}", Named(if is_taken { taken } else { !taken }))?;
            }
            Ok(())
        })
    }

    /// Lets the checker forget some inequalities, which would only slow it down.
    pub fn delete(&mut self, ids: &[Id]) {
        if ids.is_empty() {
            return;
        }
        self.line(|text| {
            text.push_str("del id");
            for id in ids {
                write!(text, " {id}")?;
            }
            write!(text, " ;")
        });
    }

    /// Ends a proof that has derived a contradiction. `least_cost` is that of the cover that it has shown, if any.
    pub fn conclude(&mut self, least_cost: Option<i128>) {
        self.line(|text| {
            text.push_str("output NONE ;\n");
            match least_cost {
                Some(cost) => writeln!(text, "conclusion BOUNDS {cost} {cost} ;")?,
                None => writeln!(text, "conclusion UNSAT ;")?,
            }
            write!(text, "end pseudo-Boolean proof ;")
        });
    }

    fn step(&mut self, write: impl FnOnce(&mut String) -> fmt::Result) -> Id {
        self.line(|text| {
            write(text)?;
            write!(text, " ;")
        });
        self.last_id += 1;
        self.last_id
    }

    fn line(&mut self, write: impl FnOnce(&mut String) -> fmt::Result) {
        if let Some(text) = &mut self.text {
            write(text).expect("a string takes any text");
            text.push('\n');
        }
    }
}

fn write_ones(text: &mut String, literals: &[Literal]) -> fmt::Result {
    for &literal in literals {
        write!(text, " 1 {}", Named(literal))?;
    }
    Ok(())
}
