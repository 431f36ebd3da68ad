/** A draft that the library has accepted, with all that the page shows of it. */

import type { Engine } from "../engine/engine.ts";
import type { Draft, Drawn, Rule } from "../engine/protocol.ts";
import { range } from "../range.ts";
import { Geometry } from "./geometry.ts";

export interface Drawing extends Drawn {
  geometry: Geometry;
}

export async function draw(engine: Engine, draft: Draft): Promise<Drawing> {
  const drawn = await engine.ask("draw", { draft });
  return { ...drawn, geometry: new Geometry(drawn) };
}

/** Whether two drawings differ at most in their words, and so have the same answers. */
export function areOnePuzzle(first: Drawing, second: Drawing): boolean {
  return first.packed === second.packed && first.draft.alphabet === second.draft.alphabet;
}

/** Null gives the cells of the grid that are in no region. */
export function cellsOfRegion({ regions }: Draft, region: number | null): number[] {
  return range(0, regions.length).filter((cell) => regions[cell] === region);
}

/** The number between a rule's name and its cells. */
export function numberOf(rule: Rule): string | undefined {
  const parts = rule.text.split(":");
  return parts.length === 3 ? parts[1] : undefined;
}
