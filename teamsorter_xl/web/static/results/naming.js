// The dialogs that take a name: a team's new one, or a stand-in's.

/** @import {Fields} from "../types.js" */
/** @import {Spot, StandIns} from "./types.js" */

import { closeDialog, openDialog } from "../actions/navigation.js";
import { act } from "../actions/running.js";
import { ask } from "../actions/requests.js";
import { enqueue } from "../actions/turns.js";
import { isRedrawing, state } from "../state.js";
import { h } from "../views/dom.js";
import { button, draft, offer } from "../views/parts.js";
import { justTheResult } from "./editing.js";

const BOX = "new-name";

/** Takes a step, and closes the dialog unless it was refused. @param {string} task @param {Fields} fields */
async function finishWith(task, fields) {
  if (isRedrawing()) return; // a double tap
  await act(task, fields);
  if (!state.notice?.isBad) closeDialog();
}

/** @param {string} label @param {string} caption @param {(name: string) => unknown} onName */
function nameForm(label, caption, onName) {
  const name = state.drafts[BOX]?.trim();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (name) onName(name);
  };
  return h(
    "form.naming",
    { onsubmit },
    h("label", { for: BOX }, label),
    h(
      ".tools",
      h("input", { ...draft(BOX), type: "text", autocapitalize: "words" }),
      h("button.primary", { type: "submit", disabled: !name }, caption),
    ),
  );
}

/** @param {string} team */
export function askForATeamName(team) {
  state.drafts = { ...state.drafts, [BOX]: team };
  openDialog(() => [
    `Rename ${team}`,
    nameForm("New name", "Rename", (name) => finishWith("rename_team", { team, name })),
  ]);
  const box = /** @type {HTMLInputElement} */ (document.getElementById(BOX));
  box.focus();
  box.select();
}

/** @param {Spot} spot */
export function askForAStandIn(spot) {
  const seat = JSON.stringify(spot);
  return enqueue({ name: "Working" }, async () => {
    const standIns = await ask("list_stand_ins", { seat }, justTheResult());
    state.drafts = { ...state.drafts, [BOX]: "" };
    openDialog(() => standInView(standIns, seat));
  });
}

/** @param {StandIns} standIns @param {string} seat */
function standInView({ game, leaves, groups, can_be_found }, seat) {
  const choose = (/** @type {string} */ name) => finishWith("name_stand_in", { seat, name });
  const leaveEmpty = () => finishWith("name_stand_in", { seat, stays_empty: true });
  const typed = state.drafts[BOX]?.trim().toLowerCase() ?? "";
  const group = (/** @type {StandIns["groups"][0]} */ [heading, names]) => {
    const fitting = names.filter((name) => name.toLowerCase().includes(typed));
    const choice = (/** @type {string} */ name) => button(".small", name, () => choose(name));
    return fitting.length > 0 && h(".naming", h("h3", heading), h(".tools", fitting.map(choice)));
  };
  return [
    leaves ? `Who stands in for ${leaves}?` : "Who takes the empty place?",
    h("p.help", game),
    nameForm("Anyone, on the list or not", "Put in", choose),
    ...groups.map(group),
    leaves &&
      can_be_found &&
      offer("Find someone", "Empty the place. Update Schedule then fills it.", () => choose("")),
    leaves && offer("Leave the place empty", "The game stays, one player short.", leaveEmpty),
  ];
}
