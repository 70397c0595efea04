"""An instruction set in a diff and in a snapshot."""

import json
import random
from collections import Counter
from dataclasses import fields
from operator import attrgetter

import pytest

import tablegen
from tablegen import diff, snapshot
from tablegen.model.instructions.forms import Form
from tests.compare.support import TOY, edited
from tests.snapshot.test_snapshot import slots
from tests.support import ROOT

SET = TOY.with_name("set.yaml")
MOV = "      identity: mov\n"
ALIAS = '    - {name: inc, of: add, fixed: {src: 5, half: 0}, syntax: "{r(dst):rw}", print: true}\n'
LAST_RULE = 'accept: ["#{code - 4}"]}\n'
HALT = "    - {name: halt, layout: Short, fixed: {op: 6}, unshown: zero, "
HALT += "special_case_of: [mov, mov_b16]"
FLAG = (
    *("half: 4,", "half: 4, sat: 5,", "  operands:\n"),
    """  operands:\n    Sat: {modifier: true, syntax: "{' sat' if sat else ''}"}\n""",
    *(
        "rw}, {Source(src)}",
        "rw}, {Source(src)}{Sat}",
        ":w}, {Source(src)}",
        ":w}, {Source(src)}{Sat}",
    ),
    *("src: 5, half: 0", "src: 5, half: 0, sat: 0"),
)

HARMLESS = {
    "an instruction": (
        ("        - [mul,", "        - [xor, 0xa]\n        - [mul,"),
        "+ xor Short 0xa",
    ),
    "a revision": (
        ("  registers:", "    - {name: huge, like: big}\n  registers:"),
        "revision huge",
    ),
    "a feature before the others": (("  features:\n", "  features:\n    a: A.\n"), "+ a implies"),
    "a feature for a revision": (("small, base: one", "small, base: one, features: mul"), "+ mul"),
    "a need dropped": (("{needs: extra}", "{}"), "needs [extra] → []"),
    "a new feature that all have": (
        (
            *("  features:\n", "  features:\n    core: C.\n", "0x5, {", "0x5, {needs: core, "),
            *("small, base: one", "small, base: one, features: core", "[mul]}", "[mul, core]}"),
        ),
        "needs [] → [core]",
    ),
    "a name for the parser": (("other_names: plus", "other_names: [plus, sum]"), "gained sum"),
    "a register's other name": (
        ("{r3: 3}", "{r3: 3, zero: 0}"),
        "also takes some spellings, such as 'zero'",
    ),
    "a spelling": (
        ('["#{code - 4}"]', '["#{code - 4}", "${code - 4}"]'),
        "also takes some spellings",
    ),
    "an operand": (
        (LAST_RULE, LAST_RULE + "        - {when: [=code == 9, =not half], syntax: pc}\n"),
        "also takes some operands, such as 'pc'",
    ),
    "an alias that is only parsed": (
        (ALIAS, ALIAS + ALIAS.replace("inc", "dec").replace("add", "sub").replace("true", "false")),
        "+ dec alias",
    ),
    "a special case behind a new feature": (
        (
            "  features:\n",
            "  features:\n    h: H.\n",
            "  aliases:\n",
            HALT + ", needs: h}\n  aliases:\n",
        ),
        "+ halt",
    ),
    "a refusal's words": (("a register or a number", "a source"), "→ 'a source'"),
    "a family": (("family: Moves", "family: Copies"), "family Moves → Copies"),
    "an effect": ((MOV, MOV + "      effects: load\n"), "effects [] → [load]"),
    "an operand kind's name": (("Half", "Part"), "+ Part"),
}

