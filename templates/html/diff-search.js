// A search of the report's summary: what matches in each section, the best first.

const bestFirst = (scored) => scored.filter(([, score]) => score).sort((a, b) => b[1] - a[1]);

/** A copy of a line and how well it matches. Of a long list, the copy has only the names that match. */
function matchingLine(line, search) {
  const textOf = (selector) => [...line.querySelectorAll(selector)].map((part) => part.textContent).join(" ");
  const score = searchMatch(textOf("i, b, strong, .detail, small, .names"), search);
  if (!score) return [null, score];
  const copy = line.cloneNode(true);
  const list = copy.querySelector(".names");
  const names = list?.textContent.split("\n") ?? [];
  // A word of the line's own heading is true of every name.
  const words = wordsOf(search).filter((word) => searchMatch(textOf("b, strong"), word) < WHOLE_WORD);
  const kept = bestFirst(names.map((name) => [name, Math.max(MISSING, ...words.map((word) => searchMatch(name, word)))]));
  if (!kept.length) return [copy, score];
  list.textContent = kept.map(([name]) => name).join("\n");
  list.before(element("small", {}, `${kept.length.toLocaleString("en")} of ${count(names.length, "name")}`));
  copy.querySelector(".detail").remove();
  copy.querySelector("summary").remove();
  list.parentNode.replaceWith(...list.parentNode.childNodes);
  return [copy, Math.max(score, kept[0][1])];
}

/** Shows the lines of a section that have the words, in place of all, and says how well the section matches. */
function searchLines(section, search) {
  section.querySelector(".matches")?.remove();
  const all = section.querySelector(".lines");
  const inTitle = searchMatch(section.querySelector("h2").textContent, search);
  all.hidden = Boolean(search) && !inTitle;
  const lines = all.hidden ? [...all.querySelectorAll("li:not(.more)")] : [];
  const kept = bestFirst(lines.map((line) => matchingLine(line, search)));
  if (kept.length) all.after(element("ul", { class: "lines matches" }, kept.map(([line]) => line)));
  const fields = DATA.layouts[section.querySelector("[data-layout]")?.dataset.layout]?.sides.flatMap((shape) => shape.fields);
  return Math.max(inTitle, kept[0]?.[1] ?? MISSING, ...(fields ?? []).map((field) => searchMatch(field.name, search)));
}

/** Marks the words of the search in the summary and the drawings. */
function highlight(search) {
  const [words, ranges] = [wordsOf(search), []];
  const numbers = words.map(integerOf);
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  for (let node; words.length && (node = walker.nextNode()); ) {
    if (!node.parentNode.closest(".lines, h2, .box > span") || node.parentNode.closest("[hidden]")) continue;
    const text = node.data.toLowerCase();
    const spans = [...text.matchAll(INTEGERS)].filter(([digits]) => numbers.includes(integerOf(digits)));
    for (const word of words.filter((_, at) => numbers[at] === null)) spans.push(...text.matchAll(escaped(word)));
    for (const { 0: found, index } of spans) {
      ranges.push(new StaticRange({ startContainer: node, startOffset: index, endContainer: node, endOffset: index + found.length }));
    }
  }
  CSS.highlights?.set("found", ranges.reduce((marks, range) => marks.add(range), new Highlight()));
}
