// Tells which entry of a file's new version is which of its old one, so that whatever is open,
// selected or being typed in stays with its entry while others come, go, move and are renamed.
//
// Each value has a mark, unlike those of its siblings, and hands it on to the value that it becomes.
// Siblings are paired by their keys; then those that are just the same; then those most alike.
import type { GameFile, Node, Path, Row } from "./api";

const marks = new WeakMap<object, string>();
let markCount = 0;

/** The format's own keys match whatever their case, spaces and underscores. */
export const keyForm = (key: string) => key.replace(/[ _]/g, "").toLowerCase();

/** One that has been there from the start, or isn't there yet, goes by its key or its index. */
export const markOf = (entry: object | undefined, step: string | number) =>
  (entry && marks.get(entry)) ?? keyForm(String(step));

interface Likeness<Entry> {
  keyOf(entry: Entry): string | undefined;
  /** All that it holds. */
  partsOf(entry: Entry): string[];
}

const MOST_COMPARISONS = 10_000;

/** For each new entry, the index of the old one that it was. */
function pair<Entry>(olds: Entry[], news: Entry[], { keyOf, partsOf }: Likeness<Entry>) {
  const was: (number | undefined)[] = news.map(() => undefined);
  const free = new Set(olds.keys());
  const unpaired = () => [...news.keys()].filter((at) => was[at] === undefined);
  const join = (old: number | undefined, at: number) => {
    if (old !== undefined && was[at] === undefined && free.delete(old)) was[at] = old;
  };
  const joinEqual = (textOf: (entry: Entry) => string | undefined) => {
    const byText = new Map<string | undefined, number[]>();
    for (const old of free) {
      const text = textOf(olds[old] as Entry);
      if (text !== undefined) byText.set(text, [...(byText.get(text) ?? []), old]);
    }
    const texts = new Map(unpaired().map((at) => [at, textOf(news[at] as Entry)]));
    // Of twins, one that has kept its place is itself.
    for (const [at, text] of texts) if (byText.get(text)?.includes(at)) join(at, at);
    for (const [at, text] of texts) for (const old of byText.get(text) ?? []) join(old, at);
  };
  joinEqual(keyOf);
  joinEqual((entry) => partsOf(entry).join("\n"));

  const rest = unpaired();
  const isOnlyChanged = olds.length === news.length;
  const candidates = (rest.length * free.size > MOST_COMPARISONS ? [] : rest).flatMap((at) => {
    const parts = new Set(partsOf(news[at] as Entry));
    return [...free].map((old) => {
      const own = partsOf(olds[old] as Entry);
      const shared = own.filter((part) => parts.has(part)).length;
      const share = shared / Math.max(own.length, parts.size, 1);
      return { old, at, score: share + (isOnlyChanged && old === at ? 0.5 : 0) };
    });
  });
  for (const { old, at, score } of candidates.sort((a, b) => b.score - a.score))
    if (score >= 0.5) join(old, at);
  return was;
}

const childrenOf = (node: Node | undefined) => node?.members ?? node?.items ?? [];

const leavesOf = (node: Node, prefix = ""): string[] =>
  childrenOf(node).length === 0
    ? [`${prefix}=${node.value}`]
    : childrenOf(node).flatMap((child, at) => leavesOf(child, `${prefix}/${child.key ?? at}`));

const NODES: Likeness<Node> = { keyOf: (node) => node.key, partsOf: (node) => leavesOf(node) };
const ROWS: Likeness<Row> = {
  keyOf: () => undefined,
  partsOf: (row) => row.blocks.map(({ text }) => text),
};

/** Gives the pairs. */
function handOn<Entry extends object>(olds: Entry[], news: Entry[], likeness: Likeness<Entry>) {
  const oldMarks = olds.map((old, at) => markOf(old, likeness.keyOf(old) ?? at));
  const taken = new Set(oldMarks);
  return pair(olds, news, likeness).flatMap((old, at) => {
    const entry = news[at] as Entry;
    const plain = markOf(undefined, likeness.keyOf(entry) ?? at);
    const unused = () => (taken.has(plain) ? `${plain} ${++markCount}` : plain);
    marks.set(entry, oldMarks[old ?? -1] ?? unused());
    taken.add(plain);
    return old === undefined ? [] : [[olds[old] as Entry, entry] as const];
  });
}

/** Keys such as "Go on" and "go_on" have one form, and are two entries all the same. */
function markTwins(node: Node): void {
  const seen = new Set<string>();
  childrenOf(node).forEach((child, at) => {
    if (seen.has(markOf(child, child.key ?? at))) marks.set(child, `twin ${++markCount}`);
    seen.add(markOf(child, child.key ?? at));
    markTwins(child);
  });
}

function markTree(old: Node, next: Node): void {
  for (const [was, is] of handOn(childrenOf(old), childrenOf(next), NODES)) markTree(was, is);
}

export function carryIdentities(old: GameFile | undefined, next: GameFile): void {
  if (old?.tree && next.tree) markTree(old.tree, next.tree);
  if (next.tree) markTwins(next.tree);
  if (old?.rows && next.rows) handOn(old.rows, next.rows, ROWS);
}

/** Where the value at that path has got to. What wasn't there stays below its parent. */
export function followPath(old: Node | undefined, next: Node, path: Path): Path | undefined {
  const [step, ...rest] = path;
  const child = childrenOf(old).find((one, at) => (one.key ?? at) === step);
  if (step === undefined || !child) return path;
  const mark = markOf(child, step);
  const at = childrenOf(next).findIndex((one, at) => markOf(one, one.key ?? at) === mark);
  const heir = childrenOf(next)[at];
  const below = heir && followPath(child, heir, rest);
  return below && [heir.key ?? at, ...below];
}

export function followRow(old: Row[], next: Row[], row: number): number | undefined {
  const at = next.findIndex((one, at) => markOf(one, at) === markOf(old[row], row));
  return at < 0 ? undefined : at;
}
