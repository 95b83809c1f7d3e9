// The play pane: the game itself, a replay's controls, and the variables.
import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { fold, model } from "../game/store";
import { Button } from "../ui/icons";
import { Search } from "../ui/lists";
import {
  endReplay,
  isPlayable,
  reloadPlay,
  replay,
  restart,
  showStep,
  watch,
  watched,
} from "./playing";

export const isPlayWide = signal(false);

const RELOAD_DELAY_MS = 150;
const WATCH_MS = 250;
const FEW_VARIABLES = 12;
const MOST_VARIABLES = 100;

function ReplayBar() {
  if (!replay.value) return null;
  const { steps, at } = replay.value;
  const step = steps[at];
  return (
    <div class="replay">
      <p role="status">
        <strong>
          {at === 0 ? "Replay: a new game" : `Move ${at} of ${steps.length - 1}: ${step?.line}`}
        </strong>
        {at > 0 && step?.messages.join(" ")}
      </p>
      <Button
        label="Previous move"
        icon="left"
        isBare
        isDisabled={!steps[at - 1]?.save}
        onClick={() => showStep(at - 1)}
      />
      <Button
        label="Next move"
        icon="right"
        isBare
        isDisabled={!steps[at + 1]}
        onClick={() => showStep(at + 1)}
      />
      <Button label="Close the replay" icon="close" isBare onClick={endReplay} />
    </div>
  );
}

function Variables() {
  const [text, setText] = useState("");
  const all = watched.value;
  if (all.length === 0) return null;
  return (
    <details class="watch" open>
      <summary>Variables, items and checkpoints</summary>
      {all.length > FEW_VARIABLES && <Search label="Watch only" text={text} onType={setText} />}
      <dl tabIndex={0}>
        {all
          .filter(({ name }) => fold(name).includes(fold(text)))
          .slice(0, MOST_VARIABLES)
          .map(({ name, value, isHeld }) => (
            <div key={isHeld ? `${value} ${name}` : name}>
              <dt>{name}</dt>
              <dd key={value} title={String(value)} class={isHeld ? "hint" : undefined}>
                {value}
              </dd>
            </div>
          ))}
      </dl>
    </details>
  );
}

export function PlayPane() {
  const stage = useRef<HTMLDivElement>(null);
  const { revision, compiles } = model.value;
  useEffect(() => {
    const timer = setTimeout(
      () => compiles && reloadPlay(stage.current as HTMLElement),
      RELOAD_DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [revision]);
  useEffect(() => {
    // A very large state is looked at less often.
    const look = () => {
      const start = performance.now();
      watch();
      timer = setTimeout(look, WATCH_MS + 20 * (performance.now() - start));
    };
    let timer = setTimeout(look);
    return () => clearTimeout(timer);
  }, []);
  const widen = () => {
    isPlayWide.value = !isPlayWide.value;
  };
  return (
    <section class="play" aria-label="Play">
      <header>
        <h2>Play</h2>
        <p class="hint gap">{!compiles && isPlayable.value && "Before the errors"}</p>
        <Button label="Start again" icon="restart" look="quiet" onClick={restart} />
        <Button
          label="Larger play pane"
          icon="grow"
          isBare
          isPressed={isPlayWide.value}
          onClick={widen}
        />
      </header>
      {!compiles && !isPlayable.value && (
        <p class="unplayable">The game plays here once it has no errors.</p>
      )}
      <div ref={stage} class="stage" hidden={!compiles && !isPlayable.value} />
      <ReplayBar />
      <Variables />
    </section>
  );
}
