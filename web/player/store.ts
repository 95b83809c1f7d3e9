// The view's store: profiles and settings in the browser, and profiles as files.
import type { Bundle } from "./assets";
import type { Engine, Imports, Pointer } from "./engine";
import { type Profile, Profiles, Refusal, type Slot, whole } from "./profiles";
import { Shelf } from "./shelf";
import type { Json } from "./trees";

/** By the view's numbers for them. */
const SLOT_KEYS = ["autosave", "1", "2", "3"];

export interface StoreListener {
  tell(text: string, isWarning: boolean): void;
  useProfile(name: string): void;
}

function dateOf(time: number): string | undefined {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return time ? new Date(1000 * time).toLocaleString(undefined, style) : undefined;
}

function reachDay(profile: Profile, day: number): void {
  if (day > whole(profile.best_day)) profile.best_day = day;
}

export class Store {
  private shelf: Shelf;
  private profiles: Profiles;

  constructor(
    private engine: Engine,
    private bundle: Bundle,
    private listener: StoreListener,
  ) {
    this.shelf = new Shelf(bundle.tag);
    this.profiles = new Profiles(
      this.shelf,
      (text) => engine.lend(text, engine.c.hash_text),
      (text) => listener.tell(text, true),
    );
  }

  get settings(): string | undefined {
    return this.shelf.read("settings");
  }

  get warning(): string | undefined {
    if (!this.shelf.isBlocked) return undefined;
    return "This browser's storage is blocked, so saves last only while the page is open. Download them to keep them.";
  }

  imports(): Imports {
    const { engine, profiles } = this;
    // The first argument is a profile's name, and the answer is NULL or why it failed.
    const refusable =
      (work: (name: string, ...rest: number[]) => void) =>
      (name: Pointer, ...rest: number[]) => {
        try {
          work(engine.text(name), ...rest);
          return 0;
        } catch (error) {
          if (error instanceof Refusal) return engine.reply(error.message);
          throw error;
        }
      };
    return {
      keep_settings: (settings) => this.shelf.write("settings", engine.text(settings)),
      list_profiles: () => this.list(),
      create_profile: refusable((name) => profiles.create(name)),
      remove_profile: refusable((name) => profiles.remove(name)),
      save: refusable(this.save.bind(this)),
      load: refusable(this.load.bind(this)),
      lose_run: refusable((name, day) =>
        profiles.change(name, (profile) => {
          profile.slots = {};
          reachDay(profile, day);
        }),
      ),
      download: (name) => this.download(engine.text(name)),
      upload: () => this.upload(),
    };
  }

  private list(): void {
    const { engine } = this;
    for (const { name, problem, profile } of this.profiles.list()) {
      const [newest] = SLOT_KEYS.flatMap((key) => profile?.slots[key] ?? []).sort(
        (a, b) => whole(b.time) - whole(a.time),
      );
      engine.lendTwo(name, problem, (a, b) =>
        engine.c.add_profile(a, b, whole(newest?.day), whole(profile?.best_day)),
      );
      SLOT_KEYS.forEach((key, number) => {
        const slot = profile?.slots[key];
        if (!slot) return;
        engine.lendTwo(slot.location, dateOf(whole(slot.time)), (location, date) =>
          engine.c.add_slot(number, location, date, whole(slot.time), whole(slot.percent)),
        );
      });
    }
  }

  private save(name: string, number: number, play: Pointer): void {
    const { engine } = this;
    engine.c.put_summary(play);
    const summary = engine.received<Omit<Slot, "snapshot">>();
    engine.c.put_snapshot(play);
    const snapshot = engine.received<Json>();
    const time = Math.floor(Date.now() / 1000);
    this.profiles.change(name, (profile) => {
      profile.slots[SLOT_KEYS[number] as string] = { ...summary, time, snapshot };
      reachDay(profile, whole(summary.day));
    });
  }

  private load(name: string, number: number, play: Pointer): void {
    const key = SLOT_KEYS[number] as string;
    const slot = this.profiles.read(name)?.slots[key];
    if (!slot) throw new Refusal(`slot ${key} of the profile '${name}' is empty`);
    this.engine.send(slot.snapshot);
    if (!this.engine.c.load(play)) throw new Refusal("the save can't be loaded");
  }

  private explain(error: unknown): void {
    const { message } = error as Error;
    this.listener.tell(`${message.charAt(0).toUpperCase()}${message.slice(1)}.`, true);
  }

  private download(name: string): void {
    try {
      const profile = this.profiles.read(name);
      if (!profile) throw new Refusal("there is nothing to download yet");
      const file = new Blob([`${JSON.stringify(profile)}\n`], { type: "application/json" });
      const link = document.createElement("a");
      link.href = URL.createObjectURL(file);
      link.download = `${this.bundle.title} - ${profile.name}.json`;
      link.click();
      URL.revokeObjectURL(link.href);
    } catch (error) {
      this.explain(error);
    }
  }

  private upload(): void {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
    input.onchange = async () => {
      const file = input.files?.[0];
      if (!file) return;
      try {
        const name = this.profiles.import(file.name, await file.text());
        this.listener.useProfile(name);
        this.listener.tell(`The file's saves are now in the profile '${name}'.`, false);
      } catch (error) {
        this.explain(error);
      }
    };
    input.click();
  }
}
