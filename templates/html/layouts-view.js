// The view of the bit layouts.

function layoutsMatching(search, revision = null) {
  const score = ({ name, fields }) => {
    const all = [name, ...fields.map((field) => field.name)].join(" ").toLowerCase();
    return wordsOf(search).every((word) => all.includes(word)) ? 1 + searchMatch(name, search) : 0;
  };
  const isOn = (layout) => !revision || layout.on?.includes(revision);
  return DATA.layouts.filter((layout) => isOn(layout) && score(layout)).sort((a, b) => score(b) - score(a));
}

function layoutFigure(layout) {
  const size = `${count(layout.size, "byte")}${layout.counter ? `, and as many words as ${layout.counter} says` : ""}. `;
  const caption = [element("strong", {}, layout.name), element("span", {}, size, prose(layout.doc), " ", layout.on && revisionList(layout.on))];
  return element("figure", { "data-layout": layout.name }, element("figcaption", {}, caption), diagramOf(layout));
}

function layoutsView() {
  const figures = element("div");
  const revisions = DATA.layouts.some((layout) => layout.on) && revisionBox(processors, (on) => revise({ on }), "any");
  // Hundreds of diagrams take a while to make, and each letter of a search shows them again.
  const made = new Map();
  const figureOf = (layout) => made.get(layout) ?? made.set(layout, layoutFigure(layout)).get(layout);
  const show = (state) => {
    const revision = revisionNamed(state.get("on"));
    const found = layoutsMatching(state.get("q") ?? "", revision);
    if (revisions) revisions.show(revision);
    fill(figures, lead(found.length ? "Bit 0 is the lowest of the first word. A dashed word is not always there." : "No layout matches."), found.map(figureOf));
  };
  const node = element("article", { class: "layouts" }, heading("h1", "Bit layouts", revisions.node), figures);
  return { title: "Bit layouts", node, show, narrows: true };
}
