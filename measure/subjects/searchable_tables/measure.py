"""What `llvm-tblgen --gen-searchable-tables` gives, to compare with what the importer makes.

The small cases are ours, and their answers are stored. The real targets are LLVM's own records, so
they are read from the source tree that the user names, and never stored.
"""

import json
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import tablegen
from measure.compare import Comparison, Ours, Row, rows_of
from measure.folders import REFERENCE, Answers
from measure.llvm import LLVM, in_parallel, run
from measure.subjects.searchable_tables.lookups import lookups
from measure.subjects.searchable_tables.printed import Record, records, searchable_tables
from tablegen.model import Model

OLDEST = 19
CASES = REFERENCE / "searchable_tables" / "cases"
_TARGETS = ("AMDGPU", "RISCV")
_HEADINGS = {
    "class": "------------- Classes -----------------\n",
    "def": "------------- Defs -----------------\n",
}


def _fields(name: str, table: Row, printed: dict[str, Record]) -> dict[str, str]:
    """Return the type of each column."""
    if name in printed:
        settings = {field: value for field, (_, value) in printed[name].fields.items()}
        columns, of = json.loads(settings["Fields"]), json.loads(settings["FilterClass"])
    else:
        # A class derived from SearchableTable, whose own fields are the columns.
        settings, of = {}, table["cpp_type"]
        columns = [f for f in printed[of].fields if f not in printed["SearchableTable"].fields]
    row = next(each for each in printed.values() if each.kind == "def" and of in each.ancestors)
    types = {}
    for column in columns:
        declared, stated = row.fields[column][0], json.loads(settings.get(f"TypeOf_{column}", '""'))
        plain = "instruction" if declared == "Instruction" else declared
        types[column] = plain if not stated else stated if stated == "code" else f"enum:{stated}"
    return types


def _case(llvm: LLVM, file: Path) -> Row:
    def tblgen(action: str, source: str) -> str:
        return llvm.run("llvm-tblgen", action, "-I", llvm.prefix / "include", stdin=source)

    def printed(source: str) -> dict[str, Record]:
        lines = tblgen("--print-records", source).splitlines(keepends=True)
        return {record.name: record for record in records(lines)}

    source = file.read_text(encoding="utf-8")
    every, included = printed(source), printed("\n".join(re.findall("^include .*", source, re.M)))
    own = [record for name, record in every.items() if name not in included]
    generated = tblgen("--gen-searchable-tables", source)
    case = searchable_tables(generated)
    for name, table in case["tables"].items():
        table["fields"] = _fields(name, table, every)
    case["instructions"] = []
    if names := {r.name for r in own if r.kind == "def" and "Instruction" in r.ancestors}:
        # These pages are in the order of the opcodes, and need less of a target than the enum does.
        pages = tblgen("--gen-instr-docs", source).replace("\\", "")
        numbered = re.findall(r"^(\w+)\n=+$", pages, re.MULTILINE)
        case["instructions"] = [name for name in numbered if name in names]
    case["lookups"] = lookups(llvm, case, generated)
    # Only the case's own records are kept: those of the included files are LLVM's.
    case["records"] = "".join(
        heading + "".join(record.text for record in own if record.kind == kind)
        for kind, heading in _HEADINGS.items()
    )
    return case


def _imported(printed: Path) -> Model:
    """Import a file of records, with the command as a user runs it."""
    output = printed.with_suffix("")
    run(sys.executable, "-m", "tablegen", "import", printed, "-o", output, "--tables-only")
    model = tablegen.load(output)
    model.validate()
    return model


def _target(llvm: LLVM, source: Path, name: str) -> Row:
    folder = source / "lib" / "Target" / name
    inputs = ("-I", source / "include", "-I", folder, folder / f"{name}.td")
    found = searchable_tables(llvm.run("llvm-tblgen", "--gen-searchable-tables", *inputs))
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, f"{name.lower()}.txt")
        llvm.run("llvm-tblgen", "--print-records", *inputs, "-o", file)
        model = _imported(file)
        tablegen.build(file.with_suffix(""), Path(scratch, "built"))
        return found | {"model": model}


def measure(llvm: LLVM) -> Answers:
    files = sorted(CASES.glob("*.td"))
    cases = in_parallel(lambda file: _case(llvm, file), files)
    answers = {f"{file.stem}.json": case for file, case in zip(files, cases, strict=True)}
    if llvm.source is None:
        print(f"  {' and '.join(_TARGETS)}: not imported, since --source names no source tree")
        return answers
    return answers | {name: _target(llvm, llvm.source, name) for name in _TARGETS}


def _contents(enums: Row, tables: Row) -> list[Row]:
    """Return a row for each enum member, lookup and row of a table."""
    parts = {f"enum {name}": members for name, members in enums.items()}
    for name, (functions, rows) in tables.items():
        parts |= {name: rows} | {f"lookup {function}": [key] for function, key in functions.items()}
    return [
        {"of": name, "position": position, "cells": cells}
        for name, items in parts.items()
        for position, cells in enumerate(items)
    ]


def _import_comparison(name: str, model: Model, theirs: Row) -> Comparison:
    # The importer numbers instructions and intrinsics, which LLVM leaves to other back ends.
    enums = {
        enum.name: [list(member) for member in enum.members.items()]
        for enum in model.enums.values()
        if enum.name not in ("Opcode", "Intrinsic")
    }
    tables = {}
    for table in model.tables.values():
        keys = {index.name: [field.name for field in index.key] for index in table.indices}
        # Of two lookups that C++ overloads, the importer gives one another name.
        wanted = theirs["tables"].get(table.name, {}).get("functions", keys)
        keys = {function: key for function, key in keys.items() if function in wanted}
        tables[table.name] = keys, [list(row.values()) for row in rows_of(model, table.name)]
    measured = _contents(
        {enum: found["members"] for enum, found in theirs["enums"].items()},
        {table: (found["functions"], found["rows"]) for table, found in theirs["tables"].items()},
    )
    own = _contents(enums, tables)
    return Comparison(f"import of {name}", own, measured, ["of", "position"], "of", "the importer")


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    for name, theirs in answers.items():
        if name in _TARGETS:
            yield _import_comparison(name, theirs["model"], theirs)
            continue
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, "case.txt")
            file.write_text(theirs["records"], encoding="utf-8")
            yield _import_comparison(name.removesuffix(".json"), _imported(file), theirs)
    if "AMDGPU" in answers:
        imported = answers["AMDGPU"]["model"]
        for name in sorted(imported.tables.keys() & ours.model().tables.keys()):
            key = ours.model().tables[name].identity
            own, theirs = ours.rows(name), rows_of(imported, name)
            rule = "the folders mimg and intrinsics name the rules"
            instruction = "BaseOpcode" if "BaseOpcode" in own[0] else key[0]
            yield Comparison(f"imported {name}", own, theirs, key, instruction, rule, ordered=True)
