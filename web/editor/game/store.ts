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

const POLL_MS = 700;

// Both are set before anything is shown.
export const model = signal(undefined as unknown as Model);
export let catalogue: Catalogue;

export const notice = signal<{ text: string; isBad: boolean } | undefined>(undefined);
export const isConnected = signal(true);
export const unsavedCount = signal(0);

/** A write that was refused as stale, waiting for the designer's choice. */
export const conflict = signal<{ text: string; settle(overwrite: boolean): void } | undefined>(
  undefined,
);

/** Fields that hold typing which isn't saved. Meanwhile nothing is reloaded under them. */
export const typists = signal<ReadonlySet<object>>(new Set());

const previewed = signal<Problem[] | undefined>(undefined);
export const problems = computed(() => previewed.value ?? model.value.problems);

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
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

function known(): Record<string, string> {
  return Object.fromEntries((model.peek()?.files ?? []).map((file) => [file.path, file.version]));
}

/** The server leaves out the content of the files that the page already has. */
function adopt(next: Model): void {
  const files = next.files.map((file) => ("text" in file ? file : fileAt((file as GameFile).path)));
  batch(() => {
    previewed.value = undefined;
    model.value = { ...next, files: files as GameFile[] };
  });
}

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
    adopt(await call(name, { ...request, known: known() }));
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

async function save(work: () => Promise<boolean>): Promise<boolean> {
  unsavedCount.value++;
  try {
    return await inTurn(work);
  } finally {
    unsavedCount.value--;
  }
}

function orComplain(result: Promise<boolean>): Promise<boolean> {
  return result.catch((error) => {
    previewed.value = undefined;
    complain(error);
    return false;
  });
}

/** Saves the edits as one step of undo. False if they were refused, which has then been said. */
export function edit(label: string, ...edits: Edit[]): Promise<boolean> {
  return orComplain(
    save(() => {
      // To overwrite is to go back to the text that these edits were made for.
      const restores = [...new Set(edits.map(({ file }) => file))].flatMap((file): Edit[] => {
        const text = fileAt(file)?.text?.replaceAll("\r\n", "\n");
        return text === undefined ? [] : [{ change: "text", file, text }];
      });
      return write("edit", { label, edits }, { label, edits: [...restores, ...edits] });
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

let waitingPreview: Edit[] | undefined;

/** Shows the problems that the game would have. While one is worked out, only the latest waits. */
export function preview(edits: Edit[]): void {
  const isWaiting = waitingPreview !== undefined;
  waitingPreview = edits;
  if (isWaiting) return;
  inTurn(async () => {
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
