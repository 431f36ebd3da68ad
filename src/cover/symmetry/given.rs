//! A group that the caller gives as permutations of the items, and what it does to the options.

use std::fmt::Debug;
use std::hash::Hash;

use foldhash::HashMap;

use super::equal_options::sorted_entries;
use super::permutation::Permutation;
use crate::cover::model::{DisjointSets, Entry, Matrix, Problem};
use crate::runtime::{Budget, Halt, Halted, Meter, SearchError};

const WORK_PER_ENTRY: usize = 12;

/// A group of symmetries of one problem, given by permutations of the items that generate it.
///
/// [`Problem::group`] and [`Problem::parse_group`] make one. A search can then
/// [count classes under it](crate::cover::Search::distinct_under), or look only at the covers that
/// [it fixes](crate::cover::Search::fixed_by).
///
/// A permutation must keep each item's kind and bounds, and take options to options. Weights and
/// colours move with their items, and colours keep their names. Of several equal options, the first
/// goes to the first of their images, the second to the second, and so on. Costs play no part.
#[derive(Clone, Debug)]
pub struct Group {
    pub(super) items: usize,
    pub(super) generators: Vec<Permutation>,
}

/// Why some permutations are not symmetries of a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("generator {}: {cause}", generator + 1)]
pub struct GroupError {
    generator: usize,
    cause: String,
}

impl GroupError {
    /// The index of the generator at fault, from 0. The message counts from 1.
    pub fn generator(&self) -> usize {
        self.generator
    }

    /// What is wrong with the generator, for people.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl<I: Eq + Hash + Debug, L> Problem<I, L> {
    /// The group with these generators. Each is a list of disjoint cycles of items.
    ///
    /// ```
    /// // Four people in two pairs.
    /// let problem: quadrille::cover::Problem = "a b c d\na b\nc d\na c\nb d\na d\nb c".parse()?;
    /// let cycle = Vec::from(["a", "b", "c", "d"].map(String::from));
    /// let rotations = problem.group(&[vec![cycle]])?;
    /// assert_eq!(problem.search().fixed_by(&rotations).count()?.value.to_string(), "1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a generator names an unknown item, names one twice, or is not a [symmetry](Group).
    pub fn group(&self, generators: &[Vec<Vec<I>>]) -> Result<Group, GroupError> {
        let numbers: HashMap<&I, u32> = self.items.iter().zip(0..).collect();
        let mut meter = Meter::start(&Budget::new());
        let table = OptionTable::new(&self.matrix, &mut meter).expect("the budget has no limit");
        let mut group = Group { items: self.items.len(), generators: Vec::new() };
        for (generator, cycles) in generators.iter().enumerate() {
            let error = |cause| GroupError { generator, cause };
            let images = images_of_cycles(cycles, &numbers).map_err(error)?;
            let moved = table.images(&images, &mut meter).expect("the budget has no limit");
            moved.map_err(|flaw| error(self.explain(flaw, &images)))?;
            group.generators.push(Permutation::of(&images));
        }
        Ok(group)
    }

    fn explain(&self, flaw: Flaw, images: &[u32]) -> String {
        let image_of = |item: usize| &self.items[images[item] as usize];
        let image_of_option = |option: usize| {
            let items = self.matrix.items_of(option).iter();
            Vec::from_iter(items.map(|&item| image_of(item as usize)))
        };
        match flaw {
            Flaw::OtherKind { item } => format!(
                "it takes {:?} to {:?}, but only one of them is primary",
                self.items[item],
                image_of(item)
            ),
            Flaw::OtherBounds { item } => format!(
                "it takes {:?} to {:?}, which has other bounds",
                self.items[item],
                image_of(item)
            ),
            Flaw::NoImage { option } => {
                let has_details = self.matrix.has_colours() || self.matrix.has_weights();
                format!(
                    "it does not take options to options: option {} (counted from 1) would go to {:?}, and no option has just those items{}",
                    option + 1,
                    image_of_option(option),
                    if has_details { " with the same colours and weights" } else { "" }
                )
            }
            Flaw::OtherCopies { option } => format!(
                "it takes option {} (counted from 1) to {:?}, but the two are not repeated equally often",
                option + 1,
                image_of_option(option)
            ),
        }
    }
}

