import { readFileSync } from "node:fs";

import { expect, SMALL, test, UNIQUE } from "./page.ts";

const BOARD = "#play-board";

test("a hint names a mistake, or else the next value, and the puzzle stays as it is", async ({
  app,
  page,
}) => {
  await app.load(UNIQUE);
  await app.press("Play");
  const hint = page.locator("#hint-result");
  await app.cell("r1c2", BOARD).click();
  await page.keyboard.press("5");
  await app.press("Hint");
  await expect(hint).toContainText("The 5 in r1c2 is wrong.");
  await page.keyboard.type(" 58");
  await app.press("Hint");
  await expect(hint).toContainText("The pencil marks in r1c2 lack its value.");
  await page.keyboard.press("3");
  await app.press("Hint");
  await hint.getByRole("button", { name: /^Enter r/ }).click();
  await app.reload();
  await expect(page.locator(`${BOARD} [aria-label*=entered]`)).toHaveCount(1);
  await expect(app.cell("r1c2", BOARD)).toHaveAccessibleName(/candidates 3 5 8|entered 3/);
  expect(await app.exported()).toBe(UNIQUE);
});

test("a pasted position is played to its end", async ({ app, page }) => {
  await app.load(SMALL);
  await app.press("Play");
  await page.locator("#position-text").fill("2234341221434...");
  await app.press("Load this position");
  await expect(page.locator("#notice-text")).toContainText("another value than the puzzle in r1c1");
  await page.locator("#position-text").fill("123434122143432.");
  await app.press("Load this position");
  await expect(app.cell("r4c3", BOARD)).toHaveAccessibleName(/entered 2/);
  await app.cell("r4c4", BOARD).click();
  await page.keyboard.press("1");
  await expect(page.locator("#hint-result")).toHaveText("Solved.");
});

test("a proof is downloaded as a formula and its steps", async ({ app, page }) => {
  await expect(page.locator("#prove")).toBeDisabled();
  await app.load(UNIQUE);
  await app.press("Prove");
  const texts = [];
  for (const name of ["puzzle.opb", "puzzle.pbp"]) {
    const [download] = await Promise.all([page.waitForEvent("download"), app.press(`Download ${name}`)]);
    expect(download.suggestedFilename()).toBe(name);
    texts.push(readFileSync(await download.path(), "utf8"));
  }
  expect(texts[0]).toContain(UNIQUE);
  expect(texts[1]).toMatch(/conclusion UNSAT ;\nend pseudo-Boolean proof ;\n$/);
});

test("each puzzle keeps its position, which may be pasted anywhere", async ({ app, page }) => {
  await app.drop("set.txt", `${SMALL}\n${UNIQUE}\n`);
  await app.press("Play");
  await expect(app.cell("r1c1", BOARD)).toHaveAccessibleName(/given 1/);
  await app.paste("12343412214343..");
  await expect(app.cell("r4c2", BOARD)).toHaveAccessibleName(/entered 3/);
  await app.press("Next puzzle");
  await app.cell("r9c2", BOARD).click();
  await page.keyboard.press("8");
  await app.press("Previous");
  await expect(app.cell("r4c2", BOARD)).toHaveAccessibleName(/entered 3/);
});

test("a pasted link to play never shows the solution", async ({ app, page }) => {
  await app.load(UNIQUE);
  const link = await app.exported("play");
  await app.load(SMALL);
  await app.paste(link);
  await expect(app.cell("r1c1", BOARD)).toHaveAccessibleName(/given 6/);
  await expect(page.locator("#set")).toBeHidden();
});

test("a doubt can be dismissed where it holds a hint back, and the position stays", async ({ app, page }) => {
  await app.load(JSON.stringify({ puzzle: UNIQUE, rules: "Digits in the grey cells are odd." }));
  await app.press("Play");
  await app.cell("r1c2", BOARD).click();
  await page.keyboard.press("5");
  await app.press("Hint");
  await app.press("Go on without it");
  await expect(page.locator("#hint-result")).toBeEmpty();
  await app.press("Hint");
  await expect(page.locator("#hint-result")).toContainText("The 5 in r1c2 is wrong.");
});
