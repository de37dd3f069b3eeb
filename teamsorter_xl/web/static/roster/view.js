// The Players tab: the list, who can come when, and the ties and rules.

/** @import {Focus, Looking, Roster} from "./types.js" */

import { goToTab, moveTo } from "../actions/navigation.js";
import { job, state } from "../state.js";
import { askForANewerList } from "../views/bringing.js";
import { h } from "../views/dom.js";
import { bar, button, waitingText } from "../views/parts.js";
import { addTypedName } from "./adding.js";
import { askForDates, datesPart } from "./availability.js";
import { saveDrafts } from "./controls.js";
import { listPart } from "./list.js";
import { ROWS_AT_ONCE, capitalised, look, lookAfresh, looking, shownRoster } from "./model.js";
import { openPlayer } from "./player.js";
import { rulesPart } from "./rules.js";
import { choiceButtons } from "./ties.js";

const PARTS = { list: listPart, dates: datesPart, rules: rulesPart };

export function rosterView() {
  if (!state.roster || state.roster.is_unreadable) {
    lookAfresh();
    return h("section.pane.alone", h(".stack", notYetShown()), bar());
  }
  const roster = shownRoster();
  if (state.focus) {
    const { focus } = state;
    state.focus = null;
    queueMicrotask(() => open(focus, roster));
  }
  return h(
    "section.pane.alone",
    h(".stack.roster", { key: looking.part }, partButtons(roster), ...PARTS[looking.part](roster)),
    bar(...(looking.chosen ? choiceButtons(roster) : [nextStep(roster)])),
  );
}

function notYetShown() {
  if (!state.roster && !state.trouble) return h("p.help", waitingText());
  return h(
    ".card.stack",
    h("p", "The names cannot be shown until the list can be read."),
    button(".primary", "See what is in the way", () => goToTab(job().name)),
    button("", "Bring another list", askForANewerList),
  );
}

/** Opens what a message has pointed to. @param {Focus} focus @param {Roster} roster */
function open({ player, column, rules, availability }, { players, has_dates }) {
  const named = players.find(({ name }) => name === player);
  const part = rules ? "rules" : availability && has_dates ? "dates" : "list";
  look({ part, chosen: null, only: null, search: "", beside: named ? "" : (column ?? "") });
  if (named && part === "list") openPlayer(named.key, column);
}

/** @param {Looking["part"]} part */
function goToPart(part) {
  look({ part, chosen: null, search: "", limit: ROWS_AT_ONCE });
  scrollTo(0, 0);
}

/** @param {Roster} roster */
function partButtons({ words, has_dates, is_of_teams, ties, rules, spread }) {
  const stated = ties.length + rules.length + spread.length;
  /** @param {Looking["part"]} part @param {string} title */
  const partButton = (part, title) =>
    button(".chip", title, () => goToPart(part), { "aria-pressed": part === looking.part });
  return (
    !is_of_teams &&
    h(
      ".chips.roster-parts",
      { role: "group", "aria-label": `${capitalised(words.players)}: what to show` },
      partButton("list", "Names"),
      has_dates && partButton("dates", "Availability"),
      partButton(
        "rules",
        `${has_dates ? "Rules" : "Together, apart, rules"}${stated ? ` (${stated})` : ""}`,
      ),
    )
  );
}

/** @param {Roster} roster */
function nextStep({ players, has_dates, slots, next_job }) {
  const isMarked = players.some(({ marks }) => /[ym]/.test(marks));
  if (has_dates && looking.part !== "dates" && !isMarked) {
    return button(".primary", "Next: Availability", () => goToPart("dates"));
  }
  if (has_dates && !slots.length) return button(".primary", "Add dates", askForDates);
  const title = state.layout?.jobs.find(({ name }) => name === next_job)?.title;
  const pane = next_job !== job().name || state.result ? "result" : "setup";
  return button(".primary", `Next: ${title}`, () => moveTo({ tab: "job", job: next_job, pane }), {
    disabled: !players.length && !state.choices.newName,
  });
}

// What has been typed counts, though Enter was not pressed. A phone may not tell its box that it
// has been left, so this goes by taps.
addEventListener(
  "click",
  ({ target }) => {
    if (!(target instanceof Element)) return;
    if (!target.closest(".cell-box, .suggestions")) saveDrafts();
    // A new row would move the list under the tap.
    if (!target.closest(".adding, .player-list, .history, dialog")) addTypedName();
  },
  { capture: true },
);
addEventListener("cancel", saveDrafts, { capture: true });
addEventListener("pagehide", saveDrafts);
addEventListener("popstate", () => {
  saveDrafts();
  addTypedName();
});
