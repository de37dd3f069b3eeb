// Fetches what is sent out.

/** @import {Refusal} from "../actions/refusal.js" */
/** @import {Message, Question} from "../messages/types.js" */

import { sendFile } from "../actions/downloads.js";
import { settingValue } from "../actions/reading.js";
import { bytesOf, request } from "../actions/replies.js";
import { send } from "../actions/requests.js";
import { share } from "../actions/sheet.js";
import { enqueue, tell } from "../actions/turns.js";
import { job, show, state } from "../state.js";

/**
 * @typedef {object} Download
 * @property {string} part
 * @property {string} title
 * @property {string} about
 * @property {boolean} takes_columns
 * @property {boolean} is_calendars
 */

/**
 * @typedef {object} Mailing
 * @property {string} title
 * @property {string} text
 * @property {[name: string, text: string][]} standings
 * @property {Download[]} downloads
 * @property {Message[]} warnings
 */

export const sharing = {
  mailing: /** @type {Mailing | null} */ (null),
  /** The settings that the mailing was made with. */
  madeWith: "",
  problems: /** @type {Message[]} */ ([]),
  questions: /** @type {Question[]} */ ([]),
  /** The name of the standings that are in the box, in place of the result's own text. */
  shown: "",
  copied: "",
};

/** @param {string} name */
export const sharingField = (name) => sharingFields().find((field) => field.name === name);

export function shownText() {
  const { mailing, shown } = sharing;
  return mailing?.standings.find(([name]) => name === shown)?.[1] ?? mailing?.text ?? "";
}

const sharingFields = () => job().fields.filter((field) => field.place === "share");

const currentSettings = () => JSON.stringify(sharingFields().map((field) => settingValue(field)));

export function fetchMailing() {
  return inDialog(async () => {
    const madeWith = currentSettings();
    if (sharing.mailing && sharing.madeWith === madeWith) return;
    const { title, text, standings, downloads, warnings } = await request("share");
    const mailing = { title, text, standings, downloads, warnings };
    Object.assign(sharing, { mailing, madeWith, copied: "" });
  });
}

/**
 * Puts the chat's text or the standings of this name in the box, with any title that was just typed.
 * @param {string} shown
 * @returns {Promise<string | null>} that text, unless it was refused
 */
async function chooseText(shown) {
  Object.assign(sharing, { shown, copied: "" });
  show();
  if (sharing.madeWith !== currentSettings()) await fetchMailing();
  const isStopped = sharing.problems.length + sharing.questions.length > 0;
  return sharing.mailing && !isStopped ? shownText() : null;
}

/** @param {string} shown */
export async function shareText(shown) {
  const text = await chooseText(shown);
  if (text !== null) share({ text }, { name: "The text", instead: () => copyText(shown) });
}

/** @param {string} shown */
export async function copyText(shown) {
  const text = chooseText(shown).then((chosen) => {
    if (chosen === null) throw new Error("There is no text.");
    return new Blob([chosen], { type: "text/plain" });
  });
  let isCopied = true;
  try {
    // Safari allows this only during the tap itself, so the text is promised.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  } catch {
    if (!(await text.catch(() => null))) return;
    // A page that came over plain HTTP has no clipboard.
    /** @type {HTMLTextAreaElement | null} */ (document.getElementById("chat-text"))?.select();
    isCopied = document.execCommand("copy");
  }
  sharing.copied = isCopied ? "Copied" : "Copy the text above";
  show();
}

/** Has a file made, and then shares or downloads it. @param {Download} offered */
export function sendOut({ part, is_calendars }) {
  return inDialog(async () => {
    show({ notice: null }); // it may offer an earlier file
    sendFile(await (is_calendars ? fetchCalendars() : fetchPart(part)));
  });
}

/** @param {string} part */
async function fetchPart(part) {
  const response = await send("download", { ...state.once, part });
  const name = response.headers.get("Content-Disposition")?.split("UTF-8''")[1] ?? "";
  const blob = await response.blob();
  const [type] = blob.type.split(";"); // Chromium's share sheet knows no type with a charset
  return new File([blob], decodeURIComponent(name), { type });
}

async function fetchCalendars() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const { file } = await request("send_calendars", { zone });
  return new File([bytesOf(file.data)], file.name, { type: "application/zip" });
}

/** @param {() => Promise<unknown>} action */
export function inDialog(action) {
  const refused = (/** @type {Refusal} */ refusal) => {
    const { problems, openQuestions: questions } = refusal;
    if (problems.length || questions.length) Object.assign(sharing, { problems, questions });
    else tell(refusal);
  };
  const attempt = () => {
    Object.assign(sharing, { problems: [], questions: [] });
    return action();
  };
  return enqueue({ name: "Working" }, attempt, refused);
}
