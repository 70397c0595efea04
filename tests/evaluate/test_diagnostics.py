"""Each mistake gets exactly its message. `pytest --update` rewrites them, to be read and judged.

A file in diagnostics/ holds cases: `=== name`, the definitions, any other files after
`--- file NAME`, and the expected text after `--- errors`.
"""

import re
from pathlib import Path

import pytest

import tablegen

FILES = sorted((Path(__file__).parent / "diagnostics").glob("*.txt"))


def cases_in(path):
    _, *parts = re.split(r"^=== (.*)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


CASES = [pytest.param(f, name, id=f"{f.stem}: {name}") for f in FILES for name in cases_in(f)]


@pytest.mark.parametrize(("path", "name"), CASES)
def test_diagnostic(path, name, tmp_path, monkeypatch, request):
    cases = cases_in(path)
    inputs, _, expected = cases[name].partition("--- errors\n")
    main, *others = re.split(r"^--- file (.*)\n", inputs, flags=re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    for file, text in [("in.yaml", main), *zip(others[::2], others[1::2], strict=True)]:
        Path(file).parent.mkdir(exist_ok=True)
        Path(file).write_text(text, encoding="utf-8")
    with pytest.raises(tablegen.TablegenError) as failure:
        tablegen.load("in.yaml").validate()
    if request.config.getoption("--update"):
        cases[name] = f"{inputs.rstrip()}\n--- errors\n{(expected := str(failure.value))}\n\n"
        path.write_text("".join(f"=== {n}\n{case}" for n, case in cases.items()), encoding="utf-8")
    assert str(failure.value) == expected.rstrip("\n")
