// Small pieces that several views use.

import { change } from "../actions/reading.js";
import { choose, show, state } from "../state.js";
import { h } from "./dom.js";

export const button = (look, text, onclick, more = {}) =>
  h(`button${look}`, { type: "button", onclick: () => onclick(), ...more }, text);

export const list = (lines, look = "") =>
  h(
    `ul.lines${look}`,
    lines.map((line) => h("li", line)),
  );

// `contents` is a function, so that what is folded away costs nothing.
export function fold(key, heading, aside, contents, isOpenAtFirst = false) {
  const open = state.unfolded[key] ?? isOpenAtFirst;
  const onclick = (event) => {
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

export function select(choices, value, onPick, more = {}) {
  const options = choices.map(([choice, text]) => h("option", { value: choice }, text));
  return h("select", { value, onchange: (event) => onPick(event.target.value), ...more }, options);
}

export function settingValue({ label }) {
  return state.choices.settings[label] ?? state.reading?.on_the_sheet[label] ?? "";
}

export function setting(field, { isWrong = false, onDone } = {}) {
  const id = `setting-${field.name}`;
  const value = settingValue(field);
  const set = (text) => change({ settings: { ...state.choices.settings, [field.label]: text } });
  const common = { id, "aria-describedby": `${id}-help`, "aria-invalid": isWrong };
  const blank = field.default ? `${field.default} (usual)` : "";
  const control = field.choices.length
    ? select([["", blank], ...field.choices.map((choice) => [choice, choice])], value, set, common)
    : h("input", {
        ...common,
        value,
        type: field.kind === "date" ? "date" : "text",
        placeholder: field.default,
        autocomplete: "off",
        oninput: (event) => set(event.target.value),
        onchange: onDone,
      });
  return h(
    `.field.${field.kind}`,
    { key: id },
    h("label", { for: id }, field.label),
    field.kind === "count" ? stepper(field, control, value, set) : control,
    h("p.help", { id: `${id}-help` }, field.help),
  );
}

function stepper(field, control, value, set) {
  const now = Number(value || field.default || field.least - 1);
  const step = (sign, word, by) =>
    button(".step", sign, () => set(now + by < field.least ? "" : String(now + by)), {
      "aria-label": `${word}: ${field.label}`,
      disabled: !Number.isInteger(now),
      tabindex: -1,
    });
  return h(".stepper", step("\u2212", "Fewer", -1), control, step("+", "More", 1));
}

export function noticeLines() {
  const { notice, result } = state;
  const shelf = result?.shelves[notice?.effectOn];
  if (!shelf) return notice?.lines ?? [];
  return isHiding() ? ["Swapped."] : [shelf.verdict || result.verdict, result.detail];
}

export const hasRatings = () =>
  state.result?.shelves.some((shelf) => shelf.tiles.some((tile) => tile.strength));

export const isHiding = () => state.choices.isHidden && hasRatings();

export function notice() {
  const lines = noticeLines();
  return (
    lines.length > 0 &&
    h(
      ".notice",
      { class: state.notice.isBad ? "bad" : "effectOn" in state.notice && "of-a-swap" },
      list(lines),
      button(".quiet", "OK", () => show({ notice: null })),
    )
  );
}

export function progress() {
  const { name, done, stop } = state.work;
  return h(
    ".searching",
    h(
      ".meter",
      h("span", done === null ? "Waiting for a turn" : name),
      h("progress", { key: Boolean(done), value: done || undefined, "aria-label": name }),
    ),
    button("", done === null ? "Cancel" : "Stop and keep the best", () => stop?.(), {
      disabled: !stop,
    }),
  );
}

export const showPane = (pane) => {
  choose({ pane });
  scrollTo(0, 0);
};
