// The questsmith program, for tests that are written in TypeScript.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Bundle } from "../../web/player/assets";

export const program = resolve(process.argv[2] ?? "build/questsmith");

/** A temporary folder. */
export const work = mkdtempSync(join(tmpdir(), "questsmith-"));
process.on("exit", () => rmSync(work, { recursive: true, force: true }));

/** Its standard output. Throws unless it succeeds. */
export function questsmith(words: string[], input = ""): string {
  const env = { ...process.env, XDG_DATA_HOME: join(work, "data") };
  return execFileSync(program, words, { input, env, encoding: "utf8", stdio: "pipe" });
}

/** The hashes that a script's `state` commands print. */
export function hashesOf(game: string, lines: string[], flags: string[] = []): string[] {
  return questsmith(["run", game, "--json", ...flags], `${lines.join("\n")}\n`)
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).hash ?? []);
}

let count = 0;

/** Writes files to a new folder. What is neither text nor bytes is written as JSON. */
export function makeGame(files: Record<string, unknown>): string {
  const folder = join(work, `game-${++count}`);
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
  }
  return folder;
}

/** Gives the page's path. */
export function exportGame(game: string): string {
  const page = join(work, `page-${++count}.html`);
  questsmith(["export", game, "-o", page]);
  return page;
}

export function bundleOf(page: string): Bundle {
  return JSON.parse(/<script id="game"[^>]*>([^<]*)/.exec(readFileSync(page, "utf8"))?.[1] ?? "");
}
