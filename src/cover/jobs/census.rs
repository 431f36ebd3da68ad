//! What a search for classes of solutions finds.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::runtime::{Budget, Count, Halt, Meter, Outcome, SearchError};

/// JSON readers keep whole numbers up to this exactly.
const LARGEST_JSON_NUMBER: u64 = 1 << 53;

/// The solutions of a problem up to symmetry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Classes {
    /// How many classes of solutions there are that no symmetry takes to each other.
    pub count: Count,
    /// How many solutions there are in all.
    pub total: Count,
    /// How many symmetries there are, the identity included; `None` if the search was stopped
    /// before that was known.
    pub group_order: Option<BigUint>,
    /// For each number of automorphisms, how many of the classes that were met have it. A listing
    /// gives this. A count gives it only if the group is too large for a table of its elements, and the
    /// classes were few enough to meet one by one.
    pub by_automorphisms: Option<BTreeMap<BigUint, BigUint>>,
}

/// One class of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class<S> {
    /// A solution of the class.
    pub solution: S,
    /// How many symmetries take that solution to itself, the identity included.
    pub automorphisms: BigUint,
    /// How many solutions the class has: the order of the group divided by the automorphisms.
    pub size: BigUint,
}

impl<S> Class<S> {
    /// Converts the solution.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Class<T> {
        let Self { solution, automorphisms, size } = self;
        Class { solution: convert(solution), automorphisms, size }
    }
}

/// `count` and `exact` as for a [`Count`], then `group_order`, `total` and, if it is known,
/// `by_automorphisms`. The order is a number up to 2⁵³, and a string above that.
impl Serialize for Classes {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Order {
            Small(u64),
            Large(String),
        }
        #[derive(Serialize)]
        struct Row {
            automorphisms: String,
            classes: String,
        }
        #[derive(Serialize)]
        struct Flat<'a> {
            #[serde(flatten)]
            count: &'a Count,
            group_order: Option<Order>,
            total: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            by_automorphisms: Option<Vec<Row>>,
        }
        let group_order = self.group_order.as_ref().map(|order| match u64::try_from(order) {
            Ok(small) if small <= LARGEST_JSON_NUMBER => Order::Small(small),
            _ => Order::Large(order.to_string()),
        });
        let row = |(automorphisms, classes): (&BigUint, &BigUint)| Row {
            automorphisms: automorphisms.to_string(),
            classes: classes.to_string(),
        };
        let by_automorphisms =
            self.by_automorphisms.as_ref().map(|tally| tally.iter().map(row).collect());
        let total = self.total.lower_bound().to_string();
        Flat { count: &self.count, group_order, total, by_automorphisms }.serialize(out)
    }
}

/// What is known so far, which stays true if the search is stopped.
#[derive(Default)]
pub(crate) struct Census {
    pub(super) classes: BigUint,
    pub(super) solutions: BigUint,
    pub(super) group_order: Option<BigUint>,
    pub(super) by_automorphisms: Option<BTreeMap<BigUint, BigUint>>,
}

impl Census {
    /// Runs `search`, and makes an outcome of what that has noted.
    pub fn take(
        budget: &Budget,
        search: impl FnOnce(&mut Self, &mut Meter) -> Result<(), Halt>,
    ) -> Result<Outcome<Classes>, SearchError> {
        let mut census = Self::default();
        let mut meter = Meter::start(budget);
        let ended = search(&mut census, &mut meter);
        meter.or_unknown(ended, ())?;
        let Self { classes, solutions, group_order, by_automorphisms } = census;
        let outcome = Count::settle(meter.outcome(classes), budget.solutions);
        Ok(outcome.map(|count| {
            let total = match count {
                Count::Exactly(_) => Count::Exactly(solutions),
                Count::AtLeast(_) => Count::AtLeast(solutions),
            };
            Classes { count, total, group_order, by_automorphisms }
        }))
    }

    /// Notes one more class.
    pub(super) fn add<S>(&mut self, class: &Class<S>) {
        self.classes += 1u8;
        self.solutions += &class.size;
        let Some(tally) = &mut self.by_automorphisms else { return };
        *tally.entry(class.automorphisms.clone()).or_default() += 1u8;
    }
}
