//! An exact cover, from the text of any format.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quadrille::cover::{Analysis, Cover, Format, Search};
use quadrille::tiling::{AnyCover, AnyFormat, Tiling};
use quadrille::{Cancel, Outcome, SearchError};

use crate::errors::{finished, int, invalid, refused, stopped, unreadable, warn};
use crate::interrupt::{self, Cancellable};
use crate::options::Options;

#[pyclass(frozen, module = "quadrille._native")]
pub struct Model(pub Arc<AnyCover>);

/// Each cover with its cost, what no other costs less than, and why the search was stopped.
type Cheapest = (Vec<(i128, Vec<usize>)>, Option<i128>, Option<String>);
/// The verdict, the options that are in no cover and in every one, and the items of a conflict.
type Findings = (&'static str, Vec<usize>, Vec<usize>, Vec<usize>);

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
                AnyFormat::Tiling => {
                    Tiling::read_cancellable(input, cancel).map(AnyCover::Tiling)
                }
                _ => format.read(input),
            }
        })?;
        Ok(Self(Arc::new(file.map_err(unreadable)?)))
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    fn option_count(&self) -> usize {
        self.0.problem().options().len()
    }

    /// The primary ones first.
    fn items(&self) -> Vec<&String> {
        (0..).map_while(|item| self.0.problem().item(item)).collect()
    }

    /// The cost of these options, if they are a cover.
    fn cost(&self, options: Vec<usize>) -> Option<i128> {
        self.0.problem().verify(&options).ok().map(|cost| self.signed(cost))
    }

    fn write<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyBytes>> {
        if format == "dlx"
            && let Some(warning) = self.0.problem().dlx_warning()
        {
            warn(py, &warning)?;
        }
        let mut text = Vec::new();
        interrupt::run(py, |cancel| {
            let out = Cancellable { stream: &mut text, cancel };
            match (format, &*self.0) {
                ("dlx", stated) => Ok(stated.write_dlx(out)?),
                ("cnf", stated) => Ok(stated.problem().write_cnf(out)?),
                ("lp", AnyCover::Options(parsed)) => Ok(parsed.write_lp(out)?),
                ("lp", stated) => Ok(stated.problem().write_lp(out)?),
                _ => Err(invalid(format!("expected the format dlx, cnf or lp, not {format:?}"))),
            }
        })??;
        Ok(PyBytes::new(py, &text))
    }

    fn cheapest(&self, py: Python<'_>, most: usize, options: Options) -> PyResult<Cheapest> {
        let Outcome { value, stopped, .. } =
            self.run(py, &options, |search| search.cheapest(most))?;
        let priced = |cover: &Cover| (self.signed(cover.cost()), cover.options().to_vec());
        Ok((
            value.covers.iter().map(priced).collect(),
            value.bound.map(|own| self.signed(own)),
            stopped.map(|stop| stop.to_string()),
        ))
    }

    /// With why the search was stopped, if it had a conflict by then.
    fn analyze(&self, py: Python<'_>, options: Options) -> PyResult<(Findings, Option<String>)> {
        let Outcome { value, stopped: stop, .. } = self.run(py, &options, Search::analyze)?;
        let findings = match (value, stop) {
            (Analysis::Unique(own), _) => ("unique", own.never, own.always, Vec::new()),
            (Analysis::Multiple(own), _) => ("multiple", own.never, own.always, Vec::new()),
            (Analysis::None(own), _) => ("none", Vec::new(), Vec::new(), own.items),
            (_, stop) => return Err(stopped(stop.expect("only a stop leaves it unknown"))),
        };
        Ok((findings, stop.map(|stop| stop.to_string())))
    }

    fn count_by_option<'py>(
        &self,
        py: Python<'py>,
        options: Options,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let counts = finished(self.run(py, &options, Search::count_by_option)?)?;
        counts.iter().flat_map(|own| &own.of_option).map(|count| int(py, count)).collect()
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
        let cover = tiling
            .search()
            .forbid(others)
            .force(options.clone())
            .solve()
            .map_err(refused)?
            .value
            .solution();
        let cover = cover.ok_or_else(|| invalid("these placements are no solution"))?;
        Ok(if as_svg { tiling.to_svg(Some(&cover)) } else { tiling.draw(&cover) })
    }
}

impl Model {
    /// A cost in the caller's terms, which may be negative.
    fn signed(&self, cost: u128) -> i128 {
        cost.wrapping_sub(self.0.file().map_or(0, |parsed| parsed.surcharge)).cast_signed()
    }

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
