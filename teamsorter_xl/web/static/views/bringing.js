// The ways to bring a list in: a file, or pasted text.

/** @import {Arrival} from "../actions/files.js" */

import { saveWorkbook } from "../actions/downloads.js";
import { bring, importNewerList, isBringing, startWith } from "../actions/files.js";
import { openDialog } from "../actions/navigation.js";
import { choose, state } from "../state.js";
import { h, valueOf } from "./dom.js";
import { button, offer, waitingText } from "./parts.js";

/** @param {File} file */
export const bringFile = (file) => bring(file, (arrival) => openDialog(() => whatIsIt(arrival)));

export const askForANewerList = () =>
  openDialog(() => [
    "Bring a newer list",
    h("p", "It is merged with this one. Your changes, results and scores stay."),
    h(".ways", fileChooser("A spreadsheet, a CSV, a poll or a workbook"), pasteBox()),
  ]);

/** @param {string} about */
export function fileChooser(about) {
  const onchange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.files?.length) bringFile(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  };
  return h(
    "label.drop",
    h("input.unseen", { type: "file", onchange }),
    h("span.as-button", isBringing() ? waitingText() : "Choose a file"),
    h("span.for-a-mouse", "or drop it here"),
    h("span.help", about),
  );
}

export function pasteBox() {
  const { pasted } = state.choices;
  const start = state.catalogue.starts.find(({ name }) => name === state.choices.starting);
  // The mark of UTF-8 spares Python a guess at the encoding.
  const use = () =>
    bringFile(new File(["\ufeff", pasted], `${start?.group_name ?? "My list"}.txt`));
  return h(
    ".paste",
    h("label", { for: "pasted" }, "Or paste a list"),
    h("textarea", {
      id: "pasted",
      rows: 4,
      value: pasted,
      placeholder: "Ada 7\nBram 5\nRatings can be left out",
      readonly: isBringing(),
      spellcheck: "false",
      oninput: (/** @type {Event} */ event) => choose({ pasted: valueOf(event) }),
    }),
    button("", "Use this list", use, { disabled: !pasted.trim() || isBringing() }),
  );
}

/** @param {Arrival} arrival */
function whatIsIt(arrival) {
  const kept = "Keep your changes, results and scores, and merge in the names from this file.";
  const afresh = arrival.has_results ? "Carry on from its results" : "Start again with it";
  const offers = [
    offer("It is a newer list", kept, () => importNewerList(arrival)),
    offer(afresh, "What is on the page now is put away for good.", () => startWith(arrival)),
  ];
  return [
    arrival.file.name,
    h(".stack", arrival.has_results ? offers.reverse() : offers),
    unsaved(),
  ];
}

export function unsaved() {
  const { isUnsaved, isASample } = state.files;
  return (
    isUnsaved &&
    !isASample &&
    h(
      ".card.caution.file",
      h("p", "Your latest work is only on this device."),
      button("", "Download the workbook", saveWorkbook),
    )
  );
}
