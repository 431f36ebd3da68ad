/** A player's entries and pencil marks. They belong to one puzzle, and outlast a reload. */

import type { Marks } from "../board/marks.ts";
import type { Position } from "../engine/protocol.ts";
import { keep, kept } from "../kept.ts";
import type { Drawing } from "../puzzle/drawing.ts";
import { withMarkToggled, withValue } from "../puzzle/position.ts";

export class Game {
  readonly drawing: Drawing;
  private present: Position;
  private readonly past: Position[] = [];

  constructor(drawing: Drawing) {
    this.drawing = drawing;
    const earlier = kept("game");
    this.present = earlier?.packed === drawing.packed ? earlier.position : this.emptyPosition();
  }

  /** It does not repeat the givens. */
  get position(): Position {
    return this.present;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get isFull(): boolean {
    return this.present.values.every((value, cell) => value !== null || this.isGiven(cell));
  }

  get marks(): Marks {
    const marks: Marks = new Map();
    this.present.values.forEach((entry, cell) => {
      const candidates = this.present.marks[cell];
      if (entry !== null) marks.set(cell, { entry });
      else if (candidates !== undefined) marks.set(cell, { candidates });
    });
    return marks;
  }

  /** Null empties the cell. */
  enter(cell: number, value: number | null): void {
    if (!this.isGiven(cell)) this.moveTo(withValue(this.present, cell, value));
  }

  toggleMark(cell: number, value: number): void {
    if (!this.isGiven(cell)) this.moveTo(withMarkToggled(this.present, cell, value));
  }

  /** Takes up a position on the same board. It throws if that has other values in the cells of the givens. */
  load(position: Position): void {
    let loaded = position;
    this.drawing.draft.position.values.forEach((given, cell) => {
      if (given === null) return;
      if ((position.values[cell] ?? given) !== given)
        throw new Error(`it has another value than the puzzle in ${this.drawing.geometry.nameOf(cell)}`);
      loaded = withValue(loaded, cell, null);
    });
    this.moveTo(loaded);
  }

  restart(): void {
    this.moveTo(this.emptyPosition());
  }

  undo(): void {
    this.setPresent(this.past.pop() ?? this.present);
  }

  private isGiven(cell: number): boolean {
    return this.drawing.draft.position.values[cell] !== null;
  }

  private emptyPosition(): Position {
    return { values: this.drawing.cells.map(() => null), marks: {} };
  }

  private moveTo(position: Position): void {
    this.past.push(this.present);
    this.setPresent(position);
  }

  private setPresent(position: Position): void {
    this.present = position;
    keep("game", { packed: this.drawing.packed, position });
  }
}
