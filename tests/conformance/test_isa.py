"""The AMDGPU instruction set against LLVM's stored answers, through the generated Python and C.

Every stored instruction is printed. Assembling takes far longer, so a seeded share of them is
assembled; `python -m measure 22 --stored --only isa` does all.
"""

import random
import re
from functools import cache

import pytest

import tablegen
from measure.folders import load_folder
from measure.llvm import LLVM
from measure.subjects.isa import census, views
from measure.subjects.isa import corrections as amd
from measure.subjects.isa.measure import CPUS, OBJECTS, fresh_cases, listed
from measure.subjects.isa.views import by_machine, codes_of
from tablegen.cli import main
from tests.support import needs_llvm
from tests.support.instructions import Refusal, bundled


@cache
def answers():
    return load_folder("isa").read(22)


@cache
def stored(name):
    return by_machine(answers()[f"{name}.jsonl"])


@cache
def machine(name):
    return bundled("amdgpu").on(*name.split())


def mnemonics():
    """Return those of each processor: LLVM's, and those that only AMD lists."""
    return amd.with_amds(views.mnemonics_of(answers()))


def some(rows, count):
    return random.Random(0).sample(rows, min(count, len(rows)))


def misses(rows, found, expected):
    pairs = zip(rows, found, expected, strict=True)
    return [(row["text"], ours, theirs) for row, ours, theirs in pairs if ours != theirs][:10]


def round_trips(rows):
    return list(filter(views.must_assemble, rows))


def check_texts(name, rows):
    found = machine(name).texts(codes_of(rows))
    assert misses(rows, found, [row["text"] for row in rows]) == []


def check_bytes(name, rows):
    assert rows
    found = machine(name).assemble([row["text"] for row in rows])
    assert misses(rows, found, codes_of(rows)) == []


@pytest.mark.parametrize("cpu", CPUS)
def test_every_stored_instruction_prints_as_in_llvm(cpu):
    rows = [row for name in ("census", "spellings", "cases", "real") for row in stored(name)[cpu]]
    check_texts(cpu, views.binding(rows))


@pytest.mark.parametrize("cpu", CPUS)
def test_printed_text_assembles_to_its_bytes(cpu):
    names = ("census", "spellings", "cases", "real")
    check_bytes(cpu, [row for name in names for row in some(round_trips(stored(name)[cpu]), 200)])


@pytest.mark.parametrize("cpu", CPUS)
def test_registers_and_effects_are_llvms_with_amds_corrections(cpu):
    """A memory instruction may have more."""
    rows = views.binding(stored("census")[cpu])
    for row, code in zip(rows, codes_of(rows), strict=True):
        found = amd.uses(machine(cpu).python.decode(code))
        if amd.is_memory(row):
            assert amd.lacking(row, found) == set(), row["text"]
        else:
            assert found == amd.corrected(row), row["text"]
    assert all(machine(cpu).decode(codes_of(some(rows, 400))))


@pytest.mark.parametrize("cpu", CPUS)
def test_kept_results_and_flags_are_read_in_any_encoding(cpu):
    kept = flags = 0
    for row in views.binding(stored("cases")[cpu]):
        if not row["text"] or not row["text"].startswith(("s_", "v_")):
            continue
        it = machine(cpu).python.decode(bytes.fromhex(row["bytes"]))
        read = amd.uses(it)["reads"]
        if amd.keeps_result(row):
            kept += 1
            assert any(it.operands[0].overlaps(each) for each in it.reads), row
        for register in re.findall(r"src_(scc|vcc|exec)", row["text"]):
            flags += 1
            assert register in read, row
    assert min(kept, flags) > 0


