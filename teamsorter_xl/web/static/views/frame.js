// What surrounds every tab: the masthead, a warning that work is at risk, and any dialog.

/** @import {Child} from "./dom.js" */

import { saveWorkbook } from "../actions/downloads.js";
import { closeDialog, goToTab } from "../actions/navigation.js";
import { read } from "../actions/reading.js";
import { leaveOutTheFailedEdit } from "../actions/saving.js";
import { rosterView } from "../roster/view.js";
import { isRedrawing, job, state } from "../state.js";
import { h } from "./dom.js";
import { askToForget, moreView } from "./more.js";
import { button, list, notice, waitingText } from "./parts.js";
import { pastView } from "../results/past.js";
import { resultPane } from "../results/result.js";
import { setupPane } from "./setup.js";
import { startView } from "./start.js";

const isAtWork = () => Boolean(state.files.file && job());

const isBusy = () =>
  Boolean(state.turns.length || state.trying || (state.files.edits.length && !state.saveFailure));

/** Says why the page is slow to answer. It floats, so nothing moves when it comes or goes. */
const backendNote = () => h("p.backend-note", { role: "status" }, isBusy() && state.backendNote);

export function pageView() {
  const contents = isAtWork() ? tabView() : [state.files.file ? openingView() : startView()];
  return [masthead(), h("main", { "aria-busy": isBusy() }, risk(), ...contents)];
}

/** Returns the name and the title of each tab, in the order of the season. */
function tabs() {
  const { layout, choices } = state;
  if (!layout) return [];
  const jobs = layout.jobs.filter(({ name }) => [...layout.tabs, choices.job].includes(name));
  return [
    ["players", layout.list_title],
    ...jobs.map(({ name, title }) => [name, title]),
    ...(layout.has_a_past || choices.tab === "past" ? [["past", "Past"]] : []),
    ["more", "More"],
  ];
}

const currentTab = () => (state.choices.tab === "job" ? state.choices.job : state.choices.tab);

function masthead() {
  const tab = (/** @type {string[]} */ [name, title]) =>
    button(".tab", title, () => goToTab(name), {
      "aria-current": name === currentTab() ? "page" : null,
    });
  return h(
    "header.masthead",
    { class: isAtWork() && "with-tabs" },
    h(
      "p.brand",
      h("img", { src: "icon.svg", alt: "", width: 32, height: 32 }),
      h("span", "Team Sorter"),
    ),
    isAtWork() && h("nav", { "aria-label": "Tabs" }, tabs().map(tab)),
    isAtWork() && !state.dialog && !isRedrawing() && backendNote(),
  );
}

const CUT_OFF =
  "Team Sorter cannot be reached. Your changes wait here, and are sent when it is back.";
const CANNOT_KEEP =
  "Team Sorter cannot keep your work on this device. Download it before you leave.";

function risk() {
  const { isCutOff, cannotKeep, files, saveFailure, readFailure } = state;
  const tryAgain = button(".small", "Try again", read, { disabled: isBusy() });
  const leaveOut = button(".small", "Leave it out", leaveOutTheFailedEdit, { disabled: isBusy() });
  if (isCutOff) return banner([CUT_OFF]);
  if (cannotKeep && files.file && !saveFailure) return banner([CANNOT_KEEP]);
  if (!isAtWork()) return null;
  if (saveFailure) {
    const lead = "A change of yours could not be saved yet, and is waiting here.";
    // While nothing can be read, the fault is not that change's.
    return banner([lead, ...saveFailure.lines], tryAgain, !readFailure && leaveOut);
  }
  return readFailure && banner(["Your work is safe.", ...readFailure.lines], tryAgain);
}

/** @param {string[]} sentences @param {...Child} buttons */
const banner = (sentences, ...buttons) =>
  h(
    ".risk.bad.file",
    { role: "alert" },
    h("p", sentences.join(" ")),
    h(
      ".tools",
      buttons,
      state.files.file && button(".small", "Download the workbook", saveWorkbook),
    ),
  );

function tabView() {
  const { tab, pane } = state.choices;
  const title = h("h1.unseen", tabs().find(([name]) => name === currentTab())?.[1]);
  if (tab !== "job") {
    const view = { players: rosterView, past: pastView, more: moreView }[tab];
    return [title, h(".tab-body", { key: tab }, view())];
  }
  const showsResult = pane === "result" && (state.result || !(state.reading || state.trouble));
  const look = showsResult ? "shows-result" : "shows-setup";
  return [title, h(".tab-body.work", { key: job().name, class: look }, setupPane(), resultPane())];
}

/** This shows until a season that the browser holds has been read, or if it cannot be. */
function openingView() {
  const trouble = state.turns.length ? null : (state.readFailure ?? state.trouble);
  // Until a new season has begun, the files are not those that are kept.
  const isKeptWaiting = state.backendNote && state.turns[0]?.needsNoEdits;
  return h(
    ".start",
    h("h1", trouble ? "Your work is safe, but could not be opened" : waitingText()),
    notice(),
    isKeptWaiting && h(".tools", button("", "Download the workbook", saveWorkbook)),
    trouble && h(".card.bad", list(trouble.lines)),
    trouble &&
      h(
        ".tools",
        button(".primary", "Try again", read),
        button("", "Download the workbook", saveWorkbook),
        button(".danger", "Forget everything, and start again", askToForget),
      ),
  );
}

/** @param {() => Child[]} view */
export function dialogView(view) {
  const [title, ...contents] = view();
  return h(
    ".stack",
    { key: view, "aria-busy": isBusy() },
    h(
      ".dialog-top",
      h("h2", { id: "dialog-title", tabindex: -1, autofocus: true }, title),
      button(".small", "Close", closeDialog),
    ),
    backendNote(),
    notice(),
    ...contents,
  );
}
