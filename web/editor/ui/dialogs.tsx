// Questions that need an answer before anything else happens.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Kind, Refusal } from "../game/api";
import { conflict, hasName, rename, sentence, tell } from "../game/store";
import { Button } from "./icons";

export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which hands the focus back
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={props.onClose}>
      <h2 id={id}>{props.title}</h2>
      {props.children}
    </dialog>
  );
}

interface Question {
  title: string;
  action: string;
  name?: string;
  hint?: string;
  /** If it throws a Refusal, the question stays. */
  answer(name: string): unknown;
}

const question = signal<Question | undefined>(undefined);

export function askName(next: Question): void {
  question.value = next;
}

/** For a new thing, whose name must be one that results can hold and none of those kinds has. */
export function askNewName(
  noun: string,
  kinds: Kind[],
  make: (name: string) => unknown,
  name?: string,
) {
  askName({
    title: `New ${noun}`,
    action: "Create",
    name,
    answer(chosen) {
      if (hasName(chosen, ...kinds)) throw new Refusal(`the name “${chosen}” is taken`);
      if (/[~"]/.test(chosen)) throw new Refusal(`a name can't hold ~ or "`);
      return make(chosen);
    },
  });
}

export function askToRename(kind: Kind, name: string, then?: (name: string) => void): void {
  askName({
    title: `Rename the ${kind} “${name}”`,
    action: "Rename",
    name,
    hint: "It changes wherever the game refers to it. Prose stays as it is, and old saves still load.",
    async answer(newName) {
      if (await rename(kind, name, newName)) {
        then?.(newName);
        tell(`Renamed to “${newName}”.`);
      }
    },
  });
}

function NameDialog({ title, action, name, hint, answer }: Question) {
  const [fault, setFault] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const id = useId();
  const close = () => {
    question.value = undefined;
  };
  const submit = async (event: Event) => {
    event.preventDefault();
    try {
      await answer(input.current?.value.trim() ?? "");
      close();
    } catch (error) {
      setFault(sentence((error as Error).message));
    }
  };
  useLayoutEffect(() => input.current?.select(), []);
  return (
    <Dialog title={title} onClose={close}>
      <form onSubmit={submit}>
        <div class="field">
          <label for={id}>Name</label>
          <input
            ref={input}
            id={id}
            type="text"
            defaultValue={name}
            required
            pattern=".*\S.*"
            autocomplete="off"
          />
          {hint && <div class="hint">{hint}</div>}
        </div>
        <p class="fault" role="alert">
          {fault}
        </p>
        <div class="actions">
          <Button label="Cancel" onClick={close} />
          <button type="submit" class="button main">
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function Dialogs() {
  const clash = conflict.value;
  return (
    <>
      {question.value && <NameDialog {...question.value} />}
      {clash && (
        <Dialog title="The file has changed" onClose={() => clash.settle(false)}>
          <p>{clash.text}, so your last change has not been saved.</p>
          <p class="hint">If you keep your version, Undo brings the other one back.</p>
          <div class="actions">
            <Button label="Load the changed file" onClick={() => clash.settle(false)} />
            <Button label="Keep my version" look="main" onClick={() => clash.settle(true)} />
          </div>
        </Dialog>
      )}
    </>
  );
}
