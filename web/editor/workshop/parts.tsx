// What the workshop's pages share.

import type { ComponentChildren } from "preact";
import type { Edit, Value } from "../game/api";
import { about, keyAt, widened } from "../game/format";
import { seekNew } from "../game/route";
import { home, itemsOf, type Spot } from "../game/spot";
import { edit, fold, model, namesOf } from "../game/store";
import { Button } from "../ui/icons";
import { Card } from "../ui/lists";
import { NameChips, NameField, type Naming } from "../ui/naming";
import { Thumbnail } from "../ui/sprites";

export type Roll = "Craft Items" | "Worktops";

const afterId = (roll: Roll, id: string) => `${roll === "Worktops" ? "Worktop" : "Item"} ${id}`;

/** An entry may be only a name, or only an id. */
export function nameOf(roll: Roll, entry: Spot): string {
  return entry.isDictionary
    ? entry.field("Name").text || afterId(roll, entry.field("Id").text)
    : entry.text;
}

/** What a reference by name or by id stands for. */
export function resolve(roll: Roll, reference: Spot): string {
  const { text } = reference;
  const isId = /^-?\d+$/.test(text);
  const entry = itemsOf(roll).find((one) =>
    isId ? one.field("Id").text === text : fold(nameOf(roll, one)) === fold(text),
  );
  if (entry) return nameOf(roll, entry);
  return isId ? afterId(roll, text) : text;
}

const KINDS = { "Craft Items": "craft item", Worktops: "class" } as const;

/** A game that lists none has its names made up from the recipes. */
export function define(roll: Roll, name: string, unlessDoubted = false): Edit[] {
  const entries = itemsOf(roll);
  const isKnown = entries.some((entry) => fold(nameOf(roll, entry)) === fold(name));
  if (isKnown || entries.length === 0 || name === "") return [];
  const { file, path } = home(roll).child(home(roll).items.length);
  const [kind, value] = [KINDS[roll], { Name: name }];
  return [{ change: "define", file, path, value, kind, name, unlessDoubted }];
}

export const worktopNames = () => [
  ...new Set([
    ...itemsOf("Worktops").map((entry) => nameOf("Worktops", entry)),
    ...itemsOf("Recipes").map((recipe) => resolve("Worktops", recipe.field("worktopType"))),
  ]),
];

export function Pictured({ roll, name }: { roll: Roll; name: string }) {
  const sprite = model.value.icons[roll === "Worktops" ? "class" : "craft item"][name];
  return (
    <span class="pictured">
      {sprite && <Thumbnail sprite={sprite} />}
      {name}
    </span>
  );
}

const namingOf = (roll: Roll): Naming => ({
  kind: KINDS[roll],
  noun: roll === "Worktops" ? "worktop" : "craft item",
  known: roll === "Worktops" ? worktopNames : () => namesOf("craft item"),
  define: (name, unlessDoubted) => define(roll, name, unlessDoubted),
});

interface ReferenceProps {
  spot: Spot;
  offered?(): string[];
}

/** A key that names a worktop or a craft item. */
export function Reference({ spot, offered }: ReferenceProps) {
  const roll = keyAt(spot).type === "worktop" ? "Worktops" : "Craft Items";
  return (
    <NameField
      {...about(spot)}
      naming={{ ...namingOf(roll), offered }}
      value={resolve(roll, spot)}
      toEdits={(name) => widened(spot, spot.setOrRemove(name))}
    />
  );
}

export function ItemChips({ spot }: { spot: Spot }) {
  const { items } = spot;
  const { placeholder, ...words } = about(spot);
  const isLast = items.length === 1 && !keyAt(spot).required;
  return (
    <NameChips
      {...words}
      placeholder={items.length > 0 ? undefined : placeholder}
      naming={namingOf("Craft Items")}
      names={items.map((item) => resolve("Craft Items", item))}
      add={(name) => widened(spot, [spot.append(name)])}
      remove={(index) => [(isLast ? spot : spot.child(index)).remove()]}
      replace={(index, name) => [spot.child(index).set(name)]}
    />
  );
}

export async function addEntry(list: string, noun: string, value: Value): Promise<void> {
  const spot = home(list);
  if (await edit(`Add ${noun}`, spot.append(value))) seekNew(spot.child(spot.items.length));
}

interface EntriesProps {
  /** The game's key. */
  list: string;
  noun: string;
  add(): unknown;
  title(entry: Spot): ComponentChildren;
  summary?(entry: Spot): ComponentChildren;
  /** What a sentence calls it, if not by its `Name`. */
  called?(entry: Spot): string;
  form(entry: Spot): ComponentChildren;
  /** Cards for what the game has without listing it. */
  unlisted?: ComponentChildren;
}

export function Entries({ list, noun, add, title, summary, called, form, unlisted }: EntriesProps) {
  const inWords = (entry: Spot, index: number) =>
    called?.(entry) || entry.field("Name").text || `${noun} ${index + 1}`;
  return (
    <section class="menu">
      <header>
        <h2>{list}</h2>
        <Button label={`Add ${noun}`} icon="add" look="quiet" onClick={add} />
      </header>
      <ul class="cards">
        {unlisted}
        {itemsOf(list).map((entry, index) => (
          <Card
            key={entry.id}
            spot={entry}
            title={title(entry)}
            summary={summary?.(entry)}
            actions={
              <Button
                label={`Delete ${noun} ${index + 1}`}
                icon="delete"
                isBare
                onClick={() => edit(`Delete ${inWords(entry, index)}`, entry.remove())}
              />
            }
          >
            {() => form(entry)}
          </Card>
        ))}
      </ul>
    </section>
  );
}
