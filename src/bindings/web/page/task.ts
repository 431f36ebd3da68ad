/** Work whose result goes to one place on the page. Newer work cancels older work. */

import { button, type Child, html } from "./dom.ts";
import type { Limits } from "./engine/engine.ts";
import { messageOf } from "./words.ts";

/** A search cannot be taken up again, so each new attempt must be far longer to be worth the work that it repeats. */
const GROWTH_OF_TIME = 10;

export interface Attempt extends Limits {
  /** Shows what is known already. It stays if the work is stopped. */
  showSoFar(children: Child[]): void;
  /** For a result that says that the time ran out: a button that starts the work again with more. */
  longerButton(): HTMLElement;
}

type Work = (attempt: Attempt) => Promise<Child[]>;

export class Task {
  private readonly output: HTMLElement;
  private controller = new AbortController();

  constructor(output: HTMLElement) {
    this.output = output;
  }

  /** Says what is going on, with a button to stop it, until the work returns what to show instead. */
  start(doing: string, seconds: number, work: Work): void {
    this.clear();
    const { signal } = this.controller;
    let soFar: Child[] = [];
    const restartButton = (label: string, time: number): HTMLElement =>
      button(label, this.start.bind(this, doing, time, work));
    const stop = button("Stop", () => {
      this.clear();
      const again = restartButton("Start again", seconds);
      this.output.append(...soFar, html("span", {}, "Stopped. ", again));
      again.focus({ preventScroll: true });
    });
    const busy = html("span", { class: "busy" }, `${doing}… `, stop);
    this.output.append(busy);
    this.output.ariaBusy = "true";

    const showSoFar = (children: Child[]): void => {
      if (signal.aborted) return;
      soFar = children;
      this.output.replaceChildren(...children, busy);
    };
    const longerButton = (): HTMLElement => restartButton("Try for longer", GROWTH_OF_TIME * seconds);
    const end = (children: Child[]): void => {
      if (signal.aborted) return;
      this.output.replaceChildren(...children);
      this.output.ariaBusy = "false";
    };
    work({ signal, seconds, showSoFar, longerButton }).then(end, (error: unknown) => {
      end([...soFar, html("span", { class: "fault" }, messageOf(error))]);
    });
  }

  clear(): void {
    this.controller.abort();
    this.controller = new AbortController();
    this.output.replaceChildren();
    this.output.ariaBusy = "false";
  }
}
