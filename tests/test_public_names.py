"""public_names.txt records what programs and scripts can rely on.

`pytest --update` rewrites it, so that any change to those names is seen in review.
"""

import argparse
import importlib
import inspect
import re

import pytest
import yaml

import tablegen
import tablegen.model
from tablegen.source.nodes import MapNode
from tablegen.source.sources import read_sources
from tests.support import ROOT
from tests.support.generated import generated
from tests.support.instructions import built

RECORD = ROOT / "tests" / "public_names.txt"
COMMANDS = [
    "build",
    "disasm",
    "asm",
    "check",
    "query",
    "explain",
    "diff",
    "docs",
    "import_",
    "init",
    "schema",
]


def signature(function):
    bare = inspect.Parameter.empty
    parameters = inspect.signature(function).parameters.values()
    untyped = [
        p.replace(annotation=bare, default=bare if p.default is bare else ...) for p in parameters
    ]
    return str(inspect.Signature(untyped)).replace("Ellipsis", "...")


def library():
    for name in tablegen.__all__:
        value = getattr(tablegen, name)
        yield f"tablegen.{name}{signature(value) if inspect.isfunction(value) else ''}"
        if inspect.isclass(value) and name != "Model":
            yield from (f"tablegen.{name}.{a}" for a in vars(value) if not a.startswith("_"))
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8").partition("| Class |")[2]
    for name, listed in re.findall(r"^\| `(\w+)` \| (.*) \|$", page, re.MULTILINE):
        attributes = re.findall(r"`(\w+)", re.sub(r" \(.*?\)|whose .*", "", listed))
        for attribute in attributes:
            assert hasattr(getattr(tablegen.model, name), attribute), (name, attribute)
            yield f"tablegen.model.{name}.{attribute}"


def flags():
    for command in COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        importlib.import_module(f"tablegen.cli.{command}").configure(parser)
        for action in parser._actions:
            for option in action.option_strings or [action.metavar]:
                for choice in action.choices or [""]:
                    yield f"$ tablegen {command.rstrip('_')} {option} {choice}".rstrip()


def python_names(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "generated" / "python")
    for path in sorted(ROOT.glob("generated/python/*/[!_]*.py")):
        module = importlib.import_module(f"{path.parent.name}.{path.stem}")
        for name, value in vars(module).items():
            if not name.startswith("_") and not inspect.ismodule(value):
                called = signature(value) if inspect.isfunction(value) else ""
                yield f"{module.__name__}.{name}{called}"
                fields = getattr(value, "_fields", ()) if inspect.isclass(value) else ()
                yield from (f"{module.__name__}.{name}[{n}] {f}" for n, f in enumerate(fields))


def c_names():
    for path in sorted(ROOT.glob("generated/c/*/*.inc")):
        file, text = f"{path.parent.name}/{path.name}", path.read_text(encoding="utf-8")
        for guard, body in re.findall(r"^#ifdef (GET_\w+)\n(.*?)^#endif", text, re.M | re.DOTALL):
            yield f"{file} {guard}"
            if not guard.endswith("_IMPL"):
                for line in re.findall(r"^(?:static inline )?(\w[^(\n]*\([^)]*\))", body, re.M):
                    if not re.search(r"tg_|_\(", line):
                        yield f"{file} {' '.join(line.split())}"
                for fields, row in re.findall(
                    r"^typedef struct.*?\n(.*?)^} (\w+);", body, re.M | re.DOTALL
                ):
                    names = re.findall(r"(\w+)(?:\[\d+\])*;(?: *//.*)?$", fields, re.M)
                    yield from (f"{file} {row}.{name}" for name in names)


def test_no_public_name_is_lost_or_added_by_accident(monkeypatch, request):
    current = {*library(), *flags(), *python_names(monkeypatch), *c_names()}
    if request.config.getoption("--update"):
        RECORD.write_text("".join(f"{line}\n" for line in sorted(current)), encoding="utf-8")
    assert current == set(RECORD.read_text(encoding="utf-8").splitlines())


def test_format_1_keeps_building():
    toy = generated(ROOT / "tests" / "format1" / "everything")
    load = {"mnemonic": "load", "opcode": 2, "unit": "MEM", "access": ["READ"], "instead": None}
    assert toy.lookup("getOp", [("LOAD",), ("store",)]) == [load, None]
    assert toy.call("Cost", [("small", "load", 2), ("small", "swap", 1)]) == [
        {"cycles": 4, "split": True},
        None,
    ]
    operands = {"more": 1, "offset": -2, "segment": 7}
    data = bytes.fromhex("4bff0080 07000000")
    assert toy.decode("Instruction", [("big", data)]) == [(load, operands, 8)]
    assert (toy.folder / "doc" / "listing.txt").read_text() == "add 1\nload 2\nplus 1\nswap 3\n"


def test_an_instruction_set_in_format_1_keeps_building():
    machine = built(ROOT / "tests" / "format1" / "instruction_set").on("second_v2")
    cases = {
        "mov r1, 5(r2)": "f6010580",
        "rol r3": "cf02",
        "nop": "0001",
        "wait quiet slow": "0c03",
        "jmp.far 0x20004": "c1940200",
    }
    codes = list(map(bytes.fromhex, cases.values()))
    assert machine.assemble(list(cases)) == codes
    assert machine.texts(codes) == list(cases)
    assert machine.decode(codes)[-1].target == 0x20004


@pytest.mark.parametrize("package", ["amdgpu", "riscv"])
def test_bundled_definitions_keep_their_names_and_take_none_of_a_users(package):
    listed = yaml.safe_load(RECORD.with_name("bundled_names.yaml").read_text(encoding="utf-8"))
    sections = read_sources(package).document.entries
    declared = {
        name
        for key, section in sections.items()
        if isinstance(section, MapNode) and key != "revision_aliases"
        for name in section.entries
    }
    unprefixed = {name for name in declared if not name.lower().startswith(package)}
    assert unprefixed == set(listed[package].split())
