"""Diffs of the AMDGPU definitions, against differences worked out from LLVM's own answers."""

import re
from collections import Counter
from itertools import combinations, pairwise, permutations
from operator import itemgetter

import pytest

from tablegen import diff
from tests.conformance.support import memory_model_targets
from tests.support import reference
from tests.support.models import amdgpu

OPCODES = reference("encodings/opcodes.json")
ALIASES = reference("encodings/aliases.json")
CPUS = list(OPCODES["image_load"])
MODES = ("tgsplit", "cumode")
NOTHING = {"added": [], "removed": [], "changed": []}

MIMG_KEYS = {
    "MIMGInfoTable": "Opcode",
    "MIMGBaseOpcodesTable": "BaseOpcode",
    "MIMGDimInfoTable": "Dim",
    "MIMGLZMappingTable": "L",
    "MIMGMIPMappingTable": "MIP",
}


def hardware(old, new, table):
    return diff(amdgpu(), from_=old, to=new, tables=[table]).to_dict()


def differences(old, new):
    """Compare two maps from a key to a row, on the columns that both rows have."""
    changed = {
        key: {
            name: [old[key][name], value]
            for name, value in row.items()
            if old[key].get(name, value) != value
        }
        for key, row in new.items()
        if key in old
    }
    return new.keys() - old.keys(), old.keys() - new.keys(), {k: v for k, v in changed.items() if v}


def reported(rows, key):
    """Return a table's diff in the shape that `differences` gives."""
    added, removed = ({key(row) for row in rows[part]} for part in ("added", "removed"))
    found = added, removed, {key(c["identity"]): c["fields"] for c in rows["changed"]}
    assert list(map(len, found)) == list(map(len, rows.values()))
    return found


@pytest.mark.parametrize(("old", "new"), list(permutations(CPUS, 2)))
def test_opcodes_between_processors(old, new):
    before, after = (
        {m: on[c] for m, on in OPCODES.items() if on[c] is not None} for c in (old, new)
    )
    changes = diff(amdgpu(), from_=old, to=new, tables=["ImageOpcodes"]).tables.get("ImageOpcodes")
    if before == after:
        assert changes is None
        return
    applied = Counter(before.items())
    applied.subtract((row["mnemonic"], row["opcode"]) for row in changes.removed)
    applied.update((row["mnemonic"], row["opcode"]) for row in changes.added)
    matched = set()
    for change in changes.changed:
        names, opcodes = (
            change.fields.get(n, (change.row[n],) * 2) for n in ("mnemonic", "opcode")
        )
        applied.subtract([(names[0], opcodes[0])])
        applied.update([(names[1], opcodes[1])])
        matched.add(names)
    assert applied == Counter(after.items())

    # What both assemble is one instruction, under the name that each prints, unless LLVM makes
    # another operation of it.
    expected = set()
    for name in before.keys() & after.keys():
        names = tuple(ALIASES.get(cpu, {}).get(name, name) for cpu in (old, new))
        if names[0] != names[1] or before[name] != after[name]:
            expected.add(names)
    others = {"image_msaa_load", "image_atomic_fmin", "image_atomic_fmax"}
    assert {names for names in expected if not others & set(names)} <= matched <= expected


@pytest.mark.parametrize(("old", "new"), list(pairwise(CPUS)))
def test_bit_fields_between_processors(old, new):
    def bits(layout):
        spell = lambda p: ":".join(map(str, dict.fromkeys((p["hi"], p["lo"]))))  # noqa: E731
        return {name: ", ".join(map(spell, ps[::-1])) for name, ps in layout["fields"].items()}

    layouts = reference("encodings/layouts.json").values()
    before, after = ([bits(item) for item in layouts if cpu in item["cpus"]] for cpu in (old, new))
    expected = [
        {name: [a.get(name), b.get(name)] for name in a | b if a.get(name) != b.get(name)}
        for a in before
        for b in after
        if a != b
    ]
    found = [item["fields"] for item in hardware(old, new, "Layouts").get("layouts", [])]
    assert sorted(found, key=sorted) == sorted(expected, key=sorted)


@pytest.mark.parametrize(("old", "new"), list(combinations((9, 15, 19, 22), 2)))
def test_mimg_between_releases(old, new):
    found = diff(amdgpu(old), amdgpu(new), tables=MIMG_KEYS).to_dict()
    new_columns = set()
    for table, key in MIMG_KEYS.items():
        before, after = (reference(f"mimg/llvm{release}/{table}.jsonl") for release in (old, new))
        expected = differences(*({row[key]: row for row in rows} for rows in (before, after)))
        assert reported(found["tables"].get(table, NOTHING), itemgetter(key)) == expected
        new_columns |= {(table, name) for name in after[0].keys() - before[0].keys()}
    columns = [item for item in found["declarations"] if item["kind"] == "column"]
    assert sorted((item["table"], item["name"]) for item in columns) == sorted(new_columns)
    before, after = (reference(f"mimg/llvm{release}/enums.json") for release in (old, new))
    for enum, members in after.items():
        added = {name: number for name, number in members.items() if name not in before[enum]}
        assert found["enums"].get(enum, {"added": {}})["added"] == added


