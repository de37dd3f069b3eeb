// Keeps values in this browser, so that they outlast a reload.

const isTheApp = Boolean(document.querySelector("link[rel=manifest]"));

/** Two copies of the app in different folders of one host must not share their work. */
export const STORE_NAME = isTheApp
  ? `teamsorter ${new URL(".", location.href).pathname}`
  : "teamsorter";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {string} key */
export const stored = (key) => inStore("readonly", (kept) => kept.get(key));

/** Stores each value under its key: all of them, or none. @param {Record<string, unknown>} values */
export const store = (values) =>
  inStore(
    "readwrite",
    (kept) => Object.entries(values).map(([key, value]) => kept.put(value, key))[0],
  );

/**
 * Rejects in a private window, or when the disk is full.
 * @param {IDBTransactionMode} mode
 * @param {(kept: IDBObjectStore) => IDBRequest} ask
 */
function inStore(mode, ask) {
  const attempt = async () => {
    const transaction = (await (database ??= open())).transaction("kept", mode);
    const request = ask(transaction.objectStore("kept"));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request.result;
  };
  return attempt().catch(() => {
    database = undefined; // Safari cuts the connection of a tab that is in the background
    return attempt();
  });
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(STORE_NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  });
}
