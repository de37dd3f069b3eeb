// The page's one way to Python, here a server. The app's build puts webapp/page/backend.js, which
// has the same exports, in this file's place. The server keeps nothing, so any order can safely be
// sent again.

/** @import {Backend} from "./types.js" */

import { show, state } from "./state.js";

const RETRY_MILLISECONDS = 2000;

/** @type {Backend} */
export const backend = {
  whereWorkIsKept: () => "Your work is kept in this browser. The server keeps nothing.",

  catalogue: () => fetchWhenReachable("page/catalogue"),

  carryOut({ task, job, fields, files, ticket }, signal) {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.append(name, value);
    for (const [name, file] of Object.entries(files)) body.append(name, file);
    const headers = { "Team-Sorter-Ticket": ticket };
    return fetchWhenReachable(`page/${task}?job=${job}`, { method: "POST", body, headers, signal });
  },

  progress: (ticket) => askAboutTicket(ticket, "GET"),

  stop: (ticket) => askAboutTicket(ticket, "DELETE"),
};

/** @param {string} ticket @param {string} method */
async function askAboutTicket(ticket, method) {
  const response = await fetch(`api/requests/${ticket}`, { method }).catch(() => null);
  return response?.ok ? (await response.json()).done : undefined;
}

/**
 * Tries until the whole of an answer has come from a server that is neither stopping nor full.
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function fetchWhenReachable(address, options) {
  const isAway = (/** @type {number} */ status) => status >= 502 && status <= 504;
  try {
    for (;;) {
      options?.signal?.throwIfAborted();
      const response = await fetch(address, options)
        .then(async (answer) => new Response(await answer.blob(), answer))
        .catch(() => null);
      if (response && !isAway(response.status)) return response;
      options?.signal?.throwIfAborted();
      show({ isCutOff: true });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  } finally {
    if (state.isCutOff) show({ isCutOff: false });
  }
}