@pytest.mark.parametrize(("old", "new"), [(15, 19), (19, 22)])
def test_intrinsics_between_releases(old, new):
    sides = (reference(f"intrinsics/llvm{release}/Intrinsics.jsonl") for release in (old, new))
    expected = differences(*({row["name"]: row for row in rows} for rows in sides))
    rows = diff(amdgpu(old), amdgpu(new), tables=["Intrinsics"]).to_dict()["tables"]["Intrinsics"]
    assert reported(rows, itemgetter("name")) == expected


@pytest.mark.parametrize(("old", "new"), [("gfx940", "gfx942"), ("gfx700", "gfx1200")])
def test_memory_model_between_processors(old, new):
    before, after = ((memory_model_targets(19) | memory_model_targets(22))[c] for c in (old, new))
    key = itemgetter(*list(before[0])[:8])
    rows = hardware(old, new, "MemoryModel")["tables"]["MemoryModel"]
    in_default_mode = {
        part: [row for row in items if not any(map(row.get("identity", row).get, MODES))]
        for part, items in rows.items()
    }
    expected = differences(*({key(row): row for row in side} for side in (before, after)))
    assert reported(in_default_mode, key) == expected


def test_memory_model_between_releases():
    """Every row that moved, on one processor of each kind of change."""
    cpus = {"gfx900", "gfx940", "gfx942", "gfx1030", "gfx1200"}
    before = memory_model_targets(19)
    sides = []
    for targets in (before, before | memory_model_targets(22)):
        rows = [
            {"cpu": cpu} | {name: name == mode for name in MODES} | row
            for target, own in targets.items()
            for cpu, _, mode in [target.partition("+")]
            if cpu in cpus
            for row in own
        ]
        key = itemgetter(*list(rows[0])[:11])
        sides.append({key(row): row for row in rows})
    report = diff(amdgpu(19), amdgpu(22), tables=["MemoryModel"]).to_dict()
    found = report["tables"]["MemoryModel"]
    newly_modelled = {d["name"] for d in report["declarations"] if d["kind"] == "coverage"}
    assert newly_modelled == {"gfx950", "gfx9-4-generic", "gfx1153", "gfx1250", "gfx1251"}
    assert not newly_modelled & {row["cpu"] for row in found["added"]}
    chosen = {
        part: [row for row in items if row.get("identity", row)["cpu"] in cpus]
        for part, items in found.items()
    }
    assert all(chosen.values())
    assert reported(chosen, key) == differences(*sides)


def test_the_summary_of_a_release_is_short_and_names_what_is_new():
    text = diff(amdgpu(15), amdgpu(19), tables=[*MIMG_KEYS, "Intrinsics"]).render()
    assert "llvm.amdgcn.sched.group.barrier" in text
    assert text.count("\n") < 120


def test_the_summary_of_a_generation_has_every_kind_of_change():
    tables = [name for name, t in amdgpu().tables.items() if t.revision and not t.part]
    text = diff(amdgpu(), from_="gfx9", to="gfx10", tables=tables).render()
    assert text.count("\n") < 120
    words = " ".join(text.split())
    for said in (
        "image_atomic_fmax",
        "image_atomic_add opcode 0x12 → 0x11",
        "nsa_address [] → [2..4]",
    ):
        assert said in words
    for said in ("a16 15 → 62", "g16 false → true", "buffer_gl0_inv"):
        assert said in words


def test_riscv_by_the_same_mechanism():
    found = diff("riscv", from_="rv32", to="rv64")
    added = {row["mnemonic"] for row in found.tables["Instructions"].added}
    assert {"lwu", "addiw", "mulw", "amoadd.d.aqrl"} <= added
    assert "add" not in added
    assert [item["fields"]["shamt"] for item in found.to_dict()["layouts"]] == [["24:20", "25:20"]]


@pytest.mark.parametrize("llvm", [9, 15, 19, 22])
def test_a_processor_that_a_release_lacks_is_not_modelled(llvm):
    known = {target.partition("+")[0] for target in memory_model_targets(19)}
    assert "gfx942" in known and "gfx950" not in known
    found = diff(amdgpu(llvm), from_="gfx942", to="gfx950", tables=["MemoryModel", "CacheModelOf"])
    gaps = {9: ["gfx942 or gfx950"], 15: ["gfx942 or gfx950"], 19: ["gfx950"], 22: []}
    assert re.findall(r"not modelled on (.*)\.", found.render()) == gaps[llvm]
    assert not any(table.removed for table in found.tables.values())


def test_under_llvm_19_only_the_processor_itself_differs():
    found = diff(amdgpu(19), from_="gfx942", to="gfx950").to_dict()
    assert list(found["tables"]) == ["Processors"]
    gaps = {gap["table"] for gap in found["not_modelled"]}
    assert gaps == {"AtomicInstructions", "CacheModelOf", "MemoryModel"}
