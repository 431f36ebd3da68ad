/** Starts the page, and keeps its views and its address in step. */

import { CoverView } from "./cover/view.ts";
import { byId, onClick } from "./dom.ts";
import { Engine } from "./engine/engine.ts";
import type { Draft } from "./engine/protocol.ts";
import { setUpLearning } from "./learn/view.ts";
import { notify } from "./notice.ts";
import { readAddress, writeAddress } from "./puzzle/address.ts";
import { emptyDraft } from "./puzzle/edits.ts";
import { Store } from "./puzzle/store.ts";
import { setUpSetting } from "./set/view.ts";
import { setUpExport } from "./transfer/export.ts";
import { setUpImport } from "./transfer/import.ts";
import { messageOf } from "./words.ts";

const VIEWS = ["set", "learn", "cover"];

/** What the address asks for. If that cannot be read, the fault comes in its place. */
async function followAddress(
  engine: Engine,
): Promise<{ draft?: Draft; view?: string | undefined; fault?: string }> {
  try {
    const { packed, view } = readAddress();
    if (packed === undefined) return { view };
    const contents = await engine.ask("read", { file: packed, name: "", ignore: [] });
    const [entry] = contents.kind === "sudoku" ? contents.entries : [];
    if (entry === undefined || "fault" in entry)
      throw new Error(entry?.fault ?? "it may have been cut short");
    return { draft: entry.draft, view };
  } catch (error) {
    return { fault: `The puzzle in the address cannot be read. ${messageOf(error)}` };
  }
}

async function start(): Promise<void> {
  const engine = await Engine.load();
  const first = await followAddress(engine);
  const store = new Store(engine, await engine.ask("draw", { draft: first.draft ?? emptyDraft(9) }));
  setUpSetting(store, engine);
  const refreshLearning = setUpLearning(store, engine);
  const cover = new CoverView(engine);

  let view = "set";
  // An address that cannot be read is kept until the board changes, so that it can be opened elsewhere.
  let unaddressed = first.fault === undefined ? undefined : store.drawing;
  const remember = (): void => {
    if (store.drawing === unaddressed) return;
    unaddressed = undefined;
    writeAddress(store.drawing.packed, view);
  };
  const show = (name = "set"): void => {
    view = VIEWS.includes(name) ? name : "set";
    for (const own of VIEWS) {
      byId(own, HTMLElement).hidden = own !== view;
      byId(`show-${own}`, HTMLElement).ariaCurrent = own === view ? "page" : null;
    }
    refreshLearning();
    cover.refresh();
    byId("export", HTMLButtonElement).disabled = view === "cover";
    remember();
  };
  for (const name of VIEWS) onClick(`show-${name}`, show.bind(null, name));
  show(first.view);
  notify(first.fault ?? "");
  store.watch(remember);
  const pageTitle = document.title;
  store.watch(({ draft }) => {
    document.title = draft.title === undefined ? pageTitle : `${draft.title} · ${pageTitle}`;
  });
  byId("export", HTMLElement).addEventListener("click", () => {
    writeAddress(store.drawing.packed, view);
  });

  const readAgain = async (): Promise<void> => {
    const { draft, view: asked, fault } = await followAddress(engine);
    unaddressed = fault === undefined ? undefined : store.drawing;
    if (draft !== undefined) await store.edit(() => draft);
    if (fault !== undefined) notify(fault);
    show(fault === undefined ? asked : view);
  };
  addEventListener("hashchange", () => void readAgain());

  setUpExport(store, engine);
  setUpImport(store, engine, {
    showPuzzle: () => {
      if (view === "cover") show("set");
    },
    showCover: (file, name, format) => {
      cover.open(file, name, format);
      notify("");
      show("cover");
    },
  });
}

start()
  .catch((error: unknown) => {
    notify(
      `The page could not start. It must be served over HTTP, to a browser with WebAssembly SIMD. ${messageOf(error)}`,
    );
  })
  .finally(() => {
    byId("loading", HTMLElement).remove();
  });
