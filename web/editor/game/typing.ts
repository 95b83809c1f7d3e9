// What has been typed and isn't in the files yet. It leaves this list in only two ways: the server
// says that it is saved, or the designer takes it back. Until then it is in the browser's storage
// too, and on the screen: in its field or, without one, in the list of what isn't saved.
import { signal } from "@preact/signals";
import { type Clash, type Edit, Refusal } from "./api";
import {
  type Base,
  type Change,
  type Choice,
  changeOf,
  endPreview,
  isConnected,
  model,
  reasonFor,
  reload,
  sentence,
  write,
} from "./store";
import { afterSaves, countAsUnsaved, unsavedCount } from "./turns";
import { forget, inherit, keep } from "./vault";

const POLL_MS = 700;

/** What outlasts the page. */
export interface Kept {
  id: string;
  /** Its field's. */
  label: string;
  /** By which its field knows it again. */
  place: string;
  text: string;
  /** What the field held before. */
  was: string | undefined;
  /** Missing if the page itself refuses the text. */
  change?: Change;
  /** Why it couldn't be saved. */
  fault?: string;
}

export interface Typing extends Kept {
  state: "open" | "saving" | "failed";
  clashes?: Clash[];
  /** Of the game, when it was last tried. */
  revision?: string;
  /** What shows it. */
  field?: object;
  /** Its field shows it beside the box, which is free for more. */
  isAside?: boolean;
  /** How its text becomes edits, of which version of the game, and in which form. */
  source?: { toEdits(text: string): Edit[]; files: Base[]; form: string };
}

/** In the order in which they were begun. Its members are changed in place, by `update`. */
export const typings = signal<readonly Typing[]>([]);

export const isTyping = () => typings.peek().some(({ state }) => state === "open");

export function update(typing: Typing, changes: Partial<Typing> = {}): void {
  Object.assign(typing, changes);
  const all = typings.peek();
  typings.value = all.includes(typing) ? [...all] : [...all, typing];
  keep(typing);
}

export function drop(typing: Typing): void {
  typings.value = typings.peek().filter((other) => other !== typing);
  forget(typing);
  if (!isTyping()) endPreview();
}

/** Works out the edits that would save it. */
export function plan(typing: Typing): Pick<Typing, "change" | "fault"> {
  const { source, label, text, change, fault } = typing;
  if (!source) return { change, fault };
  try {
    const edits = source.toEdits(text);
    return { change: changeOf(`Change “${label}”`, edits, source.files), fault: undefined };
  } catch (error) {
    return { change: undefined, fault: sentence((error as Error).message) };
  }
}

/** More was typed while `text` was being saved, so that is what the rest is a change of. */
function goOnFrom(typing: Typing, [first]: Edit[]): void {
  const { source } = typing;
  if (first?.change !== "text" || !source) {
    update(typing, { was: undefined });
  } else {
    source.files = [{ path: first.file, version: "", text: first.text }];
    update(typing, { was: first.text, ...plan(typing) });
  }
}

async function send(typing: Typing, choice?: Choice): Promise<void> {
  const { change, text } = typing;
  typing.revision = model.peek().revision;
  const isSame = () => typing.text === text && typing.state !== "open";
  const isWanted = () => typings.peek().includes(typing);
  try {
    if (!change) throw new Refusal(typing.fault ?? "this can't be saved");
    await write(change, choice, () => {
      if (isSame()) drop(typing);
      else if (isWanted()) goOnFrom(typing, change.edits);
    });
  } catch (error) {
    const clashes = error instanceof Refusal && error.clashes.length ? error.clashes : undefined;
    const fault = reasonFor(error);
    const isNews = typing.state !== "failed" || typing.fault !== fault || clashes;
    if (!isSame() || !isWanted() || !isNews) return;
    update(typing, { state: "failed", fault, clashes });
    if (!isTyping()) endPreview();
  }
}

/** Its edits are worked out when its turn comes, from what earlier saves have left. */
export function save(typing: Typing, choice?: Choice): void {
  update(typing, { state: "saving" });
  afterSaves(() => {
    if (typing.state !== "saving" || !typings.peek().includes(typing)) return;
    if (typing.text === typing.was) return drop(typing);
    update(typing, plan(typing));
    countAsUnsaved(send(typing, choice));
  });
}

/** Takes over what was left unsaved when a tab was closed or reloaded. */
export async function recover(): Promise<void> {
  for (const kept of await inherit()) {
    if (kept.text === kept.was) forget(kept);
    else update({ ...kept, state: "failed", fault: kept.fault ?? "It is waiting to be saved" });
  }
}

async function saveWhatWaits(): Promise<void> {
  await recover();
  for (const typing of typings.peek()) {
    const isAsked = typing.clashes && typing.revision === model.peek().revision;
    const waits = typing.state === "failed" && typing.change && !isAsked;
    if (!waits || unsavedCount.peek() > 0 || !typings.peek().includes(typing)) continue;
    await send(Object.assign(typing, plan(typing)));
    await new Promise((drawn) => setTimeout(drawn));
  }
}

/** Nothing is reloaded under typing that is still going on. */
export async function poll(): Promise<void> {
  isConnected.value = await reload(() => !isTyping()).then(
    () => true,
    () => false,
  );
  if (isConnected.peek()) await saveWhatWaits();
  setTimeout(poll, POLL_MS);
}
