/** The page as its tests drive it. Every test fails on an error in the browser, or a request elsewhere. */

import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const UNIQUE = "6.4.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4";
export const MINIMAL = "000000010400000000020000000000050407008000300001090000300400200050100000000806000";
export const SMALL = "1234341221434...";

export class Driver {
  constructor(readonly page: Page) {}

  async open(hash = "") {
    await this.page.goto(`/${hash}`);
    await expect(this.page.locator("#loading")).toHaveCount(0);
  }

  cell(name: string, board = "#board") {
    return this.page.locator(board).getByRole("gridcell", { name: new RegExp(`^${name}(,|$)`) });
  }

  async press(name: string) {
    await this.page.getByRole("button", { name, exact: true }).filter({ visible: true }).first().click();
  }

  async drag(...names: string[]) {
    for (const [place, name] of names.entries()) {
      await this.cell(name).hover();
      if (place === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  async paste(text: string) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async drop(name: string, contents: string | Buffer) {
    await this.page.evaluate(
      ([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, [...Buffer.from(contents)]] as const,
    );
  }

  /** Pastes a puzzle other than the present one, and waits until it is on the board. */
  async load(text: string) {
    const before = this.page.url();
    await this.paste(text);
    await expect(this.page).not.toHaveURL(before);
  }

  async exported(form = "line") {
    await this.press("Export");
    await this.page.locator("#export-form").selectOption(form);
    await expect(this.page.locator("#export-remark")).toHaveAttribute("aria-busy", "false");
    const text = await this.page.locator("#export-text").inputValue();
    await this.page.keyboard.press("Escape");
    return text;
  }

  async reload() {
    await this.page.reload();
    await expect(this.page.locator("#loading")).toHaveCount(0);
  }

  async hasVerdict(verdict: string) {
    await expect(this.page.locator("#verdict")).toHaveAttribute("data-verdict", verdict);
  }

  async hasRules(...rules: string[]) {
    await expect(this.page.locator("#rule-list code")).toHaveText(rules);
  }
}

export const test = base.extend<{ app: Driver }>({
  app: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().includes(`${baseURL}/`) || faults.push(request.url()));
    const app = new Driver(page);
    await app.open();
    await use(app);
    expect(faults).toEqual([]);
  },
});
