//! Cages, lines and dots as clues, which may be spare or in conflict just as givens may.

use super::probe::Probe;
use crate::runtime::Halt;
use crate::sudoku::grid::Grid;
use crate::sudoku::model::Puzzle;
use crate::sudoku::rules::Rule;

impl Probe<'_> {
    /// The puzzle without a rule, if this is still its one solution.
    pub fn without_rule(
        &mut self,
        puzzle: &Puzzle,
        rule: &Rule,
        solution: &Grid,
    ) -> Result<Option<Puzzle>, Halt> {
        let without = puzzle.without([rule]);
        Ok(self.first(&without, None, 2)?.iter().all(|own| own == solution).then_some(without))
    }

    pub fn spare_rules(&mut self, puzzle: &Puzzle, solution: &Grid) -> Result<Vec<Rule>, Halt> {
        let spare =
            |rule: &Rule| Ok(self.without_rule(puzzle, rule, solution)?.map(|_| rule.clone()));
        puzzle.rules().clues().map(spare).filter_map(Result::transpose).collect()
    }

    /// A cage with the sum that it has in some solution of the rest, if that makes the puzzle unique.
    pub fn corrected(&mut self, puzzle: &Puzzle, rule: &Rule) -> Result<Option<Rule>, Halt> {
        let Rule::Cage { cells, sum: Some(_) } = rule else { return Ok(None) };
        let cage = |sum| Rule::Cage { cells: cells.clone(), sum };
        let Some(loose) = puzzle.replacing(rule, cage(None)) else { return Ok(None) };
        let Some(grid) = self.solve(&loose)? else { return Ok(None) };
        let right = cage(Some(grid.sum(cells)));
        let Some(corrected) = puzzle.replacing(rule, right.clone()) else { return Ok(None) };
        Ok((self.first(&corrected, None, 2)?.len() == 1).then_some(right))
    }

    /// A least set of rules with which `core`, the puzzle with fewer givens, has no solution. Then
    /// those of them without which the whole puzzle has one.
    pub fn conflicting_rules(
        &mut self,
        puzzle: &Puzzle,
        core: &Puzzle,
    ) -> Result<(Vec<Rule>, Vec<Rule>), Halt> {
        let mut core = core.clone();
        let mut needed = Vec::new();
        let mut repairs = Vec::new();
        let clues = Vec::from_iter(puzzle.rules().clues());
        // Most are usually beside the point, so they are tried in halves.
        let mut open = vec![&clues[..]];
        while let Some(some) = open.pop().filter(|own| !own.is_empty()) {
            let without = core.without(some.iter().copied());
            match (self.solve(&without)?, some) {
                (None, _) => core = without,
                (Some(_), &[rule]) => needed.push(rule.clone()),
                (Some(_), _) => open.extend([&some[some.len() / 2..], &some[..some.len() / 2]]),
            }
        }
        // A repair has to break every conflict, so it is in this one.
        for rule in &needed {
            repairs.extend(self.solve(&puzzle.without([rule]))?.map(|_| rule.clone()));
        }
        Ok((needed, repairs))
    }
}
