// Draws a layout as strips of bits, the high ones on the left. tablegen/site/shapes.py says what a
// shape is. A pattern is a `mask` of the bits that are fixed, and those `bits`.

const WORD = 32;
const LETTER_WIDTH = 6.4;
const WIDEST_BIT = 36;
const LEAST_NOTED_PIECE = 4;
const PRINTED_WIDTH = 700;
const redraws = new WeakMap();

const spanOf = (high, low) => (high > low ? `${high}:${low}` : `${low}`);
const bitOf = (number, bit) => (number >> BigInt(bit)) & 1n;
const placesOf = (field) => field.pieces.flatMap(([high, low]) => Array.from({ length: high - low + 1 }, (_, at) => low + at));
const spellPlaces = (field) => field.pieces.map((piece) => spanOf(...piece)).reverse().join(", ");
const patternOf = ({ mask, bits }) => ({ mask: BigInt(mask), bits: BigInt(bits) });
const spellValue = (value) => (value > 9 ? hex(value) : `${value}`);

function piecesOf(places) {
  const pieces = [];
  for (const place of places) {
    if (pieces.at(-1)?.[0] === place - 1) pieces.at(-1)[0] = place;
    else pieces.push([place, place]);
  }
  return pieces;
}

/** The value of a field, signed and scaled. */
function valueOf(field, word) {
  const places = placesOf(field);
  const raw = places.reduce((value, place, at) => value | (bitOf(word, place) << BigInt(at)), 0n);
  return (field.signed ? BigInt.asIntN(places.length, raw) : raw) << BigInt(field.shift);
}

/** By bit, the field that lies there and the bit's place in its value. Of two fields, the first wins. */
function ownersOf(fields) {
  const owners = [];
  for (const field of fields) {
    const places = placesOf(field);
    if (!places.some((place) => owners[place])) places.forEach((place, at) => (owners[place] = { field, at }));
  }
  return owners;
}

/** The number of bits to draw, with the trailing words that hold a field. */
function lengthOf(shape) {
  const reach = ownersOf(shape.fields).length;
  return Math.max(8 * shape.size, ...shape.fields.map((field) => (placesOf(field).includes(reach - 1) ? 8 * field.end : 0)));
}

/** The runs of bits from `start` up to `end`, the highest first: a piece of a field, fixed, or unused. */
function runsOf(shape, pattern, start, end) {
  const owners = ownersOf(shape.fields);
  const runs = [];
  for (let bit = end - 1; bit >= start; bit--) {
    const { field, at } = owners[bit] ?? {};
    const kind = field ? "field" : bitOf(pattern.mask, bit) ? "fixed" : "unused";
    const last = runs.at(-1);
    if (last?.kind === kind && last.field === field && (!field || last.at === at + 1)) Object.assign(last, { low: bit, at });
    else runs.push({ kind, field, at, high: bit, low: bit });
  }
  return runs;
}

function labelOf({ field, at, high, low }) {
  if (!field) return "";
  const isWhole = high - low + 1 === placesOf(field).length && !field.shift;
  return isWhole ? field.name : `${field.name}[${spanOf(at + field.shift + high - low, at + field.shift)}]`;
}

/** What a run says of its field's value. One bit shows it as its digit, and a piece has only a part. */
function valueNote(run, value) {
  const width = run.high - run.low + 1;
  if (labelOf(run) === run.field.name) return width > 1 ? `= ${value}` : "";
  return width >= LEAST_NOTED_PIECE ? `(${run.field.name} = ${value})` : "";
}

/**
 * One run. Its digits are those of `word` if there is one, and else those that are fixed. `mark(run)`
 * may give it a `style` and a `note`, and `digitStyle(bit)` set one digit off.
 */
