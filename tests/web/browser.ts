// Chromium, for tests of pages.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import axe from "axe-core";
import { type Browser, chromium, type Page } from "playwright-core";

/** The one on PATH, or the one that CHROMIUM names. */
export function launch(): Promise<Browser> {
  const find = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? find(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Fails if axe-core finds fault with the page as it is now. */
export async function assertAccessible(page: Page): Promise<void> {
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
    [],
  );
}
