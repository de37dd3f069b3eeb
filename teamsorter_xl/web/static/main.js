// Starts the page, and paints it whenever its state changes.

import { save } from "./actions/editing.js";
import { bring, catchUp, switchTo } from "./actions/files.js";
import { read } from "./actions/reading.js";
import { fetchOrRefuse } from "./actions/server.js";
import { job, otherTabs, restore, show, state, watch } from "./state.js";
import { dialogView } from "./views/dialogs.js";
import { h, paint } from "./views/dom.js";
import { button, noticeLines } from "./views/parts.js";
import { resultPane } from "./views/result.js";
import { setupPane } from "./views/setup.js";
import { startView } from "./views/start.js";

const [page, dialog, announcer] = ["page", "dialog", "announcer"].map((id) =>
  document.getElementById(id),
);

const isAtWork = () => Boolean(state.files.file && job());

function masthead() {
  const tab = ({ name, title }) =>
    button(".tab", title, () => switchTo(name), {
      "aria-current": name === state.choices.job ? "page" : null,
    });
  return h(
    "header.masthead",
    { class: isAtWork() && "with-tabs" },
    h(
      "p.brand",
      h("img", { src: "icon.svg", alt: "", width: 32, height: 32 }),
      h("span", "Team Sorter"),
    ),
    isAtWork() && h("nav", { "aria-label": "What to make" }, state.catalogue.jobs.map(tab)),
  );
}

function workView() {
  const { pane } = state.choices;
  const shown = pane === "result" && (state.result || !(state.reading || state.trouble));
  const look = shown ? "shows-result" : "shows-setup";
  return h("main.work", { key: state.choices.job, class: look }, setupPane(), resultPane());
}

function render() {
  paint(page, [masthead(), isAtWork() ? workView() : startView()]);
  if (!state.dialog) dialog.close();
  paint(dialog, state.dialog ? [dialogView()] : []);
  if (state.dialog && !dialog.open) dialog.showModal();
  paint(announcer, [noticeLines().join(" ")]);
}

dialog.onclose = () => dialog.open || show({ dialog: null });
dialog.onclick = (event) => event.target === dialog && dialog.close();
addEventListener("keydown", (event) => event.key === "Escape" && show({ picked: null }));
addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  bring(event.dataTransfer.files[0]);
});

try {
  [state.catalogue] = await Promise.all([
    (await fetchOrRefuse("page/catalogue")).json(),
    restore(),
  ]);
  watch(render);
  render();
  otherTabs.onmessage = catchUp;
  if (state.files.edits.length) await save();
  if (isAtWork()) read();
} catch (refusal) {
  paint(page, [h("main.start", h(".card.bad", refusal.lines ?? String(refusal)))]);
}
