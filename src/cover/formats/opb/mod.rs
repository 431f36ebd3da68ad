//! Writes the OPB format, which pseudo-Boolean solvers and the proof checker VeriPB read.

mod formula;

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::cover::model::{Bounds, Costs, Decimal, Matrix, Problem};
use crate::runtime::{Budget, Meter};
use formula::{Relation, Topic};

pub(crate) use formula::{Formula, Id, Inequality, Term};

/// A problem, with the words that the comments of its file need.
pub(crate) struct Statement<'a> {
    pub matrix: Cow<'a, Matrix>,
    pub costs: Cow<'a, Costs>,
    /// The lines that say what the variables mean.
    pub legend: Vec<String>,
    pub items: Vec<String>,
    /// The name of colour `c` is at `c - 1`.
    pub colours: Vec<String>,
}

/// What a file has beside the constraints of its problem.
pub(crate) struct Additions<'a> {
    /// The costs are multiplied by this, 1 or -1, and minimised.
    pub sign_of_objective: Option<i128>,
    /// Covers to rule out. The options of each are ascending.
    pub excluded: &'a [Vec<u32>],
    /// The text of one of those covers.
    pub describe: &'a dyn Fn(&[u32]) -> String,
}

impl Additions<'_> {
    /// No cover is ruled out.
    pub fn objective(sign_of_objective: Option<i128>) -> Self {
        Self { sign_of_objective, excluded: &[], describe: &|_| String::new() }
    }
}

impl<I: Display, L> Problem<I, L> {
    /// Writes the problem as a pseudo-Boolean formula in the OPB format, with exactly one model for each
    /// cover. Variable `xN` is 1 if the cover has the `N`th option, counted from 1. Any costs are minimised.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "a b\n a\n b\n a b".parse()?;
    /// let mut text = Vec::new();
    /// problem.write_opb(&mut text)?;
    /// assert!(String::from_utf8(text)?.contains("* Item a: exactly 1\n+1 x1 +1 x3 = 1 ;\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the output fails.
    pub fn write_opb(&self, out: impl Write) -> io::Result<()> {
        self.statement().write_alone(&mut BufWriter::new(out))
    }

    pub(crate) fn statement(&self) -> Statement<'_> {
        Statement {
            matrix: Cow::Borrowed(&self.matrix),
            costs: Cow::Borrowed(&self.costs),
            legend: vec!["An exact cover. xN is 1 if a cover has option N, counted from 1.".into()],
            items: self.items.iter().map(ToString::to_string).collect(),
            colours: self.colours.clone(),
        }
    }
}

