// Keeps the ticks in step with what the server has read.

import { choose, show, state } from "../state.js";

const MOST_NAMES_TOLD = 6;

// Updates the ticks from a reading, and returns whether the file must be read again with them.
export function settleTicks({ register, problems, questions }) {
  if (!register.length || questions.some((question) => question.stops && !question.answer))
    return false;
  const { ticked, toCarry } = state.choices;
  const here = register.filter(([, isHere]) => isHere).map(([name]) => name);
  const everyone = register.map(([name]) => name);
  if (toCarry) return carry(toCarry, here, everyone);
  const isAsTicked =
    new Set([...here, ...(ticked ?? [])]).size === Math.min(here.length, ticked?.length);
  // A guest may turn out to be a regular.
  if (ticked?.length && !problems.length && !isAsTicked) choose({ ticked: here });
  return false;
}

// Sets the ticks aside while a newer list is read, since some of their names may be gone from it.
export function ticksToCarry() {
  const { ticked, toCarry } = state.choices;
  const { register = [], guests = [] } = state.reading ?? {};
  const known = register.map(([name]) => name).filter((name) => !guests.includes(name));
  return { ticked: null, toCarry: ticked ? { ticked, known } : toCarry };
}

export function followRenames(renamed = {}) {
  const { ticked, toCarry } = state.choices;
  const now = (names) =>
    names?.map((name) => (Object.hasOwn(renamed, name) ? renamed[name] : name));
  if (!Object.keys(renamed).length) return;
  choose({
    ticked: now(ticked) ?? null,
    toCarry: toCarry && { ticked: now(toCarry.ticked), known: now(toCarry.known) },
  });
}

// Applies the ticks that were set aside to a new file, and returns whether they were applied.
// After a newer list, `known` has the players of the list before it. A workbook says only who was
// ticked last time, and any marks on its roster take precedence over that.
function carry({ ticked, known }, here, everyone) {
  const isGone = (name) => known?.includes(name) && !everyone.includes(name);
  const isNew = (name) => known && state.choices.ticksNewcomers && !known.includes(name);
  const now = [...new Set([...ticked.filter((name) => !isGone(name)), ...here.filter(isNew)])];
  const out = here.filter((name) => !now.includes(name));
  const applies = Boolean(known) || here.length === everyone.length;
  choose({ toCarry: null, ...(applies && { ticked: now }) });
  if (applies && out.length) {
    const who = out.length > MOST_NAMES_TOLD ? `${out.length} players` : out.join(", ");
    const lines = [...(state.notice?.lines ?? []), `Still not ticked under Who is here: ${who}.`];
    show({ notice: { lines } });
  }
  return applies;
}
