/** The board's controls: tools, their kinds and numbers, and a pad of digits. */

import { showPad } from "../board/pad.ts";
import { button, byId, html } from "../dom.ts";
import type { Geometry } from "../puzzle/geometry.ts";
import type { Sketch } from "./sketch.ts";
import { DIGITS, type Kind, type Tool, TOOLS } from "./tools.ts";

export interface ToolbarListener {
  pickTool(tool: Tool): void;
  pickKind(kind: Kind): void;
  type(symbol: string): void;
}

export class Toolbar {
  readonly number = byId("number", HTMLInputElement);
  private readonly kinds = byId("kind", HTMLSelectElement);
  private readonly pad = byId("pad", HTMLElement);
  private readonly buttons: HTMLButtonElement[];
  private readonly listener: ToolbarListener;

  constructor(listener: ToolbarListener) {
    this.listener = listener;
    this.buttons = TOOLS.map((tool) =>
      button(tool.label, () => {
        listener.pickTool(tool);
      }),
    );
    byId("tools", HTMLElement).append(...this.buttons);
  }

  showTool(tool: Tool, kind: Kind): void {
    for (const [place, toolButton] of this.buttons.entries())
      toolButton.ariaPressed = String(TOOLS[place] === tool);
    this.kinds.replaceChildren(...tool.kinds.map(({ label }) => html("option", {}, label)));
    this.kinds.selectedIndex = tool.kinds.indexOf(kind);
    this.kinds.hidden = tool.kinds.length === 1;
    this.kinds.onchange = (): void => {
      this.listener.pickKind(tool.kinds[this.kinds.selectedIndex] ?? kind);
    };
    byId("number-field", HTMLElement).hidden = kind.number === undefined;
    byId("number-label", HTMLElement).textContent = kind.number?.label ?? "";
    byId("hint", HTMLElement).textContent = tool.hint;
    this.pad.hidden = tool !== DIGITS;
    byId("sketch-buttons", HTMLElement).hidden = tool === DIGITS;
  }

  showSketch({ cells, number, original }: Sketch): void {
    const add = byId("sketch-add", HTMLButtonElement);
    add.textContent = original === undefined ? "Add" : "Save";
    add.disabled = cells.length === 0;
    byId("sketch-cancel", HTMLButtonElement).disabled = cells.length === 0 && original === undefined;
    // Setting the same text would move the caret.
    if (this.number.value !== number) this.number.value = number;
  }

  showDigits(geometry: Geometry): void {
    showPad(this.pad, geometry, this.listener.type.bind(this.listener));
  }
}
