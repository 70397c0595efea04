"""`tablegen init` starts with an instruction set."""

import shlex

from tests.support import run_tablegen


def test_the_commands_that_it_suggests_undo_each_other(tmp_path):
    suggested = run_tablegen("init", tmp_path).stdout.splitlines()
    (_, text, _, _, *asm), (_, code, _, _, *disasm) = (
        shlex.split(line) for line in suggested if "|" in line
    )
    assert run_tablegen(*asm, input=text, cwd=tmp_path).stdout == f"{code}\n"
    assert run_tablegen(*disasm, input=code, cwd=tmp_path).stdout == f"{text}\n"
