// Plays exported pages as a person would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { launch } from "./browser";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/** With storage of its own. The test fails if the page has an error or wants another file. */
export async function open(
  test: TestContext,
  file: string,
  options: BrowserContextOptions & { before?: () => void } = {},
): Promise<Page> {
  browser ??= launch();
  const viewport = { width: 640, height: 480 };
  const context = await (await browser).newContext({ viewport, offline: true, ...options });
  const address = pathToFileURL(file).href;
  const faults: string[] = [];
  test.after(async () => {
    for (const fault of faults) test.diagnostic(fault); // an earlier failure would hide them
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (options.before) await context.addInitScript(options.before);
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("request", (request) => {
    if (request.url() !== address && !/^(data|blob):/.test(request.url()))
      faults.push(request.url());
  });
  await page.goto(address);
  await screen(page, "title");
  return page;
}

/** Waits for one of the view's screens. */
export function screen(page: Page, name: string): Promise<void> {
  return page.locator(`[data-page=${name}]`).waitFor();
}

export function sees(page: Page, text: string): Promise<void> {
  return page.locator("main").getByText(text).first().waitFor({ state: "attached" });
}

/** Clicks buttons in turn, each by the start of its text. */
export async function press(page: Page, ...texts: string[]): Promise<void> {
  for (const text of texts) {
    const name = new RegExp(`^${text.replace(/[^\w\s]/g, "\\$&")}`);
    await page.getByRole("button", { name }).first().click();
  }
}

/** From the screen for saving or loading. Gives the file's path. */
export async function download(page: Page): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download saves")]);
  return file.path();
}

export async function upload(page: Page, text: string): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Load a file"),
  ]);
  await chooser.setFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from(text) });
}

export function readJson(path: string) {
  return JSON.parse(readFileSync(path, "utf8"));
}
