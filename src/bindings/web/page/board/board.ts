/** A puzzle on the page: the library's picture, marks on it, and a grid of labels for screen readers. */

import { html, picture, svg } from "../dom.ts";
import type { Drawing, Rule } from "../engine/protocol.ts";
import { cellAt, nameOf, numberOf, range, type Spot, spotOf, symbolOf } from "../puzzle/cells.ts";
import { CELL, describeMark, drawMark, type Marks } from "./marks.ts";

/** The margin of a picture that has clues outside the grid. */
const RIM = CELL;

const MOVES: Partial<Record<string, Spot>> = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

export class Board {
  readonly grid: HTMLElement;
  cursor: Spot = { row: 0, column: 0 };
  private readonly frame = svg("svg", { "aria-hidden": "true" });
  private readonly layers = { choice: svg("g"), picture: svg("g", { class: "ink" }), marks: svg("g") };
  private drawing: Drawing;
  private marks: Marks = new Map();
  private chosen: number[] = [];
  /** How many rows of spots lie outside each edge. */
  private rim = 0;
  private margin = 0;
  private legendHeight = 0;
  private spots: { spot: Spot; element: HTMLElement }[] = [];

  constructor(container: HTMLElement, label: string, drawing: Drawing) {
    this.drawing = drawing;
    this.grid = html("div", { role: "grid", "aria-label": label, "aria-multiselectable": "true" });
    this.frame.append(...Object.values(this.layers));
    container.append(this.frame, this.grid);
    this.show(drawing);
  }

  get side(): number {
    return this.drawing.draft.side;
  }

  /** Its marks are then the puzzle's own pencil marks. */
  show(drawing: Drawing): void {
    this.drawing = drawing;
    const drawn = picture(drawing.svg);
    const { x, width, height } = drawn.viewBox.baseVal;
    [this.margin, this.legendHeight] = [-x, height - width];
    // The first shape is the white sheet.
    this.layers.picture.replaceChildren(...shadeCellsWithoutRegion(drawing), ...[...drawn.children].slice(1));
    this.layOut();
    this.annotate(new Map());
  }

  annotate(marks: Marks): void {
    this.marks = new Map(marks);
    for (const [cell, candidates] of Object.entries(this.drawing.draft.marks)) {
      const own = marks.get(Number(cell));
      const isFilled = own?.value !== undefined || this.drawing.draft.givens[Number(cell)] !== 0;
      if (candidates === undefined) continue;
      this.marks.set(Number(cell), { ...(isFilled ? {} : { candidates }), ...own, pencilled: candidates });
    }
    const caged = new Set(this.drawing.rules.flatMap((rule) => (rule.name === "cage" ? rule.cells : [])));
    const drawn = [...this.marks].map(([cell, mark]) => drawMark(cell, this.side, mark, caged.has(cell)));
    this.layers.marks.replaceChildren(...drawn);
    this.label();
  }

  /** Shows the cells of a rule in the making, joined in their order if that matters. */
  choose(cells: number[], isPath: boolean): void {
    this.chosen = cells;
    const corners = cells
      .map((cell) => spotOf(cell, this.side))
      .map((own) => [own.column * CELL, own.row * CELL] as const);
    const squares = corners.map(([x, y]) =>
      svg("rect", { class: "chosen", x, y, width: CELL, height: CELL }),
    );
    const points = corners.map(([x, y]) => `${x + CELL / 2},${y + CELL / 2}`).join(" ");
    const dots = corners.map(([x, y], place) =>
      svg("circle", { class: "stop", cx: x + CELL / 2, cy: y + CELL / 2, r: isPath && place === 0 ? 9 : 4 }),
    );
    this.layers.choice.replaceChildren(
      ...squares,
      svg("polyline", { class: "trail", points: isPath ? points : "" }),
      ...dots,
    );
    this.label();
  }

  /** Whether the cursor can leave the grid, for the clues outside it. */
  offerRim(isOffered: boolean): void {
    this.rim = Number(isOffered);
    this.layOut();
    this.label();
  }

  /** Moves the cursor for an arrow key, and returns whether it was one. */
  steer(key: string): boolean {
    const move = MOVES[key];
    if (move !== undefined)
      this.focus({ row: this.cursor.row + move.row, column: this.cursor.column + move.column });
    return move !== undefined;
  }

