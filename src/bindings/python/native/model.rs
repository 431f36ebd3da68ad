//! An exact cover, from the text of any format or from numbered items and options.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quadrille::cover::{
    Analysis, Cover, Decimal, Format, Gap, NumberedBuilder, OutputFormat, Search, Use,
};
use quadrille::tiling::{AnyCover, AnyFormat, Tiling};
use quadrille::{Cancel, Outcome, ParseError, SearchError, Stop};
use serde_json::json;

use crate::errors::{finished, int, invalid, refused, stopped, unreadable, warn};
use crate::interrupt::{self, Cancellable};
use crate::options::Options;

#[pyclass(frozen, module = "quadrille._native")]
pub struct Model(pub Arc<AnyCover>);

/// The result of a search by cost, with each cost as text:
/// - the cost and the options of each cover;
/// - the proved bound, if the search was stopped;
/// - why it was stopped, unless that was for the tolerated gap.
type Best = (Vec<(String, Vec<usize>)>, Option<String>, Option<String>);

/// A whole number, or the text of a decimal one.
fn cost_of(number: &Bound<'_, PyAny>) -> PyResult<Decimal> {
    match number.extract::<i128>() {
        Ok(whole) => Ok(whole.into()),
        Err(_) => {
            let text: &str = number.extract()?;
            text.parse().map_err(|error| invalid(format!("{text} is no cost: {error}")))
        }
    }
}

#[pymethods]
impl Model {
    #[new]
    fn new(py: Python<'_>, text: &[u8], format: &str, secondary: usize) -> PyResult<Self> {
        let format = match format.parse::<AnyFormat>().ok() {
            Some(AnyFormat::Options(Format::Matrix { .. })) => {
                AnyFormat::Options(Format::Matrix { secondary })
            }
            Some(other) => other,
            None => {
                return Err(invalid(format!(
                    "expected the format dlx, matrix, orlib, scp or rail, not {format:?}"
                )));
            }
        };
        let file = interrupt::run(py, |cancel| {
            let input = Cancellable { stream: text, cancel };
            match format {
                AnyFormat::Tiling => Tiling::read_cancellable(input, cancel).map(AnyCover::Tiling),
                _ => format.read(input),
            }
        })?;
        Ok(Self(Arc::new(file.map_err(unreadable)?)))
    }

