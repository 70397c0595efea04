// The views of the site. Each returns its `nodes`, and a `search` to call when the words change.

const sheets = new Map(DATA.sheets.map((data) => [data.name, new Sheet(data)]));
const matrix = new Sheet(DATA.matrix);
const instructions = new Map(DATA.instructions.map((page) => [page.name, page]));
const figures = [...document.getElementById("drawings").content.children];
const FILTER = "f.";

/** The address of a view. `state` is an object or pairs; what is null or undefined is left out. */
function address(state) {
  const pairs = Array.isArray(state) ? state : Object.entries(state);
  return `#${new URLSearchParams(pairs.filter(([, value]) => value != null))}`;
}

function viewOf(sheet) {
  return sheet === matrix ? { view: "instructions" } : { table: sheet.name };
}

function linked(column, text, attributes = { tabindex: -1 }) {
  if (!column.links || !instructions.has(text)) return text;
  return element("a", { ...attributes, href: address({ instruction: text }) }, text);
}

function heading(tag, ...children) {
  return element("div", { class: "heading" }, element(tag, {}, children[0]), children.slice(1));
}

/** A `doc`, with what it puts in backquotes as code. */
function prose(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
}

function lead(text) {
  return element("p", { class: "lead" }, prose(text));
}

function placeNodes(number) {
  const place = DATA.places[number];
  if (!place) return [];
  return [element("h2", {}, "Defined at ", element("code", {}, place.name)), element("pre", {}, place.text)];
}

function definitionList(entries) {
  const pairs = entries.map(([name, content, tone]) => [
    element("dt", {}, name),
    element("dd", { class: tone }, content),
  ]);
  return element("dl", {}, pairs.flat());
}

/** A titled grid of some of a sheet's rows, each of which opens in the whole sheet. */
function excerpt(sheet, query, title, state) {
  const opened = (row) => (location.hash = address({ ...viewOf(sheet), ...state, row }));
  const grid = new Grid(sheet, query, { cell: linked, opened });
  const link = element("a", { href: address({ ...viewOf(sheet), ...state }) }, sheet.name);
  const tally = element("small", {}, count(grid.rows.length, "row"));
  return element("section", {}, element("h2", {}, title, link, " ", tally), grid.element);
}

function homeView() {
  const article = element("article");
  const card = (sheet) =>
    element(
      "a",
      { href: address(viewOf(sheet)) },
      heading("strong", sheet.name, element("small", {}, count(sheet.length, "row"))),
      prose(sheet.doc || sheet.columns.map((column) => column.name).join(", ")),
    );
  const search = (words) => {
    if (!words.trim()) {
      const cards = element("div", { class: "cards" }, [...sheets.values()].map(card));
      article.replaceChildren(element("h1", {}, DATA.name), lead(DATA.doc), cards);
      return;
    }
    const found = [matrix, ...sheets.values()].filter((sheet) => sheet.find({ search: words }).length);
    const sections = found.map((sheet) => excerpt(sheet, { search: words }, "", { q: words }));
    const title = found.length ? "Rows with" : "No row has";
    article.replaceChildren(element("h1", {}, `${title} “${words.trim()}”`), ...sections);
  };
  return { title: "", nodes: [article], search };
}

function rowPanel(sheet, row, close) {
  const cells = sheet.columns.map((c) => [c.name, linked(c, c.text(row), {}), c.tone(row)]);
  const keydown = (event) => event.key === "Escape" && close();
  return element(
    "aside",
    { "aria-label": "Row", tabindex: -1, keydown },
    element("button", { type: "button", "aria-label": "Close", click: close }, "×"),
    element("h2", {}, `Row ${row}`),
    definitionList(cells),
    placeNodes(sheet.places?.[row]),
  );
}

function revisionBox(selected, choose) {
  const options = DATA.revisions.map((name) => element("option", { selected: name === selected }, name));
  const input = ({ target }) => choose(target.value || null);
  const select = element("select", { input }, element("option", { value: "" }, "any"), options);
  return element("label", {}, "Revision ", select);
}

/** A whole sheet. Its query and the open row are kept in the address. */
function sheetView(sheet, state, notes) {
  const filters = [...state].filter(([key]) => key.startsWith(FILTER));
  const query = {
    search: state.get("q") ?? "",
    filters: filters.map(([key, value]) => [key.slice(FILTER.length), value]),
    revision: state.get("on"),
    sort: state.get("sort"),
  };
  const tally = element("small", { role: "status" });
  let panel = null;
  const close = () => {
    show(null);
    grid.element.focus();
  };
  const show = (row) => {
    panel?.remove();
    panel = row === null ? null : rowPanel(sheet, row, close);
    if (panel) article.after(panel);
    const { search, filters, revision, sort } = grid.query;
    const chosen = [...filters].map(([name, filter]) => [FILTER + name, filter]);
    const view = Object.entries({ ...viewOf(sheet), q: search || null, on: revision, sort, row });
    history.replaceState(null, "", address([...view, ...chosen]));
    const part = grid.rows.length < sheet.length ? `${grid.rows.length.toLocaleString("en")} of ` : "";
    tally.textContent = part + count(sheet.length, "row");
  };
  const opened = (row) => {
    if (sheet === matrix) {
      location.hash = address({ instruction: sheet.columns[0].text(row) });
    } else {
      show(row);
      panel.focus();
    }
  };
  const grid = new Grid(sheet, query, { cell: linked, opened, changed: () => show(null) });
  const revisions = sheet.revisions && revisionBox(query.revision, (revision) => grid.update({ revision }));
  const title = heading("h1", sheet.name, tally, revisions);
  const article = element("article", { class: "filling" }, title, notes, grid.element);
  const shown = () => {
    const at = state.has("row") ? grid.rows.indexOf(Number(state.get("row"))) : -1;
    show(at < 0 ? null : grid.rows[at]);
    grid.moveTo(at);
  };
  const search = (words) => words !== grid.query.search && grid.update({ search: words });
  return { title: sheet.name, nodes: [article], search, shown };
}

