//! The problem whose covers are those that a group fixes, after Kramer and Mesner.
//!
//! Such a cover has all of an orbit of options or none, so the orbits are the new options. An orbit
//! may cover a bounded item several times, which becomes a weight. It covers all items of one orbit
//! alike, so one of them is enough.

use num_integer::gcd;

use super::given::Group;
use crate::cover::model::{Bounds, DisjointSets, Entry, Lists, Matrix, PLAIN};
use crate::cover::work::reduction::Reduction;
use crate::cover::work::unit::Unit;
use crate::runtime::{Halt, Halted, Meter};

/// How often the options of an orbit use an item. Uses in one colour count once.
#[derive(Clone, Copy, Default)]
struct Use {
    item: u32,
    colour: u32,
    times: u32,
}

/// The orbits whose options can all be in one cover.
#[derive(Default)]
struct Orbits {
    count: usize,
    options: Lists<u32>,
    uses: Lists<Use>,
}

/// The quotient by the one symmetry that takes each option to its place in `images`.
pub(crate) fn quotient(
    matrix: &Matrix,
    images: &[u32],
    meter: &mut Meter,
) -> Result<Matrix, Halted> {
    let mut cycles = DisjointSets::new(images.len());
    for (option, &image) in (0..).zip(images) {
        cycles.join(option, image);
    }
    let is_kept = vec![true; matrix.items];
    Orbits::new(matrix, &mut cycles, &is_kept, meter)?.matrix(matrix, &is_kept, meter)
}

/// The problem whose covers are those of the unit that the group fixes.
pub(crate) fn fixed_covers(
    matrix: &Matrix,
    group: &Group,
    unit: &Unit,
    meter: &mut Meter,
) -> Result<Reduction<'static>, Halt> {
    let mut of_options = DisjointSets::new(matrix.options());
    for generator in group.on_options(matrix, meter)? {
        generator.join(&mut of_options);
    }
    let mut of_items = group.orbits_of_items();
    let is_kept = Vec::from_iter((0..matrix.items as u32).map(|item| of_items.root(item) == item));
    let orbits = Orbits::new(matrix, &mut of_options, &is_kept, meter)?;
    let quotient = orbits.matrix(matrix, &is_kept, meter)?;
    let mut orbit_of = vec![None; matrix.options()];
    for orbit in 0..orbits.count {
        let options = orbits.options.get(orbit);
        for &option in options {
            orbit_of[option as usize] = Some(orbit as u32);
        }
    }
    if unit.forced.iter().any(|&option| orbit_of[option as usize].is_none()) {
        return Ok(Reduction::copied(&Matrix::new(1, 0), &Unit::default(), meter)?);
    }
    let orbits_of = |options: &[u32]| {
        let mut met = Vec::from_iter(options.iter().filter_map(|&at| orbit_of[at as usize]));
        met.sort_unstable();
        met.dedup();
        met
    };
    let forced = orbits_of(&unit.forced);
    let forbidden = orbits_of(&unit.forbidden);
    let Reduction { matrix, way_back } =
        Reduction::copied(&quotient, &Unit { forced, forbidden, ..Unit::default() }, meter)?;
    Ok(Reduction { matrix, way_back: way_back.with_orbits(orbits.options) })
}

impl Orbits {
    /// Only the items that are kept are looked at.
    fn new(
        matrix: &Matrix,
        sets: &mut DisjointSets,
        is_kept: &[bool],
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        let members = in_order_of_first_members(sets, matrix.options(), meter)?;
        let mut orbits = Self::default();
        let mut uses = vec![Use::default(); matrix.items];
        let mut used = Vec::new();
        for first in 0..matrix.options() {
            let options = members.get(first);
            let mut is_possible = !options.is_empty() && matrix.is_usable(first);
            for option in options.iter().map(|&option| option as usize) {
                meter.busy(3 * matrix.items_of(option).len())?;
                for Entry { item, colour, weight } in matrix.full_entries_of(option) {
                    let item_use = &mut uses[item as usize];
                    if !is_kept[item as usize] || (colour != PLAIN && colour == item_use.colour) {
                        continue;
                    }
                    if item_use.times == 0 {
                        used.push(item);
                    }
                    let times = u64::from(item_use.times) + u64::from(weight);
                    is_possible &= times <= matrix.bounds(item as usize).most.into();
                    *item_use = Use { item, colour, times: item_use.times.saturating_add(weight) };
                }
            }
            if is_possible {
                orbits.add(options, used.iter().map(|&item| uses[item as usize]));
            }
            for item in used.drain(..) {
                uses[item as usize] = Use::default();
            }
        }
        Ok(orbits)
    }

    fn add(&mut self, options: &[u32], uses: impl Iterator<Item = Use>) {
        for &option in options {
            self.options.push(option);
        }
        self.options.end_list();
        for item_use in uses {
            self.uses.push(item_use);
        }
        self.uses.end_list();
        self.count += 1;
    }

    /// A matrix with an option for each orbit. The weights of an item are divided by their common
    /// factor, which often leaves none.
    fn matrix(
        &self,
        whole: &Matrix,
        is_kept: &[bool],
        meter: &mut Meter,
    ) -> Result<Matrix, Halted> {
        let mut factors = vec![0; whole.items];
        meter.busy(4 * self.uses.values().len() + whole.items)?;
        for used in self.uses.values() {
            let factor = &mut factors[used.item as usize];
            if *factor != 1 {
                *factor = gcd(*factor, used.times);
            }
        }
        let mut matrix = Matrix::new(0, 0);
        let mut numbers = vec![0; whole.items];
        let mut is_possible = true;
        for item in (0..whole.items).filter(|&item| is_kept[item]) {
            let factor = factors[item].max(1);
            let Bounds { least, most } = whole.bounds(item);
            let divided = Bounds { least: least.div_ceil(factor), most: most / factor };
            is_possible &= divided.least <= divided.most;
            let bounds = Bounds { least: divided.least.min(divided.most), ..divided };
            numbers[item] = matrix.add_item((item < whole.primaries).then_some(bounds));
        }
        // If no sum of weights lies within some item's bounds, a further item without options says so.
        let unmet = if is_possible { 0 } else { 1 };
        let kept = matrix;
        let mut matrix = kept.without_options(unmet as usize);
        for orbit in 0..self.count {
            for &Use { item, colour, times } in self.uses.get(orbit) {
                let number = kept.moved_past(numbers[item as usize], unmet);
                matrix.push_as(
                    number,
                    Entry { item, colour, weight: times / factors[item as usize] },
                );
            }
            matrix.end_option(0);
        }
        Ok(matrix)
    }
}

/// The members of each set, in the list that has the number of the least of them.
fn in_order_of_first_members(
    sets: &mut DisjointSets,
    count: usize,
    meter: &mut Meter,
) -> Result<Lists<u32>, Halted> {
    let mut first_of_root = vec![None; count];
    let mut firsts = Vec::with_capacity(count);
    for member in 0..count {
        firsts.push(*first_of_root[sets.root(member as u32) as usize].get_or_insert(member));
    }
    Lists::grouped(count, meter, || firsts.iter().copied().zip(0..))
}
