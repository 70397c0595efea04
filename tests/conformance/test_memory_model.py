"""The memory model against what llc 19 emits."""

import json
import random
from collections import defaultdict

import pytest

import tablegen
from tests.support import REFERENCE, reference, run_tablegen
from tests.support.generated import Generated, generated

# Each argument of `MemoryModel`, and its enum if it has one.
ARGUMENTS = {
    "cpu": "Processor",
    "tgsplit": None,
    "cumode": None,
    "op": "MemoryOp",
    "addrspace": "AddressSpace",
    "ordering": "AtomicOrdering",
    "failure_ordering": "AtomicOrdering",
    "scope": "SyncScope",
    "returns": None,
    "volatile": None,
    "nontemporal": None,
}
RESULTS = ("cache_bits", "before", "after")
MODES = ("tgsplit", "cumode")

# Reads a line of numbers, -1 for null, and prints the result as JSON.
DRIVER = r"""
#include <stdio.h>
#include "amdgpu/memory_model.h"

#define OPTIONAL(i) a[i] >= 0, a[i] >= 0 ? a[i] : 0
#define PRINT(list, end)                                     \
  for (int i = 0; i < found->list.count; i++)                \
    printf("%s\"%s\"", i ? "," : "", found->list.items[i]);  \
  printf(end)

int main(void) {
  for (long a[11];;) {
    for (int i = 0; i < 11; i++)
      if (scanf("%ld", &a[i]) != 1)
        return 0;
    const MemorySequence *found = MemoryModel(a[0], a[1], a[2], a[3], OPTIONAL(4), a[5],
                                              OPTIONAL(6), OPTIONAL(7), OPTIONAL(8), a[9], a[10]);
    printf(found ? "[[" : "null\n");
    if (found) {
      PRINT(cache_bits, "],[");
      PRINT(before, "],[");
      PRINT(after, "]]\n");
    }
  }
}
"""


def answers_of(rows):
    """Map the arguments of each row to its results, or to None where llc fails."""
    return {
        tuple(row[name] for name in ARGUMENTS): (
            None if row["before"] is None else tuple(tuple(row[name]) for name in RESULTS)
        )
        for row in rows
    }


def tabulated(model, cpu, tgsplit, cumode):
    wanted = {"cpu": [cpu], "tgsplit": [tgsplit], "cumode": [cumode]}
    rows = model.tables["MemoryModel"].select(wanted)
    return {row[: len(ARGUMENTS)]: row[len(ARGUMENTS) :] for row in rows}


def look_up(keys):
    """Return the answer to each key, on which Python and C agree. A member may be a number."""
    code = generated("amdgpu")
    module = code.module("memory_model")
    enums = [name and getattr(module, name) for name in ARGUMENTS.values()]
    calls = [
        [enum[x] if isinstance(x, str) else x for enum, x in zip(enums, key, strict=True)]
        for key in keys
    ]
    in_python = [module.memory_model(*call) for call in calls]
    lines = (" ".join(str(-1 if x is None else int(x)) for x in call) for call in calls)
    printed = map(json.loads, code.run_c(DRIVER, "\n".join(lines)).splitlines())
    assert in_python == [result and tuple(map(tuple, result)) for result in printed]
    return dict(zip(keys, in_python, strict=True))


@pytest.fixture(scope="module")
def complete():
    """Every access on the targets that were measured in full."""
    rows = []
    for path in sorted((REFERENCE / "memory_model").glob("*.jsonl.gz")):
        cpu, _, mode = path.name.removesuffix(".jsonl.gz").partition("+")
        target = {"cpu": cpu} | {name: name == mode for name in MODES}
        rows += [target | row for row in reference(f"memory_model/{path.stem}")]
    assert len(rows) == 22_608
    return answers_of(rows)


@pytest.fixture(scope="module")
def sample():
    return reference("memory_model_sample/sample.jsonl")


@pytest.mark.parametrize("llvm", [9, 15, 19, 22])
def test_the_table_has_exactly_the_reference_rows(complete, llvm):
    model, found = tablegen.load("amdgpu", {"llvm": llvm}), {}
    for target in {key[:3] for key in complete}:
        found |= tabulated(model, *target)
    assert found == complete


def test_generated_code_gives_every_reference_row(complete):
    assert look_up(list(complete)) == complete


