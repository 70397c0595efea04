"""`tablegen explain`."""

import argparse
import sys

from tablegen.cli.options import add_defines, add_source
from tablegen.cli.text import print_columns
from tablegen.errors import suggest
from tablegen.evaluate import load
from tablegen.model import Class, Explanation, Model
from tablegen.search import in_any_case
from tablegen.text import spell


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Show a record's fields, where each value came from, and what made it."
    parser.epilog = """\
Every record of that name is shown; CLASS.NAME picks one. The exit status is 1 if there is none.

examples:
  tablegen explain amdgpu IMAGE_ATOMIC_ADD_V1_V1_vi
  tablegen explain amdgpu Processor.gfx900"""
    add_source(parser)
    parser.add_argument("record", metavar="RECORD", help="a record's name, in any case")
    add_defines(parser)


def run(args: argparse.Namespace) -> int:
    model = load(args.source, args.defines)
    found = _find(model, args.record)
    if not found:
        names = (name for of in _roots(model) for name in of.records())
        print(f"tablegen: no record '{args.record}'{suggest(args.record, names)}", file=sys.stderr)
        return 1
    for number, explanation in enumerate(found):
        print("\n" * bool(number), end="")
        _print(explanation)
    return 0


def _roots(model: Model) -> list[Class]:
    return [of for of in model.classes.values() if of.parent is None]


def _find(model: Model, typed: str) -> list[Explanation]:
    def among(classes: list[Class], name: str) -> list[Explanation]:
        records = [(of, of.records()) for of in classes]
        meant = in_any_case(name, dict.fromkeys(n for _, names in records for n in names))
        return [of.explain(n) for of, names in records for n in meant if n in names]

    class_name, _, name = typed.partition(".")
    named = [model.classes[n] for n in in_any_case(class_name, model.classes)] if name else []
    return among(named, name) or among(_roots(model), typed)


def _print(record: Explanation) -> None:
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
        lines.append((origin.field.name, str(origin.field.type), spell(origin.value), source))
    print_columns(lines, "  ")
