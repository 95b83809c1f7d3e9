// The play in the play pane, and what the rest of the page sees of it.
import { signal } from "@preact/signals";
import { type Bundle, type GameEvent, type Json, Player, type Variable } from "../../player/player";
import { call, type Problem } from "../game/api";
import { blockAt } from "../game/route";
import { complain, tell } from "../game/store";

/** How far a row's latest run got. */
export interface Light {
  state: "ran" | "waiting" | "stopped";
  start: number;
  /** The block that it waits at, or that stopped it. */
  stop?: number;
  /** The blocks that have been seen to act, which tells which way a branch went. */
  acted: ReadonlySet<number>;
  isFresh: boolean;
}

export interface Step {
  line: string;
  messages: string[];
  save?: Json;
}

/** A variable, or an item or a checkpoint that the player has. */
export interface Watched {
  name: string;
  value: Variable["value"];
  isHeld?: boolean;
}

const LIGHT_MS = 1200;
const STEP_MS = 700;

// These two go by "FILE:ROW".
export const lights = signal<ReadonlyMap<string, Light>>(new Map());
export const lastTraces = signal<ReadonlyMap<string, string>>(new Map());

export const faults = signal<Problem[]>([]);
export const watched = signal<Watched[]>([]);
export const isPlayable = signal(false);
export const replay = signal<{ steps: Step[]; at: number } | undefined>(undefined);

let player: Player | undefined;
let traces: GameEvent[] = [];
let stepTimer: ReturnType<typeof setTimeout> | undefined;

function lightFor({ text = "" }: GameEvent, block: number, before?: Light): Light {
  const { start = 0, stop = block, acted = new Set<number>() } = before ?? {};
  const anew = { start: 0, acted: new Set<number>(), isFresh: true };
  if (text === "acts") return { ...anew, state: "ran", start, acted: new Set(acted).add(block) };
  if (text === "waits") return { ...anew, state: "waiting", start, stop: block, acted };
  if (text.startsWith("not started")) return { ...anew, state: "stopped", stop: block };
  return { ...anew, state: "ran", start: text === "goes on" ? stop : 0 };
}

function showTraces(): void {
  const [lit, told] = [new Map(lights.value), new Map(lastTraces.value)];
  const changed = new Map<string, Light>();
  for (const event of traces.splice(0)) {
    const at = blockAt(event);
    if (!at) continue;
    const key = `${event.file}:${at.row}`;
    changed.set(key, lightFor(event, at.block, lit.get(key)));
    lit.set(key, changed.get(key) as Light);
    if (event.text?.includes("started")) told.set(key, event.text);
  }
  lights.value = lit;
  lastTraces.value = told;
  setTimeout(() => {
    const faded = new Map(lights.value);
    for (const [key, light] of changed) {
      if (faded.get(key) !== light) continue;
      if (light.state === "waiting") faded.set(key, { ...light, isFresh: false });
      else faded.delete(key);
    }
    lights.value = faded;
  }, LIGHT_MS);
}

function hear(event: GameEvent): void {
  const { kind, name = "", text = "", file, line, column } = event;
  if (kind === "trace" && traces.push(event) === 1) setTimeout(showTraces, 50);
  if (kind === "error" && !faults.value.some((fault) => fault.text === text)) {
    faults.value = [...faults.value, { code: name, severity: "error", text, file, line, column }];
  }
}

function forget(): void {
  traces = [];
  lights.value = new Map();
  lastTraces.value = new Map();
  faults.value = [];
}

export function watch(): void {
  const held = (player?.save() ?? {}) as { items?: string[]; checkpoints?: string[] };
  const listed = (names: string[] | undefined, value: string) =>
    (names ?? []).map((name) => ({ name, value, isHeld: true }));
  const now = [
    ...(player?.variables() ?? []),
    ...listed(held.items, "held"),
    ...listed(held.checkpoints, "reached"),
  ];
  if (JSON.stringify(now) !== JSON.stringify(watched.value)) watched.value = now;
}

async function load(stage: HTMLElement): Promise<void> {
  const { bundle } = await call<{ bundle: Bundle }>("bundle");
  faults.value = [];
  lights.value = new Map(); // rows may have moved
  if (await player?.reload(bundle)) return;
  if (player) tell("The play doesn't fit the game any more, so it has started again.");
  player?.destroy();
  player = undefined;
  player = await Player.mount(stage, bundle, { trace: true, onEvent: hear });
  isPlayable.value = true;
}

let loading = Promise.resolve();

/** Goes on in the game as it now is. */
export function reloadPlay(stage: HTMLElement): void {
  loading = loading.then(() => load(stage)).catch(complain);
}

export const snapshot = () => player?.save();

export function endReplay(): void {
  clearTimeout(stepTimer);
  replay.value = undefined;
}

export function restart(): void {
  endReplay();
  forget();
  player?.restart();
  player?.focus();
}

export async function playFrom(location: string): Promise<void> {
  try {
    const { save } = await call<{ save: Json }>("visit", { location });
    await loading;
    endReplay();
    forget();
    player?.load(save);
    player?.focus();
  } catch (error) {
    complain(error);
  }
}

export function showStep(at: number, goesOn = false): void {
  const steps = replay.value?.steps ?? [];
  const save = steps[at]?.save;
  clearTimeout(stepTimer);
  if (save === undefined) return;
  replay.value = { steps, at };
  player?.load(save);
  if (goesOn) stepTimer = setTimeout(() => showStep(at + 1, true), STEP_MS);
}

export async function playReplay(lines: string[], seed?: number): Promise<void> {
  try {
    const { steps } = await call<{ steps: Step[] }>("replay", { lines, seed });
    await loading;
    forget();
    replay.value = { steps, at: 0 };
    showStep(
      steps.findIndex(({ save }) => save !== undefined),
      true,
    );
  } catch (error) {
    complain(error);
  }
}
