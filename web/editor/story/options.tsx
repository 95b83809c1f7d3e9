// A menu of options. An option is a result, a special choice, or the long form that holds either.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Edit, Value } from "../game/api";
import { about } from "../game/format";
import { seekNew } from "../game/route";
import { freeName, type Spot } from "../game/spot";
import { edit, namesOf } from "../game/store";
import { Dialog } from "../ui/dialogs";
import { TextField } from "../ui/fields";
import { Button } from "../ui/icons";
import { KeyField, KeyFields } from "../ui/keys";
import { Card } from "../ui/lists";
import { NameField } from "../ui/naming";
import { linesOf, messagesOf, ResultForm, resultAt, resultInWords } from "./result";
import { ITEMS } from "./things";

class Option {
  readonly isLong: boolean;
  readonly result: Spot;
  readonly choice?: Spot;

  constructor(readonly spot: Spot) {
    this.isLong = spot.isDictionary;
    this.result = this.isLong ? spot.field("Result") : spot;
    this.choice = [spot, this.result].find((part) => part.field("Options").exists);
  }

  /** A key of the long form, to which a plain result is first changed. */
  set(key: string, value: Value): Edit[] {
    const edits = this.spot.field(key).setOrRemove(value);
    return this.isLong || edits.length === 0 ? edits : [this.spot.wrap("Result"), ...edits];
  }

  get messages(): string[] {
    const own = this.spot.field("Messages").texts;
    return this.choice ? own : [...own, ...messagesOf(resultAt(this.result).parts)];
  }

  setMessages(lines: string[]): Edit[] {
    const { file, path } = this.spot;
    return [{ change: "messages", file, path, entries: lines.map((name) => ({ name })) }];
  }

  /** The result isn't lost: it becomes that of the choice's first option. */
  toChoice(): Edit {
    return this.result.set({ Description: "", Options: { "Go on": this.result.text } });
  }

  /** Of its choices, those that ask nothing further. */
  get answers(): Option[] {
    const members = this.choice?.field("Options").members ?? [];
    return members.map((member) => new Option(member)).filter(({ choice }) => !choice);
  }

  /** The question goes, and the option does at once what that answer did. */
  toResult(answer?: Option): Edit[] {
    const { spot } = this;
    const text = answer?.result.text ?? "";
    const messages = [spot, answer?.spot].flatMap((one) => one?.field("Messages").texts ?? []);
    const run = spot.field("Run").text || (answer?.spot.field("Run").text ?? "");
    const asking = ["Speaker", "Description", "Options"].map((key) => spot.field(key));
    const isPlain = spot.members.every(({ id }) => asking.some((key) => key.id === id));
    if (isPlain && messages.length === 0 && !run) return [spot.set(text)];
    return [
      this.result.set(text),
      ...asking.flatMap((key) => key.setOrRemove("")),
      ...spot.field("Messages").setOrRemove(messages),
      ...spot.field("Run").setOrRemove(run),
    ];
  }

  get summary(): string {
    const count = this.choice?.field("Options").members.length;
    const requires = this.spot.field("Requires").text;
    const run = this.spot.field("Run").text;
    return [
      requires && `only if ${requires}`,
      this.spot.field("Once").truth && "once",
      this.choice
        ? `offers ${count} ${count === 1 ? "choice" : "choices"}`
        : resultInWords(resultAt(this.result).parts),
      run && `runs ${run}`,
    ]
      .filter(Boolean)
      .join(" · ");
  }
}

export function ChoiceForm({ spot }: { spot: Spot }) {
  return (
    <>
      <KeyField spot={spot.field("Speaker")} />
      <KeyField spot={spot.field("Description")} />
      <Menu noun="choice" spot={spot.field("Options")} />
    </>
  );
}

