// Every block of the catalogue, to drag or to pick.
import { useState } from "preact/hooks";
import type { BlockKind, Colour } from "../game/api";
import { catalogue, fold } from "../game/store";
import { afterSaves } from "../game/turns";
import { holdKeysFor } from "../ui/held";
import { Button, Icon } from "../ui/icons";
import { rove, Search } from "../ui/lists";
import { addBlock, dragging } from "./actions";
import { sentenceOf } from "./structure";

const ORDER: Colour[] = ["blue", "red", "green", "orange", "yellow"];
const SEARCH_ID = "palette-search";

export const focusPalette = () => document.getElementById(SEARCH_ID)?.focus();

const wordsOf = (kind: BlockKind) =>
  sentenceOf(kind, (slot) => slot < (kind.form.split("(")[0]?.match(/[A-Z_]+/g)?.length ?? 0))
    .map((piece) => (typeof piece === "string" ? piece : "…"))
    .join("");

/** Those whose own words fit come before those whose help does. */
function found(wanted: string): BlockKind[] {
  const fits = (text: string) => wanted.split(/\s+/).every((word) => fold(text).includes(word));
  const all = ORDER.flatMap((colour) => catalogue.blocks.filter((kind) => kind.colour === colour));
  return [
    ...new Set([
      ...all.filter(
        (kind) => fold(wordsOf(kind)).startsWith(wanted) || kind.form.startsWith(wanted),
      ),
      ...all.filter((kind) => fits(`${wordsOf(kind)} ${kind.form.replace(/[A-Z_]+/g, "")}`)),
      ...all.filter((kind) => fits(`${kind.help} ${kind.role}`)),
    ]),
  ];
}

export function Palette({ file }: { file: string }) {
  const [text, setText] = useState("");
  const [only, setOnly] = useState<Colour>();
  const kinds = found(fold(text)).filter(({ colour }) => text || !only || colour === only);
  const add = (kind: BlockKind | undefined) => {
    if (kind) holdKeysFor(() => afterSaves(() => addBlock(file, kind)));
    setText("");
  };
  return (
    <section class="sidebar palette" aria-label="Palette">
      <Search
        id={SEARCH_ID}
        label="Find a block"
        text={text}
        onType={setText}
        onEnter={() => text && add(kinds[0])}
      />
      <div class="colours">
        {ORDER.map((colour) => (
          <span key={colour} class={colour}>
            <Button
              label={`Only ${catalogue.blocks.find((kind) => kind.colour === colour)?.role.toLowerCase()}`}
              icon={colour}
              isBare
              isPressed={colour === only}
              onClick={() => setOnly(colour === only ? undefined : colour)}
            />
          </span>
        ))}
      </div>
      <div
        class="scroller"
        role="toolbar"
        aria-label="Blocks"
        aria-orientation="vertical"
        onKeyDown={rove}
      >
        {kinds.map((kind, index) => (
          <div key={kind.form}>
            {!text && kind.role !== kinds[index - 1]?.role && <h2>{kind.role}</h2>}
            <button
              type="button"
              class={`entry block ${kind.colour}`}
              title={kind.help.replaceAll("`", "")}
              tabIndex={index === 0 ? 0 : -1}
              onClick={() => add(kind)}
              {...dragging({ kind })}
            >
              <Icon name={kind.colour} />
              <span>{wordsOf(kind).replace(/ …$/, "\u00a0…")}</span>
            </button>
          </div>
        ))}
      </div>
      {kinds.length === 0 && <p class="hint">No block fits that.</p>}
    </section>
  );
}
