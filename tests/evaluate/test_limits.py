"""Each limit is refused with its message, under a cap on memory and processor time."""

import pickle
import re
import resource

import pytest

import tablegen
from tablegen import limits
from tablegen.diagnostics import suggestions
from tests.support import run_tablegen

EXPAND = "classes: {R: {}}\nexpand: {e: {class: R, %s}}"
BOMB = "constants:\n  a0: &a0 [1, 1]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)
)
DOUBLING = "functions:\n  f0: {args: [x], value: =%s}\n" + "".join(
    f"  f{n + 1}: {{args: [x], value: =f{n}(f{n}(x))}}\n" for n in range(30)
)
CHAIN = "constants:\n" + "".join(f"  c{n}: =c{n + 1}\n" for n in range(2000)) + "  c2000: 1"
NESTED = "constants:\n  a0: [1, 1]\n  b0: [1, 1]\n" + "".join(
    f"  {c}{n + 1}: [={c}{n}, ={c}{n}]\n" for n in range(40) for c in "ab"
)
TOO_MUCH = "more than 150,000,000 items to read or make"
TOO_LARGE = "more than 32,000,000 items to write out"
TOO_LONG = "a list, string or range longer than 1,000,000"
TOO_WIDE = "an integer of more than 1,024 bits"
TOO_MANY = "more than 20,000,000 combinations to try"


def constant(expression):
    return f"constants:\n  A: |-\n    ={expression}"


