"""Gives a field of some records the type that `llvm-tblgen` would give its column."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache

from tablegen.importer.draft import Column, DraftEnum
from tablegen.importer.enums import instruction_enum, intrinsic_enum
from tablegen.importer.records import CannotImport, LlvmRecord, Records
from tablegen.model.types import fold

_WIDTHS = {f"bits<{width}>" for width in range(1, 65)}
_STRING_LITERAL = re.compile(r'\s*".*"\s*', re.DOTALL)
_TEXT = re.compile(r'\s*(?:(?:"(?:[^"\\]|\\.)*"\s*)+|NULL\s*|0\s*)')
_DIGITS = r"(0[xX][0-9A-Fa-f]{1,16}|0[bB][01]{1,64}|0[0-7]{0,21}|[1-9][0-9]{0,18})"
_LITERAL = re.compile(rf"\s*\b{_DIGITS}[uUlL]{{0,3}}\b\s*")
# Arithmetic on literals. A name could stand for anything, and `~0ull` is not what int64_t holds.
_INTEGER = re.compile(
    rf"(?=.*\w)(?:\b{_DIGITS}(?:[uU]|[lL]{{0,2}})\b|\b(?:true|false)\b|'\\?.'|[-+*/%<>=!~&|^?:()\s])+",
    re.DOTALL,
)


class Columns:
    """Reads columns, given the enums that have been imported."""

    def __init__(self, records: Records, enums: Mapping[str, DraftEnum]) -> None:
        self._records = records
        self._enums = enums
        self._instructions = cache(lambda: instruction_enum(records))
        self._intrinsics = cache(lambda: intrinsic_enum(records))

    def read(self, rows: Sequence[LlvmRecord], name: str, type_of: str = "") -> Column:
        """Return the field `name` of `rows`. `type_of` is what the table's `TypeOf_` says."""
        fields = [row.field(name) for row in rows]
        types = sorted({field.type for field in fields})
        if type_of not in ("", "code"):
            if type_of not in self._enums:
                raise CannotImport(f"TypeOf_{name} names {type_of!r}, which is no imported enum")
            return _members(self._enums[type_of], rows, name)
        if set(types) <= {"string", "code"}:
            return _texts(rows, name, all_code=type_of == "code")
        if types == ["bit"]:
            return Column("bool", [bool(row.number(name)) for row in rows])
        if len(types) == 1 and types[0] in _WIDTHS:
            return Column(types[0], [row.number(name) for row in rows])
        if first := self._records.defs.get(fields[0].value):
            if "Intrinsic" in first.ancestors:
                return _members(self._intrinsics(), rows, name)
            if "Instruction" in first.ancestors:
                return _members(self._instructions(), rows, name)
            raise CannotImport(f"{name} holds records, and no TypeOf_{name} names their enum")
        raise CannotImport(f"a column cannot be {' and '.join(types)}, as {name} is")


def _members(enum: DraftEnum, rows: Sequence[LlvmRecord], name: str) -> Column:
    cells = []
    for row in rows:
        value = row.field(name).value
        if value not in enum.member_of:
            raise CannotImport(f"{row.name}.{name} is not a member of {enum.name}")
        cells.append(enum.member_of[value])
    return Column(enum, cells)


def _texts(rows: Sequence[LlvmRecord], name: str, all_code: bool) -> Column:
    texts = [row.text(name) for row in rows]
    is_code = [all_code or row.field(name).type == "code" for row in rows]
    printed = [fold(t if code else f'"{t}"') for t, code in zip(texts, is_code, strict=True)]
    if not any(is_code):
        return Column("string", texts, printed)
    # LLVM decides cell by cell, so a string among code is the literal that it would print.
    cells = [
        text if code else json.dumps(text, ensure_ascii=False)
        for text, code in zip(texts, is_code, strict=True)
    ]
    return Column(_code_type(cells), cells, printed)


def _code_type(cells: Sequence[str]) -> str:
    if any(map(_STRING_LITERAL.fullmatch, cells)):
        return "code<string>"
    unsigned = any(map(_is_beyond_i64, cells)) and all(map(_LITERAL.fullmatch, cells))
    return "code<u64>" if unsigned else "code"


def _is_beyond_i64(cell: str) -> bool:
    for digits in _LITERAL.findall(cell):
        base = 0 if digits[:2].lower() in ("0x", "0b") else 8 if digits[0] == "0" else 10
        if int(digits, base) >> 63:
            return True
    return False


def doubtful_code(column: Column) -> str | None:
    """Return a cell whose value may change, or not compile, as the C type of its column."""
    cells = map(str, column.cells)
    if column.type == "code<string>":
        return next((cell for cell in cells if not _TEXT.fullmatch(cell)), None)
    if column.type == "code":
        return next((c for c in cells if not _INTEGER.fullmatch(c) or _is_beyond_i64(c)), None)
    return None
