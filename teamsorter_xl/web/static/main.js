// Starts the page, and paints it whenever its state changes.

import { catchUp } from "./actions/files.js";
import { closeDialog, followHistory, notePlace } from "./actions/navigation.js";
import { read } from "./actions/reading.js";
import { dropRememberedView, showRememberedView } from "./actions/remembering.js";
import { fetchCatalogue } from "./actions/requests.js";
import { enqueue } from "./actions/turns.js";
import { otherTabs, restore, show, state, watch } from "./state.js";
import { bringFile } from "./views/bringing.js";
import { paint } from "./views/dom.js";
import { dialogView, pageView } from "./views/frame.js";
import { holdStill } from "./views/holding.js";

const [page, announcer] = ["page", "announcer"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("dialog"));

let isPainting = false;

function render() {
  // A box that is painted away loses the focus, and what it does then must wait for the painting.
  if (isPainting) return queueMicrotask(render);
  isPainting = true;
  try {
    holdStill(() => paint(page, pageView()));
    if (!state.dialog) dialog.close();
    paint(dialog, state.dialog ? [dialogView(state.dialog)] : []);
    if (state.dialog && !dialog.open) dialog.showModal();
    paint(announcer, [state.notice?.lines.join(" ")]);
    notePlace();
  } catch (error) {
    if (!state.isRemembered) throw error;
    dropRememberedView(); // an older page may have kept it in another shape
  } finally {
    isPainting = false;
  }
}

dialog.onclose = () => dialog.open || closeDialog();
// A box that is left by Escape may repaint, and so open the dialog again, before it has closed.
dialog.addEventListener("cancel", closeDialog);
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
addEventListener("popstate", followHistory);
addEventListener("keydown", (event) => event.key === "Escape" && show({ picked: null }));
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  bringFile(event.dataTransfer.files[0]);
});

await restore();
watch(render);
otherTabs.onmessage = catchUp;
enqueue({ name: "Reading", leavesEdits: true }, async () => {
  show({ catalogue: await fetchCatalogue() });
  await showRememberedView();
});
read();
