// A column, as tablegen/site/sheets.py writes it: its distinct cells, and the code of one for each
// row. A test is tried once on each distinct cell, and gives a number or a flag for each code.

const MOST_CHOICES = 80;
const collator = new Intl.Collator("en", { numeric: true });

class Column {
  constructor(data) {
    Object.assign(this, data);
    this.codes ??= Uint32Array.from(this.texts.keys());
    this.hasChoices ??= !this.numeric && this.texts.length <= MOST_CHOICES;
  }

  text(row) {
    return this.texts[this.codes[row]];
  }

  tone(row) {
    return this.tones?.[this.codes[row]];
  }

  note(row) {
    return this.notes?.[this.codes[row]] ?? "";
  }

  get folded() {
    return (this.foldedTexts ??= this.texts.map((text) => text.toLowerCase()));
  }

  get integers() {
    return (this.integerLists ??= this.texts.map(integersIn));
  }

  /** The codes, in the order of their cells. Those without a number come last either way. */
  sorted(downwards = false) {
    const codes = [...this.texts.keys()];
    const way = downwards ? -1 : 1;
    if (!this.numeric) return codes.sort((a, b) => way * collator.compare(this.texts[a], this.texts[b]));
    const first = this.integers.map(([number]) => number ?? way * Infinity);
    return codes.sort((a, b) => way * ((first[a] > first[b]) - (first[a] < first[b])));
  }

  /** How well each cell matches `word`, which is in lower case. */
  holding(word) {
    const number = integerOf(word);
    const byValue = number !== null && (this.radix || word !== `${number}`);
    const byText = !byValue || !(this.numeric || this.radix);
    const beside = this.keywords ?? this.notes;
    return this.folded.map((text, code) =>
      Math.max(
        byValue ? numberMatch(text, number) : MISSING,
        byText ? textMatch(text, word) : MISSING,
        beside ? textMatch(beside[code].toLowerCase(), word) : MISSING,
      ),
    );
  }

  /** Whether each cell is `wanted`. A link may be from when its numbers were in another radix. */
  equalling(wanted) {
    if (!this.radix && !this.numeric) return this.texts.map((text) => text === wanted);
    const decimal = inDecimal(wanted);
    return this.texts.map((text) => inDecimal(text) === decimal);
  }

  /** Whether each cell passes `filter`, or null if that is not understood. */
  passing(filter) {
    const folded = filter.trim().toLowerCase();
    // What some cell holds is taken as it stands, whatever signs are in it.
    for (const literal of [this.hasChoices && this.equalling(filter), !this.numeric && this.holding(folded)]) {
      if (literal && literal.some(Boolean)) return literal;
    }
    const tests = folded.split("|").map((part) => this.testOf(part.trim()));
    return tests.includes(null) ? null : this.texts.map((_, code) => tests.some((test) => test(code)));
  }

  isNamed(code, name) {
    return this.folded[code] === name || this.notes?.[code].toLowerCase() === name;
  }

  /** Whether a word that is no number means something in a filter of numbers. */
  knows(name) {
    return this.texts.some((_, code) => this.isNamed(code, name));
  }

  /** Whether its cells may be lists, maps or sets of flags. */
  get isCompound() {
    return Boolean(this.enums?.length) || /\b(list|map|set)</.test(this.type ?? "");
  }

  /** The test of a code that one alternative of a filter stands for, or null. */
  testOf(part) {
    if (!this.numeric && !/^[<>]/.test(part)) {
      const test = textTest(part);
      return (code) => test(this.folded[code], this.isCompound ? itemsIn(this.folded[code]) : []);
    }
    if (!this.numeric && !this.hasNumbers) return null;
    const named = (term) => {
      const [, operator, name] = /^(!=|=?)(.*)$/s.exec(term);
      return this.knows(name) ? (code) => this.isNamed(code, name) !== (operator === "!=") : null;
    };
    const termTest = (term) => {
      const test = numberTest(term);
      return test ? (code) => this.integers[code].some(test) : named(term);
    };
    const tests = part.replace(/([<>=])\s+/g, "$1").split(/\s+/).map(termTest);
    return tests.includes(null) ? named(part) : (code) => tests.every((test) => test(code));
  }
}
