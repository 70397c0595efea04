// Gives every row of a grid, drawn or not, to the clipboard, to a CSV file or to the printer.

// A browser takes minutes to lay out more.
const MOST_PRINTED = 20_000;
// Several short tables are cut into pages far sooner than one long one.
const PRINTED_TOGETHER = 200;

/** A column as it is shown: its name, and what gives a row's cell. Notes get a column if they have a name. */
function shownColumns(column) {
  return [
    [[column.name, ...(column.others ?? [])].join(" "), (row) => column.text(row)],
    ...(column.noteName ? [[column.noteName, (row) => column.note(row)]] : []),
  ];
}

/** The names of the columns, and then the cells of each row. A sheet may have other columns `exported` than shown. */
function linesOf(sheet, rows, columns = sheet.exported ?? sheet.columns.flatMap(shownColumns)) {
  return [columns.map(([name]) => name), ...Array.from(rows, (row) => columns.map(([, cell]) => cell(row)))];
}

function delimited(lines, separator) {
  const cell = (text) => {
    // A spreadsheet would run such text as a formula.
    const safe = /^\s*[=+\-@]/.test(text) && !/^-\d+$/.test(text) ? `'${text}` : text;
    return /["\r\n]/.test(safe) || safe.includes(separator) ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  return lines.map((line) => `${line.map(cell).join(separator)}\r\n`).join("");
}

function downloadRows({ sheet, rows }) {
  // Without the byte order mark, Excel does not read UTF-8.
  const file = new Blob(["\uFEFF", delimited(linesOf(sheet, rows), ",")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: `${sheet.name}.csv` }).click();
}

function copyRows(grid) {
  getSelection().selectAllChildren(grid.element);
  // Unlike navigator.clipboard, this also works on a page that is served over plain HTTP.
  document.execCommand("copy");
  getSelection().removeAllRanges();
}

/** The rows of a grid that a selection touches, as text. Null leaves a part of one cell alone. */
function selectedRows(grid, range) {
  const within = (node) => range.intersectsNode(node);
  const isWhole = within(grid.head) && within(grid.window.lastChild ?? grid.body);
  const cells = [...grid.body.querySelectorAll("[role=gridcell]")].filter(within);
  if (!grid.element.checkVisibility() || !(isWhole || cells.length > 1)) return null;
  const touched = [...grid.drawn].filter(([, row]) => within(row)).map(([at]) => at).sort((a, b) => a - b);
  const lines = linesOf(grid.sheet, isWhole ? grid.rows : touched.map((at) => grid.rows[at]));
  return delimited(lines.slice(isWhole ? 0 : 1), "\t");
}

addEventListener("copy", (event) => {
  const selection = getSelection();
  if (!selection.rangeCount || selection.isCollapsed) return;
  const range = selection.getRangeAt(0).cloneRange();
  const parts = gridsIn(main).map((grid) => [grid, selectedRows(grid, range)]).filter(([, rows]) => rows !== null);
  if (!parts.length) return;
  const textOf = (start, end) => {
    selection.setBaseAndExtent(...start, ...end);
    return `${selection}`;
  };
  // What is selected between the grids is copied as it is.
  const end = [range.endContainer, range.endOffset];
  let [text, from] = ["", [range.startContainer, range.startOffset]];
  for (const [grid, rows] of parts) {
    if (!grid.element.contains(from[0])) text += `${textOf(from, [grid.element, 0]).trimEnd()}\n`;
    text += rows;
    from = [grid.element, grid.element.childNodes.length];
  }
  if (!from[0].contains(end[0])) text += textOf(from, end);
  textOf([range.startContainer, range.startOffset], end);
  event.clipboardData.setData("text/plain", text);
  event.preventDefault();
});

/** How wide lines are if each cell breaks at every space. */
function leastLetters(names, lines) {
  const longest = (text) => text.split(" ").reduce((most, word) => Math.max(most, word.length), 0);
  return names.reduce((sum, _, at) => sum + 2 + lines.reduce((most, line) => Math.max(most, longest(line[at])), 0), 0);
}

addEventListener("beforeprint", () => {
  const closed = [...main.querySelectorAll("details:not([open], .unprinted)")];
  for (const details of closed) details.open = true;
  const tables = gridsIn(main).map(({ sheet, rows, element: grid }) => {
    const [names, ...lines] = linesOf(sheet, rows.slice(0, MOST_PRINTED), sheet.columns.flatMap(shownColumns));
    const rest = rows.length - lines.length;
    const note = rest > 0 && element("p", {}, `${count(rest, "more row")} not printed. The CSV file has them all.`);
    const parts = Array.from({ length: Math.ceil(lines.length / PRINTED_TOGETHER) }, (_, at) =>
      plainTable(names, lines.slice(at * PRINTED_TOGETHER, (at + 1) * PRINTED_TOGETHER)),
    );
    const table = element("div", { class: "printed", style: `--letters:${leastLetters(names, lines)}` }, note, parts);
    grid.after(table);
    return table;
  });
  const restore = () => {
    for (const table of tables) table.remove();
    for (const details of closed) details.open = false;
  };
  addEventListener("afterprint", restore, { once: true });
});
