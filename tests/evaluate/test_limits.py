"""Each limit is refused with its message, under a cap on memory and processor time."""

import resource

import pytest

from tests.support import run_tablegen

EXPAND = "classes: {R: {}}\nexpand: {e: {class: R, %s}}"
BOMB = "constants:\n  a0: &a0 [1, 1]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)
)
DOUBLING = "functions:\n  f0: {args: [x], value: =%s}\n" + "".join(
    f"  f{n + 1}: {{args: [x], value: =f{n}(f{n}(x))}}\n" for n in range(30)
)
CHAIN = "constants:\n" + "".join(f"  c{n}: =c{n + 1}\n" for n in range(2000)) + "  c2000: 1"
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
