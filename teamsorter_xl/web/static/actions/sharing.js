// Fetches what is sent out.

import { choose, show, state, workbook } from "../state.js";
import { keepWorkbook } from "./saving.js";
import { ask, fieldsOfChoices, send } from "./server.js";
import { enqueue, tell } from "./turns.js";

export function openShare() {
  if (state.dialog?.name !== "share") show({ dialog: { name: "share" }, picked: null });
  return inDialog(async () => {
    const mailing = await ask("share", fieldsOfChoices());
    if (mailing.workbook) await keepWorkbook(mailing.workbook); // it remembers the title
    return { mailing };
  });
}

export function download(pdf = "") {
  return inDialog(async () => {
    const response = await send("download", { ...fieldsOfChoices(), pdf });
    const name = response.headers.get("Content-Disposition").split("UTF-8''")[1];
    offerFile(decodeURIComponent(name), await response.blob());
  });
}

function inDialog(action) {
  const note = (changes) => state.dialog && show({ dialog: { ...state.dialog, ...changes } });
  const refused = (refusal) => {
    if (refusal.problems.length) note({ problems: refusal.lines });
    else tell(refusal);
  };
  return enqueue(
    { name: "Working" },
    async () => note({ ...(await action()), problems: [] }),
    refused,
  );
}

export function saveWorkbook() {
  return inDialog(() => {
    offerFile(workbook().name, new Blob([workbook().data], { type: "application/octet-stream" }));
    choose({ isUnsaved: false });
  });
}

function offerFile(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
