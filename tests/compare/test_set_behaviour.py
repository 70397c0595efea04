"""Judges the gate by what the generated modules of two versions of an instruction set do."""

import html
import json
import random
import re
from collections import Counter

import pytest

import tablegen
from tablegen import diff
from tests.compare import small_sets
from tests.compare.questioning import Version
from tests.compare.test_sets import BREAKING, HARMLESS, SET

EDITS = [edit for edit, _ in (*HARMLESS.values(), *BREAKING.values())]
WORDS = ["one", "two", "mul", "extra", "true", "false", "rw", "w", "dst", "src", "hi", "lo"]

CPU = """\
instruction_set:
  features: {f: F.}
  revisions: [{name: one}]
  registers: {r: {names: [r0, r1, r2], other_names: {}}}
  layouts:
    Byte:
      bytes: 1
      fields: {op: 7:5, a: 4:3, b: 2:0}
      trailing: [{bytes: 1, fixed: {7:3: 0}, fields: {literal: 2:0}}]
    Word: {bytes: 2, fixed: {7:5: 7, 15:14: 0, 11: 0}, fields: {op: 2:0, a: 4:3, b: 10:8, m: 12}}
  operands:
    Sat: {modifier: true, syntax: "{' sat' if m else ''}"}
    Address: {syntax: "{b}({r(a)})"}
    Source:
      rules:
        - {when: =b < 2, syntax: "{r(b[0])}"}
        - {when: =b == 2, syntax: status}
        - {when: =b == 3, syntax: sp}
        - {when: =b == 4, syntax: "{constant(4, '4')}"}
  instructions:
    - {name: mov, layout: Byte, fixed: {op: 0}, syntax: "{r(a):w}, {Source}", writes: r}
    - {name: mov, layout: Word, fixed: {op: 0}, syntax: "{r(a):w}, {b}", unshown: zero}
    - {name: put, layout: Byte, fixed: {op: 1}, syntax: "[{a}], {b:#x}", require: =a != 0}
    - {name: ld, suffix: .w, layout: Word, fixed: {op: 1, m: 0}, syntax: "{b}({r(a)})"}
    - {name: add, layout: Byte, fixed: {op: 2}, syntax: "{r(a):rw}, {b}"}
    - {name: inc, layout: Byte, fixed: {op: 2, b: 1}, syntax: "{r(a):rw}", special_case_of: add}
    - {name: b, layout: Byte, fixed: {op: 3, a: 0}, syntax: "{b:+d}"}
  aliases:
    - {name: dec, of: add, fixed: {b: 7}, syntax: "{r(a)}", other_names: down}
"""


def first(instruction):
    return "  instructions:\n", f"  instructions:\n    - {{{instruction}}}\n"


def last(instruction):
    return "  aliases:\n", f"    - {{{instruction}}}\n  aliases:\n"


def alias(text):
    return "  aliases:\n", f"  aliases:\n    - {{{text}}}\n"


def rule(text):
    return "  instructions:\n", f"        - {{{text}}}\n  instructions:\n"


SHORT_LOAD = 'layout: Byte, fixed: {op: 4}, syntax: "{b}({r(a)})"'
BYTE_LOAD = 'name: ld, suffix: .b, layout: Word, fixed: {op: 2, m: 0}, syntax: "{b}({r(a)})"'
LIKE_ADD = 'fixed: {op: 4}, syntax: "{r(a):rw}, {b}"'
SECOND_MOV = last(
    'name: mov, suffix: s, layout: Byte, fixed: {op: 4}, syntax: "{r(a):w}, {Source}"'
)
LITERAL = rule('when: =b == 7, syntax: "${literal}"')
WIDE = "1, fixed: {7:3: 0}, fields: {literal: 2:0}", "2, fields: {literal: 15:0}"
TWO_FLAGS = (
    *("15:14: 0", "15: 0", "m: 12}", "m: 12, n: 13, o: 14}", "m: 0}", "m: 0, n: 0, o: 0}"),
    *(
        "  operands:\n",
        "  operands:\n    Neg: {modifier: true, syntax: \"{' neg' if n else ''}\"}\n",
    ),
    *('{b}", unshown', '{b}{Sat}{Neg}", unshown'),
)
# The longer `mov` then shares no lines with a literal.
HASHED = "{r(a):w}, {b}", "{r(a):w}, #{b}"
SHARED_SPELLING = (
    *('{r(b[0])}"}', '{r(b[0])}", accept: [any]}', "[r0, r1, r2]", "[r0]"),
    *alias("name: move, of: mov, layout: Byte"),
)

