// An entry is itself, wherever it has got to.
import assert from "node:assert/strict";
import { test } from "node:test";
import { makeGame } from "../web/program";
import { Designer } from "./designer";
import { read, saveOutside } from "./editor";

const recipe = (name: string) => ({
  interactionType: "interact",
  worktopType: `${name} bench`,
  craftingTime: 2,
  inputs: [],
  outputs: [name],
});
const GAME = {
  "Location Dictionary": {
    Porch: { Description: "" },
    Hall: { Description: "", Interact: { Ant: "a", Bee: "b", Cat: "c", Dog: "d" } },
  },
  Recipes: ["Nail", "Hook", "Bolt"].map(recipe),
  Daylight: {
    Angle: [
      [0, 10],
      [0.5, 90],
      [0.8, 170],
    ],
  },
};

test("cards, points and the selection stay with their entries", async (t) => {
  const game = makeGame({ "game.json": GAME });
  const designer = await Designer.open(t, game);
  const { page } = designer;
  const saved = async (): Promise<typeof GAME> => {
    await designer.saved();
    return JSON.parse(read(game));
  };
  const opened = () => page.locator('.card-title[aria-expanded="true"] strong').allTextContents();

  await page.locator(".sidebar").getByText("Hall").click();
  await designer.click(/^Cat/);
  await designer.doubleClick(designer.button("Delete “Ant”"));
  await designer.sees(".notice", "Deleted “Ant”");
  await designer.click("Move “Cat” up");
  assert.deepEqual(Object.keys((await saved())["Location Dictionary"].Hall.Interact), [
    "Cat",
    "Bee",
    "Dog",
  ]);
  assert.deepEqual(await opened(), ["Cat"]);

  await designer.click("Rename");
  await designer.name("Lobby");
  await designer.click("Undo");
  await designer.sees(".notice", "Undone: Rename Hall");
  await page.reload();
  await designer.sees(".heading h2", "Hall");
  assert.deepEqual(await opened(), ["Cat"]);

  await designer.click("New location");
  await designer.name("Shed");
  assert.equal(await designer.focused(), "Description: ");

  await designer.go("Workshop");
  await designer.click("Add recipe");
  await page.getByRole("dialog").getByLabel("Name").fill("Peg");
  await designer.button("Create").dblclick();
  await designer.sees(".card-body");
  assert.equal(await designer.focused(), "Takes: ");
  await designer.field("Time").fill("7");
  saveOutside(game, (text) => text.replace(`${JSON.stringify(recipe("Nail"))},`, ""));
  await designer.keys("Enter");
  await designer.saved();
  await designer.doubleClick(page.getByRole("button", { name: /^Delete/ }).first());
  const times = (await saved()).Recipes.map(
    ({ outputs, craftingTime }) => `${outputs} ${craftingTime}`,
  );
  assert.deepEqual(times, ["Bolt 2", "Peg 7"]);
  assert.match((await opened()).join("|"), /^[^|]*Peg$/);

  await designer.click("Daylight");
  await page.getByLabel("At", { exact: true }).nth(1).fill("95");
  await designer.keys("Tab");
  await designer.saved();
  await designer.keys("4", "5", "Enter");
  assert.deepEqual((await saved()).Daylight.Angle.flat(), [0, 10, 0.95, 45, 0.8, 170]);
  await designer.click("Add point");
  await designer.saved();
  assert.equal(await designer.focused(), "At: 40");
});
