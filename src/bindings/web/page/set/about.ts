/** The words that go with the puzzle: its title, its author, its rules in prose, and what an import left out. */

import { byId, onClick } from "../dom.ts";
import { changeAbout } from "../puzzle/edits.ts";
import type { Store } from "../puzzle/store.ts";

/** Typing is saved after such a pause, so that one undo takes back more than a letter. */
const PAUSE_MILLISECONDS = 400;

export function setUpAbout(store: Store): void {
  setUpField(store, "title", byId("title", HTMLInputElement));
  setUpField(store, "author", byId("author", HTMLInputElement));
  setUpField(store, "prose", byId("prose", HTMLTextAreaElement));

  onClick("left-out-close", () => void store.edit(changeAbout({ leftOut: [] })));
  store.watch(({ draft: { about } }) => {
    byId("left-out", HTMLElement).hidden = about.leftOut.length === 0;
    byId("left-out-names", HTMLElement).textContent = about.leftOut.join(", ");
  });
}

function setUpField(
  store: Store,
  name: "title" | "author" | "prose",
  field: HTMLInputElement | HTMLTextAreaElement,
): void {
  let timer: number | undefined;
  /** What the field and the puzzle last agreed on. Any other text in the puzzle has come from elsewhere. */
  let saved = "";
  const save = (): void => {
    clearTimeout(timer);
    saved = field.value;
    void store.edit(changeAbout({ [name]: saved }));
  };
  field.onchange = save;
  field.oninput = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(save, PAUSE_MILLISECONDS);
  };
  store.watch(({ draft: { about } }) => {
    if (about[name] === saved) return;
    clearTimeout(timer);
    saved = about[name];
    field.value = saved;
  });
}
