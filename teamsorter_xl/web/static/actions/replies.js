// Asks Python for a step or a reading, keeps the workbook that comes back, and shows the reply.

/** @import {Fields, Reply, SavedWorkbook} from "../types.js" */
/** @import {Options} from "./requests.js" */

import { keepFiles, show, state } from "../state.js";
import { Refusal } from "./refusal.js";
import { rememberView } from "./remembering.js";
import { ask } from "./requests.js";

/**
 * Only an action that has its turn (see turns.js) may call this.
 * @param {string} task
 * @param {Fields} fields
 * @param {Options & {savedEdits?: number}} options
 * @returns {Promise<Reply & Record<string, any>>}
 */
export async function request(task, fields = {}, options = {}) {
  const { job, tab } = state.choices;
  const isForThisJob = (options.job ?? job) === job;
  const given = isForThisJob ? { ...state.once, ...fields, tab } : fields;
  const sent = state.files;
  /** @type {Reply} */
  const reply = await ask(task, given, options);
  const edits = state.files.edits.slice(options.savedEdits ?? 0);
  const saved = reply.workbook && filesWith(reply.workbook);
  const keeping = (saved || options.savedEdits) && keepFiles({ ...saved, edits });
  if (isForThisJob) rememberView(reply, job, { ...sent, ...saved });
  if (isForThisJob && job === state.choices.job) Object.assign(state, shownBy(reply));
  const { said = [], refused = [] } = reply;
  const lines = [...refused, ...said];
  show(lines.length ? { notice: { lines, isBad: refused.length > 0 } } : {});
  await keeping;
  return reply;
}

/** Returns the bytes of a file in a reply. @param {string} base64 */
export const bytesOf = (base64) =>
  Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer;

/** @param {SavedWorkbook} workbook */
function filesWith({ name, data, stands_alone }) {
  const made = { name, data: bytesOf(data) };
  return {
    isUnsaved: true,
    ...(stands_alone ? { file: made, previous: null } : { previous: made }),
  };
}

/** @param {Reply} reply */
function shownBy({ layout, reading, result, steps, roster, past }) {
  const showsALaterSwap = state.trying || state.files.edits.some(({ task }) => task === "swap");
  return {
    layout,
    reading,
    roster: roster ?? null,
    past: past ?? null,
    ...(!(showsALaterSwap && state.result) && { result, steps }),
    isRemembered: false,
    readFailure: null,
  };
}

/**
 * Sends the waiting edits in order. Those of one kind that follow each other go together.
 * If Python fails, they are tried one by one. The first that fails then stays, with those after it.
 * @returns {Promise<boolean>} whether none had to stay
 */
export async function saveEdits() {
  let hasFailed = Boolean(state.saveFailure);
  for (let batch; (batch = nextBatch().slice(0, hasFailed ? 1 : undefined)).length;) {
    const [{ task, job }] = batch;
    const edits = JSON.stringify(batch.map((each) => each.edit));
    try {
      await request(task, { edits }, { job, savedEdits: batch.length });
    } catch (error) {
      const refusal = Refusal.of(error);
      if (refusal.isFinal) await dropEdits(batch.length, refusal.lines);
      else if (!hasFailed) hasFailed = true;
      else {
        show({ saveFailure: refusal });
        return false;
      }
    }
  }
  state.saveFailure = null;
  return true;
}

function nextBatch() {
  const { edits } = state.files;
  const end = edits.findIndex(
    (each) =>
      each.task !== edits[0].task ||
      each.job !== edits[0].job ||
      state.turns.some((work) => work.laterEdits?.has(each)),
  );
  return edits.slice(0, end < 0 ? undefined : end);
}

/** Gives up the first few edits, and shows the season without them. @param {number} count @param {string[]} why */
export async function dropEdits(count, why = []) {
  await keepFiles({ edits: state.files.edits.slice(count) });
  show({
    saveFailure: null,
    notice: { lines: [...why, "That change was not saved."], isBad: true },
  });
  await request("read");
}
