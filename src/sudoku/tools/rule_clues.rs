//! Cages, lines and dots as clues, which may be spare or in conflict just as givens may.

use super::probe::Probe;
use crate::runtime::Halt;
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rule;

impl Probe<'_> {
    /// The puzzle without a rule, if `solution` is still its only one.
    pub fn without_rule(
        &mut self,
        puzzle: &Puzzle,
        rule: &Rule,
        solution: &Grid,
    ) -> Result<Option<Puzzle>, Halt> {
        let without = puzzle.without([rule]);
        let solutions = self.first_two(&without)?;
        let is_unique = solutions.iter().all(|grid| grid == solution);
        Ok(is_unique.then_some(without))
    }

    /// The clues among the rules that can go, each taken alone.
    pub fn spare_rules(&mut self, puzzle: &Puzzle, solution: &Grid) -> Result<Vec<Rule>, Halt> {
        let mut spare = Vec::new();
        for rule in puzzle.rules().clues() {
            if self.without_rule(puzzle, rule, solution)?.is_some() {
                spare.push(rule.clone());
            }
        }
        Ok(spare)
    }

    /// If `rule` is a cage with a sum: that cage with the sum that it has in some solution of the
    /// other clues, provided that this makes the puzzle unique.
    pub fn corrected_cage(&mut self, puzzle: &Puzzle, rule: &Rule) -> Result<Option<Rule>, Halt> {
        let Rule::Cage { cells, sum: Some(_) } = rule else { return Ok(None) };
        let without_sum = Rule::Cage { cells: cells.clone(), sum: None };
        let Some(relaxed) = puzzle.replacing(rule, without_sum) else { return Ok(None) };
        let Some(solution) = self.solve(&relaxed)? else { return Ok(None) };
        let correction = Rule::Cage { cells: cells.clone(), sum: Some(solution.sum(cells)) };
        let Some(corrected) = puzzle.replacing(rule, correction.clone()) else { return Ok(None) };
        let is_unique = self.first_two(&corrected)?.len() == 1;
        Ok(is_unique.then_some(correction))
    }

    /// A minimal set of the clues among the rules with which a puzzle still has no solution.
    pub fn conflicting_rules(&mut self, puzzle: &Puzzle) -> Result<Vec<Rule>, Halt> {
        let clues = Vec::from_iter(puzzle.rules().clues());
        let mut needed = Vec::new();
        if clues.is_empty() {
            return Ok(needed);
        }
        // Usually most rules play no part, so whole groups are dropped, and halved if that fails.
        let mut core = puzzle.clone();
        let mut untried_groups = vec![&clues[..]];
        while let Some(group) = untried_groups.pop() {
            let without_group = core.without(group.iter().copied());
            if self.solve(&without_group)?.is_none() {
                core = without_group;
            } else if let &[rule] = group {
                needed.push(rule.clone());
            } else {
                let (first_half, second_half) = group.split_at(group.len() / 2);
                untried_groups.push(second_half);
                untried_groups.push(first_half);
            }
        }
        Ok(needed)
    }

    /// The rules without any one of which the puzzle has a solution. Such a rule has to break every
    /// conflict, so only the rules of one `conflict` are tried.
    pub fn repairing_rules(
        &mut self,
        puzzle: &Puzzle,
        conflict: &[Rule],
    ) -> Result<Vec<Rule>, Halt> {
        let mut repairs = Vec::new();
        for rule in conflict {
            if self.solve(&puzzle.without([rule]))?.is_some() {
                repairs.push(rule.clone());
            }
        }
        Ok(repairs)
    }
}
