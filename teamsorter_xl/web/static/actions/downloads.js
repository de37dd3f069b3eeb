// Hands files over: to the share sheet of a phone, or to the browser to save.

import { isGettingReady, keepFiles, show, state, workbook } from "../state.js";
import { canShare, share } from "./sheet.js";
import { enqueue } from "./turns.js";

const MAY_BE_BLOCKED =
  "Your browser may hold back a download from this address. If it asks, choose Keep, " +
  "and then check that the file is among your downloads.";
const LACKS_EDITS =
  "This copy lacks your latest changes, which are still waiting here. " +
  "Download it again once they are saved.";

/** On an iPhone's home screen a download may fail, or cover the page with no way back. */
const mustShare = () => "standalone" in navigator && navigator.standalone === true;

/** Sends a file through the share sheet, or else downloads it. @param {File} file */
export function sendFile(file) {
  const files = [file];
  const download = () => downloadFile(file);
  if (!canShare({ files })) return download();
  const otherWays = mustShare() ? undefined : { Download: download };
  return share({ files }, { name: file.name, instead: download, otherWays });
}

/** @param {File} file */
function downloadFile(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (!isSecureContext) show({ notice: { lines: [MAY_BE_BLOCKED] } });
}

/** Saves the workbook. It waits for the latest changes only if Python is answering. */
export function saveWorkbook() {
  const { turns, files, isCutOff, readFailure, saveFailure } = state;
  const isChanging = turns.length > 0 || files.edits.length > 0;
  const isAnswering = !(isGettingReady() || isCutOff || readFailure || saveFailure);
  if (isChanging && isAnswering)
    enqueue({ name: "Saving", needsNoEdits: true }, handOverTheWorkbook);
  else handOverTheWorkbook();
}

/** The workbook is a backup with ratings in it, so it keeps clear of the share sheet where it can. */
function handOverTheWorkbook() {
  const held = workbook();
  const file = new File([held.data], held.name, { type: "application/octet-stream" });
  const countAsSaved = () => {
    if (state.files.edits.length) show({ notice: { lines: [LACKS_EDITS] } });
    // A page cannot tell whether a download was blocked, as it may be over plain HTTP.
    else if (isSecureContext && held === workbook() && !state.isBehind)
      keepFiles({ isUnsaved: false }).then(() => show());
  };
  const download = () => downloadFile(file);
  if (mustShare() && canShare({ files: [file] })) {
    share({ files: [file] }, { name: file.name, instead: download, onShared: countAsSaved });
  } else {
    download();
    countAsSaved();
  }
}
