/** A rule in the making goes where it was meant to, and nowhere else. */

import { expect, test, UNIQUE } from "./page.ts";

const EMPTY = ".".repeat(81);

test("a click on a cage does not join the next drag, but a drag from within it does", async ({
  app,
  page,
}) => {
  await app.load(`${EMPTY} rules=cage:12:r1c1+r1c2`);
  await app.press("Cage");
  await app.cell("r1c1").click();
  await app.drag("r2c1", "r2c2");
  await page.keyboard.type("7\n");
  await app.hasRules("cage:12:r1c1+r1c2", "cage:7:r2c1+r2c2");
  await app.cell("r1c1").click();
  await app.drag("r1c2", "r1c3");
  await page.keyboard.press("Enter");
  await app.hasRules("cage:12:r1c1+r1c2+r1c3", "cage:7:r2c1+r2c2");
});

test("a sum may be typed before its cells, and another tool finishes it", async ({ app, page }) => {
  await app.press("Cage");
  await page.keyboard.type("12");
  await app.drag("r1c1", "r1c2");
  await app.drag("r5c5", "r5c6");
  await page.keyboard.type("7");
  await app.press("Digits");
  await app.hasRules("cage:12:r1c1+r1c2", "cage:7:r5c5+r5c6");
});

test("a cage keeps its number through other kinds", async ({ app, page }) => {
  await app.load(`${EMPTY} rules=cage:12:r1c1+r1c2`);
  await app.press("Edit cage:12:r1c1+r1c2");
  for (const label of ["KenKen +", "KenKen ×"]) await page.locator("#kind").selectOption({ label });
  await app.press("Save");
  await app.hasRules("product:12:r1c1+r1c2");
});

test("a sketch does not pass to another puzzle", async ({ app, page }) => {
  await app.press("Cage");
  await app.drag("r1c1", "r1c2");
  await page.keyboard.type("12");
  await app.load(UNIQUE);
  await expect(page.locator("#board .chosen")).toHaveCount(0);
  await app.cell("r5c5").click();
  expect(await app.exported()).toBe(UNIQUE);
});

test("a double click removes one rule", async ({ app, page }) => {
  await app.load(`${EMPTY} rules=odd:r1c1+r2c2+r3c3`);
  await page.locator("#rule-list").getByRole("button", { name: "Remove odd:r1c1" }).dblclick({ delay: 150 });
  await app.hasRules("odd:r2c2", "odd:r3c3");
});

test("words are kept at once, and one undo takes them back", async ({ app, page }) => {
  await page.locator("#title").pressSequentially("Hard frost");
  await app.press("Undo");
  await expect(page.locator("#title")).toHaveValue("");
  await page.locator("#prose").pressSequentially("Digits rise.");
  await app.reload();
  await expect(page.locator("#prose")).toHaveValue("Digits rise.");
});

test("stray clicks change no cage without Enter", async ({ app, page }) => {
  await app.load(`${EMPTY} rules=cage:12:r1c1+r1c2+r1c3`);
  await app.press("Cage");
  await app.cell("r1c2").dblclick();
  await app.drag("r5c5", "r5c6");
  await page.keyboard.type("7\n");
  await app.hasRules("cage:12:r1c1+r1c2+r1c3", "cage:7:r5c5+r5c6");
});

test("keys and drags agree on where a cage ends", async ({ app, page }) => {
  await app.press("Cage");
  await app.cell("r1c1").focus();
  const keys = ["Shift+ArrowRight", "9", "ArrowDown", "Shift+ArrowRight", "7", "Shift+ArrowRight", "Enter"];
  for (const key of keys) await page.keyboard.press(key);
  await app.drag("r5c1", "r5c2");
  await page.keyboard.type("20");
  await app.drag("r5c2", "r5c3");
  await page.keyboard.press("Enter");
  await app.hasRules("cage:9:r1c1+r1c2", "cage:7:r2c2+r2c3+r2c4", "cage:20:r5c1+r5c2+r5c3");
});

test("Backspace in a half-made line removes no other line", async ({ app, page }) => {
  await app.load(`${EMPTY} rules=thermo:r1c1+r1c2`);
  await app.press("Thermo");
  for (const name of ["r2c2", "r1c2"]) await app.cell(name).click();
  await page.keyboard.press("Backspace");
  await expect(page.locator("#board .chosen")).toHaveCount(0);
  expect(await app.exported()).toContain("thermo:r1c1+r1c2");
});

test("a line keeps its kind under its tool's button, and its typed number under another's", async ({
  app,
  page,
}) => {
  await app.load(`${EMPTY} rules=lockout:4:r1c1+r1c2+r1c3`);
  await app.press("Edit lockout:4:r1c1+r1c2+r1c3");
  await app.press("Line");
  await page.keyboard.type("3");
  await app.press("Digits");
  await app.hasRules("lockout:3:r1c1+r1c2+r1c3");
});

test("an outside clue can be typed again, and deleted, after Enter", async ({ app, page }) => {
  await app.press("Outside");
  await app.cell("outside, top, column 3").click();
  await page.keyboard.type("12\n15\n");
  await app.hasRules("sandwich:15:r1c3-r9c3");
  await page.keyboard.press("Delete");
  await app.hasRules();
});

test("Escape discards a typed number too", async ({ app, page }) => {
  await app.press("Dot, XV");
  await page.keyboard.type("7");
  await page.keyboard.press("Escape");
  await app.drag("r1c1", "r1c2");
  await app.hasRules("difference:1:r1c1+r1c2");
});
