// Runs in the page, and finds things there by what a user reads on them.

const CONTROLS = "button, a[href], summary, input, select, textarea, [role=button]";
const PATIENCE_MILLISECONDS = { atWork: 50_000, idle: 10_000 };

const errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(`Blocked ${event.blockedURI}`));

let lastTapped = null;
addEventListener("click", ({ target }) => (lastTapped = target), { capture: true });

const inFront = () => document.querySelector("dialog[open]") ?? document.body;
const tidy = (text) => text.replace(/\s+/g, " ").trim();
const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
const isBusy = () => document.querySelector("[aria-busy=true]") !== null;
const shown = (selector) => [...inFront().querySelectorAll(selector)].filter(isShown);

/** Returns a control's whole name, and its first line, which is the title of a large button. */
function namesOf(control) {
  const name = control.ariaLabel ?? (control.labels?.[0] ?? control).innerText;
  return [name, name.trim().split("\n")[0]].map(tidy);
}

async function until(look, wanted, { evenIfBusy = false } = {}) {
  const start = performance.now();
  let lastBusy = start;
  const { atWork, idle } = PATIENCE_MILLISECONDS;
  while (performance.now() < Math.min(start + atWork, lastBusy + idle)) {
    if (isBusy()) lastBusy = performance.now();
    const found = (evenIfBusy || !isBusy()) && look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  const names = shown(CONTROLS).map((control) => namesOf(control)[0]);
  throw new Error(
    `Found no ${wanted} among ${names.join(" | ")}\n${errors}\n${tidy(inFront().innerText)}`,
  );
}

function control(pattern, place) {
  const fits = (each) => namesOf(each).some((name) => new RegExp(`^(?:${pattern})$`).test(name));
  const look = () =>
    shown(CONTROLS)
      .filter((each) => !each.disabled && fits(each))
      .at(place);
  return until(look, `"${pattern}"`);
}

window.finding = {
  errors,

  /** Scrolls to a control, and returns a point of the screen at which a finger reaches it. */
  async pointOf(pattern, place) {
    const found = await control(pattern, place);
    const target = (found.matches("[type=checkbox], [type=radio]") && found.labels[0]) || found;
    const reachable = () => {
      const { x, y, width, height } = target.getBoundingClientRect();
      const point = [Math.round(x + width / 2), Math.round(y + height / 2)];
      if (target.contains(document.elementFromPoint(...point))) return point;
      target.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    };
    lastTapped = null;
    return until(reachable, `way to reach "${pattern}"`);
  },

  /** A browser may report that a tap is done before the page has had it. */
  awaitTheTap: () => until(() => lastTapped, "tap", { evenIfBusy: true }).then(Boolean),

  /** Sets a list or a date, whose pickers belong to the browser and not to the page. */
  async pick(pattern, place, text) {
    const found = await control(pattern, place);
    const option = [...(found.options ?? [])].find((each) => each.text.startsWith(text));
    if (found.options && !option) throw new Error(`"${text}" is not among ${found.innerText}`);
    found.value = option?.value ?? text;
    for (const kind of ["input", "change"]) found.dispatchEvent(new Event(kind, { bubbles: true }));
  },

  valueOf: async (pattern, place) => (await control(pattern, place)).value,
  see: (pattern) => until(() => new RegExp(pattern).test(tidy(inFront().innerText)), pattern),
  settle: () => until(() => document.querySelector("main"), "end to the work").then(Boolean),

  /** Returns the texts of the `inner` elements in each of the `outer` ones. */
  async texts(outer, inner) {
    await until(() => shown(outer).length, outer);
    return shown(outer).map((each) => [...each.querySelectorAll(inner)].map((e) => e.textContent));
  },
};
