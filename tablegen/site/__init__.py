"""Pages for a browser: the site of `tablegen docs`, and the report of `diff --format html`."""
