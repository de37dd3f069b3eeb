// Keeps the app on the device, and serves it with no network. Seasons are not kept here.
//
// A file in a subfolder has a digest in its path, so versions lie side by side, and index.html
// alone says which one a page uses. A new index is kept only once all that it needs is here.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const INDEX = "index.html";

const address = (/** @type {string} */ path) => new URL(path, scope).href;
const openCache = () => caches.open(`teamsorter ${scope}`); // as in app/downloads.js

worker.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));

// The browser waits with this until no page is using an older version.
worker.addEventListener("activate", (event) => {
  event.waitUntil(forgetOlderVersions().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(keptOrFetched(event));
});

/** @param {FetchEvent} event */
async function keptOrFetched(event) {
  const path = event.request.url.slice(scope.length).replace(/[?#].*/, "") || INDEX;
  const kept = await openCache()
    .then((cache) => cache.match(address(path)))
    .catch(() => undefined);
  // Another site on the same host may have emptied the cache.
  if (!kept && path === INDEX) event.waitUntil(keepThisVersion());
  const response = kept ?? (await fetch(event.request));
  return path.endsWith("/app/worker.js") ? withThePolicy(response) : response;
}

/** The policy in the page's HTML does not bind a worker. @param {Response} response */
function withThePolicy({ body, status }) {
  const headers = { "Content-Type": "text/javascript", "Content-Security-Policy": RELEASE.policy };
  return new Response(body, { status, headers });
}

async function keepThisVersion() {
  const cache = await openCache();
  const keeping = Object.entries(RELEASE.integrities).map(async ([path, integrity]) => {
    if (path.includes("/") && (await cache.match(path))) return;
    await cache.put(path, await fetch(path, { integrity, cache: "no-cache" }));
  });
  await Promise.all(keeping);
  // Some hosts add to HTML, or redirect to it, so the index is checked by the version it names.
  const html = await (await fetch(INDEX, { cache: "no-cache" })).text();
  if (!html.includes(RELEASE.version)) throw new Error("The host has another version.");
  await cache.put(INDEX, new Response(html, { headers: { "Content-Type": "text/html" } }));
}

async function forgetOlderVersions() {
  const cache = await openCache();
  const kept = await cache.keys();
  if (worker.registration.installing || worker.registration.waiting) return; // a newer one will
  const wanted = new Set([INDEX, ...Object.keys(RELEASE.integrities)].map(address));
  for (const { url } of kept) {
    if (!wanted.has(url) && !url.startsWith(address(RELEASE.version))) await cache.delete(url);
  }
}
