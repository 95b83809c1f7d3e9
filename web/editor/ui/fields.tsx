// The fields of forms. Each shows the game's problems as it is typed in, and is saved when the
// designer presses Enter or leaves it.
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { type Edit, Refusal } from "../game/api";
import type { Completer } from "../game/completion";
import type { Spot } from "../game/spot";
import { complain, edit, preview, setTyping } from "../game/store";
import { useAfterSaves } from "../game/turns";
import { Combo } from "./combo";
import { Button } from "./icons";

/** May throw a Refusal, which the designer is shown. */
export type ToEdits<T> = (value: T) => Edit[];

function save<T>(label: string, toEdits: ToEdits<T>, value: T): Promise<boolean> {
  try {
    return edit(`Change “${label}”`, ...toEdits(value));
  } catch (error) {
    complain(error);
    return Promise.resolve(false);
  }
}

const useSave = <T,>(label: string, toEdits: ToEdits<T>) =>
  useAfterSaves((value: T) => save(label, toEdits, value));

/** Typing that isn't saved yet. It is saved, too, if its field goes away. */
export function useDraft(label: string, value: string, toEdits: ToEdits<string>) {
  const [draft, setDraft] = useState<string>();
  const latest = useRef<{ unsaved?: string }>({}).current;
  const cancel = () => {
    latest.unsaved = undefined;
    setDraft(undefined);
    setTyping(latest, false);
  };
  const keep = useAfterSaves(async (text: string) => {
    if (text !== value) await save(label, toEdits, text);
    if (latest.unsaved === undefined) cancel();
  });
  const finish = () => {
    const text = latest.unsaved;
    latest.unsaved = undefined;
    if (text !== undefined) keep(text);
  };
  useEffect(() => finish, []);
  return {
    text: draft ?? value,
    isUnsaved: draft !== undefined,
    cancel,
    finish,
    type(text: string) {
      latest.unsaved = text;
      setDraft(text);
      setTyping(latest, true);
      try {
        preview(toEdits(text));
      } catch {} // saving it will say why not
    },
  };
}

export interface TextProps {
  label: string;
  value: string;
  toEdits: ToEdits<string>;
  placeholder?: string;
  hint?: ComponentChildren | ((text: string) => ComponentChildren);
  complete?: Completer;
  isLong?: boolean;
  isNumber?: boolean;
}

export function TextField(props: TextProps) {
  const { label, placeholder, hint, complete } = props;
  const id = useId();
  const draft = useDraft(label, props.value, props.toEdits);
  const describedBy = hint ? `${id}-hint` : undefined;
  const common = {
    id,
    placeholder,
    value: draft.text,
    "aria-describedby": describedBy,
    onInput: (event: Event) => draft.type((event.target as HTMLInputElement).value),
    onBlur: draft.finish,
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Escape") draft.cancel();
      if (event.key === "Enter" && (!props.isLong || event.ctrlKey || event.metaKey))
        draft.finish();
    },
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of its box
    <div
      class={`field ${props.isNumber ? "narrow" : ""}`}
      onKeyDown={({ key, ctrlKey, metaKey }) =>
        key === "s" && (ctrlKey || metaKey) && draft.finish()
      }
    >
      <label for={id}>{label}</label>
      {complete ? (
        <Combo
          {...{ id, placeholder, describedBy, complete }}
          text={draft.text}
          onType={draft.type}
          onDone={draft.finish}
          onCancel={draft.cancel}
        />
      ) : props.isLong ? (
        <textarea {...common} rows={2} />
      ) : (
        <input
          {...common}
          type="text"
          autocomplete="off"
          inputMode={props.isNumber ? "decimal" : "text"}
        />
      )}
      {hint && (
        <div id={describedBy} class="hint">
          {typeof hint === "function" ? hint(draft.text) : hint}
        </div>
      )}
    </div>
  );
}

type SpotProps = Omit<TextProps, "value" | "toEdits"> & { spot: Spot; isRequired?: boolean };

export function toNumber(text: string): number {
  const number = text.trim() === "" ? Number.NaN : Number(text.replace(/,(\d\d?)$/, ".$1"));
  if (!Number.isFinite(number)) throw new Refusal(`“${text}” isn't a number, such as 12 or 2.5`);
  return number;
}

/** A key of the game. Left empty, it is taken out, unless it is required. */
export function SpotField({ spot, isRequired, ...props }: SpotProps) {
  const toEdits = (text: string) => {
    const value = props.isNumber && (text !== "" || isRequired) ? toNumber(text) : text;
    return isRequired ? [spot.set(value)] : spot.setOrRemove(value);
  };
  return <TextField key={spot.id} {...props} value={spot.text} toEdits={toEdits} />;
}

export function Check(props: { label: string; value: boolean; toEdits: ToEdits<boolean> }) {
  const keep = useSave(props.label, props.toEdits);
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.value}
        onChange={({ currentTarget }) => keep(currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  /** Each value's text. */
  options: Record<string, string>;
  toEdits: ToEdits<string>;
}

export function Choice({ label, value, options, toEdits }: ChoiceProps) {
  const keep = useSave(label, toEdits);
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={({ currentTarget }) => keep(currentTarget.value)}>
        {Object.entries(options).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface ChipsProps {
  label: string;
  names: string[];
  complete: Completer;
  placeholder?: string;
  add: ToEdits<string>;
  remove: ToEdits<number>;
}

/** A list of names. */
export function Chips({ label, names, complete, placeholder, add, remove }: ChipsProps) {
  const id = useId();
  const [text, setText] = useState("");
  const typed = useRef("");
  const keep = useSave(label, add);
  const type = (next: string) => {
    typed.current = next;
    setText(next);
  };
  const finish = () => {
    if (typed.current.trim()) keep(typed.current.trim());
    type("");
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="chips">
        {names.map((name, index) => (
          <span key={index} class="chip">
            {name}
            <Button
              label={`Remove ${name} from “${label}”`}
              icon="close"
              isBare
              onClick={() => {
                document.getElementById(id)?.focus();
                save(label, remove, index);
              }}
            />
          </span>
        ))}
        <Combo
          {...{ id, text, complete }}
          placeholder={placeholder ?? "Add…"}
          onType={type}
          onDone={finish}
          onCancel={() => type("")}
        />
      </div>
    </div>
  );
}

type SpotChipsProps = Pick<ChipsProps, "label" | "complete" | "placeholder"> & {
  spot: Spot;
  /** How an entry reads. */
  show?(entry: Spot): string;
  /** What else a new name needs. */
  define?: ToEdits<string>;
  isRequired?: boolean;
};

export function SpotChips({ spot, show, define, isRequired, ...props }: SpotChipsProps) {
  const { items } = spot;
  return (
    <Chips
      {...props}
      names={items.map(show ?? ((item) => item.text))}
      add={(name) => [spot.append(name), ...(define?.(name) ?? [])]}
      remove={(index) => [(items.length === 1 && !isRequired ? spot : spot.child(index)).remove()]}
    />
  );
}
