//! An exact cover, from the text of any format or from numbered items and options.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quadrille::cover::{Analysis, Cover, Format, NumberedBuilder, OutputFormat, Search};
use quadrille::tiling::{AnyCover, AnyFormat, Tiling};
use quadrille::{Cancel, Outcome, ParseError, SearchError};
use serde_json::json;

use crate::errors::{finished, int, invalid, refused, stopped, unreadable, warn};
use crate::interrupt::{self, Cancellable};
use crate::options::Options;

#[pyclass(frozen, module = "quadrille._native")]
pub struct Model(pub Arc<AnyCover>);

/// Each cover with its cost, what no other costs less than, and why the search was stopped.
type Cheapest = (Vec<(i128, Vec<usize>)>, Option<i128>, Option<String>);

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
                    "expected the format dlx, matrix or orlib, not {format:?}"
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
    /// entry of an option is an item's number or, past those, the place of a `coloured` item.
    #[staticmethod]
    fn build(
        py: Python<'_>,
        bounds: Vec<(u32, Option<u32>)>,
        secondary: usize,
        coloured: Vec<(usize, usize)>,
        options: Vec<Bound<'_, PyAny>>,
        costs: Vec<i128>,
    ) -> PyResult<Self> {
        // The line in a text that the caller has never seen would only confuse.
        let fault = |error: ParseError| invalid(error.cause());
        let primary = bounds.iter().map(|&(least, most)| least..=most.unwrap_or(u32::MAX));
        let mut builder =
            NumberedBuilder::new(&Vec::from_iter(primary), secondary).map_err(fault)?;
        let items = bounds.len() + secondary;
        let entry = |number: usize| match number.checked_sub(items).and_then(|at| coloured.get(at))
        {
            Some(&(item, colour)) => (item, Some(colour)),
            None => (number, None),
        };
        for (option, cost) in options.iter().zip(costs) {
            py.check_signals()?;
            let numbers: Vec<usize> = option.extract()?;
            builder.option(numbers.into_iter().map(entry), cost).map_err(fault)?;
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

    /// Whether these options are a cover.
    fn is_cover(&self, options: Vec<usize>) -> bool {
        self.0.problem().verify(&options).is_ok()
    }

    fn write<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyBytes>> {
        let format = OutputFormat::from_name(format).ok_or_else(|| {
            invalid(format!("expected the format dlx, cnf or lp, not {format:?}"))
        })?;
        if let Some(warning) = format.warning(self.0.problem()) {
            warn(py, &warning)?;
        }
        let mut text = Vec::new();
        interrupt::run(py, |cancel| {
            self.0.write(format, Cancellable { stream: &mut text, cancel })
        })??;
        Ok(PyBytes::new(py, &text))
    }

    fn cheapest(&self, py: Python<'_>, most: usize, options: Options) -> PyResult<Cheapest> {
        let outcome = self.run(py, &options, |search| search.cheapest(most))?;
        let priced = |cover: &Cover| (self.0.cost_of(cover), cover.options().to_vec());
        let covers = outcome.value.iter().map(priced).collect();
        let stop = outcome.stopped.map(|stop| stop.to_string());
        Ok((covers, self.0.bound_of(&outcome.value), stop))
    }

    /// The library's JSON. A stopped search raises, unless it had a conflict by then.
    fn analyze(&self, py: Python<'_>, options: Options) -> PyResult<String> {
        let outcome = self.run(py, &options, Search::analyze)?;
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
        let counts = finished(self.run(py, &options, Search::count_by_option)?)?;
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
    fn run<'p, T: Send>(
        &'p self,
        py: Python<'_>,
        options: &Options,
        job: impl FnOnce(&Search<'p>) -> Result<T, SearchError> + Send,
    ) -> PyResult<T> {
        interrupt::run(py, |cancel: &Cancel| {
            job(&options.search(self.0.search(), cancel)?).map_err(refused)
        })?
    }
}
