/** Starts the page, and keeps its views and its address in step. */

import { CoverView } from "./cover/view.ts";
import { byId, onClick } from "./dom.ts";
import { Engine } from "./engine/engine.ts";
import { setUpLearning } from "./learn/view.ts";
import { notify } from "./notice.ts";
import { PlayView } from "./play/view.ts";
import { draftIn, hashOf, viewIn, writeAddress } from "./puzzle/address.ts";
import { draw, type Drawing } from "./puzzle/drawing.ts";
import { Store } from "./puzzle/store.ts";
import { setUpSetting } from "./set/view.ts";
import { setUpExport } from "./transfer/export.ts";
import { setUpImport } from "./transfer/import.ts";
import { messageOf } from "./words.ts";

const VIEWS = ["set", "play", "learn", "cover"];

/** What the address asks for. If that cannot be read, the fault comes in its place. */
async function followAddress(
  engine: Engine,
): Promise<{ drawing?: Drawing; view?: string | undefined; fault?: string }> {
  const { hash } = location;
  try {
    const draft = await draftIn(hash, engine);
    if (draft === undefined) return { view: viewIn(hash) };
    return { drawing: await draw(engine, draft), view: viewIn(hash) };
  } catch (error) {
    return { fault: `The puzzle in the address cannot be read. ${messageOf(error)}` };
  }
}

async function start(): Promise<void> {
  const engine = await Engine.load();
  const first = await followAddress(engine);
  const firstDrawing = first.drawing ?? (await draw(engine, await engine.ask("blank", { size: "9" })));
  const store = new Store(engine, firstDrawing);
  setUpSetting(store, engine);
  const play = new PlayView(store, engine);
  const refreshLearning = setUpLearning(store, engine);
  const cover = new CoverView(engine);

  let view = "set";
  // An address that cannot be read is kept until the board changes, so that it can be opened elsewhere.
  let unaddressed = first.fault === undefined ? undefined : store.drawing;
  const remember = (): void => {
    if (store.drawing === unaddressed) return;
    unaddressed = undefined;
    writeAddress(hashOf(store.drawing, view));
  };
  const show = (asked = "set"): void => {
    view = VIEWS.includes(asked) ? asked : "set";
    for (const name of VIEWS) {
      byId(name, HTMLElement).hidden = name !== view;
      byId(`show-${name}`, HTMLElement).ariaCurrent = name === view ? "page" : null;
    }
    document.body.dataset.view = view;
    play.refresh();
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
  store.watch(({ draft: { about } }) => {
    document.title = about.title === "" ? pageTitle : `${about.title} · ${pageTitle}`;
  });

  const readAgain = async (): Promise<void> => {
    const { drawing, view: asked, fault } = await followAddress(engine);
    unaddressed = fault === undefined ? undefined : store.drawing;
    if (drawing !== undefined) await store.replace(drawing.draft);
    if (fault !== undefined) notify(fault);
    show(fault === undefined ? asked : view);
  };
  addEventListener("hashchange", () => void readAgain());

  setUpExport(store, engine);
  setUpImport(store, engine, {
    takePosition: play.takePosition.bind(play),
    showPuzzle: (asked) => {
      if (asked !== undefined || view === "cover") show(asked === "cover" ? "set" : asked);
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
