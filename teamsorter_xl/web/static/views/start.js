// The first screens: what kind of group it is, and then where its list comes from.

/** @import {Start} from "../types.js" */

import { isBringing, startFromNothing, startWithTheSample } from "../actions/files.js";
import { moveTo } from "../actions/navigation.js";
import { backend } from "../backend.js";
import { state } from "../state.js";
import { fileChooser, pasteBox } from "./bringing.js";
import { h } from "./dom.js";
import { button, notice, offer } from "./parts.js";

export function startView() {
  const chosen = state.catalogue.starts.find(({ name }) => name === state.choices.starting);
  return h(".start", { key: chosen?.name }, chosen ? ways(chosen) : kinds());
}

function kinds() {
  const kind = (/** @type {Start} */ { name, title, about }) =>
    offer(title, about, () => moveTo({ starting: name }));
  return [
    h("h1", "What are you organising?"),
    notice(),
    h(".starts", state.catalogue.starts.map(kind)),
    h("h2", "Or carry on"),
    fileChooser("The workbook that you downloaded last time, or any list"),
    h("p.help", backend.whereWorkIsKept()),
  ];
}

/** @param {Start} start */
function ways(start) {
  const disabled = isBringing(); // or one start would replace the other
  return [
    h(
      ".file",
      h("h1", start.title),
      button(".small", "Back", () => moveTo({ starting: "" }), { disabled }),
    ),
    notice(),
    h(".ways", fileChooser("A spreadsheet, a CSV or a poll, as it is"), pasteBox()),
    h(
      ".ways",
      offer("Type the names in", "Start from nothing", () => startFromNothing(start), { disabled }),
      offer("Try a sample", "Everyone in it is made up", () => startWithTheSample(start), {
        disabled,
      }),
    ),
  ];
}
