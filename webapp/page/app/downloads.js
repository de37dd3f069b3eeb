// Gets the packs and the snapshot of Python, from this device if they are on it.

/** @typedef {{path: string, size: number}} Pack */
/** @typedef {{packs: Record<string, Pack>, later_libraries: string[]}} Release */

const NO_NETWORK =
  "Part of Team Sorter has yet to be downloaded. Nothing was changed. " +
  "Connect to the internet and try again, or load this page again.";
const MOST_SILENT_MILLISECONDS = 30_000;
const BYTES_LEFT_FOR_SEASONS = 200e6;

/** The service worker deletes what has such a key once this version is gone. @param {string} name */
const keyInThisVersion = (name) => new URL(name, import.meta.url);

// A snapshot is trusted only in the browser that took it.
const SNAPSHOT_KEY = keyInThisVersion(`snapshot?${encodeURIComponent(navigator.userAgent)}`);

/**
 * Uses the cache that the service worker fills. Where there is none, or it is full, the app still
 * works, but starts more slowly.
 * @template T
 * @param {(cache: Cache) => Promise<T>} use
 */
async function inCache(use) {
  try {
    return await use(await caches.open(`teamsorter ${new URL("./", location.href)}`));
  } catch {
    return undefined;
  }
}

/** @param {string | URL} key */
const kept = (key) => inCache(async (cache) => (await cache.match(key))?.blob());

/** Keeps what only makes the next start quicker. @param {URL} key @param {Blob} blob */
function keepIfThereIsRoom(key, blob) {
  return inCache(async (cache) => {
    await cache.delete(key, { ignoreSearch: true });
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    if (quota - usage > blob.size + BYTES_LEFT_FOR_SEASONS)
      await cache.put(key, new Response(blob));
  });
}

export const fetchSnapshot = () => kept(SNAPSHOT_KEY);

/** @param {Blob} snapshot */
export const keepSnapshot = (snapshot) => keepIfThereIsRoom(SNAPSHOT_KEY, snapshot);

/** @returns {Promise<Release>} */
export function fetchRelease() {
  return orNoNetwork(fetch(new URL("../release.json", import.meta.url)).then((got) => got.json()));
}

/** Returns a pack, decompressed. @param {Pack} pack @param {(bytes: number) => void} onChunk */
export async function fetchPack(pack, onChunk) {
  const key = keyInThisVersion(pack.path);
  const ready = await kept(key);
  if (ready) return ready;
  const packed = (await kept(pack.path)) ?? (await orNoNetwork(download(pack, onChunk)));
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const blob = await new Response(stream).blob();
  keepIfThereIsRoom(key, blob);
  return blob;
}

/** @param {Pack} pack @param {(bytes: number) => void} onChunk */
async function download({ path, size }, onChunk) {
  // On a weak signal a download can hang, and every later order would wait behind it.
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), MOST_SILENT_MILLISECONDS);
  let timer = watch();
  const counting = new TransformStream({
    transform(chunk, next) {
      clearTimeout(timer);
      timer = watch();
      onChunk(chunk.length);
      next.enqueue(chunk);
    },
  });
  const { body } = await fetch(path, { signal: stalled.signal });
  const blob = await new Response(body?.pipeThrough(counting)).blob();
  // A host or a hotspot may answer with a page of its own.
  if (blob.size !== size) throw new Error(`${path} is not whole.`);
  await inCache((cache) => cache.put(path, new Response(blob)));
  return blob;
}

/** @template T @param {Promise<T>} downloading */
function orNoNetwork(downloading) {
  return downloading.catch((cause) => Promise.reject(new Error(NO_NETWORK, { cause })));
}
