// Puts each table's rows under its summary, and opens those in which the search finds some.

const panels = [...document.querySelectorAll("details[data-sheet]")].map((details, at) => {
  const sheet = new Sheet(DATA.sheets[at]);
  const tally = element("small");
  const changed = () => (tally.textContent = ` ${count(grid.rows.length, "row")}`);
  const grid = new Grid(sheet, {}, { changed });
  details.firstElementChild.append(tally);
  details.append(grid.element);
  changed();
  return { details, grid };
});

searchBox.addEventListener("input", () => {
  for (const { details, grid } of panels) {
    grid.update({ search: searchBox.value });
    details.open = searchBox.value.trim() !== "" && grid.rows.length > 0;
  }
  main.querySelector("details[open]")?.scrollIntoView({ block: "nearest" });
});
