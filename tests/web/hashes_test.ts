// Every example's play scripts pass through the same states in three builds: the program under test
// (clang's, with the `test` preset), gcc's, and the WebAssembly runtime that exported pages hold.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { bundleOf, exportGame, hashesOf, program } from "./program";

const built = join(dirname(program), "tests");
const replay = new WebAssembly.Module(readFileSync(join(built, "replay.wasm")));

/** With as much of WASI as standard input and output need. Node's own crashes as memory grows. */
function runWasm(input: Buffer): string {
  let output = "";
  let taken = 0;
  const transfer =
    (move: (bytes: Buffer) => number) =>
    (_file: number, vectors: number, count: number, total: number) => {
      const memory = Buffer.from((instance.exports.memory as WebAssembly.Memory).buffer);
      let moved = 0;
      for (let at = vectors; at < vectors + 8 * count; at += 8) {
        const start = memory.readUInt32LE(at);
        moved += move(memory.subarray(start, start + memory.readUInt32LE(at + 4)));
      }
      memory.writeUInt32LE(moved, total);
      return 0;
    };
  const system: Record<string, unknown> = {
    fd_read: transfer((bytes) => {
      const length = input.copy(bytes, 0, taken);
      taken += length;
      return length;
    }),
    fd_write: transfer((bytes) => {
      output += bytes.toString();
      return bytes.length;
    }),
    // Without utf8proc, the runner matches text outside ASCII exactly as it is spelt.
    utf8proc_iterate: () => 1,
    utf8proc_decompose: () => -1,
    fd_fdstat_get: () => 1,
    fd_seek: () => 1,
  };
  const imports = new Proxy(system, {
    get: (_, name: string) => system[name] ?? (() => assert.fail(`${name} was called`)),
  }) as WebAssembly.ModuleImports;
  const instance = new WebAssembly.Instance(replay, {
    env: imports,
    wasi_snapshot_preview1: imports,
  });
  (instance.exports._start as () => void)();
  return output;
}

const games = readdirSync("examples").filter((name) => existsSync(`examples/${name}/tests`));
assert.ok(games.length >= 2);

for (const game of games.map((name) => `examples/${name}`)) {
  const image = inflateSync(Buffer.from(bundleOf(exportGame(game)).image, "base64"));
  for (const name of readdirSync(`${game}/tests`).filter((file) => file.endsWith(".play"))) {
    test(`${game}/tests/${name}`, () => {
      const lines = readFileSync(`${game}/tests/${name}`, "utf8")
        .split("\n")
        .filter((line) => !/^\s*(#|$|state$)/.test(line));
      const expected = hashesOf(
        game,
        lines.flatMap((line) => [line, "state"]),
      );
      assert.equal(expected.length, lines.length);
      const size = new Uint8Array(Uint32Array.of(image.length).buffer);
      const input = Buffer.concat([size, image, Buffer.from(lines.join("\n"))]);
      const fromGcc = execFileSync(join(built, "replay-gcc"), { input, encoding: "utf8" });
      assert.deepEqual(fromGcc.trim().split("\n"), expected, "gcc differs");
      assert.deepEqual(runWasm(input).trim().split("\n"), expected, "WebAssembly differs");
    });
  }
}
