/** Buttons and a slider that go through a list of steps, by hand or on their own. */

import { button, html } from "../dom.ts";

/** Long enough to see what changed. */
const PLAY_MILLISECONDS = 900;

/** Calls `show` with 0 at once, and then with each place up to `last` that is turned to. */
export function stepper(label: string, last: number, show: (place: number) => void): HTMLElement {
  const slider = html("input", { type: "range", min: 0, max: last, value: 0, "aria-label": label });
  let timer: number | undefined;

  const pause = (): void => {
    clearInterval(timer);
    timer = undefined;
    play.textContent = "Play";
  };
  const turn = (by: number): void => {
    slider.valueAsNumber += by;
    // Buttons that were really disabled would lose the keyboard's focus.
    back.ariaDisabled = String(slider.valueAsNumber === 0);
    next.ariaDisabled = String(slider.valueAsNumber === last);
    show(slider.valueAsNumber);
  };
  const turnByHand = (by: number) => (): void => {
    pause();
    turn(by);
  };
  const tick = (): void => {
    if (slider.valueAsNumber === last || slider.offsetParent === null) pause();
    else turn(1);
  };

  const back = button("Back", turnByHand(-1));
  const next = button("Next", turnByHand(1), { class: "primary" });
  const play = button("Play", () => {
    if (timer !== undefined) {
      pause();
      return;
    }
    play.textContent = "Pause";
    timer = window.setInterval(tick, PLAY_MILLISECONDS);
    turn(slider.valueAsNumber === last ? -last : 1);
  });
  slider.oninput = turnByHand(0);
  turn(0);
  return html("div", { class: "row stepper" }, back, next, play, slider);
}
