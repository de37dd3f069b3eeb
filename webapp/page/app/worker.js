// The worker in which Python runs, so that the page stays alive. python.js calls it.

/** @import {Order} from "../types.js" */
/** @import {Parts} from "./starting.js" */

import { install, read } from "./packs.js";
import { ENTRY_MODULE, startPython } from "./starting.js";

/** @typedef {typeof calls} Calls */
/** @typedef {{body: Uint8Array<ArrayBuffer>, status: number, headers: Record<string, string>}} Reply */

/** @type {import("pyodide").PyodideAPI} */
let pyodide;

/** A browser that cannot read even this has not been asked to stop. */
const NEVER_REVOKED = URL.createObjectURL(new Blob(["go on"]));

const calls = {
  /** Returns a snapshot to keep, if it has taken one. @param {Parts} parts */
  async start(parts) {
    const started = await startPython(parts);
    pyodide = started.pyodide;
    return started.taken;
  },

  /** @param {Blob} pack */
  async add(pack) {
    install(pyodide.FS, await read(pack));
  },

  /**
   * Returns nothing if the order needs the later pack.
   * @param {{order: Order, permit: string}} given
   * @returns {Promise<Reply | undefined>}
   */
  async answer({ order, permit }) {
    /** @type {Record<string, {name: string, data: ArrayBuffer}>} */
    const files = {};
    for (const [field, file] of Object.entries(order.files)) {
      files[field] = { name: file.name, data: await file.arrayBuffer() };
    }
    const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const report = (/** @type {number} */ done) => {
      postMessage({ done });
      return !canRead(permit) && canRead(NEVER_REVOKED);
    };
    const given = pyodide.toPy({ ...order, files, time_zone });
    const reply = pyodide.pyimport(ENTRY_MODULE).answer(given, report);
    const copy = reply?.toJs();
    for (const proxy of [given, reply]) proxy?.destroy();
    return copy;
  },
};

/** @param {string} address */
function canRead(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @param {MessageEvent<{name: keyof Calls, given: any}>} message */
onmessage = async ({ data: { name, given } }) => postMessage({ result: await calls[name](given) });
// The page hears of an error that is thrown, but not of a promise that is rejected.
onunhandledrejection = () => postMessage({ hasFailed: true });

const lock = `teamsorter worker ${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage({ lock })));
