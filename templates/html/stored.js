// What outlasts a reload. This runs before the page is drawn, so the wrong theme never flashes.

/** Reads a value, after writing it if one is given. A browser may refuse either. */
function stored(storage, key, value) {
  try {
    if (value !== undefined) window[storage].setItem(`tablegen ${key}`, JSON.stringify(value));
    return JSON.parse(window[storage].getItem(`tablegen ${key}`));
  } catch {
    return null;
  }
}

document.documentElement.dataset.theme = stored("localStorage", "theme") ?? "";
