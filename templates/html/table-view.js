// The view of a table, a function or an enum.

// An enum of up to so many members is listed beside a row that it explains.
const LISTED_MEMBERS = 16;

/** Where else to look: at what the words of a search name and, if `sheet` lacks them, in other tables. */
function searchRemark({ search }, sheet) {
  if (!search.trim()) return [];
  const names = namesMatching(search).filter(({ kind }) => !(sheet instanceof Matrix && kind === "instruction"));
  const others = sheet.searched(search).rows.length ? [] : [matrix, ...sheetsMatching(search)].filter((other) => other.searched(search).rows.length);
  const links = [
    ...names.map(({ name, kind, state }) => [link(state, name), ` (${kind}), `]),
    ...others.map((other) => [link({ ...viewOf(other), q: search }, listedName(other)), ` (${count(other.searched(search).rows.length, "row")}), `]),
  ].slice(0, 3);
  return [[links, link({ q: search }, `${links.length ? "or search" : "Search"} everywhere for “${search.trim()}”`)]];
}

/** What to say of the names in an address that are no processor. */
function unknownProcessors(names, known) {
  return names.filter((name) => name && !known.includes(revisionNamed(name))).map((name) => `There is no processor “${name}”.`);
}

/** A view that a sheet fills. What is said about it folds away where there is little room. */
function fillingView(browser, title, about, ...controls) {
  const details = element("details", { class: "about", open: innerWidth > 900 && innerHeight > 600 && "" }, element("summary", {}, "About"), about);
  const top = heading("h1", title, browser.tally, controls, browser.tools);
  return { title, node: element("article", { class: "filling" }, top, about.some(Boolean) && details, browser.element), narrows: true };
}

function explanation(sheet, isListed) {
  const members = () => [...sheet.all].map((row) => sheet.columns.map((column) => column.text(row)));
  return [
    element("p", {}, link(viewOf(sheet), sheet.name), " ", element("small", {}, prose(sheet.doc))),
    isListed && sheet.length <= LISTED_MEMBERS && definitionList(members()),
  ];
}

/** Links to the rows of each table that hold a member of an enum. */
function usesOf(sheet, member) {
  return [...tables.values()].flatMap((table) =>
    table.columns
      .filter((column) => column.enums?.includes(sheet.name))
      .map((column) => {
        const filter = member && (column.hasChoices && column.texts.includes(member) ? member : `=${member}`);
        const size = member ? keeping(table.all, column.codes, column.passing(filter) ?? []).length : table.length;
        const state = { ...viewOf(table), ...(member ? { [FILTER + column.name]: filter } : { column: column.name }) };
        return size > 0 && [link(state, `${table.name}.${column.name}`), member && element("small", {}, ` ${count(size, "row")}`)];
      })
      .filter(Boolean),
  );
}

function rowPanel(sheet, row) {
  const cells = sheet.columns.map((column) => [column.name, fullyLinked(column, row), column.tone(row)]);
  const name = sheet.key.length === 1 ? sheet.column(sheet.key[0]).text(row) : `A row of ${sheet.name}`;
  const explaining = sheet.kind === "table" ? enumsExplaining(sheet, row) : [];
  const isListed = (each) => each.flags || quotedIn(each.doc).includes(name);
  const uses = sheet.kind === "enum" ? usesOf(sheet, name) : [];
  return [
    element("h2", {}, name),
    definitionList(cells),
    explaining.length > 0 && [element("h2", {}, "Explained by"), explaining.map((each) => explanation(each, isListed(each)))],
    uses.length > 0 && [element("h2", {}, "Used in"), uses.map((use) => element("p", {}, use))],
    placeNodes(DATA.places[sheet.places?.[row] ?? sheet.place]),
  ];
}

/** What to say if a query is about a revision that the sheet does not cover. */
function unmodelledIn(sheet, { search, filters, revision }) {
  const filtered = filters.get(sheet.revisions?.column ?? "revisions")?.replace(/^=/, "");
  const asked = [revision, filtered, ...wordsOf(search)].map(revisionNamed);
  const name = asked.find((each) => each && Object.hasOwn(sheet.unmodelled ?? {}, each));
  return name && `${sheet.name} is ${sheet.unmodelled[name]}.`;
}

function aboutEnum(sheet) {
  const uses = usesOf(sheet, null);
  // A name in backquotes may be that of a row, which the enum then explains.
  const named = quotedIn(sheet.doc).flatMap((name) =>
    [...tables.values()]
      .filter((table) => table.key.length === 1 && table.column(table.key[0]).texts.includes(name))
      .map((table) => link({ ...viewOf(table), row: identity([[table.key[0], name]]) }, name)),
  );
  const facts = [
    sheet.flags && "Flags: a value is any set of these. ",
    sheet.prefix && ["In C, each name starts with ", element("code", {}, sheet.prefix), ". "],
    uses.length + named.length > 0 && ["Used in ", joined([...named, ...uses], ", "), "."],
  ];
  return [lead(sheet.doc), facts.some(Boolean) && element("p", { class: "lead" }, facts)];
}

function aboutTable(sheet) {
  const lookups = sheet.lookups.map(([name, key]) => chip(`${name}(${key.join(", ")})`));
  const gaps = Object.keys(sheet.unmodelled ?? {});
  return [
    lead(sheet.doc),
    gaps.length > 0 && element("p", { class: "lead" }, "Not modelled on ", revisionList(gaps)),
    lookups.length > 0 && element("p", { class: "chips" }, lookups),
  ];
}

function tableView(sheet) {
  const none = (query) => unmodelledIn(sheet, query);
  const remarks = (query) => [none(query), ...unknownProcessors([query.revision], DATA.revisions), ...searchRemark(query, sheet)];
  const browser = new SheetBrowser(sheet, { cell: linked, panel: (row) => rowPanel(sheet, row), none, remarks });
  const revisions = sheet.revisions && revisionBox(DATA.revisions, (on) => revise({ on, row: null }), "any");
  const show = (state, arrived) => {
    const revision = revisionNamed(state.get("on"));
    if (revision) state.set("on", revision);
    revisions?.show(revision);
    browser.show(state, arrived);
    [...browser.headers.element.children].forEach((header, at) => {
      const isMeant = sheet.columns[at].name === state.get("column");
      header.classList.toggle("meant", isMeant);
      if (isMeant && arrived) browser.grid.reveal(header);
    });
  };
  const about = sheet.kind === "enum" ? aboutEnum(sheet) : aboutTable(sheet);
  return { ...fillingView(browser, sheet.name, about, revisions?.node), show };
}
