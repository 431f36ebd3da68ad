/** What the page writes on the library's picture. Each mark has a shape, so that none depends on its colour. */

import { svg } from "../dom.ts";
import type { Geometry } from "../puzzle/geometry.ts";

/** The side of a cell in the library's pictures. */
export const CELL = 48;

export type Flag = "spare" | "conflict" | "culprit" | "helpful" | "reason" | "placed" | "mistake";

export interface Mark {
  /** One that has been worked out. */
  value?: number;
  /** A value that a player has entered. */
  entry?: number;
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

/** `isCaged` leaves room for the dashes and the sums of cages. */
export function drawMark(cell: number, geometry: Geometry, mark: Mark, isCaged: boolean): SVGElement {
  const { row, column } = geometry.spotOf(cell);
  const group = svg("g", { transform: `translate(${CELL * column} ${CELL * row})` });
  const value = mark.value ?? mark.entry;
  if (mark.flag !== undefined) group.append(drawFlag(mark.flag));
  if (mark.pencilled !== undefined) group.append(svg("path", { class: "pencilled", d: "M39 0h9v9z" }));
  if (value !== undefined)
    group.append(svg("text", { class: "value", x: 24, y: 35 }, geometry.symbolOf(value)));
  group.append(...drawCandidates(mark, geometry, isCaged));
  return group;
}

/** Each value has a fixed place in a small square grid. */
function drawCandidates(
  { candidates = [], struck = [] }: Mark,
  geometry: Geometry,
  isCaged: boolean,
): SVGElement[] {
  const across = Math.max(2, Math.ceil(Math.sqrt(geometry.values.length)));
  const top = isCaged ? 13 : 4;
  const room = isCaged ? 30 : 40;
  const step = room / across;
  const shapes = [];
  for (const value of candidates) {
    const place = geometry.values.indexOf(value);
    const x = (CELL - room) / 2 + step * ((place % across) + 0.5);
    const y = top + step * (Math.floor(place / across) + 0.5);
    const isStruck = struck.includes(value);
    const style = { class: isStruck ? "candidate struck" : "candidate", "font-size": step * 0.9 };
    shapes.push(svg("text", { ...style, x, y: y + step / 3 }, geometry.symbolOf(value)));
    if (isStruck) shapes.push(svg("path", { class: "strike", d: `M${x - 5} ${y + 5}l10 -10` }));
  }
  return shapes;
}

function drawFlag(flag: Flag): SVGElement {
  const style = { class: `flag ${flag}` };
  switch (flag) {
    case "spare":
    case "placed":
      return svg("circle", { ...style, cx: 24, cy: 24.5, r: 18 });
    case "conflict":
    case "mistake":
      return svg("path", { ...style, d: "M24 3L45 24L24 45L3 24z" });
    case "culprit":
    case "helpful":
    case "reason":
      return svg("rect", { ...style, x: 3, y: 3, width: 42, height: 42, rx: 5 });
  }
}
