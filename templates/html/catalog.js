// All that the site holds, and the address of each thing. tablegen/site/browser.py writes the data.

const sheetsOf = (list, kind) => new Map(list.map((data) => [data.name, new Sheet({ ...data, kind })]));
const tables = sheetsOf(DATA.tables, "table");
for (const [names] of DATA.enums.map(({ columns }) => columns)) {
  names.texts ??= tables.get(names.borrowed[0]).column(names.borrowed[1]).texts;
}
const enums = sheetsOf(DATA.enums, "enum");
const matrix = new Sheet(DATA.matrix);
const identities = matrix.columns[0];
const opcodeColumns = matrix.columns.filter((column) => column.others);
const processors = DATA.revisions.filter((name) => matrix.column(name)?.others);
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

const docsOf = (row) => [...(meanings.get(identities.text(row))?.keys() ?? [])];
identities.docs = Array.from(matrix.all, (row) => docsOf(row).join(" ").toLowerCase());

/** The row of the matrix for a name, or undefined. */
function instructionNamed(name) {
  const rows = instructionRows.get(name.toLowerCase()) ?? [];
  return rows.find((row) => identities.text(row) === name) ?? rows[0];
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

function link(state, ...content) {
  return element("a", { href: address(state) }, content);
}

/** A cell's text, which leads to an instruction's page if it names one. */
function linked(column, row) {
  const text = column.text(row);
  const instruction = column.links ? instructionNamed(text) : undefined;
  return instruction === undefined ? text : link({ instruction: identities.text(instruction) }, text);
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
