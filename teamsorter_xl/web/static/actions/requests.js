// Requests to Python. Each carries the files, since Python keeps nothing between them.

/** @import {Fields} from "../types.js" */
/** @import {HeldFile} from "../state.js" */

import { backend } from "../backend.js";
import { state } from "../state.js";
import { Refusal } from "./refusal.js";

const POLL_MILLISECONDS = 400;

/**
 * @typedef {object} Options
 * @property {{file: HeldFile | null, previous?: HeldFile | null}} [files]
 * @property {string} [job]
 * @property {AbortSignal} [signal]
 * @property {string} [ticket]
 */

/** @param {string} task @param {Fields} fields @param {Options} options */
export async function send(task, fields, options = {}) {
  const { files = state.files, job = state.choices.job, signal, ticket = "" } = options;
  const texts = Object.entries(fields).map(([name, value]) => [name, String(value)]);
  const uploads = Object.entries({ file: files.file, previous: files.previous }).flatMap(
    ([name, held]) => (held ? [[name, new File([held.data], held.name)]] : []),
  );
  const order = { fields: Object.fromEntries(texts), files: Object.fromEntries(uploads) };
  return unlessRefused(await backend.carryOut({ task, job, ticket, ...order }, signal));
}

/** @param {string} task @param {Fields} fields @param {Options} [options] */
export const ask = async (task, fields, options) => (await send(task, fields, options)).json();

export const fetchCatalogue = async () => (await unlessRefused(await backend.catalogue())).json();

/** @param {Response} response */
async function unlessRefused(response) {
  if (response.ok) return response;
  const said = `The server answered ${response.status} ${response.statusText}. Try again.`;
  const refusal = await response.json().catch(() => ({ problems: [said] }));
  throw new Refusal(refusal, response.status === 422);
}

/**
 * Follows a request until `end` is called. Stopping keeps the best so far, if it has begun.
 * @param {(done: number | null | undefined) => void} onProgress
 */
export function follow(onProgress) {
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const leaving = new AbortController();
  const poll = async () => onProgress(await backend.progress(ticket));
  const timer = setInterval(poll, POLL_MILLISECONDS);
  return {
    ticket,
    signal: leaving.signal,
    stop: async () => ((await backend.stop(ticket)) ?? null) === null && leaving.abort(),
    end: () => clearInterval(timer),
  };
}
