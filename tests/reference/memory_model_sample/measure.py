"""Write `sample.jsonl.gz`: what llc 19's memory legalizer adds, on each of its processors."""

import gzip
import itertools
import json
import random
import re
import subprocess
from pathlib import Path

LLC = ["llc-19", "-mtriple=amdgcn-amd-amdhsa"]
OPTIONS = [
    "-O1",
    "-amdgpu-atomic-optimizer-strategy=None",
    "-amdhsa-code-object-version=6",  # The generic processors need it.
    "-print-before=si-memory-legalizer",
    "-print-after=si-memory-legalizer",
    "-stop-after=si-memory-legalizer",
]
PER_MODE = 30
SPACES = {"flat": 0, "global": 1, "region": 2, "local": 3, "private": 5}
LEVELS = ["singlethread", "wavefront", "workgroup", "workgroup", "agent", "system"]
FENCES = ["acquire", "release", "acq_rel", "seq_cst"]
ORDERINGS = {
    "load": ["not_atomic", "not_atomic", "unordered", "monotonic", "acquire", "seq_cst"],
    "store": ["not_atomic", "not_atomic", "unordered", "monotonic", "release", "seq_cst"],
    "atomicrmw": ["monotonic", *FENCES],
    "cmpxchg": ["monotonic", *FENCES],
    "fence": FENCES,
}
NOTHING = {"cache_bits": None, "before": None, "after": None}


def access(op, addrspace, ordering, scope, **rest):
    plain = {"failure_ordering": None, "returns": None, "volatile": False, "nontemporal": False}
    return {"op": op, "addrspace": addrspace, "ordering": ordering, "scope": scope} | plain | rest


def random_access(rng, spaces):
    op = rng.choice(list(ORDERINGS))
    ordering = rng.choice(ORDERINGS[op])
    scope = rng.choice(LEVELS) + rng.choice(["", "-one-as"])
    if op == "fence":
        return access(op, None, ordering, scope)
    updates = op in ("atomicrmw", "cmpxchg")
    space = rng.choice([s for s in spaces if s != ("private" if updates else "region")])
    one, other = rng.random() < 0.5, rng.random() < 0.5
    if ordering == "not_atomic":
        return access(op, space, ordering, None, volatile=one, nontemporal=other)
    failure = rng.choice(["monotonic", "acquire", "seq_cst"]) if op == "cmpxchg" else None
    returns = one if updates else None
    return access(op, space, ordering, scope, failure_ordering=failure, returns=returns)


def function(number, case):
    """Return an IR function that makes one access."""
    op, scope = case["op"], case["scope"]
    pointer = f"ptr addrspace({SPACES.get(case['addrspace'], 0)}) %p"
    kind = "atomic" if scope else "volatile" * case["volatile"]
    sync = f'syncscope("{scope.removeprefix("system-")}")' if scope not in (None, "system") else ""
    order = f"{sync} {case['ordering']}" if scope else ""
    tail = ", align 4" + ", !nontemporal !{i32 1}" * case["nontemporal"]
    body = {
        "load": f"%r = load {kind} i32, {pointer} {order}{tail}",
        "store": f"store {kind} i32 %v, {pointer} {order}{tail}",
        "atomicrmw": f"%r = atomicrmw add {pointer}, i32 %v {order}",
        "cmpxchg": f"%c = cmpxchg {pointer}, i32 %v, i32 %w {order} {case['failure_ordering']}\n"
        "%r = extractvalue {i32, i1} %c, 0",
        "fence": f"fence {order}",
    }[op]
    result = "%r" if op == "load" or case["returns"] else "%v"
    features = ",".join(f"{'+' if case[mode] else '-'}{mode}" for mode in ("tgsplit", "cumode"))
    return (
        f'define i32 @f{number}({pointer}, i32 %v, i32 %w) "target-features"="{features}" {{\n'
        f"{body}\nret i32 {result}\n}}\n"
    )


