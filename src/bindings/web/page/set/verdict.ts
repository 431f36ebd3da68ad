/** After each change: the verdict, then what to do next. The count is on request. */

import type { Board } from "../board/board.ts";
import { addMark, type Marks } from "../board/marks.ts";
import { button, byId, type Child, html, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Draft, Verdict } from "../engine/protocol.ts";
import { keep, kept } from "../kept.ts";
import { valueOf } from "../puzzle/cells.ts";
import { dismissDoubt } from "../puzzle/edits.ts";
import type { Store } from "../puzzle/store.ts";
import { Task } from "../task.ts";
import { sentence, solutions } from "../words.ts";
import { type Advice, advise, adviseOnMarks } from "./advice.ts";

/** Nobody asked for these searches, so they must not drain a battery. */
const CHECK_SECONDS = 120;
const ANALYSIS_SECONDS = 30;
const COUNT_SECONDS = 60;

export const VERDICT_WORDS: Record<Verdict, string> = {
  unique: "One solution",
  multiple: "Several solutions",
  none: "No solution",
  unknown: "Not known",
};

export function setUpVerdict(store: Store, engine: Engine, board: Board): void {
  const headline = byId("verdict", HTMLElement);
  const showsSolution = byId("show-solution", HTMLInputElement);
  const advice = new Task(byId("advice", HTMLElement));
  const count = new Task(byId("count-result", HTMLElement));
  let marks: Marks = new Map();
  let solution = "";

  const annotate = (): void => {
    const [{ givens, side, marks: pencilled }, shown] = [store.drawing.draft, new Map(marks)];
    givens.forEach((given, cell) => {
      const value = valueOf(solution.charAt(cell), side);
      if (given === 0 && value !== undefined && showsSolution.checked) addMark(shown, cell, { value });
    });
    // Pencil marks are clues, so they stay in sight. Those that are in no solution are crossed out.
    for (const [cell, { value, candidates, ...rest }] of shown) {
      const own = pencilled[cell];
      const possible = value === undefined ? candidates : [value];
      if (own === undefined || possible === undefined) continue;
      const struck = own.filter((mark) => !possible.includes(mark));
      shown.set(cell, { ...rest, candidates: own, ...(struck.length > 0 ? { struck } : {}) });
    }
    board.annotate(shown);
  };
  showsSolution.checked = kept("hides-solution") === "";
  showsSolution.onchange = (): void => {
    keep("hides-solution", showsSolution.checked ? "" : "yes");
    annotate();
  };

  const show = (found: Advice): Child[] => {
    marks = found.marks;
    annotate();
    return found.words;
  };

  const say = (verdict: Verdict | "checking"): void => {
    headline.textContent = verdict === "checking" ? "Checking…" : VERDICT_WORDS[verdict];
    headline.dataset.verdict = verdict;
  };

  const examine = async (draft: Draft, signal: AbortSignal): Promise<Child[]> => {
    const giveUp = (): void => {
      if (headline.dataset.verdict === "checking") say("unknown");
    };
    signal.addEventListener("abort", giveUp);
    const checked = await engine
      .search("check", { draft, seconds: CHECK_SECONDS }, signal)
      .catch((error: unknown) => {
        if (!signal.aborted) giveUp();
        throw error;
      });
    say(checked.verdict);
    if (checked.verdict === "unknown" && checked.doubt === undefined)
      return [`The search took over ${CHECK_SECONDS} seconds. The command line can go on for longer.`];
    solution = checked.verdict === "unique" ? (checked.solutions?.[0] ?? "") : "";
    annotate();
    if (checked.doubt !== undefined) {
      const dismiss = button("Go on without it", () => void store.edit(dismissDoubt));
      return [html("p", {}, `${sentence(checked.doubt)}.`), html("div", { class: "offers" }, dismiss)];
    }

    // An analysis takes pencil marks for rules that cannot be wrong, and would blame the givens.
    const analysed = checked.verdict === "none" ? { ...draft, marks: {} } : draft;
    if (checked.verdict === "none" && Object.keys(draft.marks).length > 0) {
      const unmarked = await engine.search("check", { draft: analysed, seconds: ANALYSIS_SECONDS }, signal);
      const [unmarkedSolution] = unmarked.solutions ?? [];
      if (unmarkedSolution !== undefined) return show(adviseOnMarks(unmarkedSolution, store));
    }

    const analysis = await engine.search("analyze", { draft: analysed, seconds: ANALYSIS_SECONDS }, signal);
    if (analysis.verdict === "unknown")
      return [`Working out what to do next took over ${ANALYSIS_SECONDS} seconds.`];
    return show(advise(analysis, store));
  };

  store.watch(({ draft }) => {
    marks = new Map();
    solution = "";
    count.clear();
    advice.start("Searching", (signal) => examine(draft, signal));
    say("checking");
  });

  onClick("count", () => {
    const { draft } = store.drawing;
    count.start("Counting", async (signal) => [
      solutions(await engine.search("count", { draft, seconds: COUNT_SECONDS }, signal)),
    ]);
  });
}
