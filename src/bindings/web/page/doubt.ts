/** What stands in the place of an answer, while prose or drawings that may be rules are left out. */

import { button, type Child, html, ignoreSecondClicks } from "./dom.ts";
import { dismissDoubt } from "./puzzle/edits.ts";
import type { Store } from "./puzzle/store.ts";
import { sentence } from "./words.ts";

const NO_ANSWER = "this is not known, since the puzzle came with prose or drawings that may be further rules";

export function showDoubt(store: Store, reason = NO_ANSWER): Child[] {
  const dismiss = button("Go on without it", () => void store.edit(dismissDoubt));
  const offers = html("div", { class: "offers" }, dismiss);
  ignoreSecondClicks(offers);
  return [html("p", {}, `${sentence(reason)}.`), offers];
}
