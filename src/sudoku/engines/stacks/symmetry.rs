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
        let mut classes = Vec::new();
        for class in digits.chunk_by(|(a, _), (b, _)| a == b) {
            if class.len() > 1 {
                classes.push(class.iter().map(|&(_, digit)| digit).collect());
            }
        }
        Self { classes }
    }

    /// How many ways to deal the digits are like these splits, or `None` if another way stands for
    /// them. The way that is counted has the digits of each class take their lines in ascending order.
    pub fn weight(&self, splits: &[Split]) -> Option<u64> {
        // The line that a digit has in each split, as the figures of a number in base 3.
        let lines_of = |digit: u16| {
            let mut lines = 0;
            for &split in splits {
                let [_, second, third] = TABLES.sets[usize::from(split)];
                lines = 3 * lines + (second >> digit & 1) + 2 * (third >> digit & 1);
            }
            lines
        };
        let mut weight = 1;
        for class in &self.classes {
            // A multinomial coefficient, a digit at a time.
            let mut before = lines_of(class[0]);
            let mut run = 1;
            for (count, &digit) in (2..).zip(&class[1..]) {
                let lines = lines_of(digit);
                if lines < before {
                    return None;
                }
                run = if lines == before { run + 1 } else { 1 };
                before = lines;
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
            for (&digit, image) in class.iter().zip(shuffled) {
                images[usize::from(digit)] = image;
            }
        }
        images
    }

    /// Roughly how many ways to deal are alike.
    pub fn gain(&self) -> f64 {
        self.classes.iter().map(|class| (1..=class.len()).product::<usize>() as f64).product()
    }
}
