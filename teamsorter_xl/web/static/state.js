// All that the page knows. The season is in the workbook in `files`, which only Python reads or
// changes. The rest is what Python last said of it, and where the organiser is looking.

/** @import {Catalogue, Job, Layout, Reading, Tab} from "./types.js" */
/** @import {Refusal} from "./actions/refusal.js" */
/** @import {Child} from "./views/dom.js" */

import { STORE_NAME, store, stored } from "./store.js";

/** @typedef {{name: string, data: ArrayBuffer | string}} HeldFile */
/** @typedef {{task: string, job: string, edit: any}} WaitingEdit */

/**
 * @typedef {object} Files
 * @property {HeldFile | null} file the workbook, or a list that it still needs
 * @property {HeldFile | null} previous the workbook, where `file` is a list
 * @property {WaitingEdit[]} edits those that are not in the workbook yet
 * @property {boolean} isUnsaved whether the workbook has changed since it was downloaded
 * @property {boolean} isASample
 */

/**
 * @typedef {object} Choices
 * @property {string} starting the start that is chosen on the first screen
 * @property {string} job
 * @property {"job" | "players" | "past" | "more"} tab
 * @property {"setup" | "result"} pane the one that a phone shows
 * @property {string} pasted a list that has not been used yet
 * @property {string} newName a player's, which has been typed but not added yet
 * @property {boolean} isHidden whether ratings are
 */

/**
 * @typedef {object} Work
 * @property {string} name
 * @property {boolean} [isSearching]
 * @property {boolean} [isBringing] whether it opens a file or a pasted list
 * @property {boolean} [isRedrawing] whether the cards are about to be replaced
 * @property {boolean} [leavesEdits] whether it goes ahead of any that are waiting
 * @property {boolean} [needsNoEdits] whether it goes ahead if those cannot be saved
 * @property {Set<WaitingEdit>} [laterEdits] those made since it was asked for, if they must follow it
 * @property {number | null} [done] a search's share, or null while it waits for a turn
 * @property {() => void} [stop]
 */

/**
 * @typedef {object} Notice
 * @property {string[]} lines
 * @property {boolean} [isBad]
 * @property {Record<string, () => unknown>} [actions] by the captions of their buttons
 */

/** @returns {Files} */
export const noFiles = () => ({
  file: null,
  previous: null,
  edits: [],
  isUnsaved: false,
  isASample: false,
});

/** @returns {Choices} */
export const noChoices = () => ({
  starting: "",
  job: "",
  tab: "job",
  pane: "setup",
  pasted: "",
  newName: "",
  isHidden: false,
});

/** What belongs to one job of one season, and goes when either changes. */
export const nothingShown = () => ({
  reading: /** @type {Reading | null} */ (null),
  result: /** @type {Tab["result"]} */ (null),
  roster: /** @type {Tab["roster"] | null} */ (null),
  past: /** @type {Tab["past"] | null} */ (null),
  /** What stopped the last run. */
  trouble: /** @type {Refusal | null} */ (null),
  /** The first half of a swap. */
  picked: /** @type {import("./results/types.js").Picked | null} */ (null),
  /** The settings that hold for the next run only, by name. */
  once: /** @type {Record<string, string>} */ ({}),
  /** What is being typed in a box, by its id. */
  drafts: /** @type {Record<string, string>} */ ({}),
  unfolded: /** @type {Record<string, boolean>} */ ({}),
});

/** Returns what the page shows before any season has been read. */
export const noSeason = () => ({
  ...nothingShown(),
  layout: null,
  steps: {},
  dialog: null,
  notice: null,
  focus: null,
  isRemembered: false,
  readFailure: null,
  saveFailure: null,
});

export const state = {
  catalogue: /** @type {Catalogue} */ ({
    starts: [],
    uses: [],
    most_bytes: 0,
    too_large: "",
    version: "",
  }),
  files: noFiles(),
  choices: noChoices(),
  layout: /** @type {Layout | null} */ (null),
  steps: /** @type {Tab["steps"]} */ ({}),
  ...nothingShown(),
  notice: /** @type {Notice | null} */ (null),
  /** The action under way, and then those that wait for it. */
  turns: /** @type {Work[]} */ ([]),
  /** Whether what is shown was kept from the last visit, and Python has yet to answer. */
  isRemembered: false,
  /** Whether another tab has changed the stored files since they were fetched. */
  isBehind: false,
  /** Whether a change in this tab was dropped for that reason. */
  wasOvertaken: false,
  /** Why the last reading failed, if the season was not at fault. */
  readFailure: /** @type {Refusal | null} */ (null),
  /** Why the first of the waiting edits could not be saved, if it was not refused. */
  saveFailure: /** @type {Refusal | null} */ (null),
  /** It is pending while a swap's effect is being worked out. */
  trying: /** @type {Promise<unknown> | null} */ (null),
  /** The view of the dialog that is open, which returns its title and then its contents. */
  dialog: /** @type {(() => Child[]) | null} */ (null),
  /** What a message has asked the Players tab to open. */
  focus: /** @type {import("./roster/types.js").Focus | null} */ (null),
  cannotKeep: false,
  isCutOff: false,
  /** Why an answer will be slow to come, such as that Python is still starting. */
  backendNote: "",
};

/** Returns the job in view. Only views that are drawn once there is a layout may call it. */
export const job = () =>
  /** @type {Job} */ (state.layout?.jobs.find((each) => each.name === state.choices.job));

export const workbook = () => /** @type {HeldFile} */ (state.files.previous ?? state.files.file);

/** Returns the search that is under way or waiting, if there is one. */
export const currentSearch = () => state.turns.find((work) => work.isSearching);

export const isRedrawing = () => state.turns.some((work) => work.isRedrawing);

/** Returns whether an answer from Python may be a long time coming. */
export const isGettingReady = () => state.isRemembered || Boolean(state.backendNote);

let onChange = () => {};

/** @param {() => void} listener */
export const watch = (listener) => (onChange = listener);

/** @param {Partial<typeof state>} changes */
export function show(changes = {}) {
  Object.assign(state, changes);
  onChange();
}

/** @param {Partial<Choices>} changes */
export function choose(changes) {
  Object.assign(state.choices, changes);
  store({ choices: state.choices }).catch(() => {}); // it is only where the organiser was looking
  show();
}

// A second tab follows the first, or it would write its older work over the newer.
export const otherTabs = new BroadcastChannel(STORE_NAME);

/** @param {Partial<Files>} files */
export async function keepFiles(files) {
  state.files = { ...state.files, ...files };
  if (state.isBehind) return show({ wasOvertaken: true });
  const viewOfOldFiles = "file" in files || "previous" in files ? { view: null } : {};
  const cannotKeep = await store({ files: state.files, ...viewOfOldFiles }).then(
    () => false,
    () => true,
  );
  if (cannotKeep !== state.cannotKeep) show({ cannotKeep });
  otherTabs.postMessage("files");
  if (state.files.file && !state.files.isASample) askForLastingStorage();
}

let hasAskedForStorage = false;

/** Asks the browser never to clear the store by itself. Firefox puts that question to the user. */
function askForLastingStorage() {
  if (!hasAskedForStorage) navigator.storage?.persist?.().catch(() => {});
  hasAskedForStorage = true;
}

export async function restore() {
  state.isBehind = false;
  try {
    const [files, choices] = await Promise.all(["files", "choices"].map(stored));
    state.files = { ...noFiles(), ...files };
    if (!job()) state.choices = { ...noChoices(), ...choices };
  } catch {
    state.cannotKeep = true;
  }
}