  focus(spot: Spot): void {
    this.moveCursor(spot)?.focus({ preventScroll: true });
  }

  /** Where a point of the window is, in cells from the grid's corner. */
  locate(x: number, y: number): Spot {
    const box = this.grid.getBoundingClientRect();
    const size = box.width / (this.side + 2 * this.rim);
    return { row: (y - box.top) / size - this.rim, column: (x - box.left) / size - this.rim };
  }

  has({ row, column }: Spot): boolean {
    return Math.min(row, column) >= -this.rim && Math.max(row, column) < this.side + this.rim;
  }

  private moveCursor({ row, column }: Spot): HTMLElement | undefined {
    const clamp = (line: number): number => Math.max(-this.rim, Math.min(line, this.side + this.rim - 1));
    this.cursor = { row: clamp(row), column: clamp(column) };
    const found = this.spots.find(
      ({ spot }) => spot.row === this.cursor.row && spot.column === this.cursor.column,
    );
    for (const { element } of this.spots) element.tabIndex = element === found?.element ? 0 : -1;
    return found?.element;
  }

  private layOut(): void {
    const margin = Math.max(this.margin, RIM * this.rim);
    const width = CELL * this.side + 2 * margin;
    this.frame.setAttribute("viewBox", `${-margin} ${-margin} ${width} ${width + this.legendHeight}`);
    // Margins in percent are of the container's width on all sides.
    this.grid.style.margin = `${(100 * (margin - CELL * this.rim)) / width}%`;

    const lines = range(-this.rim, this.side + this.rim);
    if (this.spots.length === lines.length ** 2 && this.spots[0]?.spot.row === lines[0]) return;
    const hadFocus = this.grid.contains(document.activeElement);
    const rows = lines.map((row) => lines.map((column) => this.makeSpot({ row, column })));
    this.spots = rows.flat();
    this.grid.replaceChildren(
      ...rows.map((row) => html("div", { role: "row" }, ...row.map((own) => own.element))),
    );
    const element = this.moveCursor(this.cursor);
    if (hadFocus) element?.focus({ preventScroll: true });
  }

  private makeSpot(spot: Spot): { spot: Spot; element: HTMLElement } {
    const element = html("div", { role: "gridcell" });
    element.classList.toggle("outside", cellAt(spot, this.side) === undefined);
    element.onfocus = (): void => void this.moveCursor(spot);
    return { spot, element };
  }

  private label(): void {
    for (const { spot, element } of this.spots) {
      const cell = cellAt(spot, this.side);
      element.ariaLabel = cell === undefined ? this.describeRim(spot) : this.describeCell(cell);
      element.ariaSelected = String(cell !== undefined && this.chosen.includes(cell));
    }
  }

  private describeCell(cell: number): string {
    const { draft, rules, hasUsualBoxes } = this.drawing;
    const [given = 0, region = null] = [draft.givens[cell], draft.regions[cell]];
    return [
      nameOf(cell, this.side),
      given === 0 ? "empty" : `given ${symbolOf(given)}`,
      ...describeMark(this.marks.get(cell) ?? {}),
      ...(hasUsualBoxes || region === null ? [] : [`region ${region + 1}`]),
      ...rules.filter((rule) => rule.cells.includes(cell)).map((rule) => describeRule(rule, cell)),
    ].join(", ");
  }

  private describeRim({ row, column }: Spot): string {
    const place = (line: number, noun: string, before: string, after: string): string =>
      line < 0 ? before : line >= this.side ? after : `${noun} ${line + 1}`;
    return `outside, ${place(row, "row", "top", "bottom")}, ${place(column, "column", "left", "right")}`;
  }
}

function describeRule(rule: Rule, cell: number): string {
  const name = [rule.name, numberOf(rule) ?? ""].join(" ").trim();
  return `${name}, cell ${rule.cells.indexOf(cell) + 1} of ${rule.cells.length}`;
}

/** The borders of its neighbours would make a removed box look as if it were still there. */
function shadeCellsWithoutRegion({ draft: { regions, side } }: Drawing): SVGElement[] {
  if (regions.every((region) => region === null)) return [];
  return regions.flatMap((region, cell) => {
    const { row, column } = spotOf(cell, side);
    const square = { class: "without-region", x: column * CELL, y: row * CELL, width: CELL, height: CELL };
    return region === null ? [svg("rect", square)] : [];
  });
}
