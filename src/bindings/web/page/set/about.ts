/** The words that go with the puzzle: its title, its author, its rules in prose, and what an import left out. */

import { byId, onClick } from "../dom.ts";
import { forgetLeftOut } from "../puzzle/edits.ts";
import type { Store, TextField } from "../puzzle/store.ts";

export function setUpAbout(store: Store): void {
  setUpField(store, "title", byId("title", HTMLInputElement));
  setUpField(store, "author", byId("author", HTMLInputElement));
  setUpField(store, "prose", byId("prose", HTMLTextAreaElement));

  onClick("left-out-close", () => void store.edit(forgetLeftOut));
  store.watch(({ draft: { about } }) => {
    byId("left-out", HTMLElement).hidden = about.leftOut.length === 0;
    byId("left-out-names", HTMLElement).textContent = about.leftOut.join(", ");
  });
}

function setUpField(store: Store, name: TextField, field: HTMLInputElement | HTMLTextAreaElement): void {
  /** While keys wait their turn in the store, the field is ahead of the puzzle. */
  let waitingKeys = 0;
  const show = (): void => {
    const text = store.drawing.draft.about[name];
    if (waitingKeys === 0 && field.value !== text) field.value = text;
  };
  const save = async (): Promise<void> => {
    waitingKeys += 1;
    // Neither an address nor the library can hold half of a character.
    await store.type(name, field.value.replace(/\p{Surrogate}/gu, "\ufffd"));
    waitingKeys -= 1;
    show();
  };
  field.oninput = (): void => void save();
  store.watch(show);
}
