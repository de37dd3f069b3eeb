// The first screen: bring a file, paste a list, or try a sample.

import { bring, bringPasted, bringSample } from "../actions/files.js";
import { choose, state } from "../state.js";
import { h } from "./dom.js";
import { button, notice } from "./parts.js";

const SAMPLES = [
  ["pickup.csv", "A pickup night", "30 regulars with ratings", { "Number of teams": "3" }],
  ["youth-club.csv", "A youth club", "Divisions, coaches and siblings", { "Team size": "10" }],
  ["tennis-season.csv", "A doubles season", "Who can come on which date", {}],
];

export function startView() {
  return h(
    "main.start",
    { key: "start" },
    h("h1", "Fair teams, from the list that you already have"),
    h("p.lead", "Even teams, rounds, fixtures and doubles seasons. The server keeps nothing."),
    notice(),
    ways(),
    h("h2", "Or try a sample"),
    h(
      ".samples",
      SAMPLES.map(([name, title, about, settings]) =>
        button(".sample", [h("strong", title), h("span", about)], () =>
          bringSample(name, settings),
        ),
      ),
    ),
    h("p.help", "Everyone in the samples is made up."),
  );
}

export function ways() {
  const { pasted } = state.choices;
  const onchange = ({ target }) => {
    if (target.files.length) bring(target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  };
  return h(
    ".ways",
    h(
      "label.drop",
      h("input.unseen", { type: "file", onchange }),
      h("span.as-button", state.work ? "Reading\u2026" : "Choose a file"),
      h("span.for-a-mouse", "or drop it here"),
      h("span.help", "A spreadsheet, a CSV, a poll, or the workbook that you downloaded last time"),
    ),
    h(
      ".paste",
      h("label", { for: "pasted" }, "Or paste a list"),
      h("textarea", {
        id: "pasted",
        rows: 5,
        value: pasted,
        placeholder: "Ada 7\nBram 5\nCleo 8\nRatings can be left out",
        spellcheck: "false",
        oninput: (event) => choose({ pasted: event.target.value }),
      }),
      button("", "Use this list", bringPasted, { disabled: !pasted.trim() }),
    ),
  );
}
