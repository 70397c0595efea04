"""The command that measures an LLVM and reports where our tables differ."""

import shutil
from dataclasses import replace

import pytest

from measure.__main__ import main
from measure.compare import Comparison, Ours, differences
from measure.folders import folder_names, load_folder
from measure.llvm import LLVM
from measure.report import report
from measure.subjects.memory_model.accesses import ACCESS, Access
from measure.subjects.memory_model.legalizer import legalized
from tests.conformance.support import memory_model_targets
from tests.support import REFERENCE, ROOT, needs_llvm, reference


def test_every_folder_has_a_script_and_every_stored_file_a_release():
    folders = [path for path in REFERENCE.iterdir() if any(path.rglob("*.gz"))]
    assert sorted(path.name for path in folders) == folder_names()
    for folder in map(load_folder, folder_names()):
        assert (folder.path / "README.md").is_file()
        stored = {file for release in range(folder.oldest, 99) for file in folder.files(release)}
        assert stored == set(folder.path.rglob("*.gz"))


def test_a_release_agrees_with_its_own_tables(capsys):
    assert main(["15", "--stored"]) == 0
    printed = capsys.readouterr().out
    assert "MIMGInfoTable: 10,020 rows here, 10,020 in LLVM, the same" in printed
    assert printed.endswith("Agree: intrinsics, mimg\n")


def test_riscvs_tables_agree_though_they_have_more_extensions_than_were_measured(capsys):
    assert main(["22", "--stored", "--only=riscv"]) == 0
    assert "decodeInstruction: 9,386 rows here, 9,386 in LLVM, the same" in capsys.readouterr().out


def test_another_release_differs_by_rule_and_instruction(capsys):
    assert main(["19", "--stored", "--tables=22", "--only=mimg", "--only=intrinsics"]) == 1
    printed = " ".join(capsys.readouterr().out.split())
    for said in (
        "column PointSampleAccel is only here",
        "no_return_atomics in amdgpu/mimg/atomics.yaml only here IMAGE_ATOMIC_ADD_FLT_NORTN,",
        "atomic_variants in amdgpu/mimg/atomics.yaml",
        "VDataDwords: 3 here, 2 in LLVM IMAGE_ATOMIC_ADD (",
        "params: [any, any] here, [v8i32, v4i32] in LLVM amdgcn_image_gather4_2d,",
        "MIMGDimInfoTable: 8 rows here, 8 in LLVM, the same",
    ):
        assert said in printed


def test_a_wrong_opcode_is_the_one_difference(tmp_path):
    shutil.copytree(ROOT / "definitions" / "amdgpu", tmp_path / "amdgpu")
    file = tmp_path / "amdgpu" / "mimg" / "atomics.yaml"
    file.write_text(file.read_text().replace("[0x86]", "[0x88]"))
    folder = load_folder("processors")
    comparisons = folder.compare(folder.read(22), Ours(22, tmp_path))
    found = [difference for each in comparisons for difference in differences(each)]
    assert {(each.change, each.row["mnemonic"], each.row["cpu"]) for each in found} == {
        ("opcode: 136 here, 134 in LLVM", "image_atomic_pk_add_f16", cpu)
        for cpu in ("gfx1200", "gfx1201", "gfx12-generic")
    }


def lines_for(ours, theirs, full=False, **options):
    ours, theirs = (
        [dict(zip(("op", "cpu", "steps"), row, strict=True)) for row in rows]
        for rows in (ours, theirs)
    )
    comparison = Comparison("T", ours, theirs, ["op", "cpu"], "op", "rules.yaml", **options)
    return list(report(comparison, list(differences(comparison)), full))


def test_the_report_of_each_kind_of_difference():
    ours = [("load", "a", ["x", "y"]), ("load", "b", ["x"]), ("store", "a", [])]
    theirs = [("load", "a", ["x", "z"]), ("load", "b", ["x"]), ("swap", "b", [])]
    assert lines_for(ours, theirs) == [
        "  T: 3 rows here, 3 in LLVM, 3 differences",
        "    rules.yaml",
        *("      only in LLVM", "        swap", "        where cpu=b"),
        *("      only here", "        store", "        where cpu=a"),
        *("      steps: [y] here, [z] in LLVM", "        load", "        where cpu=a"),
    ]
    assert lines_for(ours, ours[::-1]) == ["  T: 3 rows here, 3 in LLVM, the same"]
    assert lines_for(ours, ours[::-1], ordered=True)[-1] == "      the rows are in another order"
    assert lines_for(ours, ours * 2)[-1] == "      rows in LLVM share a key"


def test_a_summary_counts_what_it_leaves_out():
    rows = [(f"op{number}", "a", []) for number in range(9)]
    assert lines_for(rows, [])[-1] == "        op0, op1, op2, op3, op4, op5 and 3 more"
    assert lines_for(rows, [], full=True)[-1].endswith("op7, op8")


def test_writing_replaces_one_release_and_keeps_the_others(tmp_path):
    folder = replace(load_folder("mimg"), path=tmp_path, at_top={"top*": 2})
    answers = {"top.json": {"a": 1}, "rows.jsonl": [{"b": [2]}, {"b": None}]}
    folder.write(1, answers)
    folder.write(2, {"gone.json": 0})
    folder.write(2, answers | {"not stored": object()})
    assert [folder.read(release) for release in (1, 2, 3)] == [answers, answers, {}]
    files = sorted(file.relative_to(tmp_path).as_posix() for file in tmp_path.rglob("*.gz"))
    assert files == [
        "llvm1/rows.jsonl.gz",
        "llvm1/top.json.gz",
        "llvm2/rows.jsonl.gz",
        "top.json.gz",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "found neither nowhere/bin/llvm-config nor llvm-config-nowhere"),
        (["nowhere", "--stored"], "--stored takes the number of a release"),
        (["20", "--stored"], "nothing was compared"),
        pytest.param(["22", "--source", "docs"], "docs has no llvm/lib/Target", marks=needs_llvm),
    ],
)
def test_a_mistake_is_a_message(capsys, arguments, message):
    assert main(arguments) == 2
    assert capsys.readouterr().err == f"error: {message}\n"


def test_a_missing_tool_fails_its_folder_and_not_the_others(capsys, tmp_path):
    (tmp_path / "bin").mkdir()
    config = tmp_path / "bin" / "llvm-config"
    config.write_text(f'#!/bin/sh\n[ "$1" = --prefix ] && echo "{tmp_path}" || echo 22.0.0\n')
    config.chmod(0o755)
    assert main([str(tmp_path), "--only=riscv", "--only=memory_model"]) == 2
    printed = capsys.readouterr()
    assert f"error: riscv: cannot run {tmp_path}/bin/llvm-mc" in printed.err
    assert printed.out.endswith("Failed: riscv, memory_model\n")


@needs_llvm
def test_llc_still_gives_the_stored_sequences():
    for target in ("gfx1030+cumode", "gfx942", "gfx1250"):
        rows = memory_model_targets(22)[target][::23]
        accesses = [Access(*map(row.get, ACCESS)) for row in rows]
        assert legalized(LLVM.find("22"), target, accesses) == rows


@needs_llvm
def test_the_libraries_still_give_the_stored_tables():
    for name, answer in load_folder("mimg").measure(LLVM.find("22")).items():
        assert answer == reference(f"mimg/llvm22/{name}"), name
