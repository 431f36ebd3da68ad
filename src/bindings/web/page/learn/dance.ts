/** The moves that the `dlx` engine made, replayed on its matrix. */

import { type Child, html } from "../dom.ts";
import type { Dance, Move } from "../engine/protocol.ts";
import { type MatrixState, matrixTable } from "../matrix.ts";
import { counted } from "../words.ts";
import { stepper } from "./stepper.ts";

export function showDance({ matrix, steps, isCut }: Dance): Child[] {
  const words = html("p", { class: "step", "aria-live": "polite" });
  const table = html("div");
  const covers = counted(steps.filter(({ move }) => move === "solution").length, "cover");
  const ending = isCut
    ? ` The search goes on; so far it has found ${covers}.`
    : ` The search is over, with ${covers}.`;
  const show = (place: number): void => {
    const step = steps[place - 1];
    const said = step === undefined ? "Every option is linked in." : describe(step, matrix.items);
    words.textContent = `${place} of ${steps.length}. ${said}${place === steps.length ? ending : ""}`;
    table.replaceChildren(matrixTable(matrix, stateAfter(steps.slice(0, place))));
  };
  return [stepper("Move of the search", steps.length, show), words, table];
}

function stateAfter(steps: Move[]): MatrixState {
  const chosen: number[] = [];
  const covered: number[] = [];
  const hidden: number[][] = [];
  for (const step of steps) {
    if (step.move === "try") chosen.push(step.option);
    else if (step.move === "take-back") chosen.pop();
    else if (step.move === "cover") {
      covered.push(step.item);
      hidden.push(step.hidden);
    } else if (step.move === "uncover") {
      covered.pop();
      hidden.pop();
    }
  }
  const last = steps.at(-1);
  const item = last !== undefined && "item" in last ? last.item : undefined;
  return { chosen, covered, hidden: hidden.flat(), item, options: last === undefined ? [] : optionsOf(last) };
}

function optionsOf(step: Move): number[] {
  if ("option" in step) return [step.option];
  if ("options" in step) return step.options;
  if ("hidden" in step) return step.hidden;
  return "restored" in step ? step.restored : [];
}

function describe(step: Move, items: string[]): string {
  const numbers = optionsOf(step).map((option) => option + 1);
  const options =
    numbers.length === 0 ? "no option" : `option${numbers.length > 1 ? "s" : ""} ${numbers.join(", ")}`;
  const item = "item" in step ? (items[step.item] ?? "") : "";
  switch (step.move) {
    case "choose":
      return `Choose item ${item}, since none has fewer options left: it has ${options}.`;
    case "cover":
      return `${step.is_coloured ? "Give a colour to" : "Cover"} item ${item}, which unlinks ${options}.`;
    case "try":
      return `Try ${options}.`;
    case "dead-end":
      return `Item ${item} has no option left: a dead end.`;
    case "solution":
      return `A cover: ${options}.`;
    case "uncover":
      return `Uncover item ${item}, which links ${options} in again.`;
    case "take-back":
      return `Take back ${options}.`;
  }
}
