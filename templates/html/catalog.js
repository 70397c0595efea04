// All that the site holds, and the address of each thing. tablegen/site/browser.py writes the data.

const sheetsOf = (list, kind) => new Map(list.map((data) => [data.name, new Table({ ...data, kind })]));
const tables = sheetsOf(DATA.tables, "table");
for (const [names] of DATA.enums.map(({ columns }) => columns)) {
  names.texts ??= tables.get(names.borrowed[0]).column(names.borrowed[1]).texts;
}
const enums = sheetsOf(DATA.enums, "enum");
const matrix = new Matrix();
const identities = matrix.columns[0];
const opcodeColumns = matrix.opcodes;
const processors = DATA.revisions.filter(opcodesOn);
const canDecode = Boolean(document.getElementById("decoder"));

/** By name in lower case, the rows of the matrix that go by it. An identity comes first. */
const instructionRows = new Map();
for (const namesOf of [(row) => [identities.text(row)], (row) => wordsOf(identities.keywords[row])]) {
  for (const row of matrix.all) {
    for (const name of namesOf(row).map((each) => each.toLowerCase())) {
      const rows = instructionRows.get(name) ?? [];
      if (!rows.includes(row)) instructionRows.set(name, [...rows, row]);
    }
  }
}

/** By identity, each doc of an instruction with the revisions that have it. */
const meanings = new Map();
for (const sheet of [...tables.values()].filter(({ part }) => part === "instructions")) {
  const [names, docs, { sets, codes }] = [sheet.column("identity"), sheet.column("doc"), sheet.revisions];
  for (const row of sheet.all.filter((each) => docs.text(each))) {
    const own = meanings.get(names.text(row)) ?? new Map();
    meanings.set(names.text(row), own.set(docs.text(row), [...(own.get(docs.text(row)) ?? []), ...sets[codes[row]]]));
  }
}

/** The row of the matrix for a name, or undefined. A name may mean another instruction on each `revision`. */
function instructionNamed(name, revision = null) {
  const [rows, column] = [instructionRows.get(name.toLowerCase()) ?? [], opcodesOn(revision)];
  const isSoNamed = (row) => column?.has(row) && nameOn(column, row).toLowerCase() === name.toLowerCase();
  return rows.find(isSoNamed) ?? rows.find((row) => identities.text(row) === name) ?? rows[0];
}

function opcodesOn(revision) {
  return opcodeColumns.find((column) => column.name === revision || column.others.includes(revision));
}

/** What an instruction is called on the processors of one column. */
function nameOn(column, row) {
  return identities.note(row).split(" ")[column.renamed[row]] ?? identities.text(row);
}

/** The revision that a name or an alias stands for, in any case; or undefined. */
function revisionNamed(name) {
  const isIt = (each) => each.toLowerCase() === name?.trim().toLowerCase();
  return DATA.revisions.find(isIt) ?? DATA.aliases[Object.keys(DATA.aliases).find(isIt)];
}

const unpacking = new Map();

/** Data that only some views need is compressed, and read when the first of them opens. */
function unpacked(id) {
  const read = () => {
    const binary = atob(document.getElementById(id).textContent);
    const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  };
  if (!unpacking.has(id)) unpacking.set(id, read());
  return unpacking.get(id);
}

function viewOf(sheet) {
  return sheet === matrix ? { view: "instructions" } : { [sheet.kind]: sheet.name };
}

/** What lists call a sheet. A table may have the name of the matrix. */
function listedName(sheet) {
  return sheet !== matrix && matrix.length && sheet.name === matrix.name ? `${sheet.name} ${sheet.kind}` : sheet.name;
}

function link(state, ...content) {
  return element("a", { href: address(state) }, content);
}

/** Of some revisions, the one that the address asks for in any way, or else that was viewed last, or the first. */
function revisionAmong(revisions) {
  const state = currentState();
  const typed = [...state].filter(([key]) => key === "q" || key.startsWith(FILTER)).flatMap(([, text]) => text.split(/[\s=|,]+/));
  const asked = [state.get("on"), ...typed, stored("localStorage", "revision")].map(revisionNamed);
  return asked.find((name) => revisions.includes(name)) ?? revisions[0];
}

/** A cell's text. If it names an instruction, it leads to the page of that on a processor that has the row. */
function linked(column, row) {
  const [text, { table }] = [column.text(row), column];
  if (!column.links || !instructionRows.has(text.toLowerCase())) return text;
  const on = revisionAmong(table.revisionsOf(row).filter((name) => processors.includes(name)));
  // One alias may spell several instructions.
  const instruction = instructionNamed(table.part === "aliases" ? table.column("of").text(row) : text, on);
  return link({ instruction: table.part && table.column("identity") ? table.column("identity").text(row) : identities.text(instruction), on }, text);
}

/** The same, but that each member of an enum in other text leads to its row. */
function fullyLinked(column, row) {
  const content = linked(column, row);
  const member = (name) => {
    const owner = column.enums.find((each) => enums.get(each).columns[0].texts.includes(name));
    return owner ? link({ enum: owner, row: identity([["name", name]]) }, name) : name;
  };
  return column.enums?.length && typeof content === "string" ? content.split(/([^\s,:[\]{}]+)/).map(member) : content;
}

/** What a `doc` puts in backquotes. */
function quotedIn(doc) {
  return doc.split("`").filter((_, at) => at % 2);
}

/** The enums that explain a row: those of its columns, and those whose `doc` names it. */
function enumsExplaining(sheet, row) {
  const names = sheet.key.map((name) => sheet.column(name).text(row));
  const typed = sheet.columns.flatMap((column) => column.enums ?? []);
  const isNamed = (each) => quotedIn(each.doc).some((name) => names.includes(name));
  return [...enums.values()].filter((each) => typed.includes(each.name) || isNamed(each)).sort((a, b) => isNamed(b) - isNamed(a));
}
