import { expect, test, UNIQUE } from "./page.ts";

const STROKES = [
  ["Thermo", "Thermometer", ["r1c1", "r1c2", "r2c3"], "thermo:r1c1+r1c2+r2c3"],
  ["Arrow", "Arrow", ["r5c5", "r5c6", "r5c7"], "arrow:r5c5+r5c6+r5c7"],
  ["Line", "Whisper", ["r2c2", "r3c2"], "whisper:5:r2c2+r3c2"],
  ["Line", "Whisper", ["r1c3", "r1c4", "r2c4", "r2c3", "r1c3"], "whisper:5:r1c3+r1c4+r2c4+r2c3+r1c3"],
  ["Line", "Renban", ["r2c2", "r3c2", "r4c2"], "renban:r2c2+r3c2+r4c2"],
  ["Dot, XV", "Black dot", ["r1c1", "r2c1"], "ratio:2:r1c1+r2c1"],
  ["Dot, XV", "X", ["r9c8", "r9c9"], "x:r9c8+r9c9"],
  ["Cell", "Odd", ["r4c4"], "odd:r4c4"],
] as const;

test("rules are drawn with the mouse, and removed from the list", async ({ app, page }) => {
  for (const [tool, label, cells, rule] of STROKES) {
    await app.press(tool);
    await page.locator("#kind").selectOption({ label });
    await app.drag(...cells);
    await app.hasRules(rule);
    await app.press(`Remove ${rule}`);
    await app.hasRules();
  }
});

test("every kind of every tool makes a rule that the library takes", async ({ app, page }) => {
  for (const tool of ["Thermo", "Arrow", "Line", "Dot, XV", "Cell", "Outside"]) {
    await app.press(tool);
    for (const label of await page.locator("#kind option").allTextContents()) {
      await page.locator("#kind").selectOption({ label });
      if (tool === "Outside") {
        await app.cell("outside, top, column 5").click();
        await page.keyboard.type("8\n");
      } else await app.drag(...["r1c2", "r1c3", "r1c4", "r1c5"].slice(0, tool === "Cell" ? 1 : 4));
      await expect(page.locator("#rule-list li"), label).toHaveCount(1);
      await app.press("Undo");
      await app.hasRules();
    }
  }
  for (const label of await page.locator("#named-rules option").allTextContents()) {
    await page.locator("#named-rules").selectOption({ label });
    await app.press("Add this rule");
    await expect(page.locator("#rule-list li"), label).not.toHaveCount(0);
    await app.press("Undo");
    await app.hasRules();
  }
});

test("a cage is made, edited and undone by the keyboard", async ({ app, page }) => {
  await app.press("Cage");
  await app.cell("r1c1").focus();
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.type("17\n");
  await app.hasRules("cage:17:r1c1+r1c2");
  await expect(app.cell("r1c1")).toHaveAccessibleName(/8\D+9.*cage/);
  await page.keyboard.type(" 18\n");
  await app.hasRules("cage:18:r1c1+r1c2");
  await app.hasVerdict("none");
  await page.keyboard.press("Control+z");
  await app.hasRules("cage:17:r1c1+r1c2");
  await page.keyboard.press("Control+y");
  await app.hasRules("cage:18:r1c1+r1c2");
});

test("a typed number finishes its rule when the next is begun", async ({ app, page }) => {
  await app.press("Cage");
  await app.drag("r5c1", "r5c2");
  await page.keyboard.type("9");
  await app.drag("r7c7", "r7c8");
  await page.keyboard.type("8\n");
  await app.hasRules("cage:9:r5c1+r5c2", "cage:8:r7c7+r7c8");
  for (const name of ["r5c1", "r7c7"]) await app.cell(name).click();
  await expect(page.locator("#number")).toHaveValue("8");
  await expect(app.cell("r7c8")).toHaveAccessibleName(/cage 8, cell 2 of 2/);
  await app.press("Outside");
  await app.cell("outside, top, column 3").click();
  await page.keyboard.type("12");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#rule-list")).toContainText("sandwich:12:");
});

test("pencil marks stay in sight, and can be removed from the list", async ({ app, page }) => {
  await app.load(UNIQUE);
  await page.locator("#kind").selectOption({ label: "Pencil marks" });
  await app.cell("r1c2").click();
  await page.keyboard.type("358");
  await expect(app.cell("r1c2")).toHaveAccessibleName(/pencil marks 3 5 8, solves to 3/);
  await page.locator("#show-solution").uncheck();
  await expect(app.cell("r1c2")).toHaveAccessibleName(/pencil marks 3 5 8, candidates 3 5 8$/);
  await app.press("Remove pencil marks in r1c2: 3 5 8");
  await app.hasRules();
});

test("regions take the place of boxes", async ({ app, page }) => {
  await page.locator("#size").selectOption("4");
  await app.press("Empty board");
  await app.press("Region");
  await app.drag("r1c1", "r1c2", "r1c3", "r2c1");
  await expect(app.cell("r1c3")).toHaveAccessibleName(/region/);
  await app.drag("r1c4", "r2c4", "r2c3", "r2c2");
  await expect(page.locator("#rule-list code")).toHaveText(["jigsaw", ...Array(4).fill(/of 4 cells/)]);
  await app.press("Remove jigsaw");
  await app.hasRules();
});

test("a rule that the library refuses gets a message and changes nothing", async ({ app, page }) => {
  await app.press("Line");
  await page.locator("#number").fill("99999");
  await app.drag("r1c1", "r1c2");
  await expect(page.locator("#notice-text")).not.toBeEmpty();
  await app.hasRules();
});

test("the largest board takes letters, and the address brings it back", async ({ app, page }) => {
  await page.locator("#size").selectOption("16");
  await app.press("Empty board");
  await app.cell("r16c16").click();
  await page.keyboard.press("g");
  await expect(app.cell("r16c16")).toHaveAccessibleName(/given G/);
  await page.reload();
  await expect(app.cell("r16c16")).toHaveAccessibleName(/given G/);
});

test("the cages of a KenKen are drawn, and taken up by a click", async ({ app, page }) => {
  await app.press("Cage");
  await page.locator("#kind").selectOption({ label: "KenKen ×" });
  await app.drag("r1c1", "r1c2");
  await page.keyboard.type("12\n");
  await app.hasRules("product:12:r1c1+r1c2");
  await page.locator("#kind").selectOption({ label: "Killer cage" });
  await app.cell("r1c2").click();
  await page.keyboard.type("18\n");
  await app.hasRules("product:18:r1c1+r1c2");
});
