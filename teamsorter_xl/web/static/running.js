// Runs a job, and the buttons that change its result as a whole.

import { read } from "./reading.js";
import { keepWorkbook } from "./saving.js";
import { AFRESH, Refusal, ask, fieldsOfChoices, follow } from "./server.js";
import { choose, job, show, state } from "./state.js";
import { goTo, inTurn, stopAt } from "./turns.js";

async function take({ result, workbook, said }) {
  if (workbook) {
    await keepWorkbook(workbook);
    Object.assign(state, { result, picked: null });
  }
  show({ trouble: null, notice: said.length ? { lines: said } : null });
}

export function run(flags = AFRESH, task = "run") {
  if (state.work?.isSearching) return;
  if (job().takes_ticks && state.choices.ticked?.length === 0) {
    return stopAt(new Refusal({ problems: ["Nobody is ticked. Tick who is here."] }));
  }
  const work = { name: "Searching", isSearching: true, isRedrawing: true };
  const search = async () => {
    if (state.choices.toCarry) await read();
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
    await ask(task, { ...fieldsOfChoices(), ...flags }, following)
      .then(take)
      .finally(following.end);
    choose({ pane: "result" });
    goTo("result");
    scrollTo(0, 0);
  };
  return inTurn(work, search, stopAt);
}

export const restart = () => run(AFRESH, "restart");

export const drawAgain = () => run({ ...AFRESH, seed: Math.floor(Math.random() * 1e9) });

export function act(task) {
  return inTurn({ name: "Working", isRedrawing: true }, () =>
    ask(task, fieldsOfChoices()).then(take),
  );
}
