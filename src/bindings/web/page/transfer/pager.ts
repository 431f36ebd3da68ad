/** The records of an imported file, with buttons that go through them. */

import { byId, onClick } from "../dom.ts";
import type { Entry, Fault } from "../engine/protocol.ts";
import { notify } from "../notice.ts";
import type { Drawing } from "../puzzle/drawing.ts";
import type { Store } from "../puzzle/store.ts";
import { sentence } from "../words.ts";

export class Pager {
  private readonly store: Store;
  private readonly element = byId("pager", HTMLElement);
  private readonly back = onClick("pager-back", () => void this.turnTo(this.place - 1));
  private readonly next = onClick("pager-next", () => void this.turnTo(this.place + 1));
  private entries: (Entry | Fault)[] = [];
  private hasMore = false;
  private place = 0;
  /** The place of each record that has been on the board, so that the label can follow an undo. */
  private places = new WeakMap<Drawing, number>();

  constructor(store: Store) {
    this.store = store;
    onClick("pager-close", () => (this.element.hidden = true));
    store.watch((drawing) => {
      this.place = this.places.get(drawing) ?? this.place;
      this.showLabel();
    });
  }

  /** Puts the first puzzle of a file on the board. */
  async open(entries: (Entry | Fault)[], hasMore: boolean): Promise<void> {
    this.entries = entries;
    this.hasMore = hasMore;
    this.places = new WeakMap();
    this.element.hidden = entries.length === 1;
    const faults = entries.filter((entry) => "fault" in entry);
    const remarks = [];
    if (faults[0] !== undefined)
      remarks.push(`${faults.length} of the records cannot be read. The first: ${faults[0].fault}`);
    const firstPuzzle = entries.findIndex((entry) => "draft" in entry);
    await this.turnTo(firstPuzzle, remarks);
  }

  private async turnTo(place: number, remarks: string[] = []): Promise<void> {
    const entry = this.entries[place];
    if (entry === undefined) return;
    this.place = place;
    if ("fault" in entry) notify(sentence(entry.fault));
    else if (await this.store.replace(entry.draft)) {
      this.places.set(this.store.drawing, place);
      notify([...entry.warnings, ...remarks].map(sentence).join("\n"));
    }
    this.showLabel();
  }

  private showLabel(): void {
    const { entries, place } = this;
    const count = this.hasMore ? `the first ${entries.length}` : String(entries.length);
    const parts = [`${place + 1} of ${count}`, this.remark()].filter((part) => part !== "");
    byId("pager-label", HTMLElement).textContent = parts.join(": ");
    this.back.disabled = place === 0;
    this.next.disabled = place === entries.length - 1;
  }

  private remark(): string {
    const entry = this.entries[this.place];
    if (entry === undefined || "fault" in entry) return "unreadable, so it is not on the board";
    const isOnBoard = this.places.get(this.store.drawing) === this.place;
    return isOnBoard ? entry.draft.about.title : "the board has changed since";
  }
}
