/** A puzzle on the page: the library's picture, marks on it, and a grid of labels for screen readers. */

import { html, picture, svg } from "../dom.ts";
import { cellsOfRegion, type Drawing } from "../puzzle/drawing.ts";
import type { Geometry, Spot } from "../puzzle/geometry.ts";
import { range } from "../range.ts";
import { describeCell, describeSpotWithoutCell } from "./labels.ts";
import { CELL, drawMark, type Marks } from "./marks.ts";

const MOVES: Partial<Record<string, Spot>> = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

/** The rules that are drawn as a dashed outline with a number. */
const CAGES = ["cage", "root", "sum", "product", "subtraction", "quotient"];

export class Board {
  readonly grid: HTMLElement;
  cursor: Spot = { row: 0, column: 0 };
  private readonly container: HTMLElement;
  private readonly frame = svg("svg", { "aria-hidden": "true" });
  private readonly layers = { choice: svg("g"), picture: svg("g", { class: "ink" }), marks: svg("g") };
  private drawing: Drawing;
  private marks: Marks = new Map();
  private chosen: number[] = [];
  /** How many rows of spots lie outside each edge. */
  private rim = 0;
  /** The library's picture: the room around its cells, and its size without that room. */
  private sheet = { margin: 0, width: 0, height: 0 };
  /** In rows. */
  private spots: { spot: Spot; element: HTMLElement }[][] = [];

  constructor(container: HTMLElement, label: string, drawing: Drawing) {
    this.container = container;
    this.drawing = drawing;
    this.grid = html("div", { role: "grid", "aria-label": label, "aria-multiselectable": "true" });
    this.frame.append(...Object.values(this.layers));
    container.append(this.frame, this.grid);
    this.show(drawing);
  }

  get geometry(): Geometry {
    return this.drawing.geometry;
  }

  /** The cell at the cursor, unless that is on a hole or outside the grid. */
  get cell(): number | undefined {
    return this.geometry.cellAt(this.cursor);
  }

  /** Its marks are then the puzzle's pencil marks. */
  show(drawing: Drawing): void {
    this.drawing = drawing;
    const drawn = picture(drawing.svg);
    const { x, width, height } = drawn.viewBox.baseVal;
    const margin = -x;
    this.sheet = { margin, width: width - 2 * margin, height: height - 2 * margin };
    // The first shape is the white sheet.
    this.layers.picture.replaceChildren(...shadeCellsWithoutRegion(drawing), ...[...drawn.children].slice(1));
    this.layOut();
    this.annotate(new Map());
  }

  annotate(marks: Marks): void {
    const { draft, rules, geometry } = this.drawing;
    this.marks = new Map(marks);
    for (const [key, pencilled] of Object.entries(draft.position.marks)) {
      if (pencilled === undefined) continue;
      const cell = Number(key);
      const mark = marks.get(cell);
      const isFilled = (mark?.value ?? mark?.entry ?? draft.position.values[cell]) !== null;
      this.marks.set(cell, { ...(isFilled ? {} : { candidates: pencilled }), ...mark, pencilled });
    }
    const caged = new Set(rules.flatMap((rule) => (CAGES.includes(rule.name) ? rule.cells : [])));
    const drawn = [...this.marks].map(([cell, mark]) => drawMark(cell, geometry, mark, caged.has(cell)));
    this.layers.marks.replaceChildren(...drawn);
    this.label();
  }

