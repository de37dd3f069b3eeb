// Runs a job, and takes the other steps that change the season as a whole.

/** @import {Fields} from "../types.js" */
/** @import {Work} from "../state.js" */

import { choose, currentSearch, job, show, state } from "../state.js";
import { request } from "./replies.js";
import { follow } from "./requests.js";
import { addGuest, useChatList } from "./ticks.js";
import { enqueue, goTo, stopAt, withdraw } from "./turns.js";

// A plain run never keeps the current teams, whatever the Settings sheet says. Update does that.
const AFRESH = { keep: "no" };
const DOUBLE_TAP_MILLISECONDS = 600;

/** @param {Fields} flags */
export function run(flags = AFRESH) {
  if (currentSearch()) return;
  useChatList(); // what is typed counts, though its own button was not pressed
  addGuest();
  for (const form of document.forms) if (form.matches(".typing")) form.requestSubmit();
  const name = state.choices.job;
  /** @type {Work} */
  const work = { name: "Searching", isSearching: true, isRedrawing: true };
  const offerToCancel = setTimeout(() => {
    Object.assign(work, { done: null, stop: () => withdraw(work) });
    show();
  }, DOUBLE_TAP_MILLISECONDS);
  const search = async () => {
    clearTimeout(offerToCancel);
    Object.assign(work, { done: undefined, stop: undefined });
    const stop = () => {
      work.name = "Stopping";
      following.stop();
      show();
    };
    // Stop takes the place of the button that starts it, so it waits out a double tap.
    const following = follow((done) => {
      Object.assign(work, { done, stop });
      show();
    });
    show({ notice: null });
    await request("run", flags, { ...following, job: name }).finally(following.end);
    if (name !== state.choices.job) return;
    Object.assign(state, { trouble: null, picked: null, once: {} });
    choose({ tab: "job", pane: "result" });
    goTo("result");
    scrollTo(0, 0);
  };
  return enqueue(work, search, stopAt);
}

/** Runs the job in the way that keeps as much of its result as can be kept. */
export const update = () => run(job().update?.flags);

export const drawAgain = () =>
  run({ ...AFRESH, ...job().afresh, seed: Math.floor(Math.random() * 1e9) });

/** Takes a step now, after any edits that are waiting. @param {string} task @param {Fields} fields */
export function act(task, fields = {}) {
  const { job: name } = state.choices;
  return enqueue({ name: "Working", isRedrawing: true, laterEdits: new Set() }, async () => {
    show({ notice: null, picked: null });
    await request(task, fields, { job: name });
    show({ trouble: null });
  });
}
