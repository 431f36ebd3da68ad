/** What is shown is what is checked, and no work is lost. */

import { expect, test, UNIQUE } from "./page.ts";

const EMPTY = ".".repeat(81);

test("a drag from the first cell of an edited line keeps that cell", async ({ app }) => {
  await app.load(`${EMPTY} rules=thermo:r1c1+r1c2+r1c3`);
  await app.press("Edit thermo:r1c1+r1c2+r1c3");
  await app.drag("r1c1", "r2c1", "r3c1");
  await app.press("Save");
  await app.hasRules("thermo:r1c1+r2c1+r3c1");
});

test("a stray click does not join the next drag", async ({ app, page }) => {
  await app.press("Thermo");
  await app.cell("r9c9").click();
  await app.drag("r1c1", "r1c2");
  await app.press("Cage");
  await app.cell("r9c9").click();
  await app.drag("r5c1", "r5c2");
  await page.keyboard.type("9\n");
  await app.hasRules("cage:9:r5c1+r5c2", "thermo:r1c1+r1c2");
});

test("Backspace changes a sum, and never removes its cage", async ({ app, page }) => {
  await app.load(`${EMPTY} rules=cage:17:r1c1+r1c2`);
  await app.press("Cage");
  await app.cell("r1c1").click();
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press("Backspace");
  await page.keyboard.type("9\n");
  await app.hasRules("cage:9:r1c1+r1c2");
});

test("a dot replaces the one that it would hide", async ({ app, page }) => {
  await app.load(`${EMPTY} rules=ratio:2:r1c1+r1c2`);
  await app.press("Dot, XV");
  await page.locator("#kind").selectOption({ label: "X" });
  await app.drag("r1c2", "r1c1");
  await app.hasRules("x:r1c1+r1c2");
});

test("a removed box is shaded", async ({ app, page }) => {
  await app.press("Region");
  await app.cell("r5c5").focus();
  await page.keyboard.press("Delete");
  await expect(page.locator("#board .without-region")).toHaveCount(9);
});

test("the address holds exactly the rules, and the title", async ({ app, page }) => {
  const sets = [
    "anti-consecutive",
    "windoku",
    "cage:0:r1c1+r1c2",
    "latin,diagonal",
    "difference:1:r1c1+r1c2,ratio:2:r1c1+r1c2",
  ];
  for (const rules of sets) {
    await app.load(`${EMPTY} rules=${rules}`);
    const before = await app.exported();
    await page.reload();
    await expect(page.locator("#loading")).toHaveCount(0);
    expect(await app.exported()).toBe(before);
  }
  await app.load(JSON.stringify({ id: "Frost", puzzle: UNIQUE }));
  await page.reload();
  await expect(page).toHaveTitle(/^Frost/);
});

test("the second click of a double click takes no advice", async ({ app, page }) => {
  await app.load(UNIQUE.replace("6.4", "664"));
  const offer = page.locator("#advice .offers button").first();
  const before = await app.exported();
  await offer.dispatchEvent("click", { detail: 2 });
  expect(await app.exported()).toBe(before);
  await offer.click();
  await expect.poll(() => app.exported()).not.toBe(before);
});

test("a wrong pencil mark is not blamed on the givens", async ({ app, page }) => {
  await app.load(UNIQUE);
  await page.locator("#kind").selectOption({ label: "Pencil marks" });
  await app.cell("r1c2").click();
  await page.keyboard.type("5");
  await expect(page.locator("#advice")).toContainText("Without those in r1c2");
  await app.press("Remove those pencil marks");
  await app.hasVerdict("unique");
});

test("a wrong solution in an import is mentioned", async ({ app, page }) => {
  await app.load("1.....2..3.....4,1243342143122143");
  await expect(page.locator("#notice-text")).toContainText("stated solution");
});

test("covers of equal cost come once each", async ({ app, page }) => {
  await app.press("Cover");
  const options = ["a", "b", "c", "d", "a b", "c d", "a c", "b d", "a d", "b c"];
  const lines = options.map((option) => `${option} |${option.split(" ").length}`);
  await page.locator("#cover-text").fill(["a b c d", ...lines].join("\n"));
  await app.press("Solve");
  const seen = new Set<string>();
  for (let number = 1; number <= 10; number++) {
    await expect(page.locator("#cover-result h2")).toHaveText(`Solution ${number}, at a cost of 4`);
    seen.add(String(await page.locator("#cover-result .options li").allTextContents()));
    await app.press("Next solution");
  }
  await expect(page.locator("#cover-result h2")).toHaveText("No more than 10 solutions");
  expect(seen.size).toBe(10);
});

test("a killer has the size that is chosen", async ({ app, page }) => {
  await page.locator("#size").selectOption("6");
  await page.locator("#order").selectOption("killer");
  await app.press("Generate");
  await app.hasVerdict("unique");
  expect(await app.exported()).toMatch(/^[.\d]{36}\trules=cage:/);
});

test("a typed cover and a hidden solution outlast a reload", async ({ app, page }) => {
  await page.locator("#show-solution").uncheck();
  await app.press("Cover");
  await page.locator("#cover-text").fill("a b\na b");
  await page.locator("#examples").selectOption({ index: 2 });
  await page.reload();
  await expect(page.locator("#cover-text")).toHaveValue("a b\na b");
  await app.press("Set");
  await expect(page.locator("#show-solution")).not.toBeChecked();
});
