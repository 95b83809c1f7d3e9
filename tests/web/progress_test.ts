// An exported page keeps progress across tabs, files and full storage, and takes any keyboard.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible } from "./browser";
import { holdPad } from "./devices";
import { button, download, open, press, screen, secondTab, sees, upload } from "./playing";
import { exportGame, makeGame } from "./program";
import { serve } from "./site";

const room = (next: string) => ({ Description: `Toward ${next}.`, Move: { On: `~~~${next}` } });
const rooms = exportGame(
  makeGame({
    "game.json": {
      Title: "Rooms",
      "Save File Tag": "ROOMS",
      "Location Dictionary": { A: room("B"), B: room("C"), C: room("D"), D: room("A") },
    },
  }),
);

const lane = exportGame(
  makeGame({
    "game.json": {
      "Save File Tag": "LANE",
      "End Game Dictionary": { "WIN West": "Sunset." },
      Levels: {
        Lane: {
          Map: ["...."],
          Areas: { Start: [1, 0, 1, 1], West: [0, 0, 1, 1] },
          Script: "a.blox",
        },
      },
    },
    "a.blox": '[on enter @West] [result "~~~WIN West"]\n[on after 1] [say "A second."]',
  }),
);

/** As a French keyboard sends it. */
function sendKey(page: Page, type: string, code: string, key: string): Promise<void> {
  return page.evaluate(
    ([type, code, key]) => {
      const event = new KeyboardEvent(type as string, { code, key, bubbles: true });
      document.activeElement?.dispatchEvent(event);
    },
    [type, code, key],
  );
}

test("an older tab replaces nothing, and both games can be kept", async (t) => {
  const older = await open(t, await serve(t, rooms));
  await press(older, "New game", "On");
  const newer = await secondTab(older);
  await press(newer, "Settings", "Text size", "Back", "Continue", "On", "On");
  await older.bringToFront();
  await older.waitForFunction(() => Object.values(localStorage).join().includes('"location":"D"'));
  await press(older, "On");
  await screen(older, "rival");
  await assertAccessible(older);
  await press(older, "Keep both");
  await older.reload();
  await press(older, "Profile");
  assert.match(await older.locator("main").innerText(), /Player\s+D.*Player 2\s+C/s);
  await press(older, "Back", "Settings");
  await sees(older, "Text size: 125%");
});

test("a new game is asked about, and files keep to their own profile and game", async (t) => {
  const page = await open(t, rooms);
  await press(page, "New game", "On", "Menu", "Save");
  const file = readFileSync(await download(page), "utf8");
  await press(page, "Back", "Title screen", "New game");
  await sees(page, "Your autosave (B, ");
  await assertAccessible(page);
  await press(page, "Start anyway", "Menu", "Load");
  await upload(page, file.replace('"ROOMS"', '"OTHER"').replace('"Rooms"', '"High Noon"'));
  await sees(page, "holds the saves of another game, High Noon");
  await upload(page, file);
  await sees(page, "The game under way stays in 'Player'");
  await press(page, "Back", "Resume", "On", "On", "Menu", "Title screen", "Profile");
  assert.match(await page.locator("main").innerText(), /Player\s+C.*Player 2\s+B/s);
});

test("what an unknown member of a profile holds is kept as it was", async (t) => {
  const page = await open(t, rooms);
  const extra = { big: 1e30, tiny: 0.00001, none: null, yes: true, list: [false, "é\n"] };
  await press(page, "Load");
  await upload(page, JSON.stringify({ format: 1, name: "Al", extra, slots: {} }));
  await sees(page, "now in the profile 'Al'");
  await upload(page, `${"[".repeat(3000)}${"]".repeat(3000)}`);
  await sees(page, "is damaged");
  await press(page, "Back", "New game", "On", "Menu", "Save");
  assert.deepEqual(JSON.parse(readFileSync(await download(page), "utf8")).extra, extra);
});

test("a double click picks one option, and a French 1 picks the first", async (t) => {
  const page = await open(t, rooms);
  await press(page, "New game");
  await button(page, "On").evaluate((on) => {
    const { x, y } = on.getBoundingClientRect();
    const place = { clientX: x + 5, clientY: y + 5, bubbles: true };
    // Both are made now, so that they have the times of a double click on a slow machine too.
    const clicks = [1, 2].map((detail) => new MouseEvent("click", { ...place, detail }));
    for (const click of clicks) document.elementFromPoint(x + 5, y + 5)?.dispatchEvent(click);
  });
  await sees(page, "Toward C.");
  await sendKey(page, "keydown", "Digit1", "&");
  await sees(page, "Toward D.");
});

test("an unknown pad's resting axes walk nowhere, and A's place walks left", async (t) => {
  const page = await open(t, lane);
  await holdPad(page, { axes: [-1, -1], mapping: "" });
  await press(page, "New game");
  await sees(page, "A second.");
  assert.equal(await page.locator("[data-page]").count(), 0);
  await sendKey(page, "keydown", "KeyA", "q");
  await sees(page, "Sunset.");
});
