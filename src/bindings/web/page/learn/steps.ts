/** A rated solution, one deduction at a time. */

import type { Board } from "../board/board.ts";
import { addMark, type Marks } from "../board/marks.ts";
import { type Child, html } from "../dom.ts";
import type { Deduction, Draft, Rated } from "../engine/protocol.ts";
import { cellNamed, range, symbolOf } from "../puzzle/cells.ts";
import { VERDICT_WORDS } from "../set/verdict.ts";
import { counted, sentence, title } from "../words.ts";
import { stepper } from "./stepper.ts";

export function showSteps(rated: Rated, puzzle: Draft, board: Board): Child[] {
  const { verdict, rating, technique, steps = [], positions } = rated;
  if (rating === null)
    return [
      `${VERDICT_WORDS[verdict]}. Only a puzzle with one solution has a rating; set or generate one first.`,
    ];

  const words = html("div", { class: "step", "aria-live": "polite" });
  const show = (place: number): void => {
    const [step, position = puzzle] = [steps[place], positions[place]];
    board.annotate(marksOf(position, puzzle, step));
    const end = position.givens.includes(0)
      ? "From here on it takes nested chains, which are not shown."
      : "Solved.";
    words.replaceChildren(
      ...(step === undefined ? [html("h3", {}, end)] : describe(step, place, steps.length)),
    );
  };
  const hardest = technique === null ? "" : `, for ${title(technique).toLowerCase()}`;
  const scale =
    rated.scale === "quadrille"
      ? "quadrille's scale for cages, lines and dots"
      : "the scale of Sudoku Explainer";
  return [
    html(
      "p",
      {},
      "Rated ",
      html("strong", {}, rating),
      ` on ${scale}${hardest}. ${counted(steps.length, "step")}.`,
    ),
    stepper("Step of the solution", steps.length, show),
    words,
  ];
}

function describe(step: Deduction, place: number, count: number): Child[] {
  const effects = [
    ...(step.placed === null ? [] : [`${step.placed.cell} = ${symbolOf(step.placed.value)}`]),
    ...step.removed.map(({ cell, value }) => `${cell} ≠ ${symbolOf(value)}`),
  ];
  return [
    html("h3", {}, `${place + 1} of ${count}: ${title(step.technique)}, ${step.rating}`),
    html("p", {}, /^r\d/.test(step.reason) ? step.reason : sentence(step.reason), "."),
    html("p", {}, "So ", html("strong", {}, effects.join(", ")), "."),
  ];
}

/** The position before a step, with the step marked on it. */
function marksOf(position: Draft, { givens, side }: Draft, step: Deduction | undefined): Marks {
  const marks: Marks = new Map();
  position.givens.forEach((value, cell) => {
    if (value === 0) marks.set(cell, { candidates: position.marks[cell] ?? range(1, side + 1) });
    else if (givens[cell] === 0) marks.set(cell, { value });
  });
  for (const name of step?.cells ?? []) addMark(marks, cellNamed(name, side), { flag: "reason" });
  for (const { cell: name, value } of step?.removed ?? []) {
    const cell = cellNamed(name, side);
    addMark(marks, cell, { struck: [...(marks.get(cell)?.struck ?? []), value] });
  }
  if (step?.placed)
    marks.set(cellNamed(step.placed.cell, side), { value: step.placed.value, flag: "placed" });
  return marks;
}
