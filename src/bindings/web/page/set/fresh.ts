/** A new puzzle: an empty board, or a generated one. */

import { byId, html, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Order } from "../engine/protocol.ts";
import { range } from "../puzzle/cells.ts";
import { emptyDraft } from "../puzzle/edits.ts";
import type { Store } from "../puzzle/store.ts";
import { Task } from "../task.ts";

const SECONDS = 60;

const BANDS = [
  ["Easy", "1.0", "1.5"],
  ["Medium", "1.7", "2.8"],
  ["Hard", "3.0", "4.4"],
  ["Fiendish", "4.5", "6.9"],
  ["Diabolical", "7.0", "9.4"],
] as const;

export function setUpFresh(store: Store, engine: Engine): void {
  const size = byId("size", HTMLSelectElement);
  size.append(...range(4, 17).map((value) => html("option", { value }, `${value}×${value}`)));
  let side = 0;
  store.watch(({ draft }) => {
    if (draft.side !== side) size.value = String(draft.side);
    side = draft.side;
  });
  // An imported board may be larger than any that is offered.
  const chosenSide = (): number => Number(size.value) || side;
  onClick("new", () => void store.edit(() => emptyDraft(chosenSide())));

  const [kind, least, most] = [
    byId("order", HTMLSelectElement),
    byId("least", HTMLInputElement),
    byId("most", HTMLInputElement),
  ];
  kind.prepend(...BANDS.map(([label]) => html("option", { value: "rated" }, `${label} 9×9`)));
  kind.selectedIndex = 0;
  const showBand = (): void => {
    const band = BANDS[kind.selectedIndex];
    byId("band", HTMLElement).hidden = band === undefined;
    if (band !== undefined) [, least.value, most.value] = band;
  };
  kind.onchange = showBand;
  showBand();

  const task = new Task(byId("generate-result", HTMLElement));
  // A puzzle that arrives late must not replace what was set meanwhile.
  store.watch(task.clear.bind(task));
  onClick("generate", () => {
    const rated = { least: least.value.trim(), most: most.value.trim() };
    const order = kind.value === "rated" ? { rated } : (kind.value as Order);
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    task.start("Generating", async (signal) => {
      const { draft } = await engine.search(
        "generate",
        {
          draft: order === "givens" ? store.drawing.draft : emptyDraft(chosenSide()),
          seed,
          order,
          seconds: SECONDS,
        },
        signal,
      );
      if (draft === null) return ["None was found in time. Try again, or ask for less."];
      await store.edit(() => draft);
      return [];
    });
  });
}
