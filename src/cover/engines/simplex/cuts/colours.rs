//! Cuts that keep an item to one colour.
//!
//! Think of a variable for each colour of the item. These add up to at most 1, and each is at least
//! the sum of any [group](crate::cover::engines::simplex::colour_groups) of its colour. The same is
//! said without those variables by taking one group of each colour: together they are at most 1. There
//! are many such rows, and few are needed. The fullest group of each colour shows whether one is.

use super::point::{MARGIN, Point, Violated};
use crate::cover::engines::simplex::colour_groups::ColouredUse;
use crate::cover::engines::simplex::program::Program;
use crate::cover::engines::simplex::rows::Cut;
use crate::runtime::{Halted, Meter};

/// The cuts of one item have at most this many terms for each of its uses.
const TERMS_PER_USE: usize = 4;

#[derive(Clone, Copy)]
struct Group<'a> {
    uses: &'a [ColouredUse],
    value: f64,
}

impl Group<'_> {
    fn colour(&self) -> u32 {
        self.uses[0].colour
    }

    fn owner(&self) -> usize {
        self.uses[0].owner
    }
}

pub(super) fn separate(
    program: &Program,
    point: &Point,
    meter: &mut Meter,
) -> Result<Vec<Violated>, Halted> {
    let value_of = |used: &ColouredUse| {
        program.find_column(used.option).map_or(0.0, |column| point.values[column])
    };
    let mut found = Vec::new();
    let mut groups = Vec::new();
    for uses in program.relaxation.colour_groups.by_item() {
        meter.busy(20 + 8 * uses.len())?;
        groups.clear();
        for uses in uses.chunk_by(|a, b| a.colour == b.colour && a.owner == b.owner) {
            groups.push(Group { uses, value: uses.iter().map(value_of).sum() });
        }
        let mut terms = 0;
        for mut clique in overfull(&groups) {
            terms += clique.len();
            meter.busy(50 + 10 * clique.len())?;
            clique.retain(|&option| {
                program.find_column(option).is_some_and(|column| point.is_free[column])
            });
            found.extend(point.beyond(program, Cut::at_most_one(clique)));
            if terms > TERMS_PER_USE * uses.len() {
                break;
            }
        }
    }
    Ok(found)
}

fn fullest<'a>(groups: impl Iterator<Item = Group<'a>>) -> Option<Group<'a>> {
    groups.max_by(|a, b| a.value.total_cmp(&b.value).then(a.uses.len().cmp(&b.uses.len())))
}

/// For each group that is over 1 beside the fullest of the other colours, the options of all these.
fn overfull(groups: &[Group]) -> impl Iterator<Item = Vec<u32>> {
    let colours = Vec::from_iter(groups.chunk_by(|a, b| a.colour() == b.colour()));
    let leaders = Vec::from_iter(colours.iter().filter_map(|all| fullest(all.iter().copied())));
    let total: f64 = leaders.iter().map(|leader| leader.value).sum();
    let mut seeds = Vec::new();
    for (all, leader) in colours.iter().zip(&leaders) {
        let others = total - leader.value;
        seeds.extend(all.iter().filter(|group| group.value > MARGIN.max(1.0 + MARGIN - others)));
    }
    seeds.into_iter().map(move |seed: &Group| {
        let others = leaders.iter().copied().filter(|leader| leader.colour() != seed.colour());
        let rival = fullest(others).map(|rival| rival.owner());
        let mut options = Vec::new();
        for (all, leader) in colours.iter().zip(&leaders) {
            let mut chosen = leader;
            if leader.colour() == seed.colour() {
                chosen = seed;
            } else if leader.value == 0.0 {
                // The rival's value would most readily move to another of its own groups.
                let of_rival = all.binary_search_by_key(&rival, |group| Some(group.owner()));
                chosen = of_rival.map_or(leader, |index| &all[index]);
            }
            options.extend(chosen.uses.iter().map(|used| used.option));
        }
        options
    })
}
