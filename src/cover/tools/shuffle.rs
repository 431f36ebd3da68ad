//! Random equivalents, since the order that a file happens to be in can flatter one solver.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::cover::model::Problem;

impl<I: Clone, L: Clone> Problem<I, L> {
    /// A copy of the problem with its options in a random order. They keep their labels and costs.
    ///
    /// ```
    /// let problem: quadrille::cover::Problem = "a b\n a |4\n b |5\n a b |7".parse()?;
    /// assert_eq!(problem.shuffled(1).search().cheapest(1)?.value[0].cost(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        let old = &self.matrix;
        let mut order = Vec::from_iter(0..old.options());
        order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        let mut matrix = old.without_options(0);
        for &option in &order {
            for entry in old.full_entries_of(option) {
                matrix.push_as(entry.item, entry);
            }
            matrix.end_option(0);
        }
        let labels = order.iter().map(|&option| self.labels[option].clone()).collect();
        let costs = self.costs.reordered(&order);
        Self { matrix, labels, costs, items: self.items.clone(), colours: self.colours.clone() }
    }
}
