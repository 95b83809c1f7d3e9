// A place in the game's JSON, whether or not anything stands there yet, and the edits of it.
import type { Edit, Node, Path, Position, Problem, Value } from "./api";
import { keyForm, markOf } from "./identity";
import { fileAt, fold, model, problems } from "./store";

export { keyForm };

export const isAtOrBefore = (a: Position, b: Partial<Position>) =>
  a.line < (b.line ?? 0) || (a.line === b.line && a.column <= (b.column ?? 0));

export class Spot {
  constructor(
    readonly file: string,
    readonly path: Path,
    readonly node?: Node,
    /** It stays the same while the entry is changed, moved or renamed: the key for lists and forms. */
    readonly id = [file, ...path.map((step) => markOf(undefined, step))].join("\n"),
  ) {}

  get exists(): boolean {
    return this.node !== undefined && this.node.value !== null;
  }

  get name(): string {
    return String(this.path.at(-1));
  }

  /** Where it is now. Unlike `id`, this means the same after the page is reloaded. */
  get address(): string {
    return JSON.stringify([this.file, ...this.path]);
  }

  get text(): string {
    return String(this.node?.value ?? "");
  }

  get truth(): boolean {
    return /^(1|true|yes)$/i.test(this.text.trim());
  }

  get isDictionary(): boolean {
    return this.node?.members !== undefined;
  }

  get members(): Spot[] {
    return (this.node?.members ?? []).map((node) => this.child(node.key ?? "", node));
  }

  /** A lone value counts as a list of one. */
  get items(): Spot[] {
    const nodes = this.node?.items ?? (this.node && this.text !== "" ? [this.node] : []);
    return nodes.map((node, index) => this.child(index, node));
  }

  get texts(): string[] {
    return this.items.map((item) => item.text);
  }

  child(step: string | number, node?: Node): Spot {
    return new Spot(this.file, [...this.path, step], node, `${this.id}\n${markOf(node, step)}`);
  }

  field(key: string): Spot {
    const node = this.node?.members?.find((member) => keyForm(member.key ?? "") === keyForm(key));
    return this.child(node?.key ?? key, node);
  }

  /** The deepest value that starts at or before the position. */
  descend(position: Partial<Position>): Spot {
    const nodes = this.node?.members ?? this.node?.items ?? [];
    const index = nodes.findLastIndex((node) => isAtOrBefore(node, position));
    const node = nodes[index];
    return node ? this.child(node.key ?? index, node).descend(position) : this;
  }

  holds(other: Spot | undefined): boolean {
    return other?.file === this.file && this.path.every((step, i) => other.path[i] === step);
  }

  set(value: Value): Edit {
    return { change: "set", file: this.file, path: this.path, value };
  }

  /** Leaves the key out when it has nothing to say. */
  setOrRemove(value: Value): Edit[] {
    const isEmpty = value === "" || value === false || (Array.isArray(value) && !value.length);
    if (!isEmpty) return [this.set(value)];
    return this.node ? [this.remove()] : [];
  }

  add(key: string, value: Value): Edit {
    return { change: "insert", file: this.file, path: [...this.path, key], value };
  }

  append(value: Value): Edit {
    return { change: "insert", file: this.file, path: [...this.path, this.items.length], value };
  }

  remove(): Edit {
    return { change: "remove", file: this.file, path: this.path };
  }

  rekey(key: string): Edit {
    return { change: "rekey", file: this.file, path: this.path, key };
  }

  wrap(key: string): Edit {
    return { change: "wrap", file: this.file, path: this.path, key };
  }

  swapWithNext(): Edit {
    return { change: "swap", file: this.file, path: this.path };
  }
}

export function roots(): Spot[] {
  return model.value.files
    .filter(({ tree }) => tree)
    .map((file) => new Spot(file.path, [], file.tree));
}

/** With what stands there now. */
export function spotOf(file: string, path: Path): Spot {
  return path.reduce(
    (spot, step) =>
      (typeof step === "number"
        ? spot.items[step]
        : spot.members.find((one) => one.name === step)) ?? spot.child(step),
    new Spot(file, [], fileAt(file)?.tree),
  );
}

/** A top-level key: in the first file that has it, or else in the main one. */
export function home(key: string): Spot {
  const fields = roots().map((root) => root.field(key));
  return fields.find((field) => field.node) ?? new Spot(model.value.files[0]?.path ?? "", [key]);
}

export const membersOf = (key: string) => roots().flatMap((root) => root.field(key).members);
export const itemsOf = (key: string) => roots().flatMap((root) => root.field(key).items);
export const named = (spots: Spot[], name: string | undefined) =>
  spots.find((spot) => name !== undefined && fold(spot.name) === fold(name));

export function spotAt(where: Partial<Problem>): Spot | undefined {
  return roots()
    .find((root) => root.file === where.file)
    ?.descend(where);
}

const MOST_PROBLEMS_PLACED = 200;

export function problemsIn(spot: Spot): Problem[] {
  return problems.value.slice(0, MOST_PROBLEMS_PLACED).filter((at) => spot.holds(spotAt(at)));
}

/** `stem`, or the first of `stem 2`, `stem 3`… that is free. */
export function freeName(stem: string, taken: string[], gap = " "): string {
  const keys = new Set(taken.map(fold));
  let name = stem;
  for (let count = 2; keys.has(fold(name)); count++) name = `${stem}${gap}${count}`;
  return name;
}

/** A path that is written in a file is relative to that file. */
export function beside(file: string, path: string): string {
  const parts = file.split("/").slice(0, -1);
  for (const part of path.split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}
