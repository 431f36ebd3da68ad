//! Digits with the same candidate cells are interchangeable, so only one way to deal them out has
//! to be counted, with the number of like ways as its weight.

use rand::Rng;
use rand::seq::SliceRandom;

use super::Candidates;
use super::splits::{Split, TABLES};

pub(super) struct LikeDigits {
    /// The sets of two or more interchangeable digits, each ascending.
    classes: Vec<Vec<u16>>,
}

impl LikeDigits {
    pub fn of(cells: &Candidates) -> Self {
        let places = |digit: u16| {
            cells.iter().fold(0u128, |set, cell| set << 1 | u128::from(cell >> digit & 1))
        };
        let mut digits = Vec::from_iter((0..9).map(|digit| (places(digit), digit)));
        digits.sort_unstable();
        let classes = digits.chunk_by(|a, b| a.0 == b.0).filter(|class| class.len() > 1);
        Self { classes: classes.map(|class| class.iter().map(|digit| digit.1).collect()).collect() }
    }

    /// The number of ways to deal that are like these splits, if these are the ones to count: those
    /// in which the digits of each class take their lines in ascending order.
    pub fn weight(&self, splits: &[Split]) -> Option<u64> {
        let lines = |digit: u16| {
            let sets = splits.iter().map(|&split| TABLES.sets[usize::from(split)]);
            sets.fold(0, |lines, [_, b, c]| 3 * lines + (b >> digit & 1) + 2 * (c >> digit & 1))
        };
        let mut weight = 1;
        for class in &self.classes {
            // A multinomial coefficient, a digit at a time.
            let mut before = lines(class[0]);
            let mut run = 1;
            for (count, &digit) in (2..).zip(&class[1..]) {
                let own = Some(lines(digit)).filter(|&own| own >= before)?;
                run = if own == before { run + 1 } else { 1 };
                before = own;
                weight = weight * count / run;
            }
        }
        Some(weight)
    }

    /// A random way to exchange like digits, as the image of each digit from 0.
    pub fn exchange(&self, rng: &mut impl Rng) -> [u16; 9] {
        let mut images = std::array::from_fn(|digit| digit as u16);
        for class in &self.classes {
            let mut shuffled = class.clone();
            shuffled.shuffle(rng);
            class
                .iter()
                .zip(shuffled)
                .for_each(|(&digit, image)| images[usize::from(digit)] = image);
        }
        images
    }

    /// Roughly how many ways to deal are alike.
    pub fn gain(&self) -> f64 {
        self.classes.iter().map(|class| (1..=class.len()).product::<usize>() as f64).product()
    }
}
