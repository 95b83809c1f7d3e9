// Keys and the wheel in an embedded game scroll its text, or nothing, but never the page around it.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { openHost } from "./mounting";
import { type Game, openFramed, press, sees } from "./playing";
import { bundleOf, exportGame, makeGame } from "./program";

const tale = exportGame(
  makeGame({
    "game.json": {
      "Starting Position": "Library",
      "Location Dictionary": {
        Library: { Description: "On and on. ".repeat(250), Move: { Leave: "~~~Porch" } },
        Porch: { Description: "Rain.", Move: { "Go out": "~~~Yard" } },
      },
      Levels: { Yard: { Map: ["###", "#.#", "###"], Areas: { Start: [1, 1, 1, 1] } } },
    },
  }),
);

const KEYS = ["PageDown", "End", "Control+End", "ArrowDown", "PageUp", "Home", "ArrowUp"];

/** So that the outer page has room to go either way. */
const OUTER_SCROLL = 40;

interface Embedded {
  page: Page;
  game: Game;
}

const EMBEDDINGS: Record<string, (t: TestContext) => Promise<Embedded>> = {
  async "in a frame"(t) {
    const { page, frame } = await openFramed(t, tale);
    await press(frame, "New game");
    return { page, game: frame };
  },
  async mounted(t) {
    const page = await openHost(t);
    await page.evaluate(async (bundle) => {
      (await qs.Player.mount(document.querySelector("main") as HTMLElement, bundle)).focus();
    }, bundleOf(tale));
    return { page, game: page };
  },
};

/** Where a thing has come to rest: browsers scroll over several frames. */
function scrollOf(game: Game, selector: string): Promise<number> {
  return game.locator(selector).evaluate(async (element) => {
    for (let still = 0; still < 5; ) {
      const last = element.scrollTop;
      await new Promise(requestAnimationFrame);
      still = element.scrollTop === last ? still + 1 : 0;
    }
    return element.scrollTop;
  });
}

for (const [name, embed] of Object.entries(EMBEDDINGS)) {
  test(`${name}, only the game scrolls`, async (t) => {
    const { page, game } = await embed(t);
    await page.evaluate((y) => scrollTo(0, y), OUTER_SCROLL);
    const use = async (input: string | number) => {
      if (typeof input === "string") await page.keyboard.press(input);
      else await page.mouse.wheel(0, input);
      assert.equal(await scrollOf(page, "html"), OUTER_SCROLL, `after ${input}`);
    };
    const scrolls = async (input: string | number, step: number) => {
      const before = await scrollOf(game, ".qs-sheet");
      await use(input);
      await game.waitForFunction(
        ([from = 0, sign]) =>
          Math.sign((document.querySelector(".qs-sheet")?.scrollTop ?? 0) - from) === sign,
        [before, step],
      );
    };

    await page.mouse.move(320, 200);
    for (const input of ["PageDown", "Space", "ArrowDown", 60, "End"]) await scrolls(input, 1);
    for (const input of ["PageDown", "Space", "End", 60]) await use(input);
    for (const input of ["PageUp", "Shift+Space", "ArrowUp", -60, "Home"]) await scrolls(input, -1);
    for (const input of ["PageUp", "Home", -60]) await use(input);

    await page.keyboard.press("1");
    await sees(game, "Rain.");
    for (const input of ["Space", ...KEYS, 60, -60]) await use(input);

    await page.keyboard.press("1");
    await game.locator(".qs-page").waitFor({ state: "detached" });
    for (const input of ["Space", ...KEYS, 60, -60]) await use(input);

    // The outer page still has what is meant for it.
    await page.mouse.click(320, 460);
    await page.keyboard.press("PageDown");
    await page.waitForFunction((y) => scrollY > y, OUTER_SCROLL);
  });
}

test("moving the focus to a button doesn't pull the outer page to it", async (t) => {
  const { page, frame } = await openFramed(t, tale);
  await press(frame, "Settings");
  await page.setViewportSize({ width: 640, height: 200 });
  const before = await scrollOf(page, "html");
  for (let count = 0; count < 3; count++) await page.keyboard.press("ArrowDown");
  await frame.locator("button:focus").waitFor();
  assert.equal(await scrollOf(page, "html"), before);
});
