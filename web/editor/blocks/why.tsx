// Puts the runtime's answer to "Why didn't it run?" into words, and keeps it up with the play.
import { useEffect, useState } from "preact/hooks";
import { call, type Row, type Where } from "../game/api";
import { type BlockAt, blockAt } from "../game/route";
import { model, sentence } from "../game/store";
import { isHistoryWhole, lastTraces, playedRevision, snapshot } from "../panes/playing";
import { Icon, type IconName } from "../ui/icons";

/** By the words of OBSTACLES in src/runtime/why/why.h. Each is given the reason's `detail`. */
const WORDS = {
  ended: () => "The game has ended.",
  elsewhere: (level) => `It runs only in ${level}, and the player isn't there.`,
  disabled: () => "It is disabled. Another trigger can enable it.",
  once: () => "It runs only once, and has run already or been disabled.",
  spent: () => "It runs once for each, and has run for this already.",
  requirement: (block) => `It is stopped by ${block}.`,
  chance: () => "A requirement leaves it to chance.",
  caller: () => "There is no telling now: a requirement depends on the caller's Self, Other or It.",
  passed: () => "That moment has passed, and doesn't come again in this play.",
  false: () => "This isn't true now.",
  "still true": () => "This is still true since it last ran. It must turn false, then true again.",
  "no match": () => "There is nothing in this level that it could happen to.",
  unfit: () => "It wouldn't fit the filter at that moment.",
  forestalled: () => "An earlier trigger ends the game or leaves the level before its turn.",
  "no level": () => "This happens only in a level, and the player isn't in one.",
  "no area": (area) => `This level has no area ${area}.`,
  inside: (area) => `It is in ${area} already, and must leave before it can enter.`,
  outside: (area) => `It isn't in ${area}, so it can't leave.`,
  "no way out": (area) => `${area} covers all the open ground, so there is no leaving it.`,
  together: () => "They are together already, and must part before they can meet.",
  "no health": () => "It has no health to lose.",
  "no control": () => "The player has no control now.",
  "in choice": () =>
    "A conversation or a question is open, and nothing else happens until it is over.",
  there: (place) => `The player is in ${place} already, and must leave and come back.`,
  "other place": (place) =>
    `A level's script never hears of arrivals at ${place}. Put the row in a script that runs everywhere.`,
  held: (item) => `The player has ${item} already, so can't get it.`,
  "not held": (item) => `The player doesn't have ${item}.`,
  "cannot open": (refusal) => `The shop can't open now: ${refusal.replace(/\.$/, "")}.`,
  closed: () => "The shop isn't open.",
  uncalled: () => "It has no blue block, and nothing calls it.",
  waiting: (block) => `It has started, and is still waiting${block && ` at ${block}`}.`,
} satisfies Record<string, (detail: string) => string>;

const ACCESS_WORDS = {
  "out of reach": "As things stand, the player can't walk to within reach of it.",
  "no way": "As things stand, there is no way to walk there.",
  solid: "It is solid, or stands on something solid, so nobody can walk into it.",
};

interface Reason extends Partial<Where> {
  obstacle: keyof typeof WORDS | "none";
  block: string | null;
  caller: string | null;
  self: string | null;
  detail: string | null;
  access: keyof typeof ACCESS_WORDS | null;
  doesNothing: boolean;
  awaited: string | null;
  isRough: boolean;
}

/** One of the triggers that a row has become. */
interface Copy {
  row: string;
  title: string;
  level: string | null;
  untried: number;
  reasons: Reason[];
}

const ASK_MS = 300;
const MOST_NAMED = 5;

function eventInWords({ obstacle, detail, access, doesNothing, awaited }: Reason): string {
  const start = `${access ? "But for that" : "If this happened now"}, the row would start`;
  if (doesNothing) return `${start} but do nothing: its tests skip all its actions.`;
  if (awaited) return `${start} and then wait at ${awaited}.`;
  return obstacle === "none" ? `${start}.` : WORDS[obstacle](detail ?? "");
}

function wordsFor(reason: Reason): string {
  const { obstacle, isRough, caller, access } = reason;
  const outcome = eventInWords(reason);
  const words = access ? `${ACCESS_WORDS[access]} ${outcome}` : outcome;
  if (!isRough || obstacle === "chance" || obstacle === "caller") return words;
  const doubt = caller
    ? "The caller may change that first."
    : "What comes with the event may change that.";
  return `${words} ${doubt}`;
}

