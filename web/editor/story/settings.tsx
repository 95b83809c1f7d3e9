// The forms for the game as a whole, and for a variable.
import { completeExpression, noted, oneName, oneOf } from "../game/completion";
import { home, type Spot } from "../game/spot";
import { model } from "../game/store";
import { SpotChips, SpotField, TextField, toNumber } from "../ui/fields";
import { linesOf, ResultForm, resultAt } from "./result";

export function GameForm() {
  const [start, intro, rules] = [home("Starting Position"), home("Intro Messages"), home("Rules")];
  const isList = intro.node?.items !== undefined;
  return (
    <>
      <header class="heading">
        <h2>Title and start</h2>
      </header>
      <SpotField label="Title" spot={home("Title")} />
      <SpotField label="Line under the title" isLong spot={home("Menu Message")} />
      <TextField
        label="Introduction"
        placeholder="One message a line"
        isLong
        value={intro.texts.flatMap((text) => text.split("$$$")).join("\n")}
        toEdits={(text) => intro.setOrRemove(isList ? linesOf(text) : linesOf(text).join("$$$"))}
      />
      {start.text.includes("~") && !start.text.includes("%") ? (
        <ResultForm result={resultAt(start)} />
      ) : (
        <SpotField
          label="Play starts in"
          placeholder="The first location"
          complete={oneName("location")}
          spot={start}
        />
      )}
      <SpotField label="Credits" isLong spot={home("Credits")} />
      <SpotChips
        label="Scripts that run everywhere"
        spot={home("Scripts")}
        complete={oneOf(() => noted(Object.keys(model.value.scopes)))}
      />
      <h3>Rules for the checker</h3>
      <SpotChips label="Always true" complete={completeExpression} spot={rules.field("Always")} />
      <SpotChips label="Possible" complete={completeExpression} spot={rules.field("Possible")} />
      <SpotChips
        label="Meant to be hopeless"
        complete={completeExpression}
        spot={rules.field("Doomed")}
      />
      <SpotChips
        label="Clocks that may run out"
        complete={oneName("variable")}
        spot={rules.field("Clocks")}
      />
      <SpotChips
        label="Fair endings"
        complete={oneName("ending")}
        spot={rules.field("Fair Endings")}
      />
    </>
  );
}

/** What looks like a number is one. */
export const toValue = (text: string) => (/^\s*-?\d*\.?\d+\s*$/.test(text) ? Number(text) : text);

export function VariableForm({ spot }: { spot: Spot }) {
  const start = spot.isDictionary ? spot.field("Start") : spot;
  const bound = (label: string, key: string) => (
    <TextField
      label={label}
      placeholder="None"
      isNumber
      value={spot.field(key).text}
      toEdits={(text) => [
        ...(spot.isDictionary ? [] : [spot.wrap("Start")]),
        ...spot.field(key).setOrRemove(text && toNumber(text)),
      ]}
    />
  );
  return (
    <>
      <div class="line">
        <TextField
          label="Starts as"
          value={start.text}
          toEdits={(text) => [start.set(toValue(text))]}
        />
        {bound("Least", "Min")}
        {bound("Most", "Max")}
      </div>
      <p class="hint">A number or a word. Any text can show it as {`{${spot.name}}`}.</p>
    </>
  );
}
