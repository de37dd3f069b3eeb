// Keeps what Python last said of the season, to show it at the next opening until Python is ready.

/** @import {Result} from "../results/types.js" */
/** @import {Files} from "../state.js" */
/** @import {Tab} from "../types.js" */

import { noSeason, show, state } from "../state.js";
import { store, stored } from "../store.js";

/**
 * @typedef {object} RememberedView
 * @property {Tab} tab
 * @property {string} job
 * @property {string} day
 * @property {IDBValidKey} source all that it was made from
 */

export const today = () => new Date().toDateString();

/** @param {Files} files @returns {IDBValidKey} */
const sourceOf = ({ file, previous }) => [
  state.catalogue.version,
  ...[file, previous].map((held) => (held ? [held.name, held.data] : [])),
];

/** @param {Tab} reply @param {string} job @param {Files} files those that the reply describes */
export function rememberView({ layout, reading, result, steps, roster, past }, job, files) {
  const tab = { layout, reading, result, steps, roster, past };
  return storeView({ tab, job, day: today(), source: sourceOf(files) });
}

export const eraseView = () => storeView(null);

/** A view that cannot be stored costs only a wait. @param {RememberedView | null} view */
const storeView = (view) => store({ view }).catch(() => {});

/** Shows the remembered view, if this version of Team Sorter made it from these very files. */
export async function showRememberedView() {
  try {
    /** @type {RememberedView | undefined} */
    const view = await stored("view");
    if (!view) return;
    if (indexedDB.cmp(view.source, sourceOf(state.files))) return eraseView();
    // The cards would lack a waiting swap, and a tap on them would move the wrong player.
    if (state.isBehind || state.files.edits.some(({ task }) => task === "swap")) return;
    const { layout, reading, steps, roster = null, past = null } = view.tab;
    const result = view.day === today() ? view.tab.result : onALaterDay(view.tab.result);
    const ofTheJob = view.job === state.choices.job && { reading, result, roster, past };
    show({ layout, steps, ...ofTheJob, isRemembered: true });
  } catch {
    await eraseView(); // it has some other version's shape
  }
}

/** Goes back to waiting for Python, if what is shown is only remembered. */
export function dropRememberedView() {
  if (state.isRemembered) show(noSeason());
}

/**
 * Returns a result with any offer of a new night first, or last week's teams would be updated.
 * @param {Result | null} result
 */
function onALaterDay(result) {
  if (!result) return null;
  const newNight = result.offers.find(({ action }) => action === "new_night");
  const first = newNight ? [{ ...newNight, why: newNight.why || newNight.about }] : [];
  const others = result.offers.filter((offer) => offer !== newNight);
  return { ...result, is_from_today: false, offers: [...first, ...others] };
}
