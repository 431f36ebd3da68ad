import { expect, MINIMAL, SMALL, test, UNIQUE } from "./page.ts";

test("a unique puzzle shows its solution and its spare clues", async ({ app, page }) => {
  await app.load(SMALL);
  await app.hasVerdict("unique");
  await expect(app.cell("r4c2")).toHaveAccessibleName(/empty.*3/);
  await expect(app.cell("r1c1")).toHaveAccessibleName(/given 1.*spare/);
  await app.press("Remove r1c1");
  await expect(app.cell("r1c1")).toHaveAccessibleName(/empty/);
  await app.hasVerdict("unique");
  await app.load(MINIMAL);
  await expect(page.locator("#advice")).toContainText("It is minimal");
});

test("an open puzzle shows true candidates, its count, and a clue that helps", async ({ app, page }) => {
  await app.load(".2.4.4.221434321");
  await app.hasVerdict("multiple");
  await expect(app.cell("r1c1")).toHaveAccessibleName(/1\D+3/);
  await app.press("Count solutions");
  await expect(page.locator("#count-result")).toHaveText("2 solutions");
  await page.getByRole("button", { name: /^Add r/ }).click();
  await app.hasVerdict("unique");
  await expect(page.locator("#count-result")).toBeEmpty();
});

test("a broken puzzle shows its conflict, and a repair mends it", async ({ app, page }) => {
  await app.load(`66${UNIQUE.slice(2)}`);
  await app.hasVerdict("none");
  await expect(app.cell("r1c2")).toHaveAccessibleName(/conflict/);
  await page.getByRole("button", { name: "Remove r1c2" }).click();
  await app.hasVerdict("unique");
});

test("an edit cancels a search without end, and the page answers meanwhile", async ({ app, page }) => {
  await app.load(".".repeat(256));
  await app.hasVerdict("multiple");
  await app.press("Count solutions");
  await expect(page.locator("#count-result")).toContainText("Counting");
  const closed = Promise.any(page.workers().map((worker) => new Promise((end) => worker.on("close", end))));
  await app.cell("r1c1").click();
  await page.keyboard.press("5");
  await expect(app.cell("r1c1")).toHaveAccessibleName(/given 5/);
  await expect(page.locator("#count-result")).toBeEmpty();
  await closed;
});

test("a verdict is only ever shown beside the puzzle that has it", async ({ app, page }) => {
  await app.load(UNIQUE);
  await app.cell("r1c2").click();
  const seen = await page.evaluateHandle(() => {
    const seen = new Set<string>();
    new MutationObserver(() => {
      const isBroken = document.querySelector("#board [aria-label^='r1c2, given 6']") !== null;
      seen.add(`${isBroken ? "broken" : "sound"} ${document.getElementById("verdict")?.dataset.verdict}`);
    }).observe(document.body, { subtree: true, attributes: true });
    return seen;
  });
  for (const delay of [0, 2, 5, 10, 30]) await page.keyboard.type("6060606060", { delay });
  await app.hasVerdict("unique");
  await page.keyboard.press("6");
  await app.hasVerdict("none");
  const states = await seen.evaluate((all) => [...all].filter((state) => !state.endsWith("checking")));
  expect(states.sort()).toEqual(["broken none", "sound unique"]);
});

test("a generated puzzle has a rating in its band", async ({ app, page }) => {
  await page.locator("#order").selectOption({ label: "Hard 9×9" });
  await app.press("Generate");
  await app.hasVerdict("unique");
  await app.press("Learn");
  const rating = Number(await page.locator("#steps strong").first().textContent());
  expect(rating).toBeGreaterThanOrEqual(3);
  expect(rating).toBeLessThanOrEqual(4.4);
});

test("a killer is generated at the present size", async ({ app, page }) => {
  await app.load(".".repeat(36));
  await page.locator("#order").selectOption("killer");
  await app.press("Generate");
  await app.hasVerdict("unique");
  expect(await app.exported()).toMatch(/^[.\d]{36}\trules=cage:/);
});
