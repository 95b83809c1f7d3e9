// Finds anything by its name, and lists where it is used.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../game/answers";
import type { Kind, Where } from "../game/api";
import { jumpTo } from "../game/route";
import { fold, model } from "../game/store";
import { askToRename, Dialog } from "../ui/dialogs";
import { Button } from "../ui/icons";
import { rove, Search } from "../ui/lists";

interface Named {
  kind: Kind;
  name: string;
}

interface Use extends Where {
  isDefinition: boolean;
  before: string;
  name: string;
  after: string;
}

const MOST_LISTED = 200;
const subject = signal<Named | "any" | undefined>(undefined);

export function findUses(kind: Kind, name: string): void {
  subject.value = { kind, name };
}

export function openFinder(): void {
  subject.value = "any";
}

function close(): void {
  subject.value = undefined;
}

function Names() {
  const [text, setText] = useState("");
  const found = (Object.entries(model.value.names) as [Kind, string[]][])
    .flatMap(([kind, names]) =>
      kind === "asset" ? [] : [...new Set(names)].map((name) => ({ kind, name })),
    )
    .filter(({ name }) => fold(name).includes(fold(text)))
    .sort((a, b) => (text ? a.name.length - b.name.length : 0))
    .slice(0, MOST_LISTED);
  return (
    <Dialog title="Find anything by name" onClose={close}>
      <Search
        label="Name"
        text={text}
        onType={setText}
        onEnter={() => found[0] && findUses(found[0].kind, found[0].name)}
      />
      <ul class="found" onKeyDown={rove}>
        {found.map(({ kind, name }, index) => (
          <li key={`${kind} ${name}`}>
            <button
              type="button"
              class="entry"
              tabIndex={index === 0 ? 0 : -1}
              onClick={() => findUses(kind, name)}
            >
              {name} <small>{kind}</small>
            </button>
          </li>
        ))}
      </ul>
      <div class="actions">
        <Button label="Close" onClick={close} />
      </div>
    </Dialog>
  );
}

function Uses({ kind, name }: Named) {
  // From outside, an imported trigger is `Copy.Name`.
  const own = kind === "trigger" ? (name.split(".").at(-1) ?? name) : name;
  const uses = useAnswer<{ uses: Use[] }>("uses", { kind, name: own }).reply?.uses;
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => list.current?.querySelector("button")?.focus(), [uses === undefined]);
  const leaving = (work: () => void) => () => {
    close();
    work();
  };
  return (
    <Dialog title={`Uses of the ${kind} “${name}”`} onClose={close}>
      <p class="hint" role="status">
        {uses && `${uses.length} ${uses.length === 1 ? "place" : "places"}`}
      </p>
      <ul ref={list} class="found" onKeyDown={rove}>
        {uses?.slice(0, MOST_LISTED).map((use, index) => (
          <li key={index}>
            <button
              type="button"
              class="entry"
              tabIndex={index === 0 ? 0 : -1}
              onClick={leaving(() => jumpTo(use))}
            >
              <code>
                {use.before.trimStart()}
                <mark>{use.name}</mark>
                {use.after}
              </code>
              <small>{`${use.isDefinition ? "defined · " : ""}${use.file}:${use.line}`}</small>
            </button>
          </li>
        ))}
      </ul>
      <div class="actions">
        <Button label="Close" onClick={close} />
        <Button label="Rename" icon="rename" onClick={leaving(() => askToRename(kind, own))} />
      </div>
    </Dialog>
  );
}

export function Finder() {
  const wanted = subject.value;
  return wanted && (wanted === "any" ? <Names /> : <Uses {...wanted} />);
}
