// Craft items and worktops of a game that lists none, and so has them made up from its recipes.

import type { Edit } from "../game/api";
import { noted, oneOf, pictureNames } from "../game/completion";
import { about } from "../game/format";
import { home, itemsOf } from "../game/spot";
import { namesOf } from "../game/store";
import { TextField } from "../ui/fields";
import { Card } from "../ui/lists";
import { Pictured, type Roll, worktopNames } from "./parts";

export function unlistedNames(roll: Roll): string[] {
  if (itemsOf(roll).length > 0) return [];
  return roll === "Worktops" ? worktopNames() : namesOf("craft item");
}

/** The first entry ends the making up of names, so they are all listed at once. */
export function listAll(roll: Roll, names: string[]): Edit {
  const entryFor = (name: string) => {
    const id = name.match(/^(?:Item|Worktop) (-?\d+)$/)?.[1];
    return { ...(id ? { Id: Number(id) } : {}), Name: name };
  };
  return home(roll).set(names.map(entryFor));
}

export function Unlisted({ roll }: { roll: Roll }) {
  const names = unlistedNames(roll);
  return names.map((name, index) => {
    const entry = home(roll).child(index);
    return (
      <Card key={name} spot={entry} title={<Pictured {...{ roll, name }} />} actions={null}>
        {() => (
          <TextField
            {...about(entry.field("Asset"))}
            value=""
            complete={oneOf(() => noted(pictureNames()))}
            toEdits={(picture) => [
              listAll(roll, names),
              ...entry.field("Asset").setOrRemove(picture.trim()),
            ]}
          />
        )}
      </Card>
    );
  });
}
