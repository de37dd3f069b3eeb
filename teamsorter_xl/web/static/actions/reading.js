// Has the season read again, and changes its settings.

/** @import {Field} from "../types.js" */

import { show, state } from "../state.js";
import { dropRememberedView } from "./remembering.js";
import { request } from "./replies.js";
import { PAUSE_IN_TYPING, commit, waiting } from "./saving.js";
import { enqueue } from "./turns.js";

export const read = () =>
  enqueue(
    { name: "Reading", needsNoEdits: true },
    () => state.files.file && request("read"),
    (refusal) => {
      if (!refusal.isFinal) return show({ readFailure: refusal });
      dropRememberedView();
      show({ trouble: refusal, readFailure: null });
    },
  );

/**
 * Returns a setting's text, or its part for one division. The empty one stands for all the others.
 * @param {{name: string}} field
 * @param {string} [division]
 * @returns {string}
 */
export function settingValue({ name }, division) {
  const { settings, settings_by_division } = state.reading ?? {};
  const saved =
    division === undefined ? settings?.[name] : settings_by_division?.[name]?.[division];
  const isAboutIt = (/** @type {{name: string, division?: string}} */ edit) =>
    edit.name === name && edit.division === division;
  return state.once[name] ?? waiting("setting").findLast(isAboutIt)?.text ?? saved ?? "";
}

/** @type {number | undefined} */
let pause;

/** @param {Field} field @param {string} text @param {string} [division] */
export function changeSetting({ name, is_remembered }, text, division) {
  if (is_remembered) return commit("setting", { name, text, division }, { isTyping: true });
  show({ once: { ...state.once, [name]: text }, trouble: null });
  clearTimeout(pause);
  pause = setTimeout(read, PAUSE_IN_TYPING);
}
