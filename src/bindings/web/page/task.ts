/** Work whose result goes to one place on the page. Newer work cancels older work. */

import { button, type Child, html } from "./dom.ts";
import { messageOf } from "./words.ts";

export class Task {
  private readonly output: HTMLElement;
  private controller = new AbortController();

  constructor(output: HTMLElement) {
    this.output = output;
  }

  /** Says what is going on, with a button to stop it, until the work returns what to show instead. */
  start(doing: string, work: (signal: AbortSignal) => Promise<Child[]>): void {
    this.clear();
    const { signal } = this.controller;
    const stop = button("Stop", () => {
      this.clear();
      this.output.append("Stopped.");
    });
    this.output.append(html("span", { class: "busy" }, `${doing}… `, stop));
    this.output.ariaBusy = "true";
    const end = (children: Child[]): void => {
      if (signal.aborted) return;
      this.output.replaceChildren(...children);
      this.output.ariaBusy = "false";
    };
    work(signal).then(end, (error: unknown) => {
      end([html("span", { class: "fault" }, messageOf(error))]);
    });
  }

  clear(): void {
    this.controller.abort();
    this.controller = new AbortController();
    this.output.replaceChildren();
    this.output.ariaBusy = "false";
  }
}