function tableView(sheet, state) {
  const lookups = sheet.lookups.map((text) => element("span", { class: "chip" }, text));
  return sheetView(sheet, state, [lead(sheet.doc), element("p", { class: "chips" }, lookups)]);
}

function matrixView(state) {
  const hasMarks = matrix.columns.length > 1;
  const notes = [
    "Each name leads to its variants.",
    hasMarks && "An amber opcode differs from the last on its left.",
    hasMarks && matrix.without.length && `None exists on ${matrix.without.join(", ")}.`,
  ];
  return sheetView(matrix, state, lead(notes.filter(Boolean).join(" ")));
}

function formsTable(forms) {
  const layout = (name) => element("a", { href: address({ view: "layouts", q: name }) }, name);
  const columns = [
    ["Opcode", (form) => form.opcode],
    ["Name", (form) => form.name + (form.alias ? " (alias)" : "")],
    ["Layout", (form) => form.layout && layout(form.layout)],
    ["Revisions", (form) => form.revisions],
  ].filter(([, cell]) => forms.some(cell));
  const cells = (form) =>
    columns.map(([name, cell]) => element("td", { class: name !== "Revisions" && "whole" }, cell(form)));
  return element(
    "table",
    { class: "plain" },
    element("thead", {}, element("tr", {}, columns.map(([name]) => element("th", {}, name)))),
    element("tbody", {}, forms.map((form) => element("tr", {}, cells(form)))),
  );
}

/** A layout's diagram, with the fields that all of `forms` set alike drawn as fixed bits. */
function filledFigure(figure, forms) {
  const copy = figure.cloneNode(true);
  for (const box of copy.querySelectorAll(".field")) {
    const values = forms.map((form) => new Map(form.fixed).get(box.dataset.field));
    if (values.some((value) => value === undefined || value !== values[0])) continue;
    box.classList.add("fixed");
    const [label, ...more] = box.querySelectorAll("text");
    if (more.length || label.textContent !== box.dataset.field) continue;
    const value = label.cloneNode();
    value.textContent = values[0];
    value.setAttribute("dy", 7);
    label.setAttribute("dy", -6);
    box.append(value);
  }
  return copy;
}

function instructionView({ name, place, fields, forms }) {
  const mentions = [...sheets.values()].filter((sheet) => sheet.find({ instruction: name }).length);
  const section = (title) => (sheet) => excerpt(sheet, { instruction: name }, title, { q: name });
  const drawn = figures.flatMap((figure) => {
    const users = forms.filter((form) => form.layout === figure.dataset.layout);
    return users.length ? [filledFigure(figure, users)] : [];
  });
  const article = element(
    "article",
    {},
    element("h1", {}, name),
    forms.length > 0 && [element("h2", {}, "On each revision"), formsTable(forms)],
    placeNodes(place),
    fields.length > 0 && element("details", {}, element("summary", {}, "Its fields"), definitionList(fields)),
    mentions.filter((sheet) => sheet.variants).map(section("Variants in ")),
    drawn.length > 0 && [element("h2", {}, "Bit layouts"), ...drawn],
    mentions.filter((sheet) => !sheet.variants).map(section("Also in ")),
  );
  return { title: name, nodes: [article] };
}

function figuresWith(words) {
  const wanted = words.toLowerCase().match(/\S+/g) ?? [];
  return figures.filter((figure) => {
    const fields = [...figure.querySelectorAll(".field")].map((box) => box.dataset.field);
    const names = [figure.dataset.layout, ...fields].join(" ").toLowerCase();
    return wanted.every((word) => names.includes(word));
  });
}

function layoutsView() {
  const article = element("article");
  const search = (words) => {
    const found = figuresWith(words).map((figure) => figure.cloneNode(true));
    const about = lead(found.length ? "An instruction is one little-endian integer." : "No layout matches.");
    article.replaceChildren(element("h1", {}, "Bit layouts"), about, ...found);
  };
  return { title: "Bit layouts", nodes: [article], search };
}

function missingView(name) {
  const title = element("h1", {}, `There is no “${name}” here`);
  return { title: "Not found", nodes: [element("article", {}, title)] };
}
