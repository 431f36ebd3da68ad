import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { expect, MINIMAL, SMALL, test, UNIQUE } from "./page.ts";

const VARIANT = `${SMALL}\trules=cage:5:r4c2+r4c3,thermo:r1c1+r1c2`;

test("each exported form imports as the same puzzle", async ({ app }) => {
  await app.load(VARIANT);
  const line = await app.exported();
  for (const form of ["page", "fpuzzles", "iss", "json", "line"]) {
    const text = await app.exported(form);
    await app.load(UNIQUE);
    await app.load(text);
    expect(await app.exported(), form).toBe(line);
  }
});

test("the picture is downloaded as SVG", async ({ app, page }) => {
  await app.load(VARIANT);
  await app.press("Export");
  await page.locator("#export-form").selectOption("svg");
  await expect(page.locator("#export-text")).toHaveValue(/^<svg/);
  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Download")]);
  expect(download.suggestedFilename()).toBe("puzzle.svg");
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^<svg[^]*>5<\/text>[^]*<\/svg>\n$/);
});

test("an address of version 1 opens", async ({ app }) => {
  await app.open(
    "#v=1&load=N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZY8qhACZ6jFu04wefStQDMIpq3gduvEKRkIU6UUpWSAuskLr+chWOUSppzUgt7rajQNoPxq6a+E7FHw8Ze1D4Mflaetq50vpb6Ni7U2qGxTkEI8jGO3EYmCVru4ZK8UiUGRiAA1hBkZDAYAMYkaNQm9TA1YPggAEqIAMKCIKi9fbIg5XnwIACsIFzlbAAWdQC2APYrMGx1+KBkEMwwnfAEPTR9NENnA+MG81xAA==",
  );
  await app.hasRules("cage:5:r4c2+r4c3", "thermo:r1c1+r1c2");
  expect(await app.exported()).toBe(VARIANT);
});

test("a damaged address gets a message", async ({ app, page }) => {
  await app.load(UNIQUE);
  for (const hash of [new URL(page.url()).hash.slice(0, 60), "#v=3&load=x"]) {
    await app.open(hash);
    await expect(page.locator("#notice-text")).toContainText("cannot be read");
    expect(new URL(page.url()).hash).toBe(hash);
    expect(await app.exported()).toBe(UNIQUE);
    await page.locator("#notice-close").click();
  }
});

test("a dropped file is paged through, past its bad records", async ({ app, page }) => {
  await app.drop("set.csv.gz", gzipSync(`id,puzzle\na,${UNIQUE}\nb,123\nc,${MINIMAL}\n`));
  await expect(page.locator("#pager-label")).toHaveText("1 of 3: a");
  await expect(page.locator("#notice-text")).toContainText("line 3");
  await app.press("Next puzzle");
  await app.press("Next puzzle");
  await expect(app.cell("r1c8")).toHaveAccessibleName(/given 1/);
});

test("bad input gets a message and leaves the board alone", async ({ app, page }) => {
  await app.load(UNIQUE);
  const inputs = [
    "",
    UNIQUE.slice(3),
    `${SMALL}\trules=cage:5:r9c9`,
    '{"size":',
    Buffer.from([0x1f, 0x8b, 8, 0, 7]),
  ];
  for (const input of inputs) {
    await app.drop("bad", input);
    await expect(page.locator("#notice-text")).toContainText("Nothing was imported");
    expect(await app.exported()).toBe(UNIQUE);
    await page.locator("#notice-close").click();
  }
});

test("a rule without a tool is listed and can be removed", async ({ app, page }) => {
  await app.press("Import");
  await page.locator("#import-text").fill(`${SMALL}\trules=quadruple:1+2:r1c1+r1c2+r2c1+r2c2`);
  await page.locator("#ignore").press("Enter");
  await app.hasVerdict("unique");
  await page
    .getByRole("button", { name: /^Remove quad/ })
    .first()
    .click();
  await app.hasRules();
});

