// A designer who is quicker than the server loses no key, no typing and no focus.
import assert from "node:assert/strict";
import { test } from "node:test";
import { makeGame } from "../web/program";
import { Designer } from "./designer";
import { read, saveOutside, startServer } from "./editor";

const FILES = {
  "game.json": {
    Scripts: ["rules.blox"],
    "Location Dictionary": { Porch: { Description: "A bell.", Interact: { Ring: "Ding.~~~" } } },
    "Item Dictionary": { Handle: "" },
  },
  "rules.blox": "[on start] [wait 1]\n",
};

test("keys wait for the field of what is being made, and the focus stays in the form", async (t) => {
  const game = makeGame(FILES);
  const designer = await Designer.open(t, game);
  const { page } = designer;
  let gate = Promise.resolve();
  await page.route("**/edit", (route) => gate.then(() => route.continue()));
  const beforeAnySave = async (start: () => Promise<void>, text: string, ...keys: string[]) => {
    let open = () => {};
    gate = new Promise((resolve) => (open = resolve));
    await start();
    await designer.keys(...[...text].map((key) => (key === "\t" ? "Tab" : key)), ...keys);
    open();
  };
  const comesToHold = async (text: string, path?: string) => {
    for (let replies = 0; !read(game, path).includes(text); replies++) {
      assert.ok(replies < 60, `${text} isn't in ${read(game, path)}`);
      await page.waitForResponse("**/*");
    }
    await designer.saved();
  };

  await beforeAnySave(
    () => designer.click("New location"),
    "Cave\nIt is\ndarkk",
    "Backspace",
    "Tab",
  );
  await comesToHold('"It is\\ndark"');

  await beforeAnySave(
    () => designer.click("Add thing to do"),
    "Look at it\tA bat.",
    "Control+Enter",
  );
  await comesToHold('"A bat."');
  assert.deepEqual(JSON.parse(read(game))["Location Dictionary"].Cave.Interact, {
    "Look at it": "A bat.",
  });

  await designer.fill("Gives items", "Handel");
  await designer.click("Use “Handle”");
  await designer.sees(".chips input:focus");
  assert.equal(await designer.focused(), "Gives items: ");
  await beforeAnySave(() => designer.click("Ask a question first"), "Well?", "Control+Enter");
  await comesToHold('"Well?"');

  await designer.go("Triggers");
  await beforeAnySave(() => page.getByLabel("Find a block").focus(), "say\nHello there\n");
  await comesToHold("Hello there", "rules.blox");

  await designer.go("Workshop");
  await designer.click("Add recipe");
  await designer.name("Peg");
  await designer.click("Days", "Add days");
  await designer.sees(".sheet input:focus");
});

test("Ctrl+Z undoes an Esc, and a result's fields are merged one by one", async (t) => {
  const game = makeGame(FILES);
  const designer = await Designer.open(t, game, { isAtUsualPort: true });
  const { page } = designer;
  const ring = () => JSON.parse(read(game))["Location Dictionary"].Porch.Interact.Ring;

  await designer.fill("Description", "Saved.");
  await designer.field("Description").fill("A long paragraph.");
  await designer.keys("Escape");
  assert.equal(await designer.focused(), "Description: Saved.");
  await designer.keys("Tab", "Control+z");
  assert.equal(await designer.focused(), "Description: A long paragraph.");
  assert.match(read(game), /Saved/);

  await designer.click(/^Ring/);
  await designer.saved();
  await designer.field("Messages").fill("Loud.");
  saveOutside(game, (text) => text.replace("Ding.~~~", "Soft.~Handle~Rung~"));
  await designer.keys("Tab");
  await designer.sees(".unsaved", "changed the messages too");
  assert.equal(await page.getByRole("textbox", { name: "Theirs" }).inputValue(), "Soft.");
  await designer.click("Keep mine");
  await designer.saved();
  assert.equal(ring(), "Loud.~Handle~Rung~");

  await designer.server.stop();
  await designer.field("Gives items").pressSequentially("Rope\nHook\n");
  await designer.field("Messages").fill("Off.");
  await designer.field("Goes to").fill("Porch");
  await designer.go("Files");
  await designer.sees(".unsaved", "Goes to");
  const { address } = await startServer(t, game, { isAtUsualPort: true });
  await (await page.context().newPage()).goto(address);
  await designer.saved();
  assert.equal(ring(), "Off.~Handle,Rope,Hook~Rung~Porch");
});
