// Fields that name things of one kind, where a name that the game lacks makes a new thing. One that
// the server takes for a slip is saved as it was typed, but makes nothing until the designer says so.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../game/answers";
import type { Edit, Kind } from "../game/api";
import { noted, oneOf } from "../game/completion";
import type { NameVerdict } from "../game/readings";
import { edit, fold } from "../game/store";
import { Chips, type Labelled, TextField, type ToEdits } from "./fields";
import { Button, Icon } from "./icons";

export interface Naming {
  kind: Kind;
  noun: string;
  known(): string[];
  /** Those to suggest, if not all that are known. */
  offered?(): string[];
  /** Nothing if it is defined, or needs no definition. */
  define(name: string, unlessDoubted: boolean): Edit[];
}

/** The known name that this is, whatever its case. */
export const spelt = (naming: Naming, name: string) =>
  naming.known().find((known) => fold(known) === fold(name));

interface DoubtProps {
  naming: Naming;
  name: string;
  isJustTyped: boolean;
  replace: ToEdits<string>;
}

function Doubt({ naming, name, isJustTyped, replace }: DoubtProps) {
  const [isKept, setKept] = useState(false);
  const definition = naming.define(name, false);
  const isOpen = definition.length > 0 || (isJustTyped && !isKept);
  const meant = useAnswer<NameVerdict>("name", isOpen ? { kind: naming.kind, name } : undefined)
    .reply?.meant;
  const note = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (isJustTyped) note.current?.scrollIntoView({ block: "nearest" });
  }, [meant]);
  // It may be like a name that can't stand here, as a worktop's is like any class's.
  const canUse = meant && spelt(naming, meant) !== undefined;
  if (!meant || (!canUse && definition.length === 0)) return null;
  if (!isJustTyped && canUse && naming.define(meant, false).length > 0) return null;
  const keep = async () => {
    if (definition.length === 0 || (await edit(`Add ${name}`, ...definition))) setKept(true);
  };
  return (
    <div ref={note} class="inline-problem doubt" role="alert">
      <Icon name="warning" />
      <p>
        “{name}” is a new name.{canUse && ` Did you mean “${meant}”?`}
      </p>
      {canUse && (
        <Button
          label={`Use “${meant}”`}
          onClick={() => edit(`Use “${meant}”`, ...replace(meant))}
        />
      )}
      <Button label={`Make a new ${naming.noun}`} onClick={keep} />
    </div>
  );
}

const MOST_DOUBTS = 20;

function useNaming(naming: Naming, names: string[], replace: (at: number, by: string) => Edit[]) {
  const typed = useRef(new Set<string>()).current;
  const latest = useRef("");
  if (names.includes(latest.current)) typed.add(latest.current);
  return {
    complete: oneOf(() => noted((naming.offered ?? naming.known)())),
    introduce(text: string, write: ToEdits<string>): Edit[] {
      const known = spelt(naming, text);
      const name = known ?? text.trim();
      latest.current = known ? latest.current : name;
      return [...write(name), ...(name ? naming.define(name, true) : [])];
    },
    doubts: [...new Set(names.filter(Boolean))]
      .slice(-MOST_DOUBTS)
      .map((name) => (
        <Doubt
          key={name}
          {...{ naming, name }}
          isJustTyped={typed.has(name)}
          replace={(meant) => replace(names.indexOf(name), meant)}
        />
      )),
  };
}

interface NameFieldProps extends Labelled {
  naming: Naming;
  value: string;
  placeholder?: string;
  place?: string;
  toEdits: ToEdits<string>;
}

export function NameField({ naming, toEdits, ...props }: NameFieldProps) {
  const { complete, introduce, doubts } = useNaming(naming, [props.value], (_, by) => toEdits(by));
  return (
    <>
      <TextField {...props} complete={complete} toEdits={(text) => introduce(text, toEdits)} />
      {doubts}
    </>
  );
}

interface NameChipsProps extends Labelled {
  naming: Naming;
  names: string[];
  placeholder?: string;
  add: ToEdits<string>;
  remove: ToEdits<number>;
  replace(index: number, name: string): Edit[];
}

export function NameChips({ naming, add, replace, ...props }: NameChipsProps) {
  const { complete, introduce, doubts } = useNaming(naming, props.names, replace);
  return (
    <>
      <Chips {...props} complete={complete} add={(text) => introduce(text, add)} />
      {doubts}
    </>
  );
}
