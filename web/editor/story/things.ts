// How the story's things are made. The server refuses a name that a result couldn't spell.
import type { Edit, Kind, Value } from "../game/api";
import { home, membersOf, named } from "../game/spot";
import { namesOf } from "../game/store";
import type { Naming } from "../ui/naming";

function define(section: string, kind: Kind, name: string, value: Value, unlessDoubted = false) {
  const { file, path } = home(section).child(name);
  return { change: "define", file, path, value, kind, name, unlessDoubted } satisfies Edit;
}

export const newLocation = (name: string) =>
  define("Location Dictionary", "location", name, {
    Description: "",
    Move: { "Go back": "~~~Previous" },
  });

export const newConversation = (name: string) =>
  define("Conversations", "conversation", name, { Description: "", Options: { Goodbye: "" } });

export const newItem = (name: string, unlessDoubted = false) =>
  define("Item Dictionary", "item", name, "", unlessDoubted);

export const ITEMS: Naming = {
  kind: "item",
  noun: "item",
  known: () => namesOf("item"),
  define: (name, unlessDoubted) =>
    named(membersOf("Item Dictionary"), name) ? [] : [newItem(name, unlessDoubted)],
};

export const CHECKPOINTS: Naming = {
  kind: "checkpoint",
  noun: "checkpoint",
  known: () => namesOf("checkpoint"),
  define: () => [],
};
