/** A player's entries and pencil marks. They belong to one puzzle, and outlast a reload. */

import type { Marks } from "../board/marks.ts";
import type { Draft, Position } from "../engine/protocol.ts";
import { keep, kept } from "../kept.ts";
import type { Drawing } from "../puzzle/drawing.ts";
import { withMarkToggled, withValue } from "../puzzle/position.ts";

/** Storage has room for some megabytes, and a puzzle may take tens of kilobytes. */
const MOST_GAMES_KEPT = 50;

export class Game {
  readonly drawing: Drawing;
  /** What it is kept under. Neither the words of the puzzle nor a doubt count. */
  private readonly puzzle: string;
  private present: Position;
  private readonly past: Position[] = [];

  constructor(drawing: Drawing) {
    this.drawing = drawing;
    const { shape, position, regions, rules } = drawing.draft;
    this.puzzle = JSON.stringify([shape, position, regions, rules]);
    const earlier = kept("games")?.find(({ puzzle }) => puzzle === this.puzzle);
    this.present = earlier?.position ?? this.emptyPosition();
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

  /** Whether a draft is this puzzle with more values or pencil marks, rather than another puzzle. */
  isContinuedBy({ shape, position, rules }: Draft): boolean {
    const { draft, geometry } = this.drawing;
    const givens = draft.position.values;
    const hasTheGivens = givens.every((given, cell) => given === null || position.values[cell] === given);
    const hasTheRules = String(rules) === String(draft.rules);
    // Any plain grid has the givens of a puzzle that has none.
    const fitsTheRules = givens.some((given) => given !== null)
      ? hasTheRules || rules.length === 0
      : hasTheRules && rules.length > 0;
    const hasMore = JSON.stringify(position) !== JSON.stringify(draft.position);
    return geometry.hasShape(shape) && hasTheGivens && fitsTheRules && hasMore;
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
    const others = kept("games")?.filter(({ puzzle }) => puzzle !== this.puzzle) ?? [];
    keep("games", [{ puzzle: this.puzzle, position }, ...others].slice(0, MOST_GAMES_KEPT));
  }
}
