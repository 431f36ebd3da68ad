//! The searches of an exact cover.

use quadrille::Budget;
use quadrille::cover::{Cover, Format, Problem};
use quadrille::tiling::{AnyCover, AnyFormat};
use serde_json::{Value, json};

use crate::import::explained;
use crate::{Failure, reply};

/// A larger matrix is too small to read on a screen.
const MOST_ITEMS_SHOWN: usize = 24;
const MOST_OPTIONS_SHOWN: usize = 40;
/// Far more than anyone will watch.
const DANCE_NODES: u64 = 500;

/// The formats that have no mark of their own. Set covering by columns is left out, since every such file
/// also reads as set partitioning.
const FORMATS_OF_NUMBERS: [Format; 3] =
    [Format::Matrix { secondary: 0 }, Format::Orlib, Format::Scp];

/// Replies with the formats that a text may be in: the one that it shows, or else those that can read it.
pub fn detect(text: &[u8]) -> Result<(), Failure> {
    let can_read = |format: &AnyFormat| format.read(text).is_ok();
    let (shown, _) = AnyFormat::detect(text)?;
    let mut formats = Vec::new();
    if !shown.as_ref().is_some_and(can_read) {
        formats.extend(FORMATS_OF_NUMBERS.into_iter().map(AnyFormat::Options).filter(can_read));
    }
    if formats.is_empty() {
        formats.extend(shown);
    }
    reply(json!(Vec::from_iter(formats.into_iter().map(AnyFormat::name))));
    Ok(())
}

pub fn read(text: &[u8], format: &str) -> Result<AnyCover, Failure> {
    let format: AnyFormat = format.parse()?;
    Ok(format.read(text).map_err(|error| explained(&error))?)
}

/// Replies with the cover that comes after those that have been `shown`. If options have costs, the cheapest are first.
pub fn solve(file: &AnyCover, shown: &[Vec<usize>], budget: Budget) -> Result<(), Failure> {
    let search = file.search().budget(budget);
    let has_costs = file.problem().options().any(|option| option.cost() != 0);
    let (cover, stopped) = if has_costs {
        // Which of several tied covers are found depends on how many are asked for.
        let outcome = search.cheapest(shown.len() + 1)?;
        let is_new = |cover: &Cover| shown.iter().all(|options| options != cover.options());
        (outcome.value.into_iter().find(is_new), outcome.stopped)
    } else {
        let mut covers = search.solutions()?;
        (covers.nth(shown.len()), covers.stopped())
    };
    let found = cover.as_ref().map(|cover| {
        let descriptions = cover.options().iter().map(|&option| file.describe(option));
        json!({
            "options": cover.options(),
            "descriptions": Vec::from_iter(descriptions),
            "cost": has_costs.then(|| cover.decimal_cost().to_string()),
        })
    });
    reply(json!({
        "cover": found,
        "reason": stopped.map(|stop| stop.to_string()),
        "svg": file.tiling().map(|tiling| tiling.to_svg(cover.as_ref())),
        "matrix": matrix(file.problem()),
        "warnings": warnings(file),
    }));
    Ok(())
}

pub fn count(file: &AnyCover, distinct: bool, budget: Budget) -> Result<(), Failure> {
    let search = file.search().budget(budget);
    let mut counted =
        if distinct { json!(search.count_distinct()?) } else { json!(search.count()?) };
    counted["warnings"] = warnings(file);
    reply(counted);
    Ok(())
}

pub fn dance(file: &AnyCover) -> Result<(), Failure> {
    let matrix = matrix(file.problem()).ok_or_else(|| {
        format!("only a matrix of up to {MOST_ITEMS_SHOWN} items and {MOST_OPTIONS_SHOWN} options can be shown")
    })?;
    let outcome = file.problem().dance(&Budget::new().nodes(DANCE_NODES))?;
    reply(json!({ "matrix": matrix, "steps": outcome.value, "isCut": outcome.stopped.is_some() }));
    Ok(())
}

fn warnings(file: &AnyCover) -> Value {
    file.warnings().iter().map(ToString::to_string).collect()
}

/// The items, and the entries of each option, unless there are too many to show.
fn matrix(problem: &Problem) -> Option<Value> {
    let is_small =
        problem.item(MOST_ITEMS_SHOWN).is_none() && problem.option(MOST_OPTIONS_SHOWN).is_none();
    if !is_small {
        return None;
    }
    let items = Vec::from_iter((0..).map_while(|item| problem.item(item)));
    let options = Vec::from_iter(problem.options().map(|option| Vec::from_iter(option.items())));
    Some(json!({ "items": items, "primaries": problem.primary_items().len(), "options": options }))
}
