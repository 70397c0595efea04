// The view that decodes pasted bytes, and shows each field's value on the diagram.

const hexBytes = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");

/** Each instruction of `bytes` with its `offset` and `data`. What is none has no `text`. */
function listingOf(decoder, machine, bytes) {
  const { MAX_BYTES } = decoder.plan.sizes;
  const lines = [];
  for (let offset = 0; offset < bytes.length; offset += lines.at(-1).data.length) {
    const window = bytes.slice(offset, offset + MAX_BYTES);
    const found = decoder.print(machine, window);
    const size = found?.size ?? decoder.unknownLength(machine, window);
    lines.push({ offset, data: bytes.slice(offset, offset + size), text: found?.text, window });
  }
  return lines;
}

function listingSheet(lines) {
  const columns = [
    { name: "offset", texts: lines.map(({ offset }) => hex(offset)), numeric: true },
    { name: "bytes", texts: lines.map(({ data }) => hexBytes(data)) },
    { name: "text", texts: lines.map(({ text }) => text ?? "unknown"), tones: lines.map(({ text }) => (text ? "" : "faint")) },
  ];
  return new Sheet({ name: "Listing", length: lines.length, columns });
}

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

function decodedNodes({ text, data }, plain, revision, reference) {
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

/** What each processor makes of the same bytes. */
function elsewhere(decoder, bytes, chosen) {
  const texts = Map.groupBy(processors, (name) => decoder.print(decoder.machine(name), bytes)?.text ?? (name in DATA.unmodelled ? "not modelled" : "unknown"));
  const rows = [...texts].map(([text, names]) => [joined(names.map((name) => revisionButton(name, chosen)), " "), text]);
  return processors.length > 1 && [element("h2", {}, "On each processor"), element("div", { class: "revisions" }, plainTable(["Processors", "Text"], rows))];
}

function featureBoxes(decoder, machine, changes) {
  const box = (name) => {
    const input = ({ target }) => revise({ features: [...changes.filter((each) => each.slice(1) !== name), (target.checked ? "+" : "-") + name].join(",") });
    return element("label", {}, element("input", { type: "checkbox", checked: decoder.has(machine, name) && "", input }), name);
  };
  return [...decoder.plan.features].sort().map(box);
}

/** What the address asks to have decoded, and how. */
function requestIn(state, decoder) {
  const revision = [preferredRevision(state), processors.at(-1)].find((name) => processors.includes(name));
  // In an address that was typed, a plus is a space.
  const settings = (state.get("features") ?? "").replaceAll(" ", "+").split(",");
  const changes = settings.filter((each) => decoder.plan.features.includes(each.slice(1)));
  const [text, asWords] = [state.get("bytes") ?? "", state.get("as") === "words"];
  const machine = decoder.machine(revision, changes);
  const read = machine.problem ? { problem: `No processor has these features: ${machine.problem}.` } : pastedBytes(text, asWords, decoder.plan);
  return { revision, changes, machine, text, asWords, bytes: [], ...read };
}

/** Digits can be read in two orders, and the wrong one often gives an instruction too. */
function otherReading(decoder, { machine, text, asWords, bytes }) {
  const other = pastedBytes(text, !asWords, decoder.plan).bytes ?? [];
  const found = `${other}` !== `${bytes}` && !/[\da-f]{9}/i.test(text) && decoder.print(machine, other);
  const swap = button("Read them so", () => revise({ as: asWords ? null : "words", at: null }));
  return found && notice(`As ${asWords ? "bytes" : "words"}, the digits start with `, element("code", {}, found.text), ". ", swap);
}

function listingGrid(lines) {
  const sheet = listingSheet(lines);
  const choose = (row) => revise({ at: lines[row].offset }, "at");
  const cell = (column, row) => column.text(row);
  const letters = (column) => Grid.letters(column, column.texts, Infinity);
  const grid = new Grid(sheet, plainHeaders(sheet), { cell, letters, opened: choose, moved: choose });
  grid.show(sheet.all);
  return grid;
}

function lineNodes(line, decoder, { revision, machine }, reference) {
  const why = DATA.unmodelled[revision] ?? `no instruction of ${revision}, or stop too soon`;
  const plain = line.text && decoder.print(machine, line.data, false);
  return [
    plain ? decodedNodes(line, plain, revision, reference) : notice(`The bytes ${hexBytes(line.data)} are ${why}.`),
    elsewhere(decoder, line.window, revision),
  ];
}

async function decodeView() {
  const [decoder, reference] = [new Decoder(await unpacked("decoder")), await unpacked("pages")];
  const box = element("textarea", {
    "aria-label": "Bytes",
    placeholder: "Bytes in hexadecimal, or lines of llvm-mc or llvm-objdump",
    rows: 3,
    spellcheck: "false",
    input: () => revise({ bytes: box.value || null, at: null, on: revisions.node.lastChild.value }, "bytes"),
  });
  const revisions = revisionBox(processors, (on) => revise({ on, features: null }, "on"));
  const orders = [new Option("bytes, in memory order", ""), new Option("words, as in a listing", "words")];
  const order = element("select", { input: () => revise({ as: order.value || null, at: null }) }, orders);
  const [features, summary] = [element("div", { class: "features" }), element("summary")];
  const [listing, result] = [element("div"), element("div", { class: "result", "aria-live": "polite" })];
  let [listed, lines, grid] = [];
  const show = (state) => {
    const request = requestIn(state, decoder);
    const { revision, changes, machine, text, bytes, problem } = request;
    if (box.value !== text) box.value = text;
    order.value = request.asWords ? "words" : "";
    revisions.show(revision);
    summary.textContent = `Features${changes.length ? `: ${changes.join(" ")}` : ""}`;
    const key = `${[revision, changes, bytes]}`;
    if (key !== listed) {
      listed = key;
      lines = listingOf(decoder, machine, bytes);
      grid = listingGrid(lines);
      fill(features, featureBoxes(decoder, machine, changes));
      fill(listing, lines.length > 1 && grid.element);
    }
    const at = Math.max(0, lines.findIndex(({ offset }) => `${offset}` === state.get("at")));
    grid.moveTo(at);
    fill(result, problem && notice(problem), otherReading(decoder, request), lines[at] && lineNodes(lines[at], decoder, request, reference));
  };
  const settings = element("p", { class: "settings" }, revisions.node, element("label", {}, "Runs of digits are ", order));
  const details = decoder.plan.features.length > 0 && element("details", { class: "unprinted" }, summary, features);
  const node = element("article", { class: "decode" }, element("h1", {}, "Decode bytes"), box, settings, details, listing, result);
  return { title: "Decode bytes", node, show };
}
