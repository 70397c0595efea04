// The address holds all that a page shows. Each entry of the history also keeps the reader's place in it.

const FILTER = "f.";
let render = null;
let entry = null;
let lastStep = null;

const currentState = () => new URLSearchParams(location.hash.slice(1));

/** The address of a state. What is null or undefined is left out. */
function address(state) {
  const query = `${new URLSearchParams(Object.entries(state).filter(([, value]) => value != null))}`;
  return `#${query.replace(/%(2C|3A|3B)/g, decodeURIComponent)}`;
}

const scrollers = () => [main, ...main.querySelectorAll(".grid")];

/** What can have the focus again. Rows come and go, so their grid stands for them. */
const focusable = () => [...main.querySelectorAll("a, button, input, select, textarea, summary, [tabindex]")].filter((each) => !each.closest(".grid .body"));

/** Notes the scrolling and the focus and, `withRows`, the active row of each grid. */
function leaveEntry(withRows = true) {
  const focused = document.activeElement?.closest(".grid .body")?.parentNode ?? document.activeElement;
  const place = {
    scrolled: scrollers().map((each) => [each.scrollLeft, each.scrollTop]),
    rows: withRows ? gridsIn(main).map((grid) => grid.active) : [],
    focus: focusable().indexOf(focused),
  };
  if (entry) stored("sessionStorage", entry, place);
}

function returnTo({ scrolled, rows, focus }) {
  gridsIn(main).forEach((grid, at) => at in rows && grid.moveTo(rows[at]));
  focusable()[focus]?.focus({ preventScroll: true });
  scrollers().forEach((each, at) => each.scrollTo(...(scrolled[at] ?? [0, 0])));
}

function enterEntry() {
  if (!history.state) history.replaceState(`${Math.random()}`, "");
  entry = history.state;
}

/**
 * Shows another state. Changes that follow each other with the same `step`, such as the letters of
 * one search, are one entry of the history.
 */
function go(state, step = null) {
  if (address(state) === address(Object.fromEntries(currentState()))) return;
  if (step && step === lastStep) history.replaceState(entry, "", address(state));
  else {
    // A grid that changes the address has already moved to the row of the next entry.
    leaveEntry(!document.activeElement?.matches(".grid"));
    history.pushState(null, "", address(state));
    enterEntry();
  }
  lastStep = step;
  render(currentState(), false);
}

/** Changes some keys of the state. */
function revise(changes, step = null) {
  go({ ...Object.fromEntries(currentState()), ...changes }, step);
}

async function arrive() {
  leaveEntry();
  enterEntry();
  lastStep = null;
  const place = stored("sessionStorage", entry);
  searchBox.value = currentState().get("q") ?? "";
  await render(currentState(), true);
  if (place?.scrolled) returnTo(place);
}

/** Calls `show(state, arrived)` now and on each change. `arrived` means by a link or the history. */
function followAddress(show) {
  render = show;
  history.scrollRestoration = "manual";
  addEventListener("popstate", arrive);
  addEventListener("pagehide", () => leaveEntry());
  arrive();
}