impl Statement<'_> {
    /// Writes the problem as it is.
    pub fn write_alone(&self, out: &mut dyn Write) -> io::Result<()> {
        let meter = &mut Meter::start(&Budget::new());
        let formula = Formula::of(&self.matrix, meter).expect("no budget, so no stop");
        let has_costs = (0..self.matrix.options()).any(|option| self.costs.units(option) != 0);
        let additions = Additions::objective(has_costs.then_some(1));
        self.write(&formula, &additions, out)
    }

    pub fn write(
        &self,
        formula: &Formula,
        additions: &Additions<'_>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let constraints = formula.constraints.len() + additions.excluded.len();
        writeln!(out, "* #variable= {} #constraint= {constraints}", formula.variables)?;
        for line in &self.legend {
            write_comment(out, line)?;
        }
        if let Some(sign) = additions.sign_of_objective {
            self.write_objective(sign, out)?;
        }
        let mut last_topic = None;
        for (index, constraint) in formula.constraints.iter().enumerate() {
            if last_topic.replace(constraint.topic) != Some(constraint.topic) {
                write_comment(out, &self.in_words(constraint.topic, formula))?;
            }
            write_constraint(
                out,
                formula,
                formula.terms.get(index),
                constraint.relation,
                constraint.bound,
            )?;
        }
        self.write_exclusions(formula, additions, out)?;
        out.flush()
    }

    fn write_objective(&self, sign: i128, out: &mut dyn Write) -> io::Result<()> {
        let mut comment = String::from(if sign < 0 { "The cost, negated" } else { "The cost" });
        if self.costs.places() > 0 {
            comment += &format!(", in units of {}", Decimal::new(1, self.costs.places()));
        }
        write_comment(out, &comment)?;
        write!(out, "min:")?;
        for option in 0..self.matrix.options() {
            write!(out, " {:+} x{}", sign * self.costs.units(option), option + 1)?;
        }
        writeln!(out, " ;")
    }

    fn in_words(&self, topic: Topic, formula: &Formula) -> String {
        match topic {
            Topic::Unusable => {
                "An option that is forbidden or has no primary item is in no cover".into()
            }
            Topic::Colour { item, colour } => format!(
                "x{} is 1 just if item {} has the colour {}",
                formula.colour_variable(item, colour) + 1,
                self.items[item as usize],
                self.colours[colour as usize - 1]
            ),
            Topic::Item(item) => {
                let name = &self.items[item as usize];
                match self.matrix.bounds(item as usize) {
                    _ if item as usize >= self.matrix.primaries => {
                        format!("Item {name}: at most 1")
                    }
                    Bounds { least, most } if least == most => {
                        format!("Item {name}: exactly {most}")
                    }
                    Bounds { least, most: u32::MAX } => format!("Item {name}: at least {least}"),
                    Bounds { least, most } => format!("Item {name}: from {least} to {most}"),
                }
            }
        }
    }

    /// Writes for each cover that another must lack one of its options, or have a further one.
    fn write_exclusions(
        &self,
        formula: &Formula,
        additions: &Additions<'_>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let matrix = &*self.matrix;
        // An item with a fixed count is full in every cover.
        let is_fixed = |item: usize| matrix.bounds(item).least == matrix.bounds(item).most;
        let has_no_fixed_item = |&option: &u32| !matrix.primaries_of(option as usize).any(is_fixed);
        let others = Vec::from_iter((0..matrix.options() as u32).filter(has_no_fixed_item));
        for (number, options) in (1..).zip(additions.excluded) {
            let text = (additions.describe)(options);
            write_comment(out, &format!("Not solution {number}: {text}"))?;
            let mut terms =
                Vec::from_iter(options.iter().map(|&variable| Term { variable, coefficient: -1 }));
            let further = addable(matrix, options, &others);
            terms.extend(further.into_iter().map(|variable| Term { variable, coefficient: 1 }));
            write_constraint(out, formula, &terms, Relation::AtLeast, 1 - options.len() as i64)?;
        }
        Ok(())
    }
}

/// Those of `others` that a cover lacks, and for which its primary items have room.
fn addable(matrix: &Matrix, cover: &[u32], others: &[u32]) -> Vec<u32> {
    if others.is_empty() {
        return Vec::new();
    }
    let mut uses = vec![0; matrix.items];
    for entry in cover.iter().flat_map(|&option| matrix.full_entries_of(option as usize)) {
        uses[entry.item as usize] += u64::from(entry.weight);
    }
    let has_room = |item: usize| uses[item] < matrix.bounds(item).most.into();
    let lacking = others.iter().copied().filter(|option| cover.binary_search(option).is_err());
    lacking.filter(|&option| matrix.primaries_of(option as usize).all(has_room)).collect()
}

fn write_constraint(
    out: &mut dyn Write,
    formula: &Formula,
    terms: &[Term],
    relation: Relation,
    bound: i64,
) -> io::Result<()> {
    for Term { variable, coefficient } in terms {
        write!(out, "{coefficient:+} x{} ", variable + 1)?;
    }
    // Not every reader takes a sum without terms.
    if terms.is_empty() && formula.variables > 0 {
        write!(out, "+0 x1 ")?;
    }
    let relation = if relation == Relation::Equal { "=" } else { ">=" };
    writeln!(out, "{relation} {bound} ;")
}

/// No name may end the line, since what followed would be read as a constraint.
fn write_comment(out: &mut dyn Write, text: &str) -> io::Result<()> {
    let ends_a_line =
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}');
    writeln!(out, "* {}", text.replace(ends_a_line, " "))
}
