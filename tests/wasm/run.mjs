// Runs the WebAssembly build of lib.rs, whose path is the first argument.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

const host = { now: () => performance.now() };
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]), { host });
const { solved_cell, covers, times_out } = instance.exports;

assert.equal(
  Array.from({ length: 81 }, (_, cell) => solved_cell(cell)).join(""),
  "721935684659482371438716952396874215285691437147253869873529146562148793914367528",
);
assert.equal(covers(12), 3 ** 12);
assert.equal(times_out(), 1);
console.log("The library runs as WebAssembly.");
