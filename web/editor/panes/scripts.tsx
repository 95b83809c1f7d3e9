// The game's play scripts: how they fare after each save, and recording a new one.
import { Refusal } from "../game/api";
import { useJob } from "../game/jobs";
import { edit, fold, model, tell } from "../game/store";
import { askName } from "../ui/dialogs";
import { Button } from "../ui/icons";
import { isRecording, recordedLines, restart, snapshot } from "./playing";
import { watchScript } from "./replay";

/** As `questsmith test --json` gives it. `passed` is missing while that isn't known. */
export interface ScriptResult {
  file: string;
  passed?: boolean;
  line?: number;
  text?: string;
}

const PATH = /^tests\/(.+)\.play$/;

const scriptFiles = () =>
  model.value.files.map(({ path }) => path).filter((path) => PATH.test(path));

export function useScriptResults(): ScriptResult[] {
  const files = scriptFiles();
  const isWanted = model.value.compiles && files.length > 0;
  const { report, isDone } = useJob<{ scripts: ScriptResult[] }>("test", isWanted);
  const results = (isDone && report?.scripts) || [];
  return files.map((file) => results.find((result) => result.file === file) ?? { file });
}

export function ScriptList({ scripts }: { scripts: ScriptResult[] }) {
  if (scripts.length === 0) return null;
  const looks = (passed?: boolean) => {
    if (passed === undefined)
      return { icon: "wait", outcome: "hasn't been run since the last edit" } as const;
    return passed
      ? ({ icon: "good", outcome: "passes" } as const)
      : ({ icon: "error", outcome: "fails" } as const);
  };
  return (
    <section class="play-scripts" aria-label="Play scripts">
      <h3>Play scripts</h3>
      {scripts.map(({ file, passed }) => (
        <Button
          key={file}
          label={file.replace(PATH, "$1")}
          hint={`${file} ${looks(passed).outcome}. Click to watch it.`}
          icon={looks(passed).icon}
          look="quiet"
          onClick={() => watchScript(file)}
        />
      ))}
    </section>
  );
}

/** It ends by expecting where the play has got to, so that it fails if that changes. */
function recordingAsText(): string {
  const { ending, location } = snapshot() as { ending?: string; location: string };
  const expectation = ending ? `ending ${ending}` : `at(${JSON.stringify(location)})`;
  return ["# Recorded with --seed 1", ...recordedLines(), `expect ${expectation}`, ""].join("\n");
}

function askToSave(): void {
  askName({
    title: "Save the recording",
    action: "Save",
    hint: "It goes in the game's tests folder, and is played again after each change.",
    async answer(name) {
      const file = `tests/${name.replace(/\.play$/i, "")}.play`;
      if (/^\.|[/\\:*?"<>|]/.test(name))
        throw new Refusal(`a file's name can't start with a dot, or hold / \\ : * ? " < > |`);
      if (scriptFiles().some((known) => fold(known) === fold(file)))
        throw new Refusal(`there is a ${file} already`);
      if (await edit(`Record ${file}`, { file, change: "text", text: recordingAsText() })) {
        isRecording.value = false;
        tell(`Saved ${file}.`);
      }
    },
  });
}

export function RecordingBar() {
  if (!isRecording.value) return null;
  return (
    <div class="replay recording">
      <p role="status">
        <strong>Recording</strong>
      </p>
      <Button label="Discard" look="quiet" onClick={() => restart(false)} />
      <Button label="Save the recording" look="main" onClick={askToSave} />
    </div>
  );
}
