// The rows that differ in one table, as tablegen/report/html.py writes them, and the ways to pick some.

/** A column whose cells each stand for several values, any of which finds the cell. */
class CompoundColumn extends Column {
  /** `values` has a list of texts for each code. */
  constructor(data, values) {
    super(data);
    const { numeric, hasNumbers, radix } = data;
    let next = 0;
    this.values = values;
    this.parts = new Column({ texts: values.flat(), numeric, hasNumbers, radix });
    this.partsOf = values.map((texts) => texts.map(() => next++));
  }

  holding(word) {
    const scores = this.parts.holding(word);
    return super.holding(word).map((score, code) => Math.max(score, ...this.partsOf[code].map((part) => scores[part])));
  }

  equalling(wanted) {
    const flags = this.parts.equalling(wanted);
    return super.equalling(wanted).map((flag, code) => flag || this.partsOf[code].some((part) => flags[part]));
  }

  testOf(term) {
    const test = this.parts.testOf(term);
    // `!=x` keeps just the cells that `=x` does not.
    return test && ((code) => this.partsOf[code][term.startsWith("!=") ? "every" : "some"](test));
  }
}

/** Its first column has each row's `kinds` of change. In the others, `changes` has the old and new of a changed cell. */
class DiffSheet extends Sheet {
  constructor(data) {
    super(data);
    const valuesOf = ({ kinds, changes, texts }) => kinds ?? texts.map((text, code) => changes?.[code] ?? [text]);
    this.columns = data.columns.map((column) => new CompoundColumn(column, valuesOf(column)));
    [this.signs] = this.columns;
    this.signs.hasChoices = false;
  }

  /** "added", "removed" or "changed", and then what changed. */
  kindsOf(row) {
    return this.signs.kinds[this.signs.codes[row]];
  }

  /** A table that has one row on each processor needs no cell to tell it from others. */
  identityOf(row) {
    return super.identityOf(row) || `${row}`;
  }

  /** A bare name also finds its row, and so does either name of a row that was renamed, in place of its identity. */
  rowOf(text) {
    const [, column, name] = /^(?:(\w+):)?([a-z_.][^:;]*)$/i.exec(text) ?? [];
    const holders = name ? this.columns.slice(1).filter((each) => !column || each.name === this.renamed) : [];
    const rows = holders.map((each) => keeping(this.all, each.codes, each.equalling(name))[0]);
    return super.rowOf(text) ?? rows.find(isGiven) ?? null;
  }

  /** For Copy and CSV, a column in which some cell changed becomes two. */
  get exported() {
    const side = (column, at, lacking) => (row) =>
      this.kindsOf(row)[0] === lacking ? "" : column.values[column.codes[row]].at(at);
    const split = (column) => [
      [`old ${column.name}`, side(column, 0, "added")],
      [`new ${column.name}`, side(column, -1, "removed")],
    ];
    return [
      ["change", (row) => this.kindsOf(row)[0]],
      ["what changed", (row) => this.kindsOf(row).slice(1).join(", ")],
      ...this.columns.slice(1).flatMap((column) => (column.changes ? split(column) : shownColumns(column))),
    ];
  }
}

/** A button for each kind of change, which counts its rows among those that the other filters keep. */
function kindPicker(sheet, change) {
  const { name, codes } = sheet.signs;
  const buttons = [null, ...sheet.kinds].map((kind) => {
    const [filter, tally] = [kind && `=${kind}`, element("small")];
    const pick = () => change({ [FILTER + name]: filter, row: null }, "kind");
    return { kind, filter, tally, node: button([kind ?? "all", " ", tally], pick) };
  });
  const show = (query) => {
    const filters = new Map([...query.filters].filter(([column]) => column !== name));
    const rows = sheet.find({ ...query, filters });
    const chosen = query.filters.get(name)?.replace(/^=/, "") ?? null;
    for (const { kind, tally, node } of buttons) {
      const { length } = kind ? keeping(rows, codes, sheet.signs.kinds.map((kinds) => kinds.includes(kind))) : rows;
      tally.textContent = length.toLocaleString("en");
      node.hidden = Boolean(kind) && !length && kind !== chosen;
      node.setAttribute("aria-pressed", kind === chosen);
    }
  };
  const attributes = { class: "kinds", role: "group", "aria-label": "Kind of change", hidden: sheet.length < 2 };
  return { node: element("div", attributes, buttons.map(({ node }) => node)), show };
}
