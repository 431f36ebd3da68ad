//! Patterns and clues as links of dynamic chains.
//!
//! Nothing applied before the assumption, so only the groups that have since lost a node are looked at.

use smallvec::SmallVec;

use super::graph::{Graph, Links, contains};
use super::implications::{Implications, Source, Tally};
use crate::runtime::{Halted, Meter};
use crate::sudoku::logic::ladder::clues::ClueCandidates;
use crate::sudoku::logic::ladder::patterns::{combinations, locked::MOST_PLACES};
use crate::sudoku::logic::ladder::step::Group;
use crate::sudoku::logic::technique::Technique;

type Nodes = SmallVec<[u32; 16]>;

/// Some implications that have been followed as far as single links lead.
pub(super) struct Stalled<'a> {
    pub graph: &'a Graph<'a>,
    pub implications: &'a mut Implications,
    pub tallies: &'a [Tally],
    /// The groups that have lost a node since the last look, ascending.
    pub changed: &'a [u32],
}

impl Stalled<'_> {
    fn members(&self, group: u32) -> Nodes {
        let all = self.graph.members(group).iter().copied();
        all.filter(|&node| self.implications.is_in_tallies(node)).collect()
    }

    /// Removes the nodes that see all places of a digit in a house.
    pub fn apply_locked_candidates(&mut self) {
        let graph = self.graph;
        for &group in self.changed {
            let is_of_a_house = matches!(graph.groups[group as usize], Group::Places { .. });
            if is_of_a_house && (2..=MOST_PLACES).contains(&self.tallies[group as usize].count()) {
                let places = self.members(group);
                let removed = Nodes::from_iter(graph.common_rivals(&places));
                let source = Source::pattern(Technique::GeneralisedIntersection);
                self.implications.add_find(graph, source, &[group], &removed);
            }
        }
    }

    /// Applies the patterns of one technique that are two strong links whose ends are rivals in pairs. One node of
    /// each such pair is true.
    pub fn apply_two_links(&mut self, technique: Technique) {
        let graph = self.graph;
        for &group in
            self.changed.iter().filter(|&&group| self.tallies[group as usize].count() == 2)
        {
            let is_a_cell = matches!(graph.groups[group as usize], Group::Cell(_));
            if is_a_cell != (technique == Technique::NakedPair) {
                continue;
            }
            let [first, second] = self.members(group)[..] else { continue };
            let rivals = if technique == Technique::HiddenPair {
                graph.members(graph.cell_of(first))
            } else {
                graph.rivals(first, Links::OneDigit)
            };
            let links = if is_a_cell { Links::StrongInCells } else { Links::OneDigit };
            for &rival in rivals {
                if rival == first || rival == second || !self.implications.is_in_tallies(rival) {
                    continue;
                }
                for &other_group in graph.groups_of(rival, links) {
                    if let Some(partner) = self.tallies[other_group as usize].partner(rival)
                        && partner != first
                        && contains(graph.rival_set(second), partner)
                        && self.is_pattern(technique, [group, other_group], [second, partner])
                    {
                        let mut removed = Nodes::from_iter(graph.common_rivals(&[first, rival]));
                        removed.extend(graph.common_rivals(&[second, partner]));
                        let source = Source::pattern(technique);
                        self.implications.add_find(graph, source, &[group, other_group], &removed);
                    }
                }
            }
        }
    }

    /// Whether two strong links are of the kind that a technique takes. `ends` is one pair of their rival ends.
    fn is_pattern(&self, technique: Technique, groups: [u32; 2], ends: [u32; 2]) -> bool {
        let graph = self.graph;
        let houses = &graph.board.tables.houses;
        let [one_end, other_end] = ends.map(|node| graph.mark(node));
        match groups.map(|group| graph.groups[group as usize]) {
            [Group::Places { house, .. }, Group::Places { house: other, .. }] => {
                if technique == Technique::HiddenPair {
                    house == other && one_end.cell == other_end.cell
                } else {
                    houses[house].kind.is_line() && houses[house].kind == houses[other].kind
                }
            }
            _ => one_end.digit == other_end.digit,
        }
    }

    /// Removes the nodes that are in no way to complete a clue.
    pub fn apply_clues(&mut self, meter: &mut Meter) -> Result<(), Halted> {
        let graph = self.graph;
        let board = graph.board;
        let mut numbers = Vec::new();
        for &group in self.changed {
            if let Group::Cell(cell) = graph.groups[group as usize] {
                numbers.extend_from_slice(&graph.clues_of[cell]);
            }
        }
        numbers.sort_unstable();
        numbers.dedup();
        for clue in numbers.into_iter().map(|number| &graph.clues[number as usize]) {
            meter.busy(clue.work)?;
            let mut candidates: ClueCandidates = clue.candidates(board);
            let mut groups = Nodes::new();
            for (digits, &cell) in candidates.iter_mut().zip(&clue.cells) {
                groups.extend(graph.nodes_of(cell).next().map(|node| graph.cell_of(node)));
                for node in
                    graph.nodes_of(cell).filter(|&node| !self.implications.is_in_tallies(node))
                {
                    *digits &= !(1 << graph.mark(node).digit);
                }
            }
            clue.narrow(&mut candidates);
            let mut removed = Nodes::new();
            for (left, &cell) in candidates.iter().zip(&clue.cells) {
                removed.extend(
                    graph.nodes_of(cell).filter(|&node| left >> graph.mark(node).digit & 1 == 0),
                );
            }
            self.implications.add_find(
                graph,
                Source::pattern(combinations::technique(clue)),
                &groups,
                &removed,
            );
        }
        Ok(())
    }
}
