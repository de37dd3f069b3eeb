// Swaps, moves and scores.

import { PAUSE_IN_TYPING, inTurn, keepWorkbook, read, tell } from "./actions.js";
import { ask } from "./server.js";
import { show, state } from "./state.js";

let isTrying = false;
let unsavedSwaps = 0;
let lost = 0; // how many times a swap could not be saved, which voids those made after it

// `item` is a seat or a tile, and `place` has the numbers of its shelf, tile and side.
// `spot` is given for a move, which has nobody to swap with.
export function pick(item, place, spot = item.spot) {
  const { picked, work } = state;
  if (isTrying || state.typed.size || work?.isSearching || work?.isRedrawing) return;
  if (String(picked?.spot) === String(spot)) show({ picked: null });
  else if (picked && canSwapWith(place)) swap(picked, { spot, ...place });
  else show({ picked: { spot, ...place, name: item.name ?? item.heading }, notice: null });
}

// Otherwise a second tap is a change of mind.
export function canSwapWith({ shelf, tile, side }) {
  const { picked, result } = state;
  if (picked.shelf !== shelf) return result.swaps_between_shelves;
  return picked.tile !== tile || picked.side !== side;
}

// Its effect is shown first, and the workbook catches up.
async function swap(one, other) {
  const edit = JSON.stringify([one.spot, other.spot]);
  const record = { file: { name: "record", data: state.result.record } };
  const lostBefore = lost;
  isTrying = true;
  unsavedSwaps += 1;
  const tried = ask("try_swap", { edit }, { files: record })
    .then((result) => {
      show({ result, picked: null, notice: { lines: [], effectOn: other.shelf } });
      return true;
    })
    .catch(tell)
    .finally(() => (isTrying = false));
  const save = async () => {
    unsavedSwaps -= 1;
    if ((await tried) && lost === lostBefore) await saveEdit("swap", edit);
  };
  await inTurn({ name: "Saving" }, save, (refusal) => {
    lost += 1;
    show({ result: null, picked: null });
    tell({ lines: ["That swap was not saved.", ...refusal.lines] });
    read();
  });
}

async function saveEdit(task, edit) {
  const { workbook, result, said } = await ask(task, { edit });
  await keepWorkbook(workbook);
  show({ ...(unsavedSwaps === 0 && { result }), ...(said.length && { notice: { lines: said } }) });
}

let pause;
let isEntering = false;

export function type(spot, text) {
  state.typed.set(JSON.stringify(spot), text);
  clearTimeout(pause);
  pause = setTimeout(enterWhatIsTyped, PAUSE_IN_TYPING);
}

// All that has been typed by the time that its turn comes goes at once.
export function enterWhatIsTyped() {
  clearTimeout(pause);
  if (isEntering || !state.typed.size) return;
  isEntering = true;
  inTurn({ name: "Saving" }, async () => {
    isEntering = false;
    const sent = [...state.typed];
    const edit = JSON.stringify(sent.map(([spot, text]) => [JSON.parse(spot), text]));
    try {
      if (sent.length) await saveEdit("type_in", edit);
    } finally {
      for (const [spot, text] of sent) if (state.typed.get(spot) === text) state.typed.delete(spot);
    }
  });
}
