// Runs actions one after another, and shows what stopped them.

import { choose, show, state } from "../state.js";
import { saveEdits } from "./saving.js";
import { Refusal } from "./server.js";

let queue = Promise.resolve();

// Queues an action, since each one starts from the workbook that the one before has made.
export function enqueue(work, action, onRefusal = tell) {
  queue = queue.then(async () => {
    show({ work });
    try {
      await state.trying;
      if (!work.leavesEdits) await saveEdits();
      await action();
    } catch (error) {
      if (error instanceof Refusal) onRefusal(error);
      else if (error.name !== "AbortError") tell({ lines: [`Please report this: ${error}`] });
    }
    show({ work: null });
  });
  return queue;
}

export function tell(refusal) {
  if (refusal.questions?.some((question) => question.stops && !question.answer)) stopAt(refusal);
  else show({ notice: { lines: refusal.lines, isBad: true } });
}

export function stopAt(trouble) {
  choose({ pane: "setup" });
  show({ trouble, dialog: null });
  goTo("trouble");
}

export function goTo(id) {
  const element = document.getElementById(id);
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: element.matches("input, select") ? "center" : "start" });
}
