// Shows rows of a sheet. Only those in sight are in the document.

const SPARE_ROWS = 8;
const MOST_LETTERS = 60;
// Browsers cap an element's height; past this, a pixel of scrolling passes several of rows.
const MOST_HEIGHT = 10_000_000;
const grids = new WeakMap();
let gridCount = 0;

const gridsIn = (parent) => [...parent.querySelectorAll(".grid")].map((each) => grids.get(each));

class Grid {
  /**
   * `head` is the row of headers. `cell(column, row)` makes a cell's content, and `letters(column)`
   * may say how wide that is. `under(row)` may give a further line, across the row's cells.
   * `opened(row, byKey, column)` follows Enter or a click in a column, and `moved(row)` an arrow.
   */
  constructor(sheet, head, { cell, letters = Grid.letters, under, opened, moved, rowHeight = 26 }) {
    Object.assign(this, { sheet, head, cell, under, opened, moved, rowHeight, id: `grid${gridCount++}` });
    Object.assign(this, { rows: [], drawn: new Map(), active: 0 });
    this.window = element("div", { role: "presentation" });
    this.body = element("div", { class: "body", role: "rowgroup" }, this.window);
    this.none = element("p", { class: "none" });
    const attributes = {
      class: "grid",
      role: "grid",
      tabindex: 0,
      "aria-label": sheet.name,
      scroll: () => this.draw(),
      keydown: (event) => this.press(event),
    };
    this.element = element("div", attributes, head, this.body, this.none);
    const [first, ...others] = sheet.columns.map((column) => `calc(${letters(column)}ch + 22px)`);
    // The first column stays in place, so it must leave room for the others.
    const widths = [others.length ? `min(${first}, 48vw)` : first, ...others];
    this.element.style.setProperty("--width", `calc(${widths.join(" + ")})`);
    this.element.style.setProperty("--columns", widths.join(" "));
    this.element.style.setProperty("--row", `${rowHeight}px`);
    // A click must not move what is under the pointer.
    head.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && this.reveal(target.closest("[role=columnheader]")));
    new ResizeObserver(() => this.draw()).observe(this.element);
    grids.set(this.element, this);
  }

  static letters(column, texts = column.texts, most = MOST_LETTERS) {
    const widest = texts.reduce((longest, text) => Math.max(longest, text.length), 5);
    return Math.max(Math.min(widest + 2 * column.hasChoices, most), column.name.length + 1);
  }

  /** Shows `rows` from the top, or the words `none` if there are none. */
  show(rows, none = "No row matches.") {
    Object.assign(this, { rows, active: 0, drawn: new Map() });
    Object.assign(this.none, { hidden: rows.length > 0, textContent: rows.length ? "" : none });
    this.body.style.height = `${Math.min(rows.length * this.rowHeight, MOST_HEIGHT)}px`;
    this.element.setAttribute("aria-rowcount", rows.length + 1);
    this.element.scrollTop = 0;
    this.window.replaceChildren();
    this.draw();
  }

  /** The height that shows rows, and the pixels of rows that one pixel of scrolling passes. */
  measure() {
    const sight = Math.max(0, this.element.clientHeight - this.head.offsetHeight);
    const whole = this.rows.length * this.rowHeight;
    return { sight, pace: whole > MOST_HEIGHT ? (whole - sight) / (MOST_HEIGHT - sight) : 1 };
  }

  draw() {
    const { sight, pace } = this.measure();
    const { scrollTop } = this.element;
    const top = scrollTop * pace;
    const first = Math.max(0, Math.floor(top / this.rowHeight) - SPARE_ROWS);
    const end = Math.min(this.rows.length, Math.ceil((top + sight) / this.rowHeight) + SPARE_ROWS);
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
    this.window.style.transform = `translateY(${first * this.rowHeight - top + scrollTop}px)`;
    this.element.setAttribute("aria-activedescendant", `${this.id}-${this.active}`);
  }

  rowAt(at) {
    const row = this.rows[at];
    const cells = this.sheet.columns.map((column) => {
      const title = column.text(row).length > MOST_LETTERS && column.text(row);
      return element("div", { role: "gridcell", class: column.tone(row), title }, this.cell(column, row));
    });
    const click = ({ detail, target }) => {
      if (detail === 1 && !getSelection().isCollapsed && !target.closest("a")) return;
      this.active = at;
      this.draw();
      if (!target.closest("a")) this.opened(row, false, this.sheet.columns[cells.indexOf(target.closest("[role=gridcell]"))]);
    };
    const line = this.under && element("div", { class: "under", role: "gridcell", "aria-colspan": cells.length }, this.under(row));
    const made = element("div", { role: "row", id: `${this.id}-${at}`, "aria-rowindex": at + 2, click }, cells, line);
    for (const link of made.querySelectorAll("a")) link.tabIndex = -1;
    return made;
  }

  /** Makes a row the active one, and scrolls as far as it takes to see it and `spare` rows more. */
  moveTo(at, { spare = 0 } = {}) {
    const { sight, pace } = this.measure();
    this.active = Math.max(0, Math.min(at, this.rows.length - 1));
    const top = this.active * this.rowHeight;
    const shown = Math.min(top, Math.max(top + (1 + spare) * this.rowHeight - sight, this.element.scrollTop * pace));
    this.element.scrollTop = shown / pace;
    this.draw();
  }

  /** Scrolls sideways as far as it takes to see a header beside the first column, which stays in place. */
  reveal(header) {
    if (header === this.head.firstChild) return;
    const [{ left, right }, first] = [header, this.head.firstChild].map((each) => each.getBoundingClientRect());
    const beyond = Math.max(0, right - first.left - this.element.clientWidth);
    this.element.scrollLeft += Math.min(beyond, left - first.right);
  }

  press(event) {
    if (event.target !== this.element || !this.rows.length) return;
    const page = Math.floor(this.measure().sight / this.rowHeight);
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
    if (event.key in steps) {
      this.moveTo(this.active + steps[event.key]);
      this.moved?.(this.rows[this.active]);
    } else if (event.key === "Enter") this.opened(this.rows[this.active], true);
    else if (event.key === "a" && (event.ctrlKey || event.metaKey)) getSelection().selectAllChildren(this.element);
    else return;
    event.preventDefault();
  }
}
