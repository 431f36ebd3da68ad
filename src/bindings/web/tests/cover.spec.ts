import { readFileSync } from "node:fs";

import { Library } from "../page/engine/library.ts";
import { expect, test } from "./page.ts";

test("every example is solved", async ({ app, page }) => {
  await app.press("Cover");
  for (const label of (await page.locator("#examples option").allTextContents()).slice(1)) {
    await page.locator("#examples").selectOption({ label });
    await expect(page.locator("#cover-result h2"), label).toHaveText(/^Solution 1/);
  }
});

test("a packing is drawn, and counted up to symmetry", async ({ app, page }) => {
  await app.press("Cover");
  await page.locator("#examples").selectOption({ label: "The Soma cube" });
  await expect(page.locator("#cover-result .packing svg")).toBeVisible();
  await page.locator("#distinct").check();
  await app.press("Count");
  await expect(page.locator("#cover-count-result")).toHaveText("240 solutions up to symmetry; 11,520 in all");
});

test("a typed problem is gone through, and a fault in it is located", async ({ app, page }) => {
  await app.press("Cover");
  await page.locator("#cover-text").fill("a b\na\nb\na b");
  await app.press("Solve");
  await app.press("Next solution");
  await expect(page.locator("#cover-result h2")).toHaveText("Solution 2");
  await app.press("Next solution");
  await expect(page.locator("#cover-result h2")).toHaveText("No more than 2 solutions");
  await page.locator("#cover-text").fill("a b\na\nz");
  await app.press("Solve");
  await expect(page.locator("#cover-result")).toContainText("Line 3");
});

test("a count is exact beyond what a JavaScript number holds", async ({ app, page }) => {
  const items = Array.from({ length: 40 }, (_, item) => `i${item}`);
  await app.press("Cover");
  await page.locator("#cover-text").fill([items.join(" "), ...items, ...items, ...items].join("\n"));
  await app.press("Count");
  const count = (3n ** 40n).toLocaleString("en");
  await expect(page.locator("#cover-count-result")).toHaveText(`${count} solutions`);
});

test("the host's clock ends a search, which then claims only a bound", () => {
  const library = new Library(new WebAssembly.Module(readFileSync("dist/tools.wasm")));
  const draft = { side: 16, givens: Array(256).fill(0), marks: {}, regions: [], rules: [] };
  expect(library.call("count", { draft, seconds: 0.02 })).toMatchObject({ exact: false });
});
