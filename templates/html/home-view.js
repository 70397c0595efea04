// The first page: what there is or, with a search, what is found anywhere.

const SHOWN_NAMES = 12;
const SHOWN_ROWS = 5;

function card(state, title, tally, text) {
  return link(state, heading("strong", title, element("small", {}, tally)), element("span", {}, prose(text)));
}

function overview() {
  const cards = (title, items) => items.length > 0 && [title && element("h2", {}, title), element("div", { class: "cards" }, items)];
  const sheetCard = (sheet) =>
    card(viewOf(sheet), listedName(sheet), count(sheet.length, "row"), sheet.doc || sheet.columns.map(({ name }) => name).join(", "));
  const ways = [
    matrix.length && card(viewOf(matrix), "Instructions", count(matrix.length, "instruction"), "Each one's opcode on each processor."),
    canDecode && card({ view: "decode" }, "Decode bytes", count(processors.length, "processor"), "Paste bytes, and see the instruction and its fields."),
    DATA.layouts.length && card({ view: "layouts" }, "Bit layouts", count(DATA.layouts.length, "diagram"), "Where the fields of each format lie."),
  ];
  const family = matrix.column("Family");
  // Families that stand in for missing ones have no order of their own.
  const familyCodes = () => (family.doc ? family.sorted() : [...family.texts.keys()]);
  const familyLink = (code) => {
    const [name, size] = [family.texts[code], family.codes.filter((each) => each === code).length];
    return link({ ...viewOf(matrix), [`${FILTER}Family`]: name }, name || "Other", " ", element("small", {}, `${size}`));
  };
  return [
    element("h1", {}, DATA.name),
    lead(DATA.doc),
    cards("", ways.filter(Boolean)),
    family && [element("h2", {}, "Families"), lead(family.doc), element("p", { class: "families" }, familyCodes().map(familyLink))],
    sheetGroups().filter(([title]) => title !== "Enums").map(([title, sheets]) => cards(title, sheets.map(sheetCard))),
  ];
}

/** The first few rows that the words find. A grid for each table would make typing slow. */
function preview(sheet, search) {
  const { rows } = sheet.searched(search);
  const cells = (row) => sheet.columns.map((column) => linked(column, row));
  const open = (row) => ({ ...viewOf(sheet), q: search, row: sheet.identityOf(row) });
  const attributesOf = (at) => ({
    class: "opens",
    tabindex: 0,
    click: ({ target }) => target.closest("a") || (location.hash = address(open(rows[at]))),
    keydown: ({ key, target, currentTarget }) => key === "Enter" && target === currentTarget && target.click(),
  });
  const table = plainTable(sheet.columns.map(({ name }) => name), [...rows.slice(0, SHOWN_ROWS)].map(cells), attributesOf);
  const title = element("h2", {}, link({ ...viewOf(sheet), q: search }, listedName(sheet)), " ", element("small", {}, count(rows.length, "row")));
  return element("section", { class: "preview" }, title, table);
}

function foundItem({ name, kind, about, state, row }, search) {
  const isInstruction = row !== undefined;
  // An opcode is an instruction's on some processors only.
  const on = isInstruction ? revisionAmong(matrix.formFound(row, search)?.revisions ?? []) : state.on;
  const content = [element("b", {}, name), chip(kind), element("small", {}, prose(about)), isInstruction && summaryNode(matrix, row, search)];
  return element("li", {}, link({ ...state, on }, content));
}

function results(search, showsAll) {
  const [names, sheets] = [thingsMatching(search), sheetsMatching(search)];
  const rest = showsAll ? 0 : names.length - SHOWN_NAMES;
  const opcodes = matrix.searched(search).rows.length;
  return [
    element("h1", {}, `${names.length || sheets.length ? "Results for" : "Nothing has"} “${search.trim()}”`),
    element("ul", { class: "found" }, names.slice(0, showsAll ? Infinity : SHOWN_NAMES).map((thing) => foundItem(thing, search))),
    rest > 0 && element("p", {}, button(count(rest, "more name"), () => revise({ all: 1 }))),
    opcodes > 0 && element("p", {}, link({ ...viewOf(matrix), q: search }, `${count(opcodes, "instruction")} in the matrix`)),
    sheets.map((sheet) => preview(sheet, search)),
  ];
}

function homeView() {
  const node = element("article");
  const show = (state) => fill(node, isSearch(state) ? results(state.get("q"), state.has("all")) : overview());
  return { title: "", node, show, narrows: true };
}
