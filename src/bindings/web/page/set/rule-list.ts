/** Every rule of the puzzle, each with buttons to edit and remove it. */

import { button, byId, html, ignoreSecondClicks } from "../dom.ts";
import { cellsOfRegion, type Drawing } from "../puzzle/drawing.ts";
import { changeRules, drawRegion, type Edit, removeMarks, restoreBoxes } from "../puzzle/edits.ts";
import type { Store } from "../puzzle/store.ts";
import { counted, title } from "../words.ts";
import type { Editor } from "./editor.ts";
import { makerOf, NAMED_RULES } from "./tools.ts";

export function setUpRuleList(store: Store, editor: Editor): void {
  const named = byId("named-rules", HTMLSelectElement);
  named.append(...NAMED_RULES.map((value) => html("option", { value }, title(value))));
  const add = byId("add-named-rule", HTMLButtonElement);
  add.onclick = (): void => void store.edit(changeRules([], [named.value]));

  const list = byId("rule-list", HTMLElement);
  ignoreSecondClicks(list);
  const row = (text: string, removal: Edit, edit?: () => void): HTMLElement => {
    const remove = (): void => {
      // The button is about to go, and the keyboard would lose its place.
      list.focus();
      void store.edit(removal);
    };
    return html(
      "li",
      {},
      html("code", { title: text }, text),
      edit === undefined ? "" : button("Edit", edit, { "aria-label": `Edit ${text}` }),
      button("Remove", remove, { "aria-label": `Remove ${text}` }),
    );
  };

  const regionRows = ({ draft, hasUsualBoxes }: Drawing): HTMLElement[] => {
    if (hasUsualBoxes) return [];
    const regions = [...new Set(draft.regions)].filter((region) => region !== null);
    const rows = regions.map((region) => {
      const size = counted(cellsOfRegion(draft, region).length, "cell");
      return row(
        `region ${region + 1}, of ${size}`,
        drawRegion([], region),
        editor.editRegion.bind(editor, region),
      );
    });
    return [row(regions.length === 0 ? "latin" : "jigsaw", restoreBoxes), ...rows];
  };

  const markRows = ({ draft: { position }, geometry }: Drawing): HTMLElement[] =>
    Object.entries(position.marks).map(([key, values = []]) => {
      const cell = Number(key);
      const symbols = values.map((value) => geometry.symbolOf(value));
      return row(`pencil marks in ${geometry.nameOf(cell)}: ${symbols.join(" ")}`, removeMarks(cell));
    });

  store.watchPuzzle((drawing) => {
    const rows = drawing.rules.map((rule) => {
      const canEdit = makerOf(rule, drawing.geometry) !== undefined;
      return row(
        rule.text,
        changeRules([rule.text]),
        canEdit ? editor.editRule.bind(editor, rule) : undefined,
      );
    });
    list.replaceChildren(...regionRows(drawing), ...rows, ...markRows(drawing));
  });
}
