"""The properties of each `atomicrmw` operation, and what it computes."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from measure.compare import Comparison, Ours, Row
from measure.folders import Answers
from measure.llvm import LLVM, Assembled, expect, function_bodies
from measure.subjects.atomic_instructions.measure import PLACES, by_age, select
from measure.subjects.atomics.operations import function, operations, type_of
from measure.subjects.atomics.vectors import Inputs, defined_part, vectors

OLDEST = 19
_SUMMARY_CPUS = ("gfx803", "gfx90a", "gfx1030", "gfx1200")
_CONSTANTS = {
    "i32": {"zero": "0", "one": "1", "all_ones": "-1"}
    | {"signed_min": "-2147483648", "signed_max": "2147483647"},
    "float": {"+0.0": "0.000000e+00", "-0.0": "-0.000000e+00", "1.0": "1.000000e+00"}
    | {"+inf": "0x7FF0000000000000", "-inf": "0xFFF0000000000000", "nan": "0x7FF8000000000000"},
}

# These three are matched by name, since no tool of LLVM knows them.
_IMAGE_INTRINSICS = {
    **{op: [op] for op in ("add", "sub", "and", "or", "xor", "umax", "umin")},
    "xchg": ["swap"],
    "max": ["smax"],
    "min": ["smin"],
    "uinc_wrap": ["inc"],
    "udec_wrap": ["dec"],
    "fadd": ["add.flt"],
    "fmax": ["fmax", "max.flt"],
    "fmin": ["fmin", "min.flt"],
}
_NIR = {
    **{op: op for op in ("xchg", "umax", "umin", "fadd", "fmax", "fmin")},
    **{op: f"i{op}" for op in ("add", "sub", "and", "or", "xor", "max", "min")},
    "uinc_wrap": "inc_wrap",
    "udec_wrap": "dec_wrap",
}
_MLIR = {"and": "_and", "or": "_or", "xor": "_xor"}


def _optimized(llvm: LLVM, module: str, *options: str) -> dict[str, str]:
    text = llvm.run("opt", "-S", *options, stdin=module)
    return dict(re.findall(r"^define [^@]*@(\w+)\((.*?)^}", text, re.DOTALL | re.MULTILINE))


def _first(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text)
    return found[1] if found else None


def _bitcode_codes(llvm: LLVM, ops: Sequence[str]) -> dict[str, int]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "ops.bc")
        llvm.run("llvm-as", "-o", file, stdin="".join(function(f"t_{op}", op) for op in ops))
        dump = llvm.run("llvm-bcanalyzer", "-dump", file)
    codes = re.findall(r"<(?:INST_ATOMICRMW|UnknownCode59) .*?op2=(\d+)", dump)
    expect(len(codes) == len(ops), "cannot find each atomicrmw in the bitcode")
    return dict(zip(ops, map(int, codes), strict=True))


def _constants(llvm: LLVM, op: str) -> Row:
    """Return the operands that InstCombine and the AMDGPU atomic optimizer know about."""
    constants = _CONSTANTS[type_of(op)]
    module = "".join(
        function(f"f{number}", op, operand, ordering="seq_cst")
        for number, operand in enumerate(constants.values())
    )
    combined = _optimized(llvm, module, "-passes=instcombine")

    def operand(pattern: str) -> str | None:
        names = [name for n, name in enumerate(constants) if re.search(pattern, combined[f"f{n}"])]
        return "any" if len(names) == len(constants) else "|".join(names) or None

    target = ("-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900")
    uniform = function("f", op, space=1, uniform_pointer=True)
    scan = _optimized(llvm, uniform, *target, "-passes=amdgpu-atomic-optimizer<strategy=dpp>")["f"]
    identity = _first(r"set\.inactive\.\w+\(\w+ \S+, \w+ (\S+)\)", scan)
    return {
        "idempotent_operand": operand(r"atomicrmw (or .*i32 0|fadd .*float -0\.0+e\+00) seq_cst"),
        "saturating_operand": operand("atomicrmw xchg"),
        "atomic_optimizer": identity is not None,
        "scan_identity": next((n for n, text in constants.items() if text == identity), identity),
    }


def _riscv(llvm: LLVM, op: str) -> str:
    target, module = ("-mtriple=riscv64", "-mattr=+a,+f,+d"), function("f", op)
    if "cmpxchg" in _optimized(llvm, module, "-passes=atomic-expand", *target)["f"]:
        return "cmpxchg_loop"
    body = function_bodies(llvm.run("llc", *target, stdin=module))["f"]
    return "lr_sc_loop" if "lr.w" in body else "+".join(re.findall(r"^\t(neg|amo\w+)", body, re.M))


def _spirv(llvm: LLVM, op: str) -> str | None:
    extensions = "+SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max"
    options = ("-mtriple=spirv64", "-O0", f"--spirv-ext={extensions}")
    done = llvm.attempt("llc", *options, stdin=function("f", op, space=1))
    found = re.findall(r"= (OpFNegate|OpAtomic\w+)", done.stdout if done.returncode == 0 else "")
    return "cmpxchg_loop" if "CompareExchange" in "".join(found) else "+".join(found) or None


def _image_atomic(llvm: LLVM, cpu: str, op: str) -> str | None:
    """Return the instruction for one of the operation's intrinsics, if llvm-mc takes it too."""
    type_, target = type_of(op), ("-mtriple=amdgcn-amd-amdpal", f"-mcpu={cpu}")
    for suffix in _IMAGE_INTRINSICS.get(op, []):
        name = f"llvm.amdgcn.image.atomic.{suffix}.1d.{type_.replace('float', 'f32')}.i32"
        module = f"""
            define amdgpu_ps float @f(<8 x i32> inreg %image, {type_} %v, i32 %s) {{
              %old = call {type_} @{name}({type_} %v, i32 %s, <8 x i32> %image, i32 0, i32 0)
              %result = bitcast {type_} %old to float
              ret float %result
            }}"""
        done = llvm.attempt("llc", *target, "-verify-machineinstrs", stdin=module)
        line = _first(r"\t(image_atomic_.*)", done.stdout if done.returncode == 0 else "")
        if line and isinstance(llvm.assemble(cpu, [line])[0], Assembled):
            return line.split()[0]
    return None


