// The play pane: the game itself, a replay's controls, and the variables.
import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { fold, model } from "../game/store";
import { Button } from "../ui/icons";
import { Search } from "../ui/lists";
import { isPlayable, isRecording, reloadPlay, restart, watch, watched } from "./playing";
import { playOn, ReplayBar, refreshReplay } from "./replay";
import { RecordingBar } from "./scripts";

export const isPlayWide = signal(false);

const RELOAD_DELAY_MS = 150;
const WATCH_MS = 250;
const FEW_VARIABLES = 12;
const MOST_VARIABLES = 100;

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
      () => compiles && reloadPlay(stage.current as HTMLElement).then(refreshReplay),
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
        {compiles && !isRecording.value && (
          <Button
            label="Record"
            hint="Record a play script, from a new game"
            icon="record"
            look="quiet"
            onClick={() => restart(true)}
          />
        )}
        <Button label="Start again" icon="restart" look="quiet" onClick={() => restart()} />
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
      <div
        ref={stage}
        class="stage"
        hidden={!compiles && !isPlayable.value}
        onPointerDownCapture={playOn}
        onKeyDownCapture={playOn}
      />
      <RecordingBar />
      <ReplayBar />
      <Variables />
    </section>
  );
}
