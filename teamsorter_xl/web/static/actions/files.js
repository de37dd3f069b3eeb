// Brings a file in, carries on with a newer one, and forgets.

import { choose, keepFiles, noChoices, noFiles, restore, show, state, workbook } from "../state.js";
import { read } from "./reading.js";
import { take } from "./running.js";
import { Refusal, ask, fetchOrRefuse, fieldsOfChoices } from "./server.js";
import { ticksToCarry } from "./ticks.js";
import { enqueue, stopAt, tell } from "./turns.js";

export function bring(file, settings = {}) {
  return enqueue({ name: "Reading" }, async () => {
    const { most_bytes, too_large } = state.catalogue;
    if (file.size > most_bytes) throw new Refusal({ problems: [too_large] });
    const data = await file.arrayBuffer().catch(() => {
      throw new Refusal({ problems: ["That cannot be opened. Choose a file, not a folder."] });
    });
    const brought = { file: { name: file.name, data } };
    const opened = await ask("open_file", {}, { files: brought });
    const arrival = { ...brought, ...opened, settings };
    if (hasWork()) show({ dialog: { name: "replace", arrival }, notice: null });
    else await startWith(arrival);
  });
}

function hasWork() {
  const { settings, answers, readAs, ticked, chatList } = state.choices;
  const hasChoices =
    Object.keys({ ...settings, ...answers, ...readAs }).length || ticked || chatList;
  return Boolean(state.files.file && (state.files.hasResults || hasChoices));
}

// The mark of UTF-8 spares the server a guess at the encoding.
export const bringPasted = () => bring(new File(["\ufeff", state.choices.pasted], "Players.txt"));

export async function bringSample(name, settings) {
  const sample = await fetchOrRefuse(`samples/${name}`).catch(tell);
  if (sample) await bring(new File([await sample.blob()], name), settings);
}

export async function startWith({ file, job, settings, ticked, has_results }) {
  const { pasted, isHidden } = state.choices;
  await keepFiles({ file, previous: null, hasResults: has_results, edits: [] });
  const pane = has_results ? "result" : "setup";
  reset({
    ...noChoices(),
    job,
    settings,
    pasted,
    isHidden,
    pane,
    ticksNewcomers: !ticked.length,
    toCarry: ticked.length ? { ticked } : null,
  });
}

export function importNewerList({ file }) {
  const merge = async () => {
    await keepFiles({ file, previous: workbook() });
    Object.assign(state.choices, ticksToCarry(), { pane: "setup" });
    show({ dialog: null });
    await ask("import_list", fieldsOfChoices()).then(take).finally(read);
    scrollTo(0, 0);
  };
  return enqueue({ name: "Reading", isRedrawing: true }, merge, stopAt);
}

export function forget() {
  return enqueue({ name: "Forgetting", leavesEdits: true }, async () => {
    await keepFiles(noFiles());
    reset(noChoices());
  });
}

export const switchTo = (job) => enqueue({ name: "Reading" }, () => reset({ job }));

function reset(choices) {
  const nothing = { reading: null, result: null, trouble: null, notice: null, picked: null };
  Object.assign(state, nothing, { dialog: null, unfolded: {}, filter: "" });
  choose(choices);
  scrollTo(0, 0);
  read();
}

let isCatchingUp = false;

export function catchUp() {
  if (isCatchingUp) return;
  isCatchingUp = true;
  enqueue({ name: "Reading", isRedrawing: true, leavesEdits: true }, async () => {
    isCatchingUp = false;
    await restore();
    show({ reading: null, result: null, trouble: null, picked: null, dialog: null });
    await read();
  });
}