  /** Shows the cells of a rule in the making, joined in their order if that matters. */
  choose(cells: number[], isPath: boolean): void {
    this.chosen = cells;
    const spots = cells.map((cell) => this.geometry.spotOf(cell));
    const centres = spots.map(({ row, column }) => ({ cx: CELL * (column + 0.5), cy: CELL * (row + 0.5) }));
    const points = centres.map(({ cx, cy }) => `${cx},${cy}`).join(" ");
    const dots = centres.map((centre, place) =>
      svg("circle", { class: "stop", ...centre, r: isPath && place === 0 ? 9 : 4 }),
    );
    this.layers.choice.replaceChildren(
      ...spots.map((spot) => square(spot, "chosen")),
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

  /** After a click on one of these buttons, the keys still belong to the board. */
  takeKeysAfterClicksIn(controls: HTMLElement): void {
    controls.addEventListener("click", ({ target, detail }) => {
      const isControl = target instanceof HTMLElement && target.matches("button, [type=checkbox]");
      // A button that is pressed by a key keeps the focus.
      if (isControl && detail > 0) this.focus(this.cursor);
    });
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

  scrollIntoView(): void {
    this.container.scrollIntoView({ block: "nearest" });
  }

  /** Where a point of the window is, in cells from the grid's corner. */
  locate(x: number, y: number): Spot {
    const box = this.grid.getBoundingClientRect();
    const size = box.width / (this.geometry.width + 2 * this.rim);
    return { row: (y - box.top) / size - this.rim, column: (x - box.left) / size - this.rim };
  }

  has({ row, column }: Spot): boolean {
    return this.spots[row + this.rim]?.[column + this.rim] !== undefined;
  }

  private moveCursor({ row, column }: Spot): HTMLElement | undefined {
    const clamp = (line: number, lines: number): number =>
      Math.max(-this.rim, Math.min(line, lines + this.rim - 1));
    this.cursor = { row: clamp(row, this.geometry.height), column: clamp(column, this.geometry.width) };
    const found = this.spots[this.cursor.row + this.rim]?.[this.cursor.column + this.rim]?.element;
    for (const { element } of this.spots.flat()) element.tabIndex = element === found ? 0 : -1;
    return found;
  }

  /** Fits the picture to the container, and lays the grid of labels over its cells. */
  private layOut(): void {
    const rows = range(-this.rim, this.geometry.height + this.rim);
    const columns = range(-this.rim, this.geometry.width + this.rim);
    const margin = Math.max(this.sheet.margin, CELL * this.rim);
    const width = this.sheet.width + 2 * margin;
    const height = this.sheet.height + 2 * margin;
    const inset = margin - CELL * this.rim;
    this.frame.setAttribute("viewBox", `${-margin} ${-margin} ${width} ${height}`);
    this.container.style.setProperty("--aspect", String(columns.length / rows.length));
    this.grid.style.left = `${(100 * inset) / width}%`;
    this.grid.style.top = `${(100 * inset) / height}%`;
    this.grid.style.width = `${(100 * CELL * columns.length) / width}%`;
    this.grid.style.height = `${(100 * CELL * rows.length) / height}%`;

    const [firstRow = []] = this.spots;
    const hasTheseSpots =
      this.spots.length === rows.length &&
      firstRow.length === columns.length &&
      firstRow[0]?.spot.row === rows[0];
    if (hasTheseSpots) return;
    const hadFocus = this.grid.contains(document.activeElement);
    this.spots = rows.map((row) => columns.map((column) => this.makeSpot({ row, column })));
    this.grid.replaceChildren(
      ...this.spots.map((row) => html("div", { role: "row" }, ...row.map(({ element }) => element))),
    );
    const element = this.moveCursor(this.cursor);
    if (hadFocus) element?.focus({ preventScroll: true });
  }

  private makeSpot(spot: Spot): { spot: Spot; element: HTMLElement } {
    const element = html("div", { role: "gridcell" });
    element.onfocus = (): void => void this.moveCursor(spot);
    return { spot, element };
  }

  private label(): void {
    const { drawing, geometry } = this;
    for (const { spot, element } of this.spots.flat()) {
      const cell = geometry.cellAt(spot);
      const isOutside = this.rim > 0 && cell === undefined && !geometry.isWithinGrid(spot);
      element.classList.toggle("outside", isOutside);
      element.ariaSelected = String(cell !== undefined && this.chosen.includes(cell));
      element.ariaLabel =
        cell === undefined
          ? describeSpotWithoutCell(spot, geometry)
          : describeCell(cell, this.marks.get(cell) ?? {}, drawing);
    }
  }
}

function square({ row, column }: Spot, className: string): SVGElement {
  return svg("rect", { class: className, x: column * CELL, y: row * CELL, width: CELL, height: CELL });
}

/** The borders of its neighbours would make a removed box look as if it were still there. */
function shadeCellsWithoutRegion({ draft, geometry }: Drawing): SVGElement[] {
  const cells = cellsOfRegion(draft, null);
  if (cells.length === draft.regions.length) return [];
  return cells.map((cell) => square(geometry.spotOf(cell), "without-region"));
}
