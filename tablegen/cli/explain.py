"""`tablegen explain`."""

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial

from tablegen.cli.options import add_defines, add_source
from tablegen.cli.text import print_columns
from tablegen.diagnostics import TablegenError, suggest
from tablegen.evaluate import load
from tablegen.model import Class, Explanation, Model
from tablegen.query import in_any_case
from tablegen.text import spell


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Show a record's fields and where each value came from; or an instruction's forms, an "
        "operand kind, a layout, a feature or a revision, and where each is defined."
    )
    parser.epilog = """\
Everything of that name is shown. CLASS.NAME picks one record, and instruction.NAME, operand.NAME,
layout.NAME, feature.NAME, revision.NAME or registers.NAME one of the others. The exit status is 1
if there is none.

examples:
  tablegen explain amdgpu IMAGE_ATOMIC_ADD_V1_V1_vi
  tablegen explain amdgpu Processor.gfx900
  tablegen explain amdgpu s_add_u32
  tablegen explain riscv feature.zba"""
    add_source(parser)
    parser.add_argument("record", metavar="RECORD", help="a name, in any case")
    add_defines(parser)


def run(args: argparse.Namespace) -> int:
    model = load(args.source, args.defines)
    prefix, _, name = args.record.partition(".")
    classes = [model.classes[n] for n in in_any_case(prefix, model.classes)] if name else []
    records, parts = _among(classes, name), []
    if not records:
        records = _among(_roots(model), args.record)
        parts = _parts(model, args.record, records)
    if not (records or parts):
        from tablegen.cli.explain_set import part_names

        names = [*(name for of in _roots(model) for name in of.records()), *part_names(model)]
        print(f"tablegen: no record '{args.record}'{suggest(args.record, names)}", file=sys.stderr)
        return 1
    printers: list[Callable[[], None]] = [partial(_print, model, each) for each in records]
    for number, printer in enumerate(printers + parts):
        if number:
            print()
        printer()
    return 0


def _parts(model: Model, typed: str, records: Sequence[Explanation]) -> list[Callable[[], None]]:
    """Return a printer for each layout and each part of the instruction set that is so called."""
    # Working out a set can take seconds, and an expansion makes up names that are its alone.
    if records and all(record.expansion for record in records):
        return []
    from tablegen.cli.explain_set import KINDS, parts_named, print_part  # Slow to import.

    kind, _, name = typed.partition(".")
    try:
        parts = parts_named(model, name, [kind.lower()]) if kind.lower() in KINDS else []
        if records and not parts:  # A processor's record, say, is no instruction too.
            parts = parts_named(model, typed, [each for each in KINDS if each != "instruction"])
        parts = parts or parts_named(model, typed, KINDS)
    except TablegenError:
        if not records:
            raise
        parts = []  # A mistake in the set is one elsewhere.
    return [partial(print_part, part) for part in parts]


def _roots(model: Model) -> list[Class]:
    return [of for of in model.classes.values() if of.parent is None]


def _among(classes: list[Class], name: str) -> list[Explanation]:
    records = [(of, of.records()) for of in classes]
    meant = in_any_case(name, dict.fromkeys(n for _, names in records for n in names))
    return [of.explain(n) for of, names in records for n in meant if n in names]


def _print(model: Model, record: Explanation) -> None:
    print(f"{spell(record.name)}: {record.of}")
    if record.expansion is None:
        print(f"  defined at {record.where}")
    else:
        print(f"  expanded by '{record.expansion}' at {record.where}")
        print_columns([(name, f"= {spell(value)}") for name, value in record.axes], "    ")
    print()
    lines = []
    for origin in record.fields:
        source = f"{origin.how} at {origin.where}"
        if origin.expression:
            source += f": ={' '.join(origin.expression.split())}"
        name = origin.field.name
        base = model.base_of(f"{record.of}.{name}") if sys.stdout.isatty() else 10
        lines.append((name, str(origin.field.type), spell(origin.value, base), source))
    print_columns(lines, "  ")
