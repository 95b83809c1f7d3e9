// One game's corner of the browser's storage, or of memory where that is blocked.

function openStorage(): Storage | undefined {
  try {
    // A storage that is only full can still be read, so it is kept.
    if (localStorage.length === 0) {
      localStorage.setItem("questsmith", "");
      localStorage.removeItem("questsmith");
    }
    return localStorage;
  } catch {
    return undefined;
  }
}

export class Shelf {
  private storage = openStorage();
  private memory = new Map<string, string>();
  private prefix: string;

  constructor(tag: string) {
    this.prefix = `questsmith/${encodeURIComponent(tag)}/`;
  }

  get isBlocked(): boolean {
    return !this.storage;
  }

  names(): string[] {
    if (!this.storage) return [...this.memory.keys()];
    return Object.keys(this.storage)
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length));
  }

  read(name: string): string | undefined {
    return this.storage?.getItem(this.prefix + name) ?? this.memory.get(name);
  }

  /** False if there is no room; the old text then stays. */
  write(name: string, text: string): boolean {
    try {
      if (this.storage) this.storage.setItem(this.prefix + name, text);
      else this.memory.set(name, text);
      return true;
    } catch {
      return false;
    }
  }

  remove(name: string): void {
    this.storage?.removeItem(this.prefix + name);
    this.memory.delete(name);
  }
}
