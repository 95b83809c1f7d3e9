// Web sites on this machine, for what a page on a disk can't do: share storage, or frame another.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";

/** Serves one page, at an origin of its own, until the test ends. Gives its address. */
export async function serveHtml(test: TestContext, html: string | Buffer): Promise<string> {
  const server = createServer((_, response) =>
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(html),
  );
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  test.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

export function serve(test: TestContext, file: string): Promise<string> {
  return serveHtml(test, readFileSync(file));
}

/** A long page with `middle` in its first screen, and a field above that. */
export function longPage(middle: string): string {
  return `<!doctype html><link rel=icon href="data:,"><body style="margin: 0; height: 4000px">
    <input style="display: block; height: 90px">${middle}`;
}
