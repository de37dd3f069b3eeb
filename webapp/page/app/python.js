// The page's handle on one worker that runs Python. The worker holds nothing of a season between
// orders, so nothing is lost with it.

/** @import {Order} from "../types.js" */
/** @import {Calls} from "./worker.js" */

import { fetchPack, fetchRelease, fetchSnapshot, keepSnapshot } from "./downloads.js";
import { isKeptOffline } from "./offline.js";

const GETTING_READY = "Getting ready\u2026";
const CANNOT_START =
  "Team Sorter could not start. Nothing was lost. Close other apps and tabs, and try again. " +
  "If that does not help, update this browser, or use another.";
const HAS_DIED =
  "Team Sorter was stopped before it had finished, perhaps for lack of memory. " +
  "Nothing was changed. Close other apps and tabs, and try again.";

export class Python {
  hasEnded = false;
  /** One that fails before it has answered anything may have had a bad snapshot. */
  blamesTheSnapshot = false;
  #release = fetchRelease();
  #worker = startWorker();
  #failure = CANNOT_START;
  /** A search goes on for as long as this address of a blob can be read. */
  #permit = "";
  /** @type {{resolve(result: any): void, reject(error: Error): void, onProgress?(done: number): void} | null} */
  #waiting = null;
  #note;

  /**
   * @param {(note: string) => void} note is told why an answer will be slow, and then ""
   * @param {boolean} mayUseSnapshot
   */
  constructor(note, mayUseSnapshot) {
    this.#note = note;
    this.#worker.onerror = () => this.#fail();
    this.#worker.onmessage = ({ data }) => {
      if ("done" in data) this.#waiting?.onProgress?.(data.done);
      else if ("result" in data) this.#waiting?.resolve(data.result);
      // No event tells of a worker that the browser has ended, but its lock comes free.
      else if ("lock" in data) navigator.locks.request(data.lock, () => this.#fail());
      else this.#fail();
    };
    this.ready = this.#start(mayUseSnapshot).finally(() => note(""));
    this.ready.catch(() => this.#end());
  }

  /** @param {boolean} mayUseSnapshot */
  async #start(mayUseSnapshot) {
    this.#note(GETTING_READY);
    const { packs, later_libraries } = await this.#release;
    const [[engine, ...code], snapshot] = await Promise.all([
      this.#fetchPacks([packs.engine, packs.libraries, packs.teamsorter]),
      mayUseSnapshot ? fetchSnapshot() : undefined,
    ]);
    this.blamesTheSnapshot = Boolean(snapshot);
    this.#note(GETTING_READY);
    const taken = await this.#call("start", { engine, code, snapshot, later_libraries });
    if (taken) keepSnapshot(taken);
    this.#failure = HAS_DIED;
  }

  /** @param {import("./downloads.js").Pack[]} packs */
  #fetchPacks(packs) {
    const total = packs.reduce((sum, { size }) => sum + size, 0);
    let [received, shown] = [0, 0];
    const onChunk = (/** @type {number} */ bytes) => {
      const percent = Math.floor((100 * (received += bytes)) / total);
      if (percent > shown && !this.hasEnded) this.#note(`Downloading\u2026 ${(shown = percent)}%`);
    };
    return Promise.all(packs.map((pack) => fetchPack(pack, onChunk)));
  }

  /**
   * Returns the reply to an order. Only one order may be under way, once Python is ready.
   * @param {Order} order
   * @param {(done: number) => void} onProgress
   */
  async answer(order, onProgress) {
    const permit = (this.#permit = URL.createObjectURL(new Blob(["go on"])));
    const ask = () => this.#call("answer", { order, permit }, onProgress);
    const reply = await ask()
      .then((reply) => reply ?? this.#addTheLaterPack().then(ask))
      .finally(() => this.stopSearching());
    if (!reply) throw new Error(HAS_DIED);
    // Python's memory never shrinks, so one that has run out of it is better started again.
    if (reply.status === 500) this.#end();
    else this.blamesTheSnapshot = false;
    return new Response(reply.body, reply);
  }

  /**
   * Ends any search, which then replies with its best so far. A busy worker hears no message, and
   * shared memory needs headers that a static host does not send, so it checks its permit instead.
   */
  stopSearching() {
    URL.revokeObjectURL(this.#permit);
  }

  async #addTheLaterPack() {
    const { packs } = await this.#release;
    const [pack] = await this.#fetchPacks([packs.later]).finally(() => this.#note(""));
    await this.#call("add", pack);
  }

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>[0]} given
   * @param {(done: number) => void} [onProgress]
   * @returns {Promise<Awaited<ReturnType<Calls[Name]>>>}
   */
  #call(name, given, onProgress) {
    return new Promise((resolve, reject) => {
      if (this.hasEnded) return reject(new Error(this.#failure));
      this.#waiting = { resolve, reject, onProgress };
      this.#worker.postMessage({ name, given });
    });
  }

  #fail() {
    this.#end();
    this.#waiting?.reject(new Error(this.#failure));
  }

  #end() {
    this.hasEnded = true;
    this.#worker.terminate();
  }
}

/**
 * A worker has no content security policy of its own, unless the service worker sends it one. Until
 * that is there, it is started from a blob, which gives it the page's. A blob would not do after
 * that, since Firefox does not let the service worker answer for its imports.
 */
function startWorker() {
  const script = new URL("worker.js", import.meta.url);
  const blob = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
  return new Worker(isKeptOffline() ? script : URL.createObjectURL(blob), { type: "module" });
}
