"""Pages for a browser: the site of `tablegen docs`, and parts for the report of a diff."""
