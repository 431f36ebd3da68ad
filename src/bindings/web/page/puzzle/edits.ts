/** Changes to a draft. The library decides whether the result is a puzzle. */

import type { Draft } from "../engine/protocol.ts";
import { withMarkToggled, withValue } from "./position.ts";

export type Edit = (draft: Draft) => Draft;

export function inTurn(edits: Edit[]): Edit {
  return (draft) => edits.reduce((edited, edit) => edit(edited), draft);
}

/** Null empties the cell. Its pencil marks go either way. */
export function setGiven(cell: number, value: number | null): Edit {
  return (draft) => ({ ...draft, position: withValue(draft.position, cell, value) });
}

export function toggleMark(cell: number, value: number): Edit {
  return (draft) => ({ ...draft, position: withMarkToggled(draft.position, cell, value) });
}

export function removeMarks(cell: number): Edit {
  return (draft) => setGiven(cell, draft.position.values[cell] ?? null)(draft);
}

export function changeRules(removed: string[], added: string[] = []): Edit {
  return (draft) => ({
    ...draft,
    rules: [...draft.rules.filter((rule) => !removed.includes(rule)), ...added],
  });
}

export function forgetLeftOut(draft: Draft): Draft {
  return { ...draft, about: { ...draft.about, leftOut: [] } };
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
    const kept = draft.regions.map((region, cell) =>
      cells.includes(cell) || region === replaced ? null : region,
    );
    const fresh = Math.max(-1, ...kept.map((region) => region ?? -1)) + 1;
    return { ...draft, regions: kept.map((region, cell) => (cells.includes(cell) ? fresh : region)) };
  };
}
