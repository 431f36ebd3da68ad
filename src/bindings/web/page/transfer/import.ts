/** Whatever is pasted, dropped or opened. The library says what it is. */

import { byId, isTextField, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Entry, Fault } from "../engine/protocol.ts";
import { notify } from "../notice.ts";
import type { Store } from "../puzzle/store.ts";
import { messageOf, sentence } from "../words.ts";

/** A file is copied twice on its way to the library, whose memory ends at 4 GiB. */
const MOST_BYTES = 256 * 2 ** 20;

export interface Destinations {
  showPuzzle(): void;
  showCover(file: Uint8Array, name: string, format: string): void;
}

export function setUpImport(store: Store, engine: Engine, destinations: Destinations): void {
  const dialog = byId("import-dialog", HTMLDialogElement);
  const fault = byId("import-fault", HTMLElement);
  const showEntries = setUpPager(store);

  const read = async (blob: Blob): Promise<void> => {
    if (blob.size > MOST_BYTES)
      throw new Error("the page reads files of up to 256 MiB; use the command line");
    const file = inUtf8(new Uint8Array(await blob.arrayBuffer()));
    const name = blob instanceof File ? blob.name : "";
    const ignore = byId("ignore", HTMLInputElement)
      .value.split(/[\s,]+/)
      .filter((word) => word !== "");
    const contents = await engine.ask("read", { file, name, ignore });
    if (contents.kind === "cover") {
      dialog.close();
      destinations.showCover(file, name, contents.format);
      return;
    }
    const { entries, hasMore } = contents;
    if (entries.every((entry) => "fault" in entry))
      throw new Error(entries[0]?.fault ?? "there is no puzzle in it");
    dialog.close();
    destinations.showPuzzle();
    showEntries(entries, hasMore);
  };
  const take = (blob: Blob): void => {
    read(blob).catch((error: unknown) => {
      const message = messageOf(error).replace(
        /(give|use) the format setting .*/,
        "paste an exact cover into the Cover view, and choose its format",
      );
      if (dialog.open) fault.textContent = message;
      else notify(`Nothing was imported. ${message}`);
    });
  };
  const takeTransfer = (event: Event, transfer: DataTransfer | null): void => {
    const file = transfer?.files[0];
    if (transfer === null || (file === undefined && isTextField(event.target))) return;
    event.preventDefault();
    take(file ?? new Blob([transfer.getData("text/plain") || transfer.getData("text/uri-list")]));
  };

  addEventListener("paste", (event) => {
    takeTransfer(event, event.clipboardData);
  });
  addEventListener("drop", (event) => {
    takeTransfer(event, event.dataTransfer);
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  onClick("import", () => {
    fault.textContent = "";
    byId("import-text", HTMLTextAreaElement).value = "";
    dialog.showModal();
  });
  // Enter in a field presses this button too. The dialog closes only once the text has been read.
  byId("import-text-button", HTMLButtonElement).addEventListener("click", (event) => {
    event.preventDefault();
    take(new Blob([byId("import-text", HTMLTextAreaElement).value]));
  });
  const picker = byId("import-file", HTMLInputElement);
  picker.onchange = (): void => {
    if (picker.files?.[0] !== undefined) take(picker.files[0]);
    // Choosing the same file again is then a change too.
    picker.value = "";
  };
}

/** The browser undoes a byte-order mark and UTF-16, which spares the download a decoder. */
function inUtf8(bytes: Uint8Array): Uint8Array {
  const marks: Partial<Record<string, string>> = {
    "255,254": "utf-16le",
    "254,255": "utf-16be",
    "239,187": "utf-8",
  };
  const encoding = marks[bytes.subarray(0, 2).join()];
  return encoding === undefined ? bytes : new TextEncoder().encode(new TextDecoder(encoding).decode(bytes));
}

/** Returns what shows the first puzzle of a file, with buttons for its other records. */
function setUpPager(store: Store): (entries: (Entry | Fault)[], hasMore: boolean) => void {
  const [pager, label] = [byId("pager", HTMLElement), byId("pager-label", HTMLElement)];
  for (const id of ["pager-close", "new", "generate"]) {
    byId(id, HTMLElement).addEventListener("click", () => (pager.hidden = true));
  }

  return (entries, hasMore) => {
    const turnTo = (place: number, remarks: string[] = []): void => {
      const entry = entries[place];
      if (entry === undefined) return;
      const title = "fault" in entry ? "unreadable, so the board is unchanged" : entry.title;
      label.textContent = `${place + 1} of ${hasMore ? "the first " : ""}${entries.length}${title === null ? "" : `: ${title}`}`;
      pager.hidden = entries.length === 1 && title === null;
      onClick("pager-back", turnTo.bind(null, place - 1, [])).disabled = place === 0;
      onClick("pager-next", turnTo.bind(null, place + 1, [])).disabled = place === entries.length - 1;
      if ("fault" in entry) {
        notify(sentence(entry.fault));
        return;
      }
      void store
        .edit(() => entry.draft)
        .then((isTaken) => {
          if (isTaken) notify([...entry.warnings, ...remarks].map(sentence).join("\n"));
        });
    };
    const faults = entries.filter((entry) => "fault" in entry);
    const remark = faults
      .slice(0, 1)
      .map(({ fault }) => `${faults.length} of the records cannot be read. The first: ${fault}`);
    turnTo(
      entries.findIndex((entry) => "draft" in entry),
      remark,
    );
  };
}
