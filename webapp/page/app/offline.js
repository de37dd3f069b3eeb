// Has the service worker keep the app on this device, for use with no network.

import { show } from "../state.js";

// There is none over plain HTTP, or in some private windows. The app then needs the network.
const { serviceWorker } = /** @type {Partial<Navigator>} */ (navigator);

serviceWorker?.addEventListener("controllerchange", () => show());

export const isKeptOffline = () => Boolean(serviceWorker?.controller);

/** Downloads what is missing. If the network fails meanwhile, it goes on when that is back. */
export function keepOffline() {
  if (!isKeptOffline()) serviceWorker?.register("service-worker.js").catch(() => {});
  addEventListener("online", keepOffline);
}
