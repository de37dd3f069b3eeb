// Whom one player has been with, how often, and whom not yet.

import { openDialog } from "../actions/navigation.js";
import { ask } from "../actions/requests.js";
import { enqueue, tell } from "../actions/turns.js";
import { show } from "../state.js";
import { h } from "../views/dom.js";
import { select, waitingText } from "../views/parts.js";

/** @typedef {{label: string, about: string, names: string[], groups: [heading: string, names: string[]][]}} Teammates */

export function openTeammates() {
  /** @type {Teammates | undefined} */
  let found;
  let chosen = "";
  const choose = (/** @type {string} */ name) => {
    chosen = name;
    if (found) found.groups = [];
    const fetchThem = async () => {
      const reply = await ask("list_teammates", { name });
      if (name === chosen) found = reply;
      show();
    };
    enqueue({ name: "Reading" }, fetchThem, tell);
  };
  /** @param {Teammates} teammates */
  const contents = ({ label, about, names, groups }) => [
    h("p.help", about),
    select([["", label], ...names.map((name) => [name, name])], chosen, choose, {
      "aria-label": label,
    }),
    ...groups.map(([heading, others]) =>
      h(".card", h("h3", `${heading} (${others.length})`), h("p", others.join(", "))),
    ),
  ];
  openDialog(() => ["Who has been with whom", ...(found ? contents(found) : [waitingText()])]);
  choose("");
}
