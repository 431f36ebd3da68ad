/** The one line for what went wrong or was left out. It stays until the next change, or until it is closed. */

import { byId, onClick } from "./dom.ts";
import { messageOf } from "./words.ts";

const text = byId("notice-text", HTMLElement);
const close = onClick("notice-close", () => {
  notify("");
});

export function notify(message: string): void {
  text.textContent = message;
  close.hidden = message === "";
}

export function report(error: unknown): void {
  notify(messageOf(error));
}
