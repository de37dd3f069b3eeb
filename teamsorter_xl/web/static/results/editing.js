// Swaps, moves and scores.

/** @import {CardPlace, Picked, Result, Spot, Words} from "./types.js" */

import { commit, waiting } from "../actions/saving.js";
import { ask } from "../actions/requests.js";
import { tell } from "../actions/turns.js";
import { show, state } from "../state.js";

/** Returns the result's verdicts and panels, as the Hide ratings switch has them. @param {Result} result @returns {Words} */
export const wordsOf = (result) => (state.choices.isHidden && result.without_ratings) || result;

/** Returns the options of a request that needs only the result, and not the workbook. */
export const justTheResult = () => ({
  files: { file: { name: "record", data: state.result?.record ?? "" } },
});

/** Takes a tap on a player, a game or a team's opening. @param {Picked} tapped */
export function pick(tapped) {
  const { picked, trying } = state;
  if (trying || waiting("type_in").length) return;
  if (String(picked?.spot) === String(tapped.spot)) show({ picked: null });
  else if (picked && canSwapWith(tapped)) swap(picked, tapped);
  else show({ picked: tapped, notice: null });
}

/**
 * Returns whether a second tap here makes a swap. If not, it picks another player instead.
 * @param {CardPlace} place
 */
export function canSwapWith({ shelf, tile, side }) {
  const { picked, result } = state;
  if (!picked || !result) return false;
  if (picked.shelf !== shelf) return result.swaps_between_shelves;
  return picked.tile !== tile || picked.side !== side;
}

/**
 * Shows the effect of a swap at once, and saves it in the workbook afterwards.
 * @param {Picked} one
 * @param {Picked} other
 */
function swap(one, other) {
  const spots = [one.spot, other.spot];
  const { result: before, choices } = state;
  const { job } = choices;
  const fields = { edit: JSON.stringify(spots), outdated: before?.outdated ?? "" };
  const trying = ask("try_swap", fields, justTheResult())
    .then((swapped) => {
      if (job !== state.choices.job) return;
      commit("swap", spots, { goesFirst: true });
      const result = { ...before, ...swapped };
      show({ result, steps: { can_undo: true }, notice: { lines: effectOf(result, other.shelf) } });
    }, tell)
    .finally(() => show({ trying: null, picked: null }));
  show({ trying });
}

/** Returns the verdict on the division that a swap was in. @param {Result} result @param {number} shelf */
function effectOf(result, shelf) {
  const words = wordsOf(result);
  const { verdict, detail } = words.shelves[shelf]?.verdict ? words.shelves[shelf] : words;
  return [`${verdict} ${detail}`];
}

/** @param {Spot} spot @param {string} text @param {string} task @param {boolean} isTyping */
export const type = (spot, text, task, isTyping) => commit(task, [spot, text], { isTyping });

/** @param {Spot} spot @param {string} task @returns {string | undefined} */
export const typedAt = (spot, task) =>
  waiting(task).findLast(([at]) => String(at) === String(spot))?.[1];
