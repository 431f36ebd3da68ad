/** A rule in the making: its kind and cells, and the edit that it comes to. It knows nothing of the page. */

import type { Drawing, Rule } from "../engine/protocol.ts";
import { nameOf } from "../puzzle/cells.ts";
import { changeRules, drawRegion, type Edit } from "../puzzle/edits.ts";
import type { Kind } from "./tools.ts";

export interface Sketch {
  kind: Kind;
  cells: number[];
  /** The rule, or the number of the region, whose place it takes. */
  replaces?: Rule | number;
}

const FIXED_LENGTHS: Partial<Record<Kind["shape"], number>> = { cell: 1, pair: 2 };

/** A cell that it has already is dropped, and in a path so are those after it. */
export function toggle(sketch: Sketch, cell: number): Sketch {
  const { kind, cells } = sketch;
  if (cells.includes(cell)) {
    return {
      ...sketch,
      cells:
        kind.shape === "path" ? cells.slice(0, cells.indexOf(cell)) : cells.filter((own) => own !== cell),
    };
  }
  return { ...sketch, cells: isFull(sketch) ? [cell] : [...cells, cell] };
}

/** A stroke that goes back on a path takes back its last cell, and one that returns to its start closes it. */
export function extend(sketch: Sketch, cell: number): Sketch {
  const { kind, cells } = sketch;
  if (kind.shape === "path" && cells.at(-2) === cell) return { ...sketch, cells: cells.slice(0, -1) };
  const closes = kind.shape === "path" && cells.length > 2 && cells.lastIndexOf(cell) === 0;
  return (cells.includes(cell) && !closes) || isFull(sketch)
    ? sketch
    : { ...sketch, cells: [...cells, cell] };
}

export function isFull({ kind, cells }: Sketch): boolean {
  return cells.length === FIXED_LENGTHS[kind.shape];
}

/** Whether there is a number to type, or an old rule to adjust, so that the end of a stroke is not its end. */
export function waitsForEnter({ kind, replaces }: Sketch): boolean {
  return (kind.number !== undefined && kind.number.preset === undefined) || replaces !== undefined;
}

/** A rule of the same name on the same cells gives way to it. */
export function toEdit({ kind, cells, replaces }: Sketch, number: string, { draft, rules }: Drawing): Edit {
  if (kind.name === undefined) return drawRegion(cells, typeof replaces === "number" ? replaces : undefined);
  const order = (own: number[]): string => (kind.shape === "sight" ? own : own.toSorted()).join();
  const twins = rules.filter((rule) => rule.name === kind.name && order(rule.cells) === order(cells));
  const removed = [...twins, ...(typeof replaces === "object" ? [replaces] : [])];
  const note = [
    kind.name,
    ...(kind.number === undefined ? [] : [number]),
    cells.map((cell) => nameOf(cell, draft.side)).join("+"),
  ];
  return changeRules(
    removed.map((rule) => rule.text),
    [note.join(":")],
  );
}
