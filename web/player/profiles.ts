// Profiles, in the JSON of docs/saves.md. Every change reads its profile afresh, so that two tabs
// lose nothing of each other's, and keeps the members that aren't known here.
import type { Shelf } from "./shelf";
import type { Json } from "./trees";

const FORMAT = 1;
const LONGEST_NAME = 200;

export interface Slot {
  location: string;
  percent?: Json;
  time?: Json;
  day?: Json;
  snapshot: Json;
}

export interface Profile {
  format: number;
  name: string;
  id: string;
  best_day?: Json;
  slots: Record<string, Slot>;
}

/** Its message is for the player, without its capital and full stop. */
export class Refusal extends Error {}
class Damage extends Refusal {}

export function whole(value: Json | undefined): number {
  return Number.isSafeInteger(value) ? (value as number) : 0;
}

function isDictionary(value: unknown): value is Record<string, Json> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function parse(text: string, subject: string): Profile {
  let root: unknown;
  try {
    root = JSON.parse(text);
  } catch {
    root = undefined;
  }
  const format = isDictionary(root) ? whole(root.format) : 0;
  if (format > FORMAT) {
    throw new Refusal(
      `${subject} has format ${format}, from a newer Questsmith; this page reads format ${FORMAT}`,
    );
  }
  const isWhole =
    isDictionary(root) &&
    format > 0 &&
    typeof root.name === "string" &&
    isDictionary(root.slots) &&
    Object.values(root.slots).every(
      (slot) =>
        isDictionary(slot) && typeof slot.location === "string" && isDictionary(slot.snapshot),
    );
  if (!isWhole) throw new Damage(`${subject} is damaged, or isn't a Questsmith profile`);
  return root as Profile;
}

/** Unicode's case folding, in NFC. Only the dotless i doesn't fold by way of its capital. */
export function fold(name: string): string {
  const foldOne = (letter: string) => letter.toLowerCase().toUpperCase().toLowerCase();
  return name.trim().normalize("NFD").replace(/[^ı]/gu, foldOne).normalize("NFC");
}

function checkName(name: string): void {
  if (name === "") throw new Refusal("a profile's name can't be empty");
  if (new Blob([name]).size > LONGEST_NAME) {
    throw new Refusal(`a profile's name can be at most ${LONGEST_NAME} bytes long`);
  }
  if (/[\p{Cc}\u2028-\u202e\u2066-\u2069]/u.test(name)) {
    throw new Refusal("a profile's name can't hold control characters");
  }
}

export class Profiles {
  constructor(
    private shelf: Shelf,
    private hash: (text: string) => bigint,
    private warn: (text: string) => void,
  ) {}

  /** Sorted by name. One that can't be read goes by its id. */
  list(): { name: string; profile?: Profile; problem?: string }[] {
    const ids = this.shelf.names().flatMap((file) => /^(\w+)\.json$/.exec(file)?.[1] ?? []);
    const entries = ids.map((id) => {
      try {
        const profile = this.readId(id, id) as Profile;
        return { name: profile.name, profile };
      } catch (refusal) {
        return { name: id, problem: (refusal as Refusal).message };
      }
    });
    return entries.sort((a, b) => a.name.localeCompare(b.name));
  }

  read(name: string): Profile | undefined {
    return this.readId(this.idOf(name), name);
  }

  create(name: string): void {
    const old = this.read(name);
    if (old) throw new Refusal(`there is already a profile named '${old.name}'`);
    this.write(this.empty(name));
  }

  remove(name: string): void {
    const isId = this.list().some((entry) => entry.problem && entry.name === name);
    this.shelf.remove(`${isId ? name : this.idOf(name)}.json`);
  }

  /** Creates the profile if need be. A damaged one is first set aside. */
  change(name: string, edit: (profile: Profile) => void): void {
    let profile: Profile | undefined;
    try {
      profile = this.read(name);
    } catch (refusal) {
      if (!(refusal instanceof Damage)) throw refusal;
      this.setAside(`${this.idOf(name)}.json`);
    }
    profile ??= this.empty(name);
    edit(profile);
    this.write(profile);
  }

  /** Adds a profile from a file, and gives its name: a new one, if its own has other saves here. */
  import(fileName: string, text: string): string {
    const profile = parse(text, `the file '${fileName}'`);
    const slots = JSON.stringify(profile.slots);
    const isFree = (name: string) => {
      if (this.shelf.read(`${this.idOf(name)}.json`) === undefined) return true;
      const old = this.list().find((entry) => fold(entry.name) === fold(name))?.profile;
      return old && !old.best_day && ["{}", slots].includes(JSON.stringify(old.slots));
    };
    let name = profile.name;
    for (let number = 2; !isFree(name); number++) name = `${profile.name} ${number}`;
    this.write({ ...profile, ...this.empty(name), slots: profile.slots });
    return name;
  }

  private idOf(name: string): string {
    return BigInt.asUintN(64, this.hash(fold(name)))
      .toString(16)
      .padStart(16, "0");
  }

  private empty(name: string): Profile {
    checkName(name.trim());
    return { format: FORMAT, name: name.trim(), id: this.idOf(name), slots: {} };
  }

  private readId(id: string, name: string): Profile | undefined {
    const text = this.shelf.read(`${id}.json`);
    return text === undefined ? undefined : parse(text, `the profile '${name}'`);
  }

  private write(profile: Profile): void {
    this.put(`${this.idOf(profile.name)}.json`, JSON.stringify(profile));
  }

  private put(file: string, text: string): void {
    if (!this.shelf.write(file, text)) {
      throw new Refusal("the browser's storage is full; download a profile and delete it here");
    }
  }

  private setAside(file: string): void {
    let number = 1;
    while (this.shelf.read(`${file}.damaged-${number}`) !== undefined) number++;
    this.put(`${file}.damaged-${number}`, this.shelf.read(file) ?? "");
    this.warn("The profile was damaged, so it starts anew. The browser still has the old one.");
  }
}
