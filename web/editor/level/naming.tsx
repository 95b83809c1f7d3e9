import { about } from "../game/format";
import type { Spot } from "../game/spot";
import { TextField } from "../ui/fields";

/** Where triggers know the object by its name, the server renames it in those too. */
export function ObjectName({ object }: { object: Spot }) {
  const { file, path, text } = object.field("Name");
  return (
    <TextField
      {...about(object.field("Name"))}
      placeholder="For triggers to know it by"
      value={text}
      toEdits={(name) => [{ change: "nameObject", file, path, name }]}
    />
  );
}
