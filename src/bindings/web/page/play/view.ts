/** Play: solve the puzzle by hand, with hints. */

import { Board } from "../board/board.ts";
import { showPad } from "../board/pad.ts";
import { button, byId, html, onClick } from "../dom.ts";
import { showDoubt } from "../doubt.ts";
import type { Draft } from "../engine/protocol.ts";
import type { Engine } from "../engine/engine.ts";
import { notify } from "../notice.ts";
import { areOnePuzzle } from "../puzzle/drawing.ts";
import { readDraft } from "../puzzle/reading.ts";
import type { Store } from "../puzzle/store.ts";
import { Task } from "../task.ts";
import { messageOf } from "../words.ts";
import { Game } from "./game.ts";
import { describeHint, marksOfHint } from "./hint.ts";

const HINT_SECONDS = 60;

export class PlayView {
  private readonly store: Store;
  private readonly engine: Engine;
  private readonly board: Board;
  private readonly pencil = byId("pencil", HTMLInputElement);
  private readonly hinting = new Task(byId("hint-result", HTMLElement));
  private game: Game;

  constructor(store: Store, engine: Engine) {
    this.store = store;
    this.engine = engine;
    this.game = new Game(store.drawing);
    this.board = new Board(byId("play-board", HTMLElement), "Your position", store.drawing);
    this.board.grid.onkeydown = (event): void => {
      if (this.pressKey(event)) event.preventDefault();
    };
    this.board.takeKeysAfterClicksIn(byId("play-controls", HTMLElement));
    onClick("play-erase", this.type.bind(this, "Delete"));
    onClick("play-undo", this.undo.bind(this));
    onClick("play-restart", () => {
      this.game.restart();
      this.showPosition();
    });
    onClick("play-hint", this.askForHint.bind(this));
    onClick("position-load", () => {
      this.loadPosition().catch((error: unknown) => {
        notify(`The position was not loaded. ${messageOf(error)}`);
      });
    });
    this.showPosition();
    store.watch(this.refresh.bind(this));
  }

  /** Brings the view up to date, unless it is hidden. */
  refresh(): void {
    if (byId("play", HTMLElement).hidden) return;
    const { drawing } = this.store;
    const { title, author, prose } = drawing.draft.about;
    byId("play-title", HTMLElement).textContent = [title, author].filter((text) => text !== "").join(", by ");
    byId("play-prose", HTMLElement).textContent = prose;
    showPad(byId("play-pad", HTMLElement), drawing.geometry, this.type.bind(this));
    if (areOnePuzzle(drawing, this.game.drawing)) return;
    this.game = new Game(drawing);
    this.board.show(drawing);
    this.showPosition();
  }

  /** Takes an import for the player's position if it is one, and returns whether it was. */
  takePosition(draft: Draft): boolean {
    if (byId("play", HTMLElement).hidden || !this.game.isContinuedBy(draft)) return false;
    this.game.load(draft.position);
    this.showPosition();
    notify("That was taken for your position. To import it as a puzzle, go to Set.");
    return true;
  }

  /** Returns whether the key has a meaning here. */
  private pressKey({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const isShortcut = ctrlKey || metaKey;
    if (isShortcut && key === "z") this.undo();
    else if (isShortcut || altKey) return false;
    else if (key === " ") this.pencil.click();
    else return this.board.steer(key) || this.type(key);
    return true;
  }

  private type(key: string): boolean {
    const { cell, geometry } = this.board;
    const value = geometry.valueFor(key);
    const erases = key === "Delete" || key === "Backspace";
    if (cell === undefined || (value === undefined && !erases)) return false;
    if (value !== undefined && this.pencil.checked) this.game.toggleMark(cell, value);
    else this.game.enter(cell, value ?? null);
    this.showMove();
    return true;
  }

  /** A full grid is judged at once. */
  private showMove(): void {
    this.showPosition();
    if (this.game.isFull) this.askForHint();
  }

  private undo(): void {
    this.game.undo();
    this.showPosition();
  }

  private showPosition(): void {
    this.hinting.clear();
    this.board.annotate(this.game.marks);
    byId("play-undo", HTMLButtonElement).disabled = !this.game.canUndo;
  }

  private askForHint(): void {
    const { game } = this;
    const { draft, geometry } = game.drawing;
    this.hinting.start("Looking for a hint", HINT_SECONDS, async (attempt) => {
      if (draft.doubt !== undefined) return showDoubt(this.store);
      const hint = await this.engine.search("hint", { draft, position: game.position }, attempt);
      const words = describeHint(hint, game);
      if (words === undefined) return ["No hint was found in time. ", attempt.longerButton()];
      this.board.annotate(marksOfHint(hint, game));
      const { placed } = hint;
      if (placed === null) return words;
      const enter = button(`Enter ${placed.cell} = ${geometry.symbolOf(placed.value)}`, () => {
        game.enter(geometry.cellNamed(placed.cell), placed.value);
        this.showMove();
        byId("play-hint", HTMLElement).focus({ preventScroll: true });
      });
      return [html("div", { class: "offers" }, enter), ...words];
    });
  }

  private async loadPosition(): Promise<void> {
    const { game } = this;
    const { draft, geometry } = game.drawing;
    const file = byId("position-text", HTMLTextAreaElement).value;
    // A few letters may fit several alphabets. Digits are left to the reader, which also knows numbers.
    const symbols = draft.alphabet === "digits" ? {} : { alphabet: draft.alphabet };
    const remedy = "Write it as Export writes the puzzle in one line of text.";
    const grid = await readDraft(this.engine, { file, ...symbols }, "there is no grid in it").catch(
      (error: unknown) => {
        throw new Error(`${messageOf(error)}. ${remedy}`);
      },
    );
    if (!geometry.hasShape(grid.shape)) throw new Error(`it has another board than the puzzle. ${remedy}`);
    game.load(grid.position);
    notify("");
    this.showPosition();
  }
}
