/**
 * The page's state in its address: `#v=2&load=PUZZLE&title=TITLE&view=learn`. People store such links, so every
 * later page must open each version. What follows `#` is never sent to the host.
 *
 * The words stand beside the packed puzzle, since the library would take some words in it for rules.
 */

import type { Engine } from "../engine/engine.ts";
import type { About, Alphabet, Draft } from "../engine/protocol.ts";
import type { Drawing } from "./drawing.ts";
import { readDraft } from "./reading.ts";

const VERSION = "2";
/** Version 1 had only `load` and `view`. */
const KNOWN_VERSIONS = ["1", VERSION];
const RETRY_MILLISECONDS = 1000;
const ALPHABETS: Alphabet[] = ["digits", "hex", "letters", "numbers"];

/** The part of an address from its `#`. */
export function hashOf({ packed, draft: { about, alphabet } }: Drawing, view: string): string {
  const fields: [string, string][] = [
    ["title", about.title],
    ["author", about.author],
    ["instructions", about.prose],
    ...about.leftOut.map((name): [string, string] => ["without", name]),
    ["alphabet", alphabet === "digits" ? "" : alphabet],
    ["view", view === "set" ? "" : view],
  ];
  const used = fields.filter(([, value]) => value !== "");
  const rest = used.map(([name, value]) => `&${name}=${encodeURIComponent(value)}`);
  return `#v=${VERSION}&load=${packed}${rest.join("")}`;
}

let retry: number | undefined;

/** Browsers refuse over ten changes a second or so, with or without an error, so a refused one is tried again. */
export function writeAddress(hash: string): void {
  clearTimeout(retry);
  try {
    history.replaceState(null, "", hash);
  } catch {
    // The address is still the old one, which is noticed below.
  }
  if (location.hash !== hash) retry = window.setTimeout(writeAddress, RETRY_MILLISECONDS, hash);
}

/** The part from the `#`, if the text is just an address of this page, on any host. */
export function hashIn(text: string): string | undefined {
  return /^[^\s#]*(#v=\d+&load=\S+)$/.exec(text.trim())?.[1];
}

export function viewIn(hash: string): string | undefined {
  return fieldsOf(hash).get("view") ?? undefined;
}

/** There is none if the address has no puzzle. It throws if the puzzle cannot be read. */
export async function draftIn(hash: string, engine: Engine): Promise<Draft | undefined> {
  const fields = fieldsOf(hash);
  if (!KNOWN_VERSIONS.includes(fields.get("v") ?? VERSION))
    throw new Error("this link is from a later version of the page; open it there");
  // The parser of fields takes the puzzle's plus signs for spaces.
  const packed = fields.get("load")?.replaceAll(" ", "+");
  if (packed === undefined) return undefined;

  const draft = await readDraft(engine, { file: packed }, "it may have been cut short");
  const about: About = {
    title: fields.get("title") ?? draft.about.title,
    author: fields.get("author") ?? draft.about.author,
    prose: fields.get("instructions") ?? draft.about.prose,
    leftOut: [...draft.about.leftOut, ...fields.getAll("without")],
  };
  const alphabet = ALPHABETS.find((name) => name === fields.get("alphabet")) ?? draft.alphabet;
  return { ...draft, about, alphabet };
}

function fieldsOf(hash: string): URLSearchParams {
  return new URLSearchParams(hash.slice(1));
}
