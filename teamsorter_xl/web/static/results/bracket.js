// Playoff brackets. Python gives each box its column and row, and the style sheet the sizes.

/** @import {Bracket, BracketPart, Entrant, Match} from "./types.js" */

import { h } from "../views/dom.js";
import { fold } from "../views/parts.js";

/** @param {Bracket} bracket */
export function bracketView({ heading, parts, places }) {
  const title = heading ? `Bracket: ${heading}` : "Bracket";
  const place = (/** @type {string[]} */ [label, team]) =>
    h("li", h("span.help", label), " ", h("strong", h("bdi", team)));
  const contents = () => [h("ul.places.if-any", places.map(place)), ...parts.map(partView)];
  return h(".card", fold(title, title, "", contents, true));
}

/** @param {BracketPart} part */
function partView({ heading, rounds, height, boxes }) {
  const line = (/** @type {Match} */ box) => {
    const next = boxes.find(({ number }) => number === box.leads_to);
    if (!next) return null;
    return h("i.elbow", {
      class: next.row < box.row && "up",
      "--column": box.column,
      "--columns": next.column - box.column,
      "--row": Math.min(box.row, next.row),
      "--rows": Math.abs(next.row - box.row),
    });
  };
  return h(
    "section.bracket",
    heading && String(rounds) !== heading && h("h3", heading),
    h(
      ".scrolls",
      { tabindex: 0, role: "group", "aria-label": heading || "Bracket" },
      h(
        ".tree",
        { "--columns": rounds.length, "--rows": height },
        rounds.map((name, column) => h("p.round", { "--column": column }, name)),
        boxes.map(line),
        boxes.map(boxView),
      ),
    ),
  );
}

/** @param {Match} match */
function boxView({ caption, when, where, sides, column, row, trouble }) {
  const side = (/** @type {Entrant} */ { name, seed, score, is_known, has_won }) =>
    h(
      "p.entrant",
      { class: has_won ? "won" : !is_known && "unknown", title: name },
      h("small", seed),
      h("bdi", name),
      h("span", score, has_won && " \u2713"),
    );
  const about = [caption, when, where].filter(Boolean).join(", ");
  return h(
    ".match",
    { class: trouble && "unsettled", "--column": column, "--row": row, title: trouble || about },
    h("p.help", about),
    sides.map(side),
  );
}
