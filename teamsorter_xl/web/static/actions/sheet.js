// The share sheet of a phone or a tablet.

import { show } from "../state.js";

/** A computer may have a sheet too, but there people expect to copy and to download. @param {ShareData} data */
export const canShare = (data) =>
  matchMedia("(pointer: coarse)").matches && Boolean(navigator.canShare?.(data));

/**
 * @typedef {object} Options
 * @property {string} name that of what is shared, to begin a sentence
 * @property {() => unknown} instead is called if the sheet will not take it
 * @property {() => unknown} [onShared]
 * @property {Record<string, () => unknown>} [otherWays] are offered if it has not gone
 */

/**
 * Opens the sheet. That takes a recent tap, so if the last one is too old it offers a button.
 * @param {ShareData} data
 * @param {Options} options
 * @param {boolean} isFromItsButton
 */
export async function share(data, options, isFromItsButton = false) {
  const { name, instead, onShared, otherWays } = options;
  // Chromium says that it can share any file, and then refuses a zip, a calendar or a workbook
  // with the same error as for a tap that is too old.
  const isTapRecent = isFromItsButton || navigator.userActivation?.isActive;
  try {
    await navigator.share(data);
    onShared?.();
  } catch (error) {
    const why = error instanceof DOMException && error.name;
    const isCancelled = why === "AbortError";
    const isTooLate = why === "NotAllowedError" && !isTapRecent;
    const isOpenAlready = why === "InvalidStateError";
    if (isCancelled && !otherWays) return;
    if (isCancelled || isTooLate || isOpenAlready) {
      const actions = { Share: () => share(data, options, true), ...otherWays };
      show({ notice: { lines: [`${name} is ready.`], actions } });
    } else instead();
  }
}
