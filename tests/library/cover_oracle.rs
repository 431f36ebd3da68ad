//! Random exact-cover problems, and their covers by trying every set of options.

use quadrille::cover::Problem;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

#[derive(Debug)]
pub struct Model {
    /// The primary items' bounds. The secondary items follow them.
    pub bounds: Vec<(u32, u32)>,
    pub items: usize,
    /// Items with their colours, 0 for none; and the cost.
    pub options: Vec<(Vec<(usize, u8)>, u64)>,
}

impl Model {
    /// The bits of `features` turn on secondary items, colours, bounds and costs.
    pub fn random(rng: &mut ChaCha8Rng, features: u32, primaries: usize, options: usize) -> Self {
        let has = |bit: u32| features >> bit & 1 == 1;
        let items =
            primaries + if has(0) || has(1) { rng.random_range(1..=primaries / 2 + 2) } else { 0 };
        let mut bounds = vec![(1, 1); primaries];
        for bounds in bounds.iter_mut().filter(|_| has(2)) {
            let least = rng.random_range(0..3);
            *bounds = (least, least.max(1) + rng.random_range(0..2));
        }
        let option = |_| {
            let mut used = Vec::from_iter(
                (0..rng.random_range(0..5)).map(|_| rng.random_range(0..items.max(1))),
            );
            used.sort();
            used.dedup();
            used.retain(|&item| item < items);
            let colour = |i| (i, if i >= primaries && has(1) { rng.random_range(0..3) } else { 0 });
            (
                used.into_iter().map(colour).collect(),
                if has(3) { rng.random_range(0..12) } else { 0 },
            )
        };
        Self { bounds, items, options: (0..options).map(option).collect() }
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
        for (first, cost) in std::mem::take(&mut self.options) {
            let next = |entries: &Vec<(usize, u8)>| {
                let mut moved = Vec::from_iter(
                    entries.iter().map(|e| (images[e.0], colours[usize::from(e.1)])),
                );
                moved.sort();
                (moved != first).then_some(moved)
            };
            let orbit = Vec::from_iter(std::iter::successors(Some(first.clone()), next));
            if self.options.len() + orbit.len() <= most {
                self.options.extend(orbit.into_iter().map(|entries| (entries, cost)));
            }
        }
        self
    }

    /// Every order of the options that looks the same from the items, by trying all.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let view = |images: &[usize]| {
            let of_item = |item: usize| {
                let with = |colour: u8| {
                    let users =
                        (0..images.len()).filter(|&n| self.options[n].0.contains(&(item, colour)));
                    users.map(|n| 1u32 << images[n]).sum::<u32>()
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
        let own = view(&Vec::from_iter(0..self.options.len()));
        orders.into_iter().filter(|images| view(images) == own).collect()
    }

    pub fn problem(&self) -> Problem<usize> {
        let mut builder = Problem::builder();
        // Secondary items first, to exercise the builder's renumbering.
        (self.bounds.len()..self.items).for_each(|item| _ = builder.secondary(item));
        for (item, &(least, most)) in self.bounds.iter().enumerate() {
            builder.bounded(item, least..=most);
        }
        for (entries, cost) in &self.options {
            let mut option = builder.option((), entries.iter().filter(|e| e.1 == 0).map(|e| e.0));
            entries.iter().filter(|e| e.1 > 0).for_each(|e| _ = option.colour(e.0, e.1));
            option.cost(*cost);
        }
        builder.build().unwrap()
    }

    pub fn subsets(&self) -> impl Iterator<Item = Vec<usize>> {
        let count = self.options.len();
        (0..1 << count).map(move |set: u32| (0..count).filter(|n| set >> n & 1 == 1).collect())
    }

    pub fn is_cover(&self, set: &[usize]) -> bool {
        let is_fine = |item: usize| {
            let entries = set.iter().flat_map(|&option| &self.options[option].0);
            let colours = Vec::from_iter(entries.filter(|e| e.0 == item).map(|e| e.1));
            match self.bounds.get(item) {
                Some(&(least, most)) => (least..=most).contains(&(colours.len() as u32)),
                None => colours.len() <= 1 || colours.iter().all(|&c| c > 0 && c == colours[0]),
            }
        };
        let has_primary = |&n: &usize| self.options[n].0.iter().any(|e| e.0 < self.bounds.len());
        set.iter().all(has_primary) && (0..self.items).all(is_fine)
    }

    /// Every cover, in ascending order.
    pub fn covers(&self) -> Vec<Vec<usize>> {
        let mut covers = Vec::from_iter(self.subsets().filter(|set| self.is_cover(set)));
        covers.sort();
        covers
    }

    /// The same for more options, by settling each primary item in turn. `None` if that takes more
    /// than so many steps.
    pub fn covers_by_backtracking(&self, most_steps: usize) -> Option<Vec<Vec<usize>>> {
        // An option is decided with its first item.
        let mut deciding = vec![Vec::new(); self.items];
        for (option, (entries, _)) in self.options.iter().enumerate() {
            if let Some(first) = entries.iter().map(|e| e.0).min() {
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
            } else if item == self.bounds.len() {
                set.sort();
                covers.extend(self.is_cover(&set).then_some(set));
                continue;
            }
            let mut uses = vec![0; self.items];
            set.iter().flat_map(|&n| &self.options[n].0).for_each(|e| uses[e.0] += 1);
            let has_room = |&(item, colour): &(usize, u8)| {
                colour > 0 || uses[item] < self.bounds.get(item).map_or(1, |bounds| bounds.1)
            };
            for (at, &option) in deciding[item].iter().enumerate().skip(from) {
                if self.options[option].0.iter().all(has_room) {
                    open.push((item, at + 1, [&set[..], &[option]].concat()));
                }
            }
            if uses[item] >= self.bounds[item].0 {
                open.push((item + 1, 0, set));
            }
        }
        covers.sort();
        Some(covers)
    }

    pub fn cost(&self, set: &[usize]) -> u128 {
        set.iter().map(|&option| u128::from(self.options[option].1)).sum()
    }
}