def test_llvms_faults_are_not_copied():
    faults = by_machine(filter(views.is_fault, answers()["census.jsonl"]))
    assert list(faults) == ["gfx803", "gfx900", "gfx906", "gfx908"]
    for cpu, rows in faults.items():
        assert machine(cpu).texts(codes_of(rows)) == [None] * len(rows)
    for cpu, code in [
        ("gfx803", "f95e227e16910700"),  # An SDWA select of 7, which crashes it.
        ("gfx803", "040050dc10000008"),  # A flat offset.
        ("gfx1030", "0840a0d31031821c"),  # The bytes that v_fma_mix_f32 has on GFX9.
    ]:
        assert machine(cpu).texts([bytes.fromhex(code)]) == [None]


@pytest.mark.parametrize("cpu", CPUS)
def test_what_only_amd_lists_is_taken_where_amd_has_it(cpu):
    for cpus, text, code in amd.ONLY_AMDS:
        data = bytes.fromhex(code)
        assert (machine(cpu).texts([data]) == [text]) == (cpu in cpus), text
        assert (machine(cpu).assemble([text]) == [data]) == (cpu in cpus), text


def test_each_processor_has_llvms_mnemonics_and_no_other():
    printed, isa = mnemonics(), bundled("amdgpu").isa
    assert len(printed) == 44
    for cpu, names in printed.items():
        assert {it.name for it in isa.Mnemonic if machine(cpu).python.has(it)} == names, cpu


@pytest.mark.parametrize("cpu", CPUS)
def test_the_tables_find_llvms_instructions(cpu):
    isa, tables = bundled("amdgpu").isa, bundled("amdgpu").python_module("isa_tables")
    revision, printed = isa.Revision[cpu], mnemonics()[cpu]
    census = views.binding(stored("census")[cpu])
    printed = printed | {name for row in census for name in row["mnemonic"].split(" :: ")[1:]}
    assert {row.mnemonic.name for row in tables.get_instructions(revision)} == printed
    assert {it.name for it in isa.Mnemonic if tables.get_instruction(revision, it)} == printed
    for row in census:
        if len(row["opcodes"]) == 1:
            forms = tables.get_forms_by_opcode(revision, row["format"], row["opcodes"][0])
            assert row["mnemonic"] in [it.mnemonic.name + it.suffix for it in forms], row


def test_other_processors_wave_sizes_and_true16_settings():
    for relation in answers()["processors.jsonl"]:
        name, like = relation["machine"], relation["like"]
        own = stored("others").get(name, [])
        changed = {row["bytes"] for row in own}
        alike = [row for row in some(stored("cases")[like], 300) if row["bytes"] not in changed]
        rows = views.binding(own + alike)
        check_texts(name, rows)
        check_bytes(name, some(round_trips(own), 100) + some(round_trips(alike), 10))


def test_llvms_way_of_asking_for_a_wave_size():
    code = bytes.fromhex("01050002")
    for features, mask in [
        ("+wavefrontsize32", "vcc_lo"),
        ("-wavefrontsize32,+wavefrontsize64", "vcc"),
    ]:
        assert machine(f"gfx1030 {features}").texts([code]) == [
            f"v_cndmask_b32_e32 v0, v1, v2, {mask}"
        ]


@pytest.mark.parametrize("cpu", CPUS)
def test_aliases_are_llvms_and_no_others(cpu):
    examples = {}
    for row in round_trips(stored("census")[cpu]):
        examples.setdefault(census.plain_mnemonics(row["text"])[0], row)
    aliases = {row["alias"]: row["mnemonic"] for row in stored("aliases").get(cpu, [])}
    aliases |= amd.AMDS_NAMES if cpu in amd.CDNA3 else {}
    rows = [
        examples[new] | {"text": examples[new]["text"].replace(new, old, 1)}
        for old, new in aliases.items()
    ]
    found = machine(cpu).assemble([row["text"] for row in rows])
    assert misses(rows, found, codes_of(rows)) == []

    printed = views.mnemonics_of(answers())
    foreign = sorted(set().union(*printed.values()) - printed[cpu] - aliases.keys())
    refusals = zip(foreign, machine(cpu).assemble(foreign), strict=True)
    assert [name for name, it in refusals if not isinstance(it, Refusal) or it.column != 1] == []


