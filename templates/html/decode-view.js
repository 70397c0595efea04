// The view that decodes pasted bytes: its settings, the listing, and what could not be read.

const MOST_UNREAD = 3;
const DIGIT_ORDERS = { bytes: "bytes, in memory order", words: "words, as in a listing" };

function listingSheet(lines) {
  const textOf = ({ kind, text, data }) => text ?? (kind === "data" ? `.byte 0x${hexBytes(data).replaceAll(" ", ", 0x")}` : kind);
  const tones = lines.map(({ kind }) => ({ instruction: "", error: "changed" })[kind] ?? "faint");
  const optional = [
    { name: "target", texts: lines.map(({ target }) => (isGiven(target) ? hex(target) : "")) },
    { name: "note", texts: lines.map(({ note }) => note ?? ""), tones },
  ];
  const columns = [
    { name: "address", texts: lines.map(({ address }) => hex(address)), numeric: true },
    { name: "bytes", texts: lines.map(({ data, shown }) => shown ?? hexBytes(data)) },
    { name: "text", texts: lines.map(textOf), tones },
    ...optional.filter(({ texts }) => texts.some(Boolean)),
  ];
  return new Sheet({ name: "Listing", length: lines.length, columns });
}

/** The `grid` of a listing, and the `nodes` that show it. */
function listingGrid(listing) {
  const { lines } = listing;
  const sheet = listingSheet(lines);
  const choose = (row) => revise({ at: lines[row].offset }, "at");
  const cell = (column, row) => (column.name === "target" && column.text(row) ? targetNode(lines[row], listing) : column.text(row));
  const letters = (column) => Grid.letters(column, column.texts, Infinity);
  const grid = new Grid(sheet, plainHeaders(sheet), { cell, letters, opened: choose, moved: choose });
  grid.show(sheet.all);
  const tally = element("small", { role: "status" }, count(lines.length, "line"));
  const copy = () => {
    copyRows(grid);
    tally.textContent = `Copied ${count(lines.length, "line")}.`;
  };
  const tools = element("span", { class: "tools" }, button("Copy", copy), button("CSV", () => downloadRows(grid)), element("span", {}, tally));
  return { grid, nodes: [element("p", { class: "settings" }, tools), grid.element] };
}

/** A box for each feature. The address keeps only the changes that make a difference when they are made. */
function featureBoxes(decoder) {
  const boxOf = (name) => {
    const input = ({ target }) => {
      const { revision, changes } = requestIn(currentState(), decoder);
      const others = changes.filter((each) => each.slice(1) !== name);
      const isNeeded = decoder.has(decoder.machine(revision, others), name) !== target.checked;
      revise({ features: [...others, ...(isNeeded ? [(target.checked ? "+" : "-") + name] : [])].join(",") || null });
    };
    return [name, element("input", { type: "checkbox", input })];
  };
  const boxes = decoder.plan.features.toSorted().map(boxOf);
  const summary = element("summary");
  const show = ({ machine, changes }) => {
    summary.textContent = `Features${changes.length ? `: ${changes.join(" ")}` : ""}`;
    for (const [name, box] of boxes) box.checked = decoder.has(machine, name);
  };
  const labels = element("div", { class: "features" }, boxes.map(([name, box]) => element("label", {}, box, name)));
  return { node: boxes.length > 0 && element("details", { class: "unprinted" }, summary, labels), show };
}

/** What the address asks to have decoded, and how. `asked` is a processor and `unknown` are features that the set lacks. */
function requestIn(state, decoder) {
  const revision = [preferredRevision(state), processors.at(-1)].find((name) => processors.includes(name));
  const asked = state.get("on") && revisionNamed(state.get("on")) !== revision && state.get("on");
  // In an address that was typed, a plus is a space.
  const settings = (state.get("features") ?? "").split(",").map((each) => each.trim()).filter(Boolean);
  const signed = settings.map((each) => (/^[+-]/.test(each) ? each : `+${each}`));
  const changes = signed.filter((each) => decoder.plan.features.includes(each.slice(1)));
  const unknown = signed.filter((each) => !changes.includes(each)).map((each) => each.slice(1));
  const order = Object.keys(DIGIT_ORDERS).find((each) => each === state.get("as")) ?? null;
  return { revision, asked, changes, unknown, machine: decoder.machine(revision, changes), text: state.get("bytes") ?? "", order };
}

