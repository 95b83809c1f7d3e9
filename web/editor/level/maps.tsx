// Makes a level of a map that Tiled or Ogmo has saved in the game's folder.
import { useAnswer } from "../game/answers";
import { openEntry } from "../game/route";
import { freeName, home } from "../game/spot";
import { edit, namesOf, sentence } from "../game/store";
import { Dialog } from "../ui/dialogs";
import { Button } from "../ui/icons";

async function addLevelOf(path: string): Promise<void> {
  const levels = home("Levels");
  const stem = sentence(path.replace(/^.*\/|\.\w+$/g, "").replace(/[^\p{L}\p{N}]+/gu, " ")).trim();
  const name = freeName(stem || "Level", namesOf("location", "ending", "conversation"));
  const toGameFolder = "../".repeat(levels.file.split("/").length - 1);
  if (await edit(`Add ${name}`, levels.add(name, { File: toGameFolder + path })))
    openEntry({ section: "Levels", name });
}

export function MapChooser({ onClose }: { onClose(): void }) {
  const maps = useAnswer<{ maps: string[] }>("maps", {}).reply?.maps;
  return (
    <Dialog title="Use a Tiled or Ogmo map" onClose={onClose}>
      <p class="hint">
        Save the map and its tilesets in the game's folder.
        {maps?.length === 0 && " There is no unused one there yet."}
      </p>
      <ul class="found">
        {maps?.map((path) => (
          <li key={path}>
            <button type="button" class="entry" onClick={() => addLevelOf(path).then(onClose)}>
              {path}
            </button>
          </li>
        ))}
      </ul>
      <div class="actions">
        <Button label="Cancel" onClick={onClose} />
      </div>
    </Dialog>
  );
}
