// Shows which part of a value changed. In a changed cell, the note is the old value.

const ARROW = " → ";
// Up to this length, both values are shown whole.
const SHORT_CHANGE = 44;
const CONTEXT = 12;
// Aligning two values takes the product of their lengths.
const MOST_STEPS = 250_000;

/** Splits two texts into parts, each `[tag, text]`: "del", "ins", or "" for what both have. */
function alignment(before, after) {
  const [a, b] = [before, after].map((text) => text.match(/[\w.:]+|\s+|./gsu) ?? []);
  const parts = [];
  const add = (tag, tokens) => tokens.length && parts.push([tag, tokens.join("")]);
  const part = (i, iEnd, j, jEnd) => {
    // The longest run that both have is kept, and what lies on either side of it is aligned in turn.
    let [size, x, y] = [0, i, j];
    let last = [];
    for (let p = i; p < iEnd && (iEnd - i) * (jEnd - j) <= MOST_STEPS; p++) {
      const lengths = [];
      for (let q = j; q < jEnd; q++) {
        lengths[q] = a[p] === b[q] ? (last[q - 1] ?? 0) + 1 : 0;
        if (lengths[q] > size) [size, x, y] = [lengths[q], p + 1 - lengths[q], q + 1 - lengths[q]];
      }
      last = lengths;
    }
    if (!/\w/.test(a.slice(x, x + size).join(""))) return shared(i, iEnd, j, jEnd, replace);
    part(i, x, j, y);
    add("", a.slice(x, x + size));
    part(x + size, iEnd, y + size, jEnd);
  };
  const replace = (i, iEnd, j, jEnd) => {
    add("del", a.slice(i, iEnd));
    add("ins", b.slice(j, jEnd));
  };
  const shared = (i, iEnd, j, jEnd, between) => {
    let [head, tail] = [0, 0];
    const most = Math.min(iEnd - i, jEnd - j);
    while (head < most && a[i + head] === b[j + head]) head++;
    while (head + tail < most && a[iEnd - 1 - tail] === b[jEnd - 1 - tail]) tail++;
    add("", a.slice(i, i + head));
    between(i + head, iEnd - tail, j + head, jEnd - tail);
    add("", a.slice(iEnd - tail, iEnd));
  };
  shared(0, a.length, 0, b.length, part);
  return parts;
}

const sidesOf = (text, before) => [before, text.slice(before.length + ARROW.length)];
const partNode = ([tag, text]) => (tag ? element(tag, {}, text) : text);

/** The parts of a changed cell, with most of what stayed left out. */
function briefChange(text, old) {
  const [before, after] = sidesOf(text, old);
  if (text.length <= SHORT_CHANGE) return [["del", before], ["", ARROW], ["ins", after]];
  return alignment(before, after).flatMap(([tag, part], at, parts) => {
    if (tag === "ins" && parts[at - 1]?.[0] === "del") return [["", ARROW], [tag, part]];
    if (tag || part.length <= 2 * CONTEXT) return [[tag, part]];
    return [["", `${at ? part.slice(0, CONTEXT) : ""}…${at < parts.length - 1 ? part.slice(-CONTEXT) : ""}`]];
  });
}

/** Both values in full, the old over the new. */
function fullChange(text, old) {
  const parts = alignment(...sidesOf(text, old));
  const side = (label, without) => element("div", {}, element("small", {}, label), parts.filter(([tag]) => tag !== without).map(partNode));
  return [side("was ", "ins"), side("now ", "del")];
}
