// Ties a text box to what has been typed in it and isn't saved yet.
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { Edit } from "../game/api";
import { openForm } from "../game/route";
import { model, preview } from "../game/store";
import { drop, plan, save, type Typing, typings, update } from "../game/typing";
import { forgetEscaped, takeBack } from "./escaped";

/** May throw a Refusal, which the designer is shown. */
export type ToEdits<T> = (value: T) => Edit[];

/** The address of the entry that the fields inside belong to, where a form has several. */
export const Within = createContext("");

let count = 0;
const newId = () => `${Date.now()} ${String(++count).padStart(6, "0")}`;

export type Draft = ReturnType<typeof useDraft>;

/** `place` tells it from other fields of its form, if its label doesn't. */
export function useDraft(label: string, value: string, toEdits: ToEdits<string>, place = "") {
  const field = useRef({}).current;
  const source = { toEdits, files: model.value.files, form: openForm() };
  const here = JSON.stringify([source.form, useContext(Within), place, label]);
  const isInBox = (typing: Typing) => typing.field === field && !typing.isAside;
  const own = () => typings.peek().find(isInBox);
  const all = typings.value.filter((typing) => typing.field === field);
  const typing = all.find(isInBox);
  const isElsewhere = (one: Typing) => one.state === "failed" && one.place !== here;

  // While the field's value is the one that was typed over, the typing is a change of the latest
  // version of the game. Once it isn't, it stays a change of the last in which it was, and so the
  // server sees the clash.
  for (const one of all) {
    if ((one.was ?? value) === value && one.source?.form === source.form && !isElsewhere(one))
      Object.assign(one, { source, was: value, place: here });
  }

  useLayoutEffect(() => {
    for (const one of all.filter(isElsewhere)) update(one, { field: undefined });
    const left = typings.peek().findLast((one) => !one.field && one.place === here);
    if (left?.state === "failed" && left.was === value && (left.isAside || !own()))
      update(left, { field, source });
  });

  const finish = () => {
    const typed = own();
    if (typed?.state === "open") save(typed);
  };
  useLayoutEffect(
    () => () => {
      finish();
      for (const one of typings.peek()) if (one.field === field) update(one, { field: undefined });
    },
    [],
  );

  return {
    text: typing?.text ?? value,
    isUnsaved: typing !== undefined,
    /** Why it couldn't be saved. */
    fault: typing?.state === "failed" ? typing.fault : undefined,
    /** For the element around the box. With no typing to take back, Ctrl+Z there is the game's. */
    marks: {
      "data-settled": !typing || typing.state === "saving" ? "" : undefined,
      "data-unsaved": typing?.state === "failed" ? "" : undefined,
    },
    finish,
    /** Finishes, and frees the box for more, unless its text is refused. */
    setAside() {
      const typed = own();
      if (typed?.change) typed.isAside = true;
      if (typed?.change && typed.state === "failed") update(typed);
      if (typed?.state === "open") save(typed);
    },
    aside: all.filter(({ isAside }) => isAside),
    cancel() {
      const typed = own();
      if (typed) drop(typed);
    },
    /** Cancels, in a way that Ctrl+Z undoes. */
    escape() {
      const typed = own();
      if (typed) takeBack(typed);
    },
    type(text: string) {
      forgetEscaped();
      const fresh = { id: newId(), label, place: here, was: value, field, source };
      const typed: Typing = Object.assign(own() ?? fresh, { text, state: "open" as const });
      update(typed, { ...plan(typed), clashes: undefined });
      if (typed.change) preview(typed.change);
    },
  };
}
