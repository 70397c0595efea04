import os
import subprocess
import sys
import textwrap

import pytest

from tests.emit.python.support import build, imported
from tests.emit.support import mistakes


def run_alone(package, script):
    """Run `script` where only the standard library and the package can be imported."""
    start = f"import sys; sys.path.append({str(package.parent)!r})\n"
    code = start + textwrap.dedent(script).replace("PACKAGE", package.name)
    return subprocess.check_output([sys.executable, "-IS", "-W", "error", "-c", code], text=True)


def test_first_use_survives_a_collection_at_any_moment_and_leaves_the_collector_on(package):
    script = """
        import gc
        from PACKAGE import base, import_ as isa

        def before_each_line(frame, event, argument):
            enabled.add(gc.isenabled())
            gc.collect()
            return before_each_line

        enabled, rows = set(), list(isa.Insns)
        gc.freeze()  # So that each collection is quick.
        sys.settrace(before_each_line)
        found = isa.decode_insn(base.Core.big, isa.encode_insn(rows[3]))
        name, result = isa.get_op(isa.Opcode.LOAD).name, isa.cost(isa.Opcode.LOAD, None, 64, False)
        print(found.row is rows[3], name, result.cycles, enabled)
    """
    assert run_alone(package, script) == "True LOAD 128 {True}\n"


def test_threads_that_come_first_together_get_the_same_objects(package):
    script = """
        import gc, threading
        from PACKAGE import base, import_ as isa

        def work():
            barrier.wait()
            member, row = base.Large.from_number(2000), isa.get_op(isa.Opcode.LOAD)
            found = isa.decode_insn(base.Core.big, isa.encode_insn(isa.Insns[3]))
            results.append((member, row, row.op, found.row, isa.all_on(row.Unit)[0]))

        sys.setswitchinterval(1e-6)
        barrier, results = threading.Barrier(8), []
        threads = [threading.Thread(target=work) for _ in range(8)]
        [thread.start() for thread in threads]
        [thread.join() for thread in threads]
        print(len(results), len({tuple(map(id, result)) for result in results}), gc.isenabled())
    """
    assert run_alone(package, script) == "8 1 True\n"


def test_mypy_accepts_the_package_and_finds_a_consumers_mistakes(package):
    consumer = """\
        from typing import assert_type
        from PACKAGE import base, import_ as isa

        row = isa.get_op(isa.Opcode.ADD)
        assert row is not None
        assert_type(row.Unit, base.Unit)
        assert_type(row.tuple, tuple[tuple[base.Unit, ...], ...])
        assert_type(row.costs[base.Core.big][1], bool)
        assert_type((row.access | base.Access.READ).names, tuple[str, ...])
        assert_type([each.text for each in isa.Ops], list[str])
        assert_type([base.Large.M7, base.Large["M7"]], list[base.Large])
        assert_type(sorted(base.Core), list[base.Core])
        assert_type(base.Core.from_name("big"), base.Core | None)
        assert_type(isa.is_word("w"), bool | None)
        if found := isa.decode_insn(base.Core.big, b""):
            assert_type(isa.encode_insn(found.row, **found.fields), bytes)
        isa.get_op(base.Core.big)  # type: ignore[arg-type]
        isa.get_op("ADD")  # type: ignore[arg-type]
        isa.get_op(isa.Opcode.ADD).text  # type: ignore[union-attr]
        base.Core.huge  # type: ignore[attr-defined]
        row.text = ""  # type: ignore[misc]
    """
    (package.parent / "consumer.py").write_text(
        textwrap.dedent(consumer).replace("PACKAGE", package.name)
    )
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", os.devnull]
    checked = subprocess.run(
        [*command, package.name, "consumer.py"], cwd=package.parent, capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_names_that_python_has_taken_still_work(tmp_path):
    text = """
        enums: {Mapping: [A], annotations: [A]}
        classes:
          C: {fields: {FooBar: u8, foo_bar: u8, self_: Mapping, lambda: annotations}}
        records: [{class: C, name: r, set: {FooBar: 1, foo_bar: 2, self_: A, lambda: A}}]
        tables:
          globals:
            of: C
            row: tuple
            indices: {Class: {key: [FooBar, foo_bar]}, Int: {key: [lambda]}, cells: {key: [name]}}
    """
    module = imported(build(tmp_path, text))
    (row,) = module.globals_
    assert module.class_(1, foo_bar_=2) is module.int_(lambda_=0) is module.cells("r") is row
    assert (type(row), row.FooBar, row.foo_bar, row.lambda_) == (module.tuple_, 1, 2, 0)


CLASS = "classes: {C: {fields: {n: u8}}}\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            CLASS + "tables:\n  T:\n    of: C\n    indices:\n"
            "      FooBar: {key: [n]}\n      foo_bar: {key: [n]}\n",
            """\
            defs.yaml:7:7: error: index 'foo_bar' and index 'FooBar' are both 'foo_bar' in Python
                7 |       foo_bar: {key: [n]}
                  |       ^
              note: index 'FooBar' is defined at defs.yaml:6:7""",
        ),
        (
            CLASS + "enums: {E: [A]}\ntables:\n  T: {of: C, row: E}\n",
            """\
            defs.yaml:4:3: error: row 'E' and enum 'E' are both 'E' in Python
                4 |   T: {of: C, row: E}
                  |   ^
              note: enum 'E' is defined at defs.yaml:2:9""",
        ),
        (
            CLASS + "tables:\n  _T: {of: C, row: R}\n",
            """\
            defs.yaml:3:3: error: table '_T' cannot be named in Python
                3 |   _T: {of: C, row: R}
                  |   ^
              note: start with an ASCII letter, and go on with letters, digits and '_'""",
        ),
        (
            "package: json\nenums: {E: [A]}\n",
            """\
            defs.yaml:1:10: error: 'json' cannot be the name of a Python package
                1 | package: json
                  |          ^
              note: give the main file another with 'package: NAME'""",
        ),
    ],
)
def test_a_name_that_cannot_work_fails_at_its_line(tmp_path, text, expected):
    assert mistakes(tmp_path, text, ["python"]) == textwrap.dedent(expected)
