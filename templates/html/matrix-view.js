// The view of every instruction against every processor, or against those that are chosen.

const TWO_LINES = 38;
const SUMMARY_LINE = 17;
const WIDEST_NAME = 36;
const WIDEST_FORMAT = 12;
const FAMILY_LETTERS = 14;
const NO_ENCODINGS = "With these parameters, the definitions give no opcodes or encodings.";

const namedIn = (state) => (state.get("on") ?? "").split(",");
const chosenIn = (state) => distinct(namedIn(state).map(revisionNamed)).filter((name) => processors.includes(name));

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
    if (isKnown && isDone && target.isConnected) {
      target.value = "";
      choose(distinct([...chosen, name]));
    } else if (type === "change") target.reportValidity();
  };
  const attributes = { list: "processors", "aria-label": "Add a processor", placeholder: "Add a processor", input, change: input };
  const drop = (name) => button(`${name} ×`, () => choose(chosen.filter((each) => each !== name)), { class: "chip", "aria-label": `Drop ${name}` });
  const options = element("datalist", { id: "processors" }, processors.map((name) => new Option(name, name)));
  return element("span", { class: "chooser" }, chosen.map(drop), element("input", attributes), options);
}

/** The processor that a row is about: one that is filtered, that has the form that was searched for, or that is chosen. */
function processorMeant(sheet, row) {
  const state = currentState();
  const filtered = [...state.keys()].filter((key) => key.startsWith(FILTER)).map((key) => key.slice(FILTER.length));
  const searched = revisionAmong(sheet.formFound(row, state.get("q") ?? "")?.revisions ?? []);
  return [...filtered, searched, ...sheet.chosen].find((name) => processors.includes(name) && sheet.column(name)?.has(row));
}

/** A cell of opcodes shows one form. It counts the others, and lists all under the pointer. */
function opcodeCell(column, row) {
  const forms = column.forms[row];
  const attributes = { title: column.has(row) && forms.map((code) => column.spelled(code)).join("\n"), "data-more": forms.length > 1 && `+${forms.length - 1}` };
  return element("div", attributes, column.text(row), column.note(row) && element("small", {}, column.note(row)));
}

function matrixLetters(column) {
  if (column.name === "Family") return FAMILY_LETTERS;
  if (!column.forms) return Grid.letters(column, column.texts, WIDEST_NAME);
  // A format is in smaller type, and a count of further forms may follow an opcode.
  const formats = (column.notes ?? []).map((note) => note.slice(0, Math.min(Math.ceil(note.length * 0.8), WIDEST_FORMAT)));
  const room = column.forms.some((forms) => forms.length > 1) ? "  " : "";
  return Grid.letters(column, [...column.texts.map((text) => text + room), ...formats]);
}

function matrixView(state) {
  const chosen = chosenIn(state);
  const sheet = new Matrix(chosen);
  const pageOf = (row, column = null) => ({ instruction: identities.text(sheet.origins[row]), on: column?.revision ?? processorMeant(sheet, row) });
  const cell = (column, row) => {
    if (column.forms) return opcodeCell(column, row);
    if (column.name === "Family") return element("div", { class: "family", title: column.text(row) }, column.text(row));
    return [link(pageOf(row), column.text(row)), column.note(row) && element("small", {}, column.note(row))];
  };
  const gaps = chosen.filter((name) => name in DATA.unmodelled).map((name) => `Other instructions are ${DATA.unmodelled[name]}.`);
  const summaryLines = described && isSearch(state) ? (innerWidth > 900 ? 1 : 2) : 0;
  const browser = new SheetBrowser(sheet, {
    cell,
    letters: matrixLetters,
    under: summaryLines ? (row) => summaryNode(sheet, row, currentState().get("q") ?? "") : null,
    opened: (row, _, column) => (location.hash = address(pageOf(row, column))),
    remarks: (query) => [...unknownProcessors(namedIn(state), processors), ...gaps, ...searchRemark(query, sheet)],
    rowHeight: sheet.columns.some((column) => column.notes) ? TWO_LINES + summaryLines * SUMMARY_LINE : undefined,
  });
  const about = opcodeColumns.length
    ? `Each opcode, over its format; +2 counts further forms. Amber differs from its left.${chosen.length ? "" : " Processors that agree share a column."}`
    : `${NO_ENCODINGS} Each name leads to its variants.`;
  const view = fillingView(browser, matrix.name, [lead(about)], processors.length > 1 && processorChooser(chosen));
  view.node.classList.add("matrix");
  view.node.classList.toggle("stacked", summaryLines > 1);
  return { ...view, show: (now, arrived) => browser.show(now, arrived) };
}
