/** Whatever is pasted, dropped or opened. The library says what it is. */

import { byId, isTextField, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Alphabet, Contents, Draft, ReaderSettings } from "../engine/protocol.ts";
import { notify } from "../notice.ts";
import { draftIn, hashIn, viewIn } from "../puzzle/address.ts";
import type { Store } from "../puzzle/store.ts";
import { messageOf } from "../words.ts";
import { Pager } from "./pager.ts";

/** A file is copied twice on its way to the library, whose memory ends at 4 GiB. */
const MOST_BYTES = 256 * 2 ** 20;
/** No browser makes a longer address. */
const LONGEST_ADDRESS = 2 ** 21;

export interface Destinations {
  /** Returns whether it has taken the draft for a player's position. */
  takePosition(draft: Draft): boolean;
  /** `view` is that of an address. */
  showPuzzle(view: string | undefined): void;
  showCover(file: Uint8Array, name: string, format: string): void;
}

export function setUpImport(store: Store, engine: Engine, destinations: Destinations): void {
  const dialog = byId("import-dialog", HTMLDialogElement);
  const fault = byId("import-fault", HTMLElement);
  const pager = new Pager(store);

  const read = async (blob: Blob): Promise<void> => {
    if (blob.size > MOST_BYTES)
      throw new Error("the page reads files of up to 256 MiB; use the command line");
    const file = inUtf8(new Uint8Array(await blob.arrayBuffer()));
    const name = blob instanceof File ? blob.name : "";
    // Settings that are out of sight must not change how a puzzle is read.
    const settings = dialog.open ? settingsInDialog() : {};
    const hash = file.length <= LONGEST_ADDRESS ? hashIn(new TextDecoder().decode(file)) : undefined;
    const linked = hash === undefined ? undefined : await draftIn(hash, engine);
    const contents: Contents =
      linked === undefined
        ? await contentsOf(file, { ...settings, name }, engine)
        : { kind: "sudoku", entries: [{ draft: linked, warnings: [] }], hasMore: false };
    dialog.close();
    if (contents.kind === "cover") {
      destinations.showCover(file, name, contents.format);
      return;
    }
    const [first, second] = contents.entries;
    const isOneGrid = hash === undefined && first !== undefined && "draft" in first && second === undefined;
    if (isOneGrid && destinations.takePosition(first.draft)) return;
    destinations.showPuzzle(hash === undefined ? undefined : viewIn(hash));
    await pager.open(contents.entries, contents.hasMore);
  };
  const take = (blob: Blob): void => {
    read(blob).catch((error: unknown) => {
      if (dialog.open) fault.textContent = messageOf(error);
      else notify(`Nothing was imported. ${messageOf(error)}`);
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
    byId("import-form", HTMLFormElement).reset();
    dialog.showModal();
  });
  // Enter in a field presses this button too. The dialog closes only once the text has been read.
  const picker = byId("import-file", HTMLInputElement);
  byId("import-text-button", HTMLButtonElement).addEventListener("click", (event) => {
    event.preventDefault();
    const text = byId("import-text", HTMLTextAreaElement).value;
    // A file that could not be read is tried again, with the settings as they are now.
    const file = text === "" ? picker.files?.[0] : undefined;
    take(file ?? new Blob([text]));
  });
  picker.onchange = (): void => {
    if (picker.files?.[0] !== undefined) take(picker.files[0]);
  };
}

function settingsInDialog(): ReaderSettings {
  const alphabet = byId("import-alphabet", HTMLSelectElement).value;
  const ignored = byId("ignore", HTMLInputElement).value.split(/[\s,]+/);
  return {
    format: byId("import-format", HTMLSelectElement).value,
    column: byId("import-column", HTMLInputElement).value.trim(),
    ignore: ignored.filter((name) => name !== ""),
    ...(alphabet === "" ? {} : { alphabet: alphabet as Alphabet }),
  };
}

/** It throws unless the file has an exact cover or some puzzle. */
async function contentsOf(file: Uint8Array, settings: ReaderSettings, engine: Engine): Promise<Contents> {
  const contents = await engine.ask("read", { ...settings, file });
  if (contents.kind === "cover" || contents.entries.some((entry) => "draft" in entry)) return contents;
  // A matrix or a file of OR-Library has only numbers, so it is known only by being no puzzle.
  const coverFormats = settings.format ? [] : await engine.search("detectCover", { file }).catch(() => []);
  if (coverFormats.length > 0) return { kind: "cover", format: "auto" };
  const [first] = contents.entries;
  throw new Error(first !== undefined && "fault" in first ? first.fault : "there is no puzzle in it");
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
