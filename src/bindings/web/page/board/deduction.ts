/** A step of a solution, in words and as marks on the board. */

import { type Child, html } from "../dom.ts";
import type { Deduction } from "../engine/protocol.ts";
import type { Geometry } from "../puzzle/geometry.ts";
import { sentence, title } from "../words.ts";
import { addMark, type Marks } from "./marks.ts";

/** `place` says which of the steps it is. */
export function describeDeduction(step: Deduction, place: string, geometry: Geometry): Child[] {
  const effects = step.removed.map(({ cell, value }) => `${cell} ≠ ${geometry.symbolOf(value)}`);
  if (step.placed !== null) effects.unshift(`${step.placed.cell} = ${geometry.symbolOf(step.placed.value)}`);
  const startsWithCell = /^r\d/.test(step.reason);
  return [
    html("h3", {}, `${place}: ${title(step.technique)}, ${step.rating}`),
    html("p", {}, startsWithCell ? step.reason : sentence(step.reason), "."),
    html("p", {}, "So ", html("strong", {}, effects.join(", ")), "."),
  ];
}

export function markDeduction(marks: Marks, step: Deduction, geometry: Geometry): void {
  for (const name of step.cells) addMark(marks, geometry.cellNamed(name), { flag: "reason" });
  for (const { cell: name, value } of step.removed) {
    const cell = geometry.cellNamed(name);
    addMark(marks, cell, { struck: [...(marks.get(cell)?.struck ?? []), value] });
  }
  if (step.placed !== null)
    marks.set(geometry.cellNamed(step.placed.cell), { value: step.placed.value, flag: "placed" });
}
