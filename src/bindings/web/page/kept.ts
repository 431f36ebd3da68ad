/** What outlasts a reload. A browser may refuse to keep anything, and the page then goes without. */

import type { Position } from "./engine/protocol.ts";

export interface TypedCover {
  text: string;
  format: string;
}

interface Kept {
  covers: TypedCover[];
  dance: string;
  /** The latest first. */
  games: { puzzle: string; position: Position }[];
  hidesSolution: boolean;
}

/** Work belongs to its tab. The choice to hide solutions holds for every link that is opened later. */
function storageOf(name: keyof Kept): Storage {
  return name === "hidesSolution" ? localStorage : sessionStorage;
}

export function keep<Name extends keyof Kept>(name: Name, value: Kept[Name]): void {
  try {
    storageOf(name).setItem(`quadrille.${name}`, JSON.stringify(value));
  } catch {
    // Storage is turned off, or full.
  }
}

export function kept<Name extends keyof Kept>(name: Name): Kept[Name] | undefined {
  try {
    const text = storageOf(name).getItem(`quadrille.${name}`);
    return text === null ? undefined : (JSON.parse(text) as Kept[Name]);
  } catch {
    return undefined;
  }
}
