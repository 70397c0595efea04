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

/** Some rows of a sheet, under a link to those that `words` find in the whole of it. */
function excerpt(sheet, title, words, rows, content) {
  const link = element("a", { href: address({ ...viewOf(sheet), q: words }) }, sheet.name);
  const tally = element("small", {}, count(rows.length, "row"));
  return element("section", {}, element("h2", {}, title, link, " ", tally), content);
}

function plainTable(names, rows, style = "") {
  const line = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
  const body = element("tbody", {}, rows.map((cells) => line("td", cells)));
  return element("table", { class: `plain ${style}` }, element("thead", {}, line("th", names)), body);
}

/** The first few rows that `words` find. A grid for each table would make typing slow. */
function preview(sheet, words) {
  const rows = sheet.find({ search: words });
  const cells = (row) => sheet.columns.map((column) => linked(column, column.text(row), {}));
  const table = plainTable(sheet.columns.map(({ name }) => name), [...rows.slice(0, 5)].map(cells));
  return rows.length > 0 && excerpt(sheet, "", words, rows, element("div", { class: "preview" }, table));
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
    const sections = [matrix, ...sheets.values()].map((sheet) => preview(sheet, words)).filter(Boolean);
    const title = sections.length ? "Rows with" : "No row has";
    article.replaceChildren(element("h1", {}, `${title} “${words.trim()}”`), ...sections);
  };
  return { title: "", nodes: [article], search };
}

function figuresWith(words) {
  return figures.filter((figure) => {
    const fields = [...figure.querySelectorAll(".field")].map((box) => box.dataset.field);
    const names = [figure.dataset.layout, ...fields].join(" ").toLowerCase();
    return wordsOf(words).every((word) => names.includes(word));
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
