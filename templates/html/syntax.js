// Shows a form's syntax, what each operand can be, and its rules; see tablegen/site/instructions/synopsis.py.

const ACCESS = ["", "read", "written", "read and written"];
const MOST_ENTRIES = 40;
const STAND_IN = /«(x|reg|const)»/;
const STAND_INS = { x: "any register or constant that the operand can be", reg: "any of its registers", const: "any of its constants" };

const operandsOf = (form, pool) => pool[form.syntax]?.operands.map((number) => pool[number]) ?? [];

/** The ways to write a form. A table's row has just its mnemonic. */
function waysToWrite(form, pool) {
  const lines = pool[pool[form.syntax]?.lines] ?? [];
  return lines.length ? lines : [{ pieces: canDecode ? [" …"] : [], when: [] }];
}

/** `pieces` are texts, positions of operands, and lists of both that may be left out. */
function syntaxLine(form, pieces, pool) {
  const operands = operandsOf(form, pool);
  const shown = (piece) => {
    if (Array.isArray(piece)) return element("span", { class: "optional", title: "It may be left out" }, "[", piece.map(shown), "]");
    return typeof piece === "string" ? piece : element("var", {}, operands[piece].name);
  };
  return element("code", { class: "syntax" }, element("b", {}, mnemonicOf(form)), pieces.map(shown));
}

/** The pieces of a line, without a long end that it shares with the first. */
function abridged(pieces, first) {
  const shared = pieces.findLastIndex((piece, at) => `${piece}` !== `${first.at(at - pieces.length)}`) + 1;
  const cut = pieces.findIndex((piece, at) => at >= shared && typeof piece !== "string") + 1;
  return cut > 0 && pieces.length - cut > 8 ? [...pieces.slice(0, cut), " …"] : pieces;
}

function syntaxLines(form, pool) {
  const lines = waysToWrite(form, pool);
  if (lines.length === 1) return element("p", {}, syntaxLine(form, lines[0].pieces, pool));
  const item = ({ pieces, when }, at) => element("li", {}, syntaxLine(form, at ? abridged(pieces, lines[0].pieces) : pieces, pool), circumstances(when, form, pool));
  return element("ol", { class: "lines" }, lines.map(item));
}

/** A list that breaks between its items, if it can. */
function commaList(items) {
  return joined(items.map((item, at) => element("span", {}, item, at < items.length - 1 && ",")), " ");
}

/** Of many entries, the first stand for all until they are clicked. */
function choiceList(entries) {
  const shown = (text) => text.split(STAND_IN).map((part, at) => (at % 2 ? element("var", { title: STAND_INS[part] }, part) : part));
  const list = element("span", { class: "choices" });
  const showAll = () => fill(list, commaList(entries.map(shown)));
  if (entries.length <= MOST_ENTRIES + 8) return showAll();
  const more = button(`and ${entries.length - MOST_ENTRIES} more`, () => showAll().focus(), { class: "more" });
  list.tabIndex = -1;
  return fill(list, commaList([...entries.slice(0, MOST_ENTRIES).map(shown), more]));
}

/** Says when something holds: in any of some cases, each of which names lines and values of operands. */
function circumstances(when, form, pool) {
  const operands = operandsOf(form, pool);
  const other = ({ operand, choices, absent }) => {
    const { name, modifier } = operands[operand];
    if (!pool[choices].length) return ["without ", element("code", {}, name.replace(/:…|\(…\)/g, ""))];
    return ["with ", !modifier && [element("var", {}, name), " = "], element("code", {}, choiceList(pool[choices])), absent && " or none"];
  };
  const place = (lines) => (lines.length ? [`in line${lines.length > 1 ? "s" : ""} ${lines.map((at) => at + 1).join(", ")}`] : []);
  const one = ({ lines, others }) => joined([...place(lines), ...others.map(other)], "; ");
  return when.map((each, at) => element("div", { class: "when" }, at > 0 && "or ", one(each)));
}

function legendOf(operands, pool) {
  const entries = operands.flatMap(({ always, cases }) => [...pool[always], ...cases.flatMap(({ choices }) => pool[choices])]);
  const used = Object.keys(STAND_INS).filter((name) => entries.some((text) => text.includes(`«${name}»`)));
  const notes = used.map((name) => [element("var", {}, name), ` is ${STAND_INS[name]}. `]);
  if (entries.some((text) => text.includes(" | "))) notes.push("«a | b» is either. ");
  if (entries.some((text) => text.includes("»?"))) notes.push("«a»? may be left out.");
  return notes.length > 0 && element("p", { class: "legend" }, notes);
}

function operandTable(form, pool) {
  const operands = operandsOf(form, pool);
  const { fields } = pool[form.shape];
  const place = ([name, mask]) => {
    const places = placesOf(fields.find((each) => each.name === name)).filter((_, at) => bitOf(BigInt(mask), at));
    return [`${name} `, element("small", {}, spellPlaces({ pieces: piecesOf(places) }))];
  };
  const values = ({ choices, absent, when }) =>
    (pool[choices].length > 0 || absent) && element("div", { class: "case" }, pool[choices].length ? choiceList(pool[choices]) : "left out", circumstances(when, form, pool));
  const choices = (operand) => {
    const { always, cases } = operand;
    const first = operands.find((other) => other.always === always && JSON.stringify(other.cases) === JSON.stringify(cases));
    const isLong = cases.length > 1 || pool[cases[0].choices].length > 4;
    return first !== operand && isLong ? ["as ", element("var", {}, first.name)] : [...cases, { choices: always, when: [] }].map(values);
  };
  const cells = (operand) => [
    element("var", {}, operand.name),
    operand.modifier ? "modifier" : ACCESS[operand.access],
    commaList(Object.entries(operand.fields).map(place)),
    choices(operand),
  ];
  const names = ["Operand", "Use", "Bits", pool[form.syntax].onlyPrinted ? "Prints as" : "Can be"];
  return operands.length > 0 && element("div", { class: "operands" }, plainTable(names, operands.map(cells)), legendOf(operands, pool));
}

function ruleList(form, pool) {
  const { lines, rules } = pool[form.syntax];
  if (!pool[lines].length) return notice("The operands depend on each other in too many ways to be listed.");
  return pool[rules].length > 0 && element("div", { class: "rules" }, element("h4", {}, "Rules"), element("ul", {}, pool[rules].map((rule) => element("li", {}, rule))));
}