function iconFor({ obstacle, isRough, access, doesNothing, awaited }: Reason): IconName {
  if (access || doesNothing) return "warning";
  if (awaited || obstacle === "waiting") return "wait";
  if (obstacle === "chance" || obstacle === "caller") return "help";
  if (obstacle === "none") return isRough ? "help" : "good";
  return "warning";
}

/** Objects that fare alike share a line. */
function Reasons({ reasons }: { reasons: Reason[] }) {
  const lines = new Map<string, { reason: Reason; counts: Map<string, number> }>();
  for (const reason of reasons) {
    const key = `${reason.block} ${wordsFor(reason)}`;
    const counts = lines.get(key)?.counts ?? new Map<string, number>();
    const name = reason.self === "" ? "unnamed" : reason.self;
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
    lines.set(key, { reason, counts });
  }
  return (
    <ul>
      {[...lines].map(([key, { reason, counts }]) => {
        const names = [...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
        const selves =
          names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? "…" : "");
        return (
          <li key={key}>
            <Icon name={iconFor(reason)} />
            <p>
              {(reason.block || reason.caller) && (
                <small>
                  {reason.block ? <code>{reason.block}</code> : `Called by ${reason.caller}`}
                  {selves && ` with Self = ${selves}`}
                </small>
              )}
              {wordsFor(reason)}
            </p>
          </li>
        );
      })}
    </ul>
  );
}

function CopyAnswer({ copy, isOneOfMany }: { copy: Copy; isOneOfMany: boolean }) {
  const trace = lastTraces.value.get(copy.row);
  const since = isHistoryWhole.value ? "in this play" : "since the last edit or jump";
  return (
    <>
      {isOneOfMany && <h4>{copy.level ? `${copy.title}, in ${copy.level}` : copy.title}</h4>}
      <Reasons reasons={copy.reasons} />
      {copy.untried > 0 && <p class="hint">{copy.untried} more weren't tried.</p>}
      <p class="hint">{trace ? `Last time: ${trace}.` : `Nothing has set it off ${since}.`}</p>
    </>
  );
}

/** Asks again whenever the play has moved on, one question at a time. */
function useWhy(file: string, line: number | undefined, isReady: boolean) {
  const question = `${model.value.revision} ${file}:${line}`;
  const [answer, setAnswer] = useState<{ question?: string; copies?: Copy[]; refusal?: string }>(
    {},
  );
  useEffect(() => {
    if (!isReady) return;
    let isOver = false;
    let answered = "";
    const ask = async () => {
      const start = performance.now();
      const save = JSON.stringify(snapshot() ?? null);
      if (save !== answered) {
        const outcome = await call<{ copies: Copy[] }>("why", { file, line, save }).catch(
          (error: Error) => ({ refusal: error.message }),
        );
        if (isOver) return;
        answered = "copies" in outcome ? save : "";
        setAnswer({ question, ...outcome });
      }
      timer = setTimeout(ask, ASK_MS + 3 * (performance.now() - start));
    };
    let timer = setTimeout(ask);
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [question, isReady]);
  return isReady && answer.question === question ? answer : {};
}

function errorsInWords(file: string, row: number): string {
  const own = model.value.problems.find(
    (problem) =>
      problem.severity === "error" && problem.file === file && blockAt(problem)?.row === row,
  );
  return own
    ? `This row has an error, so it isn't in the game that is playing: ${own.text}.`
    : "The game has errors elsewhere, so the pane plays it as it was before them. Fix them for an answer.";
}

export function Why({ file, at, row }: { file: string; at: BlockAt; row: Row }) {
  const { compiles, revision } = model.value;
  const isReady = compiles && playedRevision.value === revision;
  const { copies, refusal } = useWhy(file, row.blocks[0]?.line, isReady);
  return (
    <div class="why" role="status">
      {!compiles && <p>{errorsInWords(file, at.row)}</p>}
      {compiles && !copies && <p>{refusal ? `${sentence(refusal)}.` : "Trying it out…"}</p>}
      {copies?.length === 0 && <p>This row isn't a trigger of the game.</p>}
      {copies?.map((copy) => (
        <CopyAnswer key={copy.row} copy={copy} isOneOfMany={copies.length > 1} />
      ))}
    </div>
  );
}
