// The report: adds the drawings and each table's rows to the summary, and follows the address.

const WIDEST_CHANGE = 100;
const WIDEST_KINDS = 20;
const sections = [...main.querySelectorAll("section")];
const foundLine = document.getElementById("found");
const lostLine = document.getElementById("lost");

for (const figure of main.querySelectorAll("[data-layout]")) fill(figure, comparisonOf(DATA.layouts[figure.dataset.layout]));

function rowsBrowser(sheet) {
  const isChanged = (column, row) => column.changes?.[column.codes[row]];
  const briefKinds = ([sign, ...what]) => what.join(", ") || sign;
  const cell = (column, row) => {
    if (column.kinds) return element("span", { title: column.text(row) }, briefKinds(sheet.kindsOf(row)));
    return isChanged(column, row) ? briefChange(column.text(row), column.note(row)).map(partNode) : column.text(row);
  };
  const letters = (column) => {
    if (column.kinds) return Grid.letters(column, column.kinds.map(briefKinds), WIDEST_KINDS);
    if (!column.notes) return Grid.letters(column);
    const brief = (text, code) => briefChange(text, column.notes[code]).map(([, part]) => part).join("");
    const texts = column.texts.map((text, code) => (column.notes[code] ? brief(text, code) : text.slice(0, MOST_LETTERS)));
    return Grid.letters(column, texts, WIDEST_CHANGE);
  };
  const panel = (row) => {
    const entry = (column) =>
      [column.name, isChanged(column, row) ? fullChange(column.text(row), column.note(row)) : column.text(row)];
    // After the cell that names the row comes what changed, which in a wide table would be out of sight.
    const [, ...columns] = sheet.columns;
    const ordered = distinct([columns[0], ...columns.filter((column) => isChanged(column, row)), ...columns]).filter(isGiven);
    return [element("h2", {}, `This row was ${sheet.signs.text(row)}`), definitionList(ordered.map(entry))];
  };
  // The address holds the filters and the open row of one table.
  const change = (keys, step) => {
    if (currentState().get("table") === sheet.name) revise(keys, step);
    else go({ q: currentState().get("q"), table: sheet.name, ...keys }, step);
  };
  return new SheetBrowser(sheet, { cell, letters, panel, change });
}

const tables = [...main.querySelectorAll("[data-sheet]")].map((details) => {
  const browser = rowsBrowser(new DiffSheet(DATA.sheets[details.dataset.sheet]));
  details.firstElementChild.append(" ", browser.tally);
  const picker = kindPicker(browser.sheet, browser.change);
  details.append(browser.tools, picker.node, browser.element);
  return { details, browser, picker, name: browser.sheet.name };
});

/** Shows the sections that match, the best first, and in each its rows before its summary. */
function searchReport(search) {
  const scored = sections.map((section) => {
    const table = tables.find(({ details }) => section.contains(details));
    const inRows = table?.browser.sheet.searched(search).best ?? MISSING;
    if (table) {
      table.details.open = inRows > 0;
      section.insertBefore(table.details, inRows ? section.querySelector(".lines") : null);
    }
    const score = Math.max(inRows, searchLines(section, search));
    section.hidden = Boolean(search) && !score;
    nav.querySelector(`[href="#${section.id}"]`).classList.toggle("empty", section.hidden);
    return [section, score];
  });
  const shown = search ? bestFirst(scored).map(([section]) => section) : sections;
  main.querySelector("article").append(...shown);
  main.classList.toggle("searching", Boolean(search));
  foundLine.textContent = search && `“${search}” is in ${shown.length} of ${count(sections.length, "section")}.`;
  highlight(search);
  main.scrollTop = 0;
}

let searched = "";

followAddress((state, arrived) => {
  const search = (state.get("q") ?? "").trim();
  if (search !== searched) searchReport(search);
  searched = search;
  const current = tables.find(({ name }) => name === state.get("table"));
  if (current) current.details.open = true;
  lostLine.textContent = state.has("table") && !current ? `This report has no rows of a table “${state.get("table")}”.` : "";
  for (const { browser, picker } of tables) {
    browser.show(browser === current?.browser ? state : new URLSearchParams({ q: search }));
    picker.show(browser.headers.query);
  }
  const section = sections.find(({ id }) => state.has(id));
  markContents(section && nav.querySelector(`[href="#${section.id}"]`));
  if (arrived) (lostLine.textContent ? lostLine : current?.details ?? section)?.scrollIntoView();
  if (arrived && current) current.browser.grid.element.focus({ preventScroll: true });
});

searchBox.addEventListener("input", () => go({ q: searchBox.value || null }, "search"));
