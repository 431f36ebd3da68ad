/** What strokes, keys and buttons do to the puzzle. */

import type { Board } from "../board/board.ts";
import { followStrokes } from "../board/strokes.ts";
import { byId, onClick } from "../dom.ts";
import type { Rule } from "../engine/protocol.ts";
import { notify } from "../notice.ts";
import { numberOf } from "../puzzle/drawing.ts";
import { changeRules, drawRegion, setGiven, toggleMark } from "../puzzle/edits.ts";
import type { Store } from "../puzzle/store.ts";
import { range } from "../range.ts";
import { extend, isFull, type Sketch, startDrag, toEdit, toggle, waitsForEnter } from "./sketch.ts";
import { Toolbar } from "./toolbar.ts";
import {
  cellsSeen,
  isCage,
  isOutside,
  type Kind,
  makerOf,
  presetOf,
  spotSeeing,
  type Tool,
  TOOLS,
} from "./tools.ts";

export class Editor {
  private readonly store: Store;
  private readonly board: Board;
  private readonly toolbar = new Toolbar(this);
  private tool = TOOLS[0];
  private sketch: Sketch = { kind: TOOLS[0].kinds[0], cells: [] };
  /** The first digit that is typed for a sketch replaces its number, and the others are added to it. */
  private hasTyped = false;
  /** The number when cells were last chosen. Typing another finishes the rule, even without Enter. */
  private settledNumber = "";
  /** While a press may yet turn out to start a drag: its cell, and the sketch before it. */
  private pressed: { cell: number; before: Sketch } | undefined;