function boxOf(run, pattern, room, { word, mark, digitStyle }) {
  const { field, high, low } = run;
  const places = Array.from({ length: high - low + 1 }, (_, at) => high - at);
  const isFixed = (place) => bitOf(pattern.mask, place);
  const digit = (place) => (word !== undefined || isFixed(place) ? `${bitOf(word ?? pattern.bits, place)}` : "");
  const isSet = field && placesOf(field).every(isFixed);
  const value = field && (word !== undefined || isSet) ? spellValue(valueOf(field, word ?? pattern.bits)) : "";
  const { style = "", note = value && valueNote(run, value) } = mark?.(run) ?? {};
  const about = [labelOf(run) || run.kind, spanOf(high, low), field?.signed && "signed", field?.isIgnored && !isSet && "ignored", value && `${field.name} = ${value}`];
  const isTall = [labelOf(run), ...note.split(/(?<!=) /)].some(({ length }) => length * LETTER_WIDTH > places.length * room - 2);
  const attributes = {
    class: `box ${isSet ? "fixed" : field?.isIgnored ? "unused" : run.kind} ${style}`,
    style: `grid-column:span ${places.length}${field && !mark ? `;--hue:${hueOf(field.name)}` : ""}`,
    title: [about.filter(Boolean).join(", "), field?.doc].filter(Boolean).join("\n"),
    "data-field": field?.name,
  };
  const label = element("span", { class: isTall && "tall" }, labelOf(run), note && [" ", element("small", {}, note)]);
  const digits = places.map((place) => element("i", { class: digitStyle?.(place) }, digit(place)));
  return element("div", attributes, label, places.some(digit) && element("div", { class: "digits" }, digits));
}

/** A field has one colour in all layouts. */
function hueOf(name) {
  return [...name].reduce((hue, letter) => (hue * 31 + 137 * letter.codePointAt(0)) % 360, 215);
}

/** The bits from `start` on, under their numbers. `scale` has the bits `across` and the `room` for each. */
function stripOf(shape, pattern, start, scale, options = {}) {
  const end = Math.min(start + scale.across, lengthOf(shape));
  const gap = end - start < scale.across && element("span", { style: `grid-column:span ${start + scale.across - end}` });
  const numbers = Array.from({ length: end - start }, (_, at) => element("i", {}, `${end - 1 - at}`));
  const boxes = runsOf(shape, pattern, start, end).map((run) => {
    const box = boxOf(run, pattern, scale.room, options);
    box.classList.toggle("optional", run.low >= 8 * shape.size);
    return box;
  });
  const ruler = element("div", { class: "ruler" }, gap && gap.cloneNode(), numbers);
  return element("div", { class: "strip" }, ruler, element("div", { class: "boxes" }, gap, boxes));
}

/** A figure that `draw(scale)` fills, again when the width changes. A narrow one has half a word a strip. */
function responsiveFigure(length, label, draw) {
  const figure = element("div", { class: "bits", role: "img", "aria-label": label });
  const redraw = (width) => {
    const across = Math.min(length, width < 580 ? WORD / 2 : WORD);
    figure.style.setProperty("--across", across);
    figure.style.maxWidth = `${across * WIDEST_BIT}px`;
    fill(figure, draw({ across, room: Math.min(WIDEST_BIT, width / across) }));
  };
  redraws.set(figure, redraw);
  redraw(figureWidth());
  return figure;
}

const figureWidth = () => main.clientWidth - (innerWidth > 900 ? 48 : 24);
const startsOf = (length, { across }) => Array.from({ length: Math.ceil(length / across) }, (_, at) => at * across);

/** A shape with the fixed bits of `pattern` filled in or, with a `word`, all its bits. */
function diagramOf(shape, pattern = patternOf(shape), word = undefined) {
  const length = lengthOf(shape);
  const label = `The bits of ${shape.name}: ${shape.fields.map((field) => `${field.name} ${spellPlaces(field)}`).join("; ")}`;
  const draw = (scale) => startsOf(length, scale).map((start) => stripOf(shape, pattern, start, scale, { word }));
  return responsiveFigure(length, label, draw);
}

function redrawAll(width) {
  for (const figure of main.querySelectorAll(".bits")) redraws.get(figure)(width);
}

let drawnWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== drawnWidth) redrawAll(figureWidth());
  drawnWidth = innerWidth;
});
addEventListener("beforeprint", () => redrawAll(PRINTED_WIDTH));
addEventListener("afterprint", () => redrawAll(figureWidth()));