test("imported text stays text", async ({ app, page }) => {
  const markup = "<img/src=x/onerror=alert(1)>";
  await app.paste(JSON.stringify({ id: markup, puzzle: UNIQUE }));
  await expect(page.locator("#title")).toHaveValue(markup);
  await app.drop("names.dlx", `${markup}\n${markup}\n`);
  await expect(page.locator("#cover-result th").filter({ hasText: markup })).toBeVisible();
  await expect(page.locator("main img")).toHaveCount(0);
});

test("prose that may be a rule keeps the verdict unknown until it is dismissed", async ({ app, page }) => {
  await app.paste(JSON.stringify({ puzzle: "1234............", rules: "Digits in the grey cells are odd." }));
  await expect(page.locator("#advice")).toContainText("under the rules that were read");
  await app.open(new URL(page.url()).hash);
  await expect(page.locator("#advice")).toContainText("left out");
  await app.hasVerdict("unknown");
  await app.press("Count solutions");
  await expect(page.locator("#count-result")).toContainText("not known");
  expect(await app.exported()).toContain("left out: rules");
  await app.press("Go on without it");
  await app.hasVerdict("multiple");
});

test("a file in UTF-16 is read as any other", async ({ app, page }) => {
  await app.drop("puzzle.txt", Buffer.from(`\ufeff${UNIQUE}\r\n`, "utf16le"));
  await expect(page.locator("#verdict")).toHaveAttribute("data-verdict", "unique");
  expect(await app.exported()).toBe(UNIQUE);
});

test("all that a verdict and its advice need is under a megabyte, compressed", async ({ app, page }) => {
  const names = readdirSync("dist").filter((name) => !["covers.wasm", "tools.wasm"].includes(name));
  await page.route(/(covers|tools)\.wasm/, (route) => route.abort());
  await app.drop("puzzle.txt", Buffer.from(UNIQUE));
  await expect(page.locator("#verdict")).toHaveAttribute("data-verdict", "unique");
  const sizes = names.map((name) => gzipSync(readFileSync(`dist/${name}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_000_000);
});

test("a list's label follows the board", async ({ app, page }) => {
  const label = page.locator("#pager-label");
  await app.drop("set.csv", `id,puzzle\na,${UNIQUE}\nb,${MINIMAL}\n`);
  await app.press("Next puzzle");
  await expect(label).toHaveText("2 of 2: b");
  await app.press("Undo");
  await expect(label).toHaveText("1 of 2: a");
  await app.cell("r1c1").click();
  await page.keyboard.press("Delete");
  await expect(label).toHaveText("1 of 2: the board has changed since");
});

test("an error names a field of the dialog, which mends it and is then cleared", async ({ app, page }) => {
  await app.press("Import");
  await page.locator("#import-text").fill(`AB${".".repeat(254)}`);
  await app.press("Import it");
  await expect(page.locator("#import-fault")).toContainText(`under Import's "Symbols"`);
  await page.locator("#import-alphabet").selectOption("letters");
  await app.press("Import it");
  await expect(app.cell("r1c2")).toHaveAccessibleName(/given B/);
  await app.press("Import");
  await expect(page.locator("#import-text")).toHaveValue("");
  await expect(page.locator("#import-alphabet")).toHaveValue("");
});

test("an export says what it drops", async ({ app, page }) => {
  await app.load(JSON.stringify({ id: "Frost", author: "A setter", puzzle: UNIQUE }));
  expect(JSON.parse(await app.exported("json"))).toMatchObject({ title: "Frost", author: "A setter" });
  await expect(page.locator("#export-remark")).toBeEmpty();
  await app.exported("iss");
  await expect(page.locator("#export-remark")).toHaveText("This form drops the title and the author.");
});

test("a small puzzle in other symbols is exported as a line that reads back", async ({ app, page }) => {
  await app.press("Import");
  await page.locator("#import-text").fill("0123230110......");
  await page.locator("#import-alphabet").selectOption("hex");
  await app.press("Import it");
  await expect(app.cell("r1c1")).toHaveAccessibleName(/given 0/);
  expect(await app.exported()).toBe("1234341221......");
  await expect(page.locator("#export-remark")).toContainText("drops the choice of symbols");
});
