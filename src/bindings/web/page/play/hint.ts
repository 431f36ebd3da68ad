/** A hint as words, and as marks on the board. */

import { describeDeduction, markDeduction } from "../board/deduction.ts";
import { addMark, type Marks } from "../board/marks.ts";
import { type Child, html } from "../dom.ts";
import type { Hint, Mistake } from "../engine/protocol.ts";
import type { Geometry } from "../puzzle/geometry.ts";
import { counted, VERDICT_WORDS } from "../words.ts";
import type { Game } from "./game.ts";

/** There are no words if the time ran out. */
export function describeHint({ verdict, mistakes, placed, steps }: Hint, game: Game): Child[] | undefined {
  const { geometry } = game.drawing;
  if (verdict === "unknown") return undefined;
  if (verdict !== "unique") return [`${VERDICT_WORDS[verdict]}. Only a puzzle with one solution has hints.`];
  if (mistakes.length > 0) {
    const heading = html("h3", {}, counted(mistakes.length, "mistake"));
    return [heading, ...mistakes.map((mistake) => html("p", {}, describeMistake(mistake, geometry)))];
  }
  if (game.isFull) return [html("h3", {}, "Solved.")];
  if (placed === null) return undefined;
  if (steps.length === 0) {
    const placement = `${placed.cell} = ${geometry.symbolOf(placed.value)}`;
    return [html("p", {}, `No known step applies here. The solution has ${placement}.`)];
  }
  return steps.flatMap((step, place) => describeDeduction(step, `${place + 1} of ${steps.length}`, geometry));
}

/** It does not give the right value away. */
function describeMistake({ kind, cell, value }: Mistake, geometry: Geometry): string {
  if (kind === "entry") return `The ${geometry.symbolOf(value)} in ${cell} is wrong.`;
  return `The pencil marks in ${cell} lack its value.`;
}

/** The player's marks, with those of the hint. */
export function marksOfHint({ mistakes, placed, steps }: Hint, game: Game): Marks {
  const { marks } = game;
  const { geometry } = game.drawing;
  for (const { cell } of mistakes) addMark(marks, geometry.cellNamed(cell), { flag: "mistake" });
  for (const step of steps) markDeduction(marks, step, geometry);
  if (placed !== null) marks.set(geometry.cellNamed(placed.cell), { value: placed.value, flag: "placed" });
  return marks;
}
