// Runs actions one after another, and shows what stopped them.

/** @import {Work} from "../state.js" */

import { choose, restore, show, state } from "../state.js";
import { Refusal } from "./refusal.js";
import { saveEdits } from "./replies.js";

let queue = Promise.resolve();

const NOT_DONE = "That was not done, because a change of yours is not saved yet.";

/**
 * Queues an action, since each one starts from the workbook that the one before has made.
 * @param {Work} work
 * @param {() => unknown} action
 * @param {(refusal: Refusal, tryAgain: () => unknown) => void} onRefusal
 */
export function enqueue(work, action, onRefusal = tell) {
  const tryAgain = () => enqueue(work, action, onRefusal);
  show({ turns: [...state.turns, work] });
  queue = queue.then(async () => {
    try {
      await state.trying;
      if (state.isBehind) await restore();
      const mayGoOn = work.leavesEdits || (await saveEdits()) || work.needsNoEdits;
      if (!mayGoOn) tell(new Refusal({ problems: [NOT_DONE] }), tryAgain);
      else if (state.turns.includes(work)) await action();
    } catch (error) {
      const isCancelled = error instanceof DOMException && error.name === "AbortError";
      if (!isCancelled) onRefusal(Refusal.of(error), tryAgain);
    }
    withdraw(work);
  });
  return queue;
}

/** Takes work off the queue. If its action has not begun, it never will. @param {Work} work */
export const withdraw = (work) => show({ turns: state.turns.filter((each) => each !== work) });

/**
 * Shows a refusal as a notice, unless it has questions to answer.
 * @param {Refusal} refusal
 * @param {() => unknown} [tryAgain] is offered unless the input was at fault
 */
export function tell(refusal, tryAgain) {
  if (refusal.openQuestions.length) return stopAt(refusal);
  const actions = tryAgain && !refusal.isFinal ? { "Try again": tryAgain } : undefined;
  show({ notice: { lines: refusal.lines, isBad: true, actions } });
}

/** Shows a refusal beside the controls that mend it. @param {Refusal} trouble */
export function stopAt(trouble) {
  Object.assign(state, { trouble, dialog: null });
  choose({ tab: "job", pane: "setup" });
  goTo("trouble");
}

/** Scrolls to an element, and gives it the focus. @param {string} id */
export function goTo(id) {
  const element = document.getElementById(id);
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: element.matches("input, select") ? "center" : "start" });
}