BREAKING = {
    "an instruction removed": (("        - [mul, 0x3, {needs: mul}]\n", ""), "- mul instruction"),
    "one that no revision comes with": (("0x4, {", "0xc, {"), "mac opcode 0x4 → 0xc"),
    "one base's opcode": (("0x9 if", "0xa if"), "sub opcode 0x9 → 0xa (on big)"),
    "a longer form's opcode": (("0x8 if", "0xa if"), "add opcode 0x8 → 0xa"),
    "a renaming": (('"mov_b16"', '"copy"'), "mnemonic mov_b16 → copy"),
    "a suffix": (("suffix: .l", "suffix: .w"), "suffix .l → .w"),
    "a name for the parser": ((", {other_names: plus}", ""), "other names [plus] → []"),
    "a word in a constant": (("[lo, hi]", "[lo, high]"), "text 'hi' → 'high'"),
    "a register's name": (("r2, sp]", "r2, stack]"), "'sp' → 'stack'"),
    "a register's other name": (("{r3: 3}", "{}"), "no longer takes some spellings, such as 'r3'"),
    "a spelling": ((', accept: ["#{code - 4}"]', ""), "no longer takes some spellings"),
    "an operand": (("=code < 8", "=code < 7"), "no longer takes some operands, such as '3'"),
    "a constraint": ((MOV, MOV + "      require: =dst != 0\n"), "no longer takes some operands"),
    "a number's base": (("{imm:#x}", "{imm}"), "style of a number #x → d"),
    "a number's sign": (("{imm:#x}", "{signed(imm):#x}"), "signed of a number false → true"),
    "an access": (("{r(dst):w}", "{r(dst):rw}"), "written → read and written"),
    "an implicit register": (("      writes: flags\n", ""), "writes [flags] → []"),
    "a need": (("0x5, {", "0x5, {needs: mul, "), "needs [] → [mul]"),
    "a field moved": (("dst: 9:8", "dst: 10:9"), "dst 9:8 → 10:9"),
    "an ignored bit fixed": (("{7: 0}", "{7: 0, 6: 0}"), "bits that it ignored are now fixed"),
    "a modifier in an ignored bit": (FLAG, "'r0, r0.lo' → 'r0, r0.lo sat'"),
    "fixed bits": (("{7: 1}", "{7: 1, 6: 1}"), "fixed bits"),
    "a layout's name": (("Long", "Wide"), "layout Long → Wide"),
    "the order of bytes": (
        ("  features:", "  byte_order: big\n  parcel: 2\n  parcel_order: little\n  features:"),
        "big_endian: false → true",
    ),
    "a special case": (("  aliases:\n", HALT + "}\n  aliases:\n"), "now decode as halt"),
    "a printed alias": (
        (ALIAS, ALIAS + ALIAS.replace("inc", "dec").replace("add", "sub")),
        "sub some of its bytes now print as dec",
    ),
    "an alias no longer printed": (("print: true", "print: false"), "inc printed true → false"),
    "an alias removed": (("  aliases:\n" + ALIAS, ""), "- inc alias"),
    "a revision removed": (("    - {name: tiny, base: zero}\n", ""), "- revision tiny"),
    "a revision renumbered": (("{name: big,", "{number: 9, name: big,"), "number 3 → 9"),
    "a revision's feature": (("one, features: [mul]", "one"), "features [mul] → []"),
    "a revision's base": (("medium, base: one", "medium, base: two"), "- neg instruction"),
    "an implied feature": (
        ("extra: What no revision comes with.", "extra: {implies: mul}"),
        "feature extra: implies [] → implies [mul]",
    ),
    "the module": (("  features:", "  module: code\n  features:"), "module: isa → code"),
    "the comments": (("  features:", "  comments: ';'\n  features:"), "comments"),
}


@pytest.fixture(scope="module")
def sides(tmp_path_factory):
    """The definitions, and their snapshot."""
    [written] = tablegen.build(SET, tmp_path_factory.mktemp("set"), emit=["json"]).outputs
    return tablegen.load(SET), snapshot.load(str(written))


def words(found):
    return " ".join(found.render().split())


def between_versions(sides, folder, edit, **options):
    new = tablegen.load(edited(folder, *edit, source=SET))
    found, from_snapshot = (diff(old, new, **options) for old in sides)
    assert from_snapshot.to_dict() == found.to_dict()
    return found


@pytest.mark.parametrize(("edit", "reported"), HARMLESS.values(), ids=HARMLESS)
def test_harmless(sides, tmp_path, edit, reported):
    assert reported in words(between_versions(sides, tmp_path, edit))
    assert between_versions(sides, tmp_path, edit, breaking=True).to_dict() == {"tables": {}}


@pytest.mark.parametrize(("edit", "reported"), BREAKING.values(), ids=BREAKING)
def test_breaking(sides, tmp_path, edit, reported):
    assert reported in words(between_versions(sides, tmp_path, edit, breaking=True))
    assert between_versions(sides, tmp_path, edit).render(full=True).count("\n") > 3


def test_a_new_revision_changes_no_instruction(sides, tmp_path):
    found = between_versions(sides, tmp_path, HARMLESS["a revision"][0])
    assert list(found.tables) == ["Revisions"] and "instructions" not in found.to_dict()


