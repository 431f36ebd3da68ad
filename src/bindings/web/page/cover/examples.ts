/** Problems to pick. Most are the manual's own files. */

import blocks from "../../../../../docs/examples/blocks.tiles";
import frame from "../../../../../docs/examples/frame.tiles";
import patio from "../../../../../docs/examples/patio.tiles";
import pentominoes from "../../../../../docs/examples/pentominoes.tiles";
import queens from "../../../../../docs/examples/queens10.dlx";
import soma from "../../../../../docs/examples/soma.tiles";

const SHIFTS = `| Each shift needs one person, and nobody takes two options.
| The items come first, then an option on each line.
mon tue wed thu | ann bob cy
mon tue ann
wed ann
tue wed bob
thu bob
mon cy
wed thu cy
`;

export const EXAMPLES: Record<string, string> = {
  "Pentominoes in a rectangle": pentominoes,
  "Pentominoes on a chessboard": frame,
  "A patio": patio,
  "The Soma cube": soma,
  "Slabs in a cube": blocks,
  "Ten queens": queens,
  "A small roster": SHIFTS,
};
