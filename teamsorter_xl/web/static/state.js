// All that the page knows. The server keeps nothing, so `files` and `choices` are kept here, in
// this browser, to outlast a reload.

export const noFiles = () => ({
  file: null, // {name, data}
  previous: null, // a workbook with the results, where `file` does not keepFiles them
  hasResults: false,
  edits: [], // {task, edit}: swaps and scores that are not in the workbook yet
});

export const noChoices = () => ({
  job: "",
  pane: "setup", // the one that a phone shows
  settings: {}, // by label: those that the workbook has not been given yet, or does not keep
  answers: {},
  readAs: {},
  ticked: null, // names, once any tick has been changed
  ticksNewcomers: true, // not once the ticks have started from nobody
  toCarry: null, // ticks that wait for a new file to be read
  chatList: "",
  pasted: "",
  isHidden: false,
  isUnsaved: false,
});

export const state = {
  catalogue: null,
  files: noFiles(),
  choices: noChoices(),
  reading: null,
  result: null,
  steps: {}, // {can_undo, can_redo}
  trouble: null, // what stopped the last action
  notice: null, // {lines, isBad}
  work: null, // the action under way
  trying: null, // a promise, while a swap's effect is being worked out
  picked: null, // the first half of a swap
  dialog: null,
  unfolded: {},
  filter: "",
  cannotKeep: false,
};

export const job = () => state.catalogue.jobs.find((entry) => entry.name === state.choices.job);
export const workbook = () => state.files.previous ?? state.files.file;

let onChange = () => {};
export const watch = (listener) => (onChange = listener);

export function show(changes = {}) {
  Object.assign(state, changes);
  onChange();
}

export function choose(changes) {
  Object.assign(state.choices, changes);
  keep("choices");
  show();
}

export function keepFiles(files) {
  state.files = { ...state.files, ...files };
  return keep("files");
}

export async function restore() {
  const [files, choices] = await Promise.all(
    ["files", "choices"].map((key) => inStore("readonly", (store) => store.get(key))),
  );
  state.files = { ...noFiles(), ...files };
  state.choices = { ...noChoices(), ...choices };
}

// A second tab follows the first, or it would write its older work over the newer.
export const otherTabs = new BroadcastChannel("teamsorter");

async function keep(key) {
  await inStore("readwrite", (store) => store.put(state[key], key));
  otherTabs.postMessage(key);
}

let database;

async function inStore(mode, ask) {
  try {
    database ??= new Promise((resolve, reject) => {
      const opening = indexedDB.open("teamsorter");
      opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = reject;
    });
    const transaction = (await database).transaction("kept", mode);
    const request = ask(transaction.objectStore("kept"));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request.result;
  } catch {
    state.cannotKeep = true; // a private window, or a full disk
  }
}
