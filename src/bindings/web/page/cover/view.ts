/** Cover: any exact cover or tiling, solved, counted and proved. */

import { byId, type Child, html, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import { PROOF_SECONDS, showProof } from "../proof.ts";
import { type Attempt, Task } from "../task.ts";
import { sentence, solutions } from "../words.ts";
import { ProblemFields } from "./problem.ts";
import { showSolution } from "./solution.ts";

const SECONDS = 120;

/** What is said where a format was found by trying it. */
const REMARKS_ON_FORMATS: Partial<Record<string, string>> = {
  matrix: "Read as a 0/1 matrix.",
  orlib:
    "Read as OR-Library partitioning, where each item is covered exactly once. " +
    "A covering problem by columns looks the same; for that, choose its format.",
  scp: "Read as OR-Library covering, by rows.",
};

type Work = (problem: { file: string | Uint8Array; format: string }, attempt: Attempt) => Promise<Child[]>;

export class CoverView {
  private readonly engine: Engine;
  private readonly fields = new ProblemFields(this);
  private readonly next = byId("cover-next", HTMLButtonElement);
  private readonly remark = byId("cover-remark", HTMLElement);
  private readonly solving = new Task(byId("cover-result", HTMLElement));
  private readonly counting = new Task(byId("cover-count-result", HTMLElement));
  private readonly proving = new Task(byId("cover-proof-result", HTMLElement));
  private hasBeenShown = false;
  /** It is kept until the problem changes, since finding it takes a reading of the whole text. */
  private detectedFormat: string | undefined;

  constructor(engine: Engine) {
    this.engine = engine;
    onClick("cover-solve", this.solve.bind(this, []));
    onClick("cover-count", this.count.bind(this));
    onClick("cover-prove", this.prove.bind(this));
    byId("distinct", HTMLInputElement).onchange = this.counting.clear.bind(this.counting);
  }

  /** The first look at it has what was typed before a reload, or else an example, solved. */
  refresh(): void {
    if (!this.hasBeenShown && !byId("cover", HTMLElement).hidden) this.fields.showLatest();
  }

  open(file: Uint8Array, name: string, format: string): void {
    this.fields.open(file, name, format);
  }

  change(): void {
    this.hasBeenShown = true;
    this.detectedFormat = undefined;
    this.solving.clear();
    this.counting.clear();
    this.proving.clear();
    this.remark.textContent = "";
    this.next.disabled = true;
  }

  replace(): void {
    this.change();
    this.solve([]);
  }

  /** `shown` has the options of each earlier solution. */
  private solve(shown: number[][]): void {
    this.start(this.solving, "Solving", SECONDS, async (problem, attempt) => {
      const solved = await this.engine.search("solveCover", { ...problem, shown }, attempt);
      if (solved.cover === null && shown.length > 0) byId("cover-solve", HTMLElement).focus();
      this.next.disabled = solved.cover === null;
      this.next.onclick = this.solve.bind(this, [...shown, solved.cover?.options ?? []]);
      const children = showSolution(solved, shown.length);
      if (solved.reason !== null) children.push(html("p", {}, attempt.longerButton()));
      return children;
    });
  }

  private count(): void {
    const distinct = byId("distinct", HTMLInputElement).checked;
    this.start(this.counting, "Counting", SECONDS, async (problem, attempt) => {
      const found = await this.engine.search("countCovers", { ...problem, distinct }, attempt);
      const total = found.total === undefined ? "" : `; ${BigInt(found.total).toLocaleString("en")} in all`;
      const symmetry = distinct && found.exact ? ` up to symmetry${total}` : "";
      const words = [solutions(found) + symmetry, ...found.warnings.map(sentence)].join(". ");
      return found.exact ? [words] : [`${words}. `, attempt.longerButton()];
    });
  }

  private prove(): void {
    this.start(this.proving, "Proving", PROOF_SECONDS, async (problem, attempt) =>
      showProof(await this.engine.search("proveCover", problem, attempt), "cover", attempt),
    );
  }

  private start(task: Task, doing: string, seconds: number, work: Work): void {
    const { file, format } = this.fields;
    task.start(doing, seconds, async (attempt) => {
      const known = format === "auto" ? await this.detectFormat(file, attempt) : format;
      return work({ file, format: known }, attempt);
    });
  }

  private async detectFormat(file: string | Uint8Array, attempt: Attempt): Promise<string> {
    if (this.detectedFormat !== undefined) return this.detectedFormat;
    const formats = await this.engine.search("detectCover", { file }, attempt);
    if (formats.length > 1) throw new Error("this text can be read in several formats; choose its format");
    // For a text that fits no format, the reader of Knuth's says what is wrong.
    const [format = "dlx"] = formats;
    this.remark.textContent = REMARKS_ON_FORMATS[format] ?? "";
    this.detectedFormat = format;
    return format;
  }
}
