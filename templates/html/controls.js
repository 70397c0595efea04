// The header, the list of contents, and the keys and clicks that work everywhere.

const menuButton = document.getElementById("menu");

function focusContent() {
  (main.querySelector(".filling .grid, [open] .grid, textarea, .found a, .opens") ?? main).focus({ preventScroll: true });
}

function showMenu(shown) {
  menuButton.setAttribute("aria-expanded", shown);
}

/** Marks the link to what is shown. It is the one stop of the Tab key in the list. */
function markContents(current) {
  const links = [...nav.querySelectorAll("a")];
  for (const link of links) {
    link.tabIndex = link === (current ?? links[0]) ? 0 : -1;
    if (link === current) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

menuButton.addEventListener("click", () => showMenu(menuButton.getAttribute("aria-expanded") !== "true"));
nav.addEventListener("click", () => showMenu(false));
document.getElementById("skip").addEventListener("click", focusContent);

document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
  stored("localStorage", "theme", root.theme);
});

nav.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  const links = [...nav.querySelectorAll("a")];
  links[links.indexOf(event.target) + step]?.focus();
  event.preventDefault();
});

addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea")) {
    event.preventDefault();
    searchBox.select();
    searchBox.focus();
  } else if (event.key === "Escape") {
    showMenu(false);
    const close = main.querySelector("aside .close");
    // Esc would also empty the search box.
    if (close) event.preventDefault();
    close?.click();
  }
});

searchBox.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown" && event.key !== "Enter") return;
  event.preventDefault();
  focusContent();
});

// The first click of a double one may put something else under the pointer, which nobody meant to click.
let firstClicked = null;
function dropStrayClick(event) {
  if (event.detail < 2) firstClicked = event.target;
  else if (event.target !== firstClicked || event.target.closest("a")) {
    event.preventDefault();
    event.stopPropagation();
  }
}
addEventListener("click", dropStrayClick, true);
