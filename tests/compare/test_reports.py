"""The text and Markdown reports, and the command line."""

import json
import os
import pty
import re
import subprocess
import sys

import pytest

from tablegen import diff
from tablegen.report.words import alternatives, folded, transition
from tablegen.text import spell
from tests.compare.support import AWKWARD_TEXTS, TOY, table_file
from tests.support import ROOT, run_tablegen

HARDWARE = ("diff", "toy.yaml", "--from", "first", "--to", "big")


def test_text_opens_with_counts_and_groups_variants():
    done = run_tablegen(*HARDWARE, cwd=TOY.parent)
    assert (done.returncode, done.stderr) == (1, "")
    assert (
        done.stdout
        == """\
toy.yaml first (small) → big

Table         Added  Removed  Changed
Instructions      1        1        2
Variants          8        2        6
Fence             0        0        1

Instructions
  + MUL    mnemonic=mul opcode=6
  - SKIP   mnemonic=skip opcode=5
  ~ LOAD   opcode 2 → 4
  ~ STORE  mnemonic store → put

Variants
  + MUL          2 variants
  + LOAD, STORE  gained dwords=3..5  (6 variants)
  - SKIP         2 variants
  ~ 6 variants   variant differs  (such as ADD_V1_small → ADD_V1_big)

Fence
  ~ unit=MEM strong=true  steps [wait] → [wait, flush]

Layout Short → Long  (3 instructions)
  + offset 31, 20:14 signed scale 2
  - sync 11
  ~ reg 10:7 → 12:8
  ~ bytes 2 → 4; fixed 1:0=0b01 → 1:0=0b11

This is a summary: --table NAME shows more of one table, and --full every row.
"""
    )


def test_markdown():
    options = ("--from", "release=1", "--table", "Ops", "--format", "markdown")
    assert (
        run_tablegen("diff", "toy.yaml", *options, cwd=TOY.parent).stdout
        == """\
### toy.yaml release=1 → release=2

Scope: only the table Ops.

| Table | Added | Removed | Changed |
|---|--:|--:|--:|
| Ops | 1 | 0 | 0 |

#### Declarations

```diff
+ Ops  column access
```

#### Ops

```diff
+ MUL  unit=ALU access=[] codes={big: 6} note=null
```

#### Enums

```diff
+ OpCode  MUL  (2 numbers shifted)
```
"""
    )


def test_full_lists_every_row():
    text = diff(TOY, from_="small", to="big", tables=["Variants"]).render(full=True)
    assert "  + op=LOAD dwords=5   variant=LOAD_V5_big\n" in text
    assert len(re.findall(r"(?m)^  [-+~] ", text)) == 8 + 2 + 6


def test_exit_status():
    same = run_tablegen("diff", TOY, TOY, "--format", "json")
    assert (same.returncode, json.loads(same.stdout)) == (0, {"tables": {}})
    gate = ("diff", TOY, "--breaking")
    assert run_tablegen(*gate, "--from", "release=1").returncode == 0
    assert run_tablegen(*gate, "--to", "release=1").returncode == 1
    failed = run_tablegen("diff", TOY, "--from", "tiny", "--to", "big")
    assert (failed.returncode, failed.stdout) == (2, "")


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, coloured):
    ours, theirs = pty.openpty()
    env = {**os.environ, "PYTHONPATH": str(ROOT), "NO_COLOR": no_color, "TERM": "xterm"}
    command = [sys.executable, "-m", "tablegen", *HARDWARE, "--table", "Fence"]
    subprocess.run(command, cwd=TOY.parent, env=env, stdout=theirs, check=False)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"flush" in shown
    assert (b"\x1b[33m" in shown) == coloured


def test_colour_changes_nothing_else():
    found = diff(TOY, from_="small", to="big")
    assert re.sub(r"\x1b\[\d+m", "", found.render(colour=True)) == found.render()


def test_a_long_block_is_cut_and_counted(tmp_path):
    fields = {"key": "u16", "n": "u16"}
    old = table_file(tmp_path / "a.yaml", fields, [[n, n] for n in range(500)], identity=["key"])
    new = table_file(
        tmp_path / "b.yaml", fields, [[n, n + 1] for n in range(500)], identity=["key"]
    )
    lines = diff(old, new).render().splitlines()
    assert len(lines) < 100
    assert lines[-4:-2] == ["  ~ 39  n 39 → 40", "  ~ … 460 more"]


def test_text_stays_text(tmp_path):
    fields = {"text": "string", "n": "u64"}
    old = table_file(tmp_path / "a|*b*.yaml", fields, [])
    new = table_file(tmp_path / "new.yaml", fields, [[text, 2**64 - 1] for text in AWKWARD_TEXTS])
    found = diff(old, new)
    added = json.loads(found.render("json"))["tables"]["T"]["added"]
    assert {(row["text"], row["n"]) for row in added} == {(t, 2**64 - 1) for t in AWKWARD_TEXTS}
    assert found.render(full=True).replace("\n", "").isprintable()
    markdown = found.render("markdown", full=True)
    assert r"a\|\*b\*.yaml" in markdown
    before, block, after = markdown.split("````")
    assert "<script>" in block
    assert "<" not in before + after


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("wait vmcnt", "wait vmcnt"),
        ("", '""'),
        ("null", '"null"'),
        ("12", '"12"'),
        ("a ", '"a "'),
        (("a", 1, None, True), "[a, 1, null, true]"),
    ],
)
def test_values_that_differ_are_spelled_differently(value, text):
    assert spell(value) == text


def test_words_for_many_things():
    assert alternatives([8, 1, 2, 3, 4, None, 7]) == "1..4|7|8|null"
    assert transition(("a", "b"), ("a", "c")) == "lost b and gained c"
    assert transition({"a": 1, "b": 2}, {"a": 1, "b": 3}) == "b=2 → 3"
    assert transition((), (2, 3, 4, 8)) == "[] → [2..4, 8]"
    assert transition(("a", "b"), ("b", "a")) == "[a, b] → [b, a]"
    names = [*(f"x.load.{n}" for n in range(30)), "x.add", "x.sub.a", "x.sub.b"]
    assert folded(names, 9) == "x.add, x.load.* (30), x.sub.a, x.sub.b"
    assert folded(list("abcdefghijkl"), 9) == "a, b, c, d, e, f, g, h, i and 3 more"