  constructor(store: Store, board: Board) {
    this.store = store;
    this.board = board;
    this.pick(this.tool, this.sketch.kind);
    followStrokes(board, this);
    board.grid.onkeydown = (event): void => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.pressKey(event)) event.preventDefault();
    };
    this.toolbar.number.onkeydown = ({ key }): void => {
      if (key === "Enter") this.commit();
      else if (key === "Escape") this.reset();
    };
    board.takeKeysAfterClicksIn(byId("controls", HTMLElement));
    byId("advice", HTMLElement).addEventListener("click", ({ target }) => {
      // The advice is about to go, and the keyboard would lose its place.
      if (target instanceof HTMLElement && target.matches(".offers button")) board.focus(board.cursor);
    });
    onClick("sketch-add", this.commit.bind(this));
    onClick("sketch-cancel", this.reset.bind(this));
    onClick("erase", this.erase.bind(this));

    let last = board.geometry;
    store.watchPuzzle(({ draft, rules, geometry }) => {
      const { replaces } = this.sketch;
      const isOutdated =
        replaces !== undefined &&
        !rules.some((rule) => typeof replaces === "object" && rule.text === replaces.text);
      if (!last.hasShape(draft.shape)) this.pick(this.tool, this.sketch.kind);
      else if (isOutdated) this.reset();
      last = geometry;
      this.toolbar.showDigits(geometry);
    });
  }

  pick(tool: Tool, kind: Kind): void {
    // Another kind of line keeps the cells, so that a rule can be changed into it.
    const isKept = tool === this.tool && kind !== this.sketch.kind && kind.shape === this.sketch.kind.shape;
    this.tool = tool;
    this.toolbar.showTool(tool, kind);
    this.toolbar.number.value = presetOf(kind, this.board.geometry);
    this.hasTyped = false;
    this.board.offerRim(isOutside(kind));
    this.board.grid.classList.toggle("drawing", tool !== TOOLS[0]);
    this.set(
      isKept && tool.kinds.every(({ name }) => name !== undefined)
        ? { ...this.sketch, kind }
        : { kind, cells: [] },
    );
    if (isOutside(kind)) this.lookInwards();
  }

  /** Takes up a rule of the puzzle, to change it. */
  editRule(rule: Rule): void {
    const maker = makerOf(rule, this.board.geometry);
    if (maker === undefined) return;
    this.pick(...maker);
    this.takeUp(rule);
    const spot = spotSeeing(maker[1], rule.cells, this.board.geometry);
    this.board.focus(spot ?? this.board.geometry.spotOf(rule.cells.at(-1) ?? 0));
    this.board.scrollIntoView();
  }

  editRegion(region: number): void {
    const tool =
      TOOLS.find(({ kinds }) => kinds[0].shape === "set" && kinds[0].name === undefined) ?? this.tool;
    const { regions } = this.store.drawing.draft;
    const cells = range(0, regions.length).filter((cell) => regions[cell] === region);
    this.pick(tool, tool.kinds[0]);
    this.set({ kind: tool.kinds[0], cells, replaces: region });
    this.board.focus(this.board.geometry.spotOf(cells[0] ?? 0));
    this.board.scrollIntoView();
  }

  press(): void {
    this.commitIfTyped();
    const { cell } = this.board;
    const { kind, cells, replaces } = this.sketch;
    const isUntouched = cells.length === 0 || (typeof replaces === "object" && replaces.cells === cells);
    const isElsewhere = isCage(kind) && isUntouched && !cells.includes(cell ?? -1);
    const cage = isElsewhere ? this.ruleAtCursor() : undefined;
    const maker = cage === undefined ? undefined : makerOf(cage, this.board.geometry);
    if (isOutside(kind)) this.lookInwards();
    else if (maker !== undefined && cage !== undefined) {
      this.pick(...maker);
      this.takeUp(cage);
    } else if (cell !== undefined && this.tool !== TOOLS[0]) {
      const before = this.sketch;
      this.set(toggle(before, cell));
      this.pressed = { cell, before };
    }
  }

  enter(): void {
    const { cell } = this.board;
    if (this.pressed !== undefined)
      this.set(startDrag(this.pressed.before, this.pressed.cell, this.board.geometry));
    if (isOutside(this.sketch.kind)) this.lookInwards();
    else if (cell !== undefined && this.tool !== TOOLS[0]) this.set(extend(this.sketch, cell));
  }

  release(hasMoved: boolean): void {
    this.pressed = undefined;
    const isDrawn = isFull(this.sketch) || (hasMoved && this.sketch.cells.length > 1);
    if (isDrawn && !waitsForEnter(this.sketch)) this.commit();
  }

  type(symbol: string): boolean {
    const { cell, geometry } = this.board;
    const { kind } = this.sketch;
    const value = geometry.valueFor(symbol);
    if (kind.number !== undefined && /^\d$/.test(symbol)) {
      this.toolbar.number.value = (this.hasTyped ? this.toolbar.number.value : "") + symbol;
      this.hasTyped = true;
      return true;
    }
    if (this.tool !== TOOLS[0] || cell === undefined) return false;
    if (value !== undefined)
      void this.store.edit((kind.shape === "marks" ? toggleMark : setGiven)(cell, value));
    else if (symbol === "0" || symbol === ".") this.erase();
    return value !== undefined;
  }

  /** Returns whether the key has a meaning here. */
  private pressKey({ key, shiftKey }: KeyboardEvent): boolean {
    const isOutwards = isOutside(this.sketch.kind);
    if (key.startsWith("Arrow") && shiftKey && !isOutwards && this.sketch.cells.length === 0) this.enter();
    if (this.board.steer(key)) {
      if (shiftKey || isOutwards) this.enter();
      this.release(false);
    } else if (key === " ") {
      this.press();
      this.release(false);
    } else if (
      key === "Backspace" &&
      this.sketch.kind.number !== undefined &&
      (this.hasTyped || this.sketch.cells.length > 0)
    ) {
      this.hasTyped = true;
      this.toolbar.number.value = this.toolbar.number.value.slice(0, -1);
    } else if (key === "Backspace" || key === "Delete") this.erase();
    else if (key === "Enter") this.commit();
    else if (key === "Escape") this.reset();
    else return this.type(key);
    return true;
  }

  /** Chooses the cells that a clue at the cursor would see, and takes up the clue if there is one. */
  private lookInwards(): void {
    this.commitIfTyped();
    this.reset();
    this.set({
      kind: this.sketch.kind,
      cells: cellsSeen(this.sketch.kind, this.board.cursor, this.board.geometry),
    });
    const rule = this.ruleAtCursor();
    if (rule !== undefined) this.takeUp(rule);
  }

  /** The rule of the present kind that is there, or else one of the present tool. */
  private ruleAtCursor(): Rule | undefined {
    const { cell } = this.board;
    const { kind, cells } = this.sketch;
    const { rules } = this.store.drawing;
    if (isOutside(kind)) {
      // A sandwich is the same from either end.
      const ways = [cells, ...(kind.name === "sandwich" ? [cells.toReversed()] : [])].map(String);
      return rules.find((rule) => rule.name === kind.name && ways.includes(String(rule.cells)));
    }
    const here = rules.filter((rule) => cell !== undefined && rule.cells.includes(cell));
    const isOfTool = (rule: Rule): boolean => this.tool.kinds.some(({ name }) => name === rule.name);
    return here.findLast((rule) => rule.name === kind.name) ?? here.findLast(isOfTool);
  }

  private takeUp(rule: Rule): void {
    this.toolbar.number.value = numberOf(rule) ?? presetOf(this.sketch.kind, this.board.geometry);
    this.hasTyped = false;
    this.set({ kind: this.sketch.kind, cells: rule.cells, replaces: rule });
  }

  private commitIfTyped(): void {
    const needsNumber = this.sketch.kind.number?.preset === undefined;
    if (needsNumber && this.toolbar.number.value !== this.settledNumber) this.commit();
  }

  private commit(): void {
    const { sketch } = this;
    const number = this.toolbar.number.value.trim();
    if (sketch.cells.length === 0) return;
    if (sketch.kind.number !== undefined && !(sketch.kind.name === "cage" ? /^\d*$/ : /^\d+$/).test(number)) {
      notify(`${sketch.kind.number.label}: type a whole number.`);
      return;
    }
    // The next stroke may start before the library has answered. A rule that it refuses comes back to be mended.
    this.reset();
    const blank = this.sketch;
    void this.store
      .edit((draft) => toEdit(sketch, number, this.store.drawing)(draft))
      .then((isTaken) => {
        if (isTaken || this.sketch !== blank) return;
        this.toolbar.number.value = number;
        this.set(sketch);
      });
  }

  private erase(): void {
    const { cell } = this.board;
    const { kind, replaces } = this.sketch;
    const target = replaces ?? (kind.name === undefined ? undefined : this.ruleAtCursor());
    if (typeof target === "object") void this.store.edit(changeRules([target.text]));
    else if (this.tool === TOOLS[0] && cell !== undefined) void this.store.edit(setGiven(cell, null));
    else if (kind.name === undefined && cell !== undefined) {
      void this.store.edit((draft) => drawRegion([], target ?? draft.regions[cell])(draft));
    }
    this.reset();
  }

  private reset(): void {
    const { kind, replaces } = this.sketch;
    // A number that was typed for one line or dot stays for the next.
    if (kind.number?.preset === undefined || replaces !== undefined)
      this.toolbar.number.value = presetOf(kind, this.board.geometry);
    this.hasTyped = false;
    this.set({ kind, cells: [] });
  }

  private set(sketch: Sketch): void {
    this.pressed = undefined;
    this.sketch = sketch;
    this.settledNumber = this.toolbar.number.value;
    this.board.choose(sketch.cells, sketch.kind.shape === "path");
    this.toolbar.showSketch(sketch.cells.length > 0, sketch.replaces !== undefined);
  }
}
