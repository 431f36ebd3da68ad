/**
 * Times the WebAssembly build under node on the hard puzzles of Interactive Sudoku Solver, beside that
 * program's recorded times. Each time is the best of three, and includes reading the puzzle.
 */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { Library } from "../page/engine/library.ts";

const RUNS = 3;
const HARD_MILLISECONDS = 30;

const [table = "", wasm = "dist/puzzles.wasm"] = process.argv.slice(2);
const library = new Library(new WebAssembly.Module(readFileSync(wasm)));

function time(puzzle: string, expected: string): number {
  const started = performance.now();
  const contents = library.call("read", { file: puzzle });
  const [entry] = contents.kind === "sudoku" ? contents.entries : [];
  assert(entry !== undefined && "draft" in entry);
  const { verdict } = library.call("check", { draft: entry.draft });
  assert(expected === "?" || verdict === expected, puzzle);
  return performance.now() - started;
}

const [header = [], ...rows] = readFileSync(table, "utf8")
  .trimEnd()
  .split("\n")
  .map((line) => line.split("\t"));
const ratios: number[] = [];
for (const row of rows) {
  const field = (name: string): string => row[header.indexOf(name)] ?? "";
  // Those that it did not finish have no number.
  const recorded = Number(field("iss_ms"));
  if (!(recorded >= HARD_MILLISECONDS)) continue;
  const ours = Math.min(...Array.from({ length: RUNS }, () => time(field("puzzle"), field("verdict"))));
  console.log(`${field("name").padEnd(40)} ISS ${recorded} ms, ours ${ours.toFixed(1)} ms`);
  ratios.push(recorded / ours);
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(
  `${ratios.length} puzzles: ${mean.toFixed(2)} times as fast, and ${Math.min(...ratios).toFixed(2)} at the least`,
);
