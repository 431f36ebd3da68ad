/** A rule in the making, and the edit that it comes to. It is a value, and knows nothing of the page. */

import type { Rule } from "../engine/protocol.ts";
import { cellsOfRegion, type Drawing, numberOf } from "../puzzle/drawing.ts";
import { changeRules, drawRegion, type Edit } from "../puzzle/edits.ts";
import type { Geometry } from "../puzzle/geometry.ts";
import { isCage, isDot, type Kind, presetOf } from "./tools.ts";

export interface Sketch {
  kind: Kind;
  cells: number[];
  number: string;
  /**
   * When its number was last typed. A digit is added to a number that was typed `last`, and replaces any other.
   * One that was typed `earlier` has had cells chosen since.
   */
  typed: "never" | "earlier" | "last";
  /** The rule or the jigsaw region whose place it takes, with the cells that it had. */
  original?: { cells: number[]; rule?: Rule; region?: number };
}

const FIXED_LENGTHS: Partial<Record<Kind["shape"], number>> = { cell: 1, pair: 2 };

export function blankSketch(kind: Kind, geometry: Geometry): Sketch {
  return { kind, cells: [], number: presetOf(kind, geometry), typed: "never" };
}

export function sketchOfRule(kind: Kind, rule: Rule, geometry: Geometry): Sketch {
  const { cells } = rule;
  return {
    kind,
    cells,
    number: numberOf(rule) ?? presetOf(kind, geometry),
    typed: "never",
    original: { cells, rule },
  };
}

/** The blank sketch after this one. A number that was typed for a new line or dot stays for the next. */
export function nextSketch({ kind, number, original }: Sketch, geometry: Geometry): Sketch {
  const blank = blankSketch(kind, geometry);
  return kind.number?.preset !== undefined && original === undefined ? { ...blank, number } : blank;
}

/** The same cells as another kind of rule. A cage keeps its number too. */
export function withKind(sketch: Sketch, kind: Kind, geometry: Geometry): Sketch {
  if (isCage(kind)) return { ...sketch, kind };
  return { ...sketch, kind, number: presetOf(kind, geometry), typed: "never" };
}

export function withNumber(sketch: Sketch, number: string): Sketch {
  return { ...sketch, number, typed: "last" };
}

export function withDigit(sketch: Sketch, digit: string): Sketch {
  return withNumber(sketch, sketch.typed === "last" ? sketch.number + digit : digit);
}

function withCells(sketch: Sketch, cells: number[]): Sketch {
  return { ...sketch, cells, typed: sketch.typed === "never" ? "never" : "earlier" };
}

/** A cell that it has already is dropped, and in a path so are those after it. */
export function toggle(sketch: Sketch, cell: number): Sketch {
  const { kind, cells } = sketch;
  if (!cells.includes(cell)) return withCells(sketch, isFull(sketch) ? [cell] : [...cells, cell]);
  if (kind.shape === "path") return withCells(sketch, cells.slice(0, cells.indexOf(cell)));
  return withCells(
    sketch,
    cells.filter((chosen) => chosen !== cell),
  );
}

/** A stroke that goes back on a path takes back its last cell, and one that returns to its start closes it. */
export function extend(sketch: Sketch, cell: number): Sketch {
  const { kind, cells } = sketch;
  if (kind.shape === "path" && cells.at(-2) === cell) return withCells(sketch, cells.slice(0, -1));
  const closes = kind.shape === "path" && cells.length > 2 && cells.lastIndexOf(cell) === 0;
  if ((cells.includes(cell) && !closes) || isFull(sketch)) return sketch;
  return withCells(sketch, [...cells, cell]);
}

/** Whether a drag from this cell is meant for a new rule, and not for the one in the sketch. */
export function isLeftByDrag(sketch: Sketch, cell: number, geometry: Geometry): boolean {
  const { kind, cells, original } = sketch;
  if (cells.length === 0 || cells.includes(cell)) return false;
  if (!isCage(kind)) return original === undefined && hasTypedClue(sketch);
  const start = geometry.spotOf(cell);
  const isNear = (other: number): boolean => {
    const { row, column } = geometry.spotOf(other);
    return Math.abs(row - start.row) <= 1 && Math.abs(column - start.column) <= 1;
  };
  return !isDeliberate(sketch) || !cells.some(isNear);
}

