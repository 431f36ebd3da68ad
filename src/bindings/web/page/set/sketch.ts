/** A rule in the making: its kind and cells, and the edit that it comes to. It knows nothing of the page. */

import type { Rule } from "../engine/protocol.ts";
import type { Drawing } from "../puzzle/drawing.ts";
import { changeRules, drawRegion, type Edit } from "../puzzle/edits.ts";
import type { Geometry } from "../puzzle/geometry.ts";
import { isDot, type Kind } from "./tools.ts";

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
        kind.shape === "path"
          ? cells.slice(0, cells.indexOf(cell))
          : cells.filter((chosen) => chosen !== cell),
    };
  }
  return { ...sketch, cells: isFull(sketch) ? [cell] : [...cells, cell] };
}

/**
 * The sketch once a press on `cell` has turned out to start a drag. A path goes on from that cell if it has
 * it, and else starts anew. A set keeps its cells, unless it is one stray cell somewhere else.
 */
export function startDrag(sketch: Sketch, cell: number, geometry: Geometry): Sketch {
  const { kind, cells } = sketch;
  if (kind.shape === "path" && cells.includes(cell))
    return { ...sketch, cells: cells.slice(0, cells.indexOf(cell) + 1) };
  const start = geometry.spotOf(cell);
  const isNear = (other: number): boolean => {
    const { row, column } = geometry.spotOf(other);
    return Math.abs(row - start.row) <= 1 && Math.abs(column - start.column) <= 1;
  };
  const goesOn = kind.shape === "set" && (cells.length > 1 || cells.some(isNear));
  return goesOn ? extend(sketch, cell) : { ...sketch, cells: [cell] };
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

/** A rule on the same cells gives way to it, if it has the same name or would be hidden by it. */
export function toEdit(
  { kind, cells, replaces }: Sketch,
  number: string,
  { geometry, rules }: Drawing,
): Edit {
  if (kind.name === undefined) return drawRegion(cells, typeof replaces === "number" ? replaces : undefined);
  const order = (list: number[]): string => (kind.shape === "sight" ? list : list.toSorted()).join();
  const isRival = (name: string): boolean => name === kind.name || (kind.shape === "pair" && isDot(name));
  const twins = rules.filter((rule) => isRival(rule.name) && order(rule.cells) === order(cells));
  const removed = [...twins, ...(typeof replaces === "object" ? [replaces] : [])];
  const parts = [
    kind.name,
    ...(kind.number === undefined ? [] : [number]),
    cells.map((cell) => geometry.nameOf(cell)).join("+"),
  ];
  return changeRules(
    removed.map((rule) => rule.text),
    [parts.join(":")],
  );
}
