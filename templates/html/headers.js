// The headers of a grid, and what to say about the filters in them.

const FILTER_HELP = {
  number: "Try 27, 0x1b, >=0x80, !=3, 1..5 or 1|2.",
  text: "Try a part of the text, =whole, !=whole, wild*card or one|other.",
};

const filterHelp = (column) => FILTER_HELP[column.numeric ? "number" : "text"];
const headerTitle = (column) => [column.type, column.doc].filter(Boolean).join(": ");

function headerRow(cells) {
  const header = (content) => element("div", { role: "columnheader" }, content);
  return element("div", { class: "head", role: "row" }, cells.map(header));
}

function plainHeaders(sheet) {
  return headerRow(sheet.columns.map((column) => element("b", { title: headerTitle(column) }, column.name)));
}

/** Headers that sort and filter. They ask for a change with `change(keys, step)`. */
class Headers {
  constructor(sheet, change) {
    Object.assign(this, { sheet, change });
    this.element = headerRow(sheet.columns.map((column) => [this.sorter(column), this.filterBox(column)]));
  }

  /** What the address calls a column. One that stands for several revisions has all their names. */
  nameIn(names, column) {
    return names.find((name) => this.sheet.column(name) === column) ?? column.name;
  }

  sorter(column) {
    const cycle = () => {
      const next = { none: column.name, ascending: `-${column.name}`, descending: null };
      this.change({ sort: next[this.orderOf(column)] }, "sort");
    };
    const stem = /^\D*(?=\d)|/.exec(column.name)[0];
    const short = column.others?.map((name) => (name.startsWith(stem) ? name.slice(stem.length) : name));
    const others = short?.length > 0 && element("small", {}, short.join(" "));
    return button([column.name, others], cycle, { title: headerTitle(column) });
  }

  orderOf(column) {
    const { sort } = this.query;
    if (!sort || this.sheet.column(sort.replace(/^-/, "")) !== column) return "none";
    return sort.startsWith("-") ? "descending" : "ascending";
  }

  filterBox(column) {
    const input = ({ target }) => {
      const key = FILTER + this.nameIn([...this.query.filters.keys()], column);
      // A choice may be the empty text, so only its position tells it from "any".
      const isSet = column.hasChoices ? target.selectedIndex : target.value;
      this.change({ [key]: isSet ? target.value : null }, key);
    };
    const attributes = { "aria-label": `Filter ${column.name}`, input };
    if (!column.hasChoices) {
      const placeholder = column.numeric ? "= < >" : "part, or =whole";
      return element("input", { ...attributes, placeholder, title: filterHelp(column), spellcheck: "false" });
    }
    const choices = new Set(column.sorted().map((code) => column.texts[code]));
    const options = [...choices].map((text) => new Option(text, text));
    return element("select", attributes, new Option("any", ""), options);
  }

  show(query) {
    this.query = query;
    this.sheet.columns.forEach((column, at) => {
      const header = this.element.children[at];
      const box = header.lastChild;
      const filter = query.filters.get(this.nameIn([...query.filters.keys()], column));
      header.setAttribute("aria-sort", this.orderOf(column));
      box.classList.toggle("set", filter !== undefined);
      box.setAttribute("aria-invalid", filter !== undefined && !column.passing(filter));
      if (!column.hasChoices) box.value = filter ?? "";
      else if (filter === undefined) box.selectedIndex = 0;
      else {
        // The address may hold a filter that is none of the choices, and it must be seen to be cleared.
        const chosen = [...box.options].slice(1).find((option) => option.value === filter);
        (chosen ?? box.appendChild(new Option(filter, filter))).selected = true;
      }
    });
  }

  /** Something to say for each filter that may not do what was meant. */
  remarks() {
    return [...this.query.filters].map(([name, filter]) => {
      const column = this.sheet.column(name);
      const flags = column?.passing(filter);
      const set = (value) => () => this.change({ [FILTER + name]: value });
      if (!column) return [`There is no column “${name}” to filter. `, button("Drop the filter", set(null))];
      if (!flags) return `The filter “${filter}” on ${name} is not understood, and is not used. ${filterHelp(column)}`;
      if (!flags.some(Boolean)) return `Nothing in ${name} matches “${filter}”. ${filterHelp(column)}`;
      const whole = column.numeric ? -1 : column.folded.indexOf(filter.trim().toLowerCase());
      const others = flags.filter(Boolean).length - 1;
      if (whole < 0 || !others) return null;
      const only = button(`Only ${column.texts[whole]}`, set(`=${column.texts[whole]}`));
      return [`“${filter}” is also part of ${count(others, "other value")} of ${name}. `, only];
    });
  }
}
