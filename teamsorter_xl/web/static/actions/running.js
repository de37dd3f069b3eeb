// Runs a job, and the buttons that change its result as a whole.

import { choose, job, show, state } from "../state.js";
import { read } from "./reading.js";
import { keepWorkbook } from "./saving.js";
import { AFRESH, Refusal, ask, fieldsOfChoices, follow } from "./server.js";
import { followRenames } from "./ticks.js";
import { goTo, enqueue, stopAt } from "./turns.js";

const THIS_TIME = "this time: ";

export async function take({ result, steps, workbook, said, renamed }) {
  if (workbook) {
    await keepWorkbook(workbook);
    Object.assign(state, { result, steps, picked: null });
    followRenames(renamed);
    forgetUsedAnswers();
  }
  show({ trouble: null, notice: said.length ? { lines: said } : null });
}

// Which change counts, or what becomes of played games, is asked afresh each time.
function forgetUsedAnswers() {
  const isLasting = ([key]) => !key.startsWith(THIS_TIME);
  choose({ answers: Object.fromEntries(Object.entries(state.choices.answers).filter(isLasting)) });
}

// The workbook has these settings now, so that Undo and New Season can change them.
function handOverSettings() {
  const labels = job()
    .fields.filter((field) => field.is_remembered)
    .map((field) => field.label);
  const entries = Object.entries(state.choices.settings);
  const [given, rest] = [true, false].map((isGiven) =>
    Object.fromEntries(entries.filter(([label]) => labels.includes(label) === isGiven)),
  );
  if (state.reading) Object.assign(state.reading.on_the_sheet, given);
  choose({ settings: rest });
}

export function run(flags = AFRESH) {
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
    await ask("run", { ...fieldsOfChoices(), ...flags }, following)
      .then(take)
      .finally(following.end);
    handOverSettings();
    read();
    choose({ pane: "result" });
    goTo("result");
    scrollTo(0, 0);
  };
  return enqueue(work, search, stopAt);
}

export const drawAgain = () => run({ ...AFRESH, seed: Math.floor(Math.random() * 1e9) });

export function act(task) {
  return enqueue({ name: "Working", isRedrawing: true }, () =>
    ask(task, fieldsOfChoices()).then(take).then(read),
  );
}
