// An exported page on the web: in a frame on another site, and in two tabs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { download, open, openFramed, press, readJson, screen, secondTab, sees } from "./playing";
import { exportGame } from "./program";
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
