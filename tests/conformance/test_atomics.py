"""The atomic operations against LLVM's answers, in both languages."""

import itertools
import random
import shutil
import struct
import subprocess

import pytest

import tablegen
from tests.conformance.support import processor_features, releases_of
from tests.support import reference
from tests.support.generated import AMDGPU_TABLES, Generated, generated

MEASURED = {
    release: {row["op"]: row for row in reference(f"atomics/llvm{release}/ops.jsonl")}
    for release in releases_of("atomics")
}


def expected_op(op, llvm=22):
    """An operation has the facts of `llvm`, or else of the first release that has it."""
    first = min(release for release, ops in MEASURED.items() if op in ops)
    row = MEASURED[max(first, llvm)][op] | {"llvm": first, "spirv": MEASURED[22][op]["spirv"]}
    del row["enum_value"]
    return row | {f"enum_value_{n}": MEASURED[n].get(op, {}).get("enum_value") for n in (19, 22)}


OPS = {op: expected_op(op) for op in MEASURED[22]}
INTEGERS = {"i8": 8, "i16": 16, "i32": 32, "i64": 64}
FLOATS = {"f32": "<f", "f64": "<d"}
WIDTHS = INTEGERS | {"f32": 32, "f64": 64}

APPLY_IN_C = r"""
#include <inttypes.h>
#include <stdio.h>
#include "amdgpu/atomics.h"

int main(void) {
  uint64_t op, type, old, operand;
  while (scanf("%" SCNu64 "%" SCNu64 "%" SCNu64 "%" SCNu64, &op, &type, &old, &operand) == 4) {
    uint64_t result = 42;
    if (applyAtomicOp(op, type, old, operand, &result))
      printf("%" PRIu64 "\n", result);
    else
      puts(result == 42 ? "miss" : "a miss set the result");
  }
  return 0;
}
"""


@pytest.fixture(scope="module")
def code():
    return generated(AMDGPU_TABLES, llvm=22)


def apply(code, cases):
    """Return the new value, or None, for each operation, type, old value and operand."""
    atomics = code.module("atomics")
    ops, types = atomics.AtomicOp.__members__, atomics.AtomicType.__members__
    cases = [(ops.get(op, op), types.get(type_, type_), *values) for op, type_, *values in cases]
    in_python = [atomics.apply_atomic_op(*case) for case in cases]
    stdin = "".join(" ".join(str(int(number)) for number in case) + "\n" for case in cases)
    lines = code.run_c(APPLY_IN_C, stdin).splitlines()
    assert [None if line == "miss" else int(line) for line in lines] == in_python
    return in_python


def types_of(op):
    return WIDTHS if op == "xchg" else FLOATS if OPS[op]["is_float"] else INTEGERS


