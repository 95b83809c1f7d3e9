// What couldn't be saved and has no field on the screen, and each clash with another program's
// save. It never takes the focus, so no key that is meant for something else can answer it.
import { type Dispute, disputes } from "../game/store";
import { drop, save, type Typing, typings } from "../game/typing";
import { Button, Icon } from "../ui/icons";

function Version({ title, text }: { title: string; text: string }) {
  // For a browser that doesn't fit a box to its text.
  const rows = Math.min(text.split("\n").length + Math.floor(text.length / 50), 5);
  return (
    <label class="field">
      {title}
      <textarea readOnly rows={rows} value={text} placeholder="Deleted" />
    </label>
  );
}

function Question(props: Dispute) {
  return (
    <li>
      <h3>{props.title}</h3>
      {props.clashes.map(({ file, line, mine, theirs, section }, index) => (
        <div key={index} class="stack">
          <p class="hint">{`Another program has changed ${section ? `the ${section}` : "this"} too, in ${file} near line ${line}.`}</p>
          <div class="versions">
            <Version title="Yours" text={mine} />
            <Version title="Theirs" text={theirs} />
          </div>
        </div>
      ))}
      <div class="line">
        <p class="hint gap">
          All other changes of both stay. {!props.isTravel && "Undo brings back the one that goes."}
        </p>
        <Button label="Keep mine" onClick={() => props.settle("mine")} />
        <Button label="Keep theirs" onClick={() => props.settle("theirs")} />
      </div>
    </li>
  );
}

function Waiting({ typing }: { typing: Typing }) {
  return (
    <li class="line">
      <Version title={typing.label} text={typing.text} />
      <p class="hint gap">{`${typing.fault}.`}</p>
      <Button label="Discard" onClick={() => drop(typing)} />
    </li>
  );
}

export function UnsavedPanel() {
  const shown = typings.value.filter(
    ({ state, field, clashes }) => state === "failed" && (!field || clashes),
  );
  if (shown.length + disputes.value.length === 0) return null;
  return (
    <section class="unsaved" aria-label="Not saved" aria-live="polite">
      <h2>
        <Icon name="warning" />
        Not saved
      </h2>
      <ul>
        {disputes.value.map((dispute) => (
          <Question key={dispute.title} {...dispute} />
        ))}
        {shown.map((typing) =>
          typing.clashes ? (
            <Question
              key={typing.id}
              title={typing.label}
              clashes={typing.clashes}
              settle={(keep) => save(typing, { keep, shown: typing.clashes ?? [] })}
            />
          ) : (
            <Waiting key={typing.id} typing={typing} />
          ),
        )}
      </ul>
    </section>
  );
}
