"""An instruction set: its forms, their syntax, and its built-in tables."""
