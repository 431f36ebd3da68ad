/** The tools of the board, and the rules that each can draw. */

import type { Rule } from "../engine/protocol.ts";
import { numberOf } from "../puzzle/drawing.ts";
import type { Geometry, Spot } from "../puzzle/geometry.ts";
import { range } from "../range.ts";

/** How the cells of a rule are chosen. The last three start from a spot outside the grid. */
export type Shape = "given" | "marks" | "set" | "path" | "pair" | "cell" | "sight" | "falling" | "rising";

export interface Kind {
  label: string;
  /** Its name in a rule string. There is none for digits, or for a region that takes the place of boxes. */
  name?: string;
  shape: Shape;
  /** One without a preset has to be typed, so the rule waits for Enter. */
  number?: { label: string; preset?: string };
}

export interface Tool {
  label: string;
  hint: string;
  kinds: [Kind, ...Kind[]];
}

function line(label: string, name: string, numberLabel?: string, preset = ""): Kind {
  return {
    label,
    name,
    shape: "path",
    ...(numberLabel === undefined ? {} : { number: { label: numberLabel, preset } }),
  };
}

function cage(label: string, name: string, numberLabel: string): Kind {
  return { label, name, shape: "set", number: { label: numberLabel } };
}

function outside(label: string, name: string, shape: Shape = "sight"): Kind {
  return { label, name, shape, number: { label: "Clue" } };
}

const BY_STEPS = "Or choose cells by clicks, Space or Shift and arrows, then press Enter.";

export const DIGITS: Tool = {
  label: "Digits",
  hint: "Choose a cell and type a digit. Delete empties it.",
  kinds: [
    { label: "Givens", shape: "given" },
    { label: "Pencil marks", shape: "marks" },
  ],
};

export const REGION: Tool = {
  label: "Region",
  hint: `Drag over the cells of one region. ${BY_STEPS}`,
  kinds: [
    { label: "Jigsaw region", shape: "set" },
    { label: "Extra region", name: "region", shape: "set" },
  ],
};

export const TOOLS: Tool[] = [
  DIGITS,
  {
    label: "Cage",
    hint: "Choose cells by dragging, clicks, Space or Shift and arrows. Type the number, and press Enter. A killer cage may have none. Click a cage to edit it.",
    kinds: [
      cage("Killer cage", "cage", "Sum"),
      cage("KenKen +", "sum", "Sum"),
      cage("KenKen −", "subtraction", "Difference"),
      cage("KenKen ×", "product", "Product"),
      cage("KenKen ÷", "quotient", "Quotient"),
    ],
  },
  REGION,
  {
    label: "Thermo",
    hint: `Drag from the bulb. ${BY_STEPS}`,
    kinds: [line("Thermometer", "thermo"), line("Slow thermometer", "slow-thermo")],
  },
  {
    label: "Arrow",
    hint: `Drag from the circle. ${BY_STEPS}`,
    kinds: [line("Arrow", "arrow", "Cells in the circle", "1"), line("Double arrow", "double-arrow")],
  },
  {
    label: "Line",
    hint: `Drag along the line. ${BY_STEPS}`,
    kinds: [
      line("Whisper", "whisper", "Least difference", "5"),
      line("Renban", "renban"),
      line("Palindrome", "palindrome"),
      line("Between", "between"),
      line("Lockout", "lockout", "Least difference", "4"),
      line("Region sum", "region-sum"),
      line("Entropic", "entropic"),
      line("Modular", "modular", "Modulus", "3"),
      line("Nabner", "nabner"),
      line("Zipper", "zipper"),
      line("Sum line", "sum-line", "Sum", "10"),
    ],
  },
  {
    label: "Dot, XV",
    hint: "Choose two cells: by a drag, two clicks, or Shift and an arrow.",
    kinds: [
      { label: "White dot", name: "difference", shape: "pair", number: { label: "Difference", preset: "1" } },
      { label: "Black dot", name: "ratio", shape: "pair", number: { label: "Ratio", preset: "2" } },
      { label: "X", name: "x", shape: "pair" },
      { label: "V", name: "v", shape: "pair" },
      { label: "Greater than", name: "greater", shape: "pair" },
    ],
  },
  {
    label: "Cell",
    hint: "Click a cell, or press Space on it.",
    kinds: [
      { label: "Odd", name: "odd", shape: "cell" },
      { label: "Even", name: "even", shape: "cell" },
      { label: "Minimum", name: "minimum", shape: "cell" },
      { label: "Maximum", name: "maximum", shape: "cell" },
    ],
  },
  {
    label: "Outside",
    hint: "Choose a place outside the grid, type the clue, and press Enter.",
    kinds: [
      outside("Sandwich", "sandwich"),
      outside("X-sum", "x-sum"),
      outside("Skyscraper", "skyscraper"),
      outside("Hidden skyscraper", "hidden-skyscraper"),
      outside("Numbered room", "numbered-room"),
      outside("Little killer ↘ ↖", "little-killer", "falling"),
      outside("Little killer ↙ ↗", "little-killer", "rising"),
    ],
  },
];

