// Pages fit if they can, and have a sign for whatever is out of sight.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible } from "./browser";
import { tapAt } from "./devices";
import { button, middleOf, open, PHONE, press, screen } from "./playing";
import { exportGame } from "./program";

const DESK = { width: 1280, height: 800 };
const UPRIGHT = PHONE.viewport;
const SIDEWAYS = { width: 740, height: 360 };

const adventure = exportGame("examples/adventure");
const smithy = exportGame("examples/smithy");

async function resize(page: Page, size: typeof DESK): Promise<void> {
  await page.setViewportSize(size);
  await page.waitForFunction((width) => innerWidth === width, size.width);
}

/** What a player has before them, by where things are and not by what the page says of itself. */
function sight(page: Page, scrollTo?: number) {
  return page.locator(".qs-sheet").evaluate(async (sheet, top) => {
    if (top !== undefined) sheet.scrollTop = top;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const box = (element: Element) => element.getBoundingClientRect();
    const ceiling = Math.max(0, box(sheet).top + sheet.clientTop);
    const floor = Math.min(innerHeight, ceiling + sheet.clientHeight);
    const foot = sheet.querySelector(".qs-foot");
    const floorFor = (thing: Element) =>
      foot && !foot.contains(thing) ? Math.min(floor, box(foot).top) : floor;
    const things = [...sheet.querySelectorAll("h1, h2, p, button, label")];
    const textsOf = (isHidden: (thing: Element) => boolean) =>
      things.filter(isHidden).map((thing) => thing.textContent?.trim());
    const shows = (sign: Element | null) => {
      if (!sign || getComputedStyle(sign).visibility !== "visible") return false;
      const { x, y, width, height } = box(sign);
      return document.elementFromPoint(x + width / 2, y + height / 2) === sign;
    };
    return {
      above: textsOf((thing) => box(thing).top < ceiling - 1),
      below: textsOf((thing) => box(thing).bottom > floorFor(thing) + 1),
      isTooWide: sheet.scrollWidth > sheet.clientWidth,
      signAbove: shows(sheet.querySelector(".qs-above > *")),
      signBelow: shows(sheet.querySelector(".qs-below > *")),
    };
  }, scrollTo);
}

async function assertFits(page: Page): Promise<void> {
  const all = { above: [], below: [], isTooWide: false, signAbove: false, signBelow: false };
  assert.deepEqual(await sight(page), all);
}

/** At each size of screen, and at both ends of the page. */
async function assertSigned(page: Page, look: string): Promise<void> {
  await page.locator(`.qs-look-${look}`).waitFor();
  for (const size of [DESK, SIDEWAYS, UPRIGHT]) {
    await resize(page, size);
    const [end, top] = [await sight(page, 1e6), await sight(page, 0)];
    const where = JSON.stringify({ look, size, top, end });
    assert.ok(!top.isTooWide, where);
    assert.ok(top.above.length === 0 && !top.signAbove, where);
    assert.ok(end.below.length === 0 && !end.signBelow, where);
    assert.ok(top.below.length === 0 || top.signBelow, where);
    assert.ok(end.above.length === 0 || end.signAbove, where);
  }
}

async function useLargestText(page: Page): Promise<void> {
  await press(page, "Settings", "Text size: 100%", "Text size: 125%", "Text size: 150%", "Back");
}

test("the adventure's first page fits a desk, and on a phone its sign leads to the end", async (t) => {
  const page = await open(t, adventure, PHONE);
  await press(page, "New game");
  await assertSigned(page, "story");
  await assertAccessible(page);
  assert.ok((await sight(page)).below.includes("Talk to Miss Odgers"));
  await tapAt(page, await middleOf(page.locator(".qs-below > *")));
  await page.locator(".qs-below > *").waitFor({ state: "hidden" });
  assert.deepEqual((await sight(page)).below, []);
  await resize(page, DESK);
  await assertFits(page);
});

test("the arrows bring each button clear of the footer and the signs", async (t) => {
  const page = await open(t, adventure, PHONE);
  await press(page, "New game", "Step out");
  const last = button(page, "Inventory").and(page.locator(":focus"));
  for (let count = 0; (await last.count()) === 0; count++) {
    assert.ok(count < 30);
    await page.keyboard.press("ArrowDown");
    const { above, below } = await sight(page);
    const focused = String(await page.locator(":focus").textContent()).trim();
    assert.ok(![...above, ...below].includes(focused), focused);
  }
});

test("a phone on its side spreads a menu out to fit it", async (t) => {
  const page = await open(t, smithy, { ...PHONE, viewport: SIDEWAYS });
  await press(page, "Settings");
  await assertFits(page);
});

test("text grows as the setting says, and stays so", async (t) => {
  const page = await open(t, adventure, PHONE);
  const size = () =>
    page
      .getByText("Spring is ten")
      .evaluate((text) => Number.parseFloat(getComputedStyle(text).fontSize));
  const normal = await size();
  await useLargestText(page);
  await page.reload();
  await screen(page, "title");
  assert.equal(await size(), 2 * normal);
  await assertSigned(page, "title");
  await press(page, "New game");
  await assertSigned(page, "story");
});

test("menus, the book and talk in a level have signs too, in the largest text", async (t) => {
  const page = await open(t, smithy, PHONE);
  await useLargestText(page);
  await press(page, "Settings", "Controls");
  await assertSigned(page, "menu");
  await press(page, "Back", "Back", "New game");
  await assertSigned(page, "dialogue");
  await press(page, "Continue");
  await page.keyboard.press("b");
  await assertSigned(page, "book");
});
