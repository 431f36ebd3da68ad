/** Cover: any exact cover or tiling, solved and counted. */

import { byId, type Child, html, onClick, picture } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Solved } from "../engine/protocol.ts";
import { keep, kept } from "../kept.ts";
import { matrixTable } from "../matrix.ts";
import { Task } from "../task.ts";
import { counted, sentence, solutions } from "../words.ts";
import { EXAMPLES } from "./examples.ts";

const SECONDS = 120;
/** More text, or more lines in a list, would make the page slow to lay out. */
const MOST_BYTES_SHOWN = 200_000;
const MOST_OPTIONS_LISTED = 1000;

export class CoverView {
  private readonly engine: Engine;
  private readonly examples = byId("examples", HTMLSelectElement);
  private readonly text = byId("cover-text", HTMLTextAreaElement);
  private readonly format = byId("cover-format", HTMLSelectElement);
  private readonly next = byId("cover-next", HTMLButtonElement);
  private readonly solving = new Task(byId("cover-result", HTMLElement));
  private readonly counting = new Task(byId("cover-count-result", HTMLElement));
  /** A file that is not shown as text. */
  private held: Uint8Array | undefined;
  private hasBeenShown = false;

  constructor(engine: Engine) {
    this.engine = engine;
    this.examples.append(...Object.keys(EXAMPLES).map((name) => html("option", {}, name)));
    this.examples.onchange = this.pickExample.bind(this);
    this.text.oninput = (): void => {
      [this.held, this.text.placeholder, this.examples.value] = [undefined, "", ""];
      keep("cover", this.text.value);
      this.clear();
    };
    this.format.onchange = this.clear.bind(this);
    onClick("cover-solve", this.solve.bind(this, []));
    onClick("cover-count", this.count.bind(this));
    byId("distinct", HTMLInputElement).onchange = this.counting.clear.bind(this.counting);
  }

  /** The first look at it has what was typed before a reload, or else an example, solved. */
  refresh(): void {
    if (this.hasBeenShown || byId("cover", HTMLElement).hidden) return;
    this.examples.selectedIndex = kept("cover") === "" ? 1 : 0;
    this.pickExample();
  }

  open(file: Uint8Array, name: string, format: string): void {
    const text = file.length <= MOST_BYTES_SHOWN ? asText(file) : undefined;
    this.examples.value = "";
    this.start(text ?? "", format);
    this.held = text === undefined ? file : undefined;
    if (text === undefined)
      this.text.placeholder = `${name || "The problem"} is loaded. It is too long to show, or not UTF-8.`;
    this.solve([]);
  }

  private pickExample(): void {
    this.start(EXAMPLES[this.examples.value] ?? kept("cover"), "auto");
    if (this.text.value !== "") this.solve([]);
  }

  private start(text: string, format: string): void {
    [this.text.value, this.text.placeholder, this.format.value] = [text, "", format];
    [this.held, this.hasBeenShown] = [undefined, true];
    this.clear();
  }

  private clear(): void {
    this.solving.clear();
    this.counting.clear();
    this.next.disabled = true;
  }

  private get request(): { file: string | Uint8Array; format: string; seconds: number } {
    return { file: this.held ?? this.text.value, format: this.format.value, seconds: SECONDS };
  }

  /** `shown` has the options of each earlier solution. */
  private solve(shown: number[][]): void {
    this.solving.start("Solving", async (signal) => {
      const solved = await this.engine.search("solveCover", { ...this.request, shown }, signal);
      if (solved.cover === null && shown.length > 0) byId("cover-solve", HTMLElement).focus();
      this.next.disabled = solved.cover === null;
      this.next.onclick = this.solve.bind(this, [...shown, solved.cover?.options ?? []]);
      return showCover(solved, shown.length);
    });
  }

  private count(): void {
    const distinct = byId("distinct", HTMLInputElement).checked;
    this.counting.start("Counting", async (signal) => {
      const found = await this.engine.search("countCovers", { ...this.request, distinct }, signal);
      const total = found.total === undefined ? "" : `; ${BigInt(found.total).toLocaleString("en")} in all`;
      return [
        solutions(found),
        distinct && found.exact ? ` up to symmetry${total}` : "",
        ...found.warnings.map((warning) => `. ${sentence(warning)}`),
      ];
    });
  }
}

/** None for what is compressed or in another encoding, which the library can still read. */
function asText(file: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(file);
  return text.includes("\ufffd") || text.includes("\0") ? undefined : text;
}

function showCover({ cover, reason, svg, matrix, warnings }: Solved, skip: number): Child[] {
  const none = skip === 0 ? "No solution" : `No more than ${counted(skip, "solution")}`;
  const cost =
    cover?.cost == null
      ? ""
      : `, at a cost of ${cover.cost}${reason === null ? "" : "; the time ran out, so others may be cheaper"}`;
  const headline =
    cover !== null
      ? `Solution ${skip + 1}${cost}`
      : reason === null
        ? none
        : "Not known: the search was stopped";
  const shown: Child[] = [
    html("h2", {}, headline),
    ...warnings.map((warning) => html("p", { class: "hint" }, sentence(warning))),
  ];
  if (svg !== null)
    shown.push(
      html(
        "div",
        { class: "packing", role: "img", "aria-label": "The board, with any packing" },
        picture(svg),
      ),
    );
  else if (matrix !== null) shown.push(matrixTable(matrix, { chosen: cover?.options ?? [] }));
  if (cover !== null) {
    const lines = cover.descriptions
      .slice(0, MOST_OPTIONS_LISTED)
      .map((line) => html("li", {}, html("code", {}, line)));
    const cut = lines.length < cover.options.length ? `, of which ${lines.length} are listed` : "";
    const summary = html("summary", {}, counted(cover.options.length, "option") + cut);
    shown.push(
      html(
        "details",
        svg === null && matrix === null ? { open: "" } : {},
        summary,
        html("ul", { class: "options" }, ...lines),
      ),
    );
  }
  return shown;
}
