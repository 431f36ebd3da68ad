/** Learn: a solution step by step, a race, and dancing links. */

import { Board } from "../board/board.ts";
import { byId, html, onClick } from "../dom.ts";
import { showDoubt } from "../doubt.ts";
import type { Engine } from "../engine/engine.ts";
import type { Lap } from "../engine/protocol.ts";
import { keep, kept } from "../kept.ts";
import type { Store } from "../puzzle/store.ts";
import { Task } from "../task.ts";
import { VERDICT_WORDS } from "../words.ts";
import { showDance } from "./dance.ts";
import { chart, RACE_SECONDS } from "./race.ts";
import { showSteps } from "./steps.ts";

const RATING_SECONDS = 60;
/** The library ends a dance after some hundred moves, long before this. */
const DANCE_SECONDS = 60;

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

  let isCurrent = false;
  let hasBeenShown = false;
  const refresh = (): void => {
    const { drawing } = store;
    if (byId("learn", HTMLElement).hidden || isCurrent) return;
    if (!hasBeenShown) startDance();
    isCurrent = true;
    hasBeenShown = true;
    board.show(drawing);
    steps.start("Rating", RATING_SECONDS, async (attempt) => {
      if (drawing.draft.doubt !== undefined) return showDoubt(store);
      const rated = await engine.search("rate", { draft: drawing.draft }, attempt);
      if (rated.rating !== null) return showSteps(rated, drawing, board);
      if (rated.verdict === "unique" || rated.verdict === "unknown")
        return [html("p", {}, "No rating was found in time. ", attempt.longerButton())];
      return [
        `${VERDICT_WORDS[rated.verdict]}. Only a puzzle with one solution has a rating; set or generate one first.`,
      ];
    });
  };
  store.watchPuzzle(() => {
    steps.clear();
    clearRace();
    isCurrent = false;
    refresh();
  });
  return refresh;
}

function setUpRace(store: Store, engine: Engine): () => void {
  const task = new Task(byId("race-status", HTMLElement));
  const output = byId("race-chart", HTMLElement);
  const clear = (): void => {
    task.clear();
    output.replaceChildren();
  };
  onClick("race", () => {
    task.start("Racing", RACE_SECONDS, async (attempt) => {
      const laps: Lap[] = [];
      output.replaceChildren();
      await engine.search("race", { draft: store.drawing.draft }, attempt, (lap) => {
        laps.push(lap);
        output.replaceChildren(chart(laps));
      });
      return [];
    });
  });
  return clear;
}

function setUpDance(engine: Engine): () => void {
  const task = new Task(byId("dance", HTMLElement));
  const text = byId("dance-text", HTMLTextAreaElement);
  const start = (): void => {
    task.start("Searching", DANCE_SECONDS, async (attempt) =>
      showDance(await engine.search("dance", { file: text.value }, attempt)),
    );
  };
  text.value = kept("dance") ?? text.value;
  text.oninput = (): void => {
    keep("dance", text.value);
    start();
  };
  return start;
}