def test_generated_code_misses_what_the_reference_lacks(complete):
    rng, keys = random.Random(0), list(complete)
    values = [list(dict.fromkeys(column)) for column in zip(*keys, strict=True)]
    changed = []
    for key in rng.sample(keys, 10_000):
        position = rng.randrange(3, len(ARGUMENTS))
        changed.append((*key[:position], rng.choice(values[position]), *key[position + 1 :]))
    expected = {key: complete.get(key) for key in changed}
    assert sum(answer is None for answer in expected.values()) > 2000
    assert look_up(changed) == expected


def test_every_processor_agrees_with_llc(sample):
    # A processor has a mode if setting it alone changes what llc emits for one access.
    probes = defaultdict(dict)
    for key, answer in answers_of(sample).items():
        if key[3:8] == ("load", "global", "acquire", None, "workgroup"):
            probes[key[0]][key[1:3]] = answer
    assert len(probes) == 50
    has = {
        cpu: {
            "tgsplit": probe[True, False] != probe[False, False],
            "cumode": probe[False, True] != probe[False, False],
        }
        for cpu, probe in probes.items()
    }
    # llc ignores a mode that the processor lacks. Here that is a miss.
    effective = [row | {m: row[m] and has[row["cpu"]][m] for m in MODES} for row in sample]
    expected = dict.fromkeys(answers_of(sample)) | answers_of(effective)
    assert look_up(list(expected)) == expected


def test_processors_that_llvm_19_lacks_are_misses(sample):
    model = generated("amdgpu").model
    unknown = sorted(set(model.enums["Processor"].members) - {row["cpu"] for row in sample})
    assert {"gfx950", "gfx1250"} < set(unknown)
    assert not model.tables["MemoryModel"].select({"cpu": unknown})
    fence = (False, False, "fence", None, "seq_cst", None, "agent", None, False, False)
    keys = [(cpu, *fence) for cpu in unknown]
    assert look_up(keys) == dict.fromkeys(keys)


def test_numbers_that_are_no_member_are_misses(complete):
    key = ("gfx942", False, False, "cmpxchg", "flat", "acquire", "acquire", "agent", True)
    key += (False, False)
    keys = [
        (*key[:position], number, *key[position + 1 :])
        for position, enum in enumerate(ARGUMENTS.values())
        for number in (100, 256, 257, 2**32 + 1)
        if enum
    ]
    assert look_up([key, *keys]) == {key: complete[key]} | dict.fromkeys(keys)


def test_the_c_helper_takes_the_prefix(tmp_path):
    program = r"""
        #include <stdio.h>
        #include "amdgpu/memory_model.h"

        int main(void) {
          const my_MemorySequence *found =
              my_MemoryModel(my_gfx700, 0, 0, my_MEMORY_OP_fence, 0, 0, my_ORDERING_release, 0, 0,
                             1, my_SYNC_SCOPE_agent_one_as, 0, 0, 0, 0);
          return fputs(found->before.items[0], stdout) < 0;
        }
    """
    prefixed = Generated(generated("amdgpu").model, tmp_path, c_prefix="my_")
    assert prefixed.run_c(program) == "wait vmcnt"


def test_a_query_prints_the_reference_rows():
    wanted = {"op": "load", "ordering": "acquire", "scope": "agent"}
    conditions = [f"{name}={value}" for name, value in wanted.items()]
    run = run_tablegen(
        "query",
        "amdgpu",
        "MemoryModel",
        "cpu=gfx942",
        "tgsplit=false",
        *conditions,
        "--format=jsonl",
    )
    target = {"cpu": "gfx942", "tgsplit": False, "cumode": False}
    rows = [row for row in reference("memory_model/gfx942.jsonl") if wanted.items() <= row.items()]
    expected = [json.dumps(target | row) for row in rows]
    assert len(expected) == 4
    assert sorted(json.dumps(json.loads(row)) for row in run.stdout.splitlines()) == sorted(
        expected
    )


@pytest.mark.parametrize(
    ("condition", "message"),
    [("scope=cluster", "SyncScope has no 'cluster'"), ("ordering=release", "no row")],
)
def test_a_query_has_no_default_answer(condition, message):
    run = run_tablegen("query", "amdgpu", "MemoryModel", "cpu=gfx942", "op=load", condition)
    assert (run.returncode, run.stdout) == (1, "")
    assert message in run.stderr
