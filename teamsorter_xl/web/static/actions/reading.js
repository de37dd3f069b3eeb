// Has the file read again whenever a choice changes.

import { choose, show, state } from "../state.js";
import { AFRESH, Refusal, ask, fieldsOfChoices } from "./server.js";
import { followRenames, settleTicks } from "./ticks.js";

export const PAUSE_IN_TYPING = 450;

let reading, pause;

export async function read() {
  clearTimeout(pause);
  reading?.abort();
  const [{ files }, { ticked }] = [state, state.choices];
  if (!files.file) return;
  reading = new AbortController();
  try {
    const reply = await ask(
      "read",
      { ...fieldsOfChoices(), ...AFRESH },
      { signal: reading.signal },
    );
    const isCurrent = files === state.files && !state.trying && !files.edits.length;
    const { result, steps } = reply;
    show({ reading: reply.reading, ...(isCurrent && { result, steps }) });
    if (state.choices.toCarry) followRenames(reply.renamed);
    if (ticked === state.choices.ticked && settleTicks(reply.reading)) await read();
  } catch (error) {
    if (error instanceof Refusal) show({ trouble: error });
  }
}

export function change(choices) {
  Object.assign(state, { trouble: null, notice: null });
  choose(choices);
  readAfterAPause();
}

// A reading must not overtake an import: it would settle the ticks against a list that is not
// merged yet, and the import's notice would then replace what it had to say.
function readAfterAPause() {
  clearTimeout(pause);
  pause = setTimeout(() => (state.work?.isRedrawing ? readAfterAPause() : read()), PAUSE_IN_TYPING);
}
