"""Write `selected.json.gz`: what llc selects for each `atomicrmw`, on each of its processors."""

import gzip
import itertools
import json
import re
import subprocess
from pathlib import Path

from tests.support import reference

OPS = reference("atomics/ops.jsonl")
FEATURES = reference("processors/features.json")
SPACES = {"global": 1, "flat": 0, "local": 3}
OPTIONS = [
    "-mtriple=amdgcn-amd-amdhsa",
    "-O1",
    "-amdgpu-atomic-optimizer-strategy=None",
    "-amdhsa-code-object-version=6",  # The generic processors need it.
]
INSTRUCTION = re.compile(r"^\t((?:buffer|flat|global)_atomic_\w+|ds_\w+_rtn_\w+)", re.MULTILINE)


def function(number, case):
    op, place, relaxed = case
    type_, pointer = "float" if op["is_float"] else "i32", f"ptr addrspace({SPACES[place]})"
    unsafe = '"amdgpu-unsafe-fp-atomics"="true"' if relaxed else ""
    marks = ", !amdgpu.no.fine.grained.memory !{}, !amdgpu.no.remote.memory !{}" if relaxed else ""
    return f"""
        define {type_} @f{number}({pointer} %p, {type_} %x) {unsafe} {{
          %old = atomicrmw {op["op"]} {pointer} %p, {type_} %x syncscope("agent") monotonic {marks}
          ret {type_} %old
        }}"""


def spelling(body):
    names = "+".join(sorted(set(INSTRUCTION.findall(body))))
    return "cmpxchg_loop" if re.search("cmpswap|cmpst", names) else names


def select(release, cpu, cases):
    """Return the instruction for each case. One failure stops llc, so then ask one by one."""
    module = "".join(itertools.starmap(function, enumerate(cases)))
    command = [f"llc-{release}", *OPTIONS, f"-mcpu={cpu}"]
    run = subprocess.run(command, input=module, capture_output=True, text=True, check=False)
    if "Cannot select" in run.stderr:
        alone = (select(release, cpu, [case])[0] for case in cases)
        return list(alone) if len(cases) > 1 else ["llc_error"]
    run.check_returncode()
    return list(map(spelling, re.findall(r"^f\d+:(.*?)^\.Lfunc_end", run.stdout, re.M | re.S)))


def measure(cpu):
    found, places = {}, [place for place in SPACES if place != "flat" or FEATURES[cpu]["flat"]]
    # usub_sat goes apart, since it is the one that fails.
    for (release, _), ops in itertools.groupby(OPS, lambda o: (o["llvm"], o["op"] == "usub_sat")):
        if FEATURES[cpu][f"llvm{release}"]:
            cases = list(itertools.product(ops, places, [False, True]))
            for (op, place, _), name in zip(cases, select(release, cpu, cases), strict=True):
                found.setdefault(op["op"], {}).setdefault(place, []).append(name)
    return found


def main():
    text = json.dumps({cpu: measure(cpu) for cpu in FEATURES if FEATURES[cpu]["llvm19"]})
    Path(__file__).with_name("selected.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
