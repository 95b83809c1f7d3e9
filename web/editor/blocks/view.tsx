// The triggers view: the palette, and one script as a grid of blocks.
import { useId } from "preact/hooks";
import { Refusal } from "../game/api";
import { openScript, openText, scriptPath } from "../game/route";
import { beside, freeName, home, type Spot } from "../game/spot";
import { edit, model } from "../game/store";
import { TextEditor } from "../panes/text";
import { askName } from "../ui/dialogs";
import { Button } from "../ui/icons";
import { Empty } from "../ui/lists";
import { Grid } from "./grid";
import { Palette } from "./palette";

/** `list` is the game's `Scripts`, or a level's `Script`. */
export async function addScript(list: Spot, name: string): Promise<void> {
  const taken = model.value.files.map(({ path }) => path.replace(/^.*\/|\.blox$/g, ""));
  const stem = name
    .replace(/\.blox$/, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .toLowerCase();
  const written = `${freeName(stem, taken, "-")}.blox`;
  const file = beside(list.file, written);
  const mention = list.exists || list.path.length === 1 ? list.append(written) : list.set(written);
  if (await edit(`Add ${file}`, { change: "create", file }, mention))
    openScript(file, { row: 0, block: 0 });
}

function askForScript(): void {
  askName({
    title: "New script",
    action: "Create",
    hint: "Its triggers run everywhere. For those of one level, open the level and press Triggers.",
    answer(name) {
      if (!/[\p{L}\p{N}]/u.test(name)) throw new Refusal("the name needs a letter or a digit");
      return addScript(home("Scripts"), name);
    },
  });
}

export function TriggersView() {
  const id = useId();
  const { files, scopes } = model.value;
  const scripts = files.filter(({ isScript }) => isScript);
  const script = scripts.find(({ path }) => path === scriptPath.value) ?? scripts[0];
  if (!script) {
    return (
      <Empty title="Make things happen">
        <p>
          A trigger is a row of blocks: when something happens, do this. Triggers live in scripts.
        </p>
        <Button
          label="Start a script"
          icon="add"
          look="main"
          onClick={() => addScript(home("Scripts"), "everywhere")}
        />
      </Empty>
    );
  }
  const scopeOf = (path: string) => (path in scopes ? ` (${scopes[path] ?? "everywhere"})` : "");
  return (
    <>
      {script.rows && <Palette file={script.path} />}
      <div class="sheet">
        <div class="toolbar">
          <label for={id}>Script</label>
          <select
            id={id}
            value={script.path}
            onChange={({ currentTarget }) => openScript(currentTarget.value)}
          >
            {scripts.map(({ path }) => (
              <option key={path} value={path}>
                {path}
                {scopeOf(path)}
              </option>
            ))}
          </select>
          <Button label="New script" icon="add" look="quiet" onClick={askForScript} />
          <span class="gap" />
          <Button label="As text" icon="Files" look="quiet" onClick={() => openText(script.path)} />
        </div>
        {script.rows ? (
          <Grid key={script.path} file={script.path} rows={script.rows} />
        ) : (
          <TextEditor key={script.path} file={script} />
        )}
      </div>
    </>
  );
}
