"""Compiles the C++ that llvm-tblgen generates for a case, and asks each lookup about many keys."""

import json
from collections.abc import Iterator
from itertools import product
from typing import Any

from measure.compare import Row
from measure.llvm import LLVM

_HEAD = r"""
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/iterator_range.h"
#include <algorithm>
#include <cstdint>
#include <cstdio>
using llvm::ArrayRef;
using llvm::StringRef;

template <class Row> void print(const Row *table, const Row *found) {
  found ? printf("%d\n", int(found - table)) : puts("null");
}
template <class Row> void print(const Row *table, llvm::iterator_range<const Row *> found) {
  printf("[");
  for (const Row &row : found)
    printf(&row == found.begin() ? "%d" : ", %d", int(&row - table));
  puts("]");
}
"""
_CPP_TYPES = {"bit": "bool", "string": "const char *"}


def _values(type_: str, cells: list[Any], case: Row) -> list[Any]:
    """Return the values of a key field to try: those that rows have, and others near them."""
    if type_ == "bit":
        return [False, True]
    if type_ == "string":
        forms = (form for cell in cells for form in (cell, cell.upper(), cell.lower(), cell[:-1]))
        return list(dict.fromkeys(forms))
    if type_ == "instruction":
        return list(case["instructions"])
    if type_.startswith("enum:"):
        return [name for name, _ in case["enums"][type_.removeprefix("enum:")]["members"]]
    # A wider key would be cut down on its way into the lookup.
    highest = (1 << int(type_.removeprefix("bits<").removesuffix(">"))) - 1
    near = {cell + step for cell in cells for step in (-1, 0, 1)}
    return sorted(value for value in {0, highest, *near} if 0 <= value <= highest)


def _questions(case: Row) -> Iterator[tuple[Row, str]]:
    """Yield each call, and the statement that makes it."""
    for name, table in case["tables"].items():
        types = table["fields"]
        columns = dict(zip(types, map(list, zip(*table["rows"], strict=True)), strict=True))
        for function, key in table["functions"].items():
            for values in product(*(_values(types[f], columns[f], case) for f in key)):
                arguments = ", ".join(
                    value
                    if isinstance(value, str) and types[field] != "string"
                    else json.dumps(value)
                    for field, value in zip(key, values, strict=True)
                )
                call = {"table": name, "function": function, "key": list(values)}
                yield call, f"print({name}, {function}({arguments}));"


def lookups(llvm: LLVM, case: Row, generated: str) -> list[Row]:
    """Return calls with what they `found`: a row's position, null, or a list for a range."""
    questions = list(_questions(case))
    if not questions:
        return []
    structs, guards = {}, {enum["guard"] for enum in case["enums"].values()}
    for table in case["tables"].values():
        members = (
            f"{_CPP_TYPES.get(t, 'unsigned')} {name};" for name, t in table["fields"].items()
        )
        structs[table["cpp_type"]] = " ".join(members)
        guards.update(table["guards"])
    lines = [
        _HEAD,
        f"enum {{ {', '.join(case['instructions'])} }};",
        *(f"struct {name} {{ {members} }};" for name, members in structs.items()),
        *(f"#define {guard}" for guard in sorted(guards)),
        generated,
        f"int main() {{ {' '.join(statement for _, statement in questions)} }}",
    ]
    libraries = llvm.run("llvm-config", "--libs", "--system-libs", "support").split()
    answers = llvm.run_cpp("\n".join(lines), "-Wno-narrowing", *libraries).splitlines()
    return [c | {"found": json.loads(a)} for (c, _), a in zip(questions, answers, strict=True)]
