// A result: its verdict, its cards, its figures, and the next step.

/** @import {Panel, Picked, Result, Shelf} from "./types.js" */

import { goToTheTicks, openDialog, showPane } from "../actions/navigation.js";
import { goTo } from "../actions/turns.js";
import { messageList } from "../messages/messages.js";
import { choose, isRedrawing, job, show, state } from "../state.js";
import { h } from "../views/dom.js";
import { bar, button, fold, list, waitingText } from "../views/parts.js";
import { openBoard } from "./board.js";
import { bracketView } from "./bracket.js";
import { shelvesView } from "./cards.js";
import { wordsOf } from "./editing.js";
import { askForAStandIn } from "./naming.js";
import { askToDrawAgain } from "./drawing.js";
import { offerButton, openOptions } from "./offers.js";
import { formView, panelContents, panelView } from "./panels.js";

const MOST_CHANGES_OPEN = 6;
const [LONGEST_VERDICT, SHORTENED_TO] = [80, 56];

// On a phone, whatever is open above the cards pushes them off the screen.
const hasRoom = () => matchMedia("(min-width: 900px)").matches;

export function resultPane() {
  const { result, picked } = state;
  return h(
    "section.pane.result",
    { id: "result", tabindex: -1, "aria-label": job().title },
    result ? contents(result) : nothingYet(),
    picked ? h(".bar", prompt(picked)) : bar(...buttons(result)),
  );
}

function nothingYet() {
  const { purpose, noun, button: caption } = job();
  return h(
    ".nothing",
    h("img", { src: "icon.svg", alt: "", width: 56, height: 56 }),
    h("h2", state.reading ? `No ${noun} yet` : state.trouble ? "Your work is safe" : waitingText()),
    state.reading && h("p", `${purpose} Check the settings, then choose ${caption}.`),
  );
}

/** @param {Result} result */
function contents(result) {
  const { choices, picked, files, unfolded } = state;
  return h(
    ".stack",
    verdict(result),
    changes(result),
    tools(result),
    showsStandings(result) && standings(result),
    h(".stack.if-any", result.brackets.map(bracketView)),
    result.shelves.length > 2 && jumps(result.shelves),
    h(
      "div",
      { inert: isRedrawing() },
      shelvesView(result, choices.isHidden, picked, files.edits, unfolded.earlier),
    ),
    figures(result),
  );
}

/** @param {Result} result */
function verdict(result) {
  const { made, warnings, outdated, is_changed_by_hand } = result;
  const words = wordsOf(result);
  const toCheck = () => messageList(warnings);
  // After a swap, the verdict has its own count of what is wrong now.
  const heading = is_changed_by_hand
    ? "From before your changes"
    : `${warnings.length} ${warnings.length > 1 ? "things" : "thing"} to check`;
  // A warning that was seen weeks ago need not stand between the organiser and today's games.
  const isFolded = warnings.length > (result.is_from_today || outdated ? 1 : 0);
  // A verdict that is not good is itself a warning, and so is shown whole.
  const isShort = result.is_verdict_good && !hasRoom() && words.verdict.length > LONGEST_VERDICT;
  return [
    made && h("h2.made", made),
    h(
      ".card.verdict",
      { class: result.is_good ? "good" : "caution" },
      h("h2", isShort ? shortVerdict(words.verdict) : words.verdict),
      is_changed_by_hand && words.detail && h("p", words.detail),
      isFolded ? fold("warnings", heading, "", toCheck, hasRoom() || Boolean(outdated)) : toCheck(),
    ),
  ];
}

/** Returns a button that shows the start of a verdict, and all of it once tapped. @param {string} text */
function shortVerdict(text) {
  const isOpen = Boolean(state.unfolded.verdict);
  const toggle = () => show({ unfolded: { ...state.unfolded, verdict: !isOpen } });
  const end = text.lastIndexOf(" ", SHORTENED_TO);
  const start = [text.slice(0, end), h("span.more"), h("span.unseen", text.slice(end))];
  return button(".short-verdict", h("span", isOpen ? text : start), toggle, {
    "aria-expanded": isOpen,
  });
}

/** @param {Result} result */
function changes({ changes: lines, is_from_today }) {
  if (!lines) return null;
  const said = () => list(lines.length ? lines : ["Nothing."]);
  const isOpen = is_from_today && lines.length <= MOST_CHANGES_OPEN;
  return h(".card", fold("changes", "What changed", lines.length || "", said, isOpen));
}

