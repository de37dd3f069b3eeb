// Begins a season, brings it a newer list, and forgets it.

/** @import {HeldFile} from "../state.js" */
/** @import {Start} from "../types.js" */

import {
  choose,
  keepFiles,
  noChoices,
  noFiles,
  noSeason,
  show,
  state,
  workbook,
} from "../state.js";
import { Refusal } from "./refusal.js";
import { dropRememberedView, eraseView } from "./remembering.js";
import { request } from "./replies.js";
import { ask } from "./requests.js";
import { enqueue } from "./turns.js";

/** @typedef {{file: HeldFile, job: string, has_results: boolean}} Arrival */

/**
 * Reads a file and begins with it. If there is a season already, `onAClash` must ask what it is.
 * @param {File} file
 * @param {(arrival: Arrival) => void} onAClash
 */
export function bring(file, onAClash) {
  return enqueue({ name: "Reading", isBringing: true }, async () => {
    const { most_bytes, too_large } = state.catalogue;
    if (file.size > most_bytes) throw new Refusal({ problems: [too_large] }, true);
    const data = await file.arrayBuffer().catch(() => {
      throw new Refusal(
        { problems: ["That cannot be opened. Choose a file, not a folder."] },
        true,
      );
    });
    const files = { file: { name: file.name, data } };
    const arrival = { ...files, ...(await ask("open_file", chosenStart(), { files })) };
    if (state.files.file) onAClash(arrival);
    else await beginWith(arrival);
  });
}

export const isBringing = () => state.turns.some((work) => work.isBringing);

const chosenStart = () => ({ start: state.choices.starting });

/** @param {Arrival} arrival */
export const startWith = (arrival) => enqueue({ name: "Reading" }, () => beginWith(arrival));

/** @param {Arrival} arrival */
const beginWith = ({ file, job, has_results }) =>
  begin("start_with", { file }, { job, pane: has_results ? "result" : "setup" });

/** @param {Start} start */
export const startFromNothing = ({ group_name, job }) =>
  enqueue({ name: "Reading" }, () =>
    begin("start_from_nothing", { file: { name: group_name, data: "" } }, { job, tab: "players" }),
  );

/** @param {Start} start */
export const startWithTheSample = ({ job }) =>
  enqueue({ name: "Reading" }, () =>
    begin(
      "start_with_the_sample",
      { file: { name: "Sample", data: "" }, isASample: true },
      { job },
    ),
  );

/**
 * Replaces the season with the one that a task makes. If that is refused, the old one stays.
 * @param {string} task
 * @param {Partial<typeof state.files>} files
 * @param {Partial<typeof state.choices>} place
 */
async function begin(task, files, place) {
  const { start = "", tabs = [] } = state.layout ?? {};
  const starting = tabs.includes(place.job ?? "") ? start : state.choices.starting;
  const choices = { ...noChoices(), starting, pasted: state.choices.pasted, ...place };
  const fresh = { ...noSeason(), files: { ...noFiles(), ...files }, choices };
  const before = Object.fromEntries(Object.entries(state).filter(([name]) => name in fresh));
  show(fresh);
  choose({}); // a reload or another tab must find the job as soon as it finds the files
  try {
    await request(task, chosenStart());
  } catch (error) {
    show(before);
    choose({});
    throw error;
  }
  await keepFiles({ isUnsaved: false });
  choose({ starting: "", pasted: "" });
  scrollTo(0, 0);
}

/** @param {Arrival} arrival */
export function importNewerList({ file }) {
  return enqueue({ name: "Reading", isRedrawing: true }, async () => {
    const before = state.files;
    await keepFiles({ file, previous: workbook() });
    Object.assign(state, { dialog: null, trouble: null });
    choose({ tab: "job", pane: "setup" });
    scrollTo(0, 0);
    await request("import_list").catch(async (refusal) => {
      // A list waits for the answers to its questions. One that cannot be read must not stay.
      if (!refusal.openQuestions?.length) await keepFiles({ ...before, edits: state.files.edits });
      else choose({ pasted: "" });
      await request("read");
      throw refusal;
    });
    choose({ pasted: "" });
  });
}

export const isAnUntouchedSample = () => state.files.isASample && !state.steps.can_undo;

export function forget() {
  return enqueue({ name: "Forgetting", leavesEdits: true }, async () => {
    await keepFiles(noFiles());
    Object.assign(state, noSeason());
    choose(noChoices());
    scrollTo(0, 0);
  });
}

const OVERTAKEN =
  "This season was changed in another tab meanwhile, and that change is shown. " +
  "Please make your last change here again.";

/** Takes over the files that another tab of this browser has changed. The next turn fetches them. */
export function catchUp() {
  if (state.isBehind) return;
  state.isBehind = true;
  dropRememberedView(); // it shows the older files, and a tick on it would not be kept
  enqueue({ name: "Reading", isRedrawing: true, leavesEdits: true }, async () => {
    const notice = state.wasOvertaken ? { lines: [OVERTAKEN], isBad: true } : null;
    Object.assign(state, { notice, wasOvertaken: false });
    show({ trouble: null, picked: null, dialog: null, saveFailure: null });
    if (state.files.file) return request("read");
    show(noSeason());
    return eraseView();
  });
}
