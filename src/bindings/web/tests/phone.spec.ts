import { expect, test, UNIQUE } from "./page.ts";

const LONG_WORD = "w".repeat(120);

const SCREENS = [
  { width: 320, height: 568 },
  { width: 390, height: 664 },
];

for (const { width, height } of SCREENS) {
  test.describe(`on a phone of ${width} px`, () => {
    test.use({ viewport: { width, height }, hasTouch: true, isMobile: true });

    test("taps set digits and rules", async ({ app, page }) => {
      await app.cell("r2c2").tap();
      await page.locator("#pad").getByRole("button", { name: "7" }).tap();
      await expect(app.cell("r2c2")).toHaveAccessibleName(/given 7/);
      await app.press("Thermo");
      for (const name of ["r5c1", "r5c2", "r5c3"]) await app.cell(name).tap();
      await app.press("Add");
      await app.hasRules("thermo:r5c1+r5c2+r5c3");
    });

    test("no view and no dialog is wider than the screen", async ({ app, page }) => {
      const overflow = () =>
        page.evaluate(() => {
          const boxes = [document.documentElement, ...document.querySelectorAll("dialog[open]")];
          return boxes.map((box) => box.scrollWidth - box.clientWidth).filter((excess) => excess > 0);
        });
      await app.drop("set.csv", `id,puzzle\n${LONG_WORD},${UNIQUE}\nb,${UNIQUE}\n`);
      await app.hasVerdict("unique");
      const actions = ["Prove", "Line", "Play", "Hint", "Learn", "Start the race", "Cover", "Set", "Import"];
      for (const action of [...actions, "Close", "Export"]) {
        await app.press(action);
        await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
        expect(await overflow(), action).toEqual([]);
        expect(await page.evaluate(() => innerWidth), action).toBe(width);
      }
    });

    test("the board and the controls of each tool fit on the screen together", async ({ app, page }) => {
      await app.load(`${UNIQUE} rules=cage:9:r1c1+r1c2`);
      for (const tool of await page.locator("#tools button").allTextContents()) {
        await app.press(tool);
        const board = await page.locator("#board").boundingBox();
        const lastControl = await page.locator("#redo").boundingBox();
        expect(lastControl!.y + lastControl!.height - board!.y, tool).toBeLessThan(height);
      }
      await app.press("Edit cage:9:r1c1+r1c2");
      await expect(page.locator("#board")).toBeInViewport({ ratio: 0.95 });
      await expect(page.locator("#sketch-add")).toBeInViewport();
    });
  });
}
