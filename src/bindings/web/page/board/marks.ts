/** What the page writes on the library's picture. Each mark has a shape of its own, and words. */

import { svg } from "../dom.ts";
import { spotOf, symbolOf } from "../puzzle/cells.ts";

/** The side of a cell in the library's pictures. */
export const CELL = 48;

const FLAG_WORDS = {
  spare: "spare",
  conflict: "in the conflict",
  culprit: "under a rule of the conflict",
  helpful: "a clue here would help",
  reason: "part of the deduction",
  placed: "placed in this step",
};

export type Flag = keyof typeof FLAG_WORDS;

export interface Mark {
  /** One that is not given. */
  value?: number;
  candidates?: number[];
  /** Candidates that are crossed out. */
  struck?: number[];
  flag?: Flag;
  /** What the puzzle's own pencil marks allow. */
  pencilled?: number[];
}

/** By cell. */
export type Marks = Map<number, Mark>;

export function addMark(marks: Marks, cell: number, mark: Mark): void {
  marks.set(cell, { ...marks.get(cell), ...mark });
}

export function describeMark({ value, candidates, struck, flag, pencilled }: Mark): string[] {
  const list = (values: number[]): string => values.map(symbolOf).join(" ");
  return [
    pencilled === undefined ? "" : `pencil marks ${list(pencilled)}`,
    value === undefined ? "" : `solves to ${symbolOf(value)}`,
    candidates === undefined ? "" : `candidates ${list(candidates)}`,
    struck === undefined ? "" : `loses ${list(struck)}`,
    flag === undefined ? "" : FLAG_WORDS[flag],
  ].filter((words) => words !== "");
}

/** `isCaged` leaves room for the dashes and the sums of cages. */
export function drawMark(cell: number, side: number, mark: Mark, isCaged: boolean): SVGElement {
  const { row, column } = spotOf(cell, side);
  const group = svg("g", { transform: `translate(${CELL * column} ${CELL * row})` });
  if (mark.flag !== undefined) group.append(drawFlag(mark.flag));
  if (mark.pencilled !== undefined) group.append(svg("path", { class: "pencilled", d: "M39 0h9v9z" }));
  if (mark.value !== undefined)
    group.append(svg("text", { class: "value", x: 24, y: 35 }, symbolOf(mark.value)));

  const across = Math.ceil(Math.sqrt(side));
  const [top, room] = isCaged ? [13, 30] : [4, 40];
  const step = room / across;
  for (const value of mark.candidates ?? []) {
    const place = spotOf(value - 1, across);
    const [x, y] = [(CELL - room) / 2 + step * (place.column + 0.5), top + step * (place.row + 0.5)];
    const isStruck = mark.struck?.includes(value) ?? false;
    const style = { class: isStruck ? "candidate struck" : "candidate", "font-size": step * 0.9 };
    group.append(svg("text", { ...style, x, y: y + step / 3 }, symbolOf(value)));
    if (isStruck) group.append(svg("path", { class: "strike", d: `M${x - 5} ${y + 5}l10 -10` }));
  }
  return group;
}

function drawFlag(flag: Flag): SVGElement {
  const style = { class: `flag ${flag}` };
  switch (flag) {
    case "spare":
    case "placed":
      return svg("circle", { ...style, cx: 24, cy: 24.5, r: 18 });
    case "conflict":
      return svg("path", { ...style, d: "M24 3L45 24L24 45L3 24z" });
    case "culprit":
    case "helpful":
    case "reason":
      return svg("rect", { ...style, x: 3, y: 3, width: 42, height: 42, rx: 5 });
  }
}