/** Says where the settings are not those of the address. */
function settingNotices({ revision, asked, changes, unknown, machine }) {
  const keep = (features) => () => revise({ features: features.join(",") || null });
  return [
    asked && notice(`There is no processor “${asked}” to decode for, so this is for ${revision}.`),
    unknown.length > 0 && notice(`There is no feature “${unknown.join("” or “")}”, so it is ignored. `, button("Drop it", keep(changes))),
    machine.problem && notice(`${revision} cannot have ${changes.join(" ")}: ${machine.problem}. `, button("Use its own features", keep([]))),
  ];
}

/** Offers to read the digits `as` bytes or words, which gives `data`. */
function orderOffer({ decoder, machine }, as, data) {
  const found = decoder.print(machine, data);
  const meaning = found ? element("code", {}, found.text) : "no instruction";
  return notice(`As ${as}, the digits start with `, meaning, ". ", button(`Read them as ${as}`, () => revise({ as, at: null })));
}

function ambiguityNotices(listing, { number, data, asWords }) {
  const reason = `Line ${number}: the order is ambiguous. These digits may be bytes, or words as a listing shows them.`;
  return [notice(reason), orderOffer(listing, "bytes", data), orderOffer(listing, "words", asWords)];
}

/** Says which lines could not be read, and offers the other order of bare digits, since the wrong one often decodes too. */
function readingNotices(listing, { text, order }) {
  const { decoder, machine, lines, unread } = listing;
  const complaint = ({ number, column, complaint, typed }) =>
    notice(`Line ${number}, column ${column}: ${complaint}. It is left out: `, element("code", {}, typed.trim().slice(0, MOST_LETTERS)));
  const other = order === "words" ? "bytes" : "words";
  const [run] = lines[0]?.window && !/[\da-f]{9}/i.test(text) ? hexRuns(text, decoder.plan, other) : [];
  const differs = run?.kind === "bare" && lines[0].window.some((byte, at) => byte !== run.data[at]);
  return [
    unread.slice(0, MOST_UNREAD).map(complaint),
    unread.length > MOST_UNREAD && notice(`${count(unread.length - MOST_UNREAD, "more line")} could not be read.`),
    differs && decoder.print(machine, run.data) && orderOffer(listing, other, run.data),
  ];
}

async function decodeView() {
  const [decoder, reference] = [new Decoder(await unpacked("decoder")), await unpacked("pages")];
  let [request, listed, listing, grid] = [];
  const box = element("textarea", {
    "aria-label": "Bytes",
    placeholder: "Bytes in hexadecimal, or what objdump, llvm-mc, gdb or xxd printed",
    rows: 3,
    spellcheck: "false",
    input: () => revise({ bytes: box.value || null, at: null, on: request.revision }, "bytes"),
  });
  const revisions = revisionBox(processors, (on) => revise({ on }, "on"));
  const orders = Object.entries({ "": "as the text shows", ...DIGIT_ORDERS }).map(([value, name]) => new Option(name, value));
  const order = element("select", { input: () => revise({ as: order.value || null, at: null }) }, orders);
  const features = featureBoxes(decoder);
  const [notices, lines] = [element("div", { "aria-live": "polite" }), element("div")];
  const result = element("div", { class: "result", "aria-live": "polite" });
  const list = () => {
    const { machine, text } = request;
    const runs = machine.problem ? [] : hexRuns(text, decoder.plan, request.order);
    // A line of only 0 to 9 does not look ambiguous, but is in the same order as one that does.
    const ambiguous = runs.find(({ asWords }) => asWords);
    listing = new Listing(decoder, machine, ambiguous ? [] : runs);
    const shown = listingGrid(listing);
    grid = shown.grid;
    fill(notices, settingNotices(request), ambiguous ? ambiguityNotices(listing, ambiguous) : readingNotices(listing, request));
    fill(lines, listing.lines.length > 1 && shown.nodes);
  };
  const show = (state) => {
    request = requestIn(state, decoder);
    if (box.value !== request.text) box.value = request.text;
    order.value = request.order ?? "";
    revisions.show(request.revision);
    features.show(request);
    const key = JSON.stringify({ ...request, machine: null });
    if (key !== listed) list();
    listed = key;
    const at = Math.max(0, listing.lines.findIndex(({ offset }) => `${offset}` === state.get("at")));
    grid.moveTo(at);
    fill(result, listing.lines[at] && lineNodes(listing.lines[at], listing, request, reference));
  };
  const settings = element("p", { class: "settings" }, revisions.node, element("label", {}, "Runs of digits are ", order));
  const node = element("article", { class: "decode" }, element("h1", {}, "Decode bytes"), box, settings, features.node, notices, lines, result);
  return { title: "Decode bytes", node, show };
}
