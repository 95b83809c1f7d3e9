// A menu of options. An option is a result, a special choice, or the long form that holds either.
import type { Edit, Value } from "../game/api";
import { completeExpression, oneName } from "../game/completion";
import { seekNew } from "../game/route";
import { freeName, type Spot } from "../game/spot";
import { edit, namesOf } from "../game/store";
import { Check, SpotField, TextField } from "../ui/fields";
import { Button } from "../ui/icons";
import { Card } from "../ui/lists";
import {
  defineItem,
  fitsInResult,
  linesOf,
  messagesOf,
  ResultForm,
  resultInWords,
  withMessages,
} from "./result";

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
    return this.choice ? own : [...own, ...messagesOf(this.result.text)];
  }

  /** The long form takes any text, but a result doesn't. */
  setMessages(lines: string[]): Edit[] {
    const { result } = this;
    if (!this.spot.field("Messages").exists && lines.every(fitsInResult)) {
      return [result.set(withMessages(result.text, lines))];
    }
    const emptied = result.exists ? [result.set(withMessages(result.text, []))] : [];
    return [...emptied, ...this.set("Messages", lines)];
  }

  /** The result isn't lost: it becomes that of the choice's first option. */
  toChoice(): Edit {
    return this.result.set({ Description: "", Options: { "Go on": this.result.text } });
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
        : resultInWords(this.result.text),
      run && `runs ${run}`,
    ]
      .filter(Boolean)
      .join(" · ");
  }
}

export function ChoiceForm({ spot }: { spot: Spot }) {
  return (
    <>
      <SpotField label="Speaker" placeholder="Nobody" spot={spot.field("Speaker")} />
      <SpotField label="What is asked" isLong spot={spot.field("Description")} />
      <Menu title="Choices" noun="choice" spot={spot.field("Options")} />
    </>
  );
}

function OptionForm({ option, isItem }: { option: Option; isItem: boolean }) {
  const { spot, result, choice } = option;
  const keyField = (label: string, key: string) => ({
    label,
    value: spot.field(key).text,
    toEdits: (text: string) => option.set(key, text.trim()),
  });
  return (
    <>
      <TextField
        label={isItem ? "Item" : "Option text"}
        value={spot.name}
        complete={isItem ? oneName("item") : undefined}
        toEdits={(text) => [spot.rekey(text.trim()), ...(isItem ? defineItem(text.trim()) : [])]}
      />
      {choice && option.messages.length > 0 && (
        <TextField
          label="Messages"
          isLong
          value={option.messages.join("\n")}
          toEdits={(text) => option.set("Messages", linesOf(text))}
        />
      )}
      {choice ? (
        <ChoiceForm spot={choice} />
      ) : (
        <ResultForm
          result={result.text}
          toEdits={(text) => [result.set(text)]}
          messages={{ lines: option.messages, toEdits: (lines) => option.setMessages(lines) }}
        />
      )}
      <div class="columns">
        <TextField
          {...keyField("Only offered if", "Requires")}
          placeholder="Always"
          complete={completeExpression}
        />
        {namesOf("trigger").length > 0 && (
          <TextField
            {...keyField("Then runs the trigger", "Run")}
            placeholder="None"
            complete={oneName("trigger")}
          />
        )}
      </div>
      <div class="line">
        <Check
          label="Can be picked only once"
          value={spot.field("Once").truth}
          toEdits={(isOnce) => option.set("Once", isOnce)}
        />
        {!choice && (
          <Button
            label="Ask a question first"
            look="quiet"
            icon="orange"
            onClick={() => edit("Add a choice", option.toChoice())}
          />
        )}
      </div>
    </>
  );
}

export function Menu({
  title,
  noun,
  spot,
  isItems = false,
}: {
  title: string;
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
    if (await edit(`Add “${label}”`, spot.add(label, ""), ...(isItems ? defineItem(label) : []))) {
      seekNew(spot.child(label));
    }
  };
  return (
    <section class="menu">
      <header>
        <h3>{title}</h3>
        <Button label={`Add ${noun}`} icon="add" look="quiet" onClick={add} />
      </header>
      <ul class="cards">
        {options.map((member, index) => {
          const option = new Option(member);
          const above = options[index - 1];
          return (
            <Card
              key={index}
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
