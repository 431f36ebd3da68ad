/** Reads a text that should hold one puzzle. */

import type { Engine } from "../engine/engine.ts";
import type { Draft, Request } from "../engine/protocol.ts";

/** It throws the library's message, or `ifNone` where the text has no record at all. */
export async function readDraft(engine: Engine, request: Request<"read">, ifNone: string): Promise<Draft> {
  const contents = await engine.ask("read", request);
  const [entry] = contents.kind === "sudoku" ? contents.entries : [];
  if (entry === undefined || "fault" in entry) throw new Error(entry?.fault ?? ifNone);
  return entry.draft;
}
