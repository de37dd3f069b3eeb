// Sending the result out.

/** @import {Question} from "../messages/types.js" */
/** @import {Download} from "./sharing.js" */

import { saveWorkbook } from "../actions/downloads.js";
import { openDialog } from "../actions/navigation.js";
import { changeSetting, settingValue } from "../actions/reading.js";
import { commit } from "../actions/saving.js";
import { ask } from "../actions/requests.js";
import { canShare } from "../actions/sheet.js";
import { messageList } from "../messages/messages.js";
import { job, show, state } from "../state.js";
import { h } from "../views/dom.js";
import { button, offer } from "../views/parts.js";
import { setting } from "../views/settings.js";
import {
  copyText,
  fetchMailing,
  inDialog,
  sendOut,
  shareText,
  sharing,
  sharingField,
  shownText,
} from "./sharing.js";

/** @typedef {{label: string, is_chosen: boolean, has_contacts: boolean}} Column */

const hasASheet = () => canShare({ text: "Teams" });

export function openShare() {
  Object.assign(sharing, { mailing: null, problems: [], questions: [], shown: "", copied: "" });
  openDialog(shareView);
  fetchMailing();
}

function shareView() {
  const { mailing, problems, shown, copied } = sharing;
  const made = state.result?.made;
  const title = sharingField("title");
  const textToCopy = { id: "chat-text", rows: 4, readonly: true, "aria-label": "The chat text" };
  const [verb, sendText] = hasASheet() ? ["Share", shareText] : ["Copy", copyText];
  /** @param {string} name @param {string} what @param {string} about */
  const text = (name, what, about) =>
    offer((shown === name && copied) || `${verb} the ${what}`, about, () => sendText(name), {
      disabled: !mailing,
    });
  const file = (/** @type {Download} */ each) =>
    offer(each.title, each.about, () => (each.takes_columns ? chooseColumns(each) : sendOut(each)));
  const help = "It heads the text and every file.";
  return [
    `Send the ${job().noun} out`,
    made && h(".card.next-step", `${made}. They go out under that date.`),
    ...messages(),
    problems.length > 0 &&
      settingValue({ name: "include" }) &&
      button("", "Choose other columns", () => chooseColumns(null)),
    title && setting({ ...title, help, default: mailing?.title ?? "" }, { onDone: fetchMailing }),
    h("textarea", { ...textToCopy, value: shownText() }),
    h(
      ".offers",
      text("", "text", `The ${job().noun}, for the group chat`),
      (mailing?.standings ?? []).map(([name]) =>
        text(name, name.toLowerCase(), "The table, for the group chat"),
      ),
      (mailing?.downloads ?? []).map(file),
      offer("Workbook", "Your backup: the whole season, with ratings. Keep it.", saveWorkbook),
    ),
  ];
}

function messages() {
  const { mailing, problems, questions } = sharing;
  const questionView = (/** @type {Question} */ { text, key, choices }) =>
    h(
      ".card.caution.stack",
      h("p", { role: "alert" }, text),
      choices.map(({ answer, text: caption }) =>
        button("", caption, () => {
          commit("answer", { key, answer });
          fetchMailing();
        }),
      ),
    );
  return [
    h(".stack.if-any", questions.map(questionView)),
    problems.length > 0 && h(".card.bad", { role: "alert" }, messageList(problems)),
    Boolean(mailing?.warnings.length) && h(".card.caution", messageList(mailing?.warnings ?? [])),
  ];
}

/** Lets the organiser tick the columns of each team's sheet. @param {Download | null} sheets */
function chooseColumns(sheets) {
  /** @type {Column[] | undefined} */
  let columns;
  const toggle = (/** @type {Column} */ column) => {
    const field = sharingField("include");
    column.is_chosen = !column.is_chosen;
    const chosen = (columns ?? []).filter((each) => each.is_chosen).map((each) => each.label);
    if (field) changeSetting(field, chosen.join("\n"));
    fetchMailing();
  };
  const tick = (/** @type {Column} */ column) =>
    h(
      "label.choice",
      h("input", { type: "checkbox", checked: column.is_chosen, onchange: () => toggle(column) }),
      h("bdi", column.label),
    );
  const noContacts =
    "There are no emails or phone numbers here. If your own list has them, bring it in again, under More.";
  openDialog(() => [
    sheets?.title ?? "Columns to share",
    h("p", "A zip, with a PDF of names for each. Tick what goes beside the names."),
    h(".ticks", { role: "group", "aria-label": "Columns to share" }, (columns ?? []).map(tick)),
    columns && !columns.some((column) => column.has_contacts) && h("p.help", noContacts),
    h("p.help", "Ratings are never shared. Send each sheet only to whoever needs it."),
    ...messages(),
    h(
      ".buttons",
      button("", "Back", openShare),
      sheets && button(".primary", "Download", () => sendOut(sheets), { disabled: !columns }),
    ),
  ]);
  inDialog(async () => {
    ({ columns } = await ask("list_columns", state.once));
    show();
  });
}
