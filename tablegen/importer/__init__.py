"""Turns the searchable tables in the output of `llvm-tblgen --print-records` into definitions.

`reader` makes records of the text, `translate` finds the enums and tables among them, and `spell`
writes those as YAML.
"""
