/** The puzzle on the board, and those before and after it. */

import type { Engine } from "../engine/engine.ts";
import { notify, report } from "../notice.ts";
import { areOnePuzzle, draw, type Drawing } from "./drawing.ts";
import type { Edit } from "./edits.ts";

/** Each holds a picture of some kilobytes. */
const MOST_UNDO_STEPS = 500;

export class Store {
  private readonly engine: Engine;
  private readonly past: Drawing[] = [];
  private readonly future: Drawing[] = [];
  private present: Drawing;
  private readonly listeners: ((drawing: Drawing) => void)[] = [];
  /** Each change starts from the result of the last, however quickly they come. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine, first: Drawing) {
    this.engine = engine;
    this.present = first;
  }

  get drawing(): Drawing {
    return this.present;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Calls the listener now, and after each change. All are called before the browser next paints. */
  watch(listener: (drawing: Drawing) => void): void {
    this.listeners.push(listener);
    listener(this.present);
  }

  /** Calls the listener now, and after each change to more than the words of the puzzle. */
  watchPuzzle(listener: (drawing: Drawing) => void): void {
    let last: Drawing | undefined;
    this.watch((drawing) => {
      if (last === undefined || !areOnePuzzle(last, drawing)) listener(drawing);
      last = drawing;
    });
  }

  /** Resolves to whether the library took the change. If not, a notice says why. */
  edit(edit: Edit): Promise<boolean> {
    return this.enqueue(async () => {
      const drawing = await draw(this.engine, edit(this.present.draft));
      notify("");
      if (JSON.stringify(drawing.draft) === JSON.stringify(this.present.draft)) return;
      this.past.push(this.present);
      if (this.past.length > MOST_UNDO_STEPS) this.past.shift();
      this.future.length = 0;
      this.show(drawing);
    });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: Drawing[], to: Drawing[]): void {
    void this.enqueue(() => {
      const drawing = from.pop();
      if (drawing === undefined) return;
      to.push(this.present);
      notify("");
      this.show(drawing);
    });
  }

  private enqueue(change: () => Promise<void> | void): Promise<boolean> {
    const refuse = (error: unknown): boolean => {
      report(error);
      return false;
    };
    const isTaken = this.queue.then(change).then(() => true, refuse);
    this.queue = isTaken;
    return isTaken;
  }

  private show(drawing: Drawing): void {
    this.present = drawing;
    for (const listener of this.listeners) listener(drawing);
  }
}
