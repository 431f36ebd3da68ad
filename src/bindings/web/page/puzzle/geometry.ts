/** The cells of a board, by their place in reading order, and the symbols of its values. */

import type { CellName, Drawn, Shape } from "../engine/protocol.ts";
import { range } from "../range.ts";

/** From 0. Clues outside the grid are in the row and the column -1, and in those just past its end. */
export interface Spot {
  row: number;
  column: number;
}

/** The keys for the values from 10, where those are written as numbers. */
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export class Geometry {
  /** Of the grid. Any extra cells lie under it. */
  readonly rows: number;
  readonly columns: number;
  /** Of all cells. */
  readonly height: number;
  readonly width: number;
  readonly values: number[];
  readonly symbols: string[];
  private readonly shape: Shape;
  private readonly names: CellName[];
  private readonly spots: Spot[];
  private readonly cellsByName: Map<CellName, number>;

  constructor({ draft: { shape }, cells, symbols }: Drawn) {
    this.shape = shape;
    this.names = cells;
    this.spots = cells.map(spotNamed);
    this.cellsByName = new Map(cells.map((name, cell) => [name, cell]));
    this.rows = shape.rows;
    this.columns = shape.columns;
    this.height = Math.max(shape.rows, ...this.spots.map(({ row }) => row + 1));
    this.width = Math.max(shape.columns, ...this.spots.map(({ column }) => column + 1));
    this.values = range(shape.least, shape.greatest + 1);
    this.symbols = symbols;
  }

  /** Whether it has the cells and the values of this shape. */
  hasShape(shape: Shape): boolean {
    return JSON.stringify(shape) === JSON.stringify(this.shape);
  }

  spotOf(cell: number): Spot {
    return this.spots[cell] ?? { row: 0, column: 0 };
  }

  cellAt({ row, column }: Spot): number | undefined {
    return this.cellsByName.get(`r${row + 1}c${column + 1}`);
  }

  nameOf(cell: number): CellName {
    return this.names[cell] ?? "";
  }

  cellNamed(name: CellName): number {
    return this.cellsByName.get(name) ?? 0;
  }

  /** Whether a spot is in the rectangle of the grid, be it a cell or a hole. */
  isWithinGrid({ row, column }: Spot): boolean {
    return row >= 0 && column >= 0 && row < this.rows && column < this.columns;
  }

  /** The cells of the grid that are met by going from a spot in equal steps. */
  ray(from: Spot, step: Spot): number[] {
    const next = { row: from.row + step.row, column: from.column + step.column };
    const cell = this.isWithinGrid(next) ? this.cellAt(next) : undefined;
    return cell === undefined ? [] : [cell, ...this.ray(next, step)];
  }

  symbolOf(value: number): string {
    return this.symbols[value - this.shape.least] ?? "";
  }

  /** The value of a symbol or a key. */
  valueFor(key: string): number | undefined {
    const symbol = key.toUpperCase();
    const hasNumbers = this.symbols.includes("10");
    const isLetter = symbol.length === 1 && LETTERS.includes(symbol);
    const written = hasNumbers && isLetter ? String(10 + LETTERS.indexOf(symbol)) : symbol;
    return this.values[this.symbols.indexOf(written)];
  }
}

function spotNamed(name: CellName): Spot {
  const [row = 1, column = 1] = name.slice(1).split("c").map(Number);
  return { row: row - 1, column: column - 1 };
}
