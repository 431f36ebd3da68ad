/** The puzzle on the board, and those before and after it. */

import type { Engine } from "../engine/engine.ts";
import type { Draft } from "../engine/protocol.ts";
import { notify, report } from "../notice.ts";
import { areOnePuzzle, draw, type Drawing } from "./drawing.ts";
import type { Edit } from "./edits.ts";

/** Each holds a picture of some kilobytes. */
const MOST_UNDO_STEPS = 500;

export type TextField = "title" | "author" | "prose";

interface Version {
  drawing: Drawing;
  lineage: symbol;
  /** The field, if it was made by typing in one. */
  typedIn?: TextField;
}

export class Store {
  private readonly engine: Engine;
  private readonly past: Version[] = [];
  private readonly future: Version[] = [];
  private present: Version;
  private readonly listeners: ((drawing: Drawing) => void)[] = [];
  /** Each change starts from the result of the last, however quickly they come. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine, first: Drawing) {
    this.engine = engine;
    this.present = { drawing: first, lineage: Symbol() };
  }

  get drawing(): Drawing {
    return this.present.drawing;
  }

  /** It is the same for a puzzle and all that is edited from it. Unfinished work belongs to one lineage. */
  get lineage(): symbol {
    return this.present.lineage;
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
    listener(this.drawing);
  }

  /** Calls the listener now, and after each change to more than the words of the puzzle. */
  watchPuzzle(listener: (drawing: Drawing) => void): void {
    let last: Drawing | undefined;
    this.watch((drawing) => {
      if (last === undefined || !areOnePuzzle(last, drawing)) listener(drawing);
      last = drawing;
    });
  }

  /**
   * Resolves to whether the library took the change. If not, a notice says why. The change is dropped if
   * another puzzle comes before its turn.
   */
  edit(edit: Edit): Promise<boolean> {
    const { lineage } = this;
    return this.enqueue(async () => {
      if (lineage !== this.lineage) return;
      const drawing = await draw(this.engine, edit(this.drawing.draft));
      notify("");
      if (!areEqual(drawing.draft, this.drawing.draft)) this.add({ drawing, lineage });
    });
  }

  /** Puts another puzzle on the board. It resolves as an edit does. */
  replace(draft: Draft): Promise<boolean> {
    return this.enqueue(async () => {
      const drawing = await draw(this.engine, draft);
      notify("");
      const version = { drawing, lineage: Symbol() };
      if (areEqual(drawing.draft, this.drawing.draft)) this.show(version);
      else this.add(version);
    });
  }

  /** Changes some of the words. One undo takes back all that was typed in a field at a stretch. */
  type(field: TextField, text: string): Promise<boolean> {
    const { lineage } = this;
    return this.enqueue(() => {
      if (lineage !== this.lineage) return;
      const { draft } = this.drawing;
      const drawing = { ...this.drawing, draft: { ...draft, about: { ...draft.about, [field]: text } } };
      const version = { drawing, lineage, typedIn: field };
      if (this.present.typedIn === field && !this.canRedo) this.show(version);
      else this.add(version);
    });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: Version[], to: Version[]): void {
    void this.enqueue(() => {
      const version = from.pop();
      if (version === undefined) return;
      to.push(this.present);
      notify("");
      this.show(version);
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

  private add(version: Version): void {
    this.past.push(this.present);
    if (this.past.length > MOST_UNDO_STEPS) this.past.shift();
    this.future.length = 0;
    this.show(version);
  }

  private show(version: Version): void {
    this.present = version;
    for (const listener of this.listeners) listener(version.drawing);
  }
}

function areEqual(first: Draft, second: Draft): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}
