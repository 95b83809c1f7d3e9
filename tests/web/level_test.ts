// An exported level: each way of steering, and the game's own pictures, sounds and font.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible } from "./browser";
import { drag, holdPad, pressPad } from "./devices";
import { click, download, open, PHONE, press, readJson, screen, sees, tap } from "./playing";
import { exportGame, makeGame, questsmith } from "./program";

/** A picture of one magenta pixel. */
function bitmap(): Buffer {
  const words = [58, 0, 54, 40, 1, 1, 1 | (24 << 16), 0, 4, 0, 0, 0, 0, 0xff00ff];
  return Buffer.concat([Buffer.from("BM"), new Uint8Array(Uint32Array.from(words).buffer)]);
}

const FONT = "@fontsource/pixelify-sans/files/pixelify-sans-latin-400-normal.woff2";

const game = makeGame({
  "game.json": {
    Title: "Corridor",
    "Starting Position": "Hall",
    "End Game Dictionary": { "WIN Out": "Daylight." },
    Levels: {
      Hall: {
        Map: ["########", "#......#", "########"],
        Legend: { ".": { Asset: "rug" } },
        Areas: { Start: [3, 1, 1, 1], Nook: [1, 1, 1, 1], Exit: [6, 1, 1, 1] },
        Script: "hall.blox",
      },
    },
  },
  "hall.blox": [
    '[on enter @Nook] [say "A dead end."] [sound "bell"] [sound "noise"]',
    '[on enter @Exit] [result "~~~WIN Out"]',
  ].join("\n"),
  "assets/rug.bmp": bitmap(),
  "assets/noise.wav": "not a sound",
  "assets/letters.ttf": readFileSync(`web/node_modules/${FONT}`), // a browser goes by the bytes
});
const corridor = exportGame(game);

async function begin(page: Page): Promise<void> {
  await press(page, "New game");
  await page.locator(".qs-page").waitFor({ state: "detached" });
}

test("keys win a level, across a save and a reload", async (t) => {
  const page = await open(t, corridor, {
    before: () => {
      AudioBufferSourceNode.prototype.start = function () {
        document.body.dataset.sounds += ` ${this.buffer?.length}`;
      };
      window.AudioContext = class extends AudioContext {
        constructor() {
          super();
          const note = () => document.body.setAttribute("data-audio", this.state);
          this.addEventListener("statechange", note);
          note();
        }
      };
    },
  });
  await page.keyboard.press("x"); // sound starts with a key, and Firefox takes a while over it
  await page.locator("[data-audio=running]").waitFor({ state: "attached" });
  await begin(page);
  await page.waitForFunction(() => {
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    const picture = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    return picture && new Uint32Array(picture.data.buffer).includes(0xffff00ff);
  });
  const fonts = await page.evaluate(() => [...document.fonts].map((font) => font.family));
  assert.ok(fonts.includes("qs-game-1"));

  await page.keyboard.down("a");
  await sees(page, "A dead end.");
  await page.keyboard.up("a");
  await page.waitForFunction(() => / \d+ \d+/.test(document.body.dataset.sounds ?? ""));
  await assertAccessible(page);
  await sees(page, "The sound 'assets/noise.wav' can't be read.");
  await page.keyboard.press("Escape");
  await press(page, "Save", "Slot 1");

  await page.reload();
  await press(page, "Load");
  const file = await download(page);
  questsmith(["profiles", game, "import", file]);
  questsmith(["run", game, "--profile", "Player"], "load 1\nexpect any(Player,@Nook)\n");
  assert.equal(readJson(file).slots[1].location, "Hall");
  await press(page, "Slot 1");
  // The level may have gone on for a tick after the save, which the autosave then holds.
  if (await page.locator("[data-page=question]").count()) await press(page, "Load anyway");
  await page.keyboard.down("ArrowRight");
  await sees(page, "Daylight.");
});

test("a finger wins it, on a canvas with a pixel for each of the screen's", async (t) => {
  const page = await open(t, corridor, { ...PHONE, deviceScaleFactor: 1.5 });
  await tap(page, "New game");
  await page.setViewportSize({ width: 640, height: 360 });
  await page.locator("canvas[width='960'][height='540']").waitFor();
  await drag(page, { x: 100, y: 250 }, { x: 200, y: 250 });
  await sees(page, "Daylight.");
});

test("a pad that is plugged in on the title screen wins it, though there is no sound", async (t) => {
  const page = await open(t, corridor, {
    before: () => Object.assign(window, { AudioContext: undefined }),
  });
  await pressPad(page, "A");
  await sees(page, "The browser has no sound");
  await pressPad(page, "Start");
  await screen(page, "pause");
  await pressPad(page, "B");
  await holdPad(page, { axes: [1, 0, 0, 0] });
  await sees(page, "Daylight.");
});

test("the controls keep their columns on a phone, and a rebound key is remembered", async (t) => {
  const page = await open(t, corridor, PHONE);
  await press(page, "Settings", "Controls");
  await assertAccessible(page);
  const tops = await page
    .locator("[aria-label^='Walk up']")
    .evaluateAll((cells) => cells.map((cell) => cell.getBoundingClientRect().top));
  assert.deepEqual(tops, Array(3).fill(tops[0]));
  await click(page.getByRole("button", { name: /Keys: D$/ }));
  await page.keyboard.press("l");
  await page.reload();
  await begin(page);
  await page.keyboard.down("l");
  await sees(page, "Daylight.");
});
