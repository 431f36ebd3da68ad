//! Random exact-cover problems, and their covers by trying every set of options.

use quadrille::cover::Problem;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

/// An option's use of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub item: usize,
    /// 0 for none.
    pub colour: u8,
    /// How many times it counts towards a primary item.
    pub weight: u32,
}

impl Entry {
    pub fn plain(item: usize) -> Self {
        Self { item, colour: 0, weight: 1 }
    }
}

#[derive(Debug)]
pub struct ModelOption {
    pub entries: Vec<Entry>,
    pub cost: u64,
}

#[derive(Debug)]
pub struct Model {
    /// The least and the most uses of each primary item. The secondary items follow the primary ones.
    pub bounds: Vec<(u32, u32)>,
    pub items: usize,
    pub options: Vec<ModelOption>,
}

impl Model {
    /// The bits of `features` turn on secondary items, colours, bounds and costs.
    pub fn random(rng: &mut ChaCha8Rng, features: u32, primaries: usize, options: usize) -> Self {
        let [has_secondaries, has_colours, has_bounds, has_costs] =
            [0, 1, 2, 3].map(|bit| features >> bit & 1 == 1);
        let mut items = primaries;
        if has_secondaries || has_colours {
            items += rng.random_range(1..=primaries / 2 + 2);
        }
        let mut bounds = vec![(1, 1); primaries];
        if has_bounds {
            for bounds in &mut bounds {
                let least = rng.random_range(0..3);
                *bounds = (least, least.max(1) + rng.random_range(0..2));
            }
        }
        let option = |_| {
            let mut used = Vec::from_iter(
                (0..rng.random_range(0..5)).map(|_| rng.random_range(0..items.max(1))),
            );
            used.sort();
            used.dedup();
            used.retain(|&item| item < items);
            let mut entries = Vec::new();
            for item in used {
                let colour =
                    if item >= primaries && has_colours { rng.random_range(0..3) } else { 0 };
                entries.push(Entry { item, colour, weight: 1 });
            }
            let cost = if has_costs { rng.random_range(0..12) } else { 0 };
            ModelOption { entries, cost }
        };
        Self { bounds, items, options: (0..options).map(option).collect() }
    }

    /// Options of three or four primary items, about as many as it takes to have a cover. Little is
    /// forced, so every engine must branch and `sat` must learn.
    pub fn tight(rng: &mut ChaCha8Rng, features: u32) -> Self {
        // Bounds let far more sets be covers.
        let primaries =
            if features & 4 == 0 { rng.random_range(14..27) } else { rng.random_range(7..12) };
        let options = rng.random_range(2 * primaries..4 * primaries);
        let mut model = Self::random(rng, features, primaries, options);
        let mut items = Vec::from_iter(0..primaries);
        for ModelOption { entries, .. } in &mut model.options {
            entries.retain(|entry| entry.item >= primaries);
            let size = *[3, 3, 4].choose(rng).unwrap();
            let (chosen, _) = items.partial_shuffle(rng, size);
            entries.extend(chosen.iter().map(|&item| Entry::plain(item)));
            entries.sort();
        }
        model
    }

    /// Gives about half of the primary items weights up to `heaviest`, and bounds near the sum of some
    /// of those. Now and then an item gets a bound of 0.
    pub fn weighted(mut self, rng: &mut ChaCha8Rng, heaviest: u32) -> Self {
        for item in 0..self.bounds.len() {
            if rng.random_ratio(1, 16) {
                self.bounds[item] = (0, 0);
            } else if rng.random() {
                let mut sum = 0u32;
                let entries = self.options.iter_mut().flat_map(|option| &mut option.entries);
                for entry in entries.filter(|entry| entry.item == item) {
                    entry.weight = rng.random_range(1..=heaviest);
                    if rng.random_ratio(1, 3) {
                        sum = sum.saturating_add(entry.weight);
                    }
                }
                let mut margin = || *[0, 0, heaviest / 2, u32::MAX].choose(rng).unwrap();
                self.bounds[item] = (sum.saturating_sub(margin()), sum.saturating_add(margin()));
            }
        }
        self
    }

    /// Adds the images of the options under a random map of the items and colours, up to `most` options.
    pub fn symmetric(mut self, rng: &mut ChaCha8Rng, most: usize) -> Self {
        let mut images = Vec::from_iter(0..self.items);
        let (primary, secondary) = images.split_at_mut(self.bounds.len());
        primary.shuffle(rng);
        secondary.shuffle(rng);
        for item in (0..self.bounds.len()).cycle().take(self.bounds.len().pow(2)) {
            self.bounds[images[item]] = self.bounds[item];
        }
        let colours = *[[0, 1, 2], [0, 2, 1]].choose(rng).unwrap();
        for ModelOption { entries: first, cost } in std::mem::take(&mut self.options) {
            let image = |entry: &Entry| Entry {
                item: images[entry.item],
                colour: colours[usize::from(entry.colour)],
                weight: entry.weight,
            };
            let next = |entries: &Vec<Entry>| {
                let mut moved = Vec::from_iter(entries.iter().map(image));
                moved.sort();
                (moved != first).then_some(moved)
            };
            let orbit = Vec::from_iter(std::iter::successors(Some(first.clone()), next));
            if self.options.len() + orbit.len() <= most {
                self.options.extend(orbit.into_iter().map(|entries| ModelOption { entries, cost }));
            }
        }
        self
    }