def test_typed_lines_assemble_as_in_llvm_or_are_refused():
    lines = list(views.typed_lines())
    assert {each[:2] for each in lines} == {
        (row["machine"], row["text"]) for row in answers()["typed.jsonl"]
    }, "typed.txt has changed since it was measured"
    differing = set()
    for name, rows in stored("typed").items():
        for row, it in zip(
            rows, machine(name).assemble([row["text"] for row in rows]), strict=True
        ):
            if (it.hex() if isinstance(it, bytes) else None) != row["bytes"]:
                differing.add((name, row["text"]))
    excused = {each[:2] for each in lines if each.may_differ}
    amds = {(name, text) for name, text in differing if text.split()[0] in amd.AMDS_NAMES}
    assert {name for name, _ in amds} <= amd.CDNA3
    differing -= amds
    assert differing - excused == set()
    assert {text for _, text in excused} == {text for _, text in differing}


@pytest.mark.parametrize("cpu", CPUS)
def test_random_bytes_have_llvms_length(cpu):
    """Each is what LLVM takes for one instruction. More follows it, or its end is cut off."""
    codes, rng = codes_of(stored("noise")[cpu]), random.Random(cpu)
    found = machine(cpu).decode([code + rng.randbytes(20) for code in codes])
    sizes = [(it.size, len(code)) for code, it in zip(codes, found, strict=True) if it]
    assert len(sizes) > len(codes) / 2
    assert [pair for pair in sizes if pair[0] != pair[1]] == []
    cut = [it.data[: rng.randrange(it.size)] for it in found if it and it.size <= 12]
    assert not any(machine(cpu).decode(cut))
    machine(cpu).decode([rng.randbytes(rng.randrange(25)) for _ in range(300)])


@pytest.mark.parametrize("file", sorted(OBJECTS.iterdir()), ids=lambda file: file.name)
def test_code_objects_list_as_in_llvm_objdump(file, capsys):
    assert main(["disasm", "amdgpu", str(file)]) == 0
    expected = [row for row in answers()["objects.jsonl"] if row["file"] == file.name]
    assert len(expected) > 100
    assert list(listed(file.name, capsys.readouterr().out)) == expected


@needs_llvm
def test_fresh_cases_agree_with_the_installed_llvm():
    names = [
        "gfx810",
        "gfx950",
        "gfx1030 +wavefrontsize64",
        "gfx1150",
        "gfx1201 +real-true16",
        "gfx1251",
    ]
    like = {row["machine"]: row["like"] for row in answers()["processors.jsonl"]}
    cpus = [name.split()[0] for name in names]
    examples = [some(stored("census")[like.get(cpu, cpu)], 300) for cpu in cpus]
    drawn = fresh_cases(LLVM.find("22"), dict(zip(names, examples, strict=True)), seed=1)
    for name, rows in drawn.items():
        assert len(rows) > 200
        check_texts(name, rows)
        check_bytes(name, rows)
        check_bytes(name, [row["short"] for row in rows if row["short"]["bytes"]])


def test_a_processor_like_another_is_one_line_and_renumbers_none(tmp_path):
    record = "{class: Processor, name: gfx1014, set: {generation: 10, like: gfx1011}}"
    (tmp_path / "mine.yaml").write_text(f"include: [amdgpu]\nrecords: [{record}]")
    model = tablegen.load(tmp_path / "mine.yaml")
    revisions = model.instruction_set().revisions
    numbers = {it.name: it.value for it in bundled("amdgpu").isa.Revision}
    assert (numbers["gfx1030"], numbers["gfx950"]) == (6, 54)
    assert {name: it.number for name, it in revisions.items()} == numbers | {"gfx1014": 55}
    assert model.enums["Processor"].members == numbers | {"gfx1014": 55}
    assert revisions["gfx1014"].features == revisions["gfx1011"].features