MORE_LEGAL = {
    "a constraint dropped": (", require: =a != 0", ""),
    "a register": ("r1, r2]", "r1, r2, r3]"),
    "a register's other name": ("other_names: {}", "other_names: {lr: 1}"),
    "a spelling": ("syntax: status", "syntax: status, accept: [psw]"),
    "a spelling, in other pieces": (
        *('m: 0}, syntax: "{b}({r(a)})"', 'm: 0}, syntax: "{Address}"'),
        *('{syntax: "{b}({r(a)})"', '{accept: ["[{r(a)}+{b}]"], syntax: "{b}({r(a)})"'),
    ),
    "an operand": rule("when: =b == 5, syntax: pc"),
    "a modifier in a zero bit": ('{b}", unshown', '{b}{Sat}", unshown'),
    "an effect": ("{b:+d}", "{b:+d}{effect('branch')}"),
    "a zero bit ignored": ("unshown: zero", "unshown: ignored"),
    "a field widened into a zero bit": (", 11: 0", "", "b: 10:8", "b: 11:8"),
    "a longer form": first(f"name: add, layout: Word, unshown: zero, {LIKE_ADD}"),
    "a later suffix": last(BYTE_LOAD),
    "a suffix on a name that is printed": first(
        'name: put, suffix: s, layout: Byte, fixed: {op: 4}, syntax: "[{a}], {b}"'
    ),
    "a suffix with the operands of a short form": SECOND_MOV,
    "an alias for the same bytes": alias('name: add, of: add, fixed: {b: 2}, syntax: "{r(a)}, 2"'),
}

STEALING = {
    "a spelling": ("syntax: status", "syntax: status, accept: [sp]"),
    "a register's other name": ("other_names: {}", "other_names: {sp: 1}"),
    "an operand of the shorter form": rule("when: =b == 5, syntax: \"{constant(7, '7')}\""),
    "a literal of the shorter form": rule('when: =b == 7, syntax: "{literal}"'),
    "a shorter form": last(f"name: ld, suffix: .w, {SHORT_LOAD}"),
    "the very mnemonic": last(f"name: ld, {SHORT_LOAD}"),
    "an instruction's other name": last(f"name: get, other_names: ld, {SHORT_LOAD}"),
    "an earlier suffix": first(BYTE_LOAD),
    "a form as long": last(f"name: add, layout: Byte, {LIKE_ADD.replace('{b}', '{b + 7}')}"),
    "an alias": alias('name: mov, of: add, fixed: {b: 5}, syntax: "{r(a)}, 5"'),
    "a second alias": alias('name: dec, of: add, fixed: {b: 6}, syntax: "{r(a)}"'),
    "a longer name": last('name: b+, layout: Byte, fixed: {op: 4, a: 0}, syntax: "{b}"'),
    "an ignored bit fixed": ("15:14: 0", "15:13: 0"),
    "a modifier in an ignored bit": (
        *("m: 12}", "m: 12, n: 13}", "if m else", "if n else"),
        *('{b}", unshown', '{b}{Sat}", unshown', "op: 1, m: 0}", "op: 1, m: 0}, unshown: ignored"),
    ),
    "a field widened into an ignored bit": ("b: 10:8", "b: [13, 10:8]"),
    "a new feature that goes with an old one": (
        *("{f: F.}", "{f: F., g: {implies: f}}", "name: one", "name: one, features: g"),
        *("name: put,", "name: put, needs: g,"),
    ),
    "an alias's other name dropped": (", other_names: down", ""),
}


def with_edit(text, edit):
    for old, new in zip(edit[::2], edit[1::2], strict=True):
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def cpu(tmp_path_factory):
    return Version(CPU, tmp_path_factory.mktemp("cpu") / "old")


def assert_tells_apart(found):
    """No example is the same on both sides."""
    for change in found.to_dict().get("instructions", ()):
        assert change["old"] != change["new"] or change["old"] is None
    assert "no example" not in found.render(full=True)


