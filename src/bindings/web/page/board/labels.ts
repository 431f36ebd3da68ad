/** What a screen reader says of each spot of a board. */

import type { Rule } from "../engine/protocol.ts";
import { type Drawing, numberOf } from "../puzzle/drawing.ts";
import type { Geometry, Spot } from "../puzzle/geometry.ts";
import type { Flag, Mark } from "./marks.ts";

const FLAG_WORDS: Record<Flag, string> = {
  spare: "spare",
  conflict: "in the conflict",
  culprit: "under a rule of the conflict",
  helpful: "a clue here would help",
  reason: "part of the deduction",
  placed: "placed in this step",
  mistake: "a mistake",
};

export function describeCell(cell: number, mark: Mark, drawing: Drawing): string {
  const { draft, rules, hasUsualBoxes, geometry } = drawing;
  const given = draft.position.values[cell] ?? null;
  const region = draft.regions[cell] ?? null;
  const parts = [geometry.nameOf(cell)];
  if (given !== null) parts.push(`given ${geometry.symbolOf(given)}`);
  else if (mark.entry !== undefined) parts.push(`entered ${geometry.symbolOf(mark.entry)}`);
  else parts.push("empty");
  parts.push(...describeMark(mark, geometry));
  if (!hasUsualBoxes && region !== null) parts.push(`region ${region + 1}`);
  for (const rule of rules) {
    if (rule.cells.includes(cell)) parts.push(describeRule(rule, cell));
  }
  return parts.join(", ");
}

export function describeSpotWithoutCell(spot: Spot, geometry: Geometry): string {
  if (geometry.isWithinGrid(spot)) return "no cell";
  let row = spot.row < 0 ? "top" : "bottom";
  if (spot.row >= 0 && spot.row < geometry.rows) row = `row ${spot.row + 1}`;
  let column = spot.column < 0 ? "left" : "right";
  if (spot.column >= 0 && spot.column < geometry.columns) column = `column ${spot.column + 1}`;
  return `outside, ${row}, ${column}`;
}

function describeMark(
  { value, candidates, struck = [], flag, pencilled }: Mark,
  geometry: Geometry,
): string[] {
  const list = (values: number[]): string => values.map((listed) => geometry.symbolOf(listed)).join(" ");
  const parts = [];
  if (pencilled !== undefined) parts.push(`pencil marks ${list(pencilled)}`);
  if (value !== undefined) parts.push(`solves to ${geometry.symbolOf(value)}`);
  if (candidates !== undefined) parts.push(`candidates ${list(candidates)}`);
  if (struck.length > 0) parts.push(`loses ${list(struck)}`);
  if (flag !== undefined) parts.push(FLAG_WORDS[flag]);
  return parts;
}

function describeRule(rule: Rule, cell: number): string {
  const name = [rule.name, numberOf(rule) ?? ""].join(" ").trim();
  return `${name}, cell ${rule.cells.indexOf(cell) + 1} of ${rule.cells.length}`;
}
