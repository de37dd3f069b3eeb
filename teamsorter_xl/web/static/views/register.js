// Who is here: ticks, or the chat's list.

import { change } from "../actions/reading.js";
import { show, state } from "../state.js";
import { h } from "./dom.js";
import { button, fold } from "./parts.js";

const MOST_WITHOUT_A_SEARCH = 40;

export function registerCard() {
  const { ticked, chatList } = state.choices;
  const register = state.reading?.register ?? [];
  const here = new Set(ticked ?? register.filter(([, isHere]) => isHere).map(([name]) => name));
  const names = register.map(([name]) => name);
  const isChosenHere = ticked !== null || chatList !== "";
  const aside = `${names.filter((name) => here.has(name)).length} of ${names.length}`;
  const isShort = names.length <= MOST_WITHOUT_A_SEARCH;
  const contents = () => [tools(names, isChosenHere, isShort), ticks(names, here), additions(here)];
  return (
    (names.length > 0 || isChosenHere) &&
    h(".card", fold("register", "Who is here", aside, contents, isShort))
  );
}

const tick = (names, more = {}) => change({ ticked: [...names], chatList: "", ...more });

function tools(names, isChosenHere, isShort) {
  return h(
    ".tools",
    button(".small", "All", () => tick(names, { ticksNewcomers: true })),
    button(".small", "None", () => tick([], { ticksNewcomers: false })),
    isChosenHere &&
      button(".small", "As in the file", () =>
        change({ ticked: null, ticksNewcomers: true, chatList: "" }),
      ),
    !isShort &&
      h("input", {
        type: "search",
        value: state.filter,
        placeholder: "Find a name",
        "aria-label": "Find a name",
        oninput: (event) => show({ filter: event.target.value }),
      }),
  );
}

function ticks(names, here) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const toggle = (name) => {
    if (!here.delete(name)) here.add(name);
    tick(here);
  };
  return h(
    ".ticks",
    names
      .filter((name) => plain(name).includes(plain(state.filter)))
      .map((name) =>
        h(
          "label.choice",
          h("input", { type: "checkbox", checked: here.has(name), onchange: () => toggle(name) }),
          h("span", name),
        ),
      ),
  );
}

function additions(here) {
  const onsubmit = (event) => {
    event.preventDefault();
    const name = event.target.elements.guest.value.trim();
    event.target.reset();
    if (name) tick(here.add(`${name.replace(/[,;+()]/g, " ")} (guest)`));
  };
  const guest = { type: "text", name: "guest", placeholder: "A guest's name", autocomplete: "off" };
  return h(
    ".stack",
    state.reading?.takes_guests &&
      h(
        "form.tools",
        { onsubmit },
        h("input", { ...guest, "aria-label": guest.placeholder }),
        h("button", "Add"),
      ),
    h(
      "div",
      h("label", { for: "chat-list" }, "Or paste the chat's list of who is here"),
      h("textarea", {
        id: "chat-list",
        rows: 3,
        value: state.choices.chatList,
        spellcheck: "false",
        oninput: ({ target }) =>
          change({ chatList: target.value, ticked: null, ticksNewcomers: !target.value }),
      }),
    ),
  );
}
