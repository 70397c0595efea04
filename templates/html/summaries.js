// What a search knows of an instruction beside its names and opcodes, and how it shows that.

const described = [...tables.values()].find(({ part }) => part === "instructions");
const describing = Map.groupBy(described?.all ?? [], (row) => described.column("identity").text(row));
const factColumns = described ? [...described.attributes, "needs", "effects"].map((name) => described.column(name)) : [];

/** The terms of a search that find a fact: its name, each value, and both together. */
function factTerms(column, text) {
  const [name, values] = [column.name.toLowerCase(), text.toLowerCase().match(/[^\s,:|"[\]{}]+/g) ?? []];
  return [name, ...values.map((value) => `${name} ${value}`), ...values.filter((value) => integerOf(value) === null)];
}

const everyFact = new Set(factColumns.flatMap((column) => column.texts.flatMap((text) => factTerms(column, text))));
const isFact = (term) => everyFact.has(term);

/**
 * An instruction's docs, and its attributes and other facts, on the `chosen` processors or on all.
 * Where docs differ, each says which processors it is `on`.
 */
function summaryOf(name, chosen) {
  const rows = (describing.get(name) ?? []).filter((row) => !chosen.length || described.revisionsOf(row).some((each) => chosen.includes(each)));
  const byDoc = Map.groupBy(rows, (row) => described.column("doc").text(row));
  const holders = (own) => own.flatMap((row) => described.revisionsOf(row)).filter((each) => !chosen.length || chosen.includes(each));
  const docs = [...byDoc].filter(([text]) => text).map(([text, own]) => ({ text, on: byDoc.size > 1 ? distinct(holders(own)) : [] }));
  const fact = (column) => {
    const texts = distinct(rows.map((row) => (column.tone(row) === "faint" ? "" : column.text(row))));
    const values = texts.map((text) => text.replace(/^\[(.*)\]$/s, "$1") || "no");
    const terms = texts.filter(Boolean).flatMap((text) => factTerms(column, text));
    return terms.length > 0 && { text: `${column.name}: ${values.join(" / ")}`, terms };
  };
  return { docs, folded: [...byDoc.keys()].join(" ").toLowerCase(), facts: factColumns.map(fact).filter(Boolean) };
}

/** The formats of the forms that a name with a suffix stands for. */
function formatsSpelled(word) {
  const forms = [...tables.values()].find(({ part }) => part === "forms");
  const rows = instructionRows.has(word) && forms ? forms.all.filter((row) => forms.spellings[row] === word && forms.column("suffix").text(row)) : [];
  return Array.from(rows, (row) => forms.column("format").text(row));
}

/** What a row of a matrix does, and its facts. First come those that show why a search found it. */
function summaryNode(sheet, row, search) {
  const { docs, facts } = sheet.summary(row);
  const [terms, names] = [sheet.termsOf(search), sheet.columns[0]];
  const spelling = terms.find((term) => term !== names.folded[row] && wordsOf(names.keywords[row]).includes(term));
  const form = sheet.formFound(row, search);
  const isAsked = (fact) => fact.terms.some((term) => terms.includes(term));
  const remarks = [
    spelling && `written ${spelling}`,
    form && [form.text, briefly(form.revisions)].filter(Boolean).join(" on "),
    ...facts.toSorted((a, b) => isAsked(b) - isAsked(a)).map(({ text }) => text),
  ];
  const held = (doc) => terms.filter((term) => doc.text.toLowerCase().includes(term)).length;
  const [doc] = docs.toSorted((a, b) => held(b) - held(a));
  const line = remarks.filter(Boolean).join(" · ");
  return element(
    "span",
    { class: "summary" },
    doc && element("span", { class: "doc", title: doc.text }, doc.on.length > 0 && `On ${briefly(doc.on)}: `, prose(doc.text)),
    line && element("span", { class: "facts", title: line }, line),
  );
}

const briefly = (names) => (names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(", "));
