// Where an exported page lives: in a frame on another site, in two tabs, and on a disk.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { isFirefox } from "./browser";
import {
  button,
  download,
  open,
  openFramed,
  press,
  readJson,
  screen,
  secondTab,
  sees,
} from "./playing";
import { exportGame, work } from "./program";
import { serve } from "./site";

const cat = exportGame("templates/story");

test("a frame from another origin takes clicks and keys, and keeps saves of its own", async (t) => {
  const { page, frame } = await openFramed(t, cat);
  await press(frame, "New game");
  await page.keyboard.press("2");
  await sees(frame, "Wasps doze");
  await press(frame, "Menu", "Save", "Slot 1");
  assert.equal(await page.evaluate(() => localStorage.length), 0);

  await frame.goto(frame.url());
  await screen(frame, "title");
  await press(frame, "Load");
  assert.equal(readJson(await download(frame)).slots[1].location, "Orchard");
});

test("a second tab finds the first one's saves", async (t) => {
  const first = await open(t, await serve(t, cat));
  await press(first, "New game", "Walk to the orchard", "Menu", "Save", "Slot 1");
  const second = await secondTab(first);
  await press(second, "Load", "Slot 1");
  await sees(second, "Wasps doze");
});

test("on a disk, saves go with the file's path in Firefox, and are shared in Chromium", async (t) => {
  const page = await open(t, cat);
  await press(page, "New game", "Walk to the orchard", "Menu", "Save", "Slot 1");
  const findsSaves = async (file: string) => {
    await page.goto(pathToFileURL(file).href);
    await screen(page, "title");
    return button(page, "Continue").isVisible();
  };
  for (const copy of [join(work, "renamed.html"), join(work, "moved", "page-1.html")]) {
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(cat, copy);
    assert.equal(await findsSaves(copy), !isFirefox);
  }
  copyFileSync(exportGame("templates/story"), cat);
  assert.ok(await findsSaves(cat));
});
