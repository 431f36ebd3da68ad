/** Set and check. */

import { Board } from "../board/board.ts";
import { byId, isTextField, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Store } from "../puzzle/store.ts";
import { Editor } from "./editor.ts";
import { setUpFresh } from "./fresh.ts";
import { setUpRuleList } from "./rule-list.ts";
import { setUpVerdict } from "./verdict.ts";

export function setUpSetting(store: Store, engine: Engine): void {
  const board = new Board(byId("board", HTMLElement), "Puzzle", store.drawing);
  store.watch(board.show.bind(board));
  setUpVerdict(store, engine, board);
  setUpRuleList(store, new Editor(store, board));
  setUpFresh(store, engine);
  setUpUndo(store);
}

function setUpUndo(store: Store): void {
  const [undo, redo] = [onClick("undo", store.undo.bind(store)), onClick("redo", store.redo.bind(store))];
  store.watch(() => {
    [undo.disabled, redo.disabled] = [!store.canUndo, !store.canRedo];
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
