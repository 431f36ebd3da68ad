/** Learn: a solution step by step, a race, and dancing links. */

import { Board } from "../board/board.ts";
import { byId, onClick } from "../dom.ts";
import type { Engine } from "../engine/engine.ts";
import type { Lap } from "../engine/protocol.ts";
import type { Store } from "../puzzle/store.ts";
import { Task } from "../task.ts";
import { showDance } from "./dance.ts";
import { chart, RACE_SECONDS } from "./race.ts";
import { showSteps } from "./steps.ts";

const RATING_SECONDS = 60;

/** Returns what brings the view up to date. Nothing is searched while it is hidden. */
export function setUpLearning(store: Store, engine: Engine): () => void {
  const board = new Board(
    byId("learn-board", HTMLElement),
    "Puzzle in the course of its solution",
    store.drawing,
  );
  board.grid.ariaReadOnly = "true";
  board.grid.onkeydown = (event): void => {
    if (board.steer(event.key)) event.preventDefault();
  };
  const steps = new Task(byId("steps", HTMLElement));
  const clearRace = setUpRace(store, engine);
  const startDance = setUpDance(engine);

  let [isCurrent, hasBeenShown] = [false, false];
  const refresh = (): void => {
    const { drawing } = store;
    if (byId("learn", HTMLElement).hidden || isCurrent) return;
    if (!hasBeenShown) startDance();
    [isCurrent, hasBeenShown] = [true, true];
    board.show(drawing);
    steps.start("Rating", async (signal) =>
      showSteps(
        await engine.search("rate", { draft: drawing.draft, seconds: RATING_SECONDS }, signal),
        drawing.draft,
        board,
      ),
    );
  };
  store.watch(() => {
    steps.clear();
    clearRace();
    isCurrent = false;
    refresh();
  });
  return refresh;
}

function setUpRace(store: Store, engine: Engine): () => void {
  const [task, output] = [new Task(byId("race-status", HTMLElement)), byId("race-chart", HTMLElement)];
  const clear = (): void => {
    task.clear();
    output.replaceChildren();
  };
  onClick("race", () => {
    const laps: Lap[] = [];
    clear();
    task.start("Racing", async (signal) => {
      await engine.search("race", { draft: store.drawing.draft, seconds: RACE_SECONDS }, signal, (lap) => {
        laps.push(lap);
        output.replaceChildren(chart(laps));
      });
      return [];
    });
  });
  return clear;
}

function setUpDance(engine: Engine): () => void {
  const [task, text] = [new Task(byId("dance", HTMLElement)), byId("dance-text", HTMLTextAreaElement)];
  const start = (): void => {
    task.start("Searching", async (signal) =>
      showDance(await engine.search("dance", { file: text.value }, signal)),
    );
  };
  text.oninput = start;
  return start;
}