def as_float(bits, type_):
    return struct.unpack(FLOATS[type_], bits.to_bytes(WIDTHS[type_] // 8, "little"))[0]


def is_nan(bits, type_):
    return type_ in FLOATS and as_float(bits, type_) != as_float(bits, type_)


def constant(name, type_):
    if type_ in FLOATS:
        return int.from_bytes(struct.pack(FLOATS[type_], float(name)), "little")
    sign = 1 << WIDTHS[type_] - 1
    return {"zero": 0, "all_ones": 2 * sign - 1, "signed_min": sign, "signed_max": sign - 1}[name]


def edges(type_):
    sign = 1 << WIDTHS[type_] - 1
    positive = [0, 1, sign - 1]
    if type_ in FLOATS:
        infinity = constant("+inf", type_)
        positive += [constant("1.0", type_), infinity - 1, infinity]
    return positive + [sign | bits for bits in positive]


def samples(type_, count):
    rng = random.Random(type_)
    return edges(type_) + [rng.getrandbits(WIDTHS[type_]) for _ in range(count)]


@pytest.mark.parametrize("llvm", MEASURED)
def test_every_field_of_every_operation(llvm):
    rows = generated(AMDGPU_TABLES, llvm=llvm).rows("AtomicOps")
    expected = [expected_op(op, llvm) for op in OPS]
    assert [{field: row[field] for field in OPS["add"]} for row in rows] == expected


@pytest.mark.parametrize("llvm", MEASURED)
def test_enum_values_follow_the_release(llvm):
    ops = {row["enum_value"]: op for op, row in MEASURED[llvm].items()}
    found = generated(AMDGPU_TABLES, llvm=llvm).lookup(
        "getAtomicOpByEnumValue", [(n,) for n in range(30)]
    )
    assert [row and row["op"] for row in found] == list(map(ops.get, range(30)))


@pytest.mark.parametrize(
    ("lookup", "field", "miss"),
    [
        ("getAtomicOp", "op", 21),
        ("getAtomicOpByEnumName", "enum_name", "BAD_BINOP"),
        ("getAtomicOpByEnumValue19", "enum_value_19", 17),
        ("getAtomicOpByEnumValue22", "enum_value_22", 21),
        ("getAtomicOpByCApiName", "c_api_name", "LLVMAtomicRMWBinOp"),
        ("getAtomicOpByCApiValue", "c_api_value", 256),
        ("getAtomicOpByBitcode", "bitcode_code", 1 << 32),
        ("getAtomicOpByTsanSuffix", "tsan_suffix", ""),
        ("getAtomicOpBySpirv", "spirv", "OpAtomicLoad"),
        ("getAtomicOpByNir", "nir", "nir_atomic_op_cmpxchg"),
        ("getAtomicOpByMlir", "mlir", "and"),
    ],
)
def test_operation_by_each_name_and_number(code, lookup, field, miss):
    ops = {row[field]: op for op, row in OPS.items() if row[field] is not None}
    *rows, missing = code.lookup(lookup, [(key,) for key in [*ops, miss]])
    assert [row["op"] for row in rows] == list(ops.values())
    assert missing is None


def test_operations_by_risc_v_instruction(code):
    keys = [*sorted({row["riscv"] for row in OPS.values()}), "amocas"]
    found = code.lookup("getAtomicOpsByRiscv", [(key,) for key in keys])
    expected = [[op for op, row in OPS.items() if row["riscv"] == key] for key in keys]
    assert [[row["op"] for row in rows] for rows in found] == expected


def selected_instructions(llvm):
    """What llc selects in memory, and the image atomic that llvm-mc accepts, on each processor."""
    groups, found = reference("processors/images.json"), {}
    mnemonics = {cpu: group["opcodes"] for group in groups for cpu in group["cpus"]}
    selected = {n: reference(f"atomic_instructions/llvm{n}/selected.json") for n in MEASURED}
    last_to_know = {cpu: n for n in MEASURED if n <= llvm for cpu in selected[n]}
    for (cpu, release), op in itertools.product(last_to_know.items(), OPS):
        if places := selected[max(release, OPS[op]["llvm"])].get(cpu, {}).get(op):
            # The newest spelling comes first, since GFX12 takes the older ones as aliases.
            spellings = [OPS[op]["amdgpu"][model]["image"] for model in ("gfx1200", "gfx1030")]
            image = next((name for name in spellings if name in mnemonics.get(cpu, ())), None)
            for place, names in (places | {"image": [image, image]}).items():
                found |= {(op, cpu, place, bool(i)): name for i, name in enumerate(names)}
    return found


@pytest.mark.parametrize("llvm", MEASURED)
def test_amdgpu_instructions_on_every_processor_both_ways(llvm):
    code = generated(AMDGPU_TABLES, llvm=llvm)
    cpus, places = processor_features(), ["global", "flat", "local", "image"]
    keys = itertools.product(OPS, cpus, places, [False, True])
    expected = dict.fromkeys(keys) | selected_instructions(llvm)
    found = code.lookup("getAtomicInstruction", expected)
    assert [row and row["instruction"] for row in found] == list(expected.values())

    names = [*sorted(set(expected.values()) - {None}), "s_nop"]
    found = code.lookup("getAtomicInstructionUses", [(name,) for name in names])
    for name, rows in zip(names, found, strict=True):
        uses = {(row["op"], row["cpu"], row["place"], row["relaxed"]) for row in rows}
        assert uses == {key for key, instruction in expected.items() if instruction == name}


def test_a_diff_of_two_processors_shows_what_became_one_instruction():
    found = tablegen.diff("amdgpu", from_="gfx90a", to="gfx942", tables=["AtomicInstructions"])
    changed = found.to_dict()["tables"]["AtomicInstructions"]["changed"]
    changes = {tuple(row["identity"].values()): row["fields"]["instruction"] for row in changed}
    old, new = map(reference("atomic_instructions/llvm22/selected.json").get, ("gfx90a", "gfx942"))
    assert changes == {
        (op, place, bool(relaxed)): [was, new[op][place][relaxed]]
        for op, places in old.items()
        for place, pair in places.items()
        for relaxed, was in enumerate(pair)
        if was != new[op][place][relaxed]
    }
    assert changes["fadd", "global", False] == ["cmpxchg_loop", "global_atomic_add_f32"]


def test_image_atomics_both_ways(code):
    expected = {
        op: ["IMAGE_ATOMIC_" + name.upper().replace(".", "_") for name in row["image_intrinsics"]]
        for op, row in OPS.items()
    }
    assert {row["op"]: row["image_atomics"] for row in code.rows("AtomicOps")} == expected
    ops = {image: op for op, images in expected.items() for image in images}
    bases = list(reference("mimg/llvm22/enums.json")["MIMGBaseOpcode"])
    found = code.lookup("getImageAtomicOp", [(base,) for base in bases])
    assert [row and row["op"] for row in found] == [
        ops.get(b.removesuffix("_NORTN")) for b in bases
    ]


def test_every_vector(code):
    vectors = [v for n in MEASURED for v in reference(f"atomics/llvm{n}/semantics.jsonl")]
    cases = [(v["op"], v["type"], int(v["old"], 16), int(v["operand"], 16)) for v in vectors]
    for vector, new in zip(vectors, apply(code, cases), strict=True):
        if vector["compare"] == "any_nan":
            assert is_nan(new, vector["type"]), vector
        elif vector["compare"] == "any_zero":
            assert as_float(new, vector["type"]) == 0, vector
        else:
            assert new == int(vector["new"], 16), vector


def test_every_stated_constant_does_what_it_says(code):
    # A wave sums what its lanes subtract, so that identity is one of addition.
    scanned_with = {"sub": "add", "fsub": "fadd"}
    expected = {}
    for row in code.rows("AtomicOps"):
        op, scan = row["op"], scanned_with.get(row["op"], row["op"])
        for type_ in types_of(op):
            for value in samples(type_, 100):
                if name := row["idempotent_operand"]:
                    expected[op, type_, value, constant(name, type_)] = value
                if name := row["scan_identity"]:
                    expected[scan, type_, value, constant(name, type_)] = value
                    expected[scan, type_, constant(name, type_), value] = value
                if name := row["saturating_operand"]:
                    operand = value ^ 1 if name == "any" else constant(name, type_)
                    expected[op, type_, value, operand] = operand
    assert len({op for op, *_ in expected}) == 14
    for (case, wanted), new in zip(expected.items(), apply(code, expected), strict=True):
        assert new == wanted or (is_nan(new, case[1]) and is_nan(wanted, case[1])), case


def test_a_wrong_type_or_a_value_that_does_not_fit_is_a_miss(code):
    cases = [(op, type_, 1, 1) for op in OPS for type_ in WIDTHS if type_ not in types_of(op)]
    cases += [(21, "i8", 1, 1), (256, "i8", 1, 1), ("add", 6, 1, 1), ("add", 1 << 32, 1, 1)]
    cases += [("add", "i8", 256, 1), ("add", "i32", 1, 1 << 32), ("fadd", "f32", 1 << 32, 1)]
    assert apply(code, cases) == [None] * len(cases)
    atomics = code.module("atomics")
    for old in (-1, 1 << 64):
        assert atomics.apply_atomic_op(atomics.AtomicOp.add, atomics.AtomicType.i64, old, 0) is None


def test_the_helpers_of_atomics_and_mimg_take_the_c_prefix(code, tmp_path):
    program = r"""
        #include <stdio.h>
        #include "amdgpu/atomics.h"

        int main(void) {
          uint64_t sum;
          int load = my_getMaskedMIMGOp(my_IMAGE_LOAD_V4_V1, 2);
          if (my_applyAtomicOp(my_ATOMIC_OP_add, my_ATOMIC_TYPE_i8, 250, 9, &sum))
            printf("%d %s", (int)sum, my_MIMGOpcode_name(load));
          return 0;
        }
    """
    assert Generated(code.model, tmp_path, c_prefix="my_").run_c(program) == "3 IMAGE_LOAD_V2_V1"


def run_lli(cases):
    """Return what each `atomicrmw` leaves in memory, by a loop over the cases of each kind."""
    lines = ['@format = constant [6 x i8] c"%llu\\0A\\00"', "declare i32 @printf(ptr, ...)"]
    calls = []
    for (op, type_), group in itertools.groupby(cases, lambda case: case[:2]):
        bits, real = f"i{WIDTHS[type_]}", {"f32": "float", "f64": "double"}.get(type_, type_)
        name, pairs = f"{op}.{type_}", [f"[{bits} {a}, {bits} {b}]" for *_, a, b in group]
        rows = ", ".join(f"[2 x {bits}] {pair}" for pair in pairs)
        lines.append(f"""
            @{name}.cases = global [{len(pairs)} x [2 x {bits}]] [{rows}], align 8
            define void @{name}() {{
            start:
              br label %loop
            loop:
              %i = phi i64 [0, %start], [%next, %loop]
              %memory = getelementptr [2 x {bits}], ptr @{name}.cases, i64 %i, i64 0
              %beside = getelementptr [2 x {bits}], ptr @{name}.cases, i64 %i, i64 1
              %operand = load {real}, ptr %beside
              %old = atomicrmw {op} ptr %memory, {real} %operand monotonic
              %new = load {bits}, ptr %memory
              %wide = {"bitcast" if bits == "i64" else "zext"} {bits} %new to i64
              call i32 (ptr, ...) @printf(ptr @format, i64 %wide)
              %next = add i64 %i, 1
              %done = icmp eq i64 %next, {len(pairs)}
              br i1 %done, label %end, label %loop
            end:
              ret void
            }}""")
        calls.append(f"call void @{name}()")
    program = "\n".join([*lines, "define i32 @main() {", *calls, "ret i32 0", "}"])
    done = subprocess.run(["lli-22"], input=program, stdout=subprocess.PIPE, text=True, check=True)
    return list(map(int, done.stdout.split()))


@pytest.mark.skipif(not shutil.which("lli-22"), reason="needs lli-22")
def test_every_pair_of_edge_values_as_lli_computes_it(code):
    """The reference has no i16, and few overflows and denormals."""
    cases = [
        (op, type_, *pair)
        for op in OPS
        for type_ in types_of(op)
        for pair in itertools.product(samples(type_, 3), repeat=2)
    ]
    for case, new, wanted in zip(cases, apply(code, cases), run_lli(cases), strict=True):
        op, type_, old, operand = case
        if op != "xchg" and is_nan(wanted, type_):
            assert new == constant("nan", type_), case
        elif op in ("fmax", "fmin") and as_float(old, type_) == as_float(operand, type_) == 0:
            assert new in (old, operand), case
        else:
            assert new == wanted, case
