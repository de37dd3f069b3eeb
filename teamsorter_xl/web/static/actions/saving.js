// Small changes show at once, and wait in a list that is kept with the workbook until Python has
// made steps of them. So a reload or a lost connection costs none.

import { keepFiles, show, state } from "../state.js";
import { dropEdits, saveEdits } from "./replies.js";
import { enqueue } from "./turns.js";

export const PAUSE_IN_TYPING = 450;

/** @type {number | undefined} */
let pause;

/**
 * Queues an edit for the step `task`. While `isTyping`, it waits for a pause.
 * @template Edit
 * @param {string} task
 * @param {Edit} edit
 * @param {{isTyping?: boolean, goesFirst?: boolean}} options `goesFirst` if it was asked for before
 *   the work that is waiting
 */
export function commit(task, edit, { isTyping = false, goesFirst = false } = {}) {
  const made = { task, job: state.choices.job, edit };
  if (!goesFirst) for (const work of state.turns) work.laterEdits?.add(made);
  keepFiles({ edits: [...state.files.edits, made] });
  // A question that stopped a run must stay in view while it is being answered.
  show({ notice: null, ...(task !== "answer" && { trouble: null }) });
  clearTimeout(pause);
  pause = setTimeout(save, isTyping ? PAUSE_IN_TYPING : 0);
}

/** Returns the edits for a step that are not in the workbook yet. @param {string} task */
export const waiting = (task) =>
  state.files.edits.filter((each) => each.task === task).map((each) => each.edit);

/** Saves the waiting edits. If they have failed meanwhile, they wait for the organiser's next tap. */
export function save() {
  const { saveFailure } = state;
  const saveUnlessJustFailed = () => [null, saveFailure].includes(state.saveFailure) && saveEdits();
  return enqueue({ name: "Saving", leavesEdits: true }, saveUnlessJustFailed);
}

/** Gives up the edit that cannot be saved, and saves the others. */
export function leaveOutTheFailedEdit() {
  const leaveOut = async () => {
    if (!state.saveFailure) return;
    await dropEdits(1);
    await saveEdits();
  };
  return enqueue({ name: "Saving", leavesEdits: true }, leaveOut);
}
