/** Boards other than the usual square, and puzzles of other kinds. */

import { deflateRawSync } from "node:zlib";

import { expect, test } from "./page.ts";

/** Each with its verdict, a cell, and what that cell says. */
const PUZZLES = [
  ["(0-2)01./1../...", "unique", "r1c3", /solves to 2/],
  ["(1-3)12./~.1", "unique", "r2c2", /solves to 3/],
  ["(1-4)12../34../..../....+.\trules=sum:0+1+-1:r1c2+r6c1", "multiple", "r6c1", /solves to 2/],
  ["1234341221434321\trules=latin,chaos", "multiple", "r6c1", /chaos/],
  [
    "................\trules=latin,product:12:r1c1+r1c2,subtraction:3:r2c1+r3c1",
    "multiple",
    "r1c1",
    /solves to 3/,
  ],
] as const;

test("any board is drawn and checked, and its address brings it back", async ({ app }) => {
  for (const [text, verdict, name, words] of PUZZLES) {
    await app.load(text);
    const line = await app.exported();
    await app.reload();
    await app.hasVerdict(verdict);
    await expect(app.cell(name), text).toHaveAccessibleName(words);
    expect(await app.exported()).toBe(line);
  }
});

test("0 is typed as a value where the values start from it", async ({ app, page }) => {
  await app.load("(0-2).../.../...");
  await app.cell("r3c3").click();
  await page.keyboard.press("0");
  await expect(app.cell("r3c3")).toHaveAccessibleName(/given 0/);
  expect(await app.exported()).toBe("(0-2).../.../..0");
});

test("a Samurai takes givens and rules in each of its grids, and none in its holes", async ({
  app,
  page,
}) => {
  await page.locator("#size").selectOption("samurai");
  await app.press("Empty board");
  await app.cell("r21c21").click();
  await page.keyboard.press("9");
  await expect(app.cell("r21c21")).toHaveAccessibleName(/given 9/);
  await app.cell("no cell").first().click();
  await page.keyboard.press("5");
  await app.press("Thermo");
  await app.drag("r11c10", "r11c11", "r12c11");
  await app.hasRules("samurai", "thermo:r11c10+r11c11+r12c11");
  await app.hasVerdict("multiple");
  await expect(page.locator("#board [aria-label*=given]")).toHaveCount(1);
});

test("a puzzle of SudokuMaker is read", async ({ app }) => {
  const boxes = { type: 1, regions: [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3] };
  const thermo = { type: 300, thermometers: [[0, 1, 2, 3]] };
  const puzzle = { size: 4, cells: Array(16).fill({}), constraints: [{ type: 0 }, boxes, thermo] };
  const packed = deflateRawSync(JSON.stringify({ formatVersion: "1.5.0", puzzle })).toString("base64url");
  await app.load(`https://sudokumaker.app/?puzzle=D${packed}`);
  await app.hasRules("thermo:r1c1+r1c2+r1c3+r1c4");
  await expect(app.cell("r1c4")).toHaveAccessibleName(/solves to 4/);
});

test("every kind of puzzle is generated, is unique, and has steps", async ({ app, page }) => {
  const labels = await page.locator("#order option").allTextContents();
  for (const label of labels.filter((kind) => !kind.endsWith("9×9"))) {
    const before = page.url();
    await page.locator("#size").selectOption("6");
    await page.locator("#order").selectOption({ label });
    await app.press("Generate");
    await expect(page, label).not.toHaveURL(before);
    await app.hasVerdict("unique");
    await app.press("Learn");
    await expect(page.locator("#steps"), label).toContainText(/^Rated/);
    await app.press("Set");
    await expect(page).not.toHaveURL(/view=/);
  }
});
