// A plain file server for the built site, on a free port of this machine.

import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const DIST = process.env.NDLAB_SITE ?? join(import.meta.dirname, "../../dist");

export const PACKAGE = join(import.meta.dirname, "../../target/package");

/** Every test runs below the root, so that none passes only there. */
const BASE = "/course/week-1/";

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Site {
  url: string;
  /** Files served in place of the site's, or beside them. `null` makes one missing, and a promise makes it wait. */
  overrides: Map<string, string | null | Promise<undefined>>;
  /** The files asked for so far. */
  fetched: Set<string>;
  close(): void;
}

export async function serve(): Promise<Site> {
  const overrides: Site["overrides"] = new Map();
  const fetched = new Set<string>();
  const content = async (path: string) => {
    fetched.add(path);
    const override = await overrides.get(path);
    if (override === null) throw new Error("missing");
    return override ?? (await readFile(join(DIST, path)));
  };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    const path = pathname.startsWith(BASE) ? pathname.slice(BASE.length) || "index.html" : "outside the site";
    content(path).then(
      (body) => response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE}`,
    overrides,
    fetched,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** The size of all that has been fetched, each file packed apart. */
export function fetchedBytes(site: Site, pack: (file: Buffer) => Buffer): number {
  return [...site.fetched].reduce((sum, path) => sum + pack(readFileSync(join(DIST, path))).length, 0);
}
