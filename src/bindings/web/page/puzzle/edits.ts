/** Changes to a draft. The library decides whether the result is a puzzle. */

import type { Draft } from "../engine/protocol.ts";

export type Edit = (draft: Draft) => Draft;

export function emptyDraft(side: number): Draft {
  return { side, givens: Array<number>(side * side).fill(0), marks: {}, regions: [], rules: [] };
}

/** The value 0 empties the cell. Its pencil marks go either way. */
export function setGiven(cell: number, value: number): Edit {
  return (draft) => ({
    ...draft,
    givens: draft.givens.with(cell, value),
    marks: { ...draft.marks, [cell]: undefined },
  });
}

export function toggleMark(cell: number, value: number): Edit {
  return (draft) => {
    const before = draft.marks[cell] ?? [];
    const after = before.includes(value) ? before.filter((own) => own !== value) : [...before, value];
    const marks = { ...draft.marks, [cell]: after.length > 0 ? after : undefined };
    return { ...setGiven(cell, 0)(draft), marks };
  };
}

export function changeRules(removed: string[], added: string[] = []): Edit {
  return (draft) => ({
    ...draft,
    rules: [...draft.rules.filter((rule) => !removed.includes(rule)), ...added],
  });
}

/** Takes the prose and drawings that were left out for no rules. */
export function dismissDoubt(draft: Draft): Draft {
  return { ...draft, doubt: undefined };
}

export function restoreBoxes(draft: Draft): Draft {
  return { ...draft, regions: [] };
}

/** The cells leave their regions and form a new one, which replaces the region `replaced`. */
export function drawRegion(cells: number[], replaced?: number | null): Edit {
  return (draft) => {
    const kept = draft.givens.map((_, cell) => {
      const region = draft.regions[cell] ?? null;
      return cells.includes(cell) || region === replaced ? null : region;
    });
    const fresh = Math.max(-1, ...kept.map((region) => region ?? -1)) + 1;
    return { ...draft, regions: kept.map((region, cell) => (cells.includes(cell) ? fresh : region)) };
  };
}
