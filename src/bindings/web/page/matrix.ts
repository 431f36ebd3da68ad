/** A small exact cover as a table: a column for each item, and a row for each option. */

import { html } from "./dom.ts";
import type { Matrix } from "./engine/protocol.ts";

export interface MatrixState {
  chosen: number[];
  /** Options that are unlinked. */
  hidden?: number[];
  covered?: number[];
  /** Those that the present move is about. */
  item?: number | undefined;
  options?: number[];
}

export function matrixTable({ items, primaries, options }: Matrix, state: MatrixState): HTMLElement {
  const classesOf = (flags: Record<string, boolean | undefined>): string =>
    Object.keys(flags)
      .filter((name) => flags[name])
      .join(" ");
  const columns = items.map((_, item) =>
    classesOf({
      covered: state.covered?.includes(item),
      present: state.item === item,
      secondary: item >= primaries,
    }),
  );
  const heads = items.map((name, item) => {
    const remark = state.covered?.includes(item) ? ", covered" : "";
    return html(
      "th",
      { scope: "col", class: columns[item] ?? "" },
      name,
      html("span", { class: "unseen" }, remark),
    );
  });

  const rows = options.map((entries, option) => {
    const chosen = state.chosen.includes(option);
    const hidden = state.hidden?.includes(option);
    const cells = items.map((name, item) => {
      const entry = entries.find(([itemName]) => itemName === name);
      return html("td", { class: columns[item] ?? "" }, entry === undefined ? "" : (entry[1] ?? "●"));
    });
    const remark = html("td", { class: "remark" }, chosen ? "✓ chosen" : hidden ? "hidden" : "");
    const classes = classesOf({
      chosen,
      hidden: hidden && !chosen,
      present: state.options?.includes(option),
    });
    return html("tr", { class: classes }, html("th", { scope: "row" }, String(option + 1)), ...cells, remark);
  });
  const head = html("tr", {}, html("th", { scope: "col" }, "Option"), ...heads, html("td"));
  const table = html("table", { class: "matrix" }, html("thead", {}, head), html("tbody", {}, ...rows));
  return html("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Matrix" }, table);
}
