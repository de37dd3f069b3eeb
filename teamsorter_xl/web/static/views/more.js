// The More tab: the season's files, the jobs that have no tab yet, and starting again.

import { saveWorkbook } from "../actions/downloads.js";
import { forget, isAnUntouchedSample } from "../actions/files.js";
import { closeDialog, goToTab, openDialog } from "../actions/navigation.js";
import { act } from "../actions/running.js";
import { backend } from "../backend.js";
import { job, show, state, workbook } from "../state.js";
import { askForANewerList, unsaved } from "./bringing.js";
import { h } from "./dom.js";
import { bar, button, offer, select } from "./parts.js";

export const seasonName = () => state.layout?.name ?? workbook().name;

export function moreView() {
  const { jobs = [], tabs = [], start = "" } = state.layout ?? {};
  const others = jobs.filter(({ name }) => !tabs.includes(name));
  const kinds = state.catalogue.starts.map(({ name, title }) => [name, title]);
  const keep = state.files.isUnsaved
    ? "Your latest work is only on this device."
    : "To open in Excel, or on another device.";
  return h(
    "section.pane.alone",
    { "aria-label": "More" },
    h(
      ".stack",
      h("h2", seasonName()),
      h(
        ".ways",
        offer("Download the workbook", keep, saveWorkbook),
        offer("Bring a newer list", "A new export, or a workbook.", askForANewerList),
        offer("New Season", "Keep the list and the past, and clear the rest.", askForANewSeason),
      ),
      others.length > 0 && h("h2", "Something else to make"),
      h(
        ".ways.if-any",
        others.map(({ name, title, purpose }) => offer(title, purpose, () => goToTab(name))),
      ),
      h(
        ".field",
        h("label", { for: "start" }, "What you organise"),
        select(kinds, start, (name) => act("change_start", { start: name }), { id: "start" }),
      ),
      button(".danger", "Forget everything, and start again", askToForget),
      h("p.help", backend.whereWorkIsKept()),
    ),
    bar(),
  );
}

export function askForANewSeason() {
  const begin = async () => {
    show({ dialog: null, once: {} });
    await act("new_season");
    const { notice, layout } = state;
    if (notice?.isBad || !layout) return;
    goToTab(layout.tabs[0]);
    if (!job().makes_teams) goToTab("players", { availability: true });
    show({ notice });
  };
  const made = state.layout?.jobs.filter(({ name }) => state.layout?.tabs.includes(name)) ?? [];
  const owed = state.reading?.settings.court_cost ? ["amounts owed"] : [];
  const cleared = `${[...made.map(({ noun }) => noun), ...owed].join(", ")} and dates`;
  openDialog(() => [
    "Start a new season?",
    h("p", `The ${cleared} are cleared. The list and the past stay, and Undo goes back.`),
    button(".primary", "Start a new season", begin),
  ]);
}

export function askToForget() {
  if (isAnUntouchedSample()) return forget();
  openDialog(() => [
    "Forget everything on this device?",
    h("p", `${seasonName()} goes from this page, with its list and results. There is no Undo.`),
    unsaved(),
    button(".primary", "No, keep it", closeDialog),
    button(".danger", "Yes, forget it", forget),
  ]);
}
