//! Cells that are a knight's or a king's move apart differ.

use super::{Layout, RulesBuilder, RulesError, Variant};

/// Each move that goes down, and is not within a row or a column.
const MOVES: [(Variant, &[(usize, isize)]); 2] = [
    (Variant::AntiKnight, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
    (Variant::AntiKing, &[(1, -1), (1, 1)]),
];

pub(super) fn add(plan: &RulesBuilder, layout: &mut Layout) -> Result<(), RulesError> {
    let moves = MOVES.iter().filter(|(variant, _)| plan.has(*variant)).flat_map(|entry| entry.1);
    for &(down, across) in moves {
        for pair in layout.pairs(down, across) {
            let [first, second] = pair.map(|cell| plan.region(cell.row * plan.side + cell.column));
            if first.is_none() || first != second {
                layout.all_different(pair);
            }
        }
    }
    Ok(())
}
