/** The puzzle as links, text and a picture. */

import { byId, download, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import { hashOf } from "../puzzle/address.ts";
import type { Store } from "../puzzle/store.ts";
import { Task } from "../task.ts";

/** A puzzle with left-out rules is checked before it is written for another program. */
const CHECK_SECONDS = 10;

const EXTENSIONS: Partial<Record<string, string>> = { svg: "svg", json: "json" };
/** The forms that are links to this page, each with its view. */
const VIEWS: Partial<Record<string, string>> = { page: "set", play: "play" };

export function setUpExport(store: Store, engine: Engine): void {
  const choice = byId("export-form", HTMLSelectElement);
  const text = byId("export-text", HTMLTextAreaElement);
  const copied = byId("export-copied", HTMLElement);
  const writing = new Task(byId("export-remark", HTMLElement));

  const copyButton = onClick("export-copy", () => {
    text.select();
    // Browsers lend their clipboard only to pages on HTTPS or on this computer.
    const copying = isSecureContext ? navigator.clipboard.writeText(text.value) : Promise.reject(new Error());
    copying.then(
      () => (copied.textContent = "Copied."),
      () => (copied.textContent = "The text is selected; copy it from there."),
    );
  });
  const downloadButton = onClick("export-download", () => {
    download(`puzzle.${EXTENSIONS[choice.value] ?? "txt"}`, `${text.value.trimEnd()}\n`);
  });

  const showText = (written: string): void => {
    text.value = written;
    copied.textContent = "";
    copyButton.disabled = written === "";
    downloadButton.disabled = written === "";
  };
  const write = (): void => {
    const { drawing } = store;
    const form = choice.value;
    const view = VIEWS[form];
    writing.clear();
    showText(view === undefined ? "" : new URL(hashOf(drawing, view), location.href).href);
    if (view !== undefined) return;
    writing.start("Writing", CHECK_SECONDS, async (attempt) => {
      const exported = await engine.search("export", { draft: drawing.draft, form }, attempt);
      showText(exported.text);
      if (exported.dropped.length === 0) return [];
      return [`This form drops ${new Intl.ListFormat("en").format(exported.dropped)}.`];
    });
  };
  choice.onchange = write;
  const dialog = byId("export-dialog", HTMLDialogElement);
  onClick("export", () => {
    write();
    dialog.showModal();
  });
  // A change may land just after the dialog has opened.
  store.watch(() => {
    if (dialog.open) write();
  });
}
