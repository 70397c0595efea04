// The view of one instruction: what it is on each processor, and its forms on the chosen one.

const FEW_FORMS = 3;
const MOST_ENCODINGS = 8;

/** Groups of the revisions that give an instruction the same names, formats and opcodes. */
function revisionGroups(forms, pool) {
  const groups = new Map();
  for (const revision of [...processors, ""]) {
    const there = forms.filter((form) => pool[form.on].includes(revision));
    const real = there.some((form) => !form.alias) ? there.filter((form) => !form.alias) : there;
    const encodings = [...new Map(real.map(({ format, opcode }) => [format + opcode, { format, opcode }])).values()];
    const names = distinct(real.map((form) => form.name));
    const key = JSON.stringify([names, encodings]);
    if (real.length) groups.set(key, { names, encodings, revisions: [...(groups.get(key)?.revisions ?? []), revision] });
  }
  return [...groups.values()];
}

function revisionTable(groups, chosen) {
  const choose = (name) => revisionButton(name, chosen);
  const encoding = ({ format, opcode }) => chip(format, " ", element("b", {}, opcode));
  const chips = (encodings) => {
    const all = joined(encodings.map(encoding), " ");
    return encodings.length > MOST_ENCODINGS ? element("details", {}, element("summary", {}, count(encodings.length, "encoding")), all) : all;
  };
  const cells = ({ revisions, names, encodings }) => [joined(revisions.map(choose), " "), names.join(" "), chips(encodings)];
  const attributesOf = (at) => ({ class: groups[at].revisions.includes(chosen) && "chosen" });
  return element("div", { class: "revisions" }, plainTable(["Processors", "Name", "Format and opcode"], groups.map(cells), attributesOf));
}

function absences(groups) {
  const lacking = processors.filter((name) => !groups.some(({ revisions }) => revisions.includes(name)));
  const line = (words, names) => names.length > 0 && element("p", { class: "lead" }, words, revisionList(names));
  const [unknown, absent] = [true, false].map((wanted) => lacking.filter((name) => name in DATA.unmodelled === wanted));
  return [line("Not on ", absent), line("Not modelled on ", unknown)];
}

/** What an instruction does. Where that differs, each doc says which revisions it is for. */
function meaningOf(name) {
  const docs = [...(meanings.get(name) ?? [])];
  const where = (on) => docs.length > 1 && on.length > 0 && element("small", {}, " On ", revisionList(processors.filter((each) => on.includes(each))));
  return docs.map(([doc, on]) => element("p", { class: "meaning" }, prose(doc), where(on)));
}

/** Other instructions that go by one of this one's names somewhere. */
function namesakes(row, names) {
  const line = (name) => {
    const others = (instructionRows.get(name.toLowerCase()) ?? []).filter((other) => other !== row);
    const links = others.map((other) => link({ instruction: identities.text(other) }, identities.text(other)));
    return others.length > 0 && [element("code", {}, name), " is also a name of ", joined(links, ", "), ". "];
  };
  const lines = names.map(line).filter(Boolean);
  return lines.length > 0 && element("p", { class: "lead" }, lines);
}

/** Leads to each of many forms by its example, since their formats may be alike or mean little. */
function formIndex(forms, sections) {
  const go = (section) => {
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  };
  const item = (form, at) => element("li", {}, button(form.example ?? `${mnemonicOf(form)} …`, () => go(sections[at])), " ", element("small", {}, form.format));
  return element("ul", { class: "form-index", "aria-label": "Forms" }, forms.map(item));
}

