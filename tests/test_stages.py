"""Each stage imports only those before it, and no files import each other in a circle.

Imports count wherever they stand: under `TYPE_CHECKING` and inside functions too.
"""

import ast
from collections import Counter
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.emit.support import write
from tests.support import ROOT

# Each folder or file of tablegen/, and those just before it. It may import those, and all that
# they may. docs/architecture.md draws the same order.
BEFORE = {
    "diagnostics": [],
    "paths": [],
    "version": [],
    "cache": [],
    "grouping": [],
    "progress": [],
    "bundled": ["paths"],
    "git": ["diagnostics"],
    "limits": ["diagnostics"],
    "model": ["grouping", "limits", "paths", "progress", "version"],
    "text": ["model"],
    "source": ["limits", "paths", "version"],
    "expressions": ["source", "text"],
    "lines": ["model"],
    "evaluate": ["expressions", "lines"],
    "plan": ["lines"],
    "emit": ["plan", "text", "cache"],
    "snapshot": ["plan"],
    "output": ["evaluate", "emit", "snapshot", "git"],
    "binary": ["limits"],
    "tools": ["output", "binary", "bundled"],
    "query": ["source", "text"],
    "compare": ["tools", "query"],
    "site": ["compare"],
    "report": ["site"],
    "importer": ["tools"],
    "checker": ["tools", "site"],
    "cli": ["checker", "report", "importer"],
    "__main__": ["cli"],
    "__init__": ["tools", "report"],
}


def imports_in(package):
    """Return the files that each file imports, all by their paths in the folder `package`."""
    files = {}
    for path in package.rglob("*.py"):
        parts = path.relative_to(package.parent).with_suffix("").parts
        files[".".join(parts).removesuffix(".__init__")] = path.relative_to(package)

    def imported_by(file):
        for node in ast.walk(ast.parse((package / file).read_bytes())):
            if isinstance(node, ast.Import):
                yield from (files.get(alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import"
                for alias in node.names:
                    yield files.get(f"{node.module}.{alias.name}") or files.get(node.module)

    return {file: set(filter(None, imported_by(file))) for file in files.values()}


def stage_of(file):
    return file.parts[0].removesuffix(".py")


def may_import(stage):
    return {stage}.union(*map(may_import, BEFORE[stage]))


def out_of_order(imports):
    return sorted(
        f"{file.as_posix()} imports {other.as_posix()}"
        for file, others in imports.items()
        for other in others
        if stage_of(other) not in may_import(stage_of(file))
    )


def test_each_stage_imports_only_those_before_it():
    imports = imports_in(ROOT / "tablegen")
    assert set(map(stage_of, imports)) == set(BEFORE)
    assert out_of_order(imports) == []


def test_no_files_import_each_other_in_a_circle():
    imports = imports_in(ROOT / "tablegen")
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


@pytest.mark.parametrize(
    ("text", "imported"),
    [
        ("if TYPE_CHECKING:\n    from tablegen.emit.b import B", "emit/b.py"),
        ("def f():\n    from tablegen.emit import b", "emit/b.py"),
        ("from tablegen import load", "__init__.py"),
        ("import tablegen", "__init__.py"),
    ],
)
def test_a_hidden_import_is_found(tmp_path, text, imported):
    back = "import tablegen.plan.a"
    write(tmp_path / "tablegen", {"plan/a.py": text, "emit/b.py": back, "__init__.py": back})
    imports = imports_in(tmp_path / "tablegen")
    assert out_of_order(imports) == [f"plan/a.py imports {imported}"]
    with pytest.raises(CycleError):
        TopologicalSorter(imports).prepare()


def test_no_two_classes_share_a_name():
    """One word for each idea. A leading `_` does not make another word."""
    trees = (ast.parse(path.read_bytes()) for path in (ROOT / "tablegen").rglob("*.py"))
    classes = (node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    counts = Counter(each.name.lstrip("_") for each in classes)
    assert len(counts) > 400
    assert [name for name, count in counts.items() if count > 1] == []
