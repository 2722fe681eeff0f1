// Keeps one whole build of the site for use offline. A newer build waits until the user asks for it.
declare const self: ServiceWorkerGlobalScope;
/** Set by the build. The page is carried here, so a host's stale copy can never be paired with newer files. */
declare const BUILD: { version: string; page: string; integrities: Record<string, string> };

const { version, page, integrities } = BUILD;
const { scope } = self.registration;
// Other sites, and other copies of this one, may share the origin.
const PREFIX = `adaboost-lab ${scope} `;
const CACHE = PREFIX + version;

async function keepFiles(): Promise<void> {
  const requests = Object.entries(integrities).map(
    ([url, integrity]) => new Request(url, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

/** Tabs that still show an older build fetch its files on demand, so those stay until one tab is left. */
async function dropOlderBuilds(): Promise<void> {
  if ((await self.clients.matchAll()).length > 1) return;
  const builds = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(builds.slice(0, builds.indexOf(CACHE)).map((name) => caches.delete(name)));
}

async function keptOrFetched(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName: CACHE })) ?? (await caches.match(request)) ?? fetch(request);
}

self.oninstall = (event) => event.waitUntil(keepFiles());
self.onactivate = (event) => event.waitUntil(self.clients.claim());
self.onmessage = (event) => event.waitUntil(event.data === "take-over" ? self.skipWaiting() : dropOlderBuilds());
self.onfetch = (event) => {
  const [path] = event.request.url.replace(scope, "").split(/[?#]/);
  if (path === "" || path === "index.html") {
    event.respondWith(new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  } else if (path.startsWith("assets/") || Object.hasOwn(integrities, path)) {
    event.respondWith(keptOrFetched(event.request));
  }
};

export {};
