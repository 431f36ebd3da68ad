/**
 * The page's state in its address: `#v=1&load=PUZZLE&view=learn`. People store such links, so
 * every later page must open this version. What follows `#` is never sent to the host.
 */

const VERSION = "1";

export interface Address {
  packed?: string | undefined;
  view?: string | undefined;
}

export function readAddress(): Address {
  // `URLSearchParams` would turn the puzzle's plus signs into spaces.
  const field = (name: string): string | undefined =>
    new RegExp(`[#&]${name}=([^&]*)`).exec(location.hash)?.[1];
  if ((field("v") ?? VERSION) !== VERSION)
    throw new Error("this link is from a later version of the page; open it there");
  return { packed: field("load"), view: field("view") };
}

export function writeAddress(packed: string, view: string): void {
  history.replaceState(null, "", `#v=${VERSION}&load=${packed}${view === "set" ? "" : `&view=${view}`}`);
}