function StopAsking({
  option,
  turn,
}: {
  option: Option;
  turn(label: string, ...edits: Edit[]): void;
}) {
  const [isAsking, setAsking] = useState(false);
  const { answers } = option;
  const close = () => setAsking(false);
  const keep = (answer?: Option) => {
    close();
    turn(`Remove the question of “${option.spot.name}”`, ...option.toResult(answer));
  };
  const isClear = option.choice?.field("Options").members.length === answers.length && !answers[1];
  return (
    <>
      <Button
        label="Don't ask a question"
        look="quiet"
        icon="makes"
        onClick={() => (isClear ? keep(answers[0]) : setAsking(true))}
      />
      {isAsking && (
        <Dialog title="Which choice should happen at once?" onClose={close}>
          <p class="hint">The question and its other choices are deleted.</p>
          <ul class="found">
            {[...answers, undefined].map((answer) => (
              <li key={answer?.spot.id}>
                <button type="button" class="entry" onClick={() => keep(answer)}>
                  {answer?.spot.name ?? "None of them"}
                  <small>{answer && resultInWords(resultAt(answer.result).parts)}</small>
                </button>
              </li>
            ))}
          </ul>
          <div class="actions">
            <Button label="Cancel" onClick={close} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function OptionForm({ option, isItem }: { option: Option; isItem: boolean }) {
  const { spot, result, choice } = option;
  const rekey = (text: string) => [spot.rekey(text.trim())];
  const lastLine = useRef<HTMLDivElement>(null);
  const isTurning = useRef(false);
  // The button that turned it has gone. The last long text is the question, or else the messages.
  useLayoutEffect(() => {
    const form = isTurning.current ? lastLine.current?.parentElement : undefined;
    isTurning.current = false;
    if (document.activeElement !== document.body) return;
    [...(form?.querySelectorAll<HTMLElement>(":scope > .field textarea") ?? [])].at(-1)?.focus();
  }, [!choice]);
  const turn = (label: string, ...edits: Edit[]) => {
    isTurning.current = true;
    edit(label, ...edits);
  };
  return (
    <>
      {isItem ? (
        <NameField label="Item" naming={ITEMS} value={spot.name} toEdits={rekey} />
      ) : (
        <TextField label="Option text" value={spot.name} toEdits={rekey} />
      )}
      {choice && option.messages.length > 0 && (
        <TextField
          {...about(spot.field("Messages"))}
          isLong
          value={option.messages.join("\n")}
          toEdits={(text) => option.set("Messages", linesOf(text))}
        />
      )}
      {choice ? (
        <ChoiceForm spot={choice} />
      ) : (
        <ResultForm
          result={resultAt(result)}
          messages={{ lines: option.messages, toEdits: (lines) => option.setMessages(lines) }}
        />
      )}
      <div class="columns">
        <KeyFields
          spot={spot}
          except={["Messages", "Result", "Once", "Speaker", "Description", "Options"]}
        />
      </div>
      <div ref={lastLine} class="line">
        <KeyField spot={spot.field("Once")} />
        {choice ? (
          <StopAsking option={option} turn={turn} />
        ) : (
          <Button
            label="Ask a question first"
            look="quiet"
            icon="orange"
            makes
            onClick={() => turn("Add a choice", option.toChoice())}
          />
        )}
      </div>
    </>
  );
}

export function Menu({
  noun,
  spot,
  isItems = false,
}: {
  noun: string;
  spot: Spot;
  isItems?: boolean;
}) {
  const options = spot.members;
  const labels = options.map(({ name }) => name);
  const add = async () => {
    const unused = namesOf("item").find((item) => !labels.includes(item));
    const label = isItems
      ? (unused ?? freeName("New item", labels))
      : freeName(`New ${noun}`, labels);
    if (
      await edit(
        `Add “${label}”`,
        spot.add(label, ""),
        ...(isItems ? ITEMS.define(label, false) : []),
      )
    ) {
      seekNew(spot.child(label));
    }
  };
  return (
    <section class="menu">
      <header>
        <h3 title={about(spot).help}>{about(spot).label}</h3>
        <Button label={`Add ${noun}`} icon="add" look="quiet" onClick={add} />
      </header>
      <ul class="cards">
        {options.map((member, index) => {
          const option = new Option(member);
          const above = options[index - 1];
          return (
            <Card
              key={member.id}
              spot={member}
              title={member.name}
              summary={option.summary}
              actions={
                <>
                  <Button
                    label={`Move “${member.name}” up`}
                    icon="up"
                    isBare
                    isDisabled={!above}
                    onClick={() => above && edit("Reorder options", above.swapWithNext())}
                  />
                  <Button
                    label={`Delete “${member.name}”`}
                    icon="delete"
                    isBare
                    onClick={() => edit(`Delete “${member.name}”`, member.remove())}
                  />
                </>
              }
            >
              {() => <OptionForm option={option} isItem={isItems} />}
            </Card>
          );
        })}
      </ul>
    </section>
  );
}
