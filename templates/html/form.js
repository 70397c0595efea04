// Shows one form of an instruction. `pool` holds what forms share; see tablegen/site/instructions/entries.py.

const [READ, WRITE] = [1, 2];

const mnemonicOf = (form) => form.name + (form.suffix ?? "");

function featureLink(setting) {
  const name = setting.replace(/^-/, "");
  const sheet = [...tables.values()].find((each) => each.part === "features");
  const text = name === setting ? name : `no ${name}`;
  return sheet ? link({ ...viewOf(sheet), [FILTER + sheet.columns[0].name]: `=${name}` }, text) : text;
}

/** Where a form's example is decoded, on a machine with the features that it needs. */
function exampleLine(form, revision, pool) {
  const features = pool[form.on].includes(revision) ? null : form.needs?.map((each) => each.split("|")[0].replace(/^(?!-)/, "+")).join(",");
  const bytes = form.bytes.match(/../g).join(" ");
  const text = element("code", { class: "example" }, form.example);
  return [text, " ", element("a", { class: "bytes", href: address({ view: "decode", on: revision, features, bytes }) }, bytes)];
}

/** The shape without the trailing words that this form never reads, and with other such fields marked. */
function shapeOf(form, pool) {
  const [shape, read] = [pool[form.shape], pool[form.syntax]?.read];
  if (!read) return shape;
  const size = form.bytes.length / 2;
  const marked = shape.fields.map((field) => ({ ...field, isIgnored: !read.includes(field.name) }));
  const fields = marked.filter(({ isIgnored, end }) => end <= shape.size || !isIgnored);
  // A word that even the plainest example has is always there, and wins over another in its place.
  return { ...shape, size, fields: fields.sort((a, b) => (b.end === size) - (a.end === size)) };
}

/** Why the example does not assemble to its bytes, if it does not. `forms` are those of its revision. */
function caveatOf(form, forms) {
  const first = forms.find((other) => other.example === form.example);
  if ((form.example ?? form.signature)?.includes("<unread>")) return "The definitions do not say how an operand is written, so this form cannot be assembled.";
  if (form.onlyPrinted) return "The disassembler prints this, but the assembler does not give these bytes.";
  return form.example && first !== form && `The assembler gives this text the ${first.format} form.`;
}

function formSection(form, forms, revision, pool) {
  const shape = shapeOf(form, pool);
  const fixed = pool[form.syntax]?.fixed ?? [];
  const used = (listed = [], access) => [...new Set([...fixed.filter(([, how]) => how & access).map(([name]) => name), ...listed])].join(", ");
  const facts = [
    ["Example", form.bytes && exampleLine(form, revision, pool)],
    ["Part", form.slot && "It only stands inside another instruction, whose bits are hatched here."],
    ["Note", caveatOf(form, forms)],
    ["Signature", form.signature],
    ["Needs", form.needs && joined(form.needs.map((need) => joined(need.split("|").map(featureLink), " or ")), ", ")],
    ["Also reads", used(form.reads, READ)],
    ["Also writes", used(form.writes, WRITE)],
    ["Effects", form.effects?.join(", ").replace("unstated", "unstated (it may have any)")],
    ...(form.attributes ?? []),
  ];
  const about = [form.opcode === "●" ? null : `opcode ${form.opcode}`, count(shape.size, "byte")].filter(Boolean).join(", ");
  return element(
    "section",
    { class: "form", "data-layout": shape.name, tabindex: -1 },
    heading("h3", link({ view: "layouts", q: shape.name, on: canDecode ? revision : null }, form.format), element("small", {}, about)),
    syntaxLines(form, pool),
    lead(form.doc),
    diagramOf(shape, patternOf(form)),
    definitionList(facts.filter(([, content]) => content)),
    isGiven(form.syntax) && [operandTable(form, pool), ruleList(form, pool)],
  );
}

function aliasTable(aliases, revision, pool) {
  const cells = (form) => [
    [waysToWrite(form, pool).map(({ pieces }) => element("div", {}, syntaxLine(form, pieces, pool))), form.doc && element("small", {}, " ", prose(form.doc))],
    form.bytes ? exampleLine(form, revision, pool) : "",
    [form.printed ? "printed" : "accepted", form.otherNames && `; also as ${form.otherNames.join(", ")}`],
  ];
  return plainTable(["Syntax", "Example", "Use"], aliases.map(cells));
}