/**
 * The sketch once a press on `cell` has turned out to start a drag. A path goes on from that cell if it has
 * it, and else starts anew. A set keeps its cells, unless it has just one, which may be from a stray click.
 */
export function startDrag(sketch: Sketch, cell: number): Sketch {
  const { kind, cells } = sketch;
  if (kind.shape === "path" && cells.includes(cell))
    return withCells(sketch, cells.slice(0, cells.indexOf(cell) + 1));
  const goesOn = kind.shape === "set" && (cells.length > 1 || isDeliberate(sketch));
  return goesOn ? extend(sketch, cell) : withCells(sketch, [cell]);
}

export function isFull({ kind, cells }: Sketch): boolean {
  return cells.length === FIXED_LENGTHS[kind.shape];
}

/** Whether it has no cells, or is a rule of the puzzle with just the cells and the number that it had. */
export function isUntouched({ cells, typed, original }: Sketch): boolean {
  return cells.length === 0 || (typed === "never" && String(cells) === String(original?.cells));
}

/** Whether the puzzle no longer has the rule or the region that it would replace. */
export function isOutdated({ original }: Sketch, { draft, rules }: Drawing): boolean {
  if (original === undefined) return false;
  const { cells, rule, region = null } = original;
  if (rule !== undefined) return !rules.some(({ text }) => text === rule.text);
  return String(cellsOfRegion(draft, region)) !== String(cells);
}

/** Whether it has taken more than one click. */
function isDeliberate(sketch: Sketch): boolean {
  return !isUntouched(sketch) && (sketch.cells.length > 1 || sketch.typed !== "never");
}

/** Whether its number was typed, and it has the cells for a rule. Only such a sketch is added without Enter. */
export function hasTypedClue({ kind, cells, typed }: Sketch): boolean {
  const fewestCells = needsTypedNumber(kind) ? 1 : 2;
  return typed !== "never" && cells.length >= fewestCells;
}

/** Whether choosing this cell begins the next rule: a number that is typed after the cells finishes a cage. */
export function isFinishedBy({ kind, cells, typed }: Sketch, cell: number): boolean {
  return isCage(kind) && typed === "last" && !cells.includes(cell);
}

/** Whether there is a number to type, or an old rule to adjust, so that the end of a stroke is not its end. */
export function waitsForEnter({ kind, original }: Sketch): boolean {
  return needsTypedNumber(kind) || original !== undefined;
}

function needsTypedNumber({ number }: Kind): boolean {
  return number !== undefined && number.preset === undefined;
}

/** Only a killer cage may go without its number. */
export function hasValidNumber({ kind, number }: Sketch): boolean {
  return kind.number === undefined || (kind.name === "cage" ? /^\d*$/ : /^\d+$/).test(number.trim());
}

/** A rule on the same cells gives way to it, if it has the same name or would be hidden by it. */
export function toEdit({ kind, cells, number, original }: Sketch, { geometry, rules }: Drawing): Edit {
  if (kind.name === undefined) return drawRegion(cells, original?.region);
  const order = (list: number[]): string => (kind.shape === "sight" ? list : list.toSorted()).join();
  const isRival = (name: string): boolean => name === kind.name || (kind.shape === "pair" && isDot(name));
  const removed = rules.filter((rule) => isRival(rule.name) && order(rule.cells) === order(cells));
  if (original?.rule !== undefined) removed.push(original.rule);
  const parts = [kind.name];
  if (kind.number !== undefined) parts.push(number.trim());
  parts.push(cells.map((cell) => geometry.nameOf(cell)).join("+"));
  return changeRules(
    removed.map((rule) => rule.text),
    [parts.join(":")],
  );
}
