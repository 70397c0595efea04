"""The decisions that every output language shares, as plain data. Nothing here spells code."""
