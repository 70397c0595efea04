"""How lines of assembly text are read, and which of them can be read in two ways."""
