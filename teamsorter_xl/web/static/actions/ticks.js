// Changes who is here.

/** @import {Tick} from "../types.js" */

import { show, state } from "../state.js";
import { today } from "./remembering.js";
import { commit, save, waiting } from "./saving.js";
import { goTo } from "./turns.js";

/** These were made while an earlier day's teams were shown, and so are meant for a new night. */
const early = { occasion: "", edits: /** @type {object[]} */ ([]) };

const isANewNightDue = () => state.result?.offers[0]?.action === "new_night";

const occasion = () => `${state.layout?.name}, ${today()}`;

/** @param {object} edit */
function change(edit) {
  if (isANewNightDue()) {
    if (early.occasion !== occasion()) Object.assign(early, { occasion: occasion(), edits: [] });
    early.edits.push(edit);
  }
  commit("tick", edit);
}

/** Makes today's changes again, to follow a New night that is waiting. Returns whether any were. */
export function repeatEarlyTicks() {
  const edits = isANewNightDue() && early.occasion === occasion() ? early.edits.splice(0) : [];
  for (const edit of edits) commit("tick", edit);
  return edits.length > 0;
}

/** @param {string} name @param {boolean} isHere */
export const tick = (name, isHere) => change({ kind: "one", text: name, is_here: isHere });

/** @param {boolean} isHere */
export const tickEveryone = (isHere) => change({ kind: "everyone", is_here: isHere });

export const resetTicks = () => change({ kind: "reset" });

/** @param {string} name */
export const removeGuest = (name) => change({ kind: "no guest", text: name });

/** @param {string} name @param {string} rating */
export const rateGuest = (name, rating) => change({ kind: "rating", text: name, rating });

/** @param {string} name */
export const makeARegular = (name) => commit("edit_roster", { do: "make a regular", text: name });

/** Adds a guest of an earlier night, with the rating that they had then. @param {string} name */
export const welcomeBack = (name) => change({ kind: "guest", text: name });

/** Returns the id of the box for a guest's rating. @param {string} name */
export const guestBoxId = (name) => `guest-${encodeURIComponent(name)}`;

/** Adds the guest whose name is typed, if there is one. */
export function addGuest() {
  const { guest = "", "guest-rating": rating = "", ...drafts } = state.drafts;
  if (!guest.trim()) return;
  show({ drafts });
  change({ kind: "guest", text: guest, rating });
}

/** Uses the chat's list that is pasted, if there is one. */
export function useChatList() {
  const { "chat-list": text = "", ...drafts } = state.drafts;
  if (!text.trim()) return;
  show({ drafts });
  change({ kind: "chat", text });
  save().then(() => state.reading?.attendance.waits_for && goTo("trouble"));
}

/** Returns everyone's tick, with the taps that are not in the workbook yet. @returns {Tick[]} */
export function currentTicks() {
  const taps = waiting("tick");
  return (state.reading?.attendance.ticks ?? []).map((each) => {
    const tap = taps.findLast(
      ({ kind, text }) => kind === "everyone" || (kind === "one" && text === each.name),
    );
    const rated = taps.findLast(({ kind, text }) => kind === "rating" && text === each.name);
    return { ...each, is_here: (tap ?? each).is_here, rating: (rated ?? each).rating };
  });
}
