/** Numbers, names and errors as the page says them. */

import type { Counted, Verdict } from "./engine/protocol.ts";

export const VERDICT_WORDS: Record<Verdict, string> = {
  unique: "One solution",
  multiple: "Several solutions",
  none: "No solution",
  unknown: "Not known",
};

export function counted(count: number | string, noun: string): string {
  return `${BigInt(count).toLocaleString("en")} ${noun}${String(count) === "1" ? "" : "s"}`;
}

export function solutions({ count, exact }: Counted): string {
  return exact ? counted(count, "solution") : `At least ${counted(count, "solution")}; the time ran out`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `hidden-single` as `Hidden single`. */
export function title(name: string): string {
  return sentence(name.replaceAll("-", " "));
}

export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}
