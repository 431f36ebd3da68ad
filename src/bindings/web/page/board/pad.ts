/** A button for each value of a board. */

import { button } from "../dom.ts";
import type { Geometry } from "../puzzle/geometry.ts";

export function showPad(pad: HTMLElement, { symbols }: Geometry, type: (symbol: string) => void): void {
  // A button that was replaced would lose the keyboard's focus.
  if (pad.textContent === symbols.join("")) return;
  pad.replaceChildren(...symbols.map((symbol) => button(symbol, type.bind(null, symbol))));
}
