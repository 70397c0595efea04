// What both kinds of page need. Text reaches the document only through `element`, as text nodes.

const DATA = JSON.parse(document.getElementById("data").textContent);
const searchBox = document.getElementById("search");
const main = document.querySelector("main");
const nav = document.querySelector("nav");

const isGiven = (value) => value != null && value !== false;
const distinct = (items) => [...new Set(items)];

/** Makes an element. Attributes and children that are null, undefined or false are left out. */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (isGiven(value)) made.setAttribute(name, value);
  }
  return fill(made, children);
}

/** Replaces the children of an element, which are given as to `element`. */
function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity)) if (isGiven(child)) parent.append(child);
  return parent;
}

function button(label, click, attributes = {}) {
  return element("button", { type: "button", click, ...attributes }, label);
}

function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Puts `separator` between the items. */
function joined(items, separator) {
  return items.flatMap((item, at) => (at ? [separator, item] : [item]));
}

/** `entries` hold a name, its content, and perhaps a class. */
function definitionList(entries) {
  const pair = ([name, content, style]) => [element("dt", {}, name), element("dd", { class: style }, content)];
  return element("dl", {}, entries.map(pair));
}

/** `rows` are lists of cells. `attributesOf(at)` gives those of a row. */
function plainTable(names, rows, attributesOf = () => ({})) {
  const cells = (tag, contents) => contents.map((content) => element(tag, {}, content));
  const head = element("thead", {}, element("tr", {}, cells("th", names)));
  const body = element("tbody", {}, rows.map((row, at) => element("tr", attributesOf(at), cells("td", row))));
  return element("div", { class: "scrolling" }, element("table", { class: "plain" }, head, body));
}
