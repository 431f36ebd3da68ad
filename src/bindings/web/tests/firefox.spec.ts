/** The main flows in an ordinary Firefox. Playwright needs a patched one, so Puppeteer drives it, by WebDriver BiDi. */

import { test as base, expect } from "@playwright/test";
import { launch, type Page } from "puppeteer-core";

import { UNIQUE } from "./page.ts";

class Firefox {
  constructor(readonly page: Page) {}

  async press(name: string) {
    const isThatButton = (label: string) =>
      [...document.querySelectorAll("button")].find(
        (button) => button.textContent === label && button.offsetParent !== null && !button.disabled,
      );
    const found = await this.page.waitForFunction(isThatButton, {}, name);
    await (await found.asElement()!.toElement("button")).click();
  }

  async import(text: string) {
    await this.press("Import");
    await this.page.type("#import-text", text);
    await this.press("Import it");
  }

  async shows(selector: string, text: string) {
    const shown = () => this.page.$$eval(selector, (all) => all.map(({ textContent }) => textContent).join());
    await expect.poll(shown).toContain(text);
  }

  async drag(...names: string[]) {
    for (const [place, name] of names.entries()) {
      await this.page.hover(`#board [aria-label^="${name},"]`);
      if (place === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }
}

const test = base.extend<{ firefox: Firefox }>({
  firefox: async ({ baseURL }, use) => {
    const executablePath = process.env.FIREFOX;
    if (!executablePath) throw new Error("Firefox is missing; install it, or name it in $FIREFOX");
    const defaultViewport = { width: 1280, height: 900 };
    const browser = await launch({ browser: "firefox", executablePath, defaultViewport });
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));
    await page.goto(baseURL!);
    const firefox = new Firefox(page);
    await firefox.shows("#verdict", "Several solutions");
    await use(firefox);
    await browser.close();
    expect(faults).toEqual([]);
  },
});

test("Firefox sets a puzzle, and keeps it through a reload", async ({ firefox }) => {
  const { page } = firefox;
  await firefox.import(UNIQUE);
  await firefox.shows("#verdict", "One solution");
  await page.click('#board [aria-label^="r1c2,"]');
  await page.keyboard.press("6");
  await firefox.shows("#verdict", "No solution");
  await firefox.press("Undo");
  await firefox.press("Thermo");
  await firefox.drag("r1c2", "r1c3", "r1c4");
  await firefox.shows("#rule-list", "thermo:r1c2+r1c3+r1c4");
  await page.type("#title", "Frost\n");
  await expect.poll(() => page.title()).toMatch(/^Frost/);
  await page.reload();
  await firefox.shows("#rule-list", "thermo:r1c2+r1c3+r1c4");
  await firefox.shows("#verdict", "One solution");
  await firefox.press("Prove");
  await firefox.shows("#proof-result", "Download puzzle.pbp");
  await firefox.press("Export");
  await page.select("#export-form", "iss");
  await firefox.shows("#export-remark", "This form drops the title.");
});

test("Firefox generates a Samurai, gives a hint on it, and rates it", async ({ firefox }) => {
  const { page } = firefox;
  await page.type("#order", "Samurai");
  await firefox.press("Generate");
  await firefox.shows("#rule-list", "samurai");
  await firefox.shows("#verdict", "One solution");
  await firefox.press("Play");
  await firefox.press("Hint");
  await firefox.shows("#hint-result", "Enter r");
  await firefox.press("Learn");
  await firefox.shows("#steps", "Rated");
  await firefox.shows("#dance", "Every option is linked in");
});

test("Firefox solves and counts an exact cover", async ({ firefox }) => {
  await firefox.import("a b\na\nb\na b");
  await firefox.shows("#cover-result", "Solution 1");
  await firefox.press("Next solution");
  await firefox.shows("#cover-result", "Solution 2");
  await firefox.press("Count");
  await firefox.shows("#cover-count-result", "2 solutions");
});