@pytest.mark.parametrize("edit", MORE_LEGAL.values(), ids=MORE_LEGAL)
def test_what_only_makes_more_legal_passes(cpu, tmp_path, edit):
    new = Version(with_edit(CPU, edit), tmp_path / "new")
    assert cpu.lost_in(new) is None
    assert diff(cpu.model, new.model)
    assert diff(cpu.model, new.model, breaking=True).to_dict() == {"tables": {}}
    assert diff(new.model, cpu.model, breaking=True) or not new.lost_in(cpu)
    assert_tells_apart(diff(cpu.model, new.model))
    assert_tells_apart(diff(new.model, cpu.model))


@pytest.mark.parametrize("edit", STEALING.values(), ids=STEALING)
def test_what_changes_an_old_answer_fails(cpu, tmp_path, edit):
    new = Version(with_edit(CPU, edit), tmp_path / "new")
    assert cpu.lost_in(new)
    found = diff(cpu.model, new.model, breaking=True)
    assert found
    assert_tells_apart(found)


@pytest.mark.parametrize(
    ("before", "after", "breaks"),
    [
        (last(BYTE_LOAD), first(BYTE_LOAD), True),
        (
            alias("name: l, suffix: a, of: add}\n    - {name: l, suffix: b, of: mov"),
            alias("name: l, suffix: b, of: mov}\n    - {name: l, suffix: a, of: add"),
            True,
        ),
        (
            last(f"name: ld, needs: f, {SHORT_LOAD}"),
            (*last(f"name: ld, needs: f, {SHORT_LOAD}"), "name: one", "name: one, features: f"),
            True,
        ),
        (last(f"name: ld, needs: f, {SHORT_LOAD}"), last(f"name: ld, {SHORT_LOAD}"), True),
        (
            rule("when: =b == 5, syntax: pc, accept: [r2]"),
            rule("when: =b == 5, syntax: pc, accept: [r2]}\n        - {when: =b == 6, syntax: r2"),
            True,
        ),
        (
            rule("when: =b == 5, syntax: pc, accept: [r2]"),
            rule("when: =b > 4, syntax: \"{'pc' if b == 5 else 'p{b}'}\", accept: [r2]"),
            False,
        ),
        (HASHED, (*HASHED, *rule('when: =b == 7, syntax: "{literal}"')), False),
        (
            (*HASHED, *WIDE, *rule('when: [=b == 7, =literal != 4], syntax: "{literal}"')),
            (*HASHED, *WIDE, *rule('when: =b == 7, syntax: "{literal}", accept: ["${literal}"]')),
            False,
        ),
        (LITERAL, (*LITERAL, "[{bytes: 1, fixed: {7:3: 0},", "[{bytes: 2,"), True),
        (
            (*HASHED, *SECOND_MOV),
            (*HASHED, *SECOND_MOV, *rule('when: =b == 7, syntax: "{literal}"')),
            False,
        ),
        (TWO_FLAGS, (*TWO_FLAGS, "{Sat}{Neg}", "{Sat}{' x' if o else ''}{Neg}"), True),
        (SHARED_SPELLING, (*SHARED_SPELLING, "syntax: sp}", "syntax: sp, accept: [any]}"), True),
    ],
    ids=[
        *("forms", "aliases", "a revision's feature", "a need", "printed", "a higher value"),
        *("a literal", "any literal", "a longer literal", "a form that never came first"),
        *("text between modifiers", "a higher value, through an alias"),
    ],
)
def test_the_verdict_between_two_edited_sets(tmp_path, before, after, breaks):
    old, new = (Version(with_edit(CPU, e), tmp_path / n) for n, e in (("a", before), ("b", after)))
    assert bool(old.lost_in(new)) == bool(diff(old.model, new.model, breaking=True)) == breaks