/// The image of every item.
fn images_of_cycles<I: Eq + Hash + Debug>(
    cycles: &[Vec<I>],
    numbers: &HashMap<&I, u32>,
) -> Result<Vec<u32>, String> {
    let mut images = Vec::from_iter(0..numbers.len() as u32);
    let mut is_named = vec![false; numbers.len()];
    let number_of = |item: &I| {
        numbers.get(item).copied().ok_or_else(|| format!("the problem has no item {item:?}"))
    };
    for cycle in cycles {
        for (item, next) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            let number = number_of(item)? as usize;
            if is_named[number] {
                return Err(format!("{item:?} comes twice, but the cycles must be disjoint"));
            }
            is_named[number] = true;
            images[number] = number_of(next)?;
        }
    }
    Ok(images)
}

impl Group {
    /// What each generator does to the options of a matrix.
    pub(crate) fn on_options(
        &self,
        matrix: &Matrix,
        meter: &mut Meter,
    ) -> Result<Vec<Permutation>, Halt> {
        let refusal = SearchError::UnusableGroup { reason: "it was made for another problem" };
        if self.items != matrix.items {
            return Err(refusal.into());
        }
        let table = OptionTable::new(matrix, meter)?;
        let mut generators = Vec::new();
        for generator in &self.generators {
            let Ok(images) = table.images(&generator.images(self.items), meter)? else {
                return Err(refusal.into());
            };
            generators.push(Permutation::of(&images));
        }
        Ok(generators)
    }

    pub(super) fn orbits_of_items(&self) -> DisjointSets {
        let mut orbits = DisjointSets::new(self.items);
        for generator in &self.generators {
            generator.join(&mut orbits);
        }
        orbits
    }
}

/// Why a permutation of the items is not a symmetry.
enum Flaw {
    OtherKind { item: usize },
    OtherBounds { item: usize },
    NoImage { option: usize },
    OtherCopies { option: usize },
}

/// The options of a matrix by their entries.
struct OptionTable<'a> {
    matrix: &'a Matrix,
    options: HashMap<Vec<Entry>, Vec<u32>>,
}

impl<'a> OptionTable<'a> {
    fn new(matrix: &'a Matrix, meter: &mut Meter) -> Result<Self, Halted> {
        let mut options = HashMap::<Vec<Entry>, Vec<u32>>::default();
        for option in 0..matrix.options() {
            meter.busy(WORK_PER_ENTRY * (1 + matrix.items_of(option).len()))?;
            options.entry(sorted_entries(matrix, option)).or_default().push(option as u32);
        }
        Ok(Self { matrix, options })
    }

    /// The image of every option, given that of every item.
    fn images(&self, items: &[u32], meter: &mut Meter) -> Result<Result<Vec<u32>, Flaw>, Halted> {
        let matrix = self.matrix;
        meter.busy(items.len())?;
        for (item, image) in items.iter().map(|&image| image as usize).enumerate() {
            if (item < matrix.primaries) != (image < matrix.primaries) {
                return Ok(Err(Flaw::OtherKind { item }));
            }
            if matrix.bounds(item) != matrix.bounds(image) {
                return Ok(Err(Flaw::OtherBounds { item }));
            }
        }
        let mut images = Vec::with_capacity(matrix.options());
        for option in 0..matrix.options() {
            meter.busy(2 * WORK_PER_ENTRY * (1 + matrix.items_of(option).len()))?;
            let mut entries = sorted_entries(matrix, option);
            let copies = &self.options[&entries];
            for Entry { item, .. } in &mut entries {
                *item = items[*item as usize];
            }
            entries.sort_unstable();
            let Some(targets) = self.options.get(&entries) else {
                return Ok(Err(Flaw::NoImage { option }));
            };
            if targets.len() != copies.len() {
                return Ok(Err(Flaw::OtherCopies { option }));
            }
            images.push(targets[copies.partition_point(|&copy| (copy as usize) < option)]);
        }
        Ok(Ok(images))
    }
}
