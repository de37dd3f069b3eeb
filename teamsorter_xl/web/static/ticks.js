// Keeps the ticks in step with what the server has read.

import { choose, show, state } from "./state.js";

const MOST_NAMES_TOLD = 6;

// Returns whether they have changed in a way that calls for another reading.
export function settleTicks({ register, problems, questions }) {
  if (!register.length || questions.some((own) => own.stops && !own.answer)) return false;
  const { ticked, toCarry } = state.choices;
  const here = register.filter(([, isHere]) => isHere).map(([name]) => name);
  if (toCarry) return carry(toCarry, here, here.length === register.length);
  const isAsTicked =
    new Set([...here, ...(ticked ?? [])]).size === Math.min(here.length, ticked?.length);
  // A guest may turn out to be a regular.
  if (ticked?.length && !problems.length && !isAsTicked) choose({ ticked: here });
  return false;
}

// A newer list is told who was unticked. A workbook tells who was ticked last time, which gives
// way to any marks of its own.
function carry({ unticked, ticked }, here, hasNoMarks) {
  const isOut = (name) => (ticked ? hasNoMarks && !ticked.includes(name) : unticked.includes(name));
  const out = here.filter(isOut);
  const applies = out.length > 0 && out.length < here.length;
  choose({ toCarry: null });
  if (applies) {
    choose({ ticked: ticked ?? here.filter((name) => !isOut(name)), unticked: out });
    const who = out.length > MOST_NAMES_TOLD ? `${out.length} players` : out.join(", ");
    show({ notice: { lines: [`Still not ticked under Who is here: ${who}.`] } });
  }
  return applies;
}
