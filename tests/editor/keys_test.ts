// Every key of the format has a form, which speaks in the table's labels and units.
import assert from "node:assert/strict";
import { test } from "node:test";
import { makeGame, questsmith } from "../web/program";
import { Designer } from "./designer";
import { read } from "./editor";

const GAME = {
  "Location Dictionary": {
    Hall: {
      Description: "",
      Interact: { Move: "~~~Yard", Ask: { Messages: ["Ahem."], Options: { Yes: "" } } },
    },
  },
  Conversations: { Talk: { Options: { Bye: "" } } },
  Variables: { gold: 0 },
  Classes: { Cat: {} },
  Levels: {
    Yard: {
      Map: ["....", ".c.."],
      Legend: { c: { Class: "Cat" } },
      Objects: [{ Name: "Tom", At: [0, 0] }],
      Areas: { Pen: [2, 0, 1, 1] },
    },
    Field: "field.tmx",
  },
  "Craft Items": ["Log", "Plank"],
  Worktops: ["Bench", { Name: "Pile", Gives: "Log" }],
  Recipes: [{ worktopType: "Bench", inputs: ["Log"], outputs: ["Plank"] }],
  worktopItems: [{ type: "Pile", itemIDs: ["Log"] }],
  Orders: [{ Item: "Plank" }],
  Upgrades: [{ Name: "Oil" }],
  Days: {},
};
const FIELD = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>`;

/** Edited by other means than a field or a heading with the key's label. */
const SPECIAL: Record<string, string[]> = {
  game: ["Days", "Daylight"], // pages of their own
  option: ["Result"], // the fields of a result
  level: ["Map", "Areas", "Objects"], // the board
  object: ["At"], // the fields of a place
  "craft-item": ["Name"], // Rename, as for the next two
  worktop: ["Name"],
  upgrade: ["Name"],
};

type Records = Record<string, { keys: { name: string; label: string; rare: boolean }[] }>;

test("every key has a form", async (t) => {
  const game = makeGame({ "game.json": GAME, "field.tmx": FIELD });
  const designer = await Designer.open(t, game);
  const { page } = designer;
  const { records }: { records: Records } = JSON.parse(questsmith(["keys", "--json"]));
  const unseen = new Map(
    Object.entries(records).map(([record, { keys }]) => [
      record,
      keys.filter(({ name, rare }) => !rare && !SPECIAL[record]?.includes(name)),
    ]),
  );
  /** Once `ready` is there, ticks off the records' keys whose labels are in the view. */
  const look = async (ready: string, ...parts: string[]) => {
    await designer.field(ready).waitFor({ state: "attached" });
    const labels = await page
      .locator("main :is(label, h2, h3, th, summary, input[aria-label])")
      .evaluateAll((all) =>
        all.map((one) => (one.ariaLabel ?? one.textContent ?? "").toLowerCase()),
      );
    for (const part of parts) {
      const left = unseen.get(part)?.filter(({ label }) => !labels.includes(label.toLowerCase()));
      unseen.set(part, left ?? []);
    }
  };
  const openCard = (title: RegExp) =>
    page.locator(".card-title", { hasText: title }).first().click();
  const stored = () => JSON.parse(read(game));

  await look("Description", "version");
  await openCard(/^Move/); // named like a version's key
  await designer.fill("Only offered if", "gold > 1");
  assert.deepEqual(stored()["Location Dictionary"].Hall.Interact.Move, {
    Result: "~~~Yard",
    Requires: "gold > 1",
  });
  await openCard(/^Ask/);
  await look("Speaker", "option");
  await designer.click("Talk");
  await look("Speaker", "choice");
  await designer.click("gold");
  await designer.fill("Most", "9");
  assert.deepEqual(stored().Variables.gold, { Start: 0, Max: 9 });
  await look("Least", "variable");
  await designer.click("Title and start");
  await designer.fill("Old names", "Garden=Yard");
  assert.deepEqual(stored().Renamed, { Garden: "Yard" });
  await openCard(/^Entry 1/);
  await look("Worktop", "game", "rules", "worktop-items");

  await designer.go("Levels");
  await page.getByText("Goals, light, scripts and more").click();
  await designer.click("Add goal");
  await designer.fill("What the player is told", "Find Tom.");
  assert.deepEqual(stored().Levels.Yard.Goals, [{ Text: "Find Tom." }]);
  await look("Applies only if", "game", "level", "goal");
  await openCard(/^c/);
  await look("Is a wall", "tile");
  await designer.drag(4, [0, 0]);
  await look("Column", "object", "place");
  await designer.drag(4, [2, 0]);
  await look("Width", "area");
  await designer.click("Field");
  await page.getByText("Goals, light, scripts and more").click();
  assert.equal(await designer.field("Map file").inputValue(), "field.tmx");
  await designer.fill("Light", "red");
  await designer.sees(".inline-problem", "“Light” should be a colour such as #ffd9a0");
  await designer.fill("Light", "#48f");
  assert.deepEqual(stored().Levels.Field, { File: "field.tmx", Light: "#48f" });
  await look("Solid layers", "level");
  await designer.click("Cat");
  await look("Is a kind of", "class");

  await designer.go("Workshop");
  await openCard(/Plank/);
  await designer.fill("Time", "-1");
  await designer.sees(".inline-problem", "“Time” can't be negative");
  await designer.fill("Time", "");
  await look("Time", "game", "recipe");
  await designer.click("Items and worktops");
  await openCard(/^Log/);
  await look("Id", "game", "craft-item");
  await openCard(/^Bench/);
  await designer.fill("Spots", "2");
  assert.deepEqual(stored().Worktops[0], { Name: "Bench", Spots: 2 });
  await openCard(/^Pile/);
  await look("Gives", "worktop");
  await designer.click("Orders and upgrades");
  await openCard(/^Plank/);
  await look("From day", "game", "order");
  await openCard(/^Plank/);
  await openCard(/^Oil/);
  await look("Speeds up", "upgrade");
  await designer.click("Days");
  await look("Last day", "days", "multipliers", "least");
  await designer.click("Daylight");
  await designer.fill("Lamps on", "150");
  await designer.sees(".inline-problem", "“Lamps on” should be from 0 to 100%, not 150%");
  await designer.fill("Lamps on", "60");
  assert.deepEqual(stored().Daylight, { "Lights On": 0.6 });
  await look("Lamps on", "daylight", "angle-point", "colour-point");

  const lacking = [...unseen].flatMap(([part, keys]) => keys.map(({ name }) => `${part}.${name}`));
  assert.deepEqual(lacking, []);
});