    /// Every order of the options that looks the same from the items, by trying all. There must be no
    /// weights.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let view = |images: &[usize]| {
            let of_item = |item: usize| {
                let with = |colour: u8| {
                    let entry = Entry { item, colour, weight: 1 };
                    let users = (0..images.len())
                        .filter(|&option| self.options[option].entries.contains(&entry));
                    users.map(|option| 1u32 << images[option]).sum::<u32>()
                };
                (self.bounds.get(item), with(0), with(1).min(with(2)), with(1).max(with(2)))
            };
            let mut view = Vec::from_iter((0..self.items).map(of_item));
            view.sort();
            view
        };
        let mut orders = vec![Vec::new()];
        for next in 0..self.options.len() {
            let longer = |order: &Vec<usize>| {
                Vec::from_iter((0..=next).map(|at| [&order[..at], &[next], &order[at..]].concat()))
            };
            orders = orders.iter().flat_map(longer).collect();
        }
        let unmoved = view(&Vec::from_iter(0..self.options.len()));
        orders.into_iter().filter(|images| view(images) == unmoved).collect()
    }

    pub fn problem(&self) -> Problem<usize> {
        let mut builder = Problem::builder();
        // Secondary items first, to exercise the builder's renumbering.
        for item in self.bounds.len()..self.items {
            builder.secondary(item);
        }
        for (item, &(least, most)) in self.bounds.iter().enumerate() {
            builder.bounded(item, least..=most);
        }
        for ModelOption { entries, cost } in &self.options {
            let plain = entries.iter().filter(|entry| entry.colour == 0 && entry.weight == 1);
            let mut option = builder.option((), plain.map(|entry| entry.item));
            for entry in entries.iter().filter(|entry| entry.colour > 0) {
                option.colour(entry.item, entry.colour);
            }
            for entry in entries.iter().filter(|entry| entry.weight > 1) {
                option.times(entry.item, entry.weight);
            }
            option.cost(*cost);
        }
        builder.build().unwrap()
    }

    pub fn subsets(&self) -> impl Iterator<Item = Vec<usize>> {
        let count = self.options.len();
        (0..1 << count).map(move |set: u32| (0..count).filter(|n| set >> n & 1 == 1).collect())
    }

    /// Whether a set of options uses the item as its bounds or its colours allow.
    pub fn meets(&self, set: &[usize], item: usize) -> bool {
        let entries = set.iter().flat_map(|&option| &self.options[option].entries);
        let uses = entries.filter(|entry| entry.item == item);
        let times: u64 = uses.clone().map(|entry| u64::from(entry.weight)).sum();
        let colours = Vec::from_iter(uses.map(|entry| entry.colour));
        match self.bounds.get(item) {
            Some(&(least, most)) => (u64::from(least)..=u64::from(most)).contains(&times),
            None => colours.len() <= 1 || colours.iter().all(|&c| c > 0 && c == colours[0]),
        }
    }

    /// An option without a primary item is in no cover.
    pub fn has_primary(&self, option: usize) -> bool {
        self.options[option].entries.iter().any(|entry| entry.item < self.bounds.len())
    }

    pub fn is_cover(&self, set: &[usize]) -> bool {
        set.iter().all(|&option| self.has_primary(option))
            && (0..self.items).all(|item| self.meets(set, item))
    }

    /// Every cover, in ascending order.
    pub fn covers(&self) -> Vec<Vec<usize>> {
        let mut covers = Vec::from_iter(self.subsets().filter(|set| self.is_cover(set)));
        covers.sort();
        covers
    }

    /// Every cover in ascending order, by settling each primary item in turn, which suits more options
    /// than trying every set does. `None` if that takes more than `most_steps`.
    pub fn covers_by_backtracking(&self, most_steps: usize) -> Option<Vec<Vec<usize>>> {
        // An option is decided with its first item.
        let mut deciding = vec![Vec::new(); self.items];
        for (option, ModelOption { entries, .. }) in self.options.iter().enumerate() {
            if let Some(first) = entries.iter().map(|entry| entry.item).min() {
                deciding[first].push(option);
            }
        }
        let mut covers = Vec::new();
        let mut steps = 0;
        let mut open = vec![(0, 0, Vec::<usize>::new())];
        while let Some((item, from, mut set)) = open.pop() {
            steps += 1;
            if steps > most_steps {
                return None;
            }
            if item == self.bounds.len() {
                set.sort();
                if self.is_cover(&set) {
                    covers.push(set);
                }
                continue;
            }
            let mut uses = vec![0u64; self.items];
            for entry in set.iter().flat_map(|&option| &self.options[option].entries) {
                uses[entry.item] += u64::from(entry.weight);
            }
            let has_room = |&Entry { item, colour, weight }: &Entry| {
                let most = self.bounds.get(item).map_or(1, |&(_, most)| most);
                if colour == 0 {
                    return uses[item] + u64::from(weight) <= u64::from(most);
                }
                let mut chosen = set.iter().flat_map(|&option| &self.options[option].entries);
                chosen.all(|entry| entry.item != item || entry.colour == colour)
            };
            for (at, &option) in deciding[item].iter().enumerate().skip(from) {
                if self.options[option].entries.iter().all(has_room) {
                    open.push((item, at + 1, [&set[..], &[option]].concat()));
                }
            }
            if uses[item] >= u64::from(self.bounds[item].0) {
                open.push((item + 1, 0, set));
            }
        }
        covers.sort();
        Some(covers)
    }

    pub fn cost(&self, set: &[usize]) -> i128 {
        set.iter().map(|&option| i128::from(self.options[option].cost)).sum()
    }
}
