/** After each change: the verdict, then what to do next. A count and a proof are on request. */

import type { Board } from "../board/board.ts";
import { addMark, type Marks } from "../board/marks.ts";
import { button, byId, type Child, html, ignoreSecondClicks, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Checked, Verdict } from "../engine/protocol.ts";
import { showDoubt } from "../doubt.ts";
import { keep, kept } from "../kept.ts";
import { PROOF_SECONDS, showProof } from "../proof.ts";
import { areOnePuzzle, type Drawing } from "../puzzle/drawing.ts";
import type { Edit } from "../puzzle/edits.ts";
import type { Store } from "../puzzle/store.ts";
import { type Attempt, Task } from "../task.ts";
import { solutions, VERDICT_WORDS } from "../words.ts";
import { type Advice, advise, adviseOnClash, adviseOnMarks } from "./advice.ts";

/** Nobody asked for these searches, so they must not drain a battery. */
const CHECK_SECONDS = 120;
const SHARE_FOR_ADVICE = 0.25;
const COUNT_SECONDS = 60;

export class VerdictPanel {
  private readonly store: Store;
  private readonly engine: Engine;
  private readonly board: Board;
  private readonly headline = byId("verdict", HTMLElement);
  private readonly showsSolution = byId("show-solution", HTMLInputElement);
  private readonly proveButton = onClick("prove", this.prove.bind(this));
  private readonly examining = new Task(byId("advice", HTMLElement));
  private readonly counting = new Task(byId("count-result", HTMLElement));
  private readonly proving = new Task(byId("proof-result", HTMLElement));
  /** Those of the advice. */
  private marks: Marks = new Map();
  /** Empty unless the puzzle is unique. */
  private solution: number[] = [];

  constructor(store: Store, engine: Engine, board: Board) {
    this.store = store;
    this.engine = engine;
    this.board = board;
    this.showsSolution.checked = kept("hidesSolution") !== true;
    this.showsSolution.onchange = (): void => {
      keep("hidesSolution", !this.showsSolution.checked);
      this.annotate();
    };
    onClick("count", this.count.bind(this));
  }

  /** Drops all that was found for the last puzzle, and examines this one. */
  show(drawing: Drawing): void {
    this.marks = new Map();
    this.solution = [];
    this.counting.clear();
    this.proving.clear();
    this.examining.start("Searching", CHECK_SECONDS, (attempt) => this.examine(drawing, attempt));
  }

  private async examine(drawing: Drawing, attempt: Attempt): Promise<Child[]> {
    const checked = await this.check(drawing, attempt);
    if (checked.doubt !== null) return showDoubt(this.store, checked.doubt);
    if (checked.verdict === "unknown")
      return [html("p", {}, `The search took over ${attempt.seconds} seconds. `, attempt.longerButton())];

    // The search for a change that mends the whole puzzle can be long, so a clash is shown before it.
    const [clash] = checked.clashes;
    const soFar = clash === undefined ? [] : this.present(adviseOnClash(clash, drawing), drawing);
    attempt.showSoFar(soFar);
    const advice = await this.findAdvice(drawing, checked, attempt);
    if (advice !== undefined) return this.present(advice, drawing);
    return [...soFar, html("p", {}, "The time for advice ran out. ", attempt.longerButton())];
  }

  private async check({ draft }: Drawing, attempt: Attempt): Promise<Checked> {
    const giveUp = (): void => {
      if (this.headline.dataset.verdict === "checking") this.say("unknown");
    };
    this.say("checking");
    attempt.signal.addEventListener("abort", giveUp);
    try {
      const checked = await this.engine.search("check", { draft }, attempt);
      this.say(checked.verdict);
      this.solution = checked.verdict === "unique" ? checked.solution : [];
      this.annotate();
      return checked;
    } catch (error) {
      if (!attempt.signal.aborted) giveUp();
      throw error;
    }
  }

  /** There is none if the time runs out. */
  private async findAdvice(
    drawing: Drawing,
    checked: Checked,
    attempt: Attempt,
  ): Promise<Advice | undefined> {
    const limits = { signal: attempt.signal, seconds: SHARE_FOR_ADVICE * attempt.seconds };
    let { draft } = drawing;
    // An analysis takes pencil marks for rules that cannot be wrong, and would blame the givens.
    if (checked.verdict === "none" && Object.keys(draft.position.marks).length > 0) {
      draft = { ...draft, position: { ...draft.position, marks: {} } };
      const unmarked = await this.engine.search("check", { draft }, limits);
      if (unmarked.verdict === "unknown") return undefined;
      if (unmarked.verdict !== "none") return adviseOnMarks(unmarked.solution, drawing);
    }
    const analysis = await this.engine.search("analyze", { draft }, limits);
    return analysis.verdict === "unknown" ? undefined : advise(analysis, drawing);
  }

  /** Puts the marks of the advice on the board, and returns its words and its buttons. */
  private present({ words, marks, offers }: Advice, drawing: Drawing): Child[] {
    this.marks = marks;
    this.annotate();
    // Advice holds for one puzzle only, so a second click that waits behind the first does nothing.
    const take = (edit: Edit): void =>
      void this.store.edit((draft) => (areOnePuzzle(this.store.drawing, drawing) ? edit(draft) : draft));
    const buttons = offers.map(([label, edit]) => button(label, take.bind(null, edit)));
    const row = html("div", { class: "offers" }, ...buttons);
    ignoreSecondClicks(row);
    return [html("p", {}, words), row];
  }

  private say(verdict: Verdict | "checking"): void {
    this.headline.textContent = verdict === "checking" ? "Checking…" : VERDICT_WORDS[verdict];
    this.headline.dataset.verdict = verdict;
    this.proveButton.disabled = verdict !== "unique" && verdict !== "none";
  }

  private annotate(): void {
    const { position } = this.store.drawing.draft;
    const shown = new Map(this.marks);
    // Pencil marks are clues, so advice leaves them in sight. Those that are in no solution are crossed out.
    for (const [cell, { value, candidates, ...rest }] of shown) {
      const pencilled = position.marks[cell];
      const possible = value === undefined ? candidates : [value];
      if (pencilled === undefined || possible === undefined) continue;
      const struck = pencilled.filter((mark) => !possible.includes(mark));
      shown.set(cell, { ...rest, candidates: pencilled, struck });
    }
    const solution = this.showsSolution.checked ? this.solution : [];
    solution.forEach((value, cell) => {
      if (position.values[cell] === null) addMark(shown, cell, { value });
    });
    this.board.annotate(shown);
  }

  private count(): void {
    const { draft } = this.store.drawing;
    this.counting.start("Counting", COUNT_SECONDS, async (attempt) => {
      if (draft.doubt !== undefined) return showDoubt(this.store);
      const found = await this.engine.search("count", { draft }, attempt);
      return found.exact ? [solutions(found)] : [`${solutions(found)}. `, attempt.longerButton()];
    });
  }

  private prove(): void {
    const { draft } = this.store.drawing;
    this.proving.start("Proving", PROOF_SECONDS, async (attempt) => {
      if (draft.doubt !== undefined) return showDoubt(this.store);
      return showProof(await this.engine.search("prove", { draft }, attempt), "puzzle", attempt);
    });
  }
}
