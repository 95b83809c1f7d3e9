// An exported story: playing it, its saves, and its text.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible } from "./browser";
import { pressPad } from "./devices";
import { download, open, PHONE, press, readJson, screen, sees, tap, upload } from "./playing";
import { exportGame, hashesOf, makeGame, questsmith } from "./program";

const CAT = "templates/story";
const cat = exportGame(CAT);

function nativeProfile(game: string, name: string): { id: string; file: string } {
  const { profiles } = JSON.parse(questsmith(["profiles", game, "--json"]));
  return profiles.find((profile: { name: string }) => profile.name === name);
}

test("a story is won, across a save and a reload, on accessible pages", async (t) => {
  const page = await open(t, cat, PHONE);
  assert.equal(await page.title(), "The Miller's Cat");
  await assertAccessible(page);
  await press(page, "New game", "Walk to the orchard", "Search the long grass");
  await sees(page, "You trip over a ladder.");
  await assertAccessible(page);
  await press(page, "Menu", "Save");
  await assertAccessible(page);
  await press(page, "Slot 2", "Go back");

  await page.reload();
  await press(page, "Load", "Slot 2", "Load anyway");
  await sees(page, "Wasps doze");
  await press(page, "Go back", "Go into the kitchen", "Talk to the miller");
  await assertAccessible(page);
  await press(page, "Ask what she likes", "Go out", "Inventory", "Ladder", "Use Ladder");
  await press(page, "Climb the ladder");

  await page.reload();
  await press(page, "Load", "Autosave", "Inventory", "Sardine", "Use Sardine");
  await sees(page, "You have won");
  await assertAccessible(page);
  await press(page, "Credits");
  await sees(page, "Written by you");
});

test("the keyboard alone plays, and each new page is read from its top", async (t) => {
  const page = await open(t, cat);
  const focused = () => page.locator(":focus").innerText();
  await page.keyboard.press("Enter");
  assert.match(await focused(), /^Mill Yard.*no mood.*water wheel/s);
  await page.keyboard.press("2");
  assert.match(await focused(), /^Orchard/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  assert.match(await focused(), /You trip over a ladder/);
  await page.keyboard.press("Escape");
  await screen(page, "pause");
});

test("a finger alone plays, and so does a pad", async (t) => {
  const page = await open(t, cat, PHONE);
  await tap(page, "New game", "Walk to the orchard", "Search the long grass");
  await sees(page, "You trip over a ladder.");
  await pressPad(page, "Start");
  await screen(page, "pause");
  await pressPad(page, "B", "A");
  await sees(page, "Mill Yard");
});

test("profiles pass between the program and the browser", async (t) => {
  const name = "ÉMILE Straße";
  const moves = ["move Walk to the orchard", "interact Search the long grass", "move Go back"];
  const flags = ["--profile", name];
  questsmith(["run", CAT, ...flags], `${moves[0]}\n${moves[1]}\nsave 1\n`);
  const native = readFileSync(nativeProfile(CAT, name).file, "utf8");

  const page = await open(t, cat);
  await press(page, "Load");
  await upload(page, "[1, 2");
  await sees(page, "The file 'a.json' is damaged");
  await upload(page, '{"format": 2}');
  await sees(page, "has format 2, from a newer Questsmith");
  await upload(page, `\uFEFF${native}`);
  await press(page, "Slot 1", "Menu", "Save", "Slot 2", "Go back", "Menu", "Save", "Slot 3");
  await press(page, "Menu", "Save");
  const file = await download(page);

  const [theirs, ours] = [JSON.parse(native), readJson(file)];
  assert.equal(ours.id, theirs.id);
  assert.deepEqual({ ...ours.slots[2], time: 0 }, { ...theirs.slots[1], time: 0 });
  questsmith(["profiles", CAT, "import", file, "Copy"]);
  assert.deepEqual(
    hashesOf(CAT, ["load 3", "state"], ["--profile", "Copy"]),
    hashesOf(CAT, [...moves, "state"]),
  );

  // The older file must not take the place of the newer saves.
  await upload(page, native);
  await sees(page, `now in the profile '${name} 2'`);
});

test("with storage blocked, the game says so and saves last for the visit", async (t) => {
  const page = await open(t, cat, {
    before: () =>
      Object.defineProperty(window, "localStorage", {
        get: () => {
          throw new DOMException("denied", "SecurityError");
        },
      }),
  });
  await sees(page, "storage is blocked");
  await press(page, "New game", "Walk to the orchard", "Menu", "Save", "Slot 1", "Go back");
  await press(page, "Menu", "Load");
  assert.equal(readJson(await download(page)).slots[1].location, "Orchard");
  await press(page, "Slot 1", "Load anyway");
  await sees(page, "Wasps doze");
});

test("a damaged profile is kept, and a save that doesn't fit loses nothing", async (t) => {
  const page = await open(t, cat);
  await press(page, "New game", "Walk to the orchard", "Menu", "Title screen");
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) localStorage[key] = "{broken";
  });
  await page.reload();
  await press(page, "New game", "Walk to the orchard");
  await sees(page, "The profile was damaged");
  const stored = () => page.evaluate(() => Object.entries(localStorage).sort());
  const before = await stored();
  assert.equal(before.find(([key]) => key.endsWith(".damaged-1"))?.[1], "{broken");

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await press(page, "Menu", "Save", "Slot 1");
  await sees(page, "storage is full");
  assert.deepEqual(await stored(), before);
});

test("a game's text stays text, and its names may be anything", async (t) => {
  const markup = '<!--<script><img src=x onerror="alert(1)">&amp;</title></script>';
  const long = "W".repeat(900);
  const game = makeGame({
    "game.json": {
      Title: markup,
      "Menu Message": markup,
      "Starting Position": "10",
      Variables: JSON.parse('{"__proto__": 1.005, "note": "</script> ☃"}'),
      "Location Dictionary": {
        10: { Description: long, Move: { [markup]: "~~~2" } },
        2: { Description: markup, Move: { Back: "~~~10" } },
      },
    },
  });
  const page = await open(t, exportGame(game), {
    ...PHONE,
    before: () => Object.assign(Math, { random: () => 2 ** -32 }), // the seed that `run` has
  });
  assert.equal(await page.title(), markup);
  assert.equal(await page.locator("h1").innerText(), markup);
  await press(page, "New game");
  const sheet = page.locator(".qs-sheet");
  assert.equal(await sheet.evaluate((e) => e.scrollWidth - e.clientWidth), 0);
  // The arrow scrolls through a long text, and doesn't jump to the buttons.
  await page.keyboard.press("ArrowDown");
  await page.waitForFunction(() => document.querySelector(".qs-sheet")?.scrollTop);
  assert.equal(await page.locator("button:focus").count(), 0);
  await press(page, markup);
  await sees(page, markup);
  assert.equal(await page.locator("img").count(), 0);
  await press(page, "Menu", "Save", "Slot 1", "Menu", "Save");
  questsmith(["profiles", game, "import", await download(page)]);
  assert.deepEqual(
    hashesOf(game, ["load 1", "state"], ["--profile", "Player"]),
    hashesOf(game, [`move ${markup}`, "state"]),
  );
});
