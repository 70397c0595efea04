"""Features that exclude each other, that drop their parts, and that registers need."""

import pytest

import tablegen
from tests.support import run_tablegen
from tests.support.instructions import Refusal, from_text

FEATURES = """
instruction_set:
  bases: {narrow: , wide: }
  features:
    part:
    whole: {implies: part, drops: part}
    more: {implies: part}
    other: {excludes: whole and more}
    pairs: {bases: narrow, excludes: part}
    few:
  registers:
    r: {names: '=[f"r{n}" for n in range(4)]', range: "r{first}-r{last}", needs: {-few: [2, 3]}}
  layouts:
    One: {bytes: 1, fields: {op: 7:2, reg: 1:0}}
  instructions:
    - {name: inc, layout: One, fixed: {op: 1}, syntax: "{r(reg):rw}"}
    - {name: mine, layout: One, fixed: {op: 2}, needs: more, syntax: "{r(reg)}"}
    - {name: yours, layout: One, fixed: {op: 2}, needs: pairs, syntax: "{r(reg)}"}
    - {name: group, layout: One, fixed: {op: 3, reg: 0}, syntax: "{r(0)}{r(1, 3, any=true)}"}
"""


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return from_text(FEATURES, tmp_path_factory.mktemp("features"))


def test_features_that_exclude_each_other_may_share_bytes(toy):
    found = [toy.on("narrow", features).texts([b"\x09"]) for features in ("", "+more", "+pairs")]
    assert found == [[None], ["mine r1"], ["yours r1"]]


@pytest.mark.parametrize(
    ("base", "features", "message"),
    [
        ("narrow", "+pairs,+whole", "the feature 'pairs' excludes 'part' (from +whole)"),
        ("wide", "+pairs", "wide cannot have the feature 'pairs'"),
        (
            "wide",
            "+more,+other,+whole",
            "the feature 'other' excludes 'whole' together with 'more'",
        ),
    ],
)
def test_they_are_refused_together(toy, base, features, message):
    with pytest.raises(ValueError, match="feature") as failure:
        toy.on(base, features)
    assert str(failure.value) == message


def test_c_leaves_the_machine_as_it_was(toy):
    body = """
      toy_Machine m;
      toy_machine_init(&m, toy_REVISION_narrow);
      toy_set_feature(&m, toy_FEATURE_pairs, true);
      putchar('0' + toy_set_feature(&m, toy_FEATURE_whole, true));
      putchar('0' + toy_has_feature(&m, toy_FEATURE_part));
      putchar('0' + toy_has_feature(&m, toy_FEATURE_pairs));
    """
    assert toy.run_c(body, "isa") == "001"


def test_a_whole_drops_its_part_unless_that_is_asked_for(toy):
    assert toy.on("wide", "+more,+whole,-whole").has(["mine"]) == [False]
    isa = toy.isa
    kept = isa.Machine(isa.Revision.wide, add=[isa.Feature.more], drop=[isa.Feature.whole])
    assert {each.name for each in kept.features} == {"more", "part"}


def test_a_register_exists_only_with_what_it_needs(toy):
    codes, few = [b"\x05", b"\x06"], toy.on("wide", "+few")
    assert (toy.on("wide").texts(codes), few.texts(codes)) == (
        ["inc r1", "inc r2"],
        ["inc r1", None],
    )
    assert [type(each) for each in few.assemble(["inc r1", "inc r2"])] == [bytes, Refusal]


def test_any_of_some_registers(toy):
    [it] = toy.on("wide").decode([b"\x0c"])
    assert [(r.name, toy.isa.Access.ANY in r.access) for r in it.reads] == [
        ("r0", False),
        ("r1-r3", True),
    ]


def test_a_snapshot_keeps_the_rules_and_a_diff_tells_of_a_new_one(tmp_path):
    (tmp_path / "old.yaml").write_text(FEATURES)
    (tmp_path / "new.yaml").write_text(FEATURES.replace("few:\n", "few: {excludes: more}\n"))
    tablegen.build(tmp_path / "old.yaml", tmp_path / "out", emit=["json"])
    stored = tmp_path / "out/json/old.json"
    assert run_tablegen("diff", stored, tmp_path / "old.yaml").returncode == 0
    run = run_tablegen("diff", stored, tmp_path / "new.yaml", "--breaking")
    assert (run.returncode, "excludes [more]" in run.stdout) == (1, True)


def test_to_split_a_feature_breaks_nothing_if_the_whole_drops_the_part(tmp_path):
    old = """
    instruction_set:
      features: {short: }
      layouts:
        One: {bytes: 1, fields: {op: 7:4, n: 3:0}}
        Two: {bytes: 2, fields: {op: 7:4, n: 11:8}}
      instructions:
        - {name: add, layout: Two, fixed: {op: 1}, syntax: "{n}"}
        - {name: add, layout: One, fixed: {op: 2}, syntax: "{n}", needs: short}
    """
    (tmp_path / "old.yaml").write_text(old)
    statuses = []
    for whole in ("{implies: part, drops: part}", "{implies: part}"):
        new = old.replace("{short: }", f"{{short: {whole}, part: }}")
        (tmp_path / "new.yaml").write_text(new.replace("needs: short", "needs: part"))
        run = run_tablegen("diff", tmp_path / "old.yaml", tmp_path / "new.yaml", "--breaking")
        statuses.append(run.returncode)
    assert statuses == [0, 1]
