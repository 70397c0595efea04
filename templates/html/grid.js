// Shows a sheet with sorting and filters. Only the rows in sight are in the document.

const ROW_HEIGHT = 26;
const SPARE_ROWS = 8;
// Browsers cap an element's height; past this, a pixel of scrolling passes several of rows.
const MOST_HEIGHT = 10_000_000;
let gridCount = 0;

class Grid {
  /**
   * `query` is what `Sheet.find` takes. The hooks are optional: `changed()` follows each change of
   * the query, `opened(row)` a click or Enter, and `cell(column, text)` makes a cell's content.
   */
  constructor(sheet, query, hooks = {}) {
    Object.assign(this, { sheet, hooks, id: `grid${gridCount++}` });
    this.query = { ...query, filters: new Map(query.filters) };
    this.headers = sheet.columns.map((column) => this.header(column));
    this.head = element("div", { class: "head", role: "row" }, this.headers);
    this.window = element("div", { role: "presentation" });
    this.body = element("div", { class: "body", role: "rowgroup" }, this.window);
    this.none = element("p", { class: "none" }, "No row matches.");
    const attributes = {
      class: "grid",
      role: "grid",
      tabindex: 0,
      "aria-label": sheet.name,
      scroll: () => this.draw(),
      keydown: (event) => this.press(event),
    };
    this.element = element("div", attributes, this.head, this.body, this.none);
    const widths = sheet.columns.map((column) => `calc(${Grid.letters(column)}ch + 22px)`);
    this.element.style.setProperty("--width", `calc(${widths.join(" + ")})`);
    this.element.style.setProperty("--columns", widths.join(" "));
    this.element.style.setProperty("--row", `${ROW_HEIGHT}px`);
    new ResizeObserver(() => this.draw()).observe(this.element);
    this.refresh();
  }

  static letters(column) {
    const widest = column.texts.reduce((most, text) => Math.max(most, text.length), 5);
    return Math.max(Math.min(widest, 60), column.name.length + 1, column.others?.length ? 11 : 0);
  }

  header(column) {
    const { name } = column;
    const cycle = () => {
      const steps = [null, name, `-${name}`];
      this.update({ sort: steps[(Math.max(0, steps.indexOf(this.query.sort)) + 1) % 3] });
    };
    const title = [column.type, column.doc].filter(Boolean).join(": ");
    const others = column.others && element("small", {}, column.others.map((other) => element("span", {}, other)));
    const button = element("button", { type: "button", title, click: cycle }, name);
    return element("div", { role: "columnheader" }, button, others, this.filterBox(column));
  }

  filterBox(column) {
    const { filters } = this.query;
    const input = ({ target }) => {
      // A choice may be the empty text, so only its position tells it from "any".
      if (column.hasChoices ? target.selectedIndex : target.value) filters.set(column.name, target.value);
      else filters.delete(column.name);
      this.update({});
    };
    const attributes = { "aria-label": `Filter ${column.name}`, input };
    const now = filters.get(column.name);
    if (!column.hasChoices) {
      const placeholder = column.numeric ? "= < >" : "contains";
      return element("input", { ...attributes, placeholder, value: now, spellcheck: "false" });
    }
    const choices = new Set(column.sorted().map((code) => column.texts[code]));
    // The address may hold a filter that is none of them, and it must be seen to be cleared.
    if (now !== undefined) choices.add(now);
    const options = [...choices].map((text) => element("option", { value: text, selected: text === now }, text));
    return element("select", attributes, element("option", { value: "" }, "any"), options);
  }

  update(changes) {
    Object.assign(this.query, changes);
    this.refresh();
    this.hooks.changed?.();
  }

  refresh() {
    const { sort, filters } = this.query;
    this.rows = this.sheet.find(this.query);
    this.sheet.columns.forEach(({ name }, at) => {
      const order = sort === name ? "ascending" : sort === `-${name}` ? "descending" : "none";
      this.headers[at].setAttribute("aria-sort", order);
      this.headers[at].lastChild.classList.toggle("set", filters.has(name));
    });
    this.active = 0;
    this.none.hidden = this.rows.length > 0;
    this.body.style.height = `${Math.min(this.rows.length * ROW_HEIGHT, MOST_HEIGHT)}px`;
    this.element.setAttribute("aria-rowcount", this.rows.length + 1);
    this.element.scrollTop = 0;
    this.window.replaceChildren();
    this.drawn = new Map();
    this.draw();
  }

  /** The height that shows rows, and the pixels of rows that one pixel of scrolling passes. */
  measure() {
    const sight = Math.max(0, this.element.clientHeight - this.head.offsetHeight);
    const whole = this.rows.length * ROW_HEIGHT;
    return { sight, pace: whole > MOST_HEIGHT ? (whole - sight) / (MOST_HEIGHT - sight) : 1 };
  }

  draw() {
    const { sight, pace } = this.measure();
    const { scrollTop } = this.element;
    const top = scrollTop * pace;
    const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(this.rows.length, Math.ceil((top + sight) / ROW_HEIGHT) + SPARE_ROWS);
    // Rows that stay are not touched, so the browser need not lay them out again.
    for (const [at, row] of this.drawn) {
      if (at >= first && at < end) continue;
      row.remove();
      this.drawn.delete(at);
    }
    for (let at = end - 1; at >= first; at--) {
      if (this.drawn.has(at)) continue;
      this.drawn.set(at, this.window.insertBefore(this.rowAt(at), this.drawn.get(at + 1) ?? null));
    }
    this.window.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    this.drawn.get(this.active)?.setAttribute("aria-selected", true);
    this.window.style.transform = `translateY(${first * ROW_HEIGHT - top + scrollTop}px)`;
    this.element.setAttribute("aria-activedescendant", `${this.id}-${this.active}`);
  }

  rowAt(at) {
    const row = this.rows[at];
    const cells = this.sheet.columns.map((column) => {
      const text = column.text(row);
      const attributes = { role: "gridcell", class: column.tone(row), title: text.length > 60 && text };
      return element("div", attributes, this.hooks.cell?.(column, text) ?? text);
    });
    const click = (event) => {
      if (event.target.closest("a")) return;
      this.moveTo(at);
      this.hooks.opened?.(row);
    };
    return element("div", { role: "row", id: `${this.id}-${at}`, "aria-rowindex": at + 2, click }, cells);
  }

  moveTo(at) {
    const { sight, pace } = this.measure();
    this.active = Math.max(0, Math.min(at, this.rows.length - 1));
    const top = this.active * ROW_HEIGHT;
    const shown = Math.max(top + ROW_HEIGHT - sight, Math.min(this.element.scrollTop * pace, top));
    this.element.scrollTop = shown / pace;
    this.draw();
  }

  press(event) {
    if (event.target !== this.element || !this.rows.length) return;
    const page = Math.floor(this.measure().sight / ROW_HEIGHT);
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
    if (event.key in steps) this.moveTo(this.active + steps[event.key]);
    else if (event.key === "Enter") this.hooks.opened?.(this.rows[this.active]);
    else return;
    event.preventDefault();
  }
}