def test_the_report_has_a_stolen_line(cpu, tmp_path):
    new = Version(with_edit(CPU, STEALING["an alias"]), tmp_path / "new")
    found = diff(cpu.model, new.model, breaking=True)
    [change] = found.to_dict()["instructions"]
    assert (change["instruction"], change["aspect"], change["new"]) == ("mov", "line", "mov")
    assert re.fullmatch("mov r[012], 5", change["old"])
    assert f"some old lines have a new meaning: {change['old']!r} as mov" in found.render()


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        ("{b}", "{b}{target(b)}", "implied none → target"),
        ("{b}{effect('load')}", "{b}", "implied effect load → none"),
        ("{b}{r(0, implicit=true)}", "{b}", "implied register r0 → none"),
        ("{b}", "{b}{'' if b else '!'}", "text 'N' → 'N!'"),
    ],
)
def test_a_change_that_the_usual_text_hides(tmp_path, before, after, shown):
    for name, syntax in (("old", before), ("new", after)):
        edit = 'a: 0}, syntax: "{b:+d}', f'a: 0}}, syntax: "{syntax}'
        (tmp_path / f"{name}.yaml").write_text(with_edit(CPU, edit))
    found = diff(tmp_path / "old.yaml", tmp_path / "new.yaml", breaking=True)
    assert shown in found.render() and shown in found.render("markdown")
    assert shown in html.unescape(found.render("html"))
    assert_tells_apart(found)


def test_syntaxes_that_are_too_unlike_fail_without_a_long_search(tmp_path):
    def version(name, rules):
        fields = {name: f"{8 * at + 7}:{8 * at}" for at, name in enumerate("abcd")}
        kinds = {
            "Maybe": {"fields": ["n"], "syntax": "{r(n)}, ", "accept": ["({r(n)}), "]},
            "All": {"rules": rules},
        }
        described = {
            "registers": {"r": {"names": [f"r{n}" for n in range(256)]}},
            "layouts": {"Word": {"bytes": 4, "fields": fields}},
            "operands": kinds,
            "instructions": [{"name": "op", "layout": "Word", "syntax": "{All}"}],
        }
        (tmp_path / name).write_text(json.dumps({"instruction_set": described}))
        return tmp_path / name

    old = version("old.yaml", ["{Maybe(a)}{Maybe(b)}{Maybe(c)}{r(d)}"])
    rule = {"syntax": "{r(a)}, {r(b)}, {r(c)}, {r(d)}", "accept": ["{r(b)}, {r(c)}, {r(d)}"]}
    found = diff(old, version("new.yaml", [rule]), breaking=True)
    assert "its syntax is cut into other pieces: too many to try" in found.render()


def walked(seed, folder, steps):
    """Yield the name and the two versions of each edit in a row of random ones."""
    rng, doc = random.Random(seed), small_sets.first_set()
    old = Version(json.dumps({"instruction_set": doc}), folder / "first")
    for step in range(steps):
        name, changed = small_sets.edited(rng, doc)
        try:
            new = Version(json.dumps({"instruction_set": changed}), folder / str(step))
        except tablegen.TablegenError:
            continue
        yield name, old, new
        if not new.warnings:
            doc, old = changed, new


@pytest.mark.parametrize("seed", [1, 4])
def test_random_edits_and_their_undoing(tmp_path, seed):
    seen = Counter()
    for name, *versions in walked(seed, tmp_path, 16):
        for old, new in (versions, versions[::-1]):
            lost, found = old.lost_in(new), diff(old.model, new.model, breaking=True)
            # Lines that an ambiguous side refuses still count for the gate.
            assert bool(found) == bool(lost) or (found and old.warnings), (name, lost)
            assert_tells_apart(diff(old.model, new.model))
            seen[bool(lost)] += 1
    assert min(seen[True], seen[False]) >= 8


def mutated(rng, text):
    """Return `text` after one of the listed edits, or with one number or word exchanged."""
    if rng.random() < 0.4:
        return with_edit(text, rng.choice(EDITS))
    found = rng.choice(list(re.finditer(rf"\d\b|\b({'|'.join(WORDS)})\b", text)))
    new = rng.choice(WORDS) if found[1] else str(rng.randrange(10))
    return text[: found.start()] + new + text[found.end() :]


def test_random_edits_of_a_set_with_several_bases(tmp_path, seeds=range(40)):
    source, seen = SET.read_text(), Counter()
    old = Version(source, tmp_path / "old", most=4)
    for seed in seeds:
        try:
            new = Version(mutated(random.Random(seed), source), tmp_path / str(seed), most=4)
        except tablegen.TablegenError:
            continue
        lost, breaks = old.lost_in(new), bool(diff(old.model, new.model, breaking=True))
        assert breaks or not lost, (seed, lost)
        assert diff(old.model, new.model) or not new.lost_in(old), seed
        seen[bool(lost), breaks] += 1
    assert seen[True, True] >= 6 and seen[False, False] >= 3
