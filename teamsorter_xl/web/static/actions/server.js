// Requests to the server. Each carries the files and the settings.

import { job, state } from "../state.js";

const POLL_MILLISECONDS = 400;

// A plain run never keeps the current teams, whatever the Settings sheet says. Update does that.
export const AFRESH = { keep: "no" };

export class Refusal extends Error {
  // `isFinal` says that the input was at fault, so that trying again is no use.
  constructor({ problems = [], questions = [] }, isFinal = false) {
    super();
    this.isFinal = isFinal;
    this.problems = problems.map((problem) =>
      problem.text ? problem : { text: problem, fields: [] },
    );
    this.questions = questions;
  }

  get lines() {
    const open = this.questions.filter((question) => question.stops && !question.answer);
    return [...this.problems, ...open].map((message) => message.text);
  }
}

export function fieldsOfChoices() {
  const { settings, answers, readAs, ticked, chatList } = state.choices;
  const pairs = (object) =>
    Object.entries(object)
      .map((pair) => pair.join("="))
      .join("\n");
  const given = job().fields.filter((field) => field.label in settings);
  return {
    ...Object.fromEntries(given.map((field) => [field.name, settings[field.label]])),
    answer: pairs(answers),
    read_as: pairs(readAs),
    tonight: ticked ? ticked.join("\n") : chatList,
  };
}

export async function send(task, fields, { files = state.files, signal, ticket = "" } = {}) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  for (const name of ["file", "previous"]) {
    if (files[name]) body.append(name, new Blob([files[name].data]), files[name].name);
  }
  const headers = { "Team-Sorter-Ticket": ticket };
  return fetchOrRefuse(`page/${task}?job=${state.choices.job}`, {
    method: "POST",
    body,
    headers,
    signal,
  });
}

export const ask = async (...request) => (await send(...request)).json();

export async function fetchOrRefuse(address, options) {
  let response;
  try {
    response = await fetch(address, options);
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Refusal({
      problems: ["Team Sorter cannot be reached. Check that it is still running, and try again."],
    });
  }
  if (response.ok) return response;
  const said = `The server answered ${response.status} ${response.statusText}. Try again.`;
  const refusal = await response.json().catch(() => ({ problems: [said] }));
  throw new Refusal(refusal, response.status === 422);
}

// Follows a request until `end` is called. Stopping keeps the best so far, if it has begun.
export function follow(onProgress) {
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const leaving = new AbortController();
  const progress = async (method) => {
    const response = await fetch(`api/requests/${ticket}`, { method }).catch(() => null);
    return response?.ok ? (await response.json()).done : undefined;
  };
  const timer = setInterval(async () => onProgress(await progress("GET")), POLL_MILLISECONDS);
  return {
    ticket,
    signal: leaving.signal,
    stop: async () => (await progress("DELETE")) == null && leaving.abort(),
    end: () => clearInterval(timer),
  };
}
