import gc

import pytest

import tablegen
from tablegen.cli import main
from tests.support import ROOT, run_tablegen


@pytest.mark.parametrize(
    "command", ["", "build", "query", "explain", "diff", "docs", "import", "init", "schema"]
)
def test_help_shows_examples(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    assert f"  tablegen {command}" in capsys.readouterr().out.partition("\nexample")[2]


@pytest.mark.parametrize("switch", [gc.enable, gc.disable])
def test_a_command_leaves_the_collector_of_its_caller_as_it_was(switch, request):
    request.addfinalizer(gc.enable)
    switch()
    before, own = gc.isenabled(), []
    assert main(["--cmake-dir"]) == 0
    assert gc.isenabled() == before
    assert id(own) in map(id, gc.get_objects())  # That leaves out what is frozen.


def test_version():
    assert run_tablegen("--version").stdout == f"tablegen {tablegen.__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["biuld"], "unknown command 'biuld'; did you mean 'build'?"),
        (["query", "amdgp"], "cannot find 'amdgp'; did you mean 'amdgpu'?"),
        (["query", "amdgpu", "-D", "llvm"], "-D takes NAME=VALUE, not 'llvm'"),
    ],
)
def test_usage_errors(arguments, message):
    result = run_tablegen(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.endswith(f"error: {message}\n")


def test_explain_an_expanded_record(monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "tests" / "format1" / "everything")
    assert main(["explain", ".", "LOAD.16"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "load.16: Variant",
        "  expanded by 'sizes' at tablegen.yaml:55:3",
        "    op    = load",
        "    size  = 2",
        "    bits  = 16",
        "",
        "  op    Op         load           set at tablegen.yaml:61:15: =op",
        "  size  u8         2              set at tablegen.yaml:61:26: =size",
        '  mask  code<u32>  (1u << 2) - 1  set at tablegen.yaml:61:39: =f"(1u << {size}) - 1"',
    ]


def test_explain_says_how_each_value_came(monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "tests" / "format1" / "everything")
    assert main(["explain", ".", "Memory.swap"]) == 0
    lines = {line.split()[0]: line for line in capsys.readouterr().out.splitlines() if line}
    assert lines["since"].endswith("set at tablegen.yaml:52:44")
    assert lines["unit"].endswith("default at tablegen.yaml:40:22")
    assert lines["pattern"].endswith("derived at tablegen.yaml:36:49")
    assert main(["explain", ".", "swop"]) == 1
    assert capsys.readouterr().err == "tablegen: no record 'swop'; did you mean 'swap'?\n"
