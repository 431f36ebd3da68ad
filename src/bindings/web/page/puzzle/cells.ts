/** Cells by their place in reading order, and the symbols of values. */

import type { CellName, Rule } from "../engine/protocol.ts";

/** From 0. Clues outside the grid are in the rows and columns -1 and `side`. */
export interface Spot {
  row: number;
  column: number;
}

const SYMBOLS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0";

export function symbolOf(value: number): string {
  return SYMBOLS.charAt(value - 1);
}

export function valueOf(symbol: string, side: number): number | undefined {
  const value = symbol.length === 1 ? SYMBOLS.indexOf(symbol.toUpperCase()) + 1 : 0;
  return value >= 1 && value <= side ? value : undefined;
}

export function range(from: number, before: number): number[] {
  return Array.from({ length: before - from }, (_, index) => from + index);
}

export function spotOf(cell: number, side: number): Spot {
  return { row: Math.floor(cell / side), column: cell % side };
}

export function cellAt({ row, column }: Spot, side: number): number | undefined {
  return Math.min(row, column) >= 0 && Math.max(row, column) < side ? row * side + column : undefined;
}

export function nameOf(cell: number, side: number): CellName {
  const { row, column } = spotOf(cell, side);
  return `r${row + 1}c${column + 1}`;
}

export function cellNamed(name: CellName, side: number): number {
  const [row = 0, column = 0] = name.slice(1).split("c").map(Number);
  return (row - 1) * side + column - 1;
}

/** The cells that are met by going from a spot in equal steps. */
export function ray(from: Spot, step: Spot, side: number): number[] {
  const next = { row: from.row + step.row, column: from.column + step.column };
  const cell = cellAt(next, side);
  return cell === undefined ? [] : [cell, ...ray(next, step, side)];
}

/** The number between a rule's name and its cells. */
export function numberOf(rule: Rule): string | undefined {
  const parts = rule.text.split(":");
  return parts.length === 3 ? parts[1] : undefined;
}
