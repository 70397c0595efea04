// What both kinds of page need. Text reaches the document only through `element`, as text nodes.

const DATA = JSON.parse(document.getElementById("data").textContent);
const searchBox = document.getElementById("search");
const main = document.querySelector("main");

/** Makes an element. Attributes and children that are null, undefined or false are left out. */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  const given = (value) => value != null && value !== false;
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (given(value)) made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(given));
  return made;
}

function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
});

addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input")) {
    event.preventDefault();
    searchBox.select();
    searchBox.focus();
  }
});

searchBox.addEventListener("keydown", (event) => {
  if (event.key === "ArrowDown" || event.key === "Enter") {
    event.preventDefault();
    (main.querySelector(".filling .grid, [open] .grid") ?? main.querySelector("a") ?? main).focus();
  }
});
