// A running `questsmith edit`, for tests.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { program } from "../web/program";

/** Gives its address. When the test ends it is stopped, and must end well. */
export async function serve(
  t: { after(end: () => unknown): unknown },
  game: string,
): Promise<string> {
  const server = spawn(program, ["edit", game, "--port", "0", "--no-browser"]);
  const ended = once(server, "close");
  let complaints = "";
  server.stderr.on("data", (text) => {
    complaints += text;
  });
  t.after(async () => {
    server.kill("SIGINT");
    assert.deepEqual(await ended, [0, null], complaints);
  });
  for await (const line of createInterface(server.stdout)) return line;
  throw new Error(complaints);
}

export const read = (game: string, path = "game.json") => readFileSync(join(game, path), "utf8");
