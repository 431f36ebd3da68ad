/** Turns the moves of a mouse, a pen or a finger into the spots that it passes. */

import type { Spot } from "../puzzle/geometry.ts";
import { range } from "../range.ts";
import type { Board } from "./board.ts";

/** A stroke enters a cell this near to its middle, so that it can cross a corner to go diagonally. */
const REACH = 0.45;
/** A quick stroke leaves gaps between its events, which are filled in at this pace. */
const SAMPLES_PER_CELL = 4;

/** The board's cursor says where. */
export interface StrokeListener {
  press(): void;
  enter(): void;
  release(hasMoved: boolean): void;
}

export function followStrokes(board: Board, listener: StrokeListener): void {
  let stroke: { point: Spot; spot: Spot; hasMoved: boolean } | undefined;
  const spotAround = ({ row, column }: Spot): Spot => ({ row: Math.floor(row), column: Math.floor(column) });

  board.grid.onpointerdown = (event): void => {
    const point = board.locate(event.clientX, event.clientY);
    if (!event.isPrimary || event.button !== 0 || !board.has(spotAround(point))) return;
    event.preventDefault();
    board.grid.setPointerCapture(event.pointerId);
    stroke = { point, spot: spotAround(point), hasMoved: false };
    board.focus(stroke.spot);
    listener.press();
  };

  board.grid.onpointermove = (event): void => {
    if (stroke === undefined || !event.isPrimary) return;
    const from = stroke.point;
    const to = board.locate(event.clientX, event.clientY);
    const down = to.row - from.row;
    const across = to.column - from.column;
    const samples = Math.ceil(Math.hypot(down, across) * SAMPLES_PER_CELL);
    stroke.point = to;
    for (const sample of range(1, samples + 1)) {
      const point = {
        row: from.row + (down * sample) / samples,
        column: from.column + (across * sample) / samples,
      };
      const spot = spotAround(point);
      const isNew = spot.row !== stroke.spot.row || spot.column !== stroke.spot.column;
      const isNear = Math.hypot(point.row - spot.row - 0.5, point.column - spot.column - 0.5) < REACH;
      if (!isNew || !isNear || !board.has(spot)) continue;
      stroke.spot = spot;
      stroke.hasMoved = true;
      board.focus(spot);
      listener.enter();
    }
  };

  board.grid.onpointerup = (event): void => {
    if (stroke === undefined || !event.isPrimary) return;
    listener.release(stroke.hasMoved);
    stroke = undefined;
  };

  board.grid.onpointercancel = (): void => {
    stroke = undefined;
  };
}
