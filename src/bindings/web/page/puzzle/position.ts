/** Changes to the values and the pencil marks on a board, be they a setter's or a player's. */

import type { Position } from "../engine/protocol.ts";

/** Null empties the cell. Its pencil marks go either way. */
export function withValue({ values, marks }: Position, cell: number, value: number | null): Position {
  return { values: values.with(cell, value), marks: { ...marks, [cell]: undefined } };
}

export function withMarkToggled({ values, marks }: Position, cell: number, value: number): Position {
  const before = marks[cell] ?? [];
  const after = before.includes(value) ? before.filter((mark) => mark !== value) : [...before, value];
  after.sort((a, b) => a - b);
  return {
    values: values.with(cell, null),
    marks: { ...marks, [cell]: after.length > 0 ? after : undefined },
  };
}
