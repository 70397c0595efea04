"""`tablegen query`."""

import argparse
import csv
import io
import json
import sys
from collections.abc import Sequence

from tablegen.cli.options import add_defines, add_source
from tablegen.cli.text import print_columns, shortened
from tablegen.evaluate import load
from tablegen.model import Model, Row, Table, Value
from tablegen.model.instructions.tables import DOC
from tablegen.query import choose, choose_table, search
from tablegen.text import spell

# What a spreadsheet takes as the start of a formula, or skips on its way to one.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "List the tables of some definitions, or print the rows of one."
    parser.epilog = """\
A condition compares a column with =, !=, <, <=, > or >=. Names may be in any case, and take
the wildcards * and ?. Numbers may be hexadecimal. A list matches if one of its items does.
'null' is an absent value. The exit status is 1 if no row matches.

examples:
  tablegen query amdgpu
  tablegen query amdgpu MIMGInfoTable 'BaseOpcode=image_atomic_*' 'VDataDwords>=4'
  tablegen query amdgpu ImageOpcodes cpu=gfx1100 opcode=0x1b --columns mnemonic
  tablegen query amdgpu MIMGDimInfoTable -D llvm=15 --format csv"""
    add_source(parser)
    parser.add_argument("table", nargs="?", metavar="TABLE", help="a table, or a finite function")
    parser.add_argument(
        "conditions", nargs="*", default=[], metavar="FIELD=VALUE", help="all must hold"
    )
    add_defines(parser)
    parser.add_argument("--columns", metavar="A,B", help="print only these, in this order")
    parser.add_argument("--format", choices=["table", "jsonl", "csv"], default="table")


def run(args: argparse.Namespace) -> int:
    model = load(args.source, args.defines)
    table = choose_table(args.table, model) if args.table else None
    columns: Sequence[str]
    if table:
        columns, rows = table.columns, _rows(model, table, args.conditions)
    else:
        columns, rows = ("table", "columns"), [(n, t.columns) for n, t in model.tables.items()]
    if args.columns:
        chosen = [choose(name, columns, "column") for name in args.columns.split(",")]
        positions = [columns.index(name) for name in chosen]
        columns, rows = chosen, [tuple(row[n] for n in positions) for row in rows]
    if args.format == "jsonl":
        encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
        sys.stdout.writelines(f"{encode(dict(zip(columns, row, strict=True)))}\n" for row in rows)
    elif args.format == "csv":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")  # Or Windows would add a \r to the \r\n of each row.
        writer = csv.writer(sys.stdout)
        writer.writerow(columns)
        writer.writerows(map(_csv_cell, row) for row in rows)
    elif rows:
        # A script gets decimal numbers, whatever base the definitions wrote them in.
        fields = table.fields if table and sys.stdout.isatty() else ()
        written = {field.name: field.base for field in fields}
        bases = [written.get(name, 10) for name in columns]
        lines = [list(map(spell, row, bases)) for row in rows]
        if table and table.part == "instructions" and not args.columns:
            at = columns.index(DOC)
            for line in lines:
                line[at] = shortened(line[at])
        print_columns([columns, *lines])
    return 0 if rows else 1


def _rows(model: Model, table: Table, conditions: Sequence[str]) -> Sequence[Row]:
    found = search(model, table, conditions)
    for remark in found.remarks:
        print(f"tablegen: {remark}", file=sys.stderr)
    if not found.rows and not found.remarks:
        print(f"tablegen: no row of {table.name} matches", file=sys.stderr)
    return found.rows


def _csv_cell(value: Value) -> str:
    if isinstance(value, str):
        is_formula = value.startswith(_FORMULA_STARTS) or value.lstrip().startswith(_FORMULA_STARTS)
        return f"'{value}" if is_formula else value
    return "" if value is None else json.dumps(value, ensure_ascii=False)
