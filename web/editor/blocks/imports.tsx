// The slot that names an import's file. A file is made only when the designer asks for it.
import { noted, oneOf } from "../game/completion";
import { beside } from "../game/spot";
import { edit, fileAt, model, problems } from "../game/store";
import { TextField, type ToEdits } from "../ui/fields";
import { Button } from "../ui/icons";

/** The game's other scripts, as this one would name them. */
function scriptsBeside(file: string): string[] {
  const folder = file.replace(/[^/]*$/, "");
  const up = "../".repeat(file.split("/").length - 1);
  return model.value.files
    .filter(({ isScript, path }) => isScript && path !== file)
    .map(({ path }) => (path.startsWith(folder) ? path.slice(folder.length) : up + path));
}

interface ImportProps {
  label: string;
  file: string;
  value: string;
  toEdits: ToEdits<string>;
}

export function ImportedFile({ file, ...props }: ImportProps) {
  const path = beside(file, props.value);
  const isMissing =
    !fileAt(path) &&
    problems.value.some((problem) => problem.file === file && problem.code === "file-unreadable");
  return (
    <TextField
      {...props}
      complete={oneOf(() => noted(scriptsBeside(file)))}
      hint={
        isMissing &&
        path.endsWith(".blox") && (
          <Button
            label={`Create ${path}, empty`}
            icon="add"
            onClick={() => edit(`Add ${path}`, { change: "create", file: path })}
          />
        )
      }
    />
  );
}
