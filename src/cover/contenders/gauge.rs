//! Guesses how much of a tree is done, from the trails at which its search has paused.
//!
//! Branches of one node are taken to be of equal size. A trail does not show a node whose last
//! branch is under way, so the sizes are carried over from the trails before.

use crate::cover::engines::walk::Move;

/// An option that was taken on the last trail.
#[derive(Clone, Copy)]
struct Level {
    option: u32,
    /// The part of the tree that lies before its branch, and the part that each branch has.
    before: f64,
    branch_part: f64,
    left: u32,
}

#[derive(Default)]
pub(super) struct Gauge {
    levels: Vec<Level>,
    pub fraction: f64,
}

impl Gauge {
    pub fn read(&mut self, trail: &[Move]) {
        let mut depth = 0;
        let mut excluded = 0.0;
        let mut before = 0.0;
        let mut branch_part = 1.0;
        for &step in trail {
            let Move::Take { option, left } = step else {
                excluded += 1.0;
                continue;
            };
            let ways = f64::from(left) + 1.0;
            match self.levels.get(depth) {
                Some(old) if old.option == option => {
                    before = old.before;
                    branch_part = old.branch_part;
                }
                // The search has moved on at this level, and what is left of it is shared anew.
                Some(old) => {
                    let rest = old.branch_part * f64::from(old.left);
                    branch_part = old.branch_part.min(rest / ways);
                    before = old.before + old.branch_part + (rest - branch_part * ways);
                    self.levels.truncate(depth);
                }
                None => {
                    branch_part /= excluded + ways;
                    before += branch_part * excluded;
                }
            }
            if depth == self.levels.len() {
                self.levels.push(Level { option, before, branch_part, left });
            }
            depth += 1;
            excluded = 0.0;
        }
        self.levels.truncate(depth);
        self.fraction = self.fraction.max(before);
    }
}
