// The view of one instruction.

function formsTable(forms) {
  const layout = (name) => element("a", { href: address({ view: "layouts", q: name }) }, name);
  const columns = [
    ["Opcode", (form) => form.opcode],
    ["Name", (form) => form.name + (form.alias ? " (alias)" : "")],
    ["Layout", (form) => form.layout && layout(form.layout)],
    ["Revisions", (form) => form.revisions],
  ].filter(([, cell]) => forms.some(cell));
  const rows = forms.map((form) => columns.map(([, cell]) => cell(form)));
  return plainTable(columns.map(([name]) => name), rows, "forms");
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
  const section = (title) => (sheet) => {
    const opened = (row) => (location.hash = address({ ...viewOf(sheet), q: name, row }));
    const grid = new Grid(sheet, { instruction: name }, { cell: linked, opened });
    return excerpt(sheet, title, name, grid.rows, grid.element);
  };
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