/** The rules of the whole grid, which have no cells to draw. */
export const NAMED_RULES = [
  "diagonal",
  "main-diagonal",
  "anti-diagonal",
  "anti-knight",
  "anti-king",
  "anti-taxicab",
  "windoku",
  "disjoint",
  "non-consecutive",
  "anti-consecutive",
  "negative-ratio",
  "negative-xv",
  "global-entropy",
  "global-mod",
  "dutch-flatmates",
  "latin",
];

/** The steps of each shape that starts outside the grid. They can also be taken backwards. */
const STEPS: Partial<Record<Shape, Spot[]>> = {
  sight: [
    { row: 1, column: 0 },
    { row: 0, column: 1 },
  ],
  falling: [{ row: 1, column: 1 }],
  rising: [{ row: 1, column: -1 }],
};

/** Whether a rule of this name is drawn on the edge between two cells. */
export function isDot(name: string): boolean {
  return TOOLS.some(({ kinds }) => kinds.some((kind) => kind.shape === "pair" && kind.name === name));
}

export function isCage(kind: Kind): boolean {
  return kind.shape === "set" && kind.number !== undefined;
}

export function isOutside(kind: Kind): boolean {
  return kind.shape in STEPS;
}

/** The cells that a clue at this spot looks along. There are none from within the grid. */
export function cellsSeen(kind: Kind, spot: Spot, geometry: Geometry): number[] {
  if (geometry.isWithinGrid(spot)) return [];
  const steps = (STEPS[kind.shape] ?? []).flatMap((step) => [step, { row: -step.row, column: -step.column }]);
  return steps.flatMap((step) => geometry.ray(spot, step));
}

/** Where a clue of this kind stands that looks along these cells. */
export function spotSeeing(kind: Kind, cells: number[], geometry: Geometry): Spot | undefined {
  const rows = range(-1, geometry.rows + 1);
  const columns = range(-1, geometry.columns + 1);
  const spots = rows.flatMap((row) => columns.map((column) => ({ row, column })));
  return spots.find((spot) => cellsSeen(kind, spot, geometry).join() === cells.join());
}

/** The tool and the kind that would draw a rule. None takes several numbers, such as the factors of a sum. */
export function makerOf(rule: Rule, geometry: Geometry): [Tool, Kind] | undefined {
  if (!/^\d*$/.test(numberOf(rule) ?? "")) return undefined;
  const makers = TOOLS.flatMap((tool) => tool.kinds.map((kind): [Tool, Kind] => [tool, kind]));
  const named = makers.filter(([, kind]) => kind.name === rule.name);
  return named.find(([, kind]) => !isOutside(kind) || spotSeeing(kind, rule.cells, geometry) !== undefined);
}

/** A whisper's usual difference is half of the number of values. */
export function presetOf(kind: Kind, geometry: Geometry): string {
  return kind.name === "whisper"
    ? String(Math.ceil(geometry.values.length / 2))
    : (kind.number?.preset ?? "");
}
