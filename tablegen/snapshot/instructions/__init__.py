"""An instruction set in a snapshot."""
