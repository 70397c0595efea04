// How typed words and filters match text. Numbers match by value, in any radix.

const DIGITS = String.raw`0x[\da-f]+|0b[01]+|0o[0-7]+|\d+`;
const INTEGER = new RegExp(`^(-?)(${DIGITS})$`, "i");
const INTEGERS = new RegExp(String.raw`(?<!\w|\d\.)-?(?:${DIGITS})(?!\w|\.\d)`, "gi");
// How well a word matches: not at all, within a word, as whole words, or as the whole text.
const [MISSING, WITHIN, WHOLE_WORD, WHOLE_TEXT] = [0, 1, 2, 3];

function integerOf(text) {
  const [, minus, digits] = INTEGER.exec(text) ?? [];
  return digits === undefined ? null : BigInt(digits) * (minus ? -1n : 1n);
}

function integersIn(text) {
  return (text.match(INTEGERS) ?? []).map(integerOf);
}

function inDecimal(text) {
  return text.replace(INTEGERS, integerOf);
}

function hex(number) {
  return `0x${number.toString(16)}`;
}

/** The regular expression that matches just this text. */
function escaped(text) {
  return text.replace(/[^\w\s]/g, "\\$&");
}

function wordsOf(search) {
  return search.toLowerCase().match(/\S+/g) ?? [];
}

/** How well `word` matches `text`. Both are in lower case. */
function textMatch(text, word) {
  if (text === word) return WHOLE_TEXT;
  const isEdge = (at) => !/[a-z\d]/.test(text[at] ?? "");
  let found = MISSING;
  for (let at = text.indexOf(word); at >= 0 && word; at = text.indexOf(word, at + 1)) {
    if (isEdge(at - 1) && isEdge(at + word.length)) return WHOLE_WORD;
    found = WITHIN;
  }
  return found;
}

function numberMatch(text, number) {
  if (!integersIn(text).includes(number)) return MISSING;
  return INTEGER.test(text) ? WHOLE_TEXT : WHOLE_WORD;
}

/** How well all the words of a search match one text: the sum, or 0 if one is missing. */
function searchMatch(text, search) {
  const folded = text.toLowerCase();
  const matches = wordsOf(search).map((word) => {
    const number = integerOf(word);
    return number === null ? textMatch(folded, word) : numberMatch(folded, number);
  });
  return matches.includes(MISSING) ? MISSING : matches.reduce((sum, match) => sum + match, 0);
}

/** The test of a number that `27`, `>=0x80`, `!=3` or `1..5` stands for, or null. */
function numberTest(term) {
  const [low, high, ...more] = term.split("..").map(integerOf);
  if (low !== null && isGiven(high) && !more.length) return (number) => low <= number && number <= high;
  const [, operator, operand] = /^(!=|==|[<>]?=?)(.*)$/s.exec(term);
  const bound = integerOf(operand);
  const allowed = operator === "!=" ? "<>" : operator || "=";
  return bound === null ? null : (number) => allowed.includes(number < bound ? "<" : number > bound ? ">" : "=");
}

/** The items of a list, or the keys and values of a map, at any depth. Quotes are taken off. */
function itemsIn(text) {
  return Array.from(text.matchAll(/"((?:\\.|[^"\\])*)"|[^\s,:[\]{}]+/gs), ([item, quoted]) => quoted ?? item);
}

/**
 * The test of a text in lower case that `part`, `=whole`, `!=whole` or `wild*card` stands for.
 * Each of the text's `items` is a whole too.
 */
function textTest(term) {
  const [, operator, operand] = /^(!=|==?|)\s*(.*)$/s.exec(term);
  const source = operand.split("*").map(escaped).join(".*");
  const pattern = new RegExp(operator || operand.includes("*") ? `^${source}$` : source, "s");
  return (text, items) => [text, ...items].some((each) => pattern.test(each)) !== (operator === "!=");
}
