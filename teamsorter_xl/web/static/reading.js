// Has the file read again whenever a choice changes.

import { AFRESH, Refusal, ask, fieldsOfChoices } from "./server.js";
import { choose, show, state } from "./state.js";

export const PAUSE_IN_TYPING = 450;

const MOST_NAMES_TOLD = 6;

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
    const isCurrent = files === state.files && !state.isTrying && !files.edits.length;
    show({ reading: reply.reading, ...(isCurrent && { result: reply.result }) });
    settleTicks(ticked);
  } catch (error) {
    if (error instanceof Refusal) show({ trouble: error });
  }
}

// `sent` are the ticks that the reading was made with.
function settleTicks(sent) {
  const { register, problems, questions } = state.reading;
  const { ticked, toCarry } = state.choices;
  const isInDoubt = questions.some((own) => own.stops && !own.answer);
  if (ticked !== sent || !register.length || isInDoubt) return;
  const here = register.filter(([, isHere]) => isHere).map(([name]) => name);
  if (toCarry) carryTicks(toCarry, here, here.length === register.length);
  else if (
    ticked?.length &&
    !problems.length &&
    String([...ticked].sort()) !== String([...here].sort())
  ) {
    choose({ ticked: here }); // such as a guest who turns out to be a regular
  }
}

// A workbook's last ticks give way to any marks that it has of its own.
function carryTicks({ ticked, unticked }, here, hasNoMarks) {
  const out = here.filter((name) =>
    unticked ? unticked.includes(name) : hasNoMarks && !ticked.includes(name),
  );
  choose({ toCarry: null });
  if (!out.length || out.length === here.length) return;
  change({
    ticked: unticked ? here.filter((name) => !out.includes(name)) : ticked,
    unticked: unticked ?? [],
  });
  const who = out.length > MOST_NAMES_TOLD ? `${out.length} players` : out.join(", ");
  show({ notice: { lines: [`Still not ticked under Who is here: ${who}.`] } });
}

export function change(choices) {
  Object.assign(state, { trouble: null, notice: null });
  choose(choices);
  clearTimeout(pause);
  pause = setTimeout(read, PAUSE_IN_TYPING);
}
