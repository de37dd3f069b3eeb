// The page's one way to Python, here a worker in this browser. The build puts this file in the
// place of the one that reaches a server.

/** @import {Backend, Order, Progress} from "./types.js" */

import { isKeptOffline, keepOffline } from "./app/offline.js";
import { Python } from "./app/python.js";
import { show } from "./state.js";

/** @type {Python | null} */
let current = null;
let queue = Promise.resolve();

/** @type {Map<string, {done: Progress, stop?: () => void}>} */
const tickets = new Map();

startedPython().catch(() => {}); // an order tries again, and then says what is wrong

/** @type {Backend} */
export const backend = {
  whereWorkIsKept: () =>
    "Your work is kept on this device, and no name ever leaves it." +
    (isKeptOffline() ? " Team Sorter now works here with no network." : ""),

  catalogue: () => fetch(new URL("catalogue.json", import.meta.url)),

  carryOut(order, signal) {
    tickets.set(order.ticket, { done: null });
    const reply = queue.then(() => answer(order, signal));
    queue = reply.then(ignore, ignore);
    /** @type {Promise<never>} */
    const leaving = new Promise((_, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
    });
    return Promise.race([reply, leaving]).finally(() => tickets.delete(order.ticket));
  },

  progress: async (ticket) => tickets.get(ticket)?.done,

  async stop(ticket) {
    tickets.get(ticket)?.stop?.();
    return tickets.get(ticket)?.done;
  },
};

const ignore = () => {};

/**
 * Returns the worker's Python once it is ready. If the last one has ended, it starts another.
 * @returns {Promise<Python>}
 */
async function startedPython() {
  if (!current || current.hasEnded) {
    const mayUseSnapshot = !current?.blamesTheSnapshot;
    current = new Python((backendNote) => show({ backendNote }), mayUseSnapshot);
  }
  const python = current;
  try {
    await python.ready;
  } catch (error) {
    if (python.blamesTheSnapshot) return startedPython();
    throw error;
  }
  keepOffline(); // the rest of the app is downloaded only once a sort is possible
  return python;
}

/** @param {Order} order @param {AbortSignal} [signal] */
async function answer(order, signal) {
  try {
    const python = await startedPython();
    signal?.throwIfAborted();
    const ticket = { done: 0, stop: () => python.stopSearching() };
    tickets.set(order.ticket, ticket);
    return await python.answer(order, (done) => (ticket.done = done));
  } catch (error) {
    signal?.throwIfAborted();
    return Response.json({ problems: [/** @type {Error} */ (error).message] }, { status: 500 });
  }
}
