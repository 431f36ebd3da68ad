/** An analysis as words, marks on the board, and changes to offer. */

import { addMark, type Marks } from "../board/marks.ts";
import type { Ambiguous, Broken, CellName, Unique } from "../engine/protocol.ts";
import type { Drawing } from "../puzzle/drawing.ts";
import { changeRules, type Edit, inTurn, removeMarks, setGiven } from "../puzzle/edits.ts";
import type { Geometry } from "../puzzle/geometry.ts";
import { counted } from "../words.ts";

export type Offer = [label: string, edit: Edit];

export interface Advice {
  words: string;
  marks: Marks;
  offers: Offer[];
}

export function advise(analysis: Unique | Ambiguous | Broken, drawing: Drawing): Advice {
  switch (analysis.verdict) {
    case "unique":
      return onSpare(analysis, drawing);
    case "multiple":
      return onOpen(analysis, drawing);
    case "none":
      return onConflict(analysis, drawing);
  }
}

/** For a puzzle that has no solution, but has this one without its pencil marks. */
export function adviseOnMarks(solution: number[], { draft: { position }, geometry }: Drawing): Advice {
  const lacksItsValue = (cell: number): boolean => !position.marks[cell]?.includes(solution[cell] ?? -1);
  const cells = Object.keys(position.marks).map(Number).filter(lacksItsValue);
  const names = cells.map((cell) => geometry.nameOf(cell)).join(", ");
  return {
    words: `The pencil marks leave no solution. Without those in ${names}, there is one.`,
    marks: new Map(cells.map((cell) => [cell, { flag: "culprit" }])),
    offers: [["Remove those pencil marks", inTurn(cells.map(removeMarks))]],
  };
}

/** For two givens that break a rule by themselves. This takes no search. */
export function adviseOnClash(cells: [CellName, CellName], { geometry }: Drawing): Advice {
  return {
    words: `${cells.join(" and ")} clash. They are in diamonds.`,
    marks: new Map(cells.map((name) => [geometry.cellNamed(name), { flag: "conflict" }])),
    offers: removals(cells, [], geometry),
  };
}

function removals(cells: CellName[], rules: string[], geometry: Geometry): Offer[] {
  return [
    ...cells.map((name): Offer => [`Remove ${name}`, setGiven(geometry.cellNamed(name), null)]),
    ...rules.map((rule): Offer => [`Remove ${rule}`, changeRules([rule])]),
  ];
}

function onSpare({ spare, spare_rules: rules = [] }: Unique, { geometry }: Drawing): Advice {
  const marks: Marks = new Map(spare.map((name) => [geometry.cellNamed(name), { flag: "spare" }]));
  const count = spare.length + rules.length;
  const rings = spare.length > 0 ? " Spare givens have a dashed ring." : "";
  const words =
    count === 0
      ? "It is minimal: every clue is needed."
      : `${counted(count, "clue")} can go, each taken alone.${rings}`;
  return { words, marks, offers: removals(spare, rules, geometry) };
}

function onOpen({ candidates, add }: Ambiguous, { geometry }: Drawing): Advice {
  const marks: Marks = new Map();
  for (const [name, values] of Object.entries(candidates)) {
    const [only = 0] = values;
    if (values.length < geometry.values.length)
      marks.set(geometry.cellNamed(name), values.length === 1 ? { value: only } : { candidates: values });
  }
  const clues = Object.entries(add);
  const edits = clues.map(([name, value]) => setGiven(geometry.cellNamed(name), value));
  const [firstName = "", firstValue = 0] = clues[0] ?? [];
  addMark(marks, geometry.cellNamed(firstName), { flag: "helpful" });
  const offers: Offer[] = [
    [`Add ${firstName} = ${geometry.symbolOf(firstValue)}`, inTurn(edits.slice(0, 1))],
  ];
  if (clues.length > 1) offers.push([`Add all ${clues.length}`, inTurn(edits)]);
  const words =
    "Each cell shows the values that it has in some solution, unless it can have any. " +
    `${counted(clues.length, "more given")} would make it unique, starting in the dashed square.`;
  return { words, marks, offers };
}

function onConflict(analysis: Broken, { geometry, rules }: Drawing): Advice {
  const {
    conflict,
    repairs,
    conflict_rules: culprits = [],
    repair_rules: repairRules = [],
    corrections = [],
  } = analysis;
  const ruled = rules.filter((rule) => culprits.includes(rule.text)).flatMap((rule) => rule.cells);
  const marks: Marks = new Map();
  for (const cell of ruled) marks.set(cell, { flag: "culprit" });
  for (const name of conflict) marks.set(geometry.cellNamed(name), { flag: "conflict" });

  const cellsOf = (cage: string): string | undefined => cage.split(":")[2];
  const correct = (cage: string): Offer => {
    const wrong = repairRules.filter((rule) => rule.startsWith("cage:") && cellsOf(rule) === cellsOf(cage));
    return [`Change to ${cage}`, changeRules(wrong, [cage])];
  };
  const offers = [...corrections.map(correct), ...removals(repairs, repairRules, geometry)];
  // Rules are long to spell out, and would push the remedy out of sight.
  const parts = [...conflict, ...(culprits.length > 2 ? [counted(culprits.length, "rule")] : culprits)];
  if (parts.length === 0) {
    const words =
      "No given, cage or line is at fault. The rules of the whole grid allow no solution; see Rules.";
    return { words, marks, offers };
  }
  const sentences = [
    `The conflict is ${parts.join(", ")}.`,
    conflict.length > 0 ? "Its givens are in diamonds." : "",
    ruled.length > 0 ? "The cells of its rules are framed." : "",
    offers.length > 0 ? "Any one of these changes mends it." : "Removing one clue is not enough.",
  ];
  return { words: sentences.join(" "), marks, offers };
}
