// Finds what is called by the words of a search: instructions, tables, lookups, columns and so on.

/** The built-in tables whose rows are things with names, and what to call one. */
const NAMED_PARTS = { features: "feature", operands: "operand kind", registers: "register file" };

function instructionThing(row) {
  const name = identities.text(row);
  const about = [matrix.column("Family")?.text(row), identities.note(row)].filter(Boolean).join(" · ");
  return { name, kind: "instruction", about, state: { instruction: name }, row };
}

function* namedThings() {
  for (const row of matrix.all) yield { ...instructionThing(row), also: wordsOf(identities.keywords[row]) };
  for (const name of [...processors, ...Object.keys(DATA.aliases)]) {
    yield { name, kind: "processor", about: "Its instructions", state: { view: "instructions", on: revisionNamed(name) } };
  }
  for (const sheet of [...tables.values(), ...enums.values()]) {
    const kind = sheet.levels ? "function" : sheet.flags ? "flags" : sheet.kind;
    yield { name: sheet.name, kind, about: sheet.doc, state: viewOf(sheet) };
  }
  for (const name of new Set(DATA.layouts.map((layout) => layout.name))) {
    yield { name, kind: "layout", about: "", state: { view: "layouts", q: name } };
  }
  for (const sheet of tables.values()) {
    for (const [name, key] of sheet.lookups.filter(([name]) => name !== sheet.name)) {
      yield { name, kind: "lookup", about: `(${key.join(", ")}) in ${sheet.name}`, state: viewOf(sheet) };
    }
    for (const { name } of sheet.columns) {
      yield { name, kind: "column", about: `of ${sheet.name}`, state: { ...viewOf(sheet), column: name } };
    }
    for (const name of sheet.part in NAMED_PARTS ? new Set(sheet.columns[0].texts) : []) {
      const state = { ...viewOf(sheet), [FILTER + sheet.columns[0].name]: `=${name}` };
      yield { name, kind: NAMED_PARTS[sheet.part], about: "", state };
    }
  }
}

let everyName = null;

/** The things whose names hold the words: whole names first, then whole words, then the others. */
function namesMatching(search) {
  everyName ??= [...namedThings()].map((thing) => ({ ...thing, folded: [thing.name.toLowerCase(), ...(thing.also ?? [])] }));
  const words = wordsOf(search);
  const match = (name) => Math.min(...words.map((word) => textMatch(name, word)));
  // A thing's own name counts for a little more than its others.
  const score = ({ folded }) => Math.max(...folded.map((name, at) => match(name) * (at ? 10 : 11)));
  const scored = words.length ? everyName.map((thing) => [score(thing), thing]) : [];
  return scored.filter(([points]) => points).sort(([a], [b]) => b - a).map(([, thing]) => thing);
}

/** The same, and then the instructions that the words find in another way, such as by their docs or opcodes. */
function thingsMatching(search) {
  const named = namesMatching(search);
  const listed = new Set(named.map(({ row }) => row));
  return [...named, ...[...matrix.searched(search).rows].filter((row) => !listed.has(row)).map(instructionThing)];
}

/** The tables and enums that have rows with the words, the best first. */
function sheetsMatching(search) {
  const sheets = [...tables.values(), ...enums.values()].filter((sheet) => sheet.searched(search).rows.length);
  return sheets.sort((a, b) => b.searched(search).best - a.searched(search).best);
}
