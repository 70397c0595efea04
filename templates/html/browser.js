// A whole sheet to work in: its grid, tools and remarks, and the panel of the open row. It shows
// what the address says, and changes only by changing the address.

class SheetBrowser {
  /**
   * `change(keys, step)` changes the address. `panel(row)` gives the content of a row's panel; a
   * sheet without one has `opened(row)`. `remarks(query)` may add things to say, and `none(query)`
   * say why there are no rows. The other options are those of `Grid`.
   */
  constructor(sheet, { change = revise, panel, remarks = () => [], none = () => undefined, ...options }) {
    Object.assign(this, { sheet, change, panel, moreRemarks: remarks, none, row: null });
    this.headers = new Headers(sheet, (keys, step) => change({ ...keys, row: null }, step));
    const opened = (row, byKey) => (byKey && row === this.row ? this.aside.focus() : this.open(row));
    const moved = (row) => this.row !== null && this.open(row);
    this.grid = new Grid(sheet, this.headers.element, { opened, moved, ...options });
    this.tally = element("small", { role: "status" });
    const copy = () => {
      copyRows(this.grid);
      this.say([`Copied ${count(this.grid.rows.length, "row")}.`]);
    };
    this.tools = element(
      "span",
      { class: "tools" },
      button("Copy", copy, { title: "Copy every row that the filters keep" }),
      button("CSV", () => downloadRows(this.grid), { title: "Download every row that the filters keep" }),
    );
    this.remarks = element("div", { class: "remarks", "aria-live": "polite" });
    this.aside = element("aside", { "aria-label": "Row", tabindex: -1 });
    this.stage = element("div", { class: "stage" }, this.grid.element);
    this.element = element("div", { class: "browser" }, this.remarks, this.stage);
  }

  open(row) {
    this.change({ row: this.sheet.identityOf(row) }, "row");
  }

  close() {
    this.change({ row: null });
    this.grid.element.focus({ preventScroll: true });
  }

  say(remarks) {
    fill(this.remarks, remarks.filter(Boolean).map((remark) => element("p", {}, remark)));
  }

  /** On arriving by a link, the first filter that it sets is brought into sight. */
  show(state, arrived = false) {
    const filters = [...state].filter(([key]) => key.startsWith(FILTER));
    const query = {
      search: state.get("q") ?? "",
      filters: new Map(filters.map(([key, value]) => [key.slice(FILTER.length), value])),
      revision: state.get("on"),
      sort: state.get("sort"),
    };
    const asked = JSON.stringify([query, filters]);
    if (asked !== this.asked) this.find(query);
    this.asked = asked;
    const row = state.has("row") && this.panel ? this.sheet.rowOf(state.get("row")) : null;
    const lost = state.has("row") && this.panel && row === null && `This build has no row “${state.get("row")}”.`;
    this.say([...this.found, lost]);
    this.showRow(row);
    const filtered = this.headers.element.querySelector(".set");
    if (arrived && filtered) this.grid.reveal(filtered.parentNode);
  }

  find(query) {
    const rows = this.sheet.find(query);
    const none = this.none(query);
    this.headers.show(query);
    this.grid.show(rows, none);
    const part = rows.length < this.sheet.length ? `${rows.length.toLocaleString("en")} of ` : "";
    this.tally.textContent = none && !rows.length ? "not modelled" : part + count(this.sheet.length, "row");
    this.found = none && !rows.length ? [] : [...this.headers.remarks(), ...this.moreRemarks(query)];
  }

  showRow(row) {
    if (row === this.row) return;
    this.row = row;
    if (row === null) return this.aside.remove();
    const close = button("×", () => this.close(), { class: "close", "aria-label": "Close" });
    this.stage.append(fill(this.aside, close, this.panel(row)));
    const at = this.grid.rows.indexOf(row);
    if (at >= 0 && at !== this.grid.active) this.grid.moveTo(at, { spare: 5 });
  }
}
