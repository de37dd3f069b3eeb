// Before a run: what needs an answer, the settings, who is here, and how the list was read.

import { goToTab, showPane } from "../actions/navigation.js";
import { run, update } from "../actions/running.js";
import { askToDrawAgain } from "../results/drawing.js";
import { job, state } from "../state.js";
import { readingCard } from "../messages/columns.js";
import { offerButton } from "../results/offers.js";
import { h } from "./dom.js";
import { askToForget, seasonName } from "./more.js";
import { wrongSettings } from "../messages/mends.js";
import { problemsCard, warningsCard } from "../messages/messages.js";
import { bar, button, waitingText } from "./parts.js";
import { questionsCard } from "../messages/questions.js";
import { registerCard } from "./register.js";
import { settingsCard } from "./settings.js";

export function setupPane() {
  const { reading, layout } = state;
  return h(
    "section.pane.setup",
    { "aria-label": "Settings" },
    h(
      ".stack",
      job().name === layout?.tabs[0] && listCard(),
      h(".stack.if-any", { id: "trouble", tabindex: -1 }, problemsCard(), questionsCard(true)),
      settingsCard(wrongSettings()),
      job().takes_ticks && registerCard(Boolean(layout?.chooses_who_is_here) && !newNight()),
      questionsCard(false),
      warningsCard(),
      reading && readingCard(reading),
    ),
    bar(...buttons()),
  );
}

function listCard() {
  const { reading, files } = state;
  const count = reading?.attendance.ticks.filter((tick) => !tick.is_a_guest).length;
  const about = count ? `${count.toLocaleString("en")} on the list` : job().purpose;
  return h(
    ".card.file",
    h(
      "div",
      h("h2", seasonName()),
      h("p.help", files.isASample ? "Everyone in it is made up." : reading ? about : waitingText()),
    ),
    files.isASample
      ? button(".small", "Use my own list", askToForget)
      : button(".small", "Edit the list", () => goToTab("players")),
  );
}

/** Returns the offer of a new night if that is the next step, as it must come before the ticks. */
const newNight = () =>
  state.result?.offers.slice(0, 1).find(({ action }) => action === "new_night");

/** Once there is a result, the main button keeps it. */
function buttons() {
  const { noun, update: keeping, button: caption } = job();
  if (!state.result) return [button(".primary", caption, run, { id: "run" })];
  const see = (/** @type {string} */ look) =>
    button(`${look}.on-a-phone`, `See ${noun}`, () => showPane("result"));
  const offered = newNight();
  if (offered) return [h("p.why", offered.why), see(""), offerButton(offered, ".primary")];
  const [next] = state.result.offers;
  if (keeping && next.action === "draw_again") return [see(""), offerButton(next, ".primary")];
  return keeping
    ? [see(""), button(".primary", keeping.button, update, { id: "run" })]
    : [button("", "Plan again", askToDrawAgain, { id: "run" }), see(".primary")];
}
