/** What is shown is what is checked, and no work is lost. */

import { expect, test, UNIQUE } from "./page.ts";

const HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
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
    await app.reload();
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
  await page.locator("#examples").selectOption({ label: "A patio" });
  await page.reload();
  await expect(page.locator("#cover-text")).toHaveValue("a b\na b");
  await app.press("Set");
  await expect(page.locator("#show-solution")).not.toBeChecked();
  const otherTab = await page.context().newPage();
  await otherTab.goto("/");
  await expect(otherTab.locator("#show-solution")).not.toBeChecked();
});

test("typed words outlast a reload, and are never taken for rules", async ({ app, page }) => {
  const words = {
    title: "rules=diagonal & r1c1+r1c2 < 5, 100%",
    author: "Ærø",
    prose: "Digits rise.\n#2: a + b",
  };
  for (const [id, text] of Object.entries(words)) await page.locator(`#${id}`).fill(text);
  await expect(page).toHaveURL(/instructions=/);
  const link = await app.exported("page");
  const hasTheWords = async () => {
    for (const [id, text] of Object.entries(words)) await expect(page.locator(`#${id}`)).toHaveValue(text);
    await app.hasVerdict("multiple");
    await app.hasRules();
  };
  await app.reload();
  await hasTheWords();
  await app.load(UNIQUE);
  await expect(page.locator("#title")).toHaveValue("");
  await app.load(link);
  await hasTheWords();
});

test("imported prose stays, and so does the choice to go on without it", async ({ app, page }) => {
  const rules = "Digits in the grey cells are odd.";
  await app.load(JSON.stringify({ puzzle: "1234............", rules }));
  await app.reload();
  await app.press("Go on without it");
  await app.hasVerdict("multiple");
  await app.reload();
  await app.hasVerdict("multiple");
  await expect(page.locator("#prose")).toHaveValue(rules);
});

test("the warning about a left-out rule outlasts changes and a reload", async ({ app, page }) => {
  await app.press("Import");
  await page.locator("#import-text").fill(JSON.stringify({ puzzle: UNIQUE, thermos: [[0, 1]] }));
  await page.locator("#ignore").fill("thermos");
  await app.press("Import it");
  await app.hasVerdict("unique");
  await app.cell("r1c2").click();
  await page.keyboard.press("3");
  await expect(app.cell("r1c2")).toHaveAccessibleName(/given 3/);
  await app.reload();
  await expect(page.locator("#left-out")).toContainText("not enforced: thermos");
  await app.press("Forget it");
  await expect(page.locator("#left-out")).toBeHidden();
});

test("two imported dots on one edge stand side by side", async ({ app, page }) => {
  await app.load(`${EMPTY} rules=difference:1:r1c1+r1c2,ratio:2:r1c1+r1c2`);
  const dots = page.locator("#board .badge circle");
  await expect(dots).toHaveCount(2);
  const [upper, lower] = await dots.evaluateAll((all) =>
    all.map((dot) => dot.getBoundingClientRect().toJSON()),
  );
  expect(upper.bottom).toBeLessThan(lower.top);
});

test("a puzzle keeps its symbols", async ({ app, page }) => {
  for (const [row, key] of [
    ["0123456789ABCDE.", "0"],
    ["ABCDEFGHIJKLMNP.", "a"],
  ] as const) {
    await app.load(row + ".".repeat(240));
    await app.cell("r16c16").click();
    await page.keyboard.press(key);
    await expect(app.cell("r16c16")).toHaveAccessibleName(new RegExp(`given ${key}`, "i"));
    await app.reload();
    await expect(page.locator("#pad button").first()).toHaveText(key.toUpperCase());
    expect(await app.exported()).toBe(row + ".".repeat(239) + key.toUpperCase());
  }
});

test("a clash is shown before any search for advice has ended", async ({ app, page }) => {
  await app.hasVerdict("multiple");
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message[0] !== "analyze") post.call(this, message);
    };
  });
  await app.load(`66${UNIQUE.slice(2)}`);
  await app.hasVerdict("none");
  await expect(page.locator("#advice")).toContainText("r1c1 and r1c2 clash");
  await expect(page.locator("#advice")).toHaveAttribute("aria-busy", "true");
  await expect(app.cell("r1c2")).toHaveAccessibleName(/conflict/);
});

test("a stopped search can be started again", async ({ app, page }) => {
  await app.load(".".repeat(256));
  const result = page.locator("#count-result");
  await app.press("Count solutions");
  await result.getByRole("button", { name: "Stop" }).click();
  await expect(result).toContainText("Stopped.");
  await app.press("Start again");
  await expect(result).toContainText("Counting");
});

test("an engine that gives up is not ranked first", async ({ app, page }) => {
  await app.load(HARD);
  await app.press("Learn");
  await app.press("Start the race");
  await expect(page.locator("#race-chart tbody tr").first()).toBeVisible();
  await expect(page.locator("#race-status")).toBeEmpty();
  const verdicts = await page.locator("#race-chart tbody td:last-child").allTextContents();
  expect(verdicts.join(" ")).toMatch(/^(unique )+stopped( stopped)*$/);
});
