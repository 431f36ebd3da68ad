/** An analysis as words, buttons, and marks on the board. */

import { addMark, type Marks } from "../board/marks.ts";
import { button, type Child, html } from "../dom.ts";
import type { Ambiguous, Broken, Drawing, Unique } from "../engine/protocol.ts";
import { cellNamed, nameOf, symbolOf, valueOf } from "../puzzle/cells.ts";
import { changeRules, type Edit, setGiven } from "../puzzle/edits.ts";
import type { Store } from "../puzzle/store.ts";
import { counted } from "../words.ts";

export interface Advice {
  words: Child[];
  marks: Marks;
}

type Offer = [label: string, edit: Edit];

export function advise(analysis: Unique | Ambiguous | Broken, store: Store): Advice {
  const { drawing } = store;
  const findings =
    analysis.verdict === "unique"
      ? onSpare(analysis, drawing)
      : analysis.verdict === "multiple"
        ? onOpen(analysis, drawing)
        : onConflict(analysis, drawing);
  return present(findings, store);
}

/** For a puzzle that has no solution, but has this one without its pencil marks. */
export function adviseOnMarks(solution: string, store: Store): Advice {
  const { side, givens, marks: pencilled } = store.drawing.draft;
  const lacksItsValue = (cell: number): boolean =>
    !pencilled[cell]?.includes(valueOf(solution.charAt(cell), side) ?? 0);
  const cells = Object.keys(pencilled).map(Number).filter(lacksItsValue);
  const names = cells.map((cell) => nameOf(cell, side)).join(", ");
  const marks: Marks = new Map(cells.map((cell) => [cell, { flag: "culprit" }]));
  const remove: Edit = (draft) =>
    cells.reduce((edited, cell) => setGiven(cell, givens[cell] ?? 0)(edited), draft);
  const words = `The pencil marks leave no solution. Without those in ${names}, there is one.`;
  return present([words, marks, [["Remove those pencil marks", remove]]], store);
}

function present([words, marks, offers]: [string, Marks, Offer[]], store: Store): Advice {
  const { drawing } = store;
  // Advice holds for one puzzle only, so a second click that waits behind the first does nothing.
  const take = (edit: Edit): void =>
    void store.edit((draft) => (draft === drawing.draft ? edit(draft) : draft));
  const buttons = offers.map(([label, edit]) => button(label, take.bind(null, edit)));
  const row = html("div", { class: "offers" }, ...buttons);
  // The second click of a double click may land on the next advice, which nobody has read yet.
  const dropRepeat = (event: MouseEvent): void => {
    if (event.detail > 1) event.stopPropagation();
  };
  row.addEventListener("click", dropRepeat, { capture: true });
  return { words: [html("p", {}, words), row], marks };
}

function removals(cells: string[], rules: string[], side: number): Offer[] {
  return [
    ...cells.map((name): Offer => [`Remove ${name}`, setGiven(cellNamed(name, side), 0)]),
    ...rules.map((rule): Offer => [`Remove ${rule}`, changeRules([rule])]),
  ];
}

function onSpare(
  { spare, spare_rules: rules = [] }: Unique,
  { draft: { side } }: Drawing,
): [string, Marks, Offer[]] {
  const marks: Marks = new Map(spare.map((name) => [cellNamed(name, side), { flag: "spare" }]));
  const count = spare.length + rules.length;
  const words =
    count === 0
      ? "It is minimal: every clue is needed."
      : `${counted(count, "clue")} can go, each taken alone.${spare.length > 0 ? " Spare givens have a dashed ring." : ""}`;
  return [words, marks, removals(spare, rules, side)];
}

function onOpen({ candidates, add }: Ambiguous, { draft: { side } }: Drawing): [string, Marks, Offer[]] {
  const marks: Marks = new Map();
  for (const [name, values] of Object.entries(candidates)) {
    const [only = 0] = values;
    if (values.length < side)
      marks.set(cellNamed(name, side), values.length === 1 ? { value: only } : { candidates: values });
  }
  const clues = Object.entries(add);
  const [name = "", value = 0] = clues[0] ?? [];
  addMark(marks, cellNamed(name, side), { flag: "helpful" });
  const edits = clues.map(([own, given]) => setGiven(cellNamed(own, side), given));
  const addAll: Edit = (draft) => edits.reduce((own, edit) => edit(own), draft);
  const offers: Offer[] = [[`Add ${name} = ${symbolOf(value)}`, setGiven(cellNamed(name, side), value)]];
  if (clues.length > 1) offers.push([`Add all ${clues.length}`, addAll]);
  const words =
    "Each cell shows the values that it has in some solution, unless it can have any. " +
    `${counted(clues.length, "more given")} would make it unique, starting in the dashed square.`;
  return [words, marks, offers];
}

function onConflict(analysis: Broken, { draft: { side }, rules }: Drawing): [string, Marks, Offer[]] {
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
  for (const name of conflict) marks.set(cellNamed(name, side), { flag: "conflict" });

  const cellsOf = (cage: string): string | undefined => cage.split(":")[2];
  const mend = (cage: string): Offer => [
    `Change to ${cage}`,
    changeRules(
      repairRules.filter((own) => own.startsWith("cage:") && cellsOf(own) === cellsOf(cage)),
      [cage],
    ),
  ];
  const offers = [...corrections.map(mend), ...removals(repairs, repairRules, side)];
  // Rules are long to spell out, and would push the remedy out of sight.
  const parts = [...conflict, ...(culprits.length > 2 ? [counted(culprits.length, "rule")] : culprits)];
  if (parts.length === 0)
    return [
      "No given, cage or line is at fault. The rules of the whole grid allow no solution; see Rules.",
      marks,
      offers,
    ];
  const words = [
    `The conflict is ${parts.join(", ")}.`,
    conflict.length > 0 ? "Its givens are in diamonds." : "",
    ruled.length > 0 ? "The cells of its rules are framed." : "",
    offers.length > 0 ? "Any one of these changes mends it." : "Removing one clue is not enough.",
  ];
  return [words.join(" "), marks, offers];
}
