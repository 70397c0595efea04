// A table's contents, as tablegen/site/sheets.py writes them, and the ways to find rows in it.

class Sheet {
  constructor(data) {
    Object.assign(this, data);
    this.columns = data.columns.map((column) => (column instanceof Column ? column : new Column(column)));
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

  get all() {
    return (this.everyRow ??= new Uint32Array(this.length).map((_, row) => row));
  }

  column(name) {
    return this.columns.find((column) => column.name === name || column.others?.includes(name));
  }

  /**
   * Returns the rows that hold each word of `search` in some cell, pass `filters` (a column's name
   * to a filter) and exist on `revision`. A filter that is not understood passes every row.
   */
  find({ search = "", filters = new Map(), revision = null, sort = null }) {
    let rows = this.searched(search).rows;
    for (const [name, filter] of filters) {
      const flags = this.column(name)?.passing(filter);
      if (flags) rows = keeping(rows, this.column(name).codes, flags);
    }
    if (revision && this.revisions) {
      const { codes, texts, sets } = this.column(this.revisions.column) ?? this.revisions;
      rows = keeping(rows, codes, sets?.map((set) => set.includes(revision)) ?? texts.map((text) => text === revision));
    }
    return this.sorted(rows, sort);
  }

  /**
   * The `rows` that hold every word, the best matches first, and the `best` score. The last answer
   * is kept, because a view and the list of tables ask the same.
   */
  searched(search) {
    if (this.last?.search === search) return this.last;
    let rows = this.all;
    const totals = new Uint16Array(this.length);
    const terms = this.termsOf(search);
    for (const term of terms) {
      const scores = this.scores(term, rows, terms);
      rows = keeping(rows, this.all, scores);
      for (const row of rows) totals[row] += scores[row];
    }
    const best = rows.reduce((most, row) => Math.max(most, totals[row]), 0);
    const order = Array.from({ length: best + 1 }, (_, below) => best - below);
    return (this.last = { search, best, rows: best ? inOrder(rows, totals, order) : rows });
  }

  /** The parts of a search, each of which a row must hold. */
  termsOf(search) {
    return wordsOf(search);
  }

  /** By row, how well each of `rows` holds one term of a search. */
  scores(term, rows) {
    return bestScores(this.length, rows, this.columns, (column) => column.holding(term));
  }

  /** The rows that link to an instruction by one of `names`, which are in lower case. */
  naming(names) {
    const test = (column) => (column.links ? column.folded.map((text) => names.includes(text)) : []);
    return keeping(this.all, this.all, bestScores(this.length, this.all, this.columns, test));
  }

  /** Sorts by the column that `sort` names, downwards if it starts with a minus. */
  sorted(rows, sort) {
    const column = sort && this.column(sort.replace(/^-/, ""));
    return column ? inOrder(rows, column.codes, column.sorted(sort.startsWith("-"))) : rows;
  }

  /** Says which row this is in any build: by the cells of `key`, and others if rows share those. */
  identityOf(row) {
    const key = this.key.map((name) => this.column(name));
    const cells = [];
    let rows = this.all;
    for (const column of new Set([...key, ...this.columns])) {
      if (rows.length === 1 && !key.includes(column)) break;
      const fewer = rows.filter((other) => column.codes[other] === column.codes[row]);
      if (key.includes(column) || fewer.length < rows.length) cells.push([column.name, column.text(row)]);
      rows = fewer;
    }
    return identity(cells);
  }

  /** The row with an identity, or null. A bare number is a row's position. */
  rowOf(text) {
    if (/^\d+$/.test(text)) return Number(text) < this.length ? Number(text) : null;
    let rows = null;
    for (const [, ...cell] of text.matchAll(/((?:\\.|[^:;\\])+):((?:\\.|[^;\\])*)/gs)) {
      const [name, value] = cell.map((part) => part.replace(/\\(.)/gs, "$1"));
      const column = this.column(name);
      const fewer = column && keeping(rows ?? this.all, column.codes, column.equalling(value));
      if (fewer?.length || this.key.includes(name)) rows = fewer;
    }
    return rows?.[0] ?? null;
  }
}

/** Spells pairs of a column's name and a cell as `name:cell;name:cell`. */
function identity(cells) {
  return cells.map(([name, text]) => `${name.replace(/[:;\\]/g, "\\$&")}:${text.replace(/[;\\]/g, "\\$&")}`).join(";");
}

/** Keeps the rows whose code has its flag set. */
function keeping(rows, codes, flags) {
  const kept = new Uint32Array(rows.length);
  let length = 0;
  for (let at = 0; at < rows.length; at++) if (flags[codes[rows[at]]]) kept[length++] = rows[at];
  return kept.subarray(0, length);
}

/** By row, the best score of its cells. `scoresOf(column)` gives one for each code. */
function bestScores(length, rows, columns, scoresOf) {
  const best = new Uint8Array(length);
  for (const column of columns) {
    const [scores, { codes }] = [Uint8Array.from(scoresOf(column)), column];
    if (!scores.some(Boolean)) continue;
    for (let at = 0; at < rows.length; at++) best[rows[at]] = Math.max(best[rows[at]], scores[codes[rows[at]]]);
  }
  return best;
}

/** Sorts rows by their codes, of which `order` lists every one. */
function inOrder(rows, codes, order) {
  const next = new Uint32Array(order.length);
  for (let at = 0; at < rows.length; at++) next[codes[rows[at]]]++;
  let start = 0;
  for (const code of order) [next[code], start] = [start, start + next[code]];
  const sorted = new Uint32Array(rows.length);
  for (let at = 0; at < rows.length; at++) sorted[next[codes[rows[at]]]++] = rows[at];
  return sorted;
}
