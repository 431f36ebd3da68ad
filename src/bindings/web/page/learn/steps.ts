/** A rated solution, one deduction at a time. */

import type { Board } from "../board/board.ts";
import { describeDeduction, markDeduction } from "../board/deduction.ts";
import type { Marks } from "../board/marks.ts";
import { type Child, html } from "../dom.ts";
import type { Position, Rated } from "../engine/protocol.ts";
import type { Drawing } from "../puzzle/drawing.ts";
import { counted, title } from "../words.ts";
import { stepper } from "./stepper.ts";

const SCALES: Record<Rated["scale"], string> = {
  quadrille: "quadrille's scale for cages, lines and dots",
  "sudoku-explainer": "the scale of Sudoku Explainer",
};

export function showSteps(rated: Rated, drawing: Drawing, board: Board): Child[] {
  const { rating, scale, technique, steps = [], positions } = rated;
  const { draft, geometry } = drawing;
  const words = html("div", { class: "step", "aria-live": "polite" });
  const show = (place: number): void => {
    const step = steps[place];
    const position = positions[place] ?? draft.position;
    const marks = marksOf(position, drawing);
    if (step === undefined) {
      const isFull = !position.values.includes(null);
      const ending = isFull ? "Solved." : "From here on it takes nested chains, which are not shown.";
      words.replaceChildren(html("h3", {}, ending));
    } else {
      markDeduction(marks, step, geometry);
      words.replaceChildren(...describeDeduction(step, `${place + 1} of ${steps.length}`, geometry));
    }
    board.annotate(marks);
  };
  const hardest = technique === null ? "" : `, for ${title(technique).toLowerCase()}`;
  const rest = ` on ${SCALES[scale]}${hardest}. ${counted(steps.length, "step")}.`;
  return [
    html("p", {}, "Rated ", html("strong", {}, rating ?? ""), rest),
    stepper("Step of the solution", steps.length, show),
    words,
  ];
}

/** What a position has beside the givens. */
function marksOf(position: Position, { draft, geometry }: Drawing): Marks {
  const marks: Marks = new Map();
  position.values.forEach((value, cell) => {
    if (value === null) marks.set(cell, { candidates: position.marks[cell] ?? geometry.values });
    else if (draft.position.values[cell] === null) marks.set(cell, { value });
  });
  return marks;
}
