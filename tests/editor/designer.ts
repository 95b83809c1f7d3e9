// Uses the editor's page as a designer would.
import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import type { Browser, Locator, Page } from "playwright-core";
import { launch } from "../web/browser";
import { click } from "../web/playing";
import { serve } from "./editor";

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

export class Designer {
  constructor(readonly page: Page) {}

  /** The test fails if the page has an error, or asks another server for anything. */
  static async open(t: TestContext, game: string): Promise<Designer> {
    browser ??= launch();
    const context = await (await browser).newContext({
      viewport: { width: 1200, height: 760 },
      reducedMotion: "reduce",
    });
    const faults: string[] = [];
    t.after(() => context.close());
    const address = await serve(t, game);
    t.after(() => assert.deepEqual(faults, []));
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(address))
        faults.push(request.url());
    });
    await page.goto(address);
    return new Designer(page);
  }

  /** Outside the play pane, by its whole label or by a pattern. */
  button(name: string | RegExp): Locator {
    const outside = this.page.locator(".top, .app > main, .problems, .play > header, dialog");
    return outside.getByRole("button", { name, exact: true }).last();
  }

  async click(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.button(name).click();
  }

  async go(view: string): Promise<void> {
    await this.page.locator(".top nav").getByText(view).click();
  }

  async fill(label: string, text: string): Promise<void> {
    const field = this.page.getByLabel(label, { exact: true }).last();
    await field.fill(text);
    await field.press("Control+Enter");
    await this.saved();
  }

  /** Answers the dialog that asks for a name. */
  async name(text: string): Promise<void> {
    const dialog = this.page.getByRole("dialog");
    await dialog.getByLabel("Name", { exact: true }).fill(text);
    await this.page.keyboard.press("Enter");
    await dialog.waitFor({ state: "detached" });
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** With the pointer, over a level that is that many tiles wide. */
  async drag(width: number, ...tiles: [number, number][]): Promise<void> {
    const box = await this.page.locator(".board canvas").boundingBox();
    assert.ok(box);
    const side = box.width / width;
    for (const [step, [x, y]] of tiles.entries()) {
      await this.page.mouse.move(box.x + (x + 0.5) * side, box.y + (y + 0.5) * side);
      if (step === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  sees(selector: string, text?: string | RegExp): Promise<void> {
    return this.page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });
  }

  saved(): Promise<void> {
    return this.sees(".top .status", "Saved");
  }

  /** The texts of the blocks that light up at the first run, which a slow poll could miss. */
  async litBy(work: () => Promise<void>): Promise<string[]> {
    const lit = await this.page.evaluateHandle(() => ({
      texts: new Promise<string[]>((resolve) => {
        new MutationObserver(() => {
          const blocks = [...document.querySelectorAll(".block.ran")];
          if (blocks.length > 0) resolve(blocks.map((block) => block.textContent ?? ""));
        }).observe(document.body, { subtree: true, attributeFilter: ["class"] });
      }),
    }));
    await work();
    return lit.evaluate(({ texts }) => texts);
  }

  async play(...options: string[]): Promise<void> {
    for (const name of options)
      await click(this.page.locator(".stage").getByRole("button", { name }));
  }
}
