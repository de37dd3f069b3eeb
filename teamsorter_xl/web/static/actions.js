// What the buttons do.

import { Refusal, ask, fetched, fieldsOfChoices, follow, send } from "./server.js";
import { choose, hold, job, noChoices, noFiles, restore, show, state } from "./state.js";

export const PAUSE_IN_TYPING = 450;

// Keeping has a button of its own, whatever the Settings sheet says.
const AFRESH = { keep: "no" };

let queue = Promise.resolve();

// One at a time, as each starts from the workbook that the one before has made.
export function inTurn(work, action, onRefusal = tell) {
  state.waiting += 1;
  queue = queue.then(async () => {
    show({ work });
    try {
      await action();
    } catch (error) {
      if (error instanceof Refusal) onRefusal(error);
      else if (error.name !== "AbortError") tell({ lines: [`Please report this: ${error}`] });
    }
    show({ work: null, waiting: state.waiting - 1 });
  });
  return queue;
}

export function tell(refusal) {
  if (refusal.questions?.some((own) => own.stops && !own.answer)) stopAt(refusal);
  else show({ notice: { lines: refusal.lines, isBad: true } });
}

function stopAt(trouble) {
  choose({ pane: "setup" });
  show({ trouble, dialog: null });
  goTo("trouble");
}

export function goTo(id) {
  const element = document.getElementById(id);
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: element.matches("input, select") ? "center" : "start" });
}

export function bring(file, settings = {}) {
  return inTurn({ name: "Reading" }, async () => {
    const { most_bytes, too_large } = state.catalogue;
    if (file.size > most_bytes) throw new Refusal({ problems: [too_large] });
    const data = await file.arrayBuffer().catch(() => {
      throw new Refusal({ problems: ["That cannot be opened. Choose a file, not a folder."] });
    });
    const brought = { file: { name: file.name, data } };
    const opened = await ask("open_file", {}, { files: brought });
    const arrival = { ...brought, ...opened, settings: { ...opened.settings, ...settings } };
    if (state.files.hasResults) show({ dialog: { name: "replace", arrival }, notice: null });
    else await startWith(arrival);
  });
}

// The mark of UTF-8 spares the server a guess at the encoding.
export const bringPasted = () => bring(new File(["\ufeff", state.choices.pasted], "Players.txt"));

export async function bringSample(name, settings) {
  const sample = await fetched(`samples/${name}`).catch(tell);
  if (sample) await bring(new File([await sample.blob()], name), settings);
}

export async function startWith({ file, job, settings, has_results }) {
  const { pasted, isHidden } = state.choices;
  await hold({ file, previous: null, hasResults: has_results });
  const pane = has_results ? "result" : "setup";
  reset({ ...noChoices(), job, settings, pasted, isHidden, pane });
}

export async function carryOnWith({ file }) {
  await hold({ file, previous: workbook() });
  reset({ ticked: null, chatList: "", pane: "setup" });
}

export async function forget() {
  await hold(noFiles());
  reset(noChoices());
}

export const switchTo = (job) => inTurn({ name: "Reading" }, () => reset({ job }));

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
  inTurn({ name: "Reading", isRedrawing: true }, async () => {
    isCatchingUp = false;
    await restore();
    show({ reading: null, result: null, trouble: null, picked: null, dialog: null });
    await read();
  });
}

export const workbook = () => state.files.previous ?? state.files.file;

let reading, pause;

export async function read() {
  clearTimeout(pause);
  reading?.abort();
  const { files } = state;
  if (!files.file) return;
  reading = new AbortController();
  try {
    const reply = await ask("read", { ...fieldsOfChoices(), ...AFRESH }, { signal: reading.signal });
    const isCurrent = files === state.files && !(state.waiting && state.result);
    show({ reading: reply.reading, ...(isCurrent && { result: reply.result }) });
  } catch (error) {
    if (error instanceof Refusal) show({ trouble: error });
  }
}

export function change(choices) {
  Object.assign(state, { trouble: null, notice: null });
  choose(choices);
  clearTimeout(pause);
  pause = setTimeout(read, PAUSE_IN_TYPING);
}

export async function keepWorkbook({ name, data, stands_alone }) {
  const made = { name, data: Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)).buffer };
  const files = stands_alone ? { file: made, previous: null } : { previous: made };
  await hold({ ...files, hasResults: true });
  choose({ isUnsaved: true });
}

export async function take({ result, workbook, said }) {
  if (workbook) {
    await keepWorkbook(workbook);
    Object.assign(state, { result, picked: null });
  }
  show({ trouble: null, notice: said.length ? { lines: said } : null });
}

export function run(flags = AFRESH) {
  if (state.work?.isSearching) return;
  if (job().takes_ticks && state.choices.ticked?.length === 0) {
    return stopAt(new Refusal({ problems: ["Nobody is ticked. Tick who is here."] }));
  }
  const work = { name: "Searching", isSearching: true };
  const search = async () => {
    const following = follow((done) => {
      work.done = done;
      show();
    });
    work.stop = () => {
      work.name = "Stopping";
      following.stop();
      show();
    };
    show({ notice: null });
    await ask("run", { ...fieldsOfChoices(), ...flags }, following).then(take).finally(following.end);
    choose({ pane: "result" });
    goTo("result");
    scrollTo(0, 0);
  };
  return inTurn(work, search, stopAt);
}

export const drawAgain = () => run({ ...AFRESH, seed: Math.floor(Math.random() * 1e9) });

export function act(task) {
  return inTurn({ name: "Working", isRedrawing: true }, () => ask(task, fieldsOfChoices()).then(take));
}

export function openShare() {
  if (state.dialog?.name !== "share") show({ dialog: { name: "share" }, picked: null });
  return inDialog(async () => ({ parcel: await ask("share", fieldsOfChoices()) }));
}

export function download(pdf = "") {
  return inDialog(async () => {
    const response = await send("download", { ...fieldsOfChoices(), pdf });
    const name = response.headers.get("Content-Disposition").split("UTF-8''")[1];
    save(decodeURIComponent(name), await response.blob());
  });
}

function inDialog(action) {
  const note = (changes) => state.dialog && show({ dialog: { ...state.dialog, ...changes } });
  const refused = (refusal) => {
    if (refusal.problems.length) note({ problems: refusal.lines });
    else tell(refusal);
  };
  return inTurn({ name: "Working" }, async () => note({ ...(await action()), problems: [] }), refused);
}

export function saveWorkbook() {
  return queue.then(() => {
    save(workbook().name, new Blob([workbook().data], { type: "application/octet-stream" }));
    choose({ isUnsaved: false });
  });
}

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
