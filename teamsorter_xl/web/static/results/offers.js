// What can be done with a result as a whole. Python says which of these is the next step.

/** @import {Offer} from "./types.js" */

import { closeDialog, goToTab, goToTheTicks, openDialog } from "../actions/navigation.js";
import { act, update } from "../actions/running.js";
import { repeatEarlyTicks } from "../actions/ticks.js";
import { show, state } from "../state.js";
import { h } from "../views/dom.js";
import { askForANewSeason } from "../views/more.js";
import { button, offer } from "../views/parts.js";
import { askToDrawAgain } from "./drawing.js";
import { openShare } from "./share.js";

/** @type {Record<Offer["action"], () => unknown>} */
const ACTIONS = {
  send: openShare,
  update: () => update(),
  playoffs: () => goToTab("playoffs"),
  new_season: askForANewSeason,
  new_night: startANewNight,
  record: () => act("record"),
  keep_score: () => act("keep_score"),
  score: typeTheScore,
  draw_again: askToDrawAgain,
};

/** @param {Offer} offered @param {string} look */
export const offerButton = ({ action, caption }, look = "") =>
  button(look, caption, ACTIONS[action]);

async function startANewNight() {
  const starting = act("new_night");
  const keepsTicks = repeatEarlyTicks();
  await starting;
  if (state.result) return;
  const { notice } = state;
  if (keepsTicks) notice?.lines.push("What you have ticked or added today is then kept.");
  goToTheTicks();
  show({ notice });
}

async function typeTheScore() {
  await act("record_for_a_score");
  const { notice, trouble } = state;
  if (trouble || notice?.isBad) return;
  const unfolded = Object.entries(state.unfolded).filter(([key]) => !key.startsWith("past "));
  goToTab("past");
  show({ notice, unfolded: Object.fromEntries(unfolded) }); // so that the latest record is open
}

/** @param {Offer[]} offers */
export function openOptions(offers) {
  const choice = (/** @type {Offer} */ { action, caption, about }) =>
    offer(caption, about, () => {
      closeDialog();
      ACTIONS[action]();
    });
  openDialog(() => ["Options", h(".stack", offers.map(choice))]);
}
