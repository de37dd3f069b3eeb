// The Past tab: the recorded teams by date, with any scores and the table of players.

/** @import {Past, PastRecord, PastTeam} from "./types.js" */

import { closeDialog, openDialog } from "../actions/navigation.js";
import { act } from "../actions/running.js";
import { show, state } from "../state.js";
import { h } from "../views/dom.js";
import { bar, button, fold, waitingText } from "../views/parts.js";
import { scoreView } from "./boxes.js";
import { panelView } from "./panels.js";
import { openTeammates } from "./teammates.js";

const SHOWN_AT_FIRST = 12;

export function pastView() {
  const { past } = state;
  return h("section.pane.alone.past", past ? contents(past) : h(".nothing", waitingText()), bar());
}

/** @param {Past} past */
function contents({ last_season, title, about, records, standings, offers_scores }) {
  const shown = state.unfolded["all records"] ? records : records.slice(0, SHOWN_AT_FIRST);
  const showAll = () => show({ unfolded: { ...state.unfolded, "all records": true } });
  return h(
    ".stack",
    h(
      ".card.if-any",
      last_season.map((panel, n) => panelView(panel, n === 0)),
    ),
    h(
      ".file",
      h("div", h("h2", title), h("p.help", records.length ? about : "Nothing is recorded.")),
      records.length > 0 && button(".small", "Who has been with whom", openTeammates),
      offers_scores && button(".small", "Keep score", () => act("keep_score")),
    ),
    standings && h(".card", panelView(standings)),
    h(".card.if-any", shown.map(recordView)),
    shown.length < records.length &&
      button("", `Show ${records.length - shown.length} earlier`, showAll),
  );
}

/** @param {PastRecord} record @param {number} position */
function recordView({ key, heading, teams, can_delete }, position) {
  const scores = teams.map(({ score }) => score?.boxes[0].value).filter(Boolean);
  const remove = () => askToDelete(key, heading, scores.length > 0);
  const body = () => [
    ...teams.map(teamView),
    can_delete &&
      h(".tools", button(".small.danger", "Delete", remove, { "aria-label": `Delete ${heading}` })),
  ];
  return fold(`past ${key}`, heading, scores.join(" \u2013 "), body, position === 0);
}

/** @param {string} key @param {string} heading @param {boolean} hasScores */
function askToDelete(key, heading, hasScores) {
  const remove = () => {
    closeDialog();
    act("delete_record", { key });
  };
  openDialog(() => [
    `Delete the record of ${heading}?`,
    h("p", hasScores && "Its scores go too. ", "Undo brings it back."),
    h(".buttons", button(".danger", "Delete", remove), button(".primary", "Keep it", closeDialog)),
  ]);
}

/** @param {PastTeam} team */
function teamView({ name, players, score }) {
  return h(
    ".past-side",
    h("p", h("strong", h("bdi", name)), h("br"), players.join(", ")),
    score && scoreView(score, "type_past_scores"),
  );
}
