"""Asks an installed LLVM what `tests/reference/` holds, and says where our tables differ."""
