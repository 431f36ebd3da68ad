/** One solution of an exact cover: a headline, a picture or a matrix, and its options. */

import { type Child, html, picture } from "../dom.ts";
import type { Cover, Solved } from "../engine/protocol.ts";
import { matrixTable } from "../matrix.ts";
import { counted, sentence } from "../words.ts";

/** More lines would make the page slow to lay out. */
const MOST_OPTIONS_LISTED = 1000;

/** `earlier` is the number of solutions that have been shown before it. */
export function showSolution(solved: Solved, earlier: number): Child[] {
  const { cover, svg, matrix, warnings } = solved;
  const shown: Child[] = [html("h2", {}, headline(solved, earlier))];
  shown.push(...warnings.map((warning) => html("p", { class: "hint" }, sentence(warning))));
  if (svg !== null) {
    const attributes = { class: "packing", role: "img", "aria-label": "The board, with any packing" };
    shown.push(html("div", attributes, picture(svg)));
  } else if (matrix !== null) shown.push(matrixTable(matrix, { chosen: cover?.options ?? [] }));
  if (cover !== null) {
    const list = listOptions(cover);
    list.open = svg === null && matrix === null;
    shown.push(list);
  }
  return shown;
}

function headline({ cover, reason }: Solved, earlier: number): string {
  if (cover === null && reason !== null) return "Not known: the search was stopped";
  if (cover === null) return earlier === 0 ? "No solution" : `No more than ${counted(earlier, "solution")}`;
  if (cover.cost === null) return `Solution ${earlier + 1}`;
  const doubt = reason === null ? "" : "; the time ran out, so others may be cheaper";
  return `Solution ${earlier + 1}, at a cost of ${cover.cost}${doubt}`;
}

function listOptions({ descriptions }: Cover): HTMLDetailsElement {
  const listed = descriptions.slice(0, MOST_OPTIONS_LISTED);
  const lines = listed.map((line) => html("li", {}, html("code", {}, line)));
  const cut = listed.length < descriptions.length ? `, of which ${listed.length} are listed` : "";
  const summary = html("summary", {}, counted(descriptions.length, "option") + cut);
  return html("details", {}, summary, html("ul", { class: "options" }, ...lines));
}