def test_a_row_that_splits_is_one_change(sides, tmp_path):
    edit = ("[add, 0x1,", "[add, =0xb if since_two else 0x1,")
    assert between_versions(sides, tmp_path, edit).to_dict()["tables"]["Instructions"] == {
        "added": [],
        "removed": [],
        "changed": [
            {"identity": {"identity": "add", "revisions": ["big"]}, "fields": {"opcode": [1, 11]}}
        ],
    }


def test_what_an_edit_did_to_one_revision(sides, tmp_path):
    edit = BREAKING["a longer form's opcode"][0]
    assert between_versions(sides, tmp_path, edit, from_="big", to="big", breaking=True)
    assert not between_versions(sides, tmp_path, edit, from_="small", to="small")
    deep = BREAKING["a word in a constant"][0]
    assert between_versions(sides, tmp_path, deep, from_="tiny", to="tiny", breaking=True)


@pytest.mark.parametrize("side", [0, 1], ids=["definitions", "snapshot"])
def test_across_hardware(sides, side):
    found = diff(sides[side], from_="small", to="latest")
    rows = found.tables["Instructions"]
    assert [row["mnemonic"] for row in rows.added] == ["mul"]
    assert [row["mnemonic"] for row in rows.removed] == ["neg"]
    assert [c.fields for c in rows.changed] == [
        {"opcode": (2, 9)},
        {"mnemonic": ("mov", "mov_b16")},
    ]
    # The other table has only what the first cannot show.
    assert [c.fields for c in found.tables["InstructionForms"].changed] == [{"opcode": (1, 8)}]
    assert list(found.tables) == ["Instructions", "InstructionForms", "Features"]
    assert "mov renamed to mov_b16" in words(found)
    assert [each["fields"] for each in found.to_dict()["layouts"]] == [
        {"dst": ["9:8", "11:10"]}
    ] * 2

    partly = diff(sides[side], from_="tiny", to="small")
    assert not partly
    assert "Instructions: not modelled on tiny (only moves)." in partly.render()


def test_a_snapshot_of_the_first_release_has_none(tmp_path):
    old = ROOT / "tests/snapshot/released/toy.json"
    (new := tmp_path / "toy.yaml").write_text(
        f"package: toy\ninclude: ['{old.with_suffix('.yaml')}', '{SET}']"
    )
    found = diff(old, new).to_dict()
    assert found["tables"] == {}
    assert {d["kind"] for d in found["declarations"]} == {"instruction set", "revision"}
    assert not diff(old, new, breaking=True) and diff(new, old, breaking=True)


@pytest.mark.parametrize("source", ["tests/instructions/toy.yaml", "tests/format1/instruction_set"])
def test_a_snapshot_holds_all_of_a_set(tmp_path, source):
    model = tablegen.load(ROOT / source)
    (tmp_path / "set.json").write_text(text := snapshot.dumps(model))
    again = snapshot.load(str(tmp_path / "set.json"))
    assert not diff(model, again) and not diff(again, model)
    assert {name: t.rows for name, t in again.tables.items()} == {
        name: t.rows for name, t in model.tables.items()
    }
    assert (
        json.loads(snapshot.dumps(again))["instruction_set"] == json.loads(text)["instruction_set"]
    )
    unrecorded = {"where", "own_row", "values", "doc", "example", "layout", "syntax", "of"}
    with_trees = attrgetter("sets", "banks", "restrictions")
    unrecorded |= {"sets", "banks", "restrictions"}
    names = [field.name for field in fields(Form) if field.name not in unrecorded]
    for form, copy in zip(*(m.instruction_set().forms() for m in (model, again)), strict=True):
        assert [getattr(copy, name) for name in names] == [getattr(form, name) for name in names]
        # Nodes are equal only to themselves.
        assert repr(with_trees(copy)) == repr(with_trees(form))


def test_any_damage_is_refused_or_compared(sides, tmp_path):
    text, rng, outcomes = snapshot.dumps(sides[0]), random.Random(3), Counter()
    for _ in range(150):
        document = json.loads(text)
        node, key = rng.choice(list(slots(document["instruction_set"])))
        if rng.random() < 0.2:
            del node[key]
        else:
            node[key] = rng.choice([None, True, -1, 0, 1, 2, 99, 10**9, "", "op", [], [[]], {}])
        (path := tmp_path / "damaged.json").write_text(json.dumps(document))
        try:
            model = snapshot.load(str(path))
            for found in (
                diff(model, sides[0]),
                diff(sides[0], model),
                diff(model, from_="small", to="big"),
            ):
                found.render()
        except tablegen.TablegenError:
            outcomes["refused"] += 1
        else:
            outcomes["compared"] += 1
    assert outcomes["refused"] > outcomes["compared"] > 0
