/** A new puzzle: an empty board, or a generated one. */

import { byId, html, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Order } from "../engine/protocol.ts";
import { report } from "../notice.ts";
import type { Drawing } from "../puzzle/drawing.ts";
import type { Store } from "../puzzle/store.ts";
import { range } from "../range.ts";
import { Task } from "../task.ts";

const SECONDS = 60;

/** An entry of the list of puzzles to generate. Without a size, it has the one that is chosen. */
interface Choice extends Partial<Omit<Order, "seed">> {
  label: string;
  kind: string;
}

/** Without a limit, many puzzles with lines or dots would take steps that nobody can follow. */
const HARDEST_BY_HAND = "6.9";

const CHOICES: Choice[] = [
  { label: "Easy 9×9", kind: "plain", size: "9", least: "1.0", most: "1.5" },
  { label: "Medium 9×9", kind: "plain", size: "9", least: "1.7", most: "2.8" },
  { label: "Hard 9×9", kind: "plain", size: "9", least: "3.0", most: "4.4" },
  { label: "Fiendish 9×9", kind: "plain", size: "9", least: "4.5", most: "6.9" },
  { label: "Diabolical 9×9", kind: "plain", size: "9", least: "7.0", most: "9.4" },
  { label: "Samurai", kind: "plain", size: "samurai", most: HARDEST_BY_HAND },
  { label: "Givens for these rules", kind: "givens" },
  { label: "Killer of this size", kind: "killer" },
  { label: "Jigsaw of this size", kind: "jigsaw" },
  { label: "Thermo of this size", kind: "thermo", most: HARDEST_BY_HAND },
  { label: "Arrow of this size", kind: "arrow", most: HARDEST_BY_HAND },
  { label: "Kropki of this size", kind: "kropki", most: HARDEST_BY_HAND },
  { label: "Sandwich of this size", kind: "sandwich", most: HARDEST_BY_HAND },
  { label: "KenKen of this size", kind: "kenken", most: HARDEST_BY_HAND },
  { label: "Futoshiki of this size", kind: "futoshiki", most: HARDEST_BY_HAND },
];

export function setUpFresh(store: Store, engine: Engine): void {
  const size = setUpSize(store);
  onClick("new", () => {
    engine.ask("blank", { size: size.value }).then((draft) => store.replace(draft), report);
  });

  const readOrder = setUpOrder(size);
  const task = new Task(byId("generate-result", HTMLElement));
  // A puzzle that arrives late must not replace what was set meanwhile.
  store.watchPuzzle(task.clear.bind(task));
  onClick("generate", () => {
    const order = readOrder();
    const present = store.drawing.draft;
    task.start("Generating", SECONDS, async (attempt) => {
      const { draft } = await engine.search("generate", { draft: present, order }, attempt);
      if (draft === null) return ["None was found in time. Ask for less, or: ", attempt.longerButton()];
      if (order.kind === "givens") await store.edit((latest) => ({ ...latest, position: draft.position }));
      else await store.replace(draft);
      return [];
    });
  });
}

/** The list of sizes. It shows that of the board, until another is chosen. */
function setUpSize(store: Store): HTMLSelectElement {
  const select = byId("size", HTMLSelectElement);
  const optionOf = (side: number): HTMLElement => html("option", { value: side }, `${side}×${side}`);
  select.append(...range(4, 17).map(optionOf), ...[25, 36].map(optionOf));
  select.append(html("option", { value: "samurai" }, "Samurai"));
  let followed = "";
  store.watch((drawing) => {
    const size = sizeOf(drawing);
    if (size === followed) return;
    followed = size;
    if (![...select.options].some(({ value }) => value === size)) select.append(optionOf(Number(size)));
    select.value = size;
  });
  return select;
}

function sizeOf({ draft, geometry }: Drawing): string {
  return draft.rules.includes("samurai") ? "samurai" : String(Math.max(geometry.rows, geometry.columns));
}

/** Returns what reads the order from its fields. */
function setUpOrder(size: HTMLSelectElement): () => Order {
  const select = byId("order", HTMLSelectElement);
  const least = byId("least", HTMLInputElement);
  const most = byId("most", HTMLInputElement);
  select.append(...CHOICES.map(({ label, kind }) => html("option", { value: kind }, label)));
  const showRatings = (): void => {
    const choice = CHOICES[select.selectedIndex];
    least.value = choice?.least ?? "";
    most.value = choice?.most ?? "";
  };
  select.onchange = showRatings;
  showRatings();

  return () => {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    return {
      kind: select.value,
      size: CHOICES[select.selectedIndex]?.size ?? size.value,
      least: least.value.trim(),
      most: most.value.trim(),
      seed,
    };
  };
}