function formsOn(revision, forms, pool) {
  const [there, optional] = ["on", "off"].map((key) => forms.filter((form) => pool[form[key]]?.includes(revision)));
  const isListed = (form) => form.alias && there.some((other) => !other.alias);
  const withIndex = (listed) => {
    const drawn = listed.filter((form) => !isListed(form) && isGiven(form.shape));
    const sections = drawn.map((form) => formSection(form, listed, revision, pool));
    return [drawn.length > FEW_FORMS && formIndex(drawn, sections), sections];
  };
  const aliases = there.filter(isListed);
  const accepted = distinct(there.flatMap((form) => (form.alias ? [] : (form.otherNames ?? []))));
  const others = optional.filter((form) => !form.alias);
  const absence = DATA.unmodelled[revision] ? `It is ${DATA.unmodelled[revision]}.` : `${revision} does not have it.`;
  const more = () => element("details", { class: "unprinted" }, element("summary", {}, `${count(others.length, "more form")} with other features`), withIndex(others));
  return [
    !there.length && notice(absence, others.length > 0 && " With other features it would have these forms."),
    accepted.length > 0 && element("p", { class: "lead" }, "The assembler also takes ", joined(accepted.map((name) => element("code", {}, name)), ", "), "."),
    withIndex(there.length ? there : others),
    aliases.length > 0 && [element("h3", {}, "Aliases"), aliasTable(aliases, revision, pool)],
    there.length > 0 && others.length > 0 && more(),
  ];
}

const holdsVariants = (sheet) => Boolean(!sheet.levels && !sheet.encoded && sheet.column(sheet.group)?.links);

/** A grid of the rows that name an instruction by one of `names`, under a link to their sheet. */
function mentionsIn(sheet, names) {
  const rows = sheet.naming(names.map((name) => name.toLowerCase()));
  if (!rows.length) return null;
  const opened = (row) => (location.hash = address({ ...viewOf(sheet), row: sheet.identityOf(row) }));
  const grid = new Grid(sheet, plainHeaders(sheet), { cell: linked, opened });
  grid.show(rows);
  const title = [holdsVariants(sheet) ? "Variants in " : "Also in ", link(viewOf(sheet), sheet.name)];
  return element("section", {}, element("h2", {}, title, " ", element("small", {}, count(rows.length, "row"))), grid.element);
}

/** The rule that makes an instruction from its row. */
function ruleNodes(place) {
  const summary = () => element("summary", {}, "Made from that row by the rule at ", element("code", {}, place.name));
  return place && element("details", {}, summary(), element("pre", {}, place.text));
}

async function instructionView(row) {
  const { pages, pool, places } = await unpacked("pages");
  const { forms, place, madeBy, record } = pages[row];
  const name = identities.text(row);
  const groups = revisionGroups(forms, pool);
  const names = distinct([name, ...groups.flatMap((group) => group.names)]);
  const [overview, shown] = [element("div"), element("div")];
  const hasRevisions = processors.length > 0 && forms.length > 0;
  const box = hasRevisions && revisionBox(processors, (on) => revise({ on }, "on"));
  const show = (state) => {
    const preferred = preferredRevision(state);
    const isApt = processors.includes(preferred) && (state.has("on") || groups.some(({ revisions }) => revisions.includes(preferred)));
    const revision = isApt ? preferred : (groups.at(-1)?.revisions ?? pool[forms.at(-1)?.off])?.[0];
    if (box) box.show(revision);
    fill(overview, hasRevisions && [groups.length > 0 && revisionTable(groups, revision), absences(groups)]);
    fill(shown, forms.length > 0 && formsOn(revision, forms, pool));
  };
  const family = matrix.column("Family")?.text(row);
  const otherNames = names.length > 1 && element("code", { class: "other-names" }, `also ${names.slice(1).join(", ")}`);
  const ordinary = [...tables.values()].filter((sheet) => !sheet.part);
  const node = element(
    "article",
    { class: "instruction" },
    heading("h1", name, otherNames, family && link({ ...viewOf(matrix), [`${FILTER}Family`]: family }, family)),
    meaningOf(name),
    namesakes(row, names),
    overview,
    forms.length === 0 && lead(NO_ENCODINGS),
    forms.some((form) => isGiven(form.shape)) && heading("h2", "Forms", box.node),
    shown,
    placeNodes(places[place]),
    ruleNodes(places[madeBy]),
    record.length > 0 && element("details", {}, element("summary", {}, "Its fields"), definitionList(record)),
    ordinary.sort((a, b) => holdsVariants(b) - holdsVariants(a)).map((sheet) => mentionsIn(sheet, names)),
  );
  return { title: name, node, show };
}
