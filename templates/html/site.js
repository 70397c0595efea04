// Shows the view that the address names, and keeps the search in both.

const nav = document.querySelector("nav");
let view = null;

const currentState = () => new URLSearchParams(location.hash.slice(1));

function navLink(name, target, matches) {
  const link = element("a", {}, element("span", {}, name), element("small"));
  const refresh = (words, state) => {
    const number = matches(words);
    const current = Object.entries(target).some(([key, value]) => state.get(key) === value);
    link.href = address({ ...target, q: words || null });
    link.lastChild.textContent = number.toLocaleString("en");
    link.classList.toggle("empty", number === 0);
    if (current) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  };
  return { link, refresh };
}

const sheetLink = (sheet) => navLink(sheet.name, viewOf(sheet), (search) => sheet.find({ search }).length);
const layoutsLink = () => navLink("Bit layouts", { view: "layouts" }, (words) => figuresWith(words).length);
const navGroups = Object.entries({
  Browse: [matrix.length && sheetLink(matrix), figures.length && layoutsLink()].filter(Boolean),
  Tables: [...sheets.values()].filter((sheet) => !sheet.levels).map(sheetLink),
  Functions: [...sheets.values()].filter((sheet) => sheet.levels).map(sheetLink),
}).filter(([, links]) => links.length);
for (const [title, links] of navGroups) nav.append(element("h2", {}, title), ...links.map(({ link }) => link));

function viewFor(state) {
  const [table, instruction] = [state.get("table"), state.get("instruction")];
  if (sheets.has(table)) return tableView(sheets.get(table), state);
  if (instructions.has(instruction)) return instructionView(instructions.get(instruction));
  if (table ?? instruction) return missingView(table ?? instruction);
  if (state.get("view") === "instructions") return matrixView(state);
  return state.get("view") === "layouts" ? layoutsView() : homeView();
}

function applySearch(state) {
  view.search?.(searchBox.value);
  for (const [, links] of navGroups) for (const { refresh } of links) refresh(searchBox.value, state);
}

function route() {
  const state = currentState();
  const wasInMain = main.contains(document.activeElement) || nav.contains(document.activeElement);
  if (searchBox.value !== (state.get("q") ?? "")) searchBox.value = state.get("q") ?? "";
  view = viewFor(state);
  document.title = [view.title, DATA.name].filter(Boolean).join(" · ");
  main.replaceChildren(...view.nodes);
  main.scrollTop = 0;
  view.shown?.();
  applySearch(state);
  nav.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  if (wasInMain) (main.querySelector(".filling .grid") ?? main).focus();
}

searchBox.addEventListener("input", () => {
  const state = view.search ? currentState() : new URLSearchParams();
  if (searchBox.value) state.set("q", searchBox.value);
  else state.delete("q");
  if (view.search) {
    history.replaceState(null, "", `#${state}`);
    applySearch(state);
  } else {
    // This view has nothing to narrow, so the search moves on to all tables.
    history.pushState(null, "", `#${state}`);
    route();
  }
});

addEventListener("hashchange", route);
route();
