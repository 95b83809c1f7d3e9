// The page's copy of the game. The server changes it, one request at a time.
import { batch, computed, signal } from "@preact/signals";
import {
  type Catalogue,
  call,
  type Edit,
  type GameFile,
  type Kind,
  type Model,
  type Problem,
  Refusal,
} from "./api";
import { countAsUnsaved, unsavedCount } from "./turns";

const POLL_MS = 700;

// Both are set before anything is shown.
export const model = signal(undefined as unknown as Model);
export let catalogue: Catalogue;

export const notice = signal<{ text: string; isBad: boolean } | undefined>(undefined);
export const isConnected = signal(true);

/** A write that was refused as stale, waiting for the designer's choice. */
export const conflict = signal<{ text: string; settle(overwrite: boolean): void } | undefined>(
  undefined,
);

/** Fields that hold typing which isn't saved. Meanwhile nothing is reloaded under them. */
export const typists = signal<ReadonlySet<object>>(new Set());

const previewed = signal<Problem[] | undefined>(undefined);
export const problems = computed(() => previewed.value ?? model.value.problems);

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const withPlainLineEnds = (text: string) => text.replace(/\r\n?/g, "\n");
export const fold = (name: string) => name.trim().normalize("NFC").toLowerCase();
export const namesOf = (...kinds: Kind[]) => [
  ...new Set(kinds.flatMap((kind) => model.value.names[kind])),
];
export const hasName = (name: string, ...kinds: Kind[]) =>
  namesOf(...kinds).some((known) => fold(known) === fold(name));
export const fileAt = (path: string) => model.value.files.find((file) => file.path === path);

export function tell(text: string, isBad = false): void {
  notice.value = { text: sentence(text), isBad };
}

export function complain(error: unknown): void {
  tell(error instanceof Refusal ? error.message : "The editor's program can't be reached.", true);
}

function known(files = model.peek()?.files ?? []): Record<string, string> {
  return Object.fromEntries(files.map((file) => [file.path, file.version]));
}

/** The server leaves out the content of the files that the page already has. */
function adopt(next: Model): void {
  const files = next.files.map((file) => ("text" in file ? file : fileAt((file as GameFile).path)));
  batch(() => {
    previewed.value = undefined;
    model.value = { ...next, files: files as GameFile[] };
  });
}

let waitingPreview: Edit[] | undefined;
let queue: Promise<unknown> = Promise.resolve();

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

async function reload(): Promise<void> {
  const next = await call<Model>("model", { revision: model.peek()?.revision, known: known() });
  if (next.revision) adopt(next);
}

async function write(name: string, request: object, overwriting: object): Promise<boolean> {
  try {
    adopt(await call(name, { known: known(), ...request }));
    return true;
  } catch (error) {
    if (!(error instanceof Refusal && error.isStale)) throw error;
    const overwrites = await new Promise<boolean>((settle) => {
      conflict.value = { text: error.message, settle };
    });
    conflict.value = undefined;
    if (overwrites) adopt(await call(name, { ...overwriting, overwrite: true, known: known() }));
    else await reload();
    return overwrites;
  }
}

const save = (work: () => Promise<boolean>) => countAsUnsaved(inTurn(work));

function orComplain(result: Promise<boolean>): Promise<boolean> {
  return result.catch((error) => {
    previewed.value = undefined;
    complain(error);
    return false;
  });
}

/** Saves the edits as one step of undo. False if they were refused, which has then been said. */
export function edit(label: string, ...edits: Edit[]): Promise<boolean> {
  waitingPreview = undefined; // the save brings the same problems
  // A reload may come between now and this edit's turn, and must not hide that it is stale.
  const seen = unsavedCount.peek() === 0 ? model.peek().files : undefined;
  return orComplain(
    save(() => {
      const files = seen ?? model.peek().files;
      // To overwrite is to go back to the text that these edits were made for.
      const restores = files.flatMap(({ path: file, text }): Edit[] =>
        text !== null && edits.some((one) => one.file === file)
          ? [{ change: "text", file, text: withPlainLineEnds(text) }]
          : [],
      );
      const request = { label, edits, known: known(files) };
      return write("edit", request, { label, edits: [...restores, ...edits] });
    }),
  );
}

export function travel(way: "undo" | "redo"): Promise<boolean> {
  return orComplain(save(() => write(way, {}, {})));
}

/** Rejects with a Refusal. */
export function rename(kind: Kind, name: string, newName: string): Promise<boolean> {
  const request = { kind, name, newName };
  return save(() => write("rename", request, request));
}

/** Shows the problems that the game would have. While one is worked out, only the latest waits. */
export function preview(edits: Edit[]): void {
  const isWaiting = waitingPreview !== undefined;
  waitingPreview = edits;
  if (isWaiting) return;
  inTurn(async () => {
    if (!waitingPreview) return;
    const request = { edits: waitingPreview, known: known() };
    waitingPreview = undefined;
    const reply = await call<{ problems: Problem[] }>("preview", request);
    if (typists.peek().size > 0) previewed.value = reply.problems;
  }).catch(() => {}); // half-typed text may be refused; saving it will say why
}

export function setTyping(field: object, isTyping: boolean): void {
  if (typists.peek().has(field) === isTyping) return;
  const others = [...typists.peek()].filter((other) => other !== field);
  typists.value = new Set(isTyping ? [...others, field] : others);
  if (typists.peek().size === 0 && unsavedCount.peek() === 0) previewed.value = undefined;
}

async function poll(): Promise<void> {
  try {
    await inTurn(async () => typists.peek().size > 0 || reload());
    isConnected.value = true;
  } catch {
    isConnected.value = false;
  }
  setTimeout(poll, POLL_MS);
}

export async function connect(): Promise<void> {
  [catalogue] = await Promise.all([call<Catalogue>("catalogue"), reload()]);
  setTimeout(poll, POLL_MS);
}
