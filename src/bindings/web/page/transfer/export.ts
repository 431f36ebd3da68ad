/** The puzzle as links, text and a picture. */

import { byId, html, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Form } from "../engine/protocol.ts";
import { report } from "../notice.ts";
import type { Store } from "../puzzle/store.ts";
import { sentence } from "../words.ts";

/** A puzzle with left-out rules is checked before it is written for another program. */
const CHECK_SECONDS = 3;

const EXTENSIONS: Partial<Record<string, string>> = { svg: "svg", json: "json" };

export function setUpExport(store: Store, engine: Engine): void {
  const dialog = byId("export-dialog", HTMLDialogElement);
  const [choice, text] = [byId("export-form", HTMLSelectElement), byId("export-text", HTMLTextAreaElement)];
  const remark = byId("export-remark", HTMLElement);
  let forms: Form[] = [];

  const copy = onClick("export-copy", () => {
    text.select();
    // Browsers lend their clipboard only to pages on HTTPS or on this computer.
    const copying = isSecureContext ? navigator.clipboard.writeText(text.value) : Promise.reject(new Error());
    copying.then(
      () => (remark.textContent = "Copied."),
      () => (remark.textContent = "The text is selected; copy it from there."),
    );
  });
  const download = onClick("export-download", () => {
    const href = URL.createObjectURL(new Blob([text.value.trimEnd(), "\n"]));
    html("a", { href, download: `puzzle.${EXTENSIONS[choice.value] ?? "txt"}` }).click();
    URL.revokeObjectURL(href);
  });

  const show = (): void => {
    const form = forms.find((own) => own.name === choice.value) ?? { text: location.href };
    text.value = "text" in form ? form.text : "";
    remark.textContent = "fault" in form ? sentence(form.fault) : "";
    copy.disabled = download.disabled = "fault" in form;
  };
  choice.onchange = show;
  onClick("export", () => {
    engine.ask("export", { draft: store.drawing.draft, seconds: CHECK_SECONDS }).then((made) => {
      forms = made;
      show();
      dialog.showModal();
    }, report);
  });
}
