"""What definitions mean: immutable, free of any output language, worked out on first use."""

from tablegen.model.definitions import (
    Class,
    Constant,
    Explanation,
    Model,
    Origin,
    Output,
    Parameter,
    Template,
)
from tablegen.model.enums import Enum
from tablegen.model.layouts import BitField, Layout
from tablegen.model.tables import Encoding, Field, Index, Match, Row, RowSource, Table
from tablegen.model.types import (
    BoolType,
    CodeType,
    EnumType,
    FlagsType,
    IntType,
    ListType,
    MapType,
    OptionalType,
    RefType,
    StringType,
    Type,
    Value,
)

__all__ = [
    "BitField",
    "BoolType",
    "Class",
    "CodeType",
    "Constant",
    "Encoding",
    "Enum",
    "EnumType",
    "Explanation",
    "Field",
    "FlagsType",
    "Index",
    "IntType",
    "Layout",
    "ListType",
    "MapType",
    "Match",
    "Model",
    "OptionalType",
    "Origin",
    "Output",
    "Parameter",
    "RefType",
    "Row",
    "RowSource",
    "StringType",
    "Table",
    "Template",
    "Type",
    "Value",
]
