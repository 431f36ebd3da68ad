/** What strokes, keys and buttons do to the puzzle. All unfinished work is in one sketch, which is always shown. */

import type { Board } from "../board/board.ts";
import { followStrokes } from "../board/strokes.ts";
import { byId, onClick } from "../dom.ts";
import type { Rule } from "../engine/protocol.ts";
import { notify } from "../notice.ts";
import { cellsOfRegion, type Drawing } from "../puzzle/drawing.ts";
import { changeRules, drawRegion, setGiven, toggleMark } from "../puzzle/edits.ts";
import type { Store } from "../puzzle/store.ts";
import * as sketches from "./sketch.ts";
import type { Sketch } from "./sketch.ts";
import { Toolbar } from "./toolbar.ts";
import {
  cellsSeen,
  DIGITS,
  isCage,
  isOutside,
  type Kind,
  makerOf,
  REGION,
  spotSeeing,
  type Tool,
} from "./tools.ts";

export class Editor {
  private readonly store: Store;
  private readonly board: Board;
  private readonly toolbar = new Toolbar(this);
  private tool = DIGITS;
  private sketch: Sketch;
  /** While a press may yet turn out to start a drag: its cell, and the sketch before it. */
  private pressed: { cell: number; before: Sketch } | undefined;
  /** That of the puzzle which the sketch is for. */
  private lineage: symbol;

