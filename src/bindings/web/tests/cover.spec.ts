import { readFileSync } from "node:fs";

import { Library } from "../page/engine/library.ts";
import { expect, test } from "./page.ts";

test("every example is solved", async ({ app, page }) => {
  await app.press("Cover");
  for (const label of await page.locator("#given-covers option").allTextContents()) {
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
  const puzzles = new Library(new WebAssembly.Module(readFileSync("dist/puzzles.wasm")));
  const draft = puzzles.call("blank", { size: "16" });
  expect(library.call("count", { draft, seconds: 0.02 })).toMatchObject({ exact: false });
});

test("any format finds matrices and the files of OR-Library, and says how it read them", async ({
  app,
  page,
}) => {
  const files = [
    ["1 0 0\n0 1 1\n1 1 0\n0 0 1\n0 1 0", "0/1 matrix", "Solution 1"],
    ["2 3\n5 1 1\n6 1 2\n20 2 1 2", "partitioning", "Solution 1, at a cost of 11"],
    ["2 3\n5 6 7\n2 1 3\n2 2 3", "covering, by rows", "Solution 1, at a cost of 7"],
  ] as const;
  for (const [text, format, headline] of files) {
    await app.drop("numbers.txt", text);
    await expect(page.locator("#cover-remark")).toContainText(format);
    await expect(page.locator("#cover-result h2")).toHaveText(headline);
  }
});

test("neither an example nor an import overwrites what was typed", async ({ app, page }) => {
  await app.press("Cover");
  await page.locator("#cover-text").fill("a b\na b");
  await page.locator("#examples").selectOption({ label: "A small roster" });
  await page.locator("#cover-text").pressSequentially("| a remark");
  await app.drop("other.dlx", "x y\nx y");
  await expect(page.locator("#cover-text")).toHaveValue("x y\nx y");
  await app.reload();
  await page.locator("#examples").selectOption({ label: "Your problem 1" });
  await expect(page.locator("#cover-text")).toHaveValue("a b\na b");
});

test("the least cost is proved", async ({ app, page }) => {
  await app.drop("costs.dlx", "a b\na |4\nb |5\na b |7");
  await expect(page.locator("#cover-result h2")).toContainText("cost of 7");
  await app.press("Prove");
  await expect(page.locator("#cover-proof-result")).toContainText("the least cost is 7");
});
