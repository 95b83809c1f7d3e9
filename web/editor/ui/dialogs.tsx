// Questions that need an answer before anything else happens.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { call, type Kind, Refusal } from "../game/api";
import type { NameVerdict } from "../game/readings";
import { attempts, notice, reasonFor, rename, tell } from "../game/store";
import { afterSaves } from "../game/turns";
import { holdKeysFor } from "./held";
import { Button } from "./icons";

/** While one is open, nothing behind it can take the focus. */
export const dialogCount = signal(0);

export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    dialogCount.value++;
    return () => {
      element?.close(); // which hands the focus back
      dialogCount.value--;
    };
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
  /** If it throws a Refusal, or its edit can't be saved, the question stays. */
  answer(name: string): unknown;
}

const question = signal<Question | undefined>(undefined);

export function askName(next: Question): void {
  question.value = next;
}

let newName: string | undefined;

/** True once, for the form of what has just been named and made. */
export function claimNewName(name: string): boolean {
  const isNew = name === newName;
  newName = undefined;
  return isNew;
}

/** For a new thing. The server says whether one of that kind can have the name. */
export function askNewName(
  noun: string,
  kind: Kind,
  make: (name: string) => unknown,
  name?: string,
) {
  askName({
    title: `New ${noun}`,
    action: "Create",
    name,
    async answer(chosen) {
      const { fault } = await call<NameVerdict>("name", { kind, name: chosen });
      if (fault) throw new Refusal(fault);
      newName = chosen;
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
    async answer(chosen) {
      if (await rename(kind, name, chosen)) {
        then?.(chosen);
        tell(`Renamed to “${chosen}”.`);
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
  const isAnswered = useRef(false);
  const tryAnswer = async () => {
    attempts.failure = undefined;
    try {
      await answer(input.current?.value.trim() ?? "");
      if (attempts.failure) throw attempts.failure;
      close();
      return true;
    } catch (error) {
      notice.value = undefined; // which would say it again
      setFault(reasonFor(error));
      isAnswered.current = false;
      return false;
    }
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (isAnswered.current) return;
    isAnswered.current = true;
    holdKeysFor(() => new Promise((done) => afterSaves(() => done(tryAnswer()))));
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
  return question.value ? <NameDialog {...question.value} /> : null;
}
