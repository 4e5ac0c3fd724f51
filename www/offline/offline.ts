// The service worker. It keeps one whole version of the site, and serves that when the network or the server fails.

declare const self: ServiceWorkerGlobalScope;
declare const SITE_FILES: string[];
declare const SITE_VERSION: string;

// Several copies of the site may share an origin, and so its caches.
const family = `ndlab ${self.registration.scope} `;
const current = family + SITE_VERSION;

async function keepSite(): Promise<void> {
  const cache = await caches.open(current);
  await cache.addAll(SITE_FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOlderVersions(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== current);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  // File names carry no hash, so the browser must ask whether its copy is still current.
  const fresh = await fetch(request, { cache: "no-cache" }).catch(() => undefined);
  if (fresh && fresh.status < 500) return fresh;
  const file = new URL(request.url).pathname.endsWith("/") ? new URL("index.html", request.url) : request;
  const kept = await caches.match(file, { cacheName: current, ignoreSearch: true, ignoreVary: true });
  return kept ?? fresh ?? Response.error();
}

self.addEventListener("install", (event) => {
  event.waitUntil(keepSite());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(dropOlderVersions());
});
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") {
    event.respondWith(answer(event.request));
  }
});

export {};
