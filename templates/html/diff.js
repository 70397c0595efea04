// The report: adds the drawings and each table's rows to the summary, and follows the address.

const WIDEST_CHANGE = 100;
const sections = [...main.querySelectorAll("section")];
const foundLine = document.getElementById("found");

for (const figure of main.querySelectorAll("[data-layout]")) fill(figure, comparisonOf(DATA.layouts[figure.dataset.layout]));

function rowsBrowser(sheet) {
  const isChanged = (column, row) => column.notes && column.tone(row) === "changed";
  const cell = (column, row) =>
    isChanged(column, row) ? briefChange(column.text(row), column.note(row)).map(partNode) : column.text(row);
  const letters = (column) => {
    if (!column.notes) return Grid.letters(column);
    const brief = (text, code) => briefChange(text, column.notes[code]).map(([, part]) => part).join("");
    const texts = column.texts.map((text, code) => (column.notes[code] ? brief(text, code) : text.slice(0, MOST_LETTERS)));
    return Grid.letters(column, texts, WIDEST_CHANGE);
  };
  const panel = (row) => {
    const [sign, ...columns] = sheet.columns;
    const entry = (column) =>
      [column.name, isChanged(column, row) ? fullChange(column.text(row), column.note(row)) : column.text(row)];
    return [element("h2", {}, `This row was ${sign.text(row)}`), definitionList(columns.map(entry))];
  };
  // The address holds the filters and the open row of one table.
  const change = (keys, step) => {
    if (currentState().get("table") === sheet.name) revise(keys, step);
    else go({ q: currentState().get("q"), table: sheet.name, ...keys }, step);
  };
  return new SheetBrowser(sheet, { cell, letters, panel, change });
}

const tables = [...main.querySelectorAll("[data-sheet]")].map((details) => {
  const browser = rowsBrowser(new Sheet(DATA.sheets[details.dataset.sheet]));
  details.firstElementChild.append(" ", browser.tally);
  details.append(browser.tools, browser.element);
  return { details, browser, name: browser.sheet.name };
});

/** Hides the lines that lack the words, opens the lists that have them, and counts the lines left. */
function searchLines(section, search) {
  const title = section.querySelector("h2").textContent;
  const lines = [...section.querySelectorAll(".lines > li:not(.more)")];
  const isWhole = !search || searchMatch(title, search) > 0;
  for (const line of lines) line.hidden = !isWhole && !searchMatch(line.textContent, search);
  for (const details of section.querySelectorAll(".lines details")) {
    details.open = !isWhole && searchMatch(details.lastElementChild.textContent, search) > 0;
    if (details.parentNode.matches(".more")) details.parentNode.hidden = !isWhole && !details.open;
  }
  const fields = DATA.layouts[section.querySelector("[data-layout]")?.dataset.layout]?.sides.flatMap((shape) => shape.fields);
  const inDrawing = Boolean(search) && (fields ?? []).some((field) => searchMatch(field.name, search));
  return lines.filter((line) => !line.hidden).length || Number(inDrawing);
}

/** Marks the words of the search in the summary and the drawings. */
function highlight(search) {
  const [words, ranges] = [wordsOf(search), []];
  const numbers = words.map(integerOf);
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  for (let node; words.length && (node = walker.nextNode()); ) {
    if (!node.parentNode.closest(".lines, h2, .box > span")) continue;
    const text = node.data.toLowerCase();
    const spans = [...text.matchAll(INTEGERS)].filter(([digits]) => numbers.includes(integerOf(digits)));
    for (const word of words.filter((_, at) => numbers[at] === null)) spans.push(...text.matchAll(escaped(word)));
    for (const { 0: found, index } of spans) {
      ranges.push(new StaticRange({ startContainer: node, startOffset: index, endContainer: node, endOffset: index + found.length }));
    }
  }
  CSS.highlights?.set("found", ranges.reduce((marks, range) => marks.add(range), new Highlight()));
}

let searched = "";

function searchReport(search) {
  const shown = sections.filter((section) => {
    const table = tables.find(({ details }) => section.contains(details));
    const rows = table?.browser.sheet.searched(search).rows.length ?? 0;
    if (table) table.details.open = Boolean(search) && rows > 0;
    section.hidden = !searchLines(section, search) && !rows;
    nav.querySelector(`[href="#${section.id}"]`).classList.toggle("empty", section.hidden);
    return !section.hidden;
  });
  main.classList.toggle("searching", Boolean(search));
  foundLine.textContent = search && `“${search}” is in ${shown.length} of ${count(sections.length, "section")}.`;
  highlight(search);
  main.scrollTop = 0;
}

followAddress((state, arrived) => {
  const search = (state.get("q") ?? "").trim();
  if (search !== searched) searchReport(search);
  searched = search;
  const current = tables.find(({ name }) => name === state.get("table"));
  if (current) current.details.open = true;
  for (const table of tables) table.browser.show(table === current ? state : new URLSearchParams({ q: search }));
  const section = sections.find(({ id }) => state.has(id));
  markContents(section && nav.querySelector(`[href="#${section.id}"]`));
  if (arrived) (current?.details ?? section)?.scrollIntoView();
  if (arrived && current) current.browser.grid.element.focus({ preventScroll: true });
});

searchBox.addEventListener("input", () => go({ q: searchBox.value || null }, "search"));
