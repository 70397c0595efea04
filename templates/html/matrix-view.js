// The view of every instruction against every processor, or against those that are chosen.

const TWO_LINES = 38;
const WIDEST_NAME = 36;
const FAMILY_LETTERS = 14;
const NO_ENCODINGS = "With these parameters, the definitions give no opcodes or encodings.";

const chosenIn = (state) => distinct((state.get("on") ?? "").split(",").map(revisionNamed)).filter((name) => processors.includes(name));

/**
 * The matrix with just some processors, and what they have under the names that it has there.
 * The family comes last, or a phone would have no room for an opcode.
 */
function matrixOn(chosen) {
  const columns = chosen.map((name) => matrix.column(name));
  const has = (column, row) => column.tone(row) !== "faint";
  const rows = [...matrix.all].filter((row) => columns.some((column) => has(column, row)));
  const namesOf = (row) => distinct(columns.filter((c) => has(c, row)).map((c) => nameOn(c, row)));
  const others = (row) => distinct([...namesOf(row), identities.text(row), ...identities.note(row).split(" ")]).slice(1);
  const names = {
    name: identities.name,
    noteName: identities.noteName,
    texts: rows.map((row) => namesOf(row)[0]),
    notes: rows.map((row) => others(row).filter((name) => name.toLowerCase() !== namesOf(row)[0].toLowerCase()).join(" ")),
    keywords: rows.map((row) => identities.keywords[row]),
    docs: rows.map((row) => identities.docs[row]),
  };
  const part = (column) => ({ ...column, codes: rows.map((row) => column.codes[row]) });
  const opcodes = columns.map((column, at) => {
    const before = (row) => columns.slice(0, at).findLast((other) => has(other, row));
    const tone = (row) => (!has(column, row) ? "faint" : (before(row) ?? column).text(row) === column.text(row) ? "present" : "changed");
    const cells = { texts: rows.map((row) => column.text(row)), notes: rows.map((row) => column.note(row)), tones: rows.map(tone) };
    return { ...cells, name: chosen[at], noteName: `${chosen[at]} format`, numeric: true, radix: 16 };
  });
  const family = matrix.column("Family") ? [part(matrix.column("Family"))] : [];
  return new Sheet({ name: matrix.name, length: rows.length, key: [], columns: [names, ...opcodes, ...family], origins: rows });
}

/** A box that adds a processor by name, and those that are chosen. */
function processorChooser(chosen) {
  const choose = (names) => revise({ on: names.join(",") || null });
  const input = ({ target, type, inputType }) => {
    const name = revisionNamed(target.value);
    const isKnown = processors.includes(name);
    // A typed name may be the start of a longer one. One that is picked from the list is not.
    const typed = target.value.trim().toLowerCase();
    const isLonger = (each) => each.length > typed.length && each.toLowerCase().startsWith(typed);
    const isPicked = !/^(insertText|delete)/.test(inputType ?? "");
    const isDone = isPicked || ![...processors, ...Object.keys(DATA.aliases)].some(isLonger);
    target.setCustomValidity(isKnown || !target.value ? "" : `There is no processor “${target.value}”.`);
    if (isKnown && isDone && target.isConnected) choose([...chosen, name]);
    else if (type === "change") target.reportValidity();
  };
  const attributes = { list: "processors", "aria-label": "Add a processor", placeholder: "Add a processor", input, change: input };
  const drop = (name) => button(`${name} ×`, () => choose(chosen.filter((each) => each !== name)), { class: "chip", "aria-label": `Drop ${name}` });
  const options = element("datalist", { id: "processors" }, processors.map((name) => new Option(name, name)));
  return element("span", { class: "chooser" }, chosen.map(drop), element("input", attributes), options);
}

function matrixView(state) {
  const chosen = chosenIn(state);
  const sheet = chosen.length ? matrixOn(chosen) : matrix;
  const pageOf = (row) => ({ instruction: identities.text(sheet.origins?.[row] ?? row), on: chosen[0] });
  const cell = (column, row) => [
    column === sheet.columns[0] ? link(pageOf(row), column.text(row)) : element("div", { class: column.name === "Family" && "family" }, column.text(row)),
    column.note(row) && element("small", {}, column.note(row)),
  ];
  const letters = (column) => {
    if (column.name === "Family") return FAMILY_LETTERS;
    const notes = column.numeric ? (column.notes ?? []).map((note) => note.slice(0, Math.ceil(note.length * 0.8))) : [];
    return Grid.letters(column, [...column.texts, ...notes], column.numeric ? MOST_LETTERS : WIDEST_NAME);
  };
  const gaps = chosen.filter((name) => name in DATA.unmodelled).map((name) => `Other instructions are ${DATA.unmodelled[name]}.`);
  const browser = new SheetBrowser(sheet, {
    cell,
    letters,
    opened: (row) => (location.hash = address(pageOf(row))),
    remarks: (query) => [...gaps, ...searchRemark(query, "instruction")],
    rowHeight: sheet.columns.some((column) => column.notes) ? TWO_LINES : undefined,
  });
  const about = opcodeColumns.length
    ? `Each instruction's opcode, over its format. Amber differs from the last on its left.${chosen.length ? "" : " Processors that agree share a column."}`
    : `${NO_ENCODINGS} Each name leads to its variants.`;
  const view = fillingView(browser, matrix.name, [lead(about)], processors.length > 1 && processorChooser(chosen));
  view.node.classList.add("matrix");
  return { ...view, show: (now) => browser.show(now) };
}
