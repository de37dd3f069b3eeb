// Before a run: what needs an answer, the settings, who is here, and how the file was read.

import { change } from "../actions/reading.js";
import { act, run } from "../actions/running.js";
import { goTo } from "../actions/turns.js";
import { job, show, state } from "../state.js";
import { h } from "./dom.js";
import {
  button,
  fold,
  list,
  notice,
  progress,
  select,
  setting,
  settingValue,
  showPane,
} from "./parts.js";
import { registerCard } from "./register.js";

export function setupPane() {
  const { reading, trouble, choices } = state;
  const problems =
    trouble?.problems ?? reading?.problems.filter((problem) => !problem.is_a_prompt) ?? [];
  const warnings = reading?.warnings.filter((warning) => !warning.is_a_prompt) ?? [];
  return h(
    "section.pane.setup",
    { "aria-label": "Players and settings" },
    h(
      ".stack",
      fileCard(),
      h(
        ".stack.if-any",
        { id: "trouble", tabindex: -1 },
        problems.length > 0 && problemsCard(problems),
        questionsCard(true),
      ),
      settingsCard(problems.flatMap((problem) => problem.fields.slice(0, 1))),
      questionsCard(false),
      job().takes_ticks && registerCard(),
      warnings.length > 0 && !choices.isHidden && h(".card.caution", messages(warnings)),
      reading && !choices.isHidden && readingCard(reading),
    ),
    h(".bar", h(".on-a-phone", notice()), state.work?.isSearching ? progress() : buttons()),
  );
}

function fileCard() {
  const { files, reading, trouble, cannotKeep } = state;
  const count = reading?.register.length;
  const about = count ? `${count.toLocaleString("en")} on the list` : job().purpose;
  return h(
    ".card.file",
    h("div", h("h1", files.file.name), h("p.help", reading || trouble ? about : "Reading\u2026")),
    button("", "Change", () => show({ dialog: { name: "change" }, notice: null })),
    cannotKeep && h("p.help", "This browser cannot keep your work. Download it before you leave."),
  );
}

function problemsCard(problems) {
  const inTheFile =
    "To change your list, do so where you keep it. Then choose Change, and bring it again.";
  return h(
    ".card.bad.stack",
    h("h2", "To settle first"),
    messages(problems),
    problems.some((problem) => problem.is_in_the_file) && h("p", inTheFile),
    !state.reading && button("", "Try again", () => change({})),
  );
}

function messages(all) {
  const goToField = ({ name }) => {
    show({ unfolded: { ...state.unfolded, more: state.unfolded.more || !isFirst(name) } });
    goTo(`setting-${name}`);
  };
  const links = (message) =>
    job()
      .fields.filter((field) => message.fields.includes(field.name))
      .map((field) => button(".small", `Go to ${field.label}`, () => goToField(field)));
  return list(all.map((message) => [message.text, h(".tools.if-any", links(message))]));
}

const isFirst = (name) =>
  job().fields.some((field) => field.name === name && field.place === "first");

// Shows either the questions that stop a run, or the optional ones, which start folded.
function questionsCard(stops) {
  const { reading, trouble, choices } = state;
  const every = [...(reading?.questions ?? []), ...(trouble?.questions ?? [])];
  const distinct = [...new Map(every.map((question) => [question.key, question])).values()];
  const questions = distinct.filter((question) => question.stops === stops);
  const answerTo = (question) => choices.answers[question.key] ?? question.answer;
  const open = questions.filter((question) => !answerTo(question)).length;
  const heading = stops ? "Questions" : "Worth a look";
  const aside = open ? `${open} to answer` : "All answered";
  const contents = () =>
    questions.map((question) => questionView(question, answerTo(question), heading));
  const isPressing = stops && open > 0;
  return (
    questions.length > 0 &&
    h(
      ".card",
      { class: isPressing && "caution" },
      fold(heading, heading, aside, contents, isPressing),
    )
  );
}

function questionView(question, answer, heading) {
  const give = (text) => {
    state.unfolded[heading] = true;
    const { [question.key]: _, ...others } = state.choices.answers;
    change({ answers: text.trim() ? { ...others, [question.key]: text } : others });
  };
  const choice = ([value, text]) =>
    h(
      "label.choice",
      h("input", {
        type: "radio",
        name: question.key,
        checked: value === answer,
        onchange: () => give(value),
      }),
      h("span", text),
    );
  const isListed = question.choices.some(([value]) => value === answer);
  return h(
    "fieldset",
    { key: question.key },
    h("legend", question.text),
    h("p.help", question.place),
    h(".choices", question.choices.map(choice)),
    question.or_else &&
      h("input", {
        type: "text",
        value: isListed ? "" : (answer ?? ""),
        placeholder: `Or ${question.or_else}`,
        "aria-label": `Or ${question.or_else}`,
        oninput: (event) => give(event.target.value),
      }),
  );
}

function settingsCard(wrong) {
  const [first, more] = ["first", "more"].map((place) =>
    job().fields.filter((field) => field.place === place),
  );
  const fields = (shown) =>
    h(
      ".fields",
      shown.map((field) => setting(field, { isWrong: wrong.includes(field.name) })),
    );
  const sections = () =>
    [...new Set(more.map((field) => field.section))].map((section) =>
      h("div", h("h3", section), fields(more.filter((field) => field.section === section))),
    );
  const count = more.filter(settingValue).length;
  return h(
    ".card",
    h("h2", "Settings"),
    fields(first),
    fold("more", "More settings", count ? `${count} set` : "", sections),
  );
}

function readingCard({ columns, notes }) {
  const used = columns.filter((column) => column.is_used).map((column) => column.header);
  const columnView = ({ header, read_as, examples, is_used }) => {
    const use = state.choices.readAs[header] ?? read_as;
    const uses = [...new Set([...state.catalogue.uses, use])].map((option) => [option, option]);
    const readAs = (chosen) => change({ readAs: { ...state.choices.readAs, [header]: chosen } });
    return h(
      "label.column",
      { class: !is_used && "unused" },
      h("span", h("strong", header), h("span.help", examples.join(", "))),
      select(uses, use, readAs),
    );
  };
  const contents = () => [h(".columns", columns.map(columnView)), list(notes, ".help")];
  const aside = columns.length ? `${used.length} of ${columns.length} columns` : "";
  return (
    columns.length + notes.length > 0 &&
    h(".card", fold("reading", "How it was read", aside, contents, !state.result))
  );
}

function buttons() {
  const { noun, updates, button: caption } = job();
  const { result } = state;
  return h(
    ".buttons",
    result && button(".on-a-phone", `See ${noun}`, () => showPane("result")),
    !result && state.steps.can_undo && button(".on-a-phone", "Undo", () => act("undo")),
    ...updates.map((update) => result && button("", update.button, () => run(update.flags))),
    button(".primary", caption, run, { id: "run" }),
  );
}