CASES = {
    "file": ("#" * (32 << 20) + "\n", "larger than 32 MiB"),
    "nesting": ("constants: {A: " + "[" * 100_000, "nested more than 64 deep"),
    "nesting by alias": (
        f"constants: {{A: &a {'[' * 40}{']' * 40}, B: {'[' * 40}*a{']' * 40}}}",
        "nested more than 64 deep",
    ),
    "aliases": (BOMB, "more than 4,000,000 YAML nodes"),
    "type": (
        "constants: {A: {value: [], type: " + "list<" * 999 + "}}",
        "nested more than 64 deep",
    ),
    "expression length": (constant("1+" * 2048 + "1"), "more than 4,096 characters"),
    "expression depth": (constant("-" * 101 + "1"), "nested more than 100 deep"),
    "parentheses": (constant("(" * 999 + "1" + ")" * 999), "nested more than 100 deep"),
    "parser stack": (constant("-" * 4000 + "1"), "nested more than 100 deep"),
    "literal": ("constants: {A: " + "9" * 5000 + "}", TOO_WIDE),
    "power": (constant("9 ** 9 ** 9"), TOO_WIDE),
    "shift": (constant("1 << 10 ** 12"), TOO_WIDE),
    "squaring": (DOUBLING % "x * x" + constant("f30(2)"), TOO_WIDE),
    "written string": (
        "constants: {A: {type: string, value: " + "a" * (10**6 + 1) + "}}",
        "a string longer than 1,000,000",
    ),
    "written list": (
        "constants: {A: [" + "1," * (10**6 + 1) + "]}",
        "a list longer than 1,000,000",
    ),
    "range": (constant("range(10 ** 30)"), TOO_LONG),
    "repetition": (constant("'ab' * 10 ** 12"), TOO_LONG),
    "doubling": (DOUBLING % "x + x" + constant("f30('a')"), TOO_LONG),
    "padding": (constant("f'{1:999999999}'"), TOO_LONG),
    "replace": (constant("('a' * 10 ** 6).replace('a', 'a' * 10 ** 6)"), TOO_LONG),
    "join": (constant("('a' * 10 ** 5).join(range(10 ** 5))"), TOO_LONG),
    "nested loops": (constant("[a for a in range(10 ** 6) for b in range(10 ** 3)]"), TOO_LONG),
    "many long lists": (constant("[[n] * 10 ** 6 for n in range(10 ** 6)]"), TOO_MANY),
    "comprehension": (constant("[0 for a in range(9999) for b in range(9999) if false]"), TOO_MANY),
    "membership": (constant("[a in b for b in [range(10 ** 6)] for a in b[::-1]]"), TOO_MANY),
    "rows": (EXPAND % "for: {a: =range(2000), b: =range(2000)}", "more than 2,000,000 rows"),
    "combinations": (
        EXPAND % "for: {a: =range(9999), b: =range(9999)}, when: =a > b + a",
        TOO_MANY,
    ),
    "function table": (
        "functions: {f: {args: {a: bits<12>, b: bits<12>, c: bits<12>}, returns: u8, value: 1}}",
        TOO_MANY,
    ),
    "work": (constant("[b.count(a) for b in [range(10 ** 6)] for a in b]"), TOO_MUCH),
    "comparing what is shared": (NESTED + "  X: =a40 == b40", TOO_MUCH),
    "hashing what is shared": (NESTED + "  X: '={a40: 1}'", TOO_MUCH),
    "passing what is shared": (
        NESTED + "  X: =f(a40)\nfunctions: {f: {args: [x], value: 1}}",
        TOO_LARGE,
    ),
    "a type for what is shared": (
        NESTED + f"  X: {{value: =a40, type: {'list<' * 41}u8{'>' * 41}}}",
        TOO_LARGE,
    ),
    "a column of what is shared": (
        "classes: {R: {fields: {s: {type: string, value: ='a' * 10 ** 6}}}}\n"
        "expand: {e: {class: R, for: {n: =range(3000)}}}\ntables: {T: {of: R}}",
        TOO_LARGE,
    ),
    "many columns of it": (
        "classes: {R: {fields: {s: {type: string, value: ='a' * 10 ** 6}}}}\n"
        "expand: {e: {class: R, for: {n: =range(200)}}}\ntables: {T: {of: R}, U: {of: R}}",
        TOO_LARGE,
    ),
    "a constant of it": (
        "constants: {A: {type: list<string>, value: \"=['a' * 10 ** 6] * 3000\"}}",
        TOO_LARGE,
    ),
    "chain": (CHAIN, "too long a chain"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def refusal(folder):
    result = run_tablegen("build", "a.yaml", cwd=folder, preexec_fn=capped)
    assert result.returncode == 2
    assert not (folder / "generated").exists()
    return result.stderr.splitlines()[0]


@pytest.mark.parametrize("name", CASES)
def test_refused(name, tmp_path):
    text, message = CASES[name]
    (tmp_path / "a.yaml").write_text(text)
    assert message in refusal(tmp_path)


LARGE = """\
enums: {F: {flags: [A, B]}, E: {members: "=[f'M{n}' for n in range(2000)]"}}
functions:
  takes_map: {args: {m: "map<u16, u16>", n: u16}, value: 1}
  takes_flags: {args: {f: F, n: u16}, value: 1}
  among: {args: {n: u16, m: {type: u16, in: "=L if n & 1 else L2"}}, value: 1}
constants:
  L: =range(2000)
  L2: =range(2000)
  S: ="a " * 8000
  S2: ="a " * 8000
  M: "={n: n for n in L}"
  M2: "={n: n for n in L}"
  FLAGS: =[A] * 2000
  X: |-
    =[%s for n in range(1000)]
"""
CHARGED = """\
L.count(n); L.index(1999); E.count('x'); max(L); min(L, L2); max(E); max(S); sorted(L); L == L2
L != L2; [L] == [L2]; L < L2; L <= L2 <= L; L == L2 == L; L in [L2]; M == M2; S == S2; S < S2
'b' in S; S.upper(); S.count('b'); S.find('b'); S.split(); S.strip('a'); S.startswith(S2)
S.replace('a', ''); L[1:]; S[::-1]; {L: 1}; {S: 1}; M.get(L); L in M; M | M2; {**M}; dict(M)
M.keys(); M.items(); unique([L]); number(FLAGS); A | B == FLAGS; A | FLAGS; range(1000); [0] * 1000
L[:500] + L[:500]; list(L); reversed(L); enumerate(L); zip(L, L); takes_map(M | {}, n); among(n, 1)
takes_flags(FLAGS, n); [[m, m, m, m] for m in range(200)]; [{'a': m} for m in range(50)]"""


@pytest.mark.parametrize("expression", re.split(r"; |\n", CHARGED))
def test_work_is_charged(expression, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORK", 500_000)
    (tmp_path / "a.yaml").write_text(LARGE.replace("range(1000)]", "range(2)]") % expression)
    tablegen.load(tmp_path / "a.yaml").validate()
    (tmp_path / "a.yaml").write_text(LARGE % expression)
    with pytest.raises(tablegen.TablegenError, match=r"error: .*500,000 items to read or make"):
        tablegen.load(tmp_path / "a.yaml").validate()


def test_what_constants_keep_counts_against_later_ones_and_the_first_runaway_ends_the_run(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "WORK", 500_000)
    constants = "".join(f"  c{n}: =range(30_000)\n" for n in range(9))
    (tmp_path / "a.yaml").write_text(f"constants:\n{constants}")
    with pytest.raises(tablegen.TablegenError) as failure:
        tablegen.load(tmp_path / "a.yaml").validate()
    assert [found.where.line for found in failure.value.diagnostics] == [4]


def test_each_record_brings_an_allowance_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORK", 500_000)
    (tmp_path / "a.yaml").write_text(SHARED % ("u16", "'=max(LONG[:50]) + n'"))
    assert tablegen.load(tmp_path / "a.yaml").tables["T"].rows[-1] == (5048,)


def test_a_long_chain_of_includes(tmp_path):
    (tmp_path / "a.yaml").write_text("include: 0.yaml")
    for number in range(70):
        (tmp_path / f"{number}.yaml").write_text(f"include: {number + 1}.yaml")
    assert refusal(tmp_path) == "63.yaml:1:10: error: includes are nested more than 64 deep"


def test_values_at_the_limits_are_accepted(tmp_path):
    parts = ["2 ** 1023", "len(range(10 ** 6))", "len('a' * 10 ** 6)", "-" * 98 + "1"]
    (tmp_path / "a.yaml").write_text(constant(f"[{', '.join(parts)}]"))
    result = run_tablegen("build", "a.yaml", cwd=tmp_path, preexec_fn=capped)
    assert (result.returncode, result.stderr) == (0, "")


SHARED = """
constants: {LONG: =range(5000)}
functions:
  f: {args: {a: u16, b: {type: u16, in: =LONG}}, returns: u16, value: =a}
  g: {args: [a], let: {lists: [=range(5000)]}, value: "=lists[0][a]"}
  h: {args: [a], returns: {all: list<u16>, one: u16}, value: {all: =LONG, one: =a}}
classes: {R: {fields: {v: %s}}}
expand: {e: {class: R, for: {n: =LONG}, set: {v: %s}}}
tables: {T: {of: R, fields: [v], order: declared}}
"""


@pytest.mark.parametrize(
    ("type_", "value"),
    [
        pytest.param("list<u16>", "=LONG if n >= 0 else null", id="computed"),
        pytest.param("u16", "=h(n).one", id="a named result"),
        pytest.param("u16", "=g(n)", id="written"),
        pytest.param("u16", "'=f(n, 0)'", id="values of an argument"),
    ],
)
def test_a_list_that_many_records_share_is_paid_for_once(type_, value, tmp_path):
    (tmp_path / "a.yaml").write_text(SHARED % (type_, value))
    assert len(tablegen.load(tmp_path / "a.yaml").tables["T"].rows) == 5000


@pytest.mark.parametrize("cell", ["%s", "=%s", "=E.%s", "=M.%s", "=same('%s')"])
def test_names_are_suggested_only_for_the_errors_that_are_shown(cell, tmp_path, monkeypatch):
    members = ", ".join(f"OP_{n}_gfx10" for n in range(300))
    rows = "".join(f"    - - {cell % f'OP_{n}_gfx11'}\n" for n in range(300))
    (tmp_path / "a.yaml").write_text(
        f"enums: {{E: [{members}]}}\nclasses: {{C: {{fields: {{e: E}}}}}}\n"
        "constants: {M: '={str(e): e for e in E}'}\n"
        "functions: {same: {args: {e: E}, value: =e}}\n"
        f"records:\n  - class: C\n    columns: [e]\n    rows:\n{rows}"
    )
    asked, real = [], suggestions.suggest
    monkeypatch.setattr(suggestions, "suggest", lambda *a, **k: asked.append(a[0]) or real(*a, **k))
    with pytest.raises(tablegen.TablegenError) as failure:
        tablegen.load(tmp_path / "a.yaml").validate()
    found = pickle.loads(pickle.dumps(failure.value)).diagnostics
    assert asked == [f"OP_{n}_gfx11" for n in range(30)] and len(found) == 300
    for n in range(30):
        assert found[n].message.endswith(f"; did you mean 'OP_{n}_gfx10'?")