def bit_names(cpu, bits):
    if cpu.startswith("gfx12"):
        hint = {0: [], 1: ["th:NT"]}[bits & 7]
        return hint + [[], ["scope:SE"], ["scope:DEV"], ["scope:SYS"]][bits >> 3]
    sc = cpu.startswith("gfx94")
    names = {1: "sc0", 16: "sc1", 2: "nt"} if sc else {1: "glc", 2: "slc", 4: "dlc"}
    assert bits & ~sum(names) == 0
    return [name for bit, name in names.items() if bits & bit]


def numbers(line):
    return [int(n) for n in re.findall(r" (\d+)(?=,|$)", line.split(" :: ")[0])]


def steps(cpu, lines):
    """Spell inserted machine instructions, joining adjacent waits."""
    result = []
    for line in lines:
        opcode, operands = line.split()[0].lower(), numbers(line)
        if opcode == "s_waitcnt_soft":
            vm, lgkm = (0xFC00, 0x3F0) if cpu.startswith("gfx11") else (0xF, 0xF00)
            masks = {"vmcnt": vm, "lgkmcnt": lgkm}
            counters = [name for name, mask in masks.items() if not operands[0] & mask]
        elif opcode.startswith("s_wait"):
            counters = [opcode.split("_")[2]]
        else:
            # The pass gives gfx90a's `buffer_wbl2` bits that the real instruction does not have.
            bits = [] if cpu == "gfx90a" else bit_names(cpu, sum(operands))
            result.append([opcode, *bits])
            continue
        if not result or result[-1][0] != "wait":
            result.append(["wait"])
        result[-1] += counters
    return [" ".join(step) for step in result]


def difference(cpu, case, old, new):
    marker = "ATOMIC_FENCE" if case["op"] == "fence" else "%ir.p"
    [at] = [i for i, line in enumerate(old) if marker in line]
    added = new[at : len(new) - len(old[at + 1 :])]
    assert old[:at] + added + old[at + 1 :] == new
    if case["op"] == "fence":
        return {"cache_bits": [], "before": steps(cpu, added), "after": []}
    [own] = [i for i, line in enumerate(added) if marker in line]
    bits = sum(numbers(added[own])) - sum(numbers(old[at]))
    return {
        "cache_bits": bit_names(cpu, bits),
        "before": steps(cpu, added[:own]),
        "after": steps(cpu, added[own + 1 :]),
    }


def compile_all(cpu, cases):
    """Return what the pass adds to each case, or None if llc cannot select an instruction."""
    module = "".join(itertools.starmap(function, enumerate(cases)))
    command = [*LLC, f"-mcpu={cpu}", *OPTIONS]
    run = subprocess.run(command, input=module, capture_output=True, text=True, check=False)
    if "Cannot select" in run.stderr:
        return None
    run.check_returncode()
    bodies = re.findall(r"^bb\.0.*?\n(.*?)\n\n# End", run.stderr, re.M | re.S)
    dumps = [body.splitlines() for body in bodies]
    pairs = zip(cases, dumps[::2], dumps[1::2], strict=True)
    return [case | difference(cpu, case, old, new) for case, old, new in pairs]


def measure(cpu):
    rng, spaces = random.Random(cpu), ["global", "local", "private"]
    target = {"cpu": cpu, "tgsplit": False, "cumode": False}
    for space in ("flat", "region"):
        probe = target | access("atomicrmw", space, "seq_cst", "agent", returns=True)
        if compile_all(cpu, [probe]):
            spaces.append(space)
        else:
            yield probe | NOTHING
    cases = []
    for tgsplit, cumode in itertools.product([False, True], repeat=2):
        # Each mode changes this load wherever the mode exists.
        accesses = [access("load", "global", "acquire", "workgroup")]
        accesses += [random_access(rng, spaces) for _ in range(PER_MODE)]
        cases += [target | {"tgsplit": tgsplit, "cumode": cumode} | one for one in accesses]
    yield from compile_all(cpu, cases)


def main():
    listing = subprocess.run([*LLC, "-mcpu=help"], input="", capture_output=True, text=True)
    cpus = re.findall(r"Select the (gfx\S+) processor", listing.stderr)
    text = "".join(json.dumps(row) + "\n" for cpu in cpus for row in measure(cpu))
    Path(__file__).with_name("sample.jsonl.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
