// Copies pictures and sounds into the game's assets.
import { useRef } from "preact/hooks";
import type { Edit } from "../game/api";
import { beside, home } from "../game/spot";
import { edit, tell } from "../game/store";
import { Button } from "../ui/icons";

const MOST_BYTES = 10 << 20;

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

async function upload(files: File[]): Promise<void> {
  const assets = home("Assets");
  for (const file of files) {
    if (file.size > MOST_BYTES) {
      return tell(`${file.name} is over 10 MB, so copy it into the assets folder yourself.`, true);
    }
    const path = beside(assets.file, `${assets.texts[0] ?? "assets"}/${file.name}`);
    const copy: Edit = { change: "upload", file: path, base64: await base64Of(file) };
    if (!(await edit(`Add ${file.name}`, copy))) return;
    tell(`Copied ${file.name} into the game.`);
  }
}

export function Upload() {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        label="Add your own"
        hint="Copy pictures or sounds into the game"
        icon="add"
        look="quiet"
        onClick={() => input.current?.click()}
      />
      <input
        ref={input}
        type="file"
        accept=".png,.jpg,.jpeg,.gif,.bmp,.webp,.wav,.ogg,.mp3,.flac"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          upload([...(currentTarget.files ?? [])]);
          currentTarget.value = ""; // so that the same file can be picked again
        }}
      />
    </>
  );
}
