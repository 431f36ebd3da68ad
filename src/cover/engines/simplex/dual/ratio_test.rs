//! Finds how far a step of the dual simplex method can go.
//!
//! As the step grows, some reduced costs move towards 0. A variable whose reduced cost gets there
//! goes to its other bound, which makes up for some of the leaving variable's *excess* over its
//! bound. The step passes such variables until one could make up for all the rest; that one enters.

use super::sparse_vector::SparseVector;
use crate::runtime::Meter;

/// A variable this close to a bound is at it.
pub(super) const FEASIBLE: f64 = 1e-7;
/// A smaller entry of the pivot row is not worth the rounding that it would bring.
pub(super) const LEAST_PIVOT: f64 = 1e-7;
/// After each so many variables that are passed, a group reaches a sixteenth further.
const PASSED_PER_WIDENING: usize = 16;
/// So many entries of a dense row are tested at once.
const GROUP: usize = 8;

#[derive(Clone, Copy)]
struct Candidate {
    variable: u32,
    /// How far the variable's reduced cost is from 0.
    distance: f64,
    /// How fast the reduced cost moves towards 0 as the step grows.
    speed: f64,
}

impl Candidate {
    /// The length of the step at which the reduced cost is `tolerance` past 0.
    fn arrival(self, tolerance: f64) -> f64 {
        (self.distance.max(0.0) + tolerance) / self.speed
    }
}

/// Whether a reduced cost moves towards 0, and gets there within a step of this length.
#[inline(always)]
fn arrives_by(length: f64, distance: f64, speed: f64) -> bool {
    (speed > LEAST_PIVOT) & (distance <= length * speed)
}

#[derive(Default)]
pub(super) struct RatioTest {
    candidates: Vec<Candidate>,
    /// How many candidates, from the first, the step has passed.
    passed: usize,
}

impl RatioTest {
    /// Collects the candidates. The vectors have, per variable, which way it can move, its entry of the
    /// pivot row and its reduced cost.
    pub fn gather(
        &mut self,
        directions: &[f32],
        entries: &SparseVector<1>,
        costs: &[f64],
        excess: f64,
        tolerance: f64,
        range: impl Fn(usize) -> f64,
    ) {
        self.candidates.clear();
        // Few get there before one that can make up for all the excess alone.
        let mut latest = 1e200;
        let mut consider = |variable: usize, entry: f64, latest: &mut f64| {
            let distance = f64::from(directions[variable]) * costs[variable];
            let speed = f64::from(directions[variable]) * entry;
            if arrives_by(*latest, distance, speed) {
                let candidate = Candidate { variable: variable as u32, distance, speed };
                self.candidates.push(candidate);
                if speed * range(variable) >= excess {
                    *latest = latest.min(candidate.arrival(tolerance));
                }
            }
        };
        if !entries.is_dense() {
            entries.for_each(|variable, [entry]| consider(variable, entry, &mut latest));
            return;
        }
        // Most groups have no candidate, and a test without branches shows that quickly.
        let entries = entries.values().as_flattened();
        let (groups, rest) = entries.as_chunks::<GROUP>();
        let others = directions.as_chunks::<GROUP>().0.iter().zip(costs.as_chunks::<GROUP>().0);
        for (group, (entries, (directions, costs))) in groups.iter().zip(others).enumerate() {
            let mut has_candidate = false;
            for lane in 0..GROUP {
                let direction = f64::from(directions[lane]);
                has_candidate |=
                    arrives_by(latest, direction * costs[lane], direction * entries[lane]);
            }
            if has_candidate {
                for (lane, &entry) in entries.iter().enumerate() {
                    consider(GROUP * group + lane, entry, &mut latest);
                }
            }
        }
        for (lane, &entry) in rest.iter().enumerate() {
            consider(GROUP * groups.len() + lane, entry, &mut latest);
        }
    }

    /// The variable that enters and the length of the step, or `None` if nothing stops it. `range`
    /// is how far a variable's bounds are apart.
    pub fn choose(
        &mut self,
        mut excess: f64,
        tolerance: f64,
        range: impl Fn(usize) -> f64,
        meter: &mut Meter,
    ) -> Option<(usize, f64)> {
        self.passed = 0;
        loop {
            let rest = &mut self.candidates[self.passed..];
            meter.work += rest.len() as u64;
            let first =
                rest.iter().map(|candidate| candidate.arrival(tolerance)).reduce(f64::min)?;
            let time = first * (1.0 + (self.passed / PASSED_PER_WIDENING) as f64 / 16.0);
            let mut arrived = 0;
            for index in 0..rest.len() {
                if rest[index].distance <= time * rest[index].speed {
                    rest.swap(arrived, index);
                    arrived += 1;
                }
            }
            let group = &rest[..arrived.max(1)];
            excess -= group
                .iter()
                .map(|candidate| candidate.speed * range(candidate.variable as usize))
                .sum::<f64>();
            if excess <= FEASIBLE {
                // Of those that get there at about the same time, the fastest is the safest (Harris).
                let fastest = group.iter().max_by(|a, b| a.speed.total_cmp(&b.speed))?;
                return Some((fastest.variable as usize, fastest.arrival(0.0)));
            }
            self.passed += group.len();
        }
    }

    /// The variables that the step has passed, which go to their other bounds.
    pub fn passed(&self) -> impl Iterator<Item = usize> {
        self.candidates[..self.passed].iter().map(|candidate| candidate.variable as usize)
    }
}
