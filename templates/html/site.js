// Shows the view that the address names, and keeps the list of contents up with it.

function sheetGroups() {
  const all = [...tables.values()];
  return Object.entries({
    "Instruction set": all.filter((sheet) => sheet.part),
    Tables: all.filter((sheet) => !sheet.part && !sheet.levels),
    Functions: all.filter((sheet) => !sheet.part && sheet.levels),
    Enums: [...enums.values()],
  }).filter(([, sheets]) => sheets.length);
}

/** An entry of the contents. `matches(search)` counts what the words find there. */
function contentsEntry(name, target, matches = null) {
  const node = element("a", {}, element("span", {}, name), element("small"));
  const refresh = (search) => {
    const number = matches?.(search);
    // If only its name has the words, it is found whole.
    const isNamed = !number && searchMatch(name, search) > 0;
    node.href = address({ ...target, q: (matches && !isNamed && search) || null });
    node.lastChild.textContent = (isNamed ? matches?.("") : number)?.toLocaleString("en") ?? "";
    node.classList.toggle("empty", number === 0 && !isNamed);
  };
  const isShown = (state) => Object.entries(target).every(([key, value]) => state.get(key) === value);
  return { node, refresh, isShown };
}

const sheetEntry = (sheet) => contentsEntry(listedName(sheet), viewOf(sheet), (search) => sheet.searched(search).rows.length);
const browsing = [
  matrix.length && sheetEntry(matrix),
  canDecode && contentsEntry("Decode bytes", { view: "decode" }),
  DATA.layouts.length && contentsEntry("Bit layouts", { view: "layouts" }, (search) => layoutsMatching(search).length),
].filter(Boolean);
const contents = [["Browse", browsing], ...sheetGroups().map(([title, sheets]) => [title, sheets.map(sheetEntry)])];
for (const [title, entries] of contents.filter(([, entries]) => entries.length)) {
  nav.append(element("h2", {}, title), ...entries.map(({ node }) => node));
}

function viewFor(state) {
  const [table, members, instruction] = ["table", "enum", "instruction"].map((key) => state.get(key));
  const sheet = tables.get(table) ?? enums.get(members);
  if (sheet) return tableView(sheet);
  if (table ?? members) return missingView(table ?? members);
  if (instruction !== null) {
    const row = instructionNamed(instruction);
    return row === undefined ? missingView(instruction) : instructionView(row);
  }
  const views = { instructions: matrixView, layouts: layoutsView, decode: canDecode ? decodeView : homeView };
  return (Object.hasOwn(views, state.get("view")) ? views[state.get("view")] : homeView)(state);
}

/** What tells one view from another. The rest of the address is for the view itself to follow. */
function viewKey(state) {
  const keys = ["table", "enum", "instruction", "view"].map((key) => state.get(key));
  // The matrix has other columns for other processors, and taller rows in a search.
  return JSON.stringify(state.get("view") === "instructions" ? [keys, state.get("on"), isSearch(state)] : keys);
}

let view = null;
let wanted = null;

followAddress(async (state, arrived) => {
  const key = (wanted = viewKey(state));
  const isNew = view?.key !== key;
  const sideways = main.querySelector(".filling .grid")?.scrollLeft;
  if (isNew) {
    const made = await viewFor(state);
    if (key !== wanted) return;
    view = { ...made, key };
    document.title = [view.title, DATA.name].filter(Boolean).join(" · ");
    fill(main, view.node);
  }
  if (isNew || arrived) main.scrollTop = 0;
  view.show?.(state, arrived);
  const entries = contents.flatMap(([, each]) => each);
  for (const { refresh } of entries) refresh(state.get("q") ?? "");
  markContents(entries.find(({ isShown }) => isShown(state))?.node);
  if (isNew) nav.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  if (!isNew) return;
  // Without a link, only the search box and the chooser of processors bring a new view.
  if (arrived) focusContent();
  else if (document.activeElement === searchBox) main.querySelector(".filling .grid")?.scrollTo(sideways, 0);
  else main.querySelector(".chooser input")?.focus();
});

searchBox.addEventListener("input", () => {
  const q = searchBox.value || null;
  // From a view that has nothing to narrow, the search goes everywhere.
  if (view.narrows) revise({ q, row: null, all: null }, "search");
  else go({ q }, "search");
});
