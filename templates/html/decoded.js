// One line of a listing: each field's value on the diagram, and what other processors make of its bytes.

/** The instruction and the form that some bytes are, and those bytes as the form's diagram has them. */
function formOfBytes(mnemonic, data, revision, { pages, pool }) {
  const candidates = instructionRows.get(mnemonic.trim().toLowerCase()).flatMap((row) => pages[row].forms.map((form) => ({ row, form })));
  const drawn = ({ row, form }) => ({ row, form, word: integerFrom(pool[form.shape].order.map((at) => data[at] ?? 0)) });
  const isIt = ({ form, word }) =>
    !form.alias &&
    mnemonicOf(form) === mnemonic &&
    [...pool[form.on], ...pool[form.off]].includes(revision) &&
    pool[form.shape].size <= data.length &&
    (word & BigInt(form.mask)) === BigInt(form.bits);
  return candidates.map(drawn).filter(isIt).sort((a, b) => pool[b.form.shape].size - pool[a.form.shape].size)[0];
}

function decodedNodes({ text, data, plain }, revision, reference) {
  const { row, form, word } = formOfBytes(plain.mnemonic, data, revision, reference);
  const whole = reference.pool[form.shape];
  const there = whole.fields.filter(({ end }) => end <= data.length);
  // Of two words that may stand in one place, the longer is the one that is there.
  const owners = ownersOf([...there].sort((a, b) => b.end - a.end));
  const fields = there.filter((field) => owners[placesOf(field)[0]]?.field === field);
  const cells = (field) => [field.name, spellPlaces(field), `${valueOf(field, word)}`, valueOf(field, word) > 9 ? hex(valueOf(field, word)) : ""];
  const page = link({ instruction: identities.text(row), on: revision }, form.name);
  return [
    element("h2", { class: "decoded" }, text),
    element("p", { class: "lead" }, page, `, format ${form.format}, ${count(data.length, "byte")}`, plain.text !== text && [". Without aliases: ", element("code", {}, plain.text)]),
    diagramOf({ ...whole, size: data.length, fields }, patternOf(form), word),
    plainTable(["Field", "Bits", "Value", "Hex"], fields.map(cells)),
  ];
}

/** What each processor makes of the same bytes, with the same features added and dropped. */
function elsewhere(decoder, { window, context }, { revision, changes }) {
  const textOn = (name) => {
    const machine = decoder.machine(name, changes);
    if (machine.problem) return "cannot have these features";
    return decoder.print(machine, window, true, context)?.text ?? (name in DATA.unmodelled ? "not modelled" : "unknown");
  };
  const choice = (name) => button(name, () => revise({ on: name }, "on"), { class: "pick", "aria-pressed": `${name === revision}` });
  const rows = [...Map.groupBy(processors, textOn)].map(([text, names]) => [joined(names.map(choice), " "), text]);
  return processors.length > 1 && [element("h2", {}, "On each processor"), element("div", { class: "revisions" }, plainTable(["Processors", "Text"], rows))];
}

/** A branch's target, which leads to its line if the listing has that. */
function targetNode(line, listing) {
  const destination = listing.destination(line);
  return destination ? link({ ...Object.fromEntries(currentState()), at: destination.offset }, hex(line.target)) : hex(line.target);
}

function lineNodes(line, listing, request, reference) {
  const { kind, data, shown = hexBytes(data), note, target } = line;
  if (kind === "error") return notice(`The bytes ${shown} are ${note}.`);
  if (kind === "data") return notice(`The listing gives the bytes ${shown} as data.`);
  const why = DATA.unmodelled[request.revision] ?? `no instruction of ${request.revision}, or stop too soon`;
  const [title, ...rest] = kind === "unknown" ? [notice(`The bytes ${shown} are ${why}.`)] : decodedNodes(line, request.revision, reference);
  const outside = listing.destination(line) ? "" : ", where no line of this listing starts";
  const branch = isGiven(target) && element("p", { class: "lead" }, `At ${hex(line.address)}, its target is `, targetNode(line, listing), `${outside}.`);
  return [title, branch, note && element("p", { class: "lead" }, `In the object file, ${note}.`), rest, elsewhere(listing.decoder, line, request)];
}
