// Draws each word of an old layout over the same word of the new one.

const SVG = "http://www.w3.org/2000/svg";
const LEGEND = {
  added: "new field",
  removed: "lost field",
  changed: "moved or resized",
  far: "moved to another word",
  refixed: "fixed bits that changed",
  fixed: "fixed",
  same: "unchanged",
  optional: "optional word",
};

const wordsHolding = (field) => `${distinct(placesOf(field).map((place) => Math.floor(place / WORD))).sort()}`;

/** Bands from where each changed field was in a strip to where it is. Only the widest piece is followed. */
function ribbonsOf(sides, changed, start, { across }) {
  const [before, after] = sides.map((shape) => {
    const runs = runsOf(shape, patternOf(shape), start, Math.min(start + across, lengthOf(shape)));
    return new Map(runs.sort((a, b) => a.high - a.low - (b.high - b.low)).map((run) => [run.field?.name, run]));
  });
  const edges = ({ high, low }) => [start + across - 1 - high, start + across - low];
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${across} 2`);
  svg.setAttribute("preserveAspectRatio", "none");
  for (const name of changed.filter((each) => before.has(each) && after.has(each))) {
    const [[a, d], [b, c]] = [edges(before.get(name)), edges(after.get(name))];
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", `M${a} 0C${a} 1 ${b} 1 ${b} 2H${c}C${c} 1 ${d} 1 ${d} 0Z`);
  }
  return svg;
}

/** How one side marks what differs from the `other`. */
function marksOf(shape, other, isOld, changed, start, { across }) {
  const [own, theirs] = [patternOf(shape), patternOf(other)];
  const isRefixed = (bit) => bitOf(own.mask & theirs.mask & (own.bits ^ theirs.bits), bit) === 1n;
  const mark = ({ field, high, low }) => {
    if (!field) {
      const differs = Array.from({ length: high - low + 1 }, (_, at) => low + at).some(isRefixed);
      return { style: differs ? "refixed" : "" };
    }
    if (!changed.includes(field.name)) return { style: "same" };
    const there = other.fields.find(({ name }) => name === field.name);
    if (!there) return { style: isOld ? "removed" : "added" };
    const isFar = wordsHolding(field) !== wordsHolding(there);
    const hasRibbon = placesOf(there).some((place) => start <= place && place < start + across);
    const note = isFar || !hasRibbon ? `${isOld ? "to" : "from"} ${spellPlaces(there)}` : "";
    return { style: isFar ? "far" : "changed", note };
  };
  return { mark, digitStyle: (bit) => isRefixed(bit) && "differs" };
}

/** `sides` are the old and the new shape, and `changed` names the fields that differ. */
function comparisonOf({ sides, labels, changed }) {
  const length = Math.max(...sides.map(lengthOf));
  const pairAt = (start, scale) => {
    const [before, after] = sides.map((shape, at) => {
      const marks = marksOf(shape, sides[1 - at], at === 0, changed, start, scale);
      const hasBits = start < lengthOf(shape);
      const label = element("small", { class: "side" }, labels[at], hasBits ? "" : " has no such word");
      const strip = hasBits && stripOf(shape, patternOf(shape), start, scale, marks);
      return element("div", { class: at ? "after" : "before" }, label, strip);
    });
    const isPair = sides.every((shape) => start < lengthOf(shape));
    return element("div", { class: "pair" }, before, isPair && ribbonsOf(sides, changed, start, scale), after);
  };
  const draw = (scale) => startsOf(length, scale).map((start) => pairAt(start, scale));
  const figure = responsiveFigure(length, `The bits of ${labels.join(" over those of ")}`, draw);
  const keys = Object.entries(LEGEND).filter(([style]) => figure.querySelector(`.box.${style}`));
  const key = ([style, meaning]) => element("span", {}, element("i", { class: `box ${style}` }), meaning);
  return [element("p", { class: "legend" }, keys.map(key)), figure];
}
