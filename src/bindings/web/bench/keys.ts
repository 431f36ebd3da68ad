/** Times from a key press to the frame that shows its verdict, in Chromium, on a hard classic puzzle. */

import assert from "node:assert/strict";

import { chromium } from "@playwright/test";

const PUZZLE = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
/** Each is typed into the first cell, and has the verdict beside it. */
const KEYS = [
  ["Delete", "multiple"],
  ["8", "unique"],
  ["3", "none"],
] as const;
const ROUNDS = 30;

/** Runs in the page. */
function timeNextKey(): { timed: Promise<[number, string]> } {
  const timed = new Promise<[number, string]>((resolve) => {
    let pressed = 0;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { once: true, capture: true });
    const headline = document.getElementById("verdict") ?? document.body;
    const observer = new MutationObserver(() => {
      const { verdict = "" } = headline.dataset;
      if (verdict === "checking") return;
      observer.disconnect();
      requestAnimationFrame(() => {
        resolve([performance.now() - pressed, verdict]);
      });
    });
    observer.observe(headline, { attributes: true });
  });
  return { timed };
}

const browser = await chromium.launch(process.env.CHROMIUM ? { executablePath: process.env.CHROMIUM } : {});
const page = await browser.newPage();
await page.route("http://localhost/*", (route) =>
  route.fulfill({ path: `dist${new URL(route.request().url()).pathname}` }),
);
await page.goto("http://localhost/index.html");
await page.locator("#verdict[data-verdict=multiple]").waitFor();
await page.locator("#import").click();
await page.locator("#import-text").fill(PUZZLE);
await page.locator("#import-text-button").click();
await page.locator("#verdict[data-verdict=unique]").waitFor();
await page.locator("#board [role=gridcell]").first().click();

const times: number[] = [];
for (const [key, expected] of Array.from({ length: ROUNDS }, () => KEYS).flat()) {
  const watch = await page.evaluateHandle(timeNextKey);
  await page.keyboard.press(key);
  const [time, verdict] = await watch.evaluate(({ timed }) => timed);
  assert.equal(verdict, expected);
  times.push(Math.round(time));
  // A quick typist's pace.
  await page.waitForTimeout(150);
}
await browser.close();
times.sort((a, b) => a - b);
console.log(
  `${times.length} keys: ${String(times[times.length >> 1])} ms in the median, and ${String(times.at(-1))} ms at most`,
);
