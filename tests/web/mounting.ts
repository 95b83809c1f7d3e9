// The player inside another page.
import { dirname, join } from "node:path";
import type { TestContext } from "node:test";
import { buildSync } from "esbuild";
import type { Page } from "playwright-core";
import type { Player } from "../../web/player/player";
import { newTab } from "./playing";
import { program } from "./program";
import { longPage, serveHtml } from "./site";

declare global {
  const qs: { Player: typeof Player };
}

/** A long page with `qs.Player`, and an empty `main` to mount it in. */
export async function openHost(test: TestContext): Promise<Page> {
  const [script, styles] = buildSync({
    entryPoints: ["web/player/player.ts"],
    outdir: "unwritten",
    write: false,
    bundle: true,
    globalName: "qs",
    loader: { ".gz": "binary", ".woff2": "dataurl" },
    alias: { "engine.wasm.gz": join(dirname(program), "wasm/engine.wasm.gz") },
    target: "es2022",
  }).outputFiles.map((file) => file.text);
  const html = `<style>${styles}</style><script>${script}</script><main style="height: 360px">`;
  const page = await newTab(test);
  await page.goto(await serveHtml(test, longPage(html)));
  return page;
}