/** @param {Result} result */
const standingsOf = (result) => wordsOf(result).panels.filter((panel) => panel.is_for_everyone);

/** @param {Result} result */
function showsStandings(result) {
  const isWantedAtFirst = hasRoom() && standingsOf(result).length === 1;
  return state.unfolded.standings ?? isWantedAtFirst;
}

/** @param {Result} result */
function standings(result) {
  const tables = standingsOf(result).flatMap((panel) => [
    h("h2", panel.heading),
    ...panelContents(panel),
  ]);
  return h(".card.standings.stack", tables, result.forms.map(formView));
}

/** @param {Result} result */
function tools(result) {
  const { hint, without_ratings, draw_again, offers } = result;
  const { isHidden } = state.choices;
  const toggle = h("input", {
    type: "checkbox",
    role: "switch",
    checked: isHidden,
    onchange: () => {
      state.notice = null; // it may have figures in it
      choose({ isHidden: !isHidden });
    },
  });
  const isOpen = showsStandings(result);
  const unfold = () => show({ unfolded: { ...state.unfolded, standings: !isOpen } });
  const options = offers.slice(1).filter(({ action }) => !["send", "score"].includes(action));
  const score = offers.find(({ action }) => action === "score");
  return h(
    ".tools.result-tools",
    h(
      ".tools",
      standingsOf(result).length > 0 &&
        button(".small", "Standings", unfold, { "aria-expanded": isOpen }),
      (without_ratings || isHidden) && h("label.switch", toggle, "Hide ratings"),
    ),
    draw_again && button(".small", "Draw again", askToDrawAgain),
    ...wordsOf(result)
      .panels.filter((panel) => panel.has_a_button)
      .map(panelButton),
    options.length > 0 && button(".small", "Options", () => openOptions(options)),
    job().makes_teams && button(".small", "Show large", openBoard),
    score && offerButton(score, ".small"),
    h("p.hint", result.bench && !hasRoom() && h("strong", `${result.bench}. `), hint),
  );
}

/** @param {Panel} panel */
const panelButton = (panel) =>
  button(".small", panel.heading, () => openDialog(() => [panel.heading, ...panelContents(panel)]));

/** @param {Shelf[]} shelves */
function jumps(shelves) {
  const jump = (/** @type {Shelf} */ { heading, is_next }, /** @type {number} */ n) =>
    heading && button(".small", is_next ? `Next: ${heading}` : heading, () => goTo(`shelf-${n}`));
  const next = Math.max(
    shelves.findIndex((shelf) => shelf.is_next),
    0,
  );
  return h("nav.jumps", { "aria-label": "Go to" }, shelves.map(jump).slice(next));
}

/** @param {Result} result */
function figures(result) {
  const { detail, panels } = wordsOf(result);
  const folded = panels.filter((panel) => !panel.is_for_everyone && !panel.has_a_button);
  return h(
    ".stack",
    !result.is_changed_by_hand && detail && h("p.hint", detail),
    h(
      ".card.if-any",
      folded.map((panel) => panelView(panel)),
      result.notes.length > 0 && fold("notes", "Notes", "", () => messageList(result.notes)),
    ),
  );
}

/** @param {Picked} picked */
function prompt({ name, spot, takesAStandIn }) {
  if (state.trying) return h(".notice.prompt", h("p", "Swapping ", h("strong", name), "\u2026"));
  return h(
    ".notice.prompt",
    h("p", "Swap ", h("strong", name), " with\u2026"),
    takesAStandIn && button(".small", "A stand-in", () => askForAStandIn(spot)),
    button(".quiet", "Cancel", () => show({ picked: null })),
  );
}

/** @param {Result | null} result */
function buttons(result) {
  const [main, ...others] = result?.offers ?? [];
  const isNightly = state.layout?.chooses_who_is_here && job().takes_ticks;
  const send = others.find(({ action }) => action === "send");
  return [
    main?.why && h("p.why", main.why),
    button(".on-a-phone", isNightly ? "Who is here" : "Settings", () =>
      isNightly && result && main?.action !== "new_night" ? goToTheTicks() : showPane("setup"),
    ),
    send && offerButton(send),
    main && offerButton(main, ".primary"),
  ];
}