    /// The items are numbered from 0: one for each pair of `bounds`, then the secondary ones. An
    /// entry of an option is an item's number or, past those, the place of a `coloured` item, or past
    /// those that of a `weighted` one.
    #[staticmethod]
    fn build(
        py: Python<'_>,
        bounds: Vec<(u32, Option<u32>)>,
        secondary: usize,
        coloured: Vec<(usize, usize)>,
        options: Vec<Bound<'_, PyAny>>,
        costs: Vec<Bound<'_, PyAny>>,
        weighted: Vec<(usize, u32)>,
    ) -> PyResult<Self> {
        // The line in a text that the caller has never seen would only confuse.
        let fault = |error: ParseError| invalid(error.cause());
        let primary = bounds.iter().map(|&(least, most)| least..=most.unwrap_or(u32::MAX));
        let mut builder =
            NumberedBuilder::new(&Vec::from_iter(primary), secondary).map_err(fault)?;
        let items = bounds.len() + secondary;
        let coloured = coloured.into_iter().map(|(item, colour)| (item, Use::Colour(colour)));
        let weighted = weighted.into_iter().map(|(item, weight)| (item, Use::Times(weight)));
        let special = Vec::from_iter(coloured.chain(weighted));
        let entry = |number: usize| match number.checked_sub(items).and_then(|at| special.get(at)) {
            Some(&entry) => entry,
            None => (number, Use::Times(1)),
        };
        for (option, cost) in options.iter().zip(costs) {
            py.check_signals()?;
            let numbers: Vec<usize> = option.extract()?;
            builder.option(numbers.into_iter().map(entry), cost_of(&cost)?).map_err(fault)?;
        }
        Ok(Self(Arc::new(AnyCover::Options(builder.build().map_err(fault)?))))
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    fn option_count(&self) -> usize {
        self.0.problem().options().len()
    }

    /// The names of the items, the primary ones first.
    fn items(&self) -> Vec<&String> {
        (0..).map_while(|item| self.0.problem().item(item)).collect()
    }

    /// The name, colour and weight of each item of an option.
    fn entries(&self, option: usize) -> Vec<(&String, Option<&str>, u32)> {
        let Some(option) = self.0.problem().option(option) else { return Vec::new() };
        option
            .items()
            .zip(option.weights())
            .map(|((item, colour), weight)| (item, colour, weight))
            .collect()
    }

    /// Whether these options are a cover.
    fn is_cover(&self, options: Vec<usize>) -> bool {
        self.0.problem().verify(&options).is_ok()
    }

    fn write<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyBytes>> {
        let format = OutputFormat::from_name(format).ok_or_else(|| {
            invalid(format!("expected the format dlx, cnf, lp or opb, not {format:?}"))
        })?;
        if let Some(warning) = format.warning(self.0.problem()) {
            warn(py, &warning)?;
        }
        let mut text = Vec::new();
        interrupt::run(py, |cancel| {
            self.0.problem().write(format, Cancellable { stream: &mut text, cancel })
        })??;
        Ok(PyBytes::new(py, &text))
    }

    fn best(
        &self,
        py: Python<'_>,
        most: usize,
        maximises: bool,
        gap: Option<&str>,
        start: Option<Vec<usize>>,
        options: Options,
    ) -> PyResult<Best> {
        let gap: Option<Gap> = gap.map(str::parse).transpose().map_err(invalid)?;
        let start = start.map(|options| self.0.problem().cover(&options)).transpose();
        let start = start.map_err(|_| invalid("start is no solution"))?;
        let outcome = self.run(py, &options, |mut search| {
            if let Some(gap) = gap {
                search = search.tolerate(gap);
            }
            if let Some(cover) = start {
                search = search.start_from(cover);
            }
            if maximises { search.dearest(most) } else { search.cheapest(most) }
        })?;
        let priced = |cover: &Cover| (cover.decimal_cost().to_string(), cover.options().to_vec());
        let covers = outcome.value.iter().map(priced).collect();
        let bound = outcome.stopped.and(outcome.value.decimal_bound());
        let stop = outcome.stopped.filter(|&stop| stop != Stop::Gap);
        Ok((covers, bound.map(|bound| bound.to_string()), stop.map(|stop| stop.to_string())))
    }

    /// The library's JSON. A stopped search raises, unless it had a conflict by then.
    fn analyze(&self, py: Python<'_>, options: Options) -> PyResult<String> {
        let outcome = self.run(py, &options, |search| search.analyze())?;
        match outcome {
            Outcome {
                value: Analysis::Unfinished | Analysis::Unknown,
                stopped: Some(stop),
                ..
            } => Err(stopped(stop)),
            _ => Ok(json!(outcome).to_string()),
        }
    }

    fn count_by_option<'py>(
        &self,
        py: Python<'py>,
        options: Options,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let counts = finished(self.run(py, &options, |search| search.count_by_option())?)?;
        let of_option = counts.map(|counts| counts.of_option).unwrap_or_default();
        of_option.iter().map(|count| int(py, count)).collect()
    }

    /// Of a tiling: the piece and the cells of an option.
    fn placement(&self, option: usize) -> Option<(&str, Vec<[usize; 3]>)> {
        let placement = self.0.tiling()?.placement(option)?;
        Some((placement.piece, placement.cells))
    }

    /// Of a tiling: a cover as text or as SVG, or else the empty board as SVG.
    fn draw(&self, options: Option<Vec<usize>>, as_svg: bool) -> PyResult<String> {
        let AnyCover::Tiling(tiling) = &*self.0 else {
            return Err(invalid("only a tiling has a picture"));
        };
        let Some(mut options) = options else { return Ok(tiling.to_svg(None)) };
        options.sort_unstable();
        let others =
            (0..self.option_count()).filter(|option| options.binary_search(option).is_err());
        let search = tiling.search().forbid(others).force(options.clone());
        let answer = search.solve().map_err(refused)?.value;
        let cover = answer.solution().ok_or_else(|| invalid("these placements are no solution"))?;
        Ok(if as_svg { tiling.to_svg(Some(&cover)) } else { tiling.draw(&cover) })
    }
}

impl Model {
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        options: &Options,
        job: impl FnOnce(Search<'_>) -> Result<T, SearchError> + Send,
    ) -> PyResult<T> {
        interrupt::run(py, |cancel: &Cancel| {
            options.with_search(&self.0, cancel, |search| job(search).map_err(refused))
        })?
    }
}