def _amdgpu(llvm: LLVM, ops: Sequence[str]) -> dict[str, Row]:
    selected = {cpu: select(llvm, cpu, ops) for cpu in _SUMMARY_CPUS}
    found = {}
    for op in ops:
        images = {cpu: _image_atomic(llvm, cpu, op) for cpu in selected}
        plain, relaxed = (
            {
                cpu: {place: own[op][place][which] for place in PLACES} | {"image": images[cpu]}
                for cpu, own in selected.items()
            }
            for which in (0, 1)
        )
        found[op] = {"amdgpu": plain, "amdgpu_relaxed": relaxed if relaxed != plain else None}
    return found


def measure(llvm: LLVM) -> Answers:
    names = operations(llvm)
    ops = list(names)
    codes, amdgpu = _bitcode_codes(llvm, ops), _amdgpu(llvm, ops)
    checked = "".join(function(f"t_{op}", op, attributes="sanitize_thread") for op in ops)
    sanitized = _optimized(llvm, checked, "-mtriple=x86_64-linux-gnu", "-passes=tsan")
    rows: list[Row] = [
        {"op": op, **names[op], "bitcode_code": codes[op], "is_float": type_of(op) == "float"}
        | _constants(llvm, op)
        | {"tsan_suffix": _first(r"__tsan_atomic32_(\w+)", sanitized[f"t_{op}"])}
        | {"riscv": _riscv(llvm, op), "image_intrinsics": _IMAGE_INTRINSICS.get(op, [])}
        | amdgpu[op]
        | {"nir": f"nir_atomic_op_{_NIR[op]}" if op in _NIR else None, "mlir": _MLIR.get(op, op)}
        for op in ops
    ]
    if "SPIRV" in llvm.run("llvm-config", "--targets-built").split():
        rows = [row | {"spirv": _spirv(llvm, row["op"])} for row in rows]
    return {"ops.jsonl": rows, "semantics.jsonl": list(vectors(llvm, ops))}


def _results(measured: Sequence[Row], ours: Ours) -> list[Row]:
    """Return the vectors with our results, for the operations that we have."""
    module, rows = ours.module("atomics"), []
    for row in measured:
        case = Inputs(row["op"], row["type"], int(row["old"], 16), int(row["operand"], 16))
        if op := [
            member for name, member in module.AtomicOp.__members__.items() if name == case.op
        ]:
            new = module.apply_atomic_op(*op, module.AtomicType[case.type], case.old, case.operand)
            alike = (
                new == int(row["new"], 16) or "bits" != defined_part(case, new) == row["compare"]
            )
            rows.append(row if alike else row | {"new": hex(new)})
    return rows


def _rule(_: Row, column: str | None) -> str:
    in_order = column == "enum_value"
    return "atomic_op_order in amdgpu/releases.yaml" if in_order else "amdgpu/atomics/"


def compare(answers: Answers, ours: Ours) -> Iterator[Comparison]:
    theirs = answers["ops.jsonl"]
    own = ours.rows("AtomicOps", theirs[0])
    yield from by_age(Comparison("AtomicOps", own, theirs, ["op"], "op", _rule), ours)
    theirs, key = answers["semantics.jsonl"], ("op", "type", "old", "operand")
    own = _results(theirs, ours) if own else []
    rule = "formula in amdgpu/atomics/operations.yaml"
    yield Comparison("applyAtomicOp", own, theirs, key, "op", rule)
