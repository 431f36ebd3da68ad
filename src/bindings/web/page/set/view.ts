/** Set and check. */

import { Board } from "../board/board.ts";
import { byId, isTextField, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Store } from "../puzzle/store.ts";
import { setUpAbout } from "./about.ts";
import { Editor } from "./editor.ts";
import { setUpFresh } from "./fresh.ts";
import { setUpRuleList } from "./rule-list.ts";
import { VerdictPanel } from "./verdict.ts";

export function setUpSetting(store: Store, engine: Engine): void {
  const board = new Board(byId("board", HTMLElement), "Puzzle", store.drawing);
  const verdict = new VerdictPanel(store, engine, board);
  store.watchPuzzle((drawing) => {
    board.show(drawing);
    verdict.show(drawing);
  });
  setUpAbout(store);
  setUpRuleList(store, new Editor(store, board));
  setUpFresh(store, engine);
  setUpUndo(store);
}

function setUpUndo(store: Store): void {
  const undo = onClick("undo", store.undo.bind(store));
  const redo = onClick("redo", store.redo.bind(store));
  store.watch(() => {
    undo.disabled = !store.canUndo;
    redo.disabled = !store.canRedo;
  });
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isMeant = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
    if (!isMeant || isTextField(event.target) || byId("set", HTMLElement).hidden) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });
}
