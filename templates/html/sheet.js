// A table's contents, as tablegen/site/sheets.py writes them. A test is tried once on each distinct
// text of a column, and rows are then found by their codes.

const MOST_CHOICES = 80;
const collator = new Intl.Collator("en", { numeric: true });

function integerOf(text) {
  const [, minus, digits] = /^(-?)(0x[\da-f]+|0b[01]+|\d+)$/i.exec(text) ?? [];
  return digits === undefined ? null : BigInt(digits) * (minus ? -1n : 1n);
}

function wordsOf(search) {
  return search.toLowerCase().match(/\S+/g) ?? [];
}

class Column {
  constructor(data) {
    Object.assign(this, data);
    this.codes ??= Uint32Array.from(this.texts.keys());
    this.hasChoices = this.texts.length <= MOST_CHOICES;
  }

  text(row) {
    return this.texts[this.codes[row]];
  }

  tone(row) {
    return this.tones?.[this.codes[row]];
  }

  /** The codes, in the order of their texts. */
  sorted() {
    if (!this.order) {
      const numbers = this.texts.map((text) => (this.numeric && integerOf(text)) ?? -Infinity);
      const compare = this.numeric
        ? (a, b) => (numbers[a] > numbers[b]) - (numbers[a] < numbers[b])
        : (a, b) => collator.compare(this.texts[a], this.texts[b]);
      this.order = [...this.texts.keys()].sort(compare);
    }
    return this.order;
  }

  /** For each code, whether its text holds `word`, which is in lower case. */
  holding(word) {
    this.folded ??= this.texts.map((text) => text.toLowerCase());
    const number = this.numeric && word.startsWith("0x") ? integerOf(word) : null;
    return this.folded.map((text) => (number === null ? text.includes(word) : text === `${number}`));
  }

  /** For each code, whether it passes `filter`: a choice, a comparison or a part of the text. */
  passing(filter) {
    const [, operator, operand] = /^\s*([<>]?=?)\s*(.*?)\s*$/s.exec(filter);
    const bound = this.numeric ? integerOf(operand) : null;
    if (bound === null && this.hasChoices) return this.texts.map((text) => text === filter);
    if (bound === null) return this.holding(filter.toLowerCase());
    return this.texts.map(integerOf).map((number) => {
      if (number === null) return false;
      return (operator || "=").includes(number < bound ? "<" : number > bound ? ">" : "=");
    });
  }
}

class Sheet {
  constructor(data) {
    Object.assign(this, data);
    this.columns = data.columns.map((column) => new Column(column));
    if (this.levels) this.unfold();
  }

  /** Gives each column of a function a code for every path through its diagram. */
  unfold() {
    const { levels, columns } = this;
    const unfolded = columns.map(() => new Uint32Array(this.length));
    let row = 0;
    const walk = (depth, node) => {
      if (depth === levels.length) {
        for (let at = depth; at < columns.length; at++) unfolded[at][row] = columns[at].codes[node - 1];
        row++;
        return;
      }
      const targets = levels[depth].nodes[node];
      levels[depth].slots.forEach((slot, value) => {
        const first = row;
        if (targets[slot]) walk(depth + 1, targets[slot]);
        unfolded[depth].fill(columns[depth].codes[value], first, row);
      });
    };
    if (this.length) walk(0, 1);
    columns.forEach((column, at) => (column.codes = unfolded[at]));
  }

  /**
   * Returns the rows that hold each word of `search` in some cell, pass `filters` (pairs of a
   * column's name and a filter), exist on `revision` and link to `instruction`.
   */
  find({ search = "", filters = [], revision = null, instruction = null, sort = null }) {
    const demands = [];
    for (const [name, filter] of filters) {
      const column = this.column(name);
      if (column) demands.push([[column.codes, column.passing(filter)]]);
    }
    if (revision && this.revisions) {
      demands.push([[this.revisions.codes, this.revisions.sets.map((set) => set.includes(revision))]]);
    }
    if (instruction !== null) {
      const linking = this.columns.filter((column) => column.links);
      demands.push(linking.map(({ codes, texts }) => [codes, texts.map((text) => text === instruction)]));
    }
    return this.sorted(demands.reduce(keepPassing, this.searched(search)), sort);
  }

  /** The last answer is kept, because a view and the list of tables ask the same. */
  searched(search) {
    if (this.last?.search !== search) {
      this.all ??= new Uint32Array(this.length).map((_, row) => row);
      const tests = (word) => this.columns.map((column) => [column.codes, column.holding(word)]);
      this.last = { search, rows: wordsOf(search).map(tests).reduce(keepPassing, this.all) };
    }
    return this.last.rows;
  }

  column(name) {
    return this.columns.find((column) => column.name === name);
  }

  /** Sorts by the column that `sort` names, downwards if it starts with a minus. */
  sorted(rows, sort) {
    const column = sort && this.column(sort.replace(/^-/, ""));
    if (!column) return rows;
    const buckets = column.texts.map(() => []);
    for (const row of rows) buckets[column.codes[row]].push(row);
    const ordered = column.sorted().map((code) => buckets[code]);
    return (sort.startsWith("-") ? ordered.reverse() : ordered).flat();
  }
}

/** Keeps the rows that pass one of `tests`, each the codes of a column and a flag per code. */
function keepPassing(rows, tests) {
  const passed = new Uint8Array(rows.length);
  let total = 0;
  for (const [codes, flags] of tests.filter(([, flags]) => flags.includes(true))) {
    for (let at = 0; at < rows.length && total < rows.length; at++) {
      if (!passed[at] && flags[codes[rows[at]]]) total += passed[at] = 1;
    }
  }
  const kept = new Uint32Array(total);
  for (let at = 0, length = 0; length < total; at++) if (passed[at]) kept[length++] = rows[at];
  return kept;
}
