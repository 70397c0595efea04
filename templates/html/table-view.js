// The views of one whole sheet: a table, a function, or instructions against revisions.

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
