// Small pieces that several views use.

/** @import {Child, Props} from "./dom.js" */
/** @import {Work} from "../state.js" */

import { act } from "../actions/running.js";
import { currentSearch, isGettingReady, isRedrawing, show, state } from "../state.js";
import { h, valueOf } from "./dom.js";

/**
 * @param {string} look its classes, such as ".primary"
 * @param {Child | Child[]} text
 * @param {() => unknown} onclick
 * @param {Props} more
 */
export const button = (look, text, onclick, more = {}) =>
  h(`button${look}`, { type: "button", onclick: () => onclick(), ...more }, text);

/**
 * Returns a large button with a line that says what it does.
 * @param {string} title
 * @param {string} about
 * @param {() => unknown} onclick
 * @param {Props} [more]
 */
export const offer = (title, about, onclick, more) =>
  button(".offer", [h("strong", title), h("span", about)], onclick, more);

/** @param {(Child | Child[])[]} lines */
export const list = (lines, look = "") =>
  h(
    `ul.lines${look}`,
    lines.map((line) => h("li", line)),
  );

/**
 * @param {string} key
 * @param {Child} heading
 * @param {Child} aside
 * @param {() => Child | Child[]} contents a function, so that what is folded away costs nothing
 */
export function fold(key, heading, aside, contents, isOpenAtFirst = false) {
  const open = state.unfolded[key] ?? isOpenAtFirst;
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    show({ unfolded: { ...state.unfolded, [key]: !open } });
  };
  return h(
    "details.fold",
    { key, open },
    h("summary", { onclick }, h("span.fold-title", heading), h("span.aside", aside)),
    open && h(".fold-body", contents()),
  );
}

/**
 * @param {string[][]} choices each has a value and a label
 * @param {string} value
 * @param {(value: string) => unknown} onPick
 * @param {Props} more
 */
export function select(choices, value, onPick, more = {}) {
  const options = choices.map(([choice, text]) => h("option", { value: choice }, text));
  const onchange = (/** @type {Event} */ event) => onPick(valueOf(event));
  return h("select", { value, onchange, ...more }, options);
}

/** Returns the props of a box whose text is held in `state.drafts`. @param {string} id */
export const draft = (id) => ({
  id,
  value: state.drafts[id] ?? "",
  autocomplete: "off",
  oninput: (/** @type {Event} */ event) =>
    show({ drafts: { ...state.drafts, [id]: valueOf(event) } }),
});

/** Returns the words that stand in for what Python has yet to say. */
export function waitingText() {
  if (state.readFailure && !state.turns.length) return "This could not be read.";
  return state.backendNote || "Reading\u2026";
}

export function notice() {
  const { lines = [], isBad, actions = {} } = state.notice ?? {};
  const buttons = Object.entries(actions).map(([caption, action]) =>
    button(".small", caption, () => {
      show({ notice: null });
      action();
    }),
  );
  const ok = button(".quiet", "OK", () => show({ notice: null }));
  return (
    lines.length > 0 &&
    h(
      buttons.length ? ".notice.with-actions" : ".notice",
      { class: isBad && "bad" },
      h(".said", { tabindex: 0, role: "group", "aria-label": "Notice" }, list(lines)),
      buttons.length ? h(".tools", buttons, ok) : ok,
    )
  );
}

/**
 * Returns the bar at the foot of a pane: any notice, Undo, and the pane's own buttons.
 * @param {...Child} buttons
 */
export function bar(...buttons) {
  const { steps, files } = state;
  const search = currentSearch();
  if (search) return h(".bar", progress(search));
  // With no sign of life, the same button would be pressed again and again.
  if (isGettingReady() && isRedrawing()) return h(".bar", h(".searching", meter("Working")));
  const canUndo = steps.can_undo || files.edits.length > 0;
  return h(
    ".bar",
    notice(),
    h(
      ".buttons",
      button(".history", "Undo", () => act("undo"), { disabled: !canUndo }),
      steps.can_redo && button(".history", "Redo", () => act("redo")),
      ...buttons,
    ),
  );
}

/** @param {Work} work */
function progress({ name, done, stop }) {
  return h(
    ".searching",
    meter(done === null ? "Waiting for a turn" : name, done),
    button("", done === null ? "Cancel" : "Stop and keep the best", () => stop?.(), {
      disabled: !stop,
    }),
  );
}

/** @param {string} name @param {number | null} [done] */
const meter = (name, done) =>
  h(
    ".meter",
    h("span", state.backendNote || name),
    h("progress", { key: Boolean(done), value: done || undefined, "aria-label": name }),
  );