  constructor(store: Store, board: Board) {
    this.store = store;
    this.board = board;
    this.lineage = store.lineage;
    this.sketch = sketches.blankSketch(DIGITS.kinds[0], board.geometry);
    this.take(DIGITS, this.sketch);
    followStrokes(board, this);
    board.grid.onkeydown = (event): void => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.pressKey(event)) event.preventDefault();
    };
    const { number } = this.toolbar;
    number.oninput = (): void => {
      this.set(sketches.withNumber(this.sketch, number.value));
    };
    number.onkeydown = ({ key }): void => {
      if (key === "Enter") this.commit();
      else if (key === "Escape") this.discard();
    };
    board.takeKeysAfterClicksIn(byId("controls", HTMLElement));
    byId("advice", HTMLElement).addEventListener("click", ({ target }) => {
      // The advice is about to go, and the keyboard would lose its place.
      if (target instanceof HTMLElement && target.matches(".offers button")) board.focus(board.cursor);
    });
    onClick("sketch-add", this.commit.bind(this));
    onClick("sketch-cancel", this.discard.bind(this));
    onClick("erase", this.erase.bind(this));
    store.watch(this.follow.bind(this));
  }

  pickTool(tool: Tool): void {
    if (tool !== this.tool) this.begin(tool, tool.kinds[0]);
  }

  /** Another kind of line or cage keeps the cells, so that a rule can be changed into it. */
  pickKind(kind: Kind): void {
    const { tool, sketch } = this;
    if (tool === REGION || isOutside(kind)) this.begin(tool, kind);
    else this.take(tool, sketches.withKind(sketch, kind, this.board.geometry));
  }

  /** Takes up a rule of the puzzle, to change it. */
  editRule(rule: Rule): void {
    const { geometry } = this.board;
    this.commitTypedClue();
    this.takeUp(rule);
    const spot = spotSeeing(this.sketch.kind, rule.cells, geometry);
    this.board.focus(spot ?? geometry.spotOf(rule.cells.at(-1) ?? 0));
    this.board.scrollIntoView();
  }

  editRegion(region: number): void {
    const { draft, geometry } = this.store.drawing;
    const cells = cellsOfRegion(draft, region);
    this.commitTypedClue();
    this.take(REGION, {
      ...sketches.blankSketch(REGION.kinds[0], geometry),
      cells,
      original: { cells, region },
    });
    this.board.focus(geometry.spotOf(cells[0] ?? 0));
    this.board.scrollIntoView();
  }

  press(): void {
    if (isOutside(this.sketch.kind)) {
      this.lookInwards();
      return;
    }
    const { cell } = this.board;
    if (cell === undefined || this.tool === DIGITS) return;
    if (sketches.isFinishedBy(this.sketch, cell)) this.commitTypedClue();
    const before = this.sketch;
    const isElsewhere = isCage(before.kind) && sketches.isUntouched(before) && !before.cells.includes(cell);
    const cage = isElsewhere ? this.ruleAtCursor() : undefined;
    if (cage !== undefined) {
      this.takeUp(cage);
      return;
    }
    this.set(sketches.toggle(before, cell));
    this.pressed = { cell, before };
  }

  enter(): void {
    if (this.pressed !== undefined) this.startDrag(this.pressed.before, this.pressed.cell);
    const { cell } = this.board;
    if (isOutside(this.sketch.kind)) this.lookInwards();
    else if (cell !== undefined && this.tool !== DIGITS) this.set(sketches.extend(this.sketch, cell));
  }

  release(hasMoved: boolean): void {
    this.pressed = undefined;
    const isDrawn = sketches.isFull(this.sketch) || (hasMoved && this.sketch.cells.length > 1);
    if (isDrawn && !sketches.waitsForEnter(this.sketch)) this.commit();
  }

  type(symbol: string): boolean {
    const { cell, geometry } = this.board;
    const { kind } = this.sketch;
    if (kind.number !== undefined && /^\d$/.test(symbol)) {
      this.lookInwardsAgain();
      this.set(sketches.withDigit(this.sketch, symbol));
      return true;
    }
    if (this.tool !== DIGITS || cell === undefined) return false;
    const value = geometry.valueFor(symbol);
    const change = kind.shape === "marks" ? toggleMark : setGiven;
    if (value !== undefined) void this.store.edit(change(cell, value));
    else if (symbol === "0" || symbol === ".") this.erase();
    return value !== undefined;
  }

  private begin(tool: Tool, kind: Kind): void {
    this.commitTypedClue();
    this.take(tool, sketches.blankSketch(kind, this.board.geometry));
    if (isOutside(kind)) this.lookInwards();
  }

  /** Drops the sketch if it was for another puzzle, or if what it would replace has changed. */
  private follow(drawing: Drawing): void {
    if (this.lineage !== this.store.lineage) this.discard();
    else if (sketches.isOutdated(this.sketch, drawing)) this.reset();
    this.lineage = this.store.lineage;
    this.toolbar.showDigits(drawing.geometry);
  }

  private startDrag(before: Sketch, cell: number): void {
    this.set(before);
    if (sketches.isLeftByDrag(before, cell, this.board.geometry)) {
      this.commitTypedClue();
      this.reset();
    }
    this.set(sketches.startDrag(this.sketch, cell));
  }

  /** Shift with an arrow is a drag, which starts at the cursor unless the sketch has that cell. */
  private startDragByKey(): void {
    const { cell } = this.board;
    if (cell === undefined || this.tool === DIGITS || this.sketch.cells.includes(cell)) return;
    if (sketches.isFinishedBy(this.sketch, cell)) this.commitTypedClue();
    this.startDrag(this.sketch, cell);
  }

  /** Returns whether the key has a meaning here. */
  private pressKey({ key, shiftKey }: KeyboardEvent): boolean {
    const { kind, cells, number, typed } = this.sketch;
    const isOutwards = isOutside(kind);
    const hasNumber = kind.number !== undefined && (typed !== "never" || cells.length > 0);
    if (key.startsWith("Arrow") && shiftKey && !isOutwards) this.startDragByKey();
    if (this.board.steer(key)) {
      if (shiftKey || isOutwards) this.enter();
      this.release(false);
    } else if (key === " ") {
      this.press();
      this.release(false);
    } else if (key === "Backspace" && hasNumber)
      this.set(sketches.withNumber(this.sketch, number.slice(0, -1)));
    else if (key === "Backspace" || key === "Delete") this.erase();
    else if (key === "Enter") this.commit();
    else if (key === "Escape") this.discard();
    else return this.type(key);
    return true;
  }

  /** Chooses the cells that a clue at the cursor would see, and takes up the clue if there is one. */
  private lookInwards(): void {
    const { cursor, geometry } = this.board;
    const { kind } = this.sketch;
    this.commitTypedClue();
    this.set({ ...sketches.blankSketch(kind, geometry), cells: cellsSeen(kind, cursor, geometry) });
    const rule = this.ruleAtCursor();
    if (rule !== undefined) this.set(sketches.sketchOfRule(kind, rule, geometry));
  }

  /** After Enter the cursor is still on its clue, though the sketch is blank. */
  private lookInwardsAgain(): void {
    const { kind, cells, typed } = this.sketch;
    if (isOutside(kind) && cells.length === 0 && typed === "never") this.lookInwards();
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

  /** It does nothing for a rule that no tool can draw. */
  private takeUp(rule: Rule): void {
    const { geometry } = this.board;
    const maker = makerOf(rule, geometry);
    if (maker === undefined) return;
    const [tool, kind] = maker;
    this.take(tool, sketches.sketchOfRule(kind, rule, geometry));
  }

  private commitTypedClue(): void {
    if (sketches.hasTypedClue(this.sketch)) this.commit();
  }

  private commit(): void {
    const { sketch, tool } = this;
    if (sketch.cells.length === 0) return;
    if (!sketches.hasValidNumber(sketch)) {
      notify(`${sketch.kind.number?.label ?? ""}: type a whole number.`);
      return;
    }
    // The next stroke may start before the library has answered. A rule that it refuses comes back to be mended.
    this.reset();
    const blank = this.sketch;
    void this.store
      .edit((draft) => sketches.toEdit(sketch, this.store.drawing)(draft))
      .then((isTaken) => {
        if (!isTaken && this.sketch === blank) this.take(tool, sketch);
      });
  }

  private erase(): void {
    this.lookInwardsAgain();
    const { cell } = this.board;
    const { kind, cells, original } = this.sketch;
    // One cell may have been clicked just to move the cursor.
    if (original === undefined && cells.length > 1) {
      this.discard();
      return;
    }
    const rule = original?.rule ?? (kind.name === undefined ? undefined : this.ruleAtCursor());
    if (rule !== undefined) void this.store.edit(changeRules([rule.text]));
    else if (cell !== undefined && this.tool === DIGITS) void this.store.edit(setGiven(cell, null));
    else if (cell !== undefined && kind.name === undefined)
      void this.store.edit((draft) => drawRegion([], original?.region ?? draft.regions[cell])(draft));
    this.reset();
  }

  private discard(): void {
    this.set(sketches.blankSketch(this.sketch.kind, this.board.geometry));
  }

  private reset(): void {
    this.set(sketches.nextSketch(this.sketch, this.board.geometry));
  }

  /** Changes the tool along with the sketch. */
  private take(tool: Tool, sketch: Sketch): void {
    this.tool = tool;
    this.toolbar.showTool(tool, sketch.kind);
    this.board.offerRim(isOutside(sketch.kind));
    this.board.grid.classList.toggle("drawing", tool !== DIGITS);
    this.set(sketch);
  }

  private set(sketch: Sketch): void {
    this.pressed = undefined;
    this.sketch = sketch;
    this.board.choose(sketch.cells, sketch.kind.shape === "path");
    this.toolbar.showSketch(sketch);
  }
}
