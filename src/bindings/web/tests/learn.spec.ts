import { expect, test, UNIQUE } from "./page.ts";

test("steps go forward and back, each marked on the grid", async ({ app, page }) => {
  await app.load(UNIQUE);
  await app.press("Learn");
  const steps = page.locator("#steps");
  const placed = page.locator("#learn-board [aria-label*=placed]");
  await expect(steps.locator("h3")).toHaveText(/^1 of/);
  const first = (await placed.getAttribute("aria-label")) ?? "";
  await expect(steps).toContainText(`So ${first.slice(0, 4)} = `);
  await steps.getByRole("button", { name: "Next" }).click();
  await expect(placed).not.toHaveAccessibleName(first);
  await steps.getByRole("button", { name: "Back" }).click();
  await expect(placed).toHaveAccessibleName(first);
  await steps.getByRole("slider").press("End");
  await expect(steps.locator("h3")).toHaveText("Solved.");
});

test("a puzzle with several solutions has no steps", async ({ app, page }) => {
  await app.press("Learn");
  await expect(page.locator("#steps")).toContainText("Only a puzzle with one solution");
});

test("the engines race, and all agree", async ({ app, page }) => {
  await app.load(UNIQUE);
  await app.press("Learn");
  await app.press("Start the race");
  await expect(page.locator("#race-chart tbody tr").first()).toBeVisible();
  await expect(page.locator("#race-status")).toBeEmpty();
  const engines = await page.locator("#race-chart tbody th").allTextContents();
  expect(engines).toEqual(expect.arrayContaining(["lanes", "bands", "dlx", "bitset", "sat", "domains"]));
  await expect(page.locator("#race-chart tbody td:last-child")).toHaveText(engines.map(() => "unique"));
});

test("dancing links finds the covers of the matrix that is typed", async ({ app, page }) => {
  await app.press("Learn");
  await page.locator("#dance-text").fill("a b\na\nb\na b");
  const dance = page.locator("#dance");
  await expect(dance.locator("tbody tr")).toHaveCount(3);
  for (const words of ["Choose item a", "Cover item a, which unlinks options 1, 3", "Try option 1"]) {
    await dance.getByRole("button", { name: "Next" }).click();
    await expect(dance).toContainText(words);
  }
  await dance.getByRole("slider").press("End");
  await expect(dance).toContainText("The search is over, with 2 covers");
});

test("no step's text is cut off", async ({ app, page }) => {
  await app.load("1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..");
  await app.press("Learn");
  await expect(page.locator("#steps h3")).toHaveText(/^1 of/, { timeout: 90_000 });
  const heights = [];
  for (let place = 0; place < 12; place++) {
    const step = page.locator("#steps .step");
    heights.push(await step.evaluate(({ clientHeight, scrollHeight }) => ({ clientHeight, scrollHeight })));
    await page.locator("#steps").getByRole("button", { name: "Next" }).click();
  }
  expect(new Set(heights.map(({ clientHeight }) => clientHeight)).size).toBeGreaterThan(1);
  expect(heights.filter(({ clientHeight, scrollHeight }) => scrollHeight > clientHeight)).toEqual([]);
});
