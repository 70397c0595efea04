// Pieces that several views of the site have. A view has a `title`, a `node`, perhaps `show(state)` to
// follow the address, and `narrows` if the search keeps a part of it.

const isSearch = (state) => Boolean(state.get("q")?.trim());

function heading(tag, title, ...beside) {
  return element("div", { class: "heading" }, element(tag, {}, title), beside);
}

function chip(...content) {
  return element("span", { class: "chip" }, content);
}

/** A `doc`, with what it puts in backquotes as code. */
function prose(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
}

function lead(text) {
  return text ? element("p", { class: "lead" }, prose(text)) : null;
}

function notice(...content) {
  return element("p", { class: "notice" }, content);
}

function placeNodes(place) {
  return place && [element("h2", {}, "Defined at ", element("code", {}, place.name)), element("pre", {}, place.text)];
}

/** Names of revisions. Of many, the first few stand for all until they are clicked. */
function revisionList(names) {
  const all = names.join(" ");
  if (names.length < 16) return element("span", { class: "names" }, all);
  const more = button(`and ${names.length - 8} more`, () => fill(list, all), { class: "more", title: all });
  const list = element("span", { class: "names" }, names.slice(0, 8).join(" "), " ", more);
  return list;
}

/** A choice of a revision. `any` is the name of choosing none, if that is allowed. */
function revisionBox(names, choose, any = null) {
  const options = names.map((name) => new Option(name, name));
  const select = element("select", { input: () => choose(select.value || null) }, any && new Option(any, ""), options);
  const show = (name) => (select.value = names.includes(name) ? name : "");
  return { node: element("label", {}, "Processor ", select), show };
}

function revisionButton(name, chosen) {
  const choose = () => revise({ on: name, features: null }, "on");
  return button(name, choose, { class: "pick", "aria-pressed": `${name === chosen}` });
}

/** The revision that the address names, or else the last that was chosen. */
function preferredRevision(state) {
  const named = revisionNamed(state.get("on"));
  return named ? stored("localStorage", "revision", named) ?? named : stored("localStorage", "revision");
}

function missingView(name) {
  const title = element("h1", {}, `There is no “${name}” here`);
  return { title: "Not found", node: element("article", {}, title, element("p", {}, link({ q: name }, "Search for it"))) };
}
